/* The moves of the brute-force token game. */
#pragma once

#include "tests/support/token_game.h"

/* A state is a string with a digit for each place: the tokens on each flow, those in each node,
 * and whether each node, as an event that fires only once, has fired. */
typedef struct Rules {
    Arena *arena;
    const Scope *scope;
    /* By node index. */
    bool *completes;
    bool *can_end_scope;
    bool *can_fire;
    bool *starts_apart;
    bool *is_apart;
    List beginnings; /* of Node */
} Rules;

typedef struct GameMove {
    const Node *node; /* what a trace says first; may be NULL */
    List flows;       /* and then, in any order */
    char *state;      /* after it; NULL if it ends the scope */
} GameMove;

/* token_game_setup.c */
Rules rules_of_scope(Arena *arena, const Model *model, const Scope *scope);

/* token_game_moves.c */
char *state_new(const Rules *rules);
size_t node_place(const Node *node);
size_t fired_place(const Node *event);
List moves_in(const Rules *rules, Arena *arena, const char *state);
