/* Lists of tasks, newest first. Each gives a page of TaskRow, and its `filter` has the members
 * below, `limit` and `after`. */
#pragma once

#include "backend/features/requests/lists.h"

#define TASK_QUERY_MEMBERS REQUEST_QUERY_MEMBERS ", summary?: boolean"

/* The caller's inbox, or the open tasks of the filter's `assignee`. */
Json *tasks_open(Work *work, const Json *filter, Error *error);
/* Those that the caller decided. */
Json *tasks_done(Work *work, const Json *filter, Error *error);
/* Those that the caller had, or would have had but for a substitute. */
Json *tasks_passed(Work *work, const Json *filter, Error *error);
/* Those that reach nobody, or only people who have left. */
Json *tasks_stuck(Work *work, const Json *filter, Error *error);

/* {open, newest} of the caller's inbox. It takes no filter. */
Json *tasks_count(Work *work, const Json *filter, Error *error);
