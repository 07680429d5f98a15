#include "engine/analysis/soundness/game.h"

#include <string.h>

/* More optional flows than this are never all tried: the budget ends long before. */
enum {
    OPTION_BITS_MAX = 62
};

VertexSet vertex_set_new(const Net *net) {
    return (VertexSet){ARENA_ARRAY(net->arena, int, net->vertices.count), 1,
                       arena_own(net->arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref)};
}

void vertex_set_clear(VertexSet *set) {
    set->stamp++;
    g_ptr_array_set_size(set->members, 0);
}

bool vertex_set_has(const VertexSet *set, const Vertex *vertex) {
    return set->stamps[vertex->index] == set->stamp;
}

void vertex_set_add(VertexSet *set, const Vertex *vertex) {
    if (!vertex_set_has(set, vertex)) {
        set->stamps[vertex->index] = set->stamp;
        g_ptr_array_add(set->members, (void *)vertex);
    }
}

Game game_new(const Net *net) {
    GArray *next = g_array_new(false, false, sizeof(int));
    return (Game){.net = net,
                  .is_held = ARENA_ARRAY(net->arena, bool, 2 * net->edges.count),
                  .filled = ARENA_ARRAY(net->arena, int, net->vertices.count),
                  .waiting = vertex_set_new(net),
                  .enabled = vertex_set_new(net),
                  .reaching_empty = vertex_set_new(net),
                  .reaching_filled = vertex_set_new(net),
                  .next = arena_own(net->arena, next, (GDestroyNotify)g_array_unref)};
}

/* NULL for a place that only remembers a firing. */
static const Edge *edge_at(const Game *game, int place) {
    return (size_t)place < game->net->edges.count ? game->net->edges.items[place] : NULL;
}

static int spent_place(const Game *game, const Edge *edge) {
    return (int)game->net->edges.count + edge->index;
}

static void hold(Game *game, bool is_held) {
    for (int i = 0; i < game->tokens.count; i++) {
        const Edge *edge = edge_at(game, game->tokens.places[i]);
        game->is_held[game->tokens.places[i]] = is_held;
        if (edge) {
            game->filled[edge->target->index] += is_held ? 1 : -1;
        }
    }
    game->work += game->tokens.count;
}

void game_set_tokens(Game *game, Tokens tokens) {
    hold(game, false);
    game->tokens = tokens;
    hold(game, true);
}

static void find_reaching(Game *game, const Vertex *join, bool is_filled, VertexSet *reaching) {
    vertex_set_clear(reaching);
    vertex_set_add(reaching, join); /* so that no path passes it */
    for (guint i = 0; i < reaching->members->len; i++) {
        const Vertex *vertex = reaching->members->pdata[i];
        LIST_EACH (const Edge, edge, vertex->inputs) {
            if (vertex != join || game->is_held[edge->index] == is_filled) {
                vertex_set_add(reaching, edge->source);
            }
        }
        game->work += (int64_t)vertex->inputs.count;
    }
}

void game_trace_join(Game *game, const Vertex *join) {
    find_reaching(game, join, false, &game->reaching_empty);
    find_reaching(game, join, true, &game->reaching_filled);
}

bool game_blocks_traced_join(const Game *game, const Vertex *vertex) {
    return vertex_set_has(&game->reaching_empty, vertex) &&
           !vertex_set_has(&game->reaching_filled, vertex);
}

static bool can_fire(Game *game, const Vertex *vertex) {
    bool is_full = (size_t)game->filled[vertex->index] == vertex->inputs.count;
    if (is_full || vertex->entry != ENTRY_INCLUSIVE) {
        return is_full || vertex->entry == ENTRY_ANY;
    }
    GPtrArray *waiting = game->waiting.members;
    if (waiting->len == 1) {
        return true;
    }
    game_trace_join(game, vertex);
    for (guint i = 0; i < waiting->len; i++) {
        if (game_blocks_traced_join(game, waiting->pdata[i])) {
            return false;
        }
    }
    return true;
}

void game_survey(Game *game) {
    vertex_set_clear(&game->waiting);
    vertex_set_clear(&game->enabled);
    game->can_end_scope = false;
    for (int i = 0; i < game->tokens.count && edge_at(game, game->tokens.places[i]); i++) {
        vertex_set_add(&game->waiting, edge_at(game, game->tokens.places[i])->target);
    }
    for (guint i = 0; i < game->waiting.members->len; i++) {
        Move move = {.vertex = game->waiting.members->pdata[i]};
        if (can_fire(game, move.vertex)) {
            game->can_end_scope |= move.vertex->can_end_scope;
            if (game_next_move(game, &move, true)) {
                vertex_set_add(&game->enabled, move.vertex);
            }
        }
    }
}

