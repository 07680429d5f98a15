/* The few values by which a person knows a request in a list. */
#pragma once

#include "backend/http/request.h"
#include "engine/sight/sight.h"

/* [{label, value, appearance}], for the first fields that `step` shows of these Variables. */
Json *summary_of(Arena *arena, List variables, const Node *step);
/* What the step's form calls the variables of these `names`. */
Json *summary_labels(Arena *arena, const Json *names, const Node *step);

/* Puts `summary` and `urgedAt` into a list's item, by the task's step or, with no task, the start
 * event. */
void summary_put(Arena *arena, const Instance *instance, const Task *task, Sight *sight,
                 Json *item);
/* The latter from `state`, the document of the instance. */
bool task_summary_put(const Request *request, Sight *sight, const Json *state, Json *item,
                      Error *error);
