/* The one path that every command takes through the engine. */
#include "engine/api/command/handlers.h"
#include "engine/api/errors.h"
#include "engine/runtime/behaviour/behaviour.h"

typedef struct Handler {
    const char *action;
    void (*check)(Run *run, Subject subject);
    void (*apply)(Run *run, Subject subject);
    StepAction can_be_switched_off;
    bool needs_task;
} Handler;

static const Handler HANDLERS[COMMAND_KIND_COUNT] = {
    [COMMAND_START] = {"start", NULL, command_start, 0, false},
    [COMMAND_APPROVE] = {"approve", check_may_decide, command_approve, 0, true},
    [COMMAND_REJECT] = {"reject", check_may_decide, command_reject, 0, true},
    [COMMAND_REFUSE] = {"refuse", check_may_refuse, command_refuse, ACTION_REFUSE, true},
    [COMMAND_CLAIM] = {"claim", check_may_claim, command_claim, 0, true},
    [COMMAND_RELEASE] = {"release", check_may_release, command_release, 0, true},
    [COMMAND_REASSIGN] = {"reassign", check_may_reassign, command_reassign, 0, true},
    [COMMAND_CANCEL] = {"cancel", check_may_cancel, command_cancel, ACTION_CANCEL, false},
    [COMMAND_MOVE] = {"move", check_may_mend, command_move, 0, false},
    [COMMAND_SET_VARIABLES] = {"set-variables", check_may_set_variables, command_set_variables, 0,
                               false},
    [COMMAND_FIRE] = {"fire", NULL, command_fire, 0, false},
    [COMMAND_THROW_ERROR] = {"throw-error", NULL, command_throw_error, 0, false},
    [COMMAND_TRIGGER] = {"trigger", check_may_mend, command_trigger, 0, false},
    [COMMAND_SUSPEND] = {"suspend", check_may_mend, command_suspend, 0, false},
    [COMMAND_RESUME] = {"resume", check_may_mend, command_resume, 0, false},
    [COMMAND_RECALL] = {"recall", check_may_recall, command_recall, ACTION_RECALL, false},
    [COMMAND_TAKE_BACK] = {"take-back", check_may_take_back, command_take_back, ACTION_TAKE_BACK,
                           true},
    [COMMAND_TRANSFER] = {"transfer", check_may_decide, command_transfer, ACTION_TRANSFER, true},
    [COMMAND_DELEGATE] = {"delegate", check_may_decide, command_delegate, ACTION_DELEGATE, true},
    [COMMAND_RESOLVE] = {"resolve", check_may_resolve, command_resolve, 0, true},
    [COMMAND_ADD_SIGNER] = {"add-signer", check_may_decide, command_add_signer, ACTION_ADD_SIGNER,
                            true},
    [COMMAND_REMOVE_SIGNER] = {"remove-signer", check_may_remove_signer, command_remove_signer,
                               ACTION_REMOVE_SIGNER, true},
    [COMMAND_COPY] = {"copy", NULL, command_copy, ACTION_COPY, false},
    [COMMAND_URGE] = {"urge", check_may_urge, command_urge, ACTION_URGE, false},
    [COMMAND_COMMENT] = {"comment", NULL, NULL, ACTION_COMMENT, false},
    [COMMAND_ATTACH] = {"attach", NULL, command_attach, ACTION_ATTACH, false},
    [COMMAND_EDIT_TASK] = {"edit-task", check_may_reassign, command_edit_task, 0, true},
    [COMMAND_EDIT_INSTANCE] = {"edit-instance", check_may_mend, command_edit_instance, 0, false},
    [COMMAND_RESCHEDULE] = {"reschedule", check_may_mend, command_reschedule, 0, false},
    [COMMAND_DROP_JOB] = {"drop-job", check_may_mend, command_drop_job, 0, false},
    [COMMAND_MIGRATE] = {"migrate", check_may_mend, command_migrate, 0, false},
};

static const ErrorType INSTANCE_ENDED = {
    "instance_ended",
    ERROR_CONFLICT,
    {"This request has ended ({status}, at {endedAt}).", "此申请已于 {endedAt} 结束（{status}）。"},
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

static void check_is_running(Run *run) {
    const Instance *instance = run->instance;
    const Command *command = run->command;
    bool ignores_suspension =
        command->kind == COMMAND_RESUME ||
        (command->kind == COMMAND_CANCEL && actor_has(&command->actor, POWER_SKIP_INPUT_RULES));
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
    /* A late command on a task is told who closed it, which says more than that all has ended. */
    if (!handler->needs_task) {
        check_is_running(run);
    }
    Subject subject = handler->needs_task || run->command->task ? subject_find(run) : (Subject){0};
    if (handler->check && !run_failed(run)) {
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
    const Handler *handler = &HANDLERS[run->command->kind];
    if (handler->apply && !run_failed(run)) {
        handler->apply(run, subject);
    }
    agenda_drain(run);
    if (run_failed(run) || instance_has_ended(run->instance)) {
        return;
    }
    if (run->changes->variable_changes || run->command->kind == COMMAND_EDIT_INSTANCE) {
        subscriptions_follow_variables(run);
    }
    check_not_stuck(run);
}
