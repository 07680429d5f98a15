#include "engine/runtime/reject/targets.h"

typedef struct Search {
    const History *history;
    const Waypoint *source;
    const Waypoint *initiators_step;
    const bool *is_ancestor;
    const Hindrance *by_forks;
} Search;

/* Flags the visits that lie on every path to the source: those that no link jumps over. Side paths
 * that have joined the main one do not count as paths. */
static const bool *find_dominators(const Search *search) {
    bool *is_on_path = history_flags(search->history);
    bool *dominates = history_flags(search->history);
    size_t lowest_link = search->source->index;
    is_on_path[lowest_link] = true;
    for (size_t i = search->source->index; i > 0; i--) {
        const Waypoint *waypoint = search->history->waypoints.items[i];
        if (!is_on_path[i]) {
            continue;
        }
        dominates[i] = lowest_link == i;
        int least_depth = G_MAXINT;
        LIST_EACH (const Waypoint, input, waypoint->inputs) {
            least_depth = MIN(least_depth, input->side_depth);
        }
        LIST_EACH (const Waypoint, input, waypoint->inputs) {
            if (input->side_depth == least_depth) {
                is_on_path[input->index] = true;
                lowest_link = MIN(lowest_link, input->index);
            }
        }
    }
    return dominates;
}

static const bool *find_predecessors(const Search *search) {
    bool *precedes = history_flags(search->history);
    for (size_t i = search->source->index; i > 0; i--) {
        const Waypoint *waypoint = search->history->waypoints.items[i];
        bool is_earlier_pass =
            precedes[i] && waypoint->node == search->source->node && waypoint->node->loop;
        if (waypoint == search->source || is_earlier_pass ||
            (precedes[i] && waypoint->node && node_is_gateway(waypoint->node))) {
            LIST_EACH (const Waypoint, input, waypoint->inputs) {
                precedes[input->index] = true;
            }
        }
    }
    return precedes;
}

/* Whether there is a person to return it to. */
static bool was_done_by_somebody(const Search *search, const Waypoint *waypoint) {
    VisitEnd end = waypoint->visit->end;
    if (waypoint == search->initiators_step) {
        return end == VISIT_APPROVED || end == VISIT_PASSED;
    }
    return waypoint_is(waypoint, NODE_USER_TASK) && end == VISIT_APPROVED &&
           !waypoint->is_superseded;
}

static bool lies_in(const Waypoint *waypoint, const Waypoint *scope) {
    while (waypoint && waypoint != scope) {
        waypoint = waypoint->scope;
    }
    return waypoint != NULL;
}

/* The first scope around `inner` that does not hold `other`, and is not open. */
static const Node *closed_scope_between(const Waypoint *inner, const Waypoint *other) {
    for (const Waypoint *scope = inner->scope; !lies_in(other, scope); scope = scope->scope) {
        if (scope->node && scope->node->kind != NODE_EVENT_SUB_PROCESS &&
            scope->node->reject_scope != REJECT_SCOPE_OPEN) {
            return scope->node;
        }
    }
    return NULL;
}

static Hindrance judge(const Search *search, const Waypoint *target) {
    if (!target->node->reject.is_rejectable) {
        return (Hindrance){OBSTACLE_NOT_REJECTABLE, target->node};
    }
    if (search->by_forks[target->index].obstacle) {
        return search->by_forks[target->index];
    }
    if (target->side_depth < search->source->side_depth) {
        return (Hindrance){OBSTACLE_SIDE_PATH, NULL};
    }
    const Node *closed = closed_scope_between(search->source, target);
    closed = closed ? closed : closed_scope_between(target, search->source);
    if (closed) {
        return (Hindrance){OBSTACLE_CLOSED_SCOPE, closed};
    }
    List targets = list_of_one(search->history->run->arena, target);
    return future_hindrance(search->history, target, future_of(search->history, targets));
}

bool definitions_are_sound(Arena *arena, const Instance *instance) {
    LIST_EACH (const Execution, execution, execution_subtree(arena, instance->root)) {
        if (!execution->definition->is_sound && !execution_undoing(execution)) {
            return false;
        }
    }
    return true;
}

static bool is_listed(const Search *search, const Waypoint *waypoint) {
    return strings_contain(search->source->node->reject.targets, waypoint->node->id);
}

Offer targets_for(const History *history, const Execution *source, unsigned kinds) {
    Arena *arena = history->run->arena;
    Offer offer = {0};
    if (source->visit->is_in_handler || !definitions_are_sound(arena, history->run->instance)) {
        return offer;
    }
    Search search = {.history = history,
                     .source = history_find(history, source->visit->number),
                     .initiators_step = history_initiators_step(history)};
    search.is_ancestor = history_ancestors(history, search.source);
    search.by_forks = fork_hindrances(history, search.source, search.is_ancestor);
    const bool *dominates = find_dominators(&search);
    const bool *precedes = find_predecessors(&search);

    for (size_t i = search.source->index - 1; i > 0; i--) {
        const Waypoint *waypoint = history->waypoints.items[i];
        if (!search.is_ancestor[i] || !was_done_by_somebody(&search, waypoint)) {
            continue;
        }
        unsigned fitting = REJECT_ANY | (dominates[i] ? REJECT_PREVIOUS : 0) |
                           (precedes[i] ? REJECT_PREDECESSOR : 0) |
                           (waypoint == search.initiators_step ? REJECT_INITIATOR : 0) |
                           (is_listed(&search, waypoint) ? REJECT_LISTED : 0);
        if (!(fitting & kinds)) {
            continue;
        }
        Hindrance hindrance = judge(&search, waypoint);
        if (hindrance.obstacle) {
            /* The initiator takes the place of a step that a migration has cut off. */
            bool is_cut_off = hindrance.obstacle == OBSTACLE_MOVED &&
                              precedes_migration(history, waypoint->visit);
            kinds |= is_cut_off && !offer.targets.count ? REJECT_INITIATOR : 0;
            offer.hindrance = offer.hindrance.obstacle ? offer.hindrance : hindrance;
            continue;
        }
        Target *target = ARENA_NEW(arena, Target);
        *target = (Target){waypoint, fitting & kinds};
        list_append(arena, &offer.targets, target);
        kinds &= ~(target->kinds & REJECT_PREVIOUS);
    }
    return offer;
}

const char *offer_refusal_code(const Execution *source, unsigned kinds, const Offer *offer) {
    if (offer->hindrance.obstacle) {
        return obstacle_code(offer->hindrance.obstacle);
    }
    for (const Execution *outer = source; outer; outer = outer->parent) {
        if (!outer->definition->is_sound) {
            return "not_sound";
        }
    }
    return kinds ? "nothing_earlier" : "switched_off";
}

Text offer_refusal(Arena *arena, const Execution *source, unsigned kinds, const Offer *offer) {
    const char *code = offer_refusal_code(source, kinds, offer);
    if (offer->hindrance.obstacle) {
        return obstacle_text(arena, offer->hindrance.obstacle, offer->hindrance.node);
    }
    if (string_equals(code, "not_sound")) {
        return (Text){"This imported model is not proved safe, so it only runs forward.",
                      "此导入的模型未被证明是安全的，因此只能向前流转。"};
    }
    return kinds ? (Text){"No earlier step was done by somebody who could get it back.",
                          "此前没有可以退回的人工节点。"}
                 : (Text){"The model lets this step return to no other.", "模型未允许此节点驳回。"};
}
