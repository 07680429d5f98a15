/* Shrinks a net without changing its verdict. Every run of the smaller net is a run of the model,
 * and no rule changes which inputs of an inclusive join a token can reach. */
#pragma once

#include "engine/analysis/soundness/net.h"

/* With `keeps_scope_ends` false, choices to end the scope go too. Deadlocks and doubled tokens
 * are still exact then, but a loop may seem to have no way out. */
void net_collapse(Net *net, bool keeps_scope_ends);

/* The rules that look at more than one vertex. Each needs a tidy net, and says whether it changed
 * anything. */
bool collapse_loops(Net *net);
bool collapse_detours(Net *net);
bool collapse_leaky_branches(Net *net);
