/* A step that no flow leads to would be skipped without anybody noticing. */
#include "validator/analysis/graph.h"
#include "validator/rules/rules.h"

static const FindingType UNREACHABLE = {
    "unreachable",
    GRAVITY_UNSAFE,
    {"No path leads from the start to “{element}”, so it never happens.",
     "从开始事件没有任何路径通向“{element}”，因此它永远不会执行。"},
    {"Draw a flow into it, or delete it.", "请画一条连线指向它，或将其删除。"}};

/* What follows an unreachable node is not reported again. */
static void report_part(Check *check, Walk *walk, const Node *head) {
    report_node(check, &UNREACHABLE, head, NULL);
    walk_add(walk, head);
    walk_to_the_end(walk);
}

void check_reachable(Check *check, const Scope *scope) {
    if (scope->start_events.count == 0) {
        return;
    }
    Walk *walk = walk_new(check->arena);
    LIST_EACH (const Node, node, scope->nodes) {
        if (node->kind == NODE_START_EVENT || node->kind == NODE_EVENT_SUB_PROCESS ||
            node->is_handler || check_is_unsupported(check, node)) {
            walk_add(walk, node);
        }
    }
    walk_to_the_end(walk);

    LIST_EACH (const Node, node, scope->nodes) {
        if (!walk_has_seen(walk, node) && node->incoming.count == 0 && !node->host) {
            report_part(check, walk, node);
        }
    }
    /* What is left lies on, or after, a loop that nothing enters. */
    LIST_EACH (const Node, node, scope->nodes) {
        if (!walk_has_seen(walk, node) && !node->host) {
            report_part(check, walk, node);
        }
    }
}
