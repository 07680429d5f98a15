/* Settings of a user task that cannot take effect. */
#include "validator/rules/rules.h"

static const FindingType IGNORED = {
    "setting-ignored",
    GRAVITY_SUSPECT,
    {"{setting} has no effect on “{element}”: {reason}.",
     "{setting} 对“{element}”不起作用：{reason}。"},
    {"Remove it, or complete the set-up.", "请删除该设置，或补全相关配置。"}};

static const FindingType PASSES_AN_APPROVAL = {
    "pass-first-time-invalid",
    GRAVITY_UNSAFE,
    {"“{element}” is set to pass by itself when the request is submitted, but it is not the initiator's own task.",
     "“{element}”被设为提交时自动通过，但它不是发起人自己的任务。"},
    {"Assign it to the initiator, or remove bf:passFirstTime.",
     "请把它分配给发起人，或删除 bf:passFirstTime。"}};

static const FindingType TIME_LIMIT_WITHOUT_TARGET = {
    "time-limit-without-target",
    GRAVITY_UNSAFE,
    {"“{element}” should reject by itself when its time is up, but it never has a previous step to return to.",
     "“{element}”应在超时后自动驳回，但它永远没有可退回的上一步。"},
    {"Allow “previous” in its bf:rejectTo, or choose another bf:onTimeLimit.",
     "请在它的 bf:rejectTo 中允许“previous”，或改用其他 bf:onTimeLimit。"}};

typedef struct IdleSetting {
    bool is_idle;
    const char *setting;
    Text reason;
} IdleSetting;

static bool rule_reads_value(ApproverRule rule) {
    return rule != APPROVERS_UNSET && rule != APPROVERS_INITIATOR && rule != APPROVERS_MANAGER &&
           rule != APPROVERS_MANAGER_CHAIN && rule != APPROVERS_INITIATOR_CHOICE;
}

static bool rule_reads_level(const Assignment *assignment) {
    return assignment->rule == APPROVERS_MANAGER || assignment->rule == APPROVERS_MANAGER_CHAIN ||
           assignment->rule == APPROVERS_DEPARTMENT_HEAD_CHAIN ||
           (assignment->rule == APPROVERS_DEPARTMENT_HEAD && !assignment->rule_value);
}

static void report_idle_settings(Check *check, const Node *task) {
    const RejectSettings *reject = &task->reject;
    const Assignment *assignment = &task->assignment;
    bool is_vote = task->multi_instance && reject->on_reject == ON_REJECT_VOTE;
    const Text no_vote = {"it is no vote", "它不是表决"};
    const Text unread = {"its bf:approvers does not use it", "它的 bf:approvers 用不到该设置"};
    const IdleSetting settings[] = {
        {!task->multi_instance && assignment->rule == APPROVERS_MANAGER_CHAIN,
         "managerChain",
         {"it is no countersign, so any one of the managers decides alone",
          "它不是会签，任何一位主管都能单独作出决定"}},
        {!task->multi_instance && assignment->rule == APPROVERS_DEPARTMENT_HEAD_CHAIN &&
             assignment->rule_level > 1,
         "departmentHeadChain",
         {"it is no countersign, so any one of the heads decides alone",
          "它不是会签，任何一位负责人都能单独作出决定"}},
        {assignment->rule_value && (task->decision || !rule_reads_value(assignment->rule)),
         "bf:approverValue", unread},
        {assignment->rule_level > 1 && !rule_reads_level(assignment), "bf:approverLevel", unread},
        {(reject->kinds & REJECT_LISTED) && reject->targets.count == 0,
         "listed",
         {"it has no bf:rejectTargets", "它没有设置 bf:rejectTargets"}},
        {!is_vote && reject->pass_condition, "bf:passCondition", no_vote},
        {!is_vote && reject->on_fail != ON_FAIL_PREVIOUS, "bf:onFail", no_vote},
        {reject->recheck.is_set && !check->process->can_carry,
         "bf:recheck",
         {"no step's bf:resume lets an approval be carried",
          "没有任何节点的 bf:resume 允许沿用审批结果"}},
        {!task->time_limit && task->on_time_limit != TIME_LIMIT_REMIND,
         "bf:onTimeLimit",
         {"it has no bf:timeLimit", "它没有设置 bf:timeLimit"}},
        {!task->time_limit && task->counts_working_time,
         "bf:workingTime",
         {"it has no bf:timeLimit", "它没有设置 bf:timeLimit"}},
        {assignment->fallback.count > 0 && assignment->on_nobody != ON_NOBODY_PEOPLE,
         "bf:fallback",
         {"its bf:onNobody is not “people”", "它的 bf:onNobody 不是“people”"}},
        {assignment->on_duplicate != ON_DUPLICATE_MERGE && !task->multi_instance,
         "bf:onDuplicate",
         {"it is no countersign", "它不是会签节点"}},
        {assignment->is_initiator && assignment->on_self != ON_SELF_LEAVE_OUT &&
             assignment->on_self != ON_SELF_ASK,
         "bf:onSelf",
         {"it is the initiator's own task", "它是发起人自己的任务"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (settings[i].is_idle) {
            Json *params = params_to_json(check->arena, PARAMS("setting", settings[i].setting));
            json_put_text(check->arena, params, "reason", settings[i].reason);
            report_at(check, &IGNORED, place_of_node(task), params);
        }
    }
}

void check_step_settings(Check *check, const Node *task) {
    report_idle_settings(check, task);
    if (task->passes_first_time && !task->assignment.is_initiator) {
        report_node(check, &PASSES_AN_APPROVAL, task, NULL);
    }
    bool is_vote = task->multi_instance && task->reject.on_reject == ON_REJECT_VOTE;
    if (task->time_limit && task->on_time_limit == TIME_LIMIT_REJECT && !is_vote &&
        !(outlook_possible_kinds(check_outlook(check), task) & task->reject.kinds &
          REJECT_PREVIOUS)) {
        report_node(check, &TIME_LIMIT_WITHOUT_TARGET, task, NULL);
    }
}
