#include "engine/analysis/soundness/stubborn.h"

enum {
    SEEDS_TRIED = 3
};

Stubborn stubborn_new(Game *game) {
    return (Stubborn){.game = game,
                      .components = net_components(game->net, NULL),
                      .set = vertex_set_new(game->net),
                      .downstream = vertex_set_new(game->net),
                      .scratch = vertex_set_new(game->net)};
}

static bool can_be_filled(const Stubborn *stubborn, const Edge *edge) {
    return edge->mode != LEAVE_NEVER &&
           stubborn->components[edge->source->index] <= stubborn->latest_component;
}

static void add_producer(Stubborn *stubborn, const Edge *edge) {
    if (can_be_filled(stubborn, edge)) {
        vertex_set_add(&stubborn->set, edge->source);
    }
}

/* A producer may put a second token where the first still lies. */
static void add_producers(Stubborn *stubborn, const Vertex *vertex, const VertexSet *among) {
    LIST_EACH (const Edge, edge, vertex->inputs) {
        if (!among || vertex_set_has(among, edge->source)) {
            add_producer(stubborn, edge);
        }
    }
}

/* A parallel join cannot fire before any one of its empty inputs is filled. */
static void hold_parallel_join(Stubborn *stubborn, const Vertex *join) {
    const Edge *first_empty = NULL;
    LIST_EACH (const Edge, edge, join->inputs) {
        if (stubborn->game->is_held[edge->index]) {
            continue;
        }
        if (!can_be_filled(stubborn, edge) || vertex_set_has(&stubborn->set, edge->source)) {
            return;
        }
        first_empty = first_empty ? first_empty : edge;
    }
    if (first_empty) {
        add_producer(stubborn, first_empty);
    } else {
        add_producers(stubborn, join, NULL);
    }
}

/* Adds the vertices that lie after `from`, and on a way to an inclusive join, short of `stop`. */
static void spread(Stubborn *stubborn, VertexSet *reached, const Vertex *from, const Vertex *stop) {
    guint next = reached->members->len;
    vertex_set_add(reached, from);
    for (; next < reached->members->len; next++) {
        const Vertex *vertex = reached->members->pdata[next];
        LIST_EACH (const Edge, edge, vertex->outputs) {
            if (edge->target->reaches_inclusive_join && edge->target != stop) {
                vertex_set_add(reached, edge->target);
            }
        }
        stubborn->game->work += (int64_t)vertex->outputs.count;
    }
}

static const Vertex *find_blocker(Stubborn *stubborn, const Vertex *join) {
    Game *game = stubborn->game;
    const Vertex *blocker = NULL;
    game_trace_join(game, join);
    for (guint i = 0; i < game->waiting.members->len; i++) {
        const Vertex *vertex = game->waiting.members->pdata[i];
        if (game_blocks_traced_join(game, vertex) &&
            (!blocker || vertex_set_has(&stubborn->set, vertex))) {
            blocker = vertex;
        }
    }
    return blocker;
}

/* An inclusive join waits while a token that blocks it stays, and no input that this token can
 * reach is filled. One that can fire depends on every token that can come to it. */
static void hold_inclusive_join(Stubborn *stubborn, const Vertex *join) {
    Game *game = stubborn->game;
    if (!game->filled[join->index]) {
        bool is_blocked = vertex_set_has(&stubborn->downstream, join);
        add_producers(stubborn, join, is_blocked ? &stubborn->downstream : NULL);
        return;
    }
    const Vertex *blocker = find_blocker(stubborn, join);
    if (blocker) {
        vertex_set_add(&stubborn->set, blocker);
        vertex_set_clear(&stubborn->scratch);
        spread(stubborn, &stubborn->scratch, blocker, join);
        add_producers(stubborn, join, &stubborn->scratch);
        return;
    }
    for (guint i = 0; i < game->waiting.members->len; i++) {
        const Vertex *vertex = game->waiting.members->pdata[i];
        if (vertex_set_has(&game->reaching_filled, vertex)) {
            vertex_set_add(&stubborn->set, vertex);
        }
    }
}

/* A token that moves may begin to block any inclusive join that it can reach. */
static void add_inclusive_joins_after(Stubborn *stubborn, const Vertex *vertex) {
    GPtrArray *downstream = stubborn->downstream.members;
    guint next = downstream->len;
    spread(stubborn, &stubborn->downstream, vertex, NULL);
    for (; next < downstream->len; next++) {
        const Vertex *later = downstream->pdata[next];
        if (later->entry == ENTRY_INCLUSIVE) {
            vertex_set_add(&stubborn->set, later);
        }
    }
}

static List enabled_in_set_of(Stubborn *stubborn, Arena *arena, const Vertex *seed) {
    Game *game = stubborn->game;
    List enabled = {0};
    vertex_set_clear(&stubborn->set);
    vertex_set_clear(&stubborn->downstream);
    vertex_set_add(&stubborn->set, seed);
    for (guint i = 0; i < stubborn->set.members->len; i++) {
        const Vertex *vertex = stubborn->set.members->pdata[i];
        game->work += (int64_t)vertex->inputs.count;
        if (vertex_set_has(&game->enabled, vertex)) {
            list_append(arena, &enabled, vertex);
            add_inclusive_joins_after(stubborn, vertex);
        }
        if (vertex->entry == ENTRY_ALL) {
            hold_parallel_join(stubborn, vertex);
        } else if (vertex->entry == ENTRY_INCLUSIVE) {
            hold_inclusive_join(stubborn, vertex);
        } else {
            add_producers(stubborn, vertex, NULL);
        }
    }
    return enabled;
}

List stubborn_choose(Stubborn *stubborn, Arena *arena) {
    const Game *game = stubborn->game;
    const Vertex *seed = game->enabled.members->pdata[0];
    if (game->enabled.members->len == 1) {
        return list_of_one(arena, seed);
    }
    stubborn->latest_component = 0;
    for (guint i = 0; i < game->waiting.members->len; i++) {
        const Vertex *vertex = game->waiting.members->pdata[i];
        stubborn->latest_component =
            MAX(stubborn->latest_component, stubborn->components[vertex->index]);
    }
    List best = enabled_in_set_of(stubborn, arena, seed);
    /* What a set was forced to take in last tends to depend on the least. */
    List latest = best;
    for (int tried = 1; tried < SEEDS_TRIED && best.count > 1; tried++) {
        latest = enabled_in_set_of(stubborn, arena, list_last(latest));
        best = latest.count < best.count ? latest : best;
    }
    return best;
}
