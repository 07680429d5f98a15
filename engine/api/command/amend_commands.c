/* What happens to a completed request when its amendment begins and ends. The store gives these
 * commands, in the transaction of the amendment's own. */
#include "engine/api/command/handlers.h"

static const ErrorType NOT_AMENDABLE = {
    "not_amendable",
    ERROR_CONFLICT,
    {"This request cannot be voided or changed: {reason}", "此申请不能作废或变更：{reason}"},
    {"Refresh to see what can be done.", "请刷新，查看可执行的操作。"}};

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
    }
}
