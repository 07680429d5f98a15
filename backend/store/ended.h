/* All that the database holds of requests that have ended. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/store/store.h"

/* Where one table holds rows of them. */
typedef struct EndedPart {
    const char *table;
    Sql *condition;
} EndedPart;

typedef struct EndedRequests {
    List ids; /* of root instances, in decimal */
    List parts;
} EndedRequests;

/* Of a row `p` of hi_process that has ended: no handler of its request is still at work. */
#define UNDOES_NOTHING                                                                             \
    "NOT EXISTS (SELECT 1 FROM ru_wait w WHERE w.instance_id = p.instance_id)"                     \
    " AND NOT EXISTS (SELECT 1 FROM ru_task t WHERE t.instance_id = p.instance_id)"

/* Takes those of `ids` that belong to the caller's tenant, have ended and undo nothing. They can
 * still get comments and files, so this holds their lock until the work ends. */
bool ended_requests_lock(Work *work, List ids, EndedRequests *ended, Error *error);
bool ended_requests_erase(Work *work, const EndedRequests *ended, Error *error);

/* Takes one out of Flowable's routes and views, and leaves its audit trail. The log of changes
 * records it. */
bool request_hide(Work *work, int64_t id, Error *error);
/* The same for one task, whose request the caller has found in their tenant. */
bool task_hide(Work *work, RecordId task, Error *error);
