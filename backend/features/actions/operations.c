#include "backend/features/actions/operations.h"

#include "backend/features/requests/access.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/starters.h"

const ErrorType CALLED_INSTANCE = {
    "called_instance",
    ERROR_REFUSED,
    {"This instance was called by request {rootId}, and cannot be acted on alone.",
     "此实例由申请 {rootId} 调用，不能单独操作。"},
    {"Act on that request.", "请对该申请进行操作。"}};

static bool is_own_task(const Task *task, const Actor *actor) {
    return task->decision == DECISION_OPEN && task_is_for(task, actor);
}

static void add_owners_powers(Operation *operation) {
    operation->command.actor.powers |= stored_actor(operation->stored, &operation->caller).powers;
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
    add_owners_powers(operation);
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
    Number named = command->execution ? command->execution : ROOT_EXECUTION;
    add_owners_powers(operation);
    if (!access_check(operation->stored, &operation->caller, named, &operation->sight, error) ||
        (operation->is_trial && !access_check_trial(operation->sight, error)) ||
        (command_has(command->kind, CONTRIBUTES) &&
         !access_check_contribution(operation->stored, &operation->caller, error))) {
        return false;
    }
    if (!command->execution) {
        return true;
    }
    const Execution *process = instance_find_execution(instance, command->execution);
    if (!process || process->kind != EXECUTION_PROCESS) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    return !command_has(command->kind, ROOT_ONLY) ||
           error_raise(error, &CALLED_INSTANCE, PARAMS("rootId", instance->id));
}

bool start_check_filing(Server *server, Arena *arena, const Caller *caller, Command *start,
                        Error *error) {
    Filing filing = {start->start.applicant, start->start.department};
    if (!catalog_check_filing(server, arena, caller, start->start.definition, &filing, error)) {
        return false;
    }
    start->start.applicant =
        string_equals(filing.applicant, caller->user) ? NULL : filing.applicant;
    start->start.department = filing.department;
    return true;
}

static bool prepare_for_start(Transaction *transaction, Operation *operation, Error *error) {
    const Definition *definition = operation->command.start.definition;
    operation->sight = stored_sight_of_start(operation->stored, &operation->caller, definition);
    return start_check_filing(transaction->server, operation->arena, &operation->caller,
                              &operation->command, error);
}

Operation *operation_on_task(Work *work, const char *id, CommandKind kind, Error *error) {
    RecordId task = {0};
    if (!record_id_parse(work->arena, id, &task)) {
        error_raise(error, &TASK_NOT_FOUND, NULL);
        return NULL;
    }
    Operation *operation = operation_new(work->arena, &work->caller, task.instance_id, kind);
    operation->command.task = task.number;
    operation->prepare = prepare_for_task;
    return operation;
}

Operation *operation_on_instance(Work *work, const char *id, CommandKind kind, Error *error) {
    RecordId process = {0};
    if (!record_id_parse(work->arena, id, &process)) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    Operation *operation = operation_new(work->arena, &work->caller, process.instance_id, kind);
    operation->command.execution = process.number == ROOT_EXECUTION ? 0 : process.number;
    operation->prepare = prepare_for_instance;
    return operation;
}

Operation *operation_to_start(Work *work, const char *key, Error *error) {
    Catalog catalog = catalog_open(work->server, work->arena, work->caller.tenant);
    Operation *operation = operation_new(work->arena, &work->caller, 0, COMMAND_START);
    operation->command.start.definition = catalog.latest(catalog.context, key, error);
    operation->prepare = prepare_for_start;
    return operation->command.start.definition ? operation : NULL;
}

Json *outcome_show(const Work *work, Json *item, const Error *outcome) {
    if (outcome->type) {
        json_put(work->arena, item, "error", error_to_json(work->arena, outcome, work->language));
    }
    return item;
}
