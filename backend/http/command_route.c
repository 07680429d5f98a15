#include "backend/http/command_route.h"

#include <string.h>

#include "backend/features/requests/access.h"
#include "backend/features/requests/answer.h"
#include "backend/http/command_body.h"
#include "backend/store/repository/catalog.h"

static const ErrorType CALLED_INSTANCE = {
    "called_instance",
    ERROR_REFUSED,
    {"This instance was called by request {rootId}, and cannot be acted on alone.",
     "此实例由申请 {rootId} 调用，不能单独操作。"},
    {"Act on that request.", "请对该申请进行操作。"}};

static bool is_own_task(const Task *task, const Actor *actor) {
    return task->decision == DECISION_OPEN && task_is_for(task, actor);
}

static bool check_trial(const Operation *operation, Error *error) {
    Sight *sight = NULL;
    return access_check_task(operation->stored, &operation->caller, operation->command.task, &sight,
                             error) &&
           access_check_trial(sight, error);
}

/* The usual case, a person's own open task, costs no query. */
static bool prepare_for_task(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                             Error *error) {
    StoredInstance *stored = operation->stored;
    const Command *command = &operation->command;
    if (operation->is_trial && !check_trial(operation, error)) {
        return false;
    }
    LIST_EACH (const Task, task, stored->open_tasks) {
        if (task->number == command->task && is_own_task(task, &command->actor)) {
            return access_sees_all(&operation->caller) ||
                   (operation->sight = stored_sight_of_task(stored, task, error));
        }
    }
    return access_check_task(stored, &operation->caller, command->task, &operation->sight, error);
}

static bool prepare_for_instance(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                                 Error *error) {
    const Instance *instance = operation->stored->instance;
    const Command *command = &operation->command;
    bool contributes = command->kind == COMMAND_COMMENT || command->kind == COMMAND_COPY ||
                       command->kind == COMMAND_ATTACH;
    Number named = command->execution ? command->execution : ROOT_EXECUTION;
    if (!access_check(operation->stored, &operation->caller, named, &operation->sight, error) ||
        (operation->is_trial && !access_check_trial(operation->sight, error)) ||
        (contributes && !access_check_contribution(operation->stored, &operation->caller, error))) {
        return false;
    }
    if (!command->execution) {
        return true;
    }
    const Execution *process = instance_find_execution(instance, command->execution);
    if (!process || process->kind != EXECUTION_PROCESS) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    bool ends_or_stops_it = command->kind == COMMAND_CANCEL || command->kind == COMMAND_SUSPEND ||
                            command->kind == COMMAND_RESUME || command->kind == COMMAND_RECALL;
    return !ends_or_stops_it ||
           error_raise(error, &CALLED_INSTANCE, PARAMS("rootId", instance->id));
}

static bool prepare_for_start(Transaction *transaction, Operation *operation, Error *error) {
    const Definition *definition = operation->command.start.definition;
    operation->sight = stored_sight_of_start(operation->stored, &operation->caller, definition);
    return catalog_check_start(transaction->server, operation->arena, &operation->caller,
                               definition, error);
}

Operation *operation_on_task(Request *request, const char *id, CommandKind kind, Error *error) {
    RecordId task = {0};
    if (!record_id_parse(request->arena, id, &task)) {
        error_raise(error, &TASK_NOT_FOUND, NULL);
        return NULL;
    }
    Operation *operation = operation_new(request->arena, &request->caller, task.instance_id, kind);
    operation->command.task = task.number;
    operation->prepare = prepare_for_task;
    return operation;
}

Operation *operation_on_instance(Request *request, const char *id, CommandKind kind, Error *error) {
    RecordId process = {0};
    if (!record_id_parse(request->arena, id, &process)) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    Operation *operation =
        operation_new(request->arena, &request->caller, process.instance_id, kind);
    operation->command.execution = process.number == ROOT_EXECUTION ? 0 : process.number;
    operation->prepare = prepare_for_instance;
    return operation;
}

static bool run_and_reply(Request *request, Operation *operation, Error *error) {
    const char *preference = request_header(request, "Prefer");
    bool is_minimal = preference && strstr(preference, "return=minimal");
    operation->answer = is_minimal ? answer_briefly : answer_with_instance;
    operation->needs_open_tasks = !is_minimal;
    if (!request_query_bool(request, "dryRun", &operation->is_trial, error)) {
        return false;
    }
    if (!operation->is_trial) {
        operation->idempotency = request->idempotency;
    }
    if (!command_read_body(request, operation->is_trial, &operation->command, error) ||
        !store_run(request->server, operation, error)) {
        return false;
    }
    if (is_minimal && !operation->is_replay) {
        reply_add_header(request, "Preference-Applied", "return=minimal");
    }
    return reply_json_text(request, operation->status, operation->body);
}

bool handle_start(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const char *key = NULL;
    if (!body || !field_text(body, "key", REQUIRED, PROCESS_KEY_MAX, &key, error)) {
        return false;
    }
    Catalog catalog = catalog_open(request->server, request->arena, request->caller.tenant);
    Operation *operation = operation_new(request->arena, &request->caller, 0, COMMAND_START);
    operation->command.start.definition = catalog.latest(catalog.context, key, error);
    operation->prepare = prepare_for_start;
    return operation->command.start.definition && run_and_reply(request, operation, error);
}

bool handle_task_command(Request *request, Error *error) {
    Operation *operation =
        operation_on_task(request, request_path(request, "id"), command_of_route(request), error);
    return operation && run_and_reply(request, operation, error);
}

bool handle_instance_command(Request *request, Error *error) {
    Operation *operation = operation_on_instance(request, request_path(request, "id"),
                                                 command_of_route(request), error);
    return operation && run_and_reply(request, operation, error);
}
