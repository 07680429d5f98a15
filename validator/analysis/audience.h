/* Who does a step, as far as its model tells. */
#pragma once

#include "engine/definition/model/model.h"

/* Words that are equal where two steps surely share somebody, also across a call. People who come
 * from a variable have none. `step` is a user task or a start event. */
List step_audience(Arena *arena, const Node *step);
bool audiences_meet(List one, List other);
