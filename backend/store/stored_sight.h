/* What somebody may see of a stored instance. */
#pragma once

#include "backend/access/visibility.h"
#include "backend/store/stored_instance.h"

/* By all the ways in which the caller takes part. A stranger's shows nothing. */
bool stored_sight(const StoredInstance *stored, const Caller *caller, Sight **sight, Error *error);
/* Of the caller who is about to start it. */
Sight *stored_sight_of_start(const StoredInstance *stored, const Caller *caller,
                             const Definition *definition);
/* By one step alone. It costs no query, unless the step hides something that a call which has ended
 * or an earlier version may have passed on. `ended` may hold processes that the present command has
 * ended. NULL on failure. */
Sight *stored_sight_of_step(StoredInstance *stored, Number process, const Definition *definition,
                            const char *activity_id, List ended, Error *error);
Sight *stored_sight_of_task(StoredInstance *stored, const Task *task, Error *error);
