/* The few values by which a person knows a request in a list. */
#pragma once

#include "backend/http/request.h"
#include "engine/state/task.h"

/* Puts `summary` and `urgedAt` into a list's item. The summary is [{label, value, appearance}], for
 * the first fields that the task's step shows or, with no task, the start event. `state` is the
 * document of the instance. */
bool task_summary_put(const Request *request, const Task *task, const Json *state, Json *item,
                      Error *error);
