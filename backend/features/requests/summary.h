/* The few values by which a person knows a request in a list. */
#pragma once

#include "backend/features/requests/lists.h"

/* [{label, value, appearance, field}], for the first fields that `step` shows of these Variables.
 */
Json *summary_of(Arena *arena, const Instance *instance, List variables, const Node *step);
/* What the step's form calls the variables of these `names`. */
Json *summary_labels(Arena *arena, const Json *names, const Node *step);

/* Puts `summary` and `urgedAt` into a list's item, by the task's step or, with no task, the start
 * event. */
void summary_put(Arena *arena, const Listed *listed);
