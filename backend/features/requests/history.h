/* What has happened to an instance, as the caller may see it. */
#pragma once

#include "backend/features/requests/access.h"

/* A page of Operation, oldest first. */
Json *request_trail(Work *work, const Json *input, Error *error);
/* The cursor of a page, where it is a number. 0 for the first. */
bool history_cursor(const Reading *reading, int64_t *after, Error *error);

/* Visits the Operations that meet a condition on hi_operation, which ends in their order. Their
 * large values are folded (json.h). They live in `arena`, or if that is NULL, until the visit ends.
 * A visit makes no query. One that returns false without an error ends the walk. */
typedef bool OperationVisit(void *context, Json *operation, Error *error);
bool history_walk(const Reading *reading, const Sql *condition, Arena *arena, OperationVisit *visit,
                  void *context, Error *error);
/* The Operations after `seq` that meet a condition on hi_operation, oldest first. */
Json *history_operations(const Reading *reading, int64_t seq, const Sql *condition, Error *error);
/* Those of them that attached a file. */
Json *history_files(const Reading *reading, int64_t seq, Error *error);
/* The closed Tasks that meet a condition on hi_task, which may end in an order and a limit. They
 * are not redacted. */
bool history_tasks(const Reading *reading, const Sql *condition, List *tasks, Error *error);
