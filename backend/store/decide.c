/* Asks the engine about one operation, and makes its record for the audit trail. */
#include "backend/store/data_version.h"
#include "backend/store/draws.h"
#include "backend/store/evidence.h"
#include "backend/store/field_files.h"
#include "backend/store/group.h"
#include "backend/store/serial_numbers.h"
#include "engine/api/view/view.h"
#include "engine/sight/quoting.h"
#include "engine/state/holdings.h"

static bool is_database_failure(const ErrorType *type) {
    return type == &DATABASE_UNREACHABLE || type == &DATABASE_LOST || type == &DATABASE_CONTENDED ||
           type == &DATABASE_DUPLICATE || type == &DATABASE_TOO_LARGE || type == &DATABASE_FULL ||
           type == &DATABASE_READ_ONLY || type == &DATABASE_FAILED;
}

bool operation_refuse(Operation *operation, Error *error) {
    if (is_database_failure(operation->error.type)) {
        error_copy(error, &operation->error);
        operation->error = (Error){.arena = operation->arena};
        return false;
    }
    operation->progress->is_settled = true;
    return true;
}

static void remember_statuses(Operation *operation) {
    const Instance *instance = operation->stored->instance;
    Progress *progress = operation->progress;
    progress->was_suspended = instance->is_suspended;
    progress->holdings = instance_holdings(operation->arena, instance);
    progress->statuses = arena_pointer_map(operation->arena);
    if (!instance->root) {
        return;
    }
    progress->business_key = instance->root->process_state->business_key;
    LIST_EACH (const Execution, execution, execution_subtree(operation->arena, instance->root)) {
        if (execution->kind == EXECUTION_PROCESS) {
            g_hash_table_insert(progress->statuses, NUMBER_KEY(execution->number),
                                (char *)status_name(instance_status(instance, execution)));
        }
    }
}

static Json *make_record(const Operation *operation) {
    Arena *arena = operation->arena;
    const Instance *instance = operation->stored->instance;
    const Command *command = &operation->command;
    const Changes *changes = &operation->changes;
    Json *record = json_new_object(arena);
    json_put_integer(arena, record, "seq", instance->revision);
    json_put_time(arena, record, "at", operation->stored->world.now_ms);
    json_put_string(arena, record, "actor", operation->caller.user);
    json_put_string(arena, record, "via", operation->caller.via);
    json_put_string(arena, record, "action", command_action(command->kind));
    json_put_string(arena, record, "taskId", instance_id_of(arena, instance, command->task));
    const Execution *named = instance_find_execution(instance, command->execution);
    if (named && execution_process(named)->parent) {
        json_put_string(arena, record, "instanceId",
                        instance_id_of(arena, instance, execution_process(named)->number));
    }
    json_put_string(arena, record, "comment", command->comment);
    json_put(arena, record, "variableChanges",
             changes->variable_changes ? json_copy(arena, changes->variable_changes)
                                       : json_new_array(arena));
    json_put(arena, record, "events", view_events(arena, instance->id, changes->events));
    Json *details = changes->details ? json_copy(arena, changes->details) : json_new_object(arena);
    JSON_EACH (member, command->details) {
        json_set(arena, details, member->string, json_copy(arena, member));
    }
    json_put(arena, record, "details", details);
    return record;
}

static bool take_step(OperationStep step, Transaction *transaction, Operation *operation) {
    return !step || step(transaction, operation, &operation->error);
}

static void note_locals(Operation *operation) {
    const StoredInstance *stored = operation->stored;
    LIST_EACH (const Task, task, stored->open_tasks) {
        if (task->number == operation->command.task) {
            evidence_note_locals(operation->arena, operation->progress->evidence, stored->instance,
                                 task);
        }
    }
}

bool operation_decide(Transaction *transaction, Operation *operation, Error *error) {
    StoredInstance *stored = operation->stored;
    remember_statuses(operation);
    note_locals(operation);
    operation->status = 200;
    if (!take_step(operation->prepare, transaction, operation) ||
        !data_version_check(operation, &operation->error) ||
        !take_step(serial_number_reserve, transaction, operation) ||
        !engine_decide(operation->arena, &stored->world, stored->instance, &operation->command,
                       &operation->changes, &operation->error) ||
        !field_files_check(transaction, operation, &operation->error) ||
        !take_step(follower_decide, transaction, operation) ||
        !take_step(draws_check, transaction, operation) ||
        !take_step(operation->answer, transaction, operation) ||
        !take_step(serial_number_use, transaction, operation) ||
        !take_step(draws_book, transaction, operation)) {
        if (sight_hides_anything(operation->sight)) {
            error_withhold_data(&operation->error, stored->instance);
        }
        return operation_refuse(operation, error);
    }
    operation->record = make_record(operation);
    operation->progress->is_settled = operation->is_trial;
    return true;
}
