/* Commands on many tasks at once. Each task is an operation of its own, with its own outcome. */
#include "backend/command/command_body.h"
#include "backend/command/command_route.h"
#include "backend/identity/users.h"

enum {
    BATCH_TASKS_MAX = 1000,
    HAND_OVERS_AT_ONCE = 256,
};

static const ErrorType NO_LONGER_THEIRS = {
    "task_moved_on",
    ERROR_CONFLICT,
    {"The task went to somebody else meanwhile.", "该任务已转给其他人。"},
    {"Nothing more is needed.", "无需再处理。"}};

static Json *show_outcome(const Request *request, const char *id, const Error *error) {
    Arena *arena = request->arena;
    Json *item = params_to_json(arena, PARAMS("id", id));
    if (error->type) {
        json_put(arena, item, "error", error_to_json(arena, error, request->language));
    }
    return item;
}

/* Should the batch be cut off and sent again, each approval that was done is known as done. */
static Idempotency key_for_task(const Request *request, const char *task) {
    Idempotency whole = request->idempotency;
    return whole.id ? idempotency_of(request->arena, request->caller.tenant, whole.id, task,
                                     whole.request)
                    : whole;
}

static bool approve_many(Request *request, Error *error) {
    Arena *arena = request->arena;
    const Json *body = request_json(request, error);
    List ids = {0};
    const char *comment = NULL;
    if (!body || !fields_only(body, PARAMS("tasks", "comment"), error) ||
        !field_texts(body, "tasks", REQUIRED, RECORD_ID_MAX, &ids, error) ||
        !field_text(body, "comment", OPTIONAL, COMMENT_LENGTH_MAX, &comment, error)) {
        return false;
    }
    if (ids.count > BATCH_TASKS_MAX) {
        return field_refuse("tasks", (Text){"at most 1,000 ids", "最多 1000 个编号"}, error);
    }
    ids = strings_without(arena, ids, (List){0});
    List approvals = {0};
    List outcomes = {0};
    LIST_EACH (const char, id, ids) {
        Error *unknown = ARENA_NEW(arena, Error);
        unknown->arena = arena;
        Operation *approval = operation_on_task(request, id, COMMAND_APPROVE, unknown);
        list_append(arena, &outcomes, approval ? &approval->error : unknown);
        if (approval) {
            approval->command.comment = string_is_empty(comment) ? NULL : comment;
            approval->command.is_batch = true;
            approval->idempotency = key_for_task(request, id);
            list_append(arena, &approvals, approval);
        }
    }
    store_run_all(request->server, approvals);
    Json *answer = json_new_object(arena);
    Json *items = json_put(arena, answer, "items", json_new_array(arena));
    for (size_t i = 0; i < outcomes.count; i++) {
        const Error *outcome = outcomes.items[i];
        /* A result would be kept with the key, and the task could then never be tried again. */
        if (outcome->type && outcome->type->kind == ERROR_UNAVAILABLE && request->idempotency.id) {
            error_copy(error, outcome);
            return false;
        }
        json_append(arena, items, show_outcome(request, ids.items[i], outcome));
    }
    return reply_json(request, 200, answer);
}

static bool check_still_theirs(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                               Error *error) {
    const Task *task = stored_instance_task(operation->stored, operation->command.task, error);
    const char *leaver = list_first(operation->command.from);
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
        operation->command.from = pattern->from;
        operation->command.comment = pattern->comment;
        operation->prepare = check_still_theirs;
        list_append(arena, &operations, operation);
    }
    store_run_all(request->server, operations);
    LIST_EACH (const Operation, operation, operations) {
        if (operation->error.type) {
            RecordId task = {operation->instance_id, operation->command.task};
            json_append(request->arena, failures,
                        show_outcome(request, record_id_format(arena, task), &operation->error));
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
    if (!body || !fields_only(body, PARAMS("to", "comment"), error) ||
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
    pattern.from = list_of_one(arena, leaver);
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
    {"POST", "/tasks/approve", ACCESS_SIGNED_IN, approve_many,
     .summary = "Approve several tasks, with a result for each",
     .body = "{tasks: [string], comment?}", .reply = "{items: [TaskOutcome]}"},
    {"POST", "/users/{id}/hand-over", ROLE_ADMIN, hand_over,
     .summary = "Give all of a person's open tasks to another", .body = "{to, comment?}",
     .reply = "{moved: integer, failed: integer, failures: [TaskOutcome]}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"TaskOutcome", "{id, error?: {code, message, hint?, params: object}}"},
    {0},
};

const RouteTable batch_routes = {
    .prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES, .shapes = SHAPES};
