#include "backend/instances/history.h"

#include "engine/form/form.h"
#include "engine/view/step_view.h"
#include "engine/view/view.h"

static Json *read_operation(const Reading *reading, const Row *row) {
    Arena *arena = reading->arena;
    Json *operation = row_json(arena, row, 0);
    if (reading->hidden.count) {
        Json *shown = json_new_array(arena);
        JSON_EACH (change, json_get(operation, "variableChanges")) {
            if (!strings_contain(reading->hidden, json_get_string(change, "name"))) {
                json_append(arena, shown, json_copy(arena, change));
            }
        }
        json_set(arena, operation, "variableChanges", shown);
    }
    return operation;
}

static bool read_operations(const Reading *reading, const Sql *sql, List *operations,
                            Error *error) {
    const Result *result = stored_instance_query(reading->stored, sql, error);
    if (!result) {
        return false;
    }
    LIST_EACH (const Row, row, result->rows) {
        list_append(reading->arena, operations, read_operation(reading, row));
    }
    return true;
}

bool history_operations(const Reading *reading, int64_t seq, int limit, List *operations,
                        Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT record FROM hi_operation WHERE instance_id = %ld AND seq > %ld"
                      " ORDER BY seq LIMIT %d",
                      reading->stored->id, seq, limit);
    return read_operations(reading, sql, operations, error);
}

bool history_edits(const Reading *reading, int64_t seq, List *edits, Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT record FROM hi_operation WHERE instance_id = %ld AND seq > %ld"
                      " AND changes_variables ORDER BY seq",
                      reading->stored->id, seq);
    return read_operations(reading, sql, edits, error);
}

/* A called instance and its root may each have a variable of one name. */
static bool concerns(const Reading *reading, const Json *change, const Node *step) {
    const Execution *root = reading->stored->instance->root;
    bool is_local = json_get_bool(change, "local");
    if (!string_equals(step->scope->process->key, root->definition->process->key)) {
        return is_local;
    }
    LIST_EACH (const Variable, variable, is_local ? root->variables : (List){0}) {
        if (string_equals(variable->name, json_get_string(change, "name"))) {
            return false;
        }
    }
    return true;
}

/* {name: {name, from, to}}, with each variable's first `from` and last `to`. */
static Json *net_changes(const Reading *reading, List edits, int seq, const Node *step) {
    Arena *arena = reading->arena;
    const char *initiator = reading->stored->instance->initiator;
    Json *changes = json_new_object(arena);
    LIST_EACH (const Json, edit, edits) {
        if (json_get_integer(edit, "seq") <= seq) {
            continue;
        }
        bool amends = string_equals(json_get_string(edit, "actor"), initiator) ||
                      string_equals(json_get_string(edit, "action"), "set-variables");
        JSON_EACH (change, json_get(edit, "variableChanges")) {
            if (!concerns(reading, change, step)) {
                continue;
            }
            const char *name = json_get_string(change, "name");
            Json *earlier = json_get(changes, name);
            if (earlier) {
                json_set(arena, earlier, "to", json_copy(arena, json_get(change, "to")));
            } else if (amends || json_get(change, "from")) {
                json_put_copy(arena, changes, name, change);
            }
        }
    }
    return changes;
}

Json *history_changes_since(const Reading *reading, List edits, int seq, const Node *step) {
    Arena *arena = reading->arena;
    Json *shown = json_new_array(arena);
    const Json *changes = net_changes(reading, edits, seq, step);
    if (!json_first(changes)) {
        return shown;
    }
    List decisions = process_decision_variables(arena, step->scope->process);
    JSON_EACH (change, changes) {
        const Json *from = json_get(change, "from");
        const Json *to = json_get(change, "to");
        bool differs = !(json_is_null(from) && json_is_null(to)) && !json_equals(from, to);
        if (differs && step_may_see(step, change->string) &&
            !strings_contain(decisions, change->string)) {
            json_append(arena, shown, json_copy(arena, change));
        }
    }
    return shown;
}

static bool read_numbered_page(const Request *request, Page *page, int64_t *after, Error *error) {
    return request_page(request, page, error) &&
           (!page->after || g_ascii_string_to_signed(page->after, 10, 0, INT32_MAX, after, NULL) ||
            page_refuse_cursor(error));
}

