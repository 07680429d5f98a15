#include "backend/features/actions/answer.h"

#include "engine/api/view/view.h"

static Number concerned_number(const Operation *operation) {
    LIST_EACH (const Task, task, operation->changes.tasks) {
        if (task->number == operation->command.task) {
            return task->process;
        }
    }
    return operation->command.execution;
}

static const Execution *concerned_process(const Operation *operation) {
    return operation_process_of(operation, concerned_number(operation));
}

static bool give(Operation *operation, const Json *body) {
    bool is_creation = operation->command.kind == COMMAND_START;
    operation->status = is_creation ? 201 : 200;
    operation->body = json_print(operation->arena, body);
    return true;
}

bool answer_with_instance(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                          Error *error) {
    const StoredInstance *stored = operation->stored;
    List open_tasks = {0};
    if (!operation_open_tasks(operation, &open_tasks, error)) {
        return false;
    }
    sight_add_processes(operation->sight, operation->changes.processes);
    const Json *body =
        view_instance(operation->arena, &stored->world, stored->instance,
                      concerned_process(operation), open_tasks, operation->sight, error);
    return body && give(operation, body);
}

bool answer_briefly(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                    Error *error G_GNUC_UNUSED) {
    Arena *arena = operation->arena;
    const Instance *instance = operation->stored->instance;
    const Execution *process = concerned_process(operation);
    Json *body = json_new_object(arena);
    json_put_string(arena, body, "id", instance_id_of(arena, instance, process->number));
    json_put_string(arena, body, "status", status_name(instance_status(instance, process)));
    Json *tasks = json_put(arena, body, "tasks", json_new_array(arena));
    LIST_EACH (const Task, task, operation->changes.tasks) {
        if (task->number >= operation->changes.first_number && task->decision == DECISION_OPEN) {
            json_append(arena, tasks, view_task(arena, instance->id, task));
        }
    }
    sight_add_processes(operation->sight, operation->changes.processes);
    redact_tasks(operation->sight, tasks);
    return give(operation, body);
}
