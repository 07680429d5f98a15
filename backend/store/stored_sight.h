/* What somebody may see of a stored instance. */
#pragma once

#include "backend/access/stewards.h"
#include "backend/access/visibility.h"
#include "backend/store/stored_instance.h"

/* The applicant's at the submission, or their present one in an older request. May be NULL. */
const char *stored_department(const StoredInstance *stored);
/* What the caller is to this request, as an owner or reader of its process. */
Standing stored_standing(const StoredInstance *stored, const Caller *caller);
/* access_actor, with an owner's powers. */
Actor stored_actor(const StoredInstance *stored, const Caller *caller);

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
