/* In a loop of gateways alone no variable can change, so a request that goes round once goes round
 * until the engine's step limit stops it. */
#include "validator/rules/rules.h"

static const FindingType LOOP_WITHOUT_WAIT = {
    "loop-without-wait",
    GRAVITY_SUSPECT,
    {"The flow from “{from}” to “{to}” closes a loop in which nobody acts and nothing is awaited. A request that enters it spins until it fails.",
     "从“{from}”到“{to}”的连线构成了一个既无人处理、也不等待任何事件的回路。申请一旦进入就会空转，直至失败。"},
    {"Put a task, a timer or a message in the loop.", "请在回路中加入任务、定时器或消息。"}};

typedef enum Progress {
    UNSEEN,
    ON_PATH,
    FINISHED,
} Progress;

static bool passes_at_once(const Node *node) {
    return node->kind == NODE_EXCLUSIVE_GATEWAY ||
           (node->kind == NODE_MANUAL_TASK && !node->results.count) ||
           node->kind == NODE_THROW_EVENT ||
           (node_is_gateway(node) && node->kind != NODE_EVENT_GATEWAY && node->incoming.count == 1);
}

void check_loops_wait(Check *check, const Scope *scope) {
    Progress *progress = ARENA_ARRAY(check->arena, Progress, scope->nodes.count);
    size_t *flows_followed = ARENA_ARRAY(check->arena, size_t, scope->nodes.count);
    const Node **path = ARENA_ARRAY(check->arena, const Node *, scope->nodes.count);

    LIST_EACH (const Node, root, scope->nodes) {
        size_t depth = 0;
        if (passes_at_once(root) && progress[root->index] == UNSEEN) {
            path[depth++] = root;
        }
        while (depth > 0) {
            const Node *node = path[depth - 1];
            if (flows_followed[node->index] == node->outgoing.count) {
                progress[node->index] = FINISHED;
                depth--;
                continue;
            }
            progress[node->index] = ON_PATH;
            const Flow *flow = node->outgoing.items[flows_followed[node->index]++];
            if (progress[flow->target->index] == ON_PATH) {
                report_flow(check, &LOOP_WITHOUT_WAIT, flow, NULL);
            } else if (progress[flow->target->index] == UNSEEN && passes_at_once(flow->target)) {
                path[depth++] = flow->target;
            }
        }
    }
}
