/* For each step of a process, how often it rejects and how long it waits. */
#pragma once

#include "backend/platform/server/work.h"

/* `filter` has the process's `key`, and may have the times `from` and `to`. They narrow the
 * requests whose decisions count, and never the open tasks. */
Json *step_statistics(Work *work, const Json *filter, Error *error);
