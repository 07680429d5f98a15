/* The size and the conditions of a countersign, or of any other multi-instance activity. */
#include "validator/analysis/expression_uses.h"
#include "validator/analysis/spelling.h"
#include "validator/analysis/tally_trial.h"
#include "validator/rules/rules.h"

enum {
    GROUP_SIZE_MAX = 1000
};

static const FindingType NO_ELEMENTS = {
    "multi-instance-invalid",
    GRAVITY_FATAL,
    {"“{element}” runs once for each element, but has no collection and no number of instances.",
     "“{element}”是多实例节点，却没有设置集合或实例数。"},
    {"Name a variable that holds a list, or give a number.",
     "请指定一个保存列表的变量，或给出实例数。"}};

static const FindingType SIZE_UNUSABLE = {
    "multi-instance-invalid",
    GRAVITY_FATAL,
    {"The number of signers or instances of “{element}” is not a whole number from 1 to 1,000.",
     "“{element}”的会签人数或实例数不是 1 到 1000 之间的整数。"},
    {"Correct the number, or split the work over several steps.",
     "请修正该数字，或拆分到多个节点。"}};

static const FindingType COUNTER_MISSPELT = {
    "countersign-condition-invalid",
    GRAVITY_FATAL,
    {"The {what} of “{element}” reads “{name}”, which is no counter.",
     "“{element}”的{what}读取了“{name}”，但没有这个计数器。"},
    {"{suggestion}The counters are {counters}.", "{suggestion}可用的计数器有 {counters}。"}};

static const FindingType CONDITION_FAILS = {
    "countersign-condition-invalid",
    GRAVITY_FATAL,
    {"A condition of “{element}” fails when it is tried. {reason}",
     "“{element}”的条件在试算时出错。{reason}"},
    {"It must come out true or false, such as ${nrOfApproved >= 2}.",
     "条件的结果必须是真或假，例如 ${nrOfApproved >= 2}。"}};

static const FindingType NEVER_COMPLETES = {
    "countersign-condition-invalid",
    GRAVITY_UNSAFE,
    {"The completion condition of “{element}”, {completion}, can never hold.",
     "“{element}”的完成条件 {completion} 永远不会成立。"},
    {"Compare it with the number of signers. To wait for everyone, remove the condition.",
     "请对照会签人数检查该条件。如需等待所有人，删除该条件即可。"}};

static const FindingType COMPLETES_AT_ONCE = {
    "countersign-condition-invalid",
    GRAVITY_SUSPECT,
    {"The completion condition of “{element}”, {completion}, holds at once, before anyone has acted.",
     "“{element}”的完成条件 {completion} 在无人处理时就已成立。"},
    {"If the first answer should be enough, write ${nrOfCompletedInstances >= 1}.",
     "如果一人处理即可，请写成 ${nrOfCompletedInstances >= 1}。"}};

static const FindingType NEVER_PASSES = {
    "countersign-condition-invalid",
    GRAVITY_UNSAFE,
    {"The vote “{element}” can never pass: {pass} holds for no result that it can end with.",
     "表决“{element}”永远无法通过：{pass} 在任何可能的表决结果下都不成立。"},
    {"Compare it with the number of signers, and with the completion condition, which may end the vote too soon.",
     "请对照会签人数检查该条件，并检查完成条件是否过早结束了表决。"}};

static const FindingType ALWAYS_PASSES = {
    "countersign-condition-invalid",
    GRAVITY_SUSPECT,
    {"The vote “{element}” always passes: {pass} holds even when everyone rejects.",
     "表决“{element}”总会通过：即使所有人都驳回，{pass} 也成立。"},
    {"Count approvals with nrOfApproved. nrOfCompletedInstances counts rejects too.",
     "请用 nrOfApproved 统计同意票；nrOfCompletedInstances 也包含驳回票。"}};

static void check_size(Check *check, const Node *node) {
    const MultiInstance *group = node->multi_instance;
    if (!group->collection && !group->cardinality && node->kind != NODE_USER_TASK) {
        report_node(check, &NO_ELEMENTS, node, NULL);
    }
    int64_t size = group_fixed_size(check->arena, node);
    bool is_no_number = size < 0 && node->assignment.rule == APPROVERS_UNSET &&
                        group->cardinality && expression_is_plain_text(group->cardinality);
    bool has_no_signer =
        size == 0 && node->kind == NODE_USER_TASK && node->assignment.on_nobody == ON_NOBODY_UNSET;
    if (is_no_number || has_no_signer || size > GROUP_SIZE_MAX) {
        report_node(check, &SIZE_UNUSABLE, node, NULL);
    }
}

static void check_counter_names(Check *check, const Node *node, const ExpressionUse *use) {
    List counters = counter_names(check->arena);
    LIST_EACH (const char, name,
               strings_without(check->arena, expression_variables(check->arena, use->expression),
                               counters)) {
        const char *nearest = spelling_nearest(name, counters);
        if (string_equals(name, node->multi_instance->index_variable) ||
            (!nearest && g_ascii_strncasecmp(name, "nrOf", 4) != 0)) {
            continue;
        }
        Json *params = expression_use_params(check->arena, use, node);
        json_put_string(check->arena, params, "name", name);
        json_put_string(check->arena, params, "counters",
                        strings_join(check->arena, counters, ", "));
        json_put_text(check->arena, params, "suggestion",
                      spelling_suggestion(check->arena, nearest));
        report_at(check, &COUNTER_MISSPELT, use->place, params);
    }
}

static void report_trial(Check *check, const Node *node, const TallyTrial *trial) {
    const Expression *completion = node->multi_instance->completion_condition;
    const Expression *pass =
        node->reject.on_reject == ON_REJECT_VOTE ? node->reject.pass_condition : NULL;
    Json *params = params_to_json(
        check->arena, PARAMS("completion", completion ? expression_source(completion) : NULL,
                             "pass", pass ? expression_source(pass) : NULL));
    Place place = place_of_node(node);
    if (trial->failure) {
        json_put_text(check->arena, params, "reason", trial->failure->message);
        report_at(check, &CONDITION_FAILS, place, params);
        return;
    }
    if (completion && !trial->can_complete) {
        report_at(check, &NEVER_COMPLETES, place, params);
    } else if (completion && trial->completes_before_anyone_acts) {
        report_at(check, &COMPLETES_AT_ONCE, place, params);
    }
    if (pass && !trial->can_pass) {
        report_at(check, &NEVER_PASSES, place, params);
    } else if (pass && !trial->can_fail) {
        report_at(check, &ALWAYS_PASSES, place, params);
    }
}

void check_tallies(Check *check, const Node *node) {
    if (!node->multi_instance) {
        return;
    }
    check_size(check, node);
    LIST_EACH (const ExpressionUse, use, expression_uses(check->arena, node)) {
        if (use->role == ROLE_TALLY && !expression_fault(use->expression)) {
            check_counter_names(check, node, use);
        }
    }
    Arena *scratch = arena_new();
    TallyTrial trial = tally_trial_run(scratch, node);
    if (trial.is_known) {
        report_trial(check, node, &trial);
    }
    arena_free(scratch);
}
