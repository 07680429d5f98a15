/* Where tokens are, and how they pass flows and joins. */
#include <string.h>

#include "engine/definition/model/join_rule.h"
#include "validator/proof/search.h"

enum {
    OPEN_CHOICES_MAX = 10 /* flows out of one fork that may or may not be taken */
};

uint16_t place_of(const Spot *spot, Phase phase) {
    return (uint16_t)(spot->index * PHASE_COUNT + (int)phase);
}

static uint16_t place_at_join(const Ground *ground, const Spot *join, size_t input) {
    return (uint16_t)(ground->spots.count * PHASE_COUNT + (size_t)join->first_input + input);
}

bool place_is_at_join(const Ground *ground, uint16_t place) {
    return place >= ground->spots.count * PHASE_COUNT;
}

Spot *place_spot(const Ground *ground, uint16_t place) {
    return place_is_at_join(ground, place)
               ? ground->joins_by_input.items[place - ground->spots.count * PHASE_COUNT]
               : ground->spots.items[place / PHASE_COUNT];
}

static int count_at(const State *state, uint16_t place) {
    int count = 0;
    for (int i = 0; i < state->token_count; i++) {
        count += state->tokens[i] == place;
    }
    return count;
}

bool tokens_hold(const State *state, uint16_t place) {
    return count_at(state, place) > 0;
}

/* Tokens that meet where they are counted, at a join or in a scope, are beyond the search. */
void token_add(Search *search, State *state, uint16_t place) {
    const Ground *ground = search->ground;
    int count = count_at(state, place);
    bool is_counted = place_is_at_join(ground, place) || place_spot(ground, place)->is_scope;
    if (state->token_count == TOKENS_MAX || (count && is_counted)) {
        search->is_cut_short = true;
    } else if (count < 2) {
        int at = state->token_count++;
        for (; at > 0 && state->tokens[at - 1] > place; at--) {
            state->tokens[at] = state->tokens[at - 1];
        }
        state->tokens[at] = place;
    }
}

static void remove_at(State *state, int at) {
    state->token_count--;
    memmove(&state->tokens[at], &state->tokens[at + 1],
            (size_t)(state->token_count - at) * sizeof *state->tokens);
    state->tokens[state->token_count] = 0;
}

void token_take(State *state, uint16_t place) {
    for (int i = 0; i < state->token_count; i++) {
        if (state->tokens[i] == place) {
            remove_at(state, i);
            return;
        }
    }
}

bool tokens_lie_in(const Ground *ground, const State *state, const Scope *scope) {
    for (int i = 0; i < state->token_count; i++) {
        if (scope_contains(scope, place_spot(ground, state->tokens[i])->node)) {
            return true;
        }
    }
    return false;
}

void tokens_clear(const Ground *ground, State *state, const Scope *scope) {
    for (int i = state->token_count; i-- > 0;) {
        if (scope_contains(scope, place_spot(ground, state->tokens[i])->node)) {
            remove_at(state, i);
        }
    }
}

void token_open(Search *search, State *state, const Spot *spot) {
    token_add(search, state, place_of(spot, PHASE_OPEN));
    if (spot->is_scope && spot->node->body->start) {
        token_arrive(search, state, spot_of(search->ground, spot->node->body->start));
    }
}

void token_arrive(Search *search, State *state, const Spot *spot) {
    if (spot->node == search->control->before) {
        token_add(search, state, place_of(spot, PHASE_ARRIVING));
    } else {
        token_open(search, state, spot);
    }
}

static void take_flow(Search *search, State *state, const Flow *flow) {
    const Spot *target = spot_of(search->ground, flow->target);
    if (!target->is_join) {
        token_arrive(search, state, target);
    }
    for (size_t i = 0; target->is_join && i < flow->target->incoming.count; i++) {
        if (flow->target->incoming.items[i] == flow) {
            token_add(search, state, place_at_join(search->ground, target, i));
        }
    }
}

static void route_by(Search *search, const State *base, const Flow *flow) {
    State next;
    memcpy(&next, base, base->size);
    next.last_step = base->last_step == base ? &next : base->last_step;
    take_flow(search, &next, flow);
    search_add(search, &next);
}

static void route_to_one(Search *search, const State *base, const Spot *spot) {
    const Node *node = spot->node;
    for (size_t i = 0; i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        if (flow == node->default_flow) {
            continue;
        }
        if (test_may_give(search, base, &spot->tests[i], TRUTH_YES)) {
            route_by(search, base, flow);
        }
        if (node->kind != NODE_EVENT_GATEWAY &&
            !test_may_give(search, base, &spot->tests[i], TRUTH_NO)) {
            return;
        }
    }
    if (node->default_flow) {
        route_by(search, base, node->default_flow);
    }
}

static void route_to_several(Search *search, const State *base, const Spot *spot) {
    const Node *node = spot->node;
    const Flow *otherwise = node->kind == NODE_PARALLEL_GATEWAY ? NULL : node->default_flow;
    const Flow *open[OPEN_CHOICES_MAX];
    size_t open_count = 0;
    bool takes_some = !node->outgoing.count;
    State sure;
    memcpy(&sure, base, base->size);
    for (size_t i = 0; i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        if (flow == otherwise || !test_may_give(search, base, &spot->tests[i], TRUTH_YES)) {
            continue;
        }
        if (!test_may_give(search, base, &spot->tests[i], TRUTH_NO)) {
            take_flow(search, &sure, flow);
            takes_some = true;
        } else if (open_count < OPEN_CHOICES_MAX) {
            open[open_count++] = flow;
        } else {
            search->is_cut_short = true;
        }
    }
    for (uint64_t choice = 0; choice < BIT(open_count); choice++) {
        State next;
        memcpy(&next, &sure, sure.size);
        next.last_step = base->last_step == base ? &next : base->last_step;
        EACH_BIT(i, choice) {
            take_flow(search, &next, open[i]);
        }
        if (takes_some || choice) {
            search_add(search, &next);
        } else if (otherwise) {
            route_by(search, base, otherwise);
        }
    }
}

void token_route(Search *search, const State *base, const Spot *spot) {
    if (spot->node->outgoing.count && spot->takes_one_flow) {
        route_to_one(search, base, spot);
    } else {
        route_to_several(search, base, spot);
    }
}

static bool is_held_back(const Search *search, const State *state, const Node *join,
                         const bool *is_filled) {
    Arena *scratch = arena_new();
    const bool *blocks = inclusive_join_blockers(scratch, join, is_filled);
    bool is_held = false;
    for (int i = 0; i < state->token_count; i++) {
        const Node *node = place_spot(search->ground, state->tokens[i])->node;
        is_held |= node->scope == join->scope && blocks[node->index];
    }
    arena_free(scratch);
    return is_held;
}

void join_try(Search *search, const State *state, const Spot *join) {
    const Node *node = join->node;
    bool *is_filled = ARENA_ARRAY(search->arena, bool, node->incoming.count);
    bool is_full = true;
    State next;
    state_follow(&next, state);
    for (size_t i = 0; i < node->incoming.count; i++) {
        uint16_t place = place_at_join(search->ground, join, i);
        is_filled[i] = tokens_hold(state, place);
        is_full &= is_filled[i];
        token_take(&next, place);
    }
    if (is_full ||
        (node->kind == NODE_INCLUSIVE_GATEWAY && !is_held_back(search, state, node, is_filled))) {
        token_arrive(search, &next, join);
        search_add(search, &next);
    }
}
