/* Writes the rows by which root and called instances are found, and their business keys. */
#include "backend/platform/support/secrets.h"
#include "backend/store/writes.h"
#include "engine/api/view/view.h"

typedef struct ProcessRows {
    Arena *arena;
    SqlRows processes;
    SqlRows exclusive_keys;
    SqlRows shared_keys;
    SqlPicks released_keys;
} ProcessRows;

const char *business_key_digest(Arena *arena, const char *tenant, const Definition *definition,
                                const char *business_key) {
    return digest_of_parts(arena, PARAMS(tenant, definition->process->key, business_key), "", 0);
}

static bool changes_description(const Operation *operation) {
    return operation->command.kind == COMMAND_MIGRATE ||
           operation->command.kind == COMMAND_EDIT_INSTANCE;
}

/* A called instance leaves its root's document when it ends. */
static bool add_final_state(Sql *row, const StoredInstance *stored, const Execution *process,
                            Error *error) {
    Arena *arena = row->arena;
    if (!process->parent || !process->process_state->ended_at_ms) {
        sql_add(row, "NULL,NULL");
        return true;
    }
    Execution bare = *process;
    bare.variables = (List){0}; /* the document has them, and names each large value only */
    const Json *view =
        view_instance(arena, &stored->world, stored->instance, &bare, (List){0}, NULL, error);
    const Instance alone = {.id = stored->instance->id, .root = (Execution *)process};
    sql_add(row, "%s,%s", json_print(arena, view),
            json_print(arena, instance_to_document(arena, &alone)));
    return view;
}

static bool add_process(ProcessRows *rows, const Operation *operation, const Execution *process,
                        Error *error) {
    const StoredInstance *stored = operation->stored;
    const ProcessState *state = process->process_state;
    const char *status = status_name(instance_status(stored->instance, process));
    GHashTable *statuses = operation->progress->statuses;
    if (string_equals(status, g_hash_table_lookup(statuses, NUMBER_KEY(process->number))) &&
        !changes_description(operation) && !state->is_renamed) {
        return true;
    }
    g_hash_table_insert(statuses, NUMBER_KEY(process->number), (char *)status);
    Sql *row = sql_row(rows->arena, &rows->processes);
    sql_add(row, "(%ld,%d,%s,%s,%s,%s,%s,%s,%s,%s,%ld,", stored->id, process->number,
            operation->caller.tenant, process->definition->process->key, process->definition->id,
            state->business_key, state->name, stored->instance->initiator, status,
            state->start_activity_id, state->started_at_ms);
    if (state->ended_at_ms) {
        sql_add(row, "%ld,%s,%s,%s,", state->ended_at_ms, state->end_activity_id, state->end_reason,
                operation->caller.user);
    } else {
        sql_add(row, "NULL,NULL,NULL,NULL,");
    }
    if (process->parent) {
        sql_add(row, "%d,%d,", execution_process(process->parent)->number, process->parent->number);
    } else {
        sql_add(row, "NULL,NULL,");
    }
    const char *department = stored_department(stored);
    sql_add(row, "%s,%d,", department ? department : "",
            operation->command.kind == COMMAND_MIGRATE);
    bool is_added = add_final_state(row, stored, process, error);
    sql_add(row, ")");
    return is_added;
}

static void add_business_key(ProcessRows *rows, const Operation *operation) {
    const StoredInstance *stored = operation->stored;
    const Execution *root = stored->instance->root;
    const char *tenant = operation->caller.tenant;
    const char *before = stored->had_ended ? NULL : operation->progress->business_key;
    const char *key = root->process_state->business_key;
    if (key && !stored->had_ended && !string_equals(key, before)) {
        SqlRows *keys =
            operation->may_share_business_key ? &rows->shared_keys : &rows->exclusive_keys;
        sql_add(sql_row(rows->arena, keys), "(%s,%ld)",
                business_key_digest(rows->arena, tenant, root->definition, key), stored->id);
    }
    bool has_just_ended = instance_has_ended(stored->instance) && !stored->had_ended;
    const char *released = has_just_ended ? key : string_equals(key, before) ? NULL : before;
    if (released) {
        sql_add(sql_pick(rows->arena, &rows->released_keys), "id=%s AND instance_id=%ld",
                business_key_digest(rows->arena, tenant, root->definition, released), stored->id);
    }
}

bool write_processes(Transaction *transaction, List operations, Error *error) {
    Arena *arena = transaction->arena;
    ProcessRows rows = {
        .arena = arena,
        .processes = {.head = "INSERT INTO hi_process (instance_id, number, tenant, process_key,"
                              " definition_id, business_key, name, initiator, status,"
                              " start_activity_id, started_at_ms, ended_at_ms, end_activity_id,"
                              " end_reason, ended_by, calling_process, calling_execution,"
                              " department, may_have_moved, final_view, final_document) VALUES",
                      .tail =
                          "ON DUPLICATE KEY UPDATE definition_id = VALUES(definition_id),"
                          " business_key = VALUES(business_key), name = VALUES(name),"
                          " status = VALUES(status), ended_at_ms = VALUES(ended_at_ms),"
                          " end_activity_id = VALUES(end_activity_id),"
                          " end_reason = VALUES(end_reason),"
                          " ended_by = IF(VALUES(status) = 'voided', ended_by, VALUES(ended_by)),"
                          " may_have_moved = may_have_moved OR VALUES(may_have_moved),"
                          " final_view = VALUES(final_view),"
                          " final_document = VALUES(final_document)"},
        .exclusive_keys = {.head = "INSERT INTO ru_business_key (id, instance_id) VALUES"},
        .shared_keys = {.head = "INSERT IGNORE INTO ru_business_key (id, instance_id) VALUES"},
        .released_keys = {.head = DELETE_BY_KEY("ru_business_key")},
    };
    LIST_EACH (const Operation, operation, operations) {
        List executions = execution_subtree(arena, operation->stored->instance->root);
        list_append_all(arena, &executions, operation->changes.processes);
        LIST_EACH (const Execution, execution, executions) {
            if (execution->kind == EXECUTION_PROCESS &&
                !add_process(&rows, operation, execution, error)) {
                return false;
            }
        }
        add_business_key(&rows, operation);
    }
    Sql *sql = transaction->writes;
    sql_append_rows(sql, &rows.exclusive_keys);
    sql_append_rows(sql, &rows.shared_keys);
    sql_append_picks(sql, &rows.released_keys);
    sql_append_rows(sql, &rows.processes);
    return true;
}
