#pragma once

#include "engine/sight/sight.h"

/* Whether none of the ways in which the person takes part, as far as the sight knows them, hides
 * anything. */
bool sight_lists_nothing(const Sight *sight);
