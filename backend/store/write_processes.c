/* Writes the rows by which root and called instances are found, and their business keys. */
#include "backend/store/writes.h"
#include "backend/support/secrets.h"
#include "engine/view/view.h"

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

static bool add_process(ProcessRows *rows, const Operation *operation, const Execution *process,
                        Error *error) {
    Arena *arena = rows->arena;
    const StoredInstance *stored = operation->stored;
    const ProcessState *state = process->process_state;
    const char *status = status_name(instance_status(stored->instance, process));
    GHashTable *statuses = operation->progress->statuses;
    if (string_equals(status, g_hash_table_lookup(statuses, NUMBER_KEY(process->number)))) {
        return true;
    }
    g_hash_table_insert(statuses, NUMBER_KEY(process->number), (char *)status);
    const char *final_view = NULL;
    if (process->parent && state->ended_at_ms) {
        const Json *view = view_instance(arena, &stored->world, stored->instance, process,
                                         (List){0}, (List){0}, error);
        if (!view) {
            return false;
        }
        final_view = json_print(arena, view);
    }
    Sql *row = sql_row(arena, &rows->processes);
    sql_add(row, "(%ld,%d,%s,%s,%s,%s,%s,%s,%s,%s,%ld,", stored->id, process->number,
            operation->caller.tenant, process->definition->process->key, process->definition->id,
            state->business_key, state->name, stored->instance->initiator, status, final_view,
            state->started_at_ms);
    sql_add_optional(row, state->ended_at_ms);
    sql_add_raw(row, ",");
    sql_add_optional(row, process->parent ? execution_process(process->parent)->number : 0);
    sql_add_raw(row, ")");
    return true;
}

static void add_business_key(ProcessRows *rows, const Operation *operation) {
    const StoredInstance *stored = operation->stored;
    const Execution *root = stored->instance->root;
    bool has_started = operation->command.kind == COMMAND_START;
    bool has_just_ended = instance_has_ended(stored->instance) && !stored->had_ended;
    if (!root->process_state->business_key || (!has_started && !has_just_ended)) {
        return;
    }
    const char *digest = business_key_digest(rows->arena, operation->caller.tenant,
                                             root->definition, root->process_state->business_key);
    if (has_started) {
        SqlRows *keys =
            operation->may_share_business_key ? &rows->shared_keys : &rows->exclusive_keys;
        sql_add(sql_row(rows->arena, keys), "(%s,%ld)", digest, stored->id);
    }
    if (has_just_ended) {
        sql_add(sql_pick(rows->arena, &rows->released_keys), "id=%s AND instance_id=%ld", digest,
                stored->id);
    }
}

bool write_processes(Transaction *transaction, List operations, Error *error) {
    Arena *arena = transaction->arena;
    ProcessRows rows = {
        .arena = arena,
        .processes = {.head = "INSERT INTO hi_process (instance_id, number, tenant, process_key,"
                              " definition_id, business_key, name, initiator, status, final_view,"
                              " started_at_ms, ended_at_ms, calling_process) VALUES",
                      .tail =
                          "ON DUPLICATE KEY UPDATE status = VALUES(status),"
                          " final_view = VALUES(final_view), ended_at_ms = VALUES(ended_at_ms)"},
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
