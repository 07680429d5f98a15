/* bf:rejectScope on forks. A visit is inside a fork's visit when it descends from it by some of the
 * branches taken, but not by all. That needs no well-nested drawing. */
#include <string.h>

#include "engine/runtime/reject/targets.h"

typedef struct Descent {
    const Waypoint *fork;
    List flows;           /* the ids of the branches met so far; a branch's bit is its place here */
    size_t words;         /* in one set of branches */
    GHashTable *branches; /* the set that each waypoint descends by */
    Arena *arena;
} Descent;

static size_t branch_bit(Descent *descent, const char *flow_id) {
    size_t bit = 0;
    while (bit < descent->flows.count && strcmp(descent->flows.items[bit], flow_id) != 0) {
        bit++;
    }
    if (bit == descent->flows.count) {
        list_append(descent->arena, &descent->flows, flow_id);
    }
    return bit;
}

/* By how many of the fork's branches it descends. */
static int count_branches(Descent *descent, const Waypoint *waypoint) {
    uint64_t *set = ARENA_ARRAY(descent->arena, uint64_t, descent->words);
    LIST_EACH (const Input, input, waypoint->visit->inputs) {
        if (input->visit == descent->fork->visit->number && input->flow_id) {
            size_t bit = branch_bit(descent, input->flow_id);
            set[bit / 64] |= UINT64_C(1) << (bit % 64);
        }
    }
    int count = 0;
    for (size_t i = 0; i < descent->words; i++) {
        LIST_EACH (const Waypoint, input, waypoint->inputs) {
            const uint64_t *inherited = g_hash_table_lookup(descent->branches, input);
            set[i] |= inherited ? inherited[i] : 0;
        }
        count += __builtin_popcountll(set[i]);
    }
    g_hash_table_insert(descent->branches, (void *)waypoint, set);
    return count;
}

static size_t last_successor(const Waypoint *waypoint) {
    const Waypoint *last = list_last(waypoint->successors);
    return last ? last->index : 0;
}

/* The search ends where the branches have met, so a loop's many forks each cost only their own. */
static List ancestors_inside(const History *history, const Waypoint *fork,
                             const bool *is_ancestor) {
    Arena *arena = history->run->arena;
    Descent descent = {.fork = fork,
                       .words = fork->node->outgoing.count / 64 + 1,
                       .branches = arena_pointer_map(arena),
                       .arena = arena};
    List inside = {0};
    size_t horizon = last_successor(fork);
    for (size_t i = fork->index + 1; i <= horizon; i++) {
        const Waypoint *waypoint = history->waypoints.items[i];
        /* The end of its scope gathers every branch, also those that were cut off. */
        bool is_gathered = waypoint->entry && waypoint->entry == fork->scope;
        int count = is_ancestor[i] && !is_gathered ? count_branches(&descent, waypoint) : 0;
        if (count > 0 && count < fork->visit->branches) {
            list_append(arena, &inside, waypoint);
            horizon = MAX(horizon, last_successor(waypoint));
        }
    }
    return inside;
}

static RejectScope fork_policy(const Waypoint *waypoint) {
    return waypoint->node && waypoint->visit->branches > 1 ? waypoint->node->reject_scope
                                                           : REJECT_SCOPE_BOTH;
}

static void rule_out_all_but(const History *history, List inside, Hindrance hindrance,
                             Hindrance *hindrances) {
    bool *is_inside = history_flags(history);
    LIST_EACH (const Waypoint, waypoint, inside) {
        is_inside[waypoint->index] = true;
    }
    for (size_t i = 0; i < history->waypoints.count; i++) {
        hindrances[i] = is_inside[i] ? hindrances[i] : hindrance;
    }
}

const Hindrance *fork_hindrances(const History *history, const Waypoint *source,
                                 const bool *is_ancestor) {
    Hindrance *hindrances = ARENA_ARRAY(history->run->arena, Hindrance, history->waypoints.count);
    LIST_EACH (const Waypoint, fork, history->waypoints) {
        RejectScope policy = is_ancestor[fork->index] ? fork_policy(fork) : REJECT_SCOPE_BOTH;
        if (policy != REJECT_SCOPE_BRANCH && policy != REJECT_SCOPE_WHOLE) {
            continue;
        }
        List inside = ancestors_inside(history, fork, is_ancestor);
        if (policy == REJECT_SCOPE_WHOLE) {
            LIST_EACH (const Waypoint, waypoint, inside) {
                hindrances[waypoint->index] = (Hindrance){OBSTACLE_INSIDE_FORK, fork->node};
            }
        } else if (list_last(inside) == source) {
            rule_out_all_but(history, inside, (Hindrance){OBSTACLE_LEAVES_BRANCH, fork->node},
                             hindrances);
        }
    }
    return hindrances;
}
