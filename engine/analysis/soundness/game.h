/* The token game on a net: which vertices can fire in a state, and what then happens. */
#pragma once

#include "engine/analysis/soundness/net.h"

/* The indexes of the edges that hold a token, in order. They are followed by those of the
 * LEAVE_ASIDE edges that have fired and cannot again, each plus the number of edges. */
typedef struct Tokens {
    int count;
    int *places;
} Tokens;

/* One way for a vertex to fire. */
typedef struct Move {
    const Vertex *vertex;
    const Edge *input; /* of ENTRY_ANY: the one whose token it takes */
    /* Below the number of outputs, that output alone. From there on, the fork's flows, with a bit
     * for each optional one. */
    uint64_t choice;
} Move;

/* A set of vertices that is emptied in constant time. */
typedef struct VertexSet {
    int *stamps;
    int stamp;
    GPtrArray *members;
} VertexSet;

VertexSet vertex_set_new(const Net *net);
void vertex_set_clear(VertexSet *set);
void vertex_set_add(VertexSet *set, const Vertex *vertex);
bool vertex_set_has(const VertexSet *set, const Vertex *vertex);

typedef struct Game {
    const Net *net;
    int64_t work;      /* steps spent so far, for the budget */
    Tokens tokens;     /* the state at hand */
    bool *is_held;     /* by place, in that state */
    int *filled;       /* by vertex index: how many of its inputs hold a token */
    VertexSet waiting; /* the vertices that have a token on some input */
    VertexSet enabled; /* those of them that can make a move that the search follows */
    bool can_end_scope;
    VertexSet reaching_empty;
    VertexSet reaching_filled;
    GArray *next; /* of int */
} Game;

Game game_new(const Net *net);
void game_set_tokens(Game *game, Tokens tokens);
/* Fills `waiting`, `enabled` and `can_end_scope` for the state at hand. */
void game_survey(Game *game);
/* The vertices at which a token keeps an inclusive join waiting, by the rule of join_rule.h. It
 * also fills `reaching_empty` and `reaching_filled`. */
void game_trace_join(Game *game, const Vertex *join);
bool game_blocks_traced_join(const Game *game, const Vertex *vertex);

/* Steps `move` to its vertex's next move. To begin, set only the vertex and pass `is_first`. */
bool game_next_move(Game *game, Move *move, bool is_first);
bool move_is_aside(Move move);
bool move_takes(const Game *game, Move move, const Edge *input);
/* Appends the edges to which it gives a token. */
void move_outputs(Move move, GPtrArray *edges);
/* The state after it, valid until the next call; or else the edge that would hold two tokens. */
Tokens game_play(Game *game, Move move, const Edge **doubled);
