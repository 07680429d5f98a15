/* Which flows a finished node takes. As in Flowable, an activity with several flows out is an
 * inclusive fork, and a parallel gateway ignores conditions. */
#include "engine/definition/model/exits.h"
#include "engine/runtime/run/agenda.h"

static const ErrorType NO_FLOW = {
    "no_flow",
    ERROR_REFUSED,
    {"No way out of “{step}” ({activityId}) fits this request's data.",
     "“{step}”（{activityId}）没有任何一条出口符合此申请的数据。"},
    {"Check the values, or ask the designer to add a default flow.",
     "请检查填写的值，或请流程设计者添加默认分支。"}};

List flows_taken(Run *run, const Execution *execution) {
    const Node *node = execution->node;
    if (node->kind == NODE_PARALLEL_GATEWAY || !node->outgoing.count) {
        return node->outgoing;
    }
    /* A group's counters and a scope's variables have gone by now. */
    Site site = {execution->parent, node, NULL};
    List taken = {0};
    LIST_EACH (const Flow, flow, node->outgoing) {
        if (flow == node->default_flow ||
            (flow->condition && !evaluate_condition(run, site, flow->condition))) {
            continue;
        }
        list_append(run->arena, &taken, flow);
        if (node->kind == NODE_EXCLUSIVE_GATEWAY) {
            break;
        }
    }
    if (taken.count > 1 && node_takes_one_flow(node)) {
        return list_of_one(run->arena, list_first(taken));
    }
    if (!taken.count && node->default_flow) {
        list_append(run->arena, &taken, node->default_flow);
    }
    if (!taken.count) {
        run_fail(run, &NO_FLOW, PARAMS("step", node_label(node), "activityId", node->id));
    }
    return taken;
}