bool history_reply_audit(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Page page;
    int64_t after = 0;
    List operations = {0};
    if (!read_numbered_page(reading->request, &page, &after, error) ||
        !history_operations(reading, after, page.limit + 1, &operations, error)) {
        return false;
    }
    bool has_more = page_trim(&page, &operations);
    Json *items = json_new_array(arena);
    LIST_EACH (Json, operation, operations) {
        json_append(arena, items, operation);
    }
    return reply_page(reading->request, items,
                      has_more ? json_number_text(json_get(list_last(operations), "seq")) : NULL);
}

static bool read_rounds(const Reading *reading, int64_t after, int limit, List *rounds,
                        Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT " ROUND_COLUMNS " FROM hi_round"
                      " WHERE instance_id = %ld AND number > %ld",
                      reading->stored->id, after);
    if (reading->number != ROOT_EXECUTION) {
        sql_add(sql, " AND process = %d", reading->number);
    }
    sql_add(sql, " ORDER BY number LIMIT %d", limit);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    if (!result) {
        return false;
    }
    LIST_EACH (const Row, row, result->rows) {
        list_append(reading->arena, rounds, round_from_row(reading->arena, row));
    }
    return true;
}

/* Lists of Task, by the number of their round. */
static GHashTable *read_closed_tasks(const Reading *reading, List rounds, Error *error) {
    Arena *arena = reading->arena;
    const Round *first = list_first(rounds);
    const Round *last = list_last(rounds);
    Sql *sql = sql_of(arena,
                      "SELECT document FROM hi_task WHERE instance_id = %ld"
                      " AND round BETWEEN %d AND %d ORDER BY number",
                      reading->stored->id, first ? first->number : 0, last ? last->number : 0);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    if (!result) {
        return NULL;
    }
    GHashTable *by_round = arena_pointer_map(arena);
    LIST_EACH (const Round, round, rounds) {
        g_hash_table_insert(by_round, NUMBER_KEY(round->number), ARENA_NEW(arena, List));
    }
    LIST_EACH (const Task, task, tasks_from_rows(arena, result)) {
        List *tasks = g_hash_table_lookup(by_round, NUMBER_KEY(task->round));
        if (tasks) {
            list_append(arena, tasks, task);
        }
    }
    return by_round;
}

/* Gives each opinion its `changedSince`, which is empty unless it is an approval. */
static bool mark_outdated(const Reading *reading, Json *round, List tasks, List edits,
                          Error *error) {
    Arena *arena = reading->arena;
    GHashTable *approvals = arena_string_map(arena);
    LIST_EACH (Task, task, tasks) {
        if (task->decision == DECISION_APPROVED || task->decision == DECISION_CARRIED) {
            const char *id = instance_id_of(arena, reading->stored->instance, task->number);
            g_hash_table_insert(approvals, (char *)id, task);
        }
    }
    JSON_EACH (opinion, json_get(round, "opinions")) {
        Json *names = json_put(arena, opinion, "changedSince", json_new_array(arena));
        const Task *task = g_hash_table_lookup(approvals, json_get_string(opinion, "taskId"));
        if (!task) {
            continue;
        }
        const Node *step = stored_instance_step(reading->stored, task, error);
        if (!step) {
            return false;
        }
        JSON_EACH (change, history_changes_since(reading, edits, task->ended_in, step)) {
            json_append(arena, names, json_copy(arena, json_get(change, "name")));
        }
    }
    return true;
}

bool history_reply_rounds(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Page page;
    int64_t after = 0;
    List rounds = {0};
    List edits = {0};
    if (!read_numbered_page(reading->request, &page, &after, error) ||
        !read_rounds(reading, after, page.limit + 1, &rounds, error) ||
        !history_edits(reading, 1, &edits, error)) {
        return false;
    }
    bool has_more = page_trim(&page, &rounds);
    GHashTable *closed_tasks = read_closed_tasks(reading, rounds, error);
    if (!closed_tasks) {
        return false;
    }
    Json *items = json_new_array(arena);
    LIST_EACH (const Round, round, rounds) {
        const List *tasks = g_hash_table_lookup(closed_tasks, NUMBER_KEY(round->number));
        Json *item = view_round(arena, reading->stored->instance->id, round, *tasks);
        if (!mark_outdated(reading, json_append(arena, items, item), *tasks, edits, error)) {
            return false;
        }
    }
    const Round *last = list_last(rounds);
    return reply_page(reading->request, items,
                      has_more ? arena_printf(arena, "%d", last->number) : NULL);
}
