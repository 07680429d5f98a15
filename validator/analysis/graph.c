#include "validator/analysis/graph.h"

struct Walk {
    Arena *arena;
    GHashTable *seen;
    List queue;
    size_t next;
};

Walk *walk_new(Arena *arena) {
    Walk *walk = ARENA_NEW(arena, Walk);
    *walk = (Walk){.arena = arena, .seen = arena_pointer_map(arena)};
    return walk;
}

void walk_add(Walk *walk, const Node *node) {
    if (g_hash_table_add(walk->seen, (void *)node)) {
        list_append(walk->arena, &walk->queue, node);
    }
}

void walk_avoid(Walk *walk, const Node *node) {
    g_hash_table_add(walk->seen, (void *)node);
}

void walk_add_successors(Walk *walk, const Node *node) {
    LIST_EACH (const Flow, flow, node->outgoing) {
        walk_add(walk, flow->target);
    }
    LIST_EACH (const Node, event, node->boundary_events) {
        walk_add(walk, event);
    }
}

const Node *walk_next(Walk *walk) {
    return walk->next < walk->queue.count ? walk->queue.items[walk->next++] : NULL;
}

void walk_to_the_end(Walk *walk) {
    for (const Node *node = walk_next(walk); node; node = walk_next(walk)) {
        walk_add_successors(walk, node);
    }
}

bool walk_has_seen(const Walk *walk, const Node *node) {
    return g_hash_table_contains(walk->seen, node);
}

static bool is_join(const Node *node) {
    return node->incoming.count > 1 &&
           (node->kind == NODE_PARALLEL_GATEWAY || node->kind == NODE_INCLUSIVE_GATEWAY);
}

/* The branches take one step each in turn, so the search ends soon after the block does. */
static const Node *find_meeting_point(Arena *arena, const Node *fork) {
    List walks = {0};
    LIST_EACH (const Flow, flow, fork->outgoing) {
        Walk *walk = walk_new(arena);
        walk_avoid(walk, fork);
        walk_add(walk, flow->target);
        list_append(arena, &walks, walk);
    }
    GHashTable *arrivals = arena_pointer_map(arena);
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        LIST_EACH (Walk, walk, walks) {
            const Node *node = walk_next(walk);
            if (!node) {
                continue;
            }
            has_moved = true;
            size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(arrivals, node)) + 1;
            if (count == walks.count && is_join(node)) {
                return node;
            }
            g_hash_table_insert(arrivals, (void *)node,
                                GSIZE_TO_POINTER(count)); // NOLINT(performance-no-int-to-ptr)
            walk_add_successors(walk, node);
        }
    }
    return NULL;
}

const Node *fork_meeting_point(const Node *fork) {
    Arena *scratch = arena_new();
    const Node *join = find_meeting_point(scratch, fork);
    arena_free(scratch);
    return join;
}

bool process_starts_by_itself(const Process *process) {
    LIST_EACH (const Node, start, process->scope.start_events) {
        if (start->trigger.kind != TRIGGER_TIMER && start->trigger.kind != TRIGGER_SIGNAL) {
            return false;
        }
    }
    return process->scope.start_events.count > 0;
}
