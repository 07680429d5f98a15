#include <string.h>

#include "tests/support/token_game_rules.h"

typedef struct GameState {
    const char *places;
    List predecessors;
    bool can_finish;
} GameState;

struct TokenGame {
    Rules rules;
    GHashTable *by_places;
    GHashTable *positions; /* a set: see position_of */
    List states;
    size_t played;
    size_t states_max;
    unsigned faults;
};

TokenGame *token_game_new(Arena *arena, const Model *model, const Scope *scope, size_t states_max) {
    TokenGame *game = ARENA_NEW(arena, TokenGame);
    game->states_max = states_max;
    game->rules = rules_of_scope(arena, model, scope);
    game->by_places = arena_string_map(arena);
    game->positions = arena_string_map(arena);
    return game;
}

/* As the engine would hold the tokens: on a flow only before a join, and otherwise in a node. */
static char *position_of(const Rules *rules, const char *places) {
    char *position = arena_copy_bytes(rules->arena, places,
                                      rules->scope->flows.count + rules->scope->nodes.count);
    LIST_EACH (const Flow, flow, rules->scope->flows) {
        if (!node_is_gateway(flow->target) || flow->target->kind == NODE_EVENT_GATEWAY) {
            size_t place = node_place(flow->target);
            position[place] = (char)(position[place] + position[flow->index] - '0');
            position[flow->index] = '0';
        }
    }
    return position;
}

static char *places_of(const Rules *rules, Marking marking) {
    char *places = state_new(rules);
    LIST_EACH (const Node, node, marking.nodes) {
        places[node_place(node)]++;
    }
    LIST_EACH (const Flow, flow, marking.flows) {
        places[flow->index]++;
    }
    return places;
}

/* NULL for a state with two tokens in one place. */
static GameState *reach_state(TokenGame *game, const char *places) {
    Arena *arena = game->rules.arena;
    if (places[strspn(places, "01")]) {
        game->faults |= FAULT(VERDICT_TOKEN_DUPLICATE);
        return NULL;
    }
    GameState *state = g_hash_table_lookup(game->by_places, places);
    if (!state) {
        state = ARENA_NEW(arena, GameState);
        state->places = arena_copy_string(arena, places);
        g_hash_table_insert(game->by_places, (char *)state->places, state);
        g_hash_table_add(game->positions, position_of(&game->rules, places));
        list_append(arena, &game->states, state);
    }
    return state;
}

static void play_state(TokenGame *game, GameState *state) {
    Arena *scratch = arena_new();
    List moves = moves_in(&game->rules, scratch, state->places);
    state->can_finish = !strchr(state->places, '1');
    if (!moves.count && !state->can_finish) {
        game->faults |= FAULT(VERDICT_JOIN_DEADLOCK);
    }
    LIST_EACH (const GameMove, move, moves) {
        GameState *next = move->state ? reach_state(game, move->state) : NULL;
        state->can_finish |= !move->state;
        if (next) {
            list_append(game->rules.arena, &next->predecessors, state);
        }
    }
    arena_free(scratch);
}

static bool has_outside_exit(const Scope *scope) {
    List events = scope->owner ? scope->owner->boundary_events : (List){0};
    bool has_exit = false;
    LIST_EACH (const Node, event, events) {
        has_exit |= event->trigger.is_interrupting && event->trigger.kind != TRIGGER_ESCALATION &&
                    event->trigger.kind != TRIGGER_ERROR && event->trigger.kind != TRIGGER_CANCEL;
    }
    LIST_EACH (const Node, handler, scope->event_sub_processes) {
        const Trigger *trigger = &handler->body->start->trigger;
        has_exit |= trigger->is_interrupting && trigger->kind != TRIGGER_ESCALATION &&
                    trigger->kind != TRIGGER_ERROR;
    }
    return has_exit;
}

