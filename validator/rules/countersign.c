/* A countersign must say who signs, and what one signer's reject does. */
#include "validator/rules/rules.h"

static const FindingType POLICY_MISSING = {
    "countersign-policy-missing",
    GRAVITY_UNDECLARED,
    {"The countersign “{element}” does not say what one signer's reject does.",
     "会签“{element}”没有设置其中一人驳回时如何处理。"},
    {"Set bf:onReject to “group” (the whole group returns), “vote” (it counts as a no) or “withdraw” (that signer leaves). An import assumes “group”.",
     "请把 bf:onReject 设为“group”（整组退回）、“vote”（计为一张反对票）或“withdraw”（该会签人退出）。导入时按“group”处理。"}};

static const Fix RETURN_GROUP = {{"Let one reject return the whole group", "一人驳回即整组退回"},
                                 .attribute = "onReject",
                                 .value = "group"};

static const FindingType NO_SIGNERS = {
    "countersign-participants-missing",
    GRAVITY_FATAL,
    {"The countersign “{element}” does not say who signs: it has no collection, number or approver rule.",
     "会签“{element}”没有指定会签人：既没有集合或实例数，也没有审批人规则。"},
    {"Choose an approver rule, or name a variable that holds the list of signers.",
     "请选择审批人规则，或指定保存会签人名单的变量。"}};

static const FindingType ONE_FIXED_PERSON = {
    "countersign-participants-missing",
    GRAVITY_UNSAFE,
    {"Every task of the countersign “{element}” would go to the same person, {assignee}.",
     "会签“{element}”的每个任务都会交给同一个人：{assignee}。"},
    {"Give the collection an element variable, such as signer, and assign the task to ${signer}.",
     "请为集合设置元素变量（例如 signer），并把办理人设为 ${signer}。"}};

static const FindingType NO_ASSIGNEE = {
    "countersign-participants-missing",
    GRAVITY_UNSAFE,
    {"The tasks of the countersign “{element}” are assigned to nobody, so they would reach only the admins' list of stuck tasks.",
     "会签“{element}”的任务没有办理人，只会进入管理员的滞留任务列表。"},
    {"Choose an approver rule, or name a variable that holds the list of signers.",
     "请选择审批人规则，或指定保存会签人名单的变量。"}};

static const FindingType PASS_CONDITION_MISSING = {
    "countersign-condition-missing",
    GRAVITY_FATAL,
    {"The vote “{element}” does not say when it has passed.", "表决“{element}”没有设置通过条件。"},
    {"Set bf:passCondition, such as ${nrOfApproved * 2 > nrOfInstances} for a majority.",
     "请设置 bf:passCondition，例如过半数通过：${nrOfApproved * 2 > nrOfInstances}。"}};

static const FindingType NOWHERE_TO_GO = {
    "countersign-fail-target-missing",
    GRAVITY_FATAL,
    {"If the vote “{element}” fails, the request should return to “{kind}”, but that target can be missing.",
     "表决“{element}”未通过时，申请应退回到“{kind}”，但该目标可能不存在。"},
    {"Set bf:onFail to a target that every request has, or to “refuse”.",
     "请把 bf:onFail 改为每个申请都具备的目标，或改为“refuse”。"}};

static bool differs_by_signer(Arena *arena, const Node *task) {
    List variables = expression_variables(arena, task->assignment.assignee);
    return strings_contain(variables, task->multi_instance->element_variable) ||
           strings_contain(variables, task->multi_instance->index_variable);
}

static void check_signers(Check *check, const Node *task) {
    const Assignment *assignment = &task->assignment;
    if (assignment->rule != APPROVERS_UNSET) {
        return;
    }
    if (!task->multi_instance->collection && !task->multi_instance->cardinality) {
        report_node(check, &NO_SIGNERS, task, NULL);
    } else if (!assignment->assignee) {
        /* With a collection, each element is then a signer. */
        if (!task->multi_instance->collection && !assignment->candidate_users &&
            !assignment->candidate_groups) {
            report_node(check, &NO_ASSIGNEE, task, NULL);
        }
    } else if (!expression_fault(assignment->assignee) && !differs_by_signer(check->arena, task)) {
        report_node(check, &ONE_FIXED_PERSON, task,
                    PARAMS("assignee", expression_source(assignment->assignee)));
    }
}

static void check_vote(Check *check, const Node *task) {
    if (!task->reject.pass_condition) {
        report_node(check, &PASS_CONDITION_MISSING, task, NULL);
    }
    if (task->reject.on_fail == ON_FAIL_REFUSE) {
        return;
    }
    RejectKind kind = task->reject.on_fail == ON_FAIL_PREVIOUS ? REJECT_PREVIOUS : REJECT_INITIATOR;
    bool is_unsound_import =
        check->verdict != VERDICT_SOUND && check->findings->profile == PROFILE_IMPORT;
    if (is_unsound_import || !(outlook_certain_kinds(check_outlook(check), task) & kind)) {
        report_node(check, &NOWHERE_TO_GO, task, PARAMS("kind", reject_kind_name(kind)));
    }
}

void check_countersign(Check *check, const Node *task) {
    if (!node_is_countersign(task)) {
        return;
    }
    check_signers(check, task);
    if (task->reject.on_reject == ON_REJECT_UNSET) {
        report_node(check, &POLICY_MISSING, task, NULL)->fix = &RETURN_GROUP;
    } else if (task->reject.on_reject == ON_REJECT_VOTE) {
        check_vote(check, task);
    }
}
