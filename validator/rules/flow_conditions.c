/* Conditions that are ignored, and flows that lack one. */
#include "validator/rules/rules.h"

static const FindingType IGNORED_BY_GATEWAY = {
    "condition-ignored",
    GRAVITY_SUSPECT,
    {"The condition on the flow from “{from}” to “{to}” is ignored: that kind of gateway reads no conditions.",
     "从“{from}”到“{to}”的连线上的条件会被忽略：这类网关不判断条件。"},
    {"Remove the condition, or use an exclusive or inclusive gateway.",
     "请删除该条件，或改用排他网关或包容网关。"}};

static const FindingType IGNORED_ON_DEFAULT = {
    "condition-ignored",
    GRAVITY_SUSPECT,
    {"The condition on the flow from “{from}” to “{to}” is ignored, because it is the default flow.",
     "从“{from}”到“{to}”的连线是默认分支，其条件会被忽略。"},
    {"Remove the condition, or make another flow the default.",
     "请删除该条件，或把另一条连线设为默认分支。"}};

static const FindingType DEFAULT_DEAD = {
    "default-flow-dead",
    GRAVITY_SUSPECT,
    {"The default flow of “{element}” is never taken, because the flow “{other}” has no condition.",
     "“{element}”的默认分支永远不会被选中，因为连线“{other}”没有条件。"},
    {"Give that flow a condition, or make it the default.",
     "请为那条连线设置条件，或把它设为默认分支。"}};

static const FindingType SHADOWED = {
    "flow-never-taken",
    GRAVITY_SUSPECT,
    {"The flow from “{from}” to “{to}” is never taken: “{other}” comes first and has no condition.",
     "从“{from}”到“{to}”的连线永远不会被选中：“{other}”排在前面且没有条件。"},
    {"Give each flow a condition, and make one the default.",
     "请为每条连线设置条件，并把其中一条设为默认分支。"}};

void check_flow_conditions(Check *check, const Node *node) {
    bool reads_conditions = node->kind != NODE_PARALLEL_GATEWAY && node->kind != NODE_EVENT_GATEWAY;
    const Flow *always_taken = NULL;
    LIST_EACH (const Flow, flow, node->outgoing) {
        if (!reads_conditions || flow == node->default_flow) {
            if (flow->condition) {
                report_flow(check, reads_conditions ? &IGNORED_ON_DEFAULT : &IGNORED_BY_GATEWAY,
                            flow, NULL);
            }
        } else if (always_taken && node->kind == NODE_EXCLUSIVE_GATEWAY) {
            report_flow(check, &SHADOWED, flow,
                        PARAMS("other", flow_label(check->arena, always_taken)));
        } else if (!flow->condition) {
            always_taken = flow;
        }
    }
    if (always_taken && node->default_flow) {
        report_node(check, &DEFAULT_DEAD, node,
                    PARAMS("other", flow_label(check->arena, always_taken)));
    }
}
