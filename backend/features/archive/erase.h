/* The two ways to take a root instance that has ended out of sight. The log of changes records
 * each. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/store/stored_instance.h"

/* Deletes all that is kept of it. The log keeps its last seal and the `reason`. */
bool request_erase(Work *work, RecordId id, const char *reason, Error *error);
/* Takes it out of Flowable's routes and views, and leaves its audit trail. */
bool request_hide(Work *work, int64_t id, Error *error);
