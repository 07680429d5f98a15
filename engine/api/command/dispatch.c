/* The one path that every command takes through the engine. */
#include "engine/api/command/handlers.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/control/controls.h"

typedef struct Handler {
    const char *action;
    CommandStep *check;
    CommandStep *apply;
    StepAction can_be_switched_off;
    unsigned traits;
} Handler;

#define HANDLER(kind, ...) {__VA_ARGS__},
static const Handler HANDLERS[] = {COMMAND_KINDS(HANDLER)};

static const ErrorType INSTANCE_ENDED = {
    "instance_ended",
    ERROR_CONFLICT,
    {"This request ended at {endedAt}.", "此申请已于 {endedAt} 结束。"},
    {"Start a new one if need be.", "如有需要，请重新发起。"}};

const ErrorType INSTANCE_SUSPENDED = {"instance_suspended",
                                      ERROR_CONFLICT,
                                      {"This request is suspended.", "此申请已被挂起。"},
                                      {"An administrator can resume it.", "管理员可以恢复它。"}};

static const ErrorType INSTANCE_STUCK = {
    "instance_stuck",
    ERROR_REFUSED,
    {"That would leave the request at “{step}” with nothing to wait for.",
     "此操作会使申请停在“{step}”，且再也无法继续。"},
    {"The model has a fault here. An administrator can move or cancel the request.",
     "模型在此处有缺陷。管理员可以调整或取消该申请。"}};

const char *command_action(CommandKind kind) {
    return HANDLERS[kind].action;
}

bool command_has(CommandKind kind, CommandTrait trait) {
    return (HANDLERS[kind].traits & trait) != 0;
}

/* Whether it is about a job, timer or task of a handler, which goes on after the request's end. */
static bool is_about_undoing(Run *run) {
    const Command *command = run->command;
    if (!run->instance->root->undoings.count) {
        return false;
    }
    const Task *task = command->task ? run_task(run, command->task) : NULL;
    return (task && task->decision == DECISION_OPEN) ||
           instance_find_wait(run->instance, command->wait) ||
           (command->kind == COMMAND_TRIGGER && command->execution != ROOT_EXECUTION);
}

static void check_is_running(Run *run) {
    const Instance *instance = run->instance;
    const Command *command = run->command;
    bool ignores_suspension =
        command->kind == COMMAND_RESUME ||
        (command->kind == COMMAND_CANCEL && actor_has(&command->actor, POWER_SKIP_INPUT_RULES));
    if (instance_has_ended(instance) &&
        (command_has(command->kind, AFTER_END) || is_about_undoing(run))) {
        return;
    }
    if (instance_has_ended(instance)) {
        const ProcessState *state = instance->root->process_state;
        run_fail(run, &INSTANCE_ENDED,
                 PARAMS("status", status_name(state->end_status), "endedAt",
                        time_format(run->arena, state->ended_at_ms)));
    } else if (instance->is_suspended && !ignores_suspension) {
        run_fail(run, &INSTANCE_SUSPENDED, NULL);
    }
}

Subject command_check(Run *run) {
    const Handler *handler = &HANDLERS[run->command->kind];
    /* What has happened in another engine is recorded whatever the request's state is now. */
    if (run->command->adoption) {
        return (Subject){0};
    }
    bool needs_task = command_has(run->command->kind, NEEDS_TASK);
    /* A late command on a task is told who closed it, which says more than that all has ended. */
    if (!needs_task) {
        check_is_running(run);
    }
    Subject subject = needs_task || run->command->task ? subject_find(run) : (Subject){0};
    if (!run_failed(run)) {
        handler->check(run, subject);
    }
    check_is_running(run);
    check_is_switched_on(run, subject, handler->can_be_switched_off);
    return subject;
}

static void check_not_stuck(Run *run) {
    List executions = execution_subtree(run->arena, run->instance->root);
    LIST_EACH (const Execution, execution, executions) {
        if (execution->waits.count ||
            (execution_asks_people(execution) && execution->tally.active) ||
            (execution->node && execution->node->kind == NODE_RECEIVE_TASK)) {
            return;
        }
    }
    const Execution *last = list_last(executions);
    run_fail(run, &INSTANCE_STUCK,
             PARAMS("step", last->node ? node_label(last->node) : last->definition->process->key));
}

void command_carry_out(Run *run) {
    Subject subject = command_check(run);
    List covered = controls_covered(run);
    if (!run_failed(run)) {
        HANDLERS[run->command->kind].apply(run, subject);
    }
    agenda_drain(run);
    variables_check_total(run);
    if (run_failed(run) || instance_has_ended(run->instance)) {
        return;
    }
    if (run->changes->variable_changes || run->command->kind == COMMAND_EDIT_INSTANCE) {
        subscriptions_follow_variables(run);
    }
    if (run->changes->variable_changes) {
        controls_check_voided(run, covered);
    }
    check_not_stuck(run);
}
