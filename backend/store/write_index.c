/* Keeps the index of fields in step with a command. Only what has changed is written. */
#include "backend/store/index/index_rows.h"

static bool is_change_in(const Operation *operation, const Json *change, const Execution *process) {
    return process->parent
               ? string_equals(
                     json_get_string(change, "instanceId"),
                     instance_id_of(operation->arena, operation->stored->instance, process->number))
               : !json_get_bool(change, "local");
}

/* It keeps the rows of fields that its new version has dropped, as it keeps their values. */
static bool has_ever_moved(const Execution *process) {
    return !process->parent &&
           MAX(process->process_state->first_version, 1) != process->definition->version;
}

static bool add_changes(IndexRows *rows, const Operation *operation, const Indexed *indexed,
                        const Execution *process, Error *error) {
    List changed = {0};
    List replaced = {0};
    JSON_EACH (change, operation->changes.variable_changes) {
        if (is_change_in(operation, change, process)) {
            const char *name = json_get_string(change, "name");
            strings_add_once(rows->arena, &changed, name);
            if (json_get(change, "from")) {
                list_append(rows->arena, &replaced, name);
            }
        }
    }
    LIST_EACH (const char, name, has_ever_moved(process) ? replaced : (List){0}) {
        index_forget_variable(rows, indexed, name);
    }
    LIST_EACH (const char, name, changed) {
        if (!index_add_fields(rows, indexed, process, name, strings_contain(replaced, name),
                              error)) {
            return false;
        }
    }
    return true;
}

static bool add_process(IndexRows *rows, const Operation *operation, const Execution *process,
                        Error *error) {
    const Process *model = process->definition->process;
    const ProcessState *state = process->process_state;
    const Indexed indexed = {operation->stored, model->key, process->number};
    CommandKind kind = operation->command.kind;
    bool is_new = kind == COMMAND_START || process->number >= operation->changes.first_number;
    bool has_moved = kind == COMMAND_MIGRATE && !process->parent;
    if (is_new || state->is_renamed || kind == COMMAND_EDIT_INSTANCE) {
        index_add_heading(rows, &indexed, state->name, state->business_key, !is_new);
    }
    if ((is_new || has_moved) && !index_add_fields(rows, &indexed, process, NULL, !is_new, error)) {
        return false;
    }
    return is_new || (!model->record && !has_ever_moved(process)) ||
           add_changes(rows, operation, &indexed, process, error);
}

bool write_index(Transaction *transaction, List operations, Error *error) {
    Arena *arena = transaction->arena;
    IndexRows rows = index_rows_new(arena);
    LIST_EACH (const Operation, operation, operations) {
        GHashTable *done = arena_pointer_map(arena);
        List executions = execution_subtree(arena, operation->stored->instance->root);
        list_append_all(arena, &executions, operation->changes.processes);
        LIST_EACH (const Execution, execution, executions) {
            if (execution->kind == EXECUTION_PROCESS &&
                g_hash_table_add(done, NUMBER_KEY(execution->number)) &&
                !add_process(&rows, operation, execution, error)) {
                return false;
            }
        }
    }
    index_append(transaction->writes, &rows);
    return true;
}
