#pragma once

#include "backend/store/ended.h"
#include "backend/store/stored_instance.h"

/* Deletes all that is kept of a request that has ended. The log of changes keeps its last seal and
 * the `reason`. */
bool request_erase(Work *work, RecordId id, const char *reason, Error *error);
