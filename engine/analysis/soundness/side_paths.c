#include "engine/analysis/soundness/side_paths.h"

#include "engine/analysis/soundness/token_rules.h"

/* By index, the nodes from which a path leads to one of `goals`, those included. */
static bool *nodes_leading_to(Arena *arena, const Scope *scope, List goals) {
    bool *leads = ARENA_ARRAY(arena, bool, scope->nodes.count);
    List pending = list_copy(arena, goals);
    for (size_t i = 0; i < pending.count; i++) {
        const Node *node = pending.items[i];
        if (!leads[node->index]) {
            leads[node->index] = true;
            list_append_all(arena, &pending, node_predecessors(arena, node));
        }
    }
    return leads;
}

static bool is_join(const Node *node) {
    return node->incoming.count > 1 &&
           (node->kind == NODE_PARALLEL_GATEWAY || node->kind == NODE_INCLUSIVE_GATEWAY);
}

static bool is_followed_by(const Node *node, const bool *is_goal) {
    LIST_EACH (const Flow, flow, node->outgoing) {
        if (is_goal[flow->target->index]) {
            return true;
        }
    }
    return false;
}

SidePaths side_paths_find(Arena *arena, const Scope *scope) {
    List entries = scope_beginnings(arena, scope, true);
    const bool *is_main = nodes_reached(arena, scope, scope_beginnings(arena, scope, false), false);
    List shared = {0};
    List joins = {0};
    List scope_ends = {0};
    LIST_EACH (const Node, node, scope->nodes) {
        if (is_main[node->index] && node->kind != NODE_END_EVENT) {
            list_append(arena, &shared, node);
        }
        if (is_join(node)) {
            list_append(arena, &joins, node);
        }
        if (node_ends_scope(node)) {
            list_append(arena, &scope_ends, node);
        }
    }
    const bool *reaches_join = nodes_leading_to(arena, scope, joins);
    LIST_EACH (const Node, join, scope->inclusive_joins) {
        if (is_followed_by(join, reaches_join)) {
            list_append(arena, &shared, join);
        }
    }
    bool *stays_apart = nodes_leading_to(arena, scope, shared);
    for (size_t i = 0; i < scope->nodes.count; i++) {
        stays_apart[i] = !stays_apart[i];
    }
    return (SidePaths){nodes_reached(arena, scope, entries, true), stays_apart,
                       nodes_leading_to(arena, scope, scope_ends),
                       nodes_leading_to(arena, scope, scope->inclusive_joins)};
}
