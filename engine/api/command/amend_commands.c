/* What happens to a completed request when its amendment begins and ends. The store gives these
 * commands, in the transaction of the amendment's own. */
#include "engine/api/command/handlers.h"
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/state/amendment.h"

static const ErrorType NOT_AMENDABLE = {
    "not_amendable",
    ERROR_CONFLICT,
    {"This request cannot be voided or changed: {reason}", "此申请不能作废或变更：{reason}"},
    {"Refresh to see what can be done.", "请刷新，查看可执行的操作。"}};

const ErrorType CHANGE_UNAPPROVED = {
    "change_needs_approver",
    ERROR_REFUSED,
    {"With this data the change would reach no approver.",
     "按这些数据，此变更不会经过任何人审批。"},
    {"Ask to void the request, and then make a new one.", "请先申请作废，再重新发起。"}};

static Text obstacle(const Instance *instance, AmendmentKind kind) {
    Status status = instance_status(instance, instance->root);
    const Process *process = instance->root->definition->process;
    if (status == STATUS_VOIDED) {
        return (Text){"it is void already.", "它已作废。"};
    }
    if (status != STATUS_COMPLETED) {
        return (Text){"it is not completed.", "它不是已完成的申请。"};
    }
    if (instance->amendment) {
        return (Text){"somebody has asked for that, and it is not yet decided.",
                      "已有作废或变更申请正在审批中。"};
    }
    bool starts_by_hand =
        process->scope.start && process->scope.start->trigger.kind == TRIGGER_NONE;
    if (!(process->amendments & kind) ||
        (kind == AMEND_CHANGE && !(starts_by_hand && instance->initiator))) {
        return (Text){"its process does not allow that.", "其流程不允许此操作。"};
    }
    return (Text){0};
}

void check_may_amend(Run *run, Subject subject G_GNUC_UNUSED) {
    check_is_initiator(run, true);
    Text reason = obstacle(run->instance,
                           run->command->kind == COMMAND_ASK_TO_VOID ? AMEND_VOID : AMEND_CHANGE);
    if (reason.english && !run_failed(run)) {
        Json *params = json_new_object(run->arena);
        json_put_text(run->arena, params, "reason", reason);
        error_raise_with(run->error, &NOT_AMENDABLE, params);
    }
}

/* `outcome` is the status with which the amendment has ended, if it has. */
void command_amend(Run *run, Subject subject G_GNUC_UNUSED) {
    Instance *instance = run->instance;
    const Json *amendment = json_get(run->command->details, "amendment");
    const char *outcome = json_get_string(run->command->details, "outcome");
    bool is_granted = string_equals(outcome, status_name(STATUS_COMPLETED));
    instance->amendment = !outcome || is_granted ? amendment : NULL;
    if (is_granted) {
        instance->root->process_state->end_status = STATUS_VOIDED;
        run_event(run, EVENT_PROCESS_VOIDED, instance->root, json_get_string(amendment, "kind"));
        effects_undo_all(run, (Cause){json_get_string(amendment, "kind"), NULL});
    }
}

/* A handler's task approves nothing. */
static bool is_of_handler(const Run *run, const Task *task) {
    LIST_EACH (const Visit, visit, run->closed_visits) {
        if (visit->round == task->round) {
            return visit->is_in_handler;
        }
    }
    return execution_undoing(instance_find_execution(run->instance, task->execution));
}

static bool is_approval(const Instance *instance, const Task *task) {
    bool says_yes =
        task->decision == DECISION_APPROVED || task->decision == DECISION_CARRIED ||
        (task->decision == DECISION_SKIPPED && string_equals(task->end_reason, TIME_LIMIT));
    return says_yes && task->ended_in == instance->revision &&
           !instance_is_from(instance, task->assignee);
}

/* Or a smaller amount, on a route that asks nobody, would take back what people had approved. */
void change_check_approval(Run *run) {
    Instance *instance = run->instance;
    if (!string_equals(json_get_string(instance->amends, "kind"),
                       command_action(COMMAND_ASK_TO_CHANGE))) {
        return;
    }
    /* After a reject or a recall the data may change, so somebody must approve again. */
    bool is_approved = json_get_bool(instance->amends, "approved") && !run->undone_visits.count;
    LIST_EACH (const Task, task, run->changes->tasks) {
        is_approved = is_approved || (is_approval(instance, task) && !is_of_handler(run, task));
    }
    Json *amends = json_copy(run->arena, instance->amends);
    json_set(run->arena, amends, "approved", json_new_bool(run->arena, is_approved));
    instance->amends = amends;
    if (!is_approved && instance_status(instance, instance->root) == STATUS_COMPLETED) {
        run_fail(run, &CHANGE_UNAPPROVED, NULL);
    }
}
