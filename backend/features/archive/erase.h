#pragma once

#include "backend/platform/server/work.h"

/* Deletes all that is kept of a request that has ended: `input` is {id, comment}. The log of
 * changes keeps its last seal and the comment. */
bool request_erase(Work *work, const Json *input, Error *error);
