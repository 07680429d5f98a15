/* The token game of one scope, played by brute force: every state, every move, no shortcut. It
 * shares only the model and join_rule.h with the product, so that each can check the other. */
#pragma once

#include "engine/analysis/soundness/soundness.h"

typedef struct TokenGame TokenGame;

/* `model` holds the processes that may be called. */
TokenGame *token_game_new(Arena *arena, const Model *model, const Scope *scope, size_t states_max);

#define FAULT(verdict) (1U << (verdict))
#define ANY_FAULT (~0U)

/* These return a bit for each kind of fault that some run has; 0 for none. They stop at a fault
 * that is in `enough`, or at too many states. VERDICT_UNDECIDED says that they did not finish. */
unsigned token_game_play(TokenGame *game, unsigned enough);
/* Plays on from these tokens too. The faults are those of all that has been played. */
unsigned token_game_play_from(TokenGame *game, Marking marking, unsigned enough);

/* Whether a state that has been played has its tokens at just these places. */
bool token_game_has_reached(const TokenGame *game, Marking marking);
/* Whether the trace is a run that ends in the fault that is claimed. Play the game first. */
bool token_game_replays(TokenGame *game, Soundness claim);
/* On the path of a non-interrupting event that stays apart, where tokens may pile up. */
bool token_game_is_apart(const TokenGame *game, const Node *node);
