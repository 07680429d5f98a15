/* The few values by which an approver knows a request in a list. */
#pragma once

#include "backend/http/request.h"
#include "engine/state/task.h"

/* [{label, value}] for the first fields that the task's step shows. `state` is the document of
 * its instance. */
Json *task_summary(const Request *request, const Task *task, const Json *state, Error *error);
