/* A fork must say how far a reject inside its branches may go. */
#include "validator/analysis/graph.h"
#include "validator/rules/rules.h"

static const FindingType POLICY_MISSING = {
    "fork-policy-missing",
    GRAVITY_UNDECLARED,
    {"The fork “{element}” does not say how far a reject inside its branches may go.",
     "分支网关“{element}”没有设置分支内驳回的范围。"},
    {"Set bf:rejectScope to “branch” (stay in the branch), “whole” (always back to before the fork) or “both”. An import assumes “both”.",
     "请把 bf:rejectScope 设为“branch”（仅在本分支内）、“whole”（一律退回到分支之前）或“both”（两者皆可）。导入时按“both”处理。"}};

static const Fix ALLOW_BOTH = {{"Allow rejects inside a branch and to before the fork",
                                "允许在分支内驳回，也允许驳回到分支之前"},
                               .attribute = "rejectScope",
                               .value = "both"};

static const FindingType NEVER_MEET = {
    "branches-never-meet",
    GRAVITY_SUSPECT,
    {"The branches of “{element}” never all meet again, so its reject scope restricts every step that follows.",
     "“{element}”的各分支不会再全部汇聚，因此它的驳回范围会限制其后的所有节点。"},
    {"Join the branches, or set bf:rejectScope to “both”.",
     "请汇聚这些分支，或把 bf:rejectScope 设为“both”。"}};

static const FindingType IMPLICIT_FORK = {
    "implicit-fork",
    GRAVITY_SUSPECT,
    {"Several flows with no condition leave “{element}”, and all of them are taken at once.",
     "“{element}”有多条不带条件的出口，它们会被同时执行。"},
    {"If that is meant, draw a parallel gateway. For a choice, draw an exclusive one.",
     "如果确实如此，请使用并行网关；如果是择一执行，请使用排他网关。"}};

static size_t count_plain_flows(const Node *node) {
    size_t count = 0;
    LIST_EACH (const Flow, flow, node->outgoing) {
        count += !flow->condition && flow != node->default_flow;
    }
    return count;
}

void check_fork(Check *check, const Node *node) {
    if (!node_can_fork(node)) {
        return;
    }
    if (node->reject_scope == REJECT_SCOPE_BRANCH || node->reject_scope == REJECT_SCOPE_WHOLE) {
        if (!fork_meeting_point(node)) {
            report_node(check, &NEVER_MEET, node, NULL);
        }
    } else if (node->reject_scope == REJECT_SCOPE_BOTH) {
        return;
    } else if (node_is_gateway(node)) {
        report_node(check, &POLICY_MISSING, node, NULL)->fix = &ALLOW_BOTH;
    } else if (count_plain_flows(node) > 1) {
        report_node(check, &IMPLICIT_FORK, node, NULL);
    }
}
