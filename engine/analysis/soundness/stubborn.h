/* Branches that do not touch each other need not be tried in every order. A stubborn set holds
 * some vertices that can fire, and all that could interfere with them. Following only those still
 * finds every state with no move. It finds every doubled token too, provided that each state
 * which it visits can reach a state with no move. */
#pragma once

#include "engine/analysis/soundness/game.h"

typedef struct Stubborn {
    Game *game;
    const int *components;
    int latest_component; /* no token can come to a vertex with a higher one */
    VertexSet set;
    VertexSet downstream; /* of the set's enabled vertices, as far as inclusive joins lie */
    VertexSet scratch;
} Stubborn;

Stubborn stubborn_new(Game *game);
/* The vertices to fire in a state that has been surveyed. */
List stubborn_choose(Stubborn *stubborn, Arena *arena);
