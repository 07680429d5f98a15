/* A flow drawn from inside a branch back to before its fork starts the other branches again while
 * they are still running. This names the flow behind such a fault. */
#include "validator/analysis/graph.h"
#include "validator/rules/rules.h"

static const FindingType LOOP_LEAVES_BRANCH = {
    "reject-loop-drawn",
    GRAVITY_SUSPECT,
    {"The flow from “{from}” back to “{to}” leaves a branch of “{fork}”, while the other branches go on.",
     "从“{from}”回到“{to}”的连线离开了“{fork}”的一条分支，而其他分支仍在继续。"},
    {"Delete it and use the reject button: with the fork's reject scope “whole” or “both”, a reject gathers every branch.",
     "请删除这条连线，改用驳回按钮：分支网关的驳回范围为“whole”或“both”时，驳回会收回所有分支。"}};

static Walk *nodes_before(Arena *arena, const Node *fork) {
    Walk *walk = walk_new(arena);
    walk_avoid(walk, fork);
    LIST_EACH (const Node, start, fork->scope->start_events) {
        walk_add(walk, start);
    }
    walk_to_the_end(walk);
    return walk;
}

static Walk *nodes_leading_to(Arena *arena, const Node *fork, const Node *join) {
    Walk *walk = walk_new(arena);
    walk_avoid(walk, join);
    walk_add(walk, fork);
    for (const Node *node = walk_next(walk); node; node = walk_next(walk)) {
        LIST_EACH (const Flow, flow, node->incoming) {
            walk_add(walk, flow->source);
        }
        if (node->host) {
            walk_add(walk, node->host);
        }
    }
    return walk;
}

static Walk *branches_of(Arena *arena, const Node *fork, const Node *join) {
    Walk *walk = walk_new(arena);
    walk_avoid(walk, join);
    walk_add_successors(walk, fork);
    return walk;
}

static void report_ways_back(Check *check, Arena *scratch, const Node *fork, const Node *join) {
    Walk *before = nodes_before(scratch, fork);
    Walk *leading = nodes_leading_to(scratch, fork, join);
    Walk *inside = branches_of(scratch, fork, join);
    for (const Node *node = walk_next(inside); node; node = walk_next(inside)) {
        if (walk_has_seen(before, node)) {
            continue;
        }
        walk_add_successors(inside, node);
        LIST_EACH (const Flow, flow, node->outgoing) {
            if (flow->target != join && walk_has_seen(before, flow->target) &&
                walk_has_seen(leading, flow->target)) {
                report_flow(check, &LOOP_LEAVES_BRANCH, flow, PARAMS("fork", node_label(fork)));
            }
        }
    }
}

void check_drawn_reject_loops(Check *check, const Scope *scope) {
    LIST_EACH (const Node, fork, scope->nodes) {
        const Node *join = node_can_fork(fork) ? fork_meeting_point(fork) : NULL;
        if (!join) {
            continue;
        }
        Arena *scratch = arena_new();
        Walk *inside = branches_of(scratch, fork, join);
        walk_to_the_end(inside);
        if (walk_has_seen(inside, fork)) {
            report_ways_back(check, scratch, fork, join);
        }
        arena_free(scratch);
    }
}
