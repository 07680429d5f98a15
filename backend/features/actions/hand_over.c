/* Giving all of a leaver's open tasks to another person. */
#include "backend/features/actions/operations.h"
#include "backend/people/directory/users.h"
#include "backend/platform/shape/fields.h"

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
static const Result *find_tasks_of(Work *work, const char *user, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql =
        sql_of(work->arena,
               "SELECT instance_id, number FROM ru_task WHERE tenant = %s AND assignee = %s"
               " UNION ALL SELECT instance_id, number FROM ru_candidate c WHERE tenant = %s"
               " AND is_group = 0 AND principal = %s AND (SELECT COUNT(*) FROM ru_candidate"
               " WHERE instance_id = c.instance_id AND number = c.number) = 1"
               " UNION SELECT instance_id, number FROM ru_task WHERE tenant = %s"
               " AND JSON_VALUE(document, '$.owner') = %s AND JSON_EXISTS(document, '$.delegated')",
               tenant, user, tenant, user, tenant, user);
    return work_read(work, sql, error);
}

static void hand_over_some(Work *work, const Json *input, List tasks, size_t first,
                           Json *failures) {
    Arena *arena = arena_new();
    List operations = {0};
    for (size_t i = first; i < MIN(tasks.count, first + HAND_OVERS_AT_ONCE); i++) {
        const Row *task = tasks.items[i];
        Operation *operation =
            operation_new(arena, &work->caller, row_integer(task, "instance_id"), COMMAND_REASSIGN);
        Command *command = &operation->command;
        command->task = (Number)row_integer(task, "number");
        command->people = list_of_one(arena, json_get_string(input, "to"));
        command->comment = json_get_string(input, "comment");
        command->hand_over.leaver = json_get_string(input, "id");
        command->hand_over.accepts_second_seat = json_get_bool(input, "secondSeat");
        operation->prepare = check_still_theirs;
        list_append(arena, &operations, operation);
    }
    store_run_all(work->server, operations);
    LIST_EACH (const Operation, operation, operations) {
        if (operation->error.type) {
            RecordId task = {operation->instance_id, operation->command.task};
            Json *item = params_to_json(work->arena, PARAMS("id", record_id_format(arena, task)));
            json_append(work->arena, failures, outcome_show(work, item, &operation->error));
        }
    }
    arena_free(arena);
}

Json *tasks_hand_over(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const char *leaver = json_get_string(input, "id");
    const char *heir = json_get_string(input, "to");
    const Json *person = user_fetch(work, heir, error);
    if (person && (string_equals(heir, leaver) || json_get_bool(person, "hasLeft"))) {
        field_refuse("to", (Text){"another person, who has not left", "另一位在职人员"}, error);
        return NULL;
    }
    const Result *tasks = person ? find_tasks_of(work, leaver, error) : NULL;
    if (!tasks) {
        return NULL;
    }
    Json *answer = json_new_object(arena);
    Json *failures = json_put(arena, answer, "failures", json_new_array(arena));
    for (size_t first = 0; first < tasks->rows.count; first += HAND_OVERS_AT_ONCE) {
        hand_over_some(work, input, tasks->rows, first, failures);
    }
    json_put_integer(arena, answer, "moved", (int64_t)(tasks->rows.count - json_count(failures)));
    json_put_integer(arena, answer, "failed", (int64_t)json_count(failures));
    return answer;
}