static unsigned play_all(TokenGame *game, unsigned enough) {
    for (; game->played < game->states.count; game->played++) {
        if (game->played == game->states_max || (game->faults & enough)) {
            return game->faults | FAULT(VERDICT_UNDECIDED);
        }
        play_state(game, game->states.items[game->played]);
    }
    List finishing = {0};
    LIST_EACH (GameState, state, game->states) {
        if (state->can_finish) {
            list_append(game->rules.arena, &finishing, state);
        }
    }
    for (size_t i = 0; i < finishing.count; i++) {
        LIST_EACH (GameState, before, ((GameState *)finishing.items[i])->predecessors) {
            if (!before->can_finish) {
                before->can_finish = true;
                list_append(game->rules.arena, &finishing, before);
            }
        }
    }
    if (finishing.count < game->states.count && !has_outside_exit(game->rules.scope)) {
        game->faults |= FAULT(VERDICT_NO_EXIT);
    }
    return game->faults;
}

static char *beginning_at(const Rules *rules, const Node *node) {
    return places_of(rules, (Marking){.nodes = list_of_one(rules->arena, node)});
}

unsigned token_game_play(TokenGame *game, unsigned enough) {
    LIST_EACH (const Node, node, game->rules.beginnings) {
        reach_state(game, beginning_at(&game->rules, node));
    }
    return play_all(game, enough);
}

unsigned token_game_play_from(TokenGame *game, Marking marking, unsigned enough) {
    reach_state(game, places_of(&game->rules, marking));
    return play_all(game, enough);
}

bool token_game_has_reached(const TokenGame *game, Marking marking) {
    return g_hash_table_contains(game->positions,
                                 position_of(&game->rules, places_of(&game->rules, marking)));
}

bool token_game_is_apart(const TokenGame *game, const Node *node) {
    return game->rules.is_apart[node->index];
}

static bool shows_fault(TokenGame *game, const char *places, Soundness claim) {
    if (claim.verdict == VERDICT_TOKEN_DUPLICATE) {
        return places[node_place(claim.node)] > '1' ||
               (claim.flow && claim.flow->target == claim.node && places[claim.flow->index] > '1');
    }
    const GameState *state = g_hash_table_lookup(game->by_places, places);
    if (claim.verdict == VERDICT_NO_EXIT) {
        return state && !state->can_finish;
    }
    bool waits_there = false;
    LIST_EACH (const Flow, flow, claim.node->incoming) {
        waits_there |= places[flow->index] != '0';
    }
    return waits_there && claim.flow->target == claim.node && places[claim.flow->index] == '0' &&
           !moves_in(&game->rules, game->rules.arena, places).count;
}

/* How far the move takes the trace, or -1 if the trace does not go that way. */
static int match(const GameMove *move, List trace, size_t from) {
    size_t first_flow = from + (move->node != NULL);
    if (!move->state || first_flow + move->flows.count > trace.count ||
        (move->node && !string_equals(move->node->id, trace.items[from]))) {
        return -1;
    }
    LIST_EACH (const Flow, flow, move->flows) {
        bool is_told = false;
        for (size_t i = 0; i < move->flows.count; i++) {
            is_told |= string_equals(flow->id, trace.items[first_flow + i]);
        }
        if (!is_told) {
            return -1;
        }
    }
    return (int)(first_flow + move->flows.count);
}

static bool replays_from(TokenGame *game, const char *places, Soundness claim, size_t from) {
    if (from == claim.trace.count && shows_fault(game, places, claim)) {
        return true;
    }
    LIST_EACH (const GameMove, move, moves_in(&game->rules, game->rules.arena, places)) {
        int next = match(move, claim.trace, from);
        if (next >= 0 && replays_from(game, move->state, claim, (size_t)next)) {
            return true;
        }
    }
    return false;
}

bool token_game_replays(TokenGame *game, Soundness claim) {
    const Node *first = process_find_node(game->rules.scope->process, list_first(claim.trace));
    return list_contains(game->rules.beginnings, first) &&
           replays_from(game, beginning_at(&game->rules, first), claim, 1);
}
