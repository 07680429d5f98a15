#include "engine/definition/model/settings.h"

#include "engine/definition/model/words.h"

#define WORDS(...)                                                                                 \
    { __VA_ARGS__, NULL }

const char *const BOOLEAN_WORDS[] = WORDS("false", "true");
const char *const REJECT_KIND_WORDS[] =
    WORDS("previous", "predecessor", "initiator", "any", "listed");
const char *const FORK_SCOPE_WORDS[] = WORDS("", "branch", "whole", "both");
const char *const SUB_PROCESS_SCOPE_WORDS[] = WORDS("", "", "", "", "closed", "open");
const char *const PARTICIPANT_WORDS[] = WORDS("snapshot", "recompute", "choose");
const char *const RESUME_WORDS[] = WORDS("replay", "carry", "choose");
const char *const ON_REJECT_WORDS[] = WORDS("", "group", "vote", "withdraw");
const char *const ON_FAIL_WORDS[] = WORDS("previous", "initiator", "refuse");
const char *const APPROVER_WORDS[] =
    WORDS("", "people", "group", "initiator", "manager", "managerChain", "departmentHead",
          "departmentMembers", "field", "initiatorChoice", "departmentHeadChain", "post");
const char *const ON_NOBODY_WORDS[] = WORDS("", "admin", "pass", "refuse", "people", "passEmpty");
const char *const ON_SELF_WORDS[] = WORDS("leaveOut", "ask", "pass", "manager", "departmentHead");
const char *const ON_DUPLICATE_WORDS[] = WORDS("merge", "keep");
const char *const ON_REPEAT_WORDS[] = WORDS("ask", "pass");
const char *const ON_TIME_LIMIT_WORDS[] = WORDS("remind", "escalate", "approve", "reject");
const char *const ACTION_WORDS[] =
    WORDS("refuse", "cancel", "recall", "takeBack", "transfer", "delegate", "addSigner",
          "removeSigner", "copy", "urge", "comment", "attach", "batch");
const char *const OUTCOME_WORDS[] = WORDS("completed", "refused");
const char *const LISTENER_EVENT_WORDS[] = WORDS("start", "end", "take", "create", "complete");

const char *reject_kind_name(RejectKind kind) {
    return REJECT_KIND_WORDS[g_bit_nth_lsf(kind, -1)];
}

const char *step_action_name(StepAction action) {
    return ACTION_WORDS[g_bit_nth_lsf(action, -1)];
}

const char *participant_policy_name(ParticipantPolicy policy) {
    return PARTICIPANT_WORDS[policy];
}

const char *resume_policy_name(ResumePolicy policy) {
    return RESUME_WORDS[policy];
}
