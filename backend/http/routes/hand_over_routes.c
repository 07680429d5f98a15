/* Giving all of a leaver's open tasks to another person. Each task is an operation of its own. */
#include "backend/features/tasks/task_outcome.h"
#include "backend/http/command_body.h"
#include "backend/http/command_route.h"
#include "backend/people/directory/users.h"

enum {
    HAND_OVERS_AT_ONCE = 256
};

static const ErrorType NO_LONGER_THEIRS = {
    "task_moved_on",
    ERROR_CONFLICT,
    {"The task went to somebody else meanwhile.", "该任务已转给其他人。"},
    {"Nothing more is needed.", "无需再处理。"}};

static bool check_still_theirs(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                               Error *error) {
    const Task *task = stored_instance_task(operation->stored, operation->command.task, error);
    const char *leaver = operation->command.hand_over.leaver;
    return task && (task_is_for(task, &(Actor){.user = leaver}) ||
                    (task->is_delegated && string_equals(task->owner, leaver)) ||
                    error_raise(error, &NO_LONGER_THEIRS, NULL));
}

/* Those assigned to them, those offered to them alone, and those that they have delegated. */
static const Result *find_tasks_of(Request *request, const char *user, Error *error) {
    const char *tenant = request->caller.tenant;
    Sql *sql =
        sql_of(request->arena,
               "SELECT instance_id, number FROM ru_task WHERE tenant = %s AND assignee = %s"
               " UNION ALL SELECT instance_id, number FROM ru_candidate c WHERE tenant = %s"
               " AND is_group = 0 AND principal = %s AND (SELECT COUNT(*) FROM ru_candidate"
               " WHERE instance_id = c.instance_id AND number = c.number) = 1"
               " UNION SELECT instance_id, number FROM ru_task WHERE tenant = %s"
               " AND JSON_VALUE(document, '$.owner') = %s AND JSON_EXISTS(document, '$.delegated')",
               tenant, user, tenant, user, tenant, user);
    return work_read(request->work, sql, error);
}

static void hand_over_some(Request *request, const Command *pattern, List tasks, size_t first,
                           Json *failures) {
    Arena *arena = arena_new();
    List operations = {0};
    for (size_t i = first; i < MIN(tasks.count, first + HAND_OVERS_AT_ONCE); i++) {
        const Row *task = tasks.items[i];
        Operation *operation =
            operation_new(arena, &request->caller, row_integer(task, 0), COMMAND_REASSIGN);
        operation->command.task = (Number)row_integer(task, 1);
        operation->command.people = pattern->people;
        operation->command.comment = pattern->comment;
        operation->command.hand_over = pattern->hand_over;
        operation->prepare = check_still_theirs;
        list_append(arena, &operations, operation);
    }
    store_run_all(request->server, operations);
    LIST_EACH (const Operation, operation, operations) {
        if (operation->error.type) {
            RecordId task = {operation->instance_id, operation->command.task};
            json_append(
                request->arena, failures,
                task_outcome_show(request, record_id_format(arena, task), &operation->error));
        }
    }
    arena_free(arena);
}

static bool hand_over(Request *request, Error *error) {
    Arena *arena = request->arena;
    const char *leaver = request_path(request, "id");
    const Json *body = request_json(request, error);
    const char *heir = NULL;
    Command pattern = {0};
    if (!body || !fields_only(body, PARAMS("to", "comment", "secondSeat"), error) ||
        !field_bool(body, "secondSeat", OPTIONAL, &pattern.hand_over.accepts_second_seat, error) ||
        !field_text(body, "to", REQUIRED, IDENTITY_ID_MAX, &heir, error) ||
        !field_text(body, "comment", OPTIONAL, COMMENT_LENGTH_MAX, &pattern.comment, error)) {
        return false;
    }
    const Json *person = user_fetch(request->work, heir, error);
    if (!person) {
        return false;
    }
    if (string_equals(heir, leaver) || json_get_bool(person, "hasLeft")) {
        return field_refuse("to", (Text){"another person, who has not left", "另一位在职人员"},
                            error);
    }
    const Result *tasks = find_tasks_of(request, leaver, error);
    if (!tasks) {
        return false;
    }
    pattern.people = list_of_one(arena, heir);
    pattern.hand_over.leaver = leaver;
    Json *answer = json_new_object(arena);
    Json *failures = json_put(arena, answer, "failures", json_new_array(arena));
    for (size_t first = 0; first < tasks->rows.count; first += HAND_OVERS_AT_ONCE) {
        hand_over_some(request, &pattern, tasks->rows, first, failures);
    }
    json_put_integer(arena, answer, "moved", (int64_t)(tasks->rows.count - json_count(failures)));
    json_put_integer(arena, answer, "failed", (int64_t)json_count(failures));
    return reply_json(request, 200, answer);
}

static const Route ROUTES[] = {
    {"POST", "/users/{id}/hand-over", MAY_MEND_REQUESTS, hand_over,
     .summary = "Give all of a person's open tasks to another",
     .body = "{to, comment?, secondSeat?: boolean}",
     .reply = "{moved: integer, failed: integer, failures: [TaskOutcome]}"},
    {0},
};

const RouteTable hand_over_routes = {.prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES};
