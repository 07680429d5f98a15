/* What came of a command on one of many tasks. */
#pragma once

#include "backend/http/request.h"

/* A TaskOutcome. `error` has no type after a success. */
Json *task_outcome_show(const Request *request, const char *id, const Error *error);
