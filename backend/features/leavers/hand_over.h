/* What somebody who leaves has in hand, and giving it to another. */
#pragma once

#include "backend/platform/server/work.h"
#include "engine/state/world.h"

/* From {id}: a list for each part. */
Json *hand_over_survey(Work *work, const Json *input, Error *error);
/* From {id, to, parts?, comment?, secondSeat?}. */
Json *hand_over(Work *work, const Json *input, Error *error);

/* For this folder: */

/* tasks.c. Those assigned to them, those that they have delegated, and those offered to them and to
 * nobody else who is still here. Each of these adds to `answer`. */
bool held_tasks_list(Work *work, const Person *leaver, Json *answer, Error *error);
bool held_tasks_give(Work *work, const Person *leaver, const Json *input, Json *answer,
                     Error *error);

/* duties.c. Every part but the tasks. */
typedef struct Duty {
    const char *name;
    /* Of {id, name, detail?}. */
    Json *(*list)(Work *work, const Person *leaver, Error *error);
    /* Gets one of those. NULL for `steps`, which no model lets go of. */
    bool (*give)(Work *work, const char *id, const Person *leaver, const char *heir, Error *error);
} Duty;

extern const Duty DUTIES[];