/* Finds the first choice from `move->choice` on that the vertex has. Its last may be to absorb. */
static bool find_choice(Game *game, Move *move) {
    const Vertex *vertex = move->vertex;
    for (; move->choice < vertex->outputs.count; move->choice++) {
        const Edge *edge = vertex->outputs.items[move->choice];
        game->work++;
        if (edge->mode == LEAVE_ALONE ||
            (edge->mode == LEAVE_ASIDE && !game->is_held[spent_place(game, edge)])) {
            return true;
        }
    }
    game->work += (int64_t)vertex->outputs.count;
    if (move->choice == vertex->outputs.count && !vertex->can_absorb &&
        !vertex_count_outputs(vertex, LEAVE_ALWAYS)) {
        move->choice++;
    }
    size_t bits = MIN(vertex_count_outputs(vertex, LEAVE_OPTIONAL), OPTION_BITS_MAX);
    return move->choice - vertex->outputs.count < UINT64_C(1) << bits;
}

static const Edge *next_filled_input(Game *game, const Vertex *vertex, const Edge *after) {
    for (int i = 0; i < game->tokens.count; i++) {
        const Edge *edge = edge_at(game, game->tokens.places[i]);
        game->work++;
        if (edge && edge->target == vertex && (!after || edge->index > after->index)) {
            return edge;
        }
    }
    return NULL;
}

bool game_next_move(Game *game, Move *move, bool is_first) {
    const Vertex *vertex = move->vertex;
    if (is_first) {
        move->input = vertex->inputs.count == 1 ? list_first(vertex->inputs)
                                                : next_filled_input(game, vertex, NULL);
    }
    move->choice = is_first ? 0 : move->choice + 1;
    if (find_choice(game, move)) {
        return true;
    }
    if (is_first || vertex->entry != ENTRY_ANY) {
        return false;
    }
    move->input = next_filled_input(game, vertex, move->input);
    move->choice = 0;
    return move->input && find_choice(game, move);
}

bool move_is_aside(Move move) {
    const List *outputs = &move.vertex->outputs;
    return move.choice < outputs->count &&
           ((const Edge *)outputs->items[move.choice])->mode == LEAVE_ASIDE;
}

bool move_takes(const Game *game, Move move, const Edge *input) {
    return input->target == move.vertex && game->is_held[input->index] &&
           (move.vertex->entry != ENTRY_ANY || input == move.input);
}

void move_outputs(Move move, GPtrArray *edges) {
    const List *outputs = &move.vertex->outputs;
    if (move.choice < outputs->count) {
        g_ptr_array_add(edges, outputs->items[move.choice]);
        return;
    }
    uint64_t bits = move.choice - outputs->count;
    LIST_EACH (Edge, edge, *outputs) {
        if (edge->mode == LEAVE_ALWAYS || (edge->mode == LEAVE_OPTIONAL && (bits & 1))) {
            g_ptr_array_add(edges, edge);
        }
        bits >>= edge->mode == LEAVE_OPTIONAL;
    }
}

static bool is_kept(const Game *game, Move move, int place) {
    const Edge *edge = edge_at(game, place);
    if (move_is_aside(move)) {
        return true;
    }
    if (edge) {
        return !move_takes(game, move, edge);
    }
    return edge_at(game, place - (int)game->net->edges.count)->source != move.vertex;
}

static int compare_places(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

Tokens game_play(Game *game, Move move, const Edge **doubled) {
    GArray *next = g_array_set_size(game->next, 0);
    for (int i = 0; i < game->tokens.count; i++) {
        if (is_kept(game, move, game->tokens.places[i])) {
            g_array_append_val(next, game->tokens.places[i]);
        }
    }
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();
    move_outputs(move, outputs);
    for (guint i = 0; i < outputs->len; i++) {
        const Edge *edge = outputs->pdata[i];
        if (game->is_held[edge->index] && is_kept(game, move, edge->index)) {
            *doubled = edge;
        }
        g_array_append_val(next, edge->index);
        if (edge->mode == LEAVE_ASIDE && !edge->repeats) {
            int spent = spent_place(game, edge);
            g_array_append_val(next, spent);
        }
    }
    g_array_sort(next, compare_places);
    game->work += 4 * (int64_t)next->len;
    return (Tokens){(int)next->len, (int *)(void *)next->data};
}
