#include "engine/definition/model/join_rule.h"

static void mark(Arena *arena, const Node *node, bool *reaches, List *pending) {
    if (!reaches[node->index]) {
        reaches[node->index] = true;
        list_append(arena, pending, node);
    }
}

/* The nodes that can reach one of the join's filled flows, or one of its empty ones. */
static bool *nodes_reaching(Arena *arena, const Node *join, const bool *is_filled, bool filled) {
    bool *reaches = ARENA_ARRAY(arena, bool, join->scope->nodes.count);
    reaches[join->index] = true; /* so that no path passes it */
    List pending = {0};
    for (size_t i = 0; i < join->incoming.count; i++) {
        const Flow *flow = join->incoming.items[i];
        if (is_filled[i] == filled) {
            mark(arena, flow->source, reaches, &pending);
        }
    }
    for (size_t i = 0; i < pending.count; i++) {
        const Node *node = pending.items[i];
        LIST_EACH (const Flow, flow, node->incoming) {
            mark(arena, flow->source, reaches, &pending);
        }
        if (node->host) {
            mark(arena, node->host, reaches, &pending);
        }
    }
    return reaches;
}

const bool *inclusive_join_blockers(Arena *arena, const Node *join, const bool *is_filled) {
    bool *blocks = nodes_reaching(arena, join, is_filled, false);
    const bool *reaches_filled = nodes_reaching(arena, join, is_filled, true);
    for (size_t i = 0; i < join->scope->nodes.count; i++) {
        blocks[i] = blocks[i] && !reaches_filled[i];
    }
    return blocks;
}
