#include "backend/features/actions/operations.h"
#include "backend/features/leavers/hand_over.h"

enum {
    HAND_OVERS_AT_ONCE = 256,
    TASKS_SHOWN_MAX = 100,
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
    const Directory *directory = &operation->stored->world.directory;
    const Person *person = directory->person(directory->context, leaver);
    Actor actor = {.user = leaver, .groups = person ? person->groups : (List){0}};
    return task && (task_is_for(task, &actor) ||
                    (task->is_delegated && string_equals(task->owner, leaver)) ||
                    error_raise(error, &NO_LONGER_THEIRS, NULL));
}

static const Result *find_tasks_of(Work *work, const Person *leaver, Error *error) {
    const char *tenant = work->caller.tenant;
    const char *user = leaver->id;
    Sql *sql = sql_of(
        work->arena,
        "SELECT t.instance_id, t.number, JSON_VALUE(t.document, '$.name') AS name,"
        " p.name AS instance_name, d.name AS process_name FROM ("
        "SELECT instance_id, number FROM ru_task WHERE tenant = %s AND assignee = %s"
        " UNION SELECT instance_id, number FROM ru_task WHERE tenant = %s"
        " AND JSON_VALUE(document, '$.owner') = %s AND JSON_EXISTS(document, '$.delegated')"
        " UNION SELECT instance_id, number FROM ru_candidate c WHERE tenant = %s"
        " AND (is_group = 0 AND principal = %s OR is_group = 1 AND NOT barred <=> %s AND principal IN ",
        tenant, user, tenant, user, tenant, user, user);
    sql_add_strings(sql, leaver->groups);
    sql_add(
        sql,
        ") AND NOT EXISTS (SELECT 1 FROM ru_candidate o"
        " LEFT JOIN id_membership m ON o.is_group AND m.tenant = o.tenant AND m.group_id = o.principal"
        " LEFT JOIN id_user u ON u.tenant = o.tenant AND u.id = IF(o.is_group, m.user_id, o.principal)"
        " WHERE o.instance_id = c.instance_id AND o.number = c.number AND u.has_left IS NOT TRUE"
        " AND IF(o.is_group, u.id, o.principal) NOT IN (%s, IFNULL(o.barred, '')))) AS held"
        " STRAIGHT_JOIN ru_task t ON t.instance_id = held.instance_id AND t.number = held.number"
        " STRAIGHT_JOIN hi_process p ON p.instance_id = t.instance_id AND p.number = %d"
        " LEFT JOIN re_definition d ON d.id = p.definition_id ORDER BY 1, 2",
        user, ROOT_EXECUTION);
    return work_read(work, sql, error);
}

static Json *show_task(Arena *arena, const Row *row) {
    RecordId task = {row_integer(row, "instance_id"), (Number)row_integer(row, "number")};
    return params_to_json(arena,
                          PARAMS("id", record_id_format(arena, task), "name", row_text(row, "name"),
                                 "instanceId", row_text(row, "instance_id"), "instanceName",
                                 row_text(row, "instance_name"), "processName",
                                 row_text(row, "process_name")));
}

bool held_tasks_list(Work *work, const Person *leaver, Json *answer, Error *error) {
    Arena *arena = work->arena;
    const Result *tasks = find_tasks_of(work, leaver, error);
    if (!tasks) {
        return false;
    }
    json_put_integer(arena, answer, "taskCount", (int64_t)tasks->rows.count);
    Json *items = json_put(arena, answer, "tasks", json_new_array(arena));
    for (size_t i = 0; i < MIN(tasks->rows.count, TASKS_SHOWN_MAX); i++) {
        json_append(arena, items, show_task(arena, tasks->rows.items[i]));
    }
    return true;
}

static void give_some(Work *work, const Json *input, List tasks, size_t first, Json *failures) {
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
    for (size_t i = 0; i < operations.count; i++) {
        const Operation *operation = operations.items[i];
        if (operation->error.type) {
            Json *item = show_task(work->arena, tasks.items[first + i]);
            json_append(work->arena, failures, outcome_show(work, item, &operation->error));
        }
    }
    arena_free(arena);
}

bool held_tasks_give(Work *work, const Person *leaver, const Json *input, Json *answer,
                     Error *error) {
    Arena *arena = work->arena;
    const Result *tasks = find_tasks_of(work, leaver, error);
    if (!tasks) {
        return false;
    }
    Json *failures = json_get(answer, "failures");
    for (size_t first = 0; first < tasks->rows.count; first += HAND_OVERS_AT_ONCE) {
        give_some(work, input, tasks->rows, first, failures);
    }
    json_put_integer(arena, answer, "moved", (int64_t)(tasks->rows.count - json_count(failures)));
    return true;
}
