#include "backend/features/tasks/done_rows.h"

#include "backend/features/requests/changes.h"
#include "backend/features/tasks/task_summary.h"

typedef struct OneRequest {
    Request *request;
    List rows;
} OneRequest;

static bool turn_row_back(const Reading *reading, ChangeLog *log, const ListedTask *row,
                          Error *error) {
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
    json_put(reading->arena, members, "summary", summary_of(reading->arena, variables, step));
    Arena *lasting = reading->request->arena;
    JSON_EACH (member, members) {
        json_set(lasting, row->item, member->string, json_copy(lasting, member));
    }
    return true;
}

static bool turn_request_back(StoredInstance *stored, void *context, Error *error) {
    const OneRequest *one = context;
    Reading reading = {.request = one->request,
                       .arena = stored->arena,
                       .stored = stored,
                       .number = ROOT_EXECUTION};
    int earliest = INT32_MAX;
    LIST_EACH (const ListedTask, row, one->rows) {
        earliest = MIN(earliest, row->task->ended_in);
    }
    ChangeLog *log = stored_sight(stored, &one->request->caller, &reading.sight, error)
                         ? change_log_read(&reading, earliest, error)
                         : NULL;
    LIST_EACH (const ListedTask, row, one->rows) {
        if (!log || !turn_row_back(&reading, log, row, error)) {
            return false;
        }
    }
    return true;
}

static void add_later_than(Sql *sql, List rows) {
    sql_add_raw(sql, " AND (FALSE");
    LIST_EACH (const ListedTask, row, rows) {
        sql_add(sql, " OR instance_id = %ld AND seq > %d", row->instance_id, row->task->ended_in);
    }
    sql_add_raw(sql, ")");
}

/* A task that was taken back stays approved in the history, so only the trail tells. */
static bool mark_taken_back(Request *request, List rows, Error *error) {
    Arena *arena = request->arena;
    Sql *sql = sql_of(arena, "SELECT record FROM hi_operation WHERE action = 'take-back'");
    add_later_than(sql, rows);
    const Result *found = work_read(request->work, sql, error);
    for (size_t i = 0; found && i < found->rows.count; i++) {
        const char *task_id = json_get_string(row_json(arena, found->rows.items[i], 0), "taskId");
        LIST_EACH (const ListedTask, row, rows) {
            if (string_equals(json_get_string(row->item, "id"), task_id)) {
                json_put_bool(arena, row->item, "takenBack", true);
            }
        }
    }
    return found;
}

bool done_rows_turn_back(Request *request, List rows, Error *error) {
    if (!rows.count) {
        return true;
    }
    Sql *sql = sql_of(request->arena, "SELECT DISTINCT instance_id FROM hi_operation"
                                      " WHERE (changes_variables OR action = 'attach')");
    add_later_than(sql, rows);
    const Result *changed = work_read(request->work, sql, error);
    bool is_fine = changed && mark_taken_back(request, rows, error);
    for (size_t i = 0; is_fine && i < changed->rows.count; i++) {
        int64_t id = row_integer(changed->rows.items[i], 0);
        Arena *scratch = arena_new();
        OneRequest one = {.request = request};
        LIST_EACH (const ListedTask, row, rows) {
            if (row->instance_id == id) {
                list_append(scratch, &one.rows, row);
            }
        }
        /* One that has gone meanwhile stays as it is. */
        is_fine = stored_instance_read(request->server, scratch, request->caller.tenant, id,
                                       turn_request_back, &one, error) ||
                  error->type == &INSTANCE_NOT_FOUND;
        error->type = is_fine ? NULL : error->type;
        arena_free(scratch);
    }
    return is_fine;
}
