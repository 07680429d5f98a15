/* A made-up directory, in which a counterexample plays the same on every server. Everybody whom a
 * model names exists, and has the same boss. */
#pragma once

#include "engine/state/world.h"

#define EXAMPLE_INITIATOR "A"
#define EXAMPLE_STAND_IN "B"

/* Unless it `has_people`, groups and departments are empty and nobody has a manager. */
Directory example_directory(Arena *arena, const Process *process, bool has_people);
