/* A task that reaches no inbox would wait for ever. */
#include "validator/analysis/graph.h"
#include "validator/rules/rules.h"

static const FindingType NOBODY = {
    "approver-missing",
    GRAVITY_UNSAFE,
    {"“{element}” names nobody to do it, so it would reach only the admins' list of stuck tasks.",
     "“{element}”没有指定处理人，只会进入管理员的滞留任务列表。"},
    {"Choose a person, a group or an approver rule.", "请选择人员、用户组或审批人规则。"}};

static const FindingType RULE_WITHOUT_VALUE = {
    "approver-missing",
    GRAVITY_UNSAFE,
    {"The approver rule of “{element}” does not say which people, group, department or field it means, so it finds nobody.",
     "“{element}”的审批人规则没有指明人员、用户组、部门或字段，因此找不到任何人。"},
    {"Name them in bf:approverValue.", "请在 bf:approverValue 中指明。"}};

static const FindingType FALLBACK_MISSING = {
    "approver-missing",
    GRAVITY_UNSAFE,
    {"When it finds nobody, “{element}” should go to its stand-ins, but it names none.",
     "“{element}”在找不到审批人时应转给后备人员，但没有指定任何后备人员。"},
    {"List them in bf:fallback.", "请在 bf:fallback 中列出。"}};

static const FindingType NO_INITIATOR = {
    "initiator-missing",
    GRAVITY_SUSPECT,
    {"“{element}” finds its approvers through the initiator, but only a timer or a signal starts this process.",
     "“{element}”要通过发起人确定审批人，但该流程只由定时器或信号启动。"},
    {"Name people or a group instead.", "请改为指定人员或用户组。"}};

static const FindingType RULE_WINS = {
    "setting-ignored",
    GRAVITY_SUSPECT,
    {"“{element}” has an approver rule, so its assignee and candidates are ignored.",
     "“{element}”已设置审批人规则，其办理人和候选人设置会被忽略。"},
    {"Keep one of the two.", "请只保留其中一种。"}};

static const FindingType ASSIGNEE_WINS = {
    "assignee-and-candidates",
    GRAVITY_NOTE,
    {"“{element}” has both an assignee and candidates. It goes to the assignee.",
     "“{element}”同时设置了办理人和候选人，任务会交给办理人。"},
    {"The candidates get it only when the assignee is empty.",
     "只有办理人为空时，候选人才会收到任务。"}};

static bool rule_needs_value(ApproverRule rule) {
    return rule == APPROVERS_PEOPLE || rule == APPROVERS_GROUP ||
           rule == APPROVERS_DEPARTMENT_MEMBERS || rule == APPROVERS_FIELD ||
           rule == APPROVERS_POST;
}

static bool needs_initiator(const Assignment *assignment) {
    ApproverRule rule = assignment->rule;
    return assignment->is_initiator || rule == APPROVERS_MANAGER ||
           rule == APPROVERS_MANAGER_CHAIN || rule == APPROVERS_INITIATOR_CHOICE ||
           rule == APPROVERS_POST ||
           ((rule == APPROVERS_DEPARTMENT_HEAD || rule == APPROVERS_DEPARTMENT_HEAD_CHAIN) &&
            !assignment->rule_value);
}

void check_approvers(Check *check, const Node *task) {
    const Assignment *assignment = &task->assignment;
    bool has_candidates = assignment->candidate_users || assignment->candidate_groups;
    bool names_people = assignment->assignee || has_candidates;

    /* That is how an import writes another engine's step that decides by itself. */
    if (check->findings->profile == PROFILE_IMPORT && !names_people &&
        assignment->rule == APPROVERS_UNSET &&
        (assignment->on_nobody == ON_NOBODY_PASS || assignment->on_nobody == ON_NOBODY_REFUSE)) {
        return;
    }
    if (assignment->rule == APPROVERS_UNSET) {
        /* check_countersign speaks for a countersign. */
        if (!names_people && !task->multi_instance) {
            report_node(check, &NOBODY, task, NULL);
        } else if (assignment->assignee && has_candidates) {
            report_node(check, &ASSIGNEE_WINS, task, NULL);
        }
    } else if (rule_needs_value(assignment->rule) && !assignment->rule_value && !task->decision) {
        report_node(check, &RULE_WITHOUT_VALUE, task, NULL);
    } else if (names_people && !task->multi_instance) {
        report_node(check, &RULE_WINS, task, NULL);
    }
    if (assignment->on_nobody == ON_NOBODY_PEOPLE && assignment->fallback.count == 0) {
        report_node(check, &FALLBACK_MISSING, task, NULL);
    }
    if (needs_initiator(assignment) && process_starts_by_itself(check->process)) {
        report_node(check, &NO_INITIATOR, task, NULL);
    }
}
