/* Fields for a step with no form, so that an imported model can be used at once. */
#pragma once

#include "engine/definition/model/model.h"

/* [{name, type}] for the variables that the process reads and the engine does not supply, but for
 * those `left_out`. The type is text, number, boolean, list or object, where the model tells. */
Json *view_plain_fields(Arena *arena, const Process *process, List left_out);
