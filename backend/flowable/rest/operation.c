#include "backend/flowable/rest/operation.h"

#include "backend/features/actions/operations.h"

enum {
    INSTANCES_AT_ONCE = 256
};

static Operation *new_operation(Arena *arena, const Caller *caller, int64_t instance_id,
                                CommandKind kind) {
    Operation *operation = operation_new(arena, caller, instance_id, kind);
    operation->command.actor = access_actor_using(caller, MAY_USE_FLOWABLE_API);
    operation->may_share_business_key = true;
    return operation;
}

Operation *flowable_operation(Request *request, int64_t instance_id, CommandKind kind) {
    return new_operation(request->arena, &request->caller, instance_id, kind);
}

Execution *flowable_running_process(const StoredInstance *stored, Number number, Error *error) {
    Execution *process = instance_find_execution(stored->instance, number);
    if (!process || process->kind != EXECUTION_PROCESS || instance_has_ended(stored->instance)) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    return process;
}

Task *flowable_open_task(StoredInstance *stored, Number number, Error *error) {
    Task *task = stored_instance_task(stored, number, error);
    if (task && task->decision != DECISION_OPEN) {
        error_raise(error, &TASK_NOT_FOUND, NULL);
        return NULL;
    }
    return task;
}

static bool check_process(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                          Error *error) {
    const Command *command = &operation->command;
    bool needs_root = command->kind == COMMAND_CANCEL || command->kind == COMMAND_SUSPEND ||
                      command->kind == COMMAND_RESUME;
    return flowable_running_process(operation->stored, command->execution, error) &&
           (!needs_root || command->execution == ROOT_EXECUTION ||
            error_raise(error, &CALLED_INSTANCE,
                        PARAMS("rootId", operation->stored->instance->id)));
}

Operation *flowable_instance_operation(Request *request, CommandKind kind, Error *error) {
    RecordId id = {0};
    if (!record_id_parse(request->arena, request_path(request, "id"), &id)) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    Operation *operation = flowable_operation(request, id.instance_id, kind);
    operation->command.execution = id.number;
    operation->prepare = check_process;
    return operation;
}

Operation *flowable_task_operation(Request *request, CommandKind kind, Error *error) {
    RecordId id = {0};
    if (!record_id_parse(request->arena, request_path(request, "id"), &id)) {
        error_raise(error, &TASK_NOT_FOUND, NULL);
        return NULL;
    }
    Operation *operation = flowable_operation(request, id.instance_id, kind);
    operation->command.task = id.number;
    return operation;
}

bool flowable_read_command_variables(const Json *body, bool has_task, Command *command,
                                     Error *error) {
    Arena *arena = error->arena;
    FlowableVariables variables;
    FlowableVariables transient;
    if (!flowable_variables_read(body, "variables", &variables, error) ||
        !flowable_variables_read(body, "transientVariables", &transient, error)) {
        return false;
    }
    Json *local = json_new_object(arena);
    Json *global = json_new_object(arena);
    LIST_EACH (const FlowableVariable, variable, variables.items) {
        bool is_local = has_task && string_equals(variable->scope, "local");
        json_set(arena, is_local ? local : global, variable->name,
                 json_copy(arena, variable->value));
    }
    command->variables = global;
    if (has_task) {
        command->approve.local_variables = local;
    }
    command->variable_types = variables.types;
    command->transient_variables = transient.values;
    return true;
}

/* `after` moves on to the last that was found. */
static bool run_on_some(Work *work, const Sql *search, const Command *command, int64_t *after,
                        Error *error) {
    Arena *arena = arena_new();
    Sql *sql = sql_new(arena);
    sql_append_batch(sql, search);
    sql_add(sql, " AND instance_id > %ld ORDER BY instance_id LIMIT %d", *after, INSTANCES_AT_ONCE);
    const Result *found = work_read(work, sql, error);
    bool is_well = found;
    List operations = {0};
    LIST_EACH (const Row, row, found ? found->rows : (List){0}) {
        *after = row_integer(row, "instance_id");
        Operation *operation = new_operation(arena, &work->caller, *after, command->kind);
        operation->command.comment = command->comment;
        list_append(arena, &operations, operation);
    }
    store_run_all(work->server, operations);
    LIST_EACH (const Operation, operation, operations) {
        /* A conflict means that somebody else got there first. */
        if (operation->error.type && operation->error.type->kind != ERROR_CONFLICT) {
            error_copy(error, &operation->error);
            is_well = false;
        }
    }
    arena_free(arena);
    return is_well;
}

bool flowable_run_on_instances(Work *work, const char *definition_id, SqlText status,
                               const Command *command, Error *error) {
    Sql *search =
        sql_of(work->arena,
               "SELECT instance_id FROM hi_process WHERE tenant = %s AND process_key ="
               " (SELECT process_key FROM re_definition WHERE id = %s) AND definition_id = %s"
               " AND number = 1 AND ended_at_ms IS NULL AND ",
               work->caller.tenant, definition_id, definition_id);
    sql_add_text(search, status);
    for (int64_t after = 0, before = -1; after != before;) {
        before = after;
        if (!run_on_some(work, search, command, &after, error)) {
            return false;
        }
    }
    return true;
}
