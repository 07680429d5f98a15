/* Tells a run of the net as a run of the model. A token's journey along an edge is told as late as
 * possible, so that two tokens meet where the fault is, not at the end of the edge. */
#include "engine/analysis/soundness/search.h"

typedef struct Teller {
    Arena *arena;
    Game *game;
    bool *has_arrived; /* by edge index: its token's journey has been told */
    List trace;
} Teller;

static void tell(Teller *teller, const Passage *passage) {
    passage_append_to(teller->arena, passage, &teller->trace);
}

static void tell_journey(Teller *teller, const Edge *edge) {
    if (!teller->has_arrived[edge->index]) {
        tell(teller, edge->journey);
        teller->has_arrived[edge->index] = true;
    }
}

static void tell_move(Teller *teller, const State *from, Move move) {
    game_set_tokens(teller->game, from->tokens);
    LIST_EACH (const Edge, input, move.vertex->inputs) {
        if (move_takes(teller->game, move, input)) {
            tell_journey(teller, input);
            teller->has_arrived[input->index] = move_is_aside(move);
        }
    }
    if (!move_is_aside(move)) {
        tell(teller, move.vertex->passage);
    }
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    move_outputs(move, outputs);
    for (guint i = 0; i < outputs->len; i++) {
        tell(teller, ((const Edge *)outputs->pdata[i])->departure);
    }
}

static Teller tell_run_to(Arena *arena, Game *game, const State *last) {
    const Net *net = game->net;
    Teller teller = {arena, game, ARENA_ARRAY(net->arena, bool, net->edges.count), {0}};
    List backwards = {0};
    for (const State *state = last; state->parent; state = state->parent) {
        list_append(net->arena, &backwards, state);
    }
    for (size_t i = backwards.count; i-- > 0;) {
        const State *state = backwards.items[i];
        tell_move(&teller, state->parent, state->move);
    }
    game_set_tokens(game, last->tokens);
    return teller;
}

static void tell_all_journeys(Teller *teller) {
    LIST_EACH (const Edge, edge, teller->game->net->edges) {
        if (teller->game->is_held[edge->index]) {
            tell_journey(teller, edge);
        }
    }
}

static const Edge *first_empty_input(Game *game, const Vertex *join) {
    LIST_EACH (const Edge, edge, join->inputs) {
        if (!game->is_held[edge->index]) {
            return edge;
        }
    }
    return NULL;
}

/* A join that only waits for another is not the cause, so this is the one furthest upstream. */
static const Vertex *find_stuck_join(Game *game) {
    const int *components = net_components(game->net, NULL);
    const Vertex *stuck = NULL;
    int best_rank = -1;
    game_survey(game);
    for (guint i = 0; i < game->waiting.members->len; i++) {
        const Vertex *join = game->waiting.members->pdata[i];
        int rank = 2 * components[join->index] + (join->entry == ENTRY_ALL);
        if (rank > best_rank) {
            stuck = join;
            best_rank = rank;
        }
    }
    return stuck;
}

Soundness fault_deadlock(Arena *arena, Game *game, const State *state) {
    Teller teller = tell_run_to(arena, game, state);
    tell_all_journeys(&teller);
    const Vertex *join = find_stuck_join(game);
    const Edge *empty = first_empty_input(game, join);
    return (Soundness){VERDICT_JOIN_DEADLOCK, join->node, empty ? empty->last_flow : NULL,
                       teller.trace};
}

/* Where the tokens meet inside a node: the flow by which the later one came, or would leave. */
static const Flow *flow_beside(const Node *node, List trace) {
    for (size_t i = trace.count; i-- > 0;) {
        const Flow *flow = process_find_flow(node->scope->process, trace.items[i]);
        if (flow && flow->target == node) {
            return flow;
        }
    }
    return list_first(node->incoming.count ? node->incoming : node->outgoing);
}

Soundness fault_duplicate(Arena *arena, Game *game, State *state, Move move, const Edge *doubled) {
    Teller teller = tell_run_to(arena, game, state);
    tell_move(&teller, state, move);
    const Node *node = doubled->first_node;
    const Flow *flow = doubled->first_flow;
    if (teller.has_arrived[doubled->index]) {
        tell(&teller, doubled->journey);
        node = doubled->target->node;
        flow = NULL;
    }
    return (Soundness){VERDICT_TOKEN_DUPLICATE, node, flow ? flow : flow_beside(node, teller.trace),
                       teller.trace};
}

Soundness fault_no_exit(Arena *arena, Game *game, State *state) {
    for (; !state->is_passed; state = state->successor) {
        state->is_passed = true;
    }
    Teller teller = tell_run_to(arena, game, state);
    tell_all_journeys(&teller);
    return (Soundness){VERDICT_NO_EXIT, state->fired->node, NULL, teller.trace};
}
