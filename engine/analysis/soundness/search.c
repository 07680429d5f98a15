#include "engine/analysis/soundness/search.h"

#include "engine/analysis/soundness/stubborn.h"

/* These bound one search to a fraction of a second and some tens of megabytes. */
static const int64_t WORK_MAX = 60000000;
static const int64_t WORK_FOR_A_MOVE = 100;

/* A state whose moves are being tried. */
typedef struct Frame {
    State *state;
    List vertices;
    size_t next_vertex;
    Move move;
} Frame;

typedef struct Search {
    Arena *arena;
    Game game;
    Stubborn stubborn;
    bool tries_every_order;
    GHashTable *seen; /* a set of State */
    List states;
    GArray *frames;
} Search;

static guint hash_tokens(const void *key) {
    const Tokens *tokens = key;
    guint hash = 0;
    for (int i = 0; i < tokens->count; i++) {
        hash = (hash ^ (guint)tokens->places[i]) * 16777619U + 1;
    }
    return hash;
}

static gboolean tokens_equal(const void *left_key, const void *right_key) {
    const Tokens *left = left_key;
    const Tokens *right = right_key;
    return left->count == right->count &&
           (!left->count || memcmp(left->places, right->places, left->count * sizeof(int)) == 0);
}

static State *add_state(Search *search, Tokens tokens) {
    State *state = ARENA_NEW(search->arena, State);
    state->tokens = (Tokens){tokens.count, ARENA_ARRAY(search->arena, int, tokens.count)};
    for (int i = 0; i < tokens.count; i++) {
        state->tokens.places[i] = tokens.places[i];
    }
    g_hash_table_add(search->seen, state);
    list_append(search->arena, &search->states, state);
    return state;
}

/* Returns false for a deadlock. */
static bool open_state(Search *search, State *state) {
    Game *game = &search->game;
    game_set_tokens(game, state->tokens);
    game_survey(game);
    GPtrArray *enabled = game->enabled.members;
    if (!enabled->len) {
        state->can_finish = !state->tokens.count || game->can_end_scope;
        return state->can_finish;
    }
    Frame frame = {.state = state};
    if (search->tries_every_order) {
        state->can_finish = game->can_end_scope;
        for (guint i = 0; i < enabled->len; i++) {
            list_append(search->arena, &frame.vertices, enabled->pdata[i]);
        }
    } else {
        frame.vertices = stubborn_choose(&search->stubborn, search->arena);
    }
    g_array_append_val(search->frames, frame);
    return true;
}

static bool next_move(Game *game, Frame *frame) {
    if (frame->move.vertex && game_next_move(game, &frame->move, false)) {
        return true;
    }
    if (frame->next_vertex == frame->vertices.count) {
        return false;
    }
    frame->move = (Move){.vertex = frame->vertices.items[frame->next_vertex++]};
    return game_next_move(game, &frame->move, true);
}

static Soundness try_move(Search *search, Arena *arena, State *state, Move move) {
    Game *game = &search->game;
    const Edge *doubled = NULL;
    Tokens tokens = game_play(game, move, &doubled);
    game->work += WORK_FOR_A_MOVE;
    if (doubled) {
        return fault_duplicate(arena, game, state, move, doubled);
    }
    State *next = g_hash_table_lookup(search->seen, &tokens);
    if (!next) {
        next = add_state(search, tokens);
        next->parent = state;
        next->move = move;
        game->work += WORK_FOR_A_MOVE;
        if (!open_state(search, next)) {
            return fault_deadlock(arena, game, next);
        }
    }
    list_append(search->arena, &next->predecessors, state);
    state->successor = next;
    state->fired = move.vertex;
    return (Soundness){.verdict = VERDICT_SOUND};
}

static State *find_state_that_cannot_finish(Search *search) {
    List pending = {0};
    LIST_EACH (State, state, search->states) {
        if (state->can_finish) {
            list_append(search->arena, &pending, state);
        }
    }
    for (size_t i = 0; i < pending.count; i++) {
        const State *state = pending.items[i];
        LIST_EACH (State, before, state->predecessors) {
            if (!before->can_finish) {
                before->can_finish = true;
                list_append(search->arena, &pending, before);
            }
        }
    }
    LIST_EACH (State, state, search->states) {
        if (!state->can_finish) {
            return state;
        }
    }
    return NULL;
}

Soundness net_search(Arena *arena, const Net *net, bool tries_every_order) {
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_tokens, tokens_equal);
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(Frame));
    Search search = {.arena = net->arena,
                     .game = game_new(net),
                     .tries_every_order = tries_every_order,
                     .seen = seen,
                     .frames = frames};
    search.stubborn = stubborn_new(&search.game);
    open_state(&search, add_state(&search, (Tokens){1, &net->start->index}));
    while (frames->len) {
        if (search.game.work > WORK_MAX) {
            return (Soundness){.verdict = VERDICT_UNDECIDED};
        }
        Frame *frame = &g_array_index(frames, Frame, frames->len - 1);
        game_set_tokens(&search.game, frame->state->tokens);
        if (!next_move(&search.game, frame)) {
            g_array_set_size(frames, frames->len - 1);
            continue;
        }
        Soundness result = try_move(&search, arena, frame->state, frame->move);
        if (result.verdict != VERDICT_SOUND) {
            return result;
        }
    }
    State *trapped = find_state_that_cannot_finish(&search);
    return trapped ? fault_no_exit(arena, &search.game, trapped)
                   : (Soundness){.verdict = VERDICT_SOUND};
}
