/* What has happened to an instance, as the caller may see it. */
#pragma once

#include "backend/instances/access.h"

/* Readers for GET /instances/{id}/audit and …/rounds. */
bool history_reply_audit(const Reading *reading, Error *error);
bool history_reply_rounds(const Reading *reading, Error *error);

/* At most `limit` Operations after `seq`, oldest first. */
bool history_operations(const Reading *reading, int64_t seq, int limit, List *operations,
                        Error *error);
/* The Operations after `seq` that changed a variable. */
bool history_edits(const Reading *reading, int64_t seq, List *edits, Error *error);
/* [{name, from, to}]: what differs now from how it was after operation `seq`, among the variables
 * that `step` shows. It leaves out drawn decisions, and what later approvers only added. */
Json *history_changes_since(const Reading *reading, List edits, int seq, const Node *step);
