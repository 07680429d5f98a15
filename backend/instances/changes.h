/* What has changed in a request since some operation. */
#pragma once

#include "backend/instances/access.h"

/* [{name, from, to}]: what differs now from how it was after operation `seq`, among the variables
 * that `step` shows. It leaves out drawn decisions, and what later approvers only added. */
Json *history_changes_since(const Reading *reading, List edits, int seq, const Node *step);
