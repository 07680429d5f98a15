/* Plays a net's token game, depth first, until it finds a fault or has seen every state. */
#pragma once

#include "engine/analysis/soundness/game.h"

typedef struct State {
    Tokens tokens;
    struct State *parent; /* from which the search first came here, by: */
    Move move;
    List predecessors;       /* of State */
    struct State *successor; /* any one, reached by a move of: */
    const Vertex *fired;
    bool can_finish;
    bool is_passed;
} State;

/* With `tries_every_order` false, VERDICT_NO_EXIT only says that some state leads to none without
 * moves. The trace lives in `arena`, and all else in the net's. */
Soundness net_search(Arena *arena, const Net *net, bool tries_every_order);

/* fault.c: a fault in the terms of the model. */
Soundness fault_deadlock(Arena *arena, Game *game, const State *state);
Soundness fault_duplicate(Arena *arena, Game *game, State *state, Move move, const Edge *doubled);
/* From a state that cannot finish. */
Soundness fault_no_exit(Arena *arena, Game *game, State *state);
