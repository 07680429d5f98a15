/* Finds instances by the filters in a request's query, newest first, among those that the caller
 * may see. */
#pragma once

#include "backend/features/requests/filters.h"

#define SEARCH_QUERY_MEMBERS                                                                       \
    "view?: 'started'|'involved'|'copied'|'all', q?, key?, person?, businessKey?,"                 \
    " status?: 'in-review'|'returned'|'suspended'|'completed'|'refused'|'cancelled',"              \
    " from?: time, to?: time"

/* One page of InstanceSummary. It moves `cursor` on, and clears it after the last page. */
Json *instances_search(Request *request, int limit, Cursor *cursor, Error *error);
