#include "backend/features/tasks/done_rows.h"

#include "backend/features/requests/changes.h"
#include "backend/features/requests/summary.h"
#include "backend/store/excerpts.h"

typedef struct OneRequest {
    const Work *work;
    List rows;
} OneRequest;

static bool turn_row_back(const Reading *reading, ChangeLog *log, const Listed *row, Error *error) {
    const Node *step = stored_instance_step(reading->stored, row->task, error);
    Json *members = json_new_object(reading->arena);
    List variables = {0};
    if (!step || !changes_variables_then(log, row->task, &variables, error) ||
        !changes_mark(log, row->task, members, error)) {
        return false;
    }
    const Json *names = json_get(members, "changedSince");
    if (json_first(names) || json_get_integer(members, "attachedSince")) {
        json_put(reading->arena, members, "changedLabels",
                 summary_labels(reading->arena, names, step));
    } else {
        /* Like any other row, even if something hidden has changed. */
        members = json_new_object(reading->arena);
    }
    json_put(reading->arena, members, "summary",
             summary_of(reading->arena, reading->stored->instance, variables, step));
    Arena *lasting = reading->work->arena;
    JSON_EACH (member, members) {
        json_set(lasting, row->item, member->string, json_copy(lasting, member));
    }
    return true;
}

static bool may_call(const Process *process) {
    LIST_EACH (const Node, node, process->all_nodes) {
        if (node->kind == NODE_CALL_ACTIVITY) {
            return true;
        }
    }
    return false;
}

/* A row's sight may know only its own process, and the trail also tells of those that were called.
 */
static bool read_sight(Reading *reading, const Listed *row, Error *error) {
    const StoredInstance *stored = reading->stored;
    reading->sight = row->sight;
    return !may_call(stored->instance->root->definition->process) ||
           stored_sight(stored, &reading->work->caller, &reading->sight, error);
}

static bool turn_request_back(StoredInstance *stored, void *context, Error *error) {
    const OneRequest *one = context;
    Reading reading = {
        .work = one->work, .arena = stored->arena, .stored = stored, .number = ROOT_EXECUTION};
    int earliest = INT32_MAX;
    LIST_EACH (const Listed, row, one->rows) {
        earliest = MIN(earliest, row->task->ended_in);
    }
    ChangeLog *log = read_sight(&reading, list_first(one->rows), error)
                         ? change_log_read(&reading, earliest, error)
                         : NULL;
    LIST_EACH (const Listed, row, one->rows) {
        if (!log || !turn_row_back(&reading, log, row, error)) {
            return false;
        }
    }
    return true;
}

/* A task that was taken back stays approved in the history, so only the trail tells. */
static void mark_taken_back(Arena *arena, List rows, const Result *take_backs) {
    LIST_EACH (const Row, operation, take_backs->rows) {
        const char *task_id = json_get_string(row_json(arena, operation, "record"), "taskId");
        LIST_EACH (const Listed, row, rows) {
            if (string_equals(json_get_string(row->item, "id"), task_id)) {
                json_put_bool(arena, row->item, "takenBack", true);
            }
        }
    }
}

bool done_rows_turn_back(Work *work, List rows, Error *error) {
    Sql *later = sql_of(work->arena, " AND (FALSE");
    LIST_EACH (const Listed, row, rows) {
        sql_add(later, " OR instance_id = %ld AND seq > %d", row->root, row->task->ended_in);
    }
    sql_add(later, ")");
    Sql *sql = sql_of(work->arena, "SELECT DISTINCT instance_id FROM hi_operation"
                                   " WHERE (changes_variables OR action = 'attach')");
    sql_add_part(sql, later);
    size_t take_backs =
        sql_statement(sql, "SELECT record FROM hi_operation WHERE action = 'take-back'");
    sql_add_part(sql, later);
    const Result *results = work_read(work, sql, error);
    if (!results) {
        return false;
    }
    mark_taken_back(work->arena, rows, &results[take_backs]);
    bool is_fine = true;
    for (size_t i = 0; is_fine && i < results->rows.count; i++) {
        int64_t id = row_integer(results->rows.items[i], "instance_id");
        Arena *scratch = arena_new();
        OneRequest one = {.work = work};
        LIST_EACH (const Listed, row, rows) {
            if (row->root == id) {
                list_append(scratch, &one.rows, row);
            }
        }
        /* One that has gone meanwhile stays as it is. */
        is_fine = stored_root_read(work->server, scratch, work->caller.tenant, id,
                                   turn_request_back, &one, error) ||
                  error->type == &INSTANCE_NOT_FOUND;
        error->type = is_fine ? NULL : error->type;
        arena_free(scratch);
    }
    return is_fine;
}
