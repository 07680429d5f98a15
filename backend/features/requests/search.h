/* Finds requests, newest first, among those that the caller may see. */
#pragma once

#include "backend/features/requests/lists.h"

#define SEARCH_QUERY_MEMBERS                                                                       \
    "view?: 'started'|'involved'|'copied'|'all'|'overseen', " REQUEST_QUERY_MEMBERS                \
    ", person?, businessKey?, status?: Status, isRecalled?: boolean, from?: time, to?: time,"      \
    " having?: 'open-task'|'decision'|'reject'|'dead-job', step?"

/* Of `t`, a row of hi_task. A time limit's reject counts, and what passed by itself does not. */
#define IS_DECIDED "(t.decided_by IS NOT NULL OR t.decision = 'rejected')"

/* A page of InstanceSummary. `filter` has those members, and `summary`, `limit` and `after`. */
Json *requests_search(Work *work, const Json *filter, Error *error);
/* The ids that a request can have which started between the filter's `from` and `to`. */
bool requests_id_range(Work *work, const Json *filter, int64_t *lowest, int64_t *highest,
                       Error *error);
