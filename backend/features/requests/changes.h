/* What has changed in a request since somebody decided, as far as the reader may see it. */
#pragma once

#include "backend/features/requests/access.h"

/* The changes and attachments after one operation, by variable. It is read once, and then answers
 * for any number of tasks without walking the trail again. */
typedef struct ChangeLog ChangeLog;
ChangeLog *change_log_read(const Reading *reading, int seq, Error *error);

/* [{name, from, to}]: what differs now from how it was after operation `seq`, among the variables
 * that `step` shows. It leaves out drawn decisions, and what later approvers only added. */
Json *changes_since(ChangeLog *log, int seq, const Node *step, Error *error);
/* How many files were attached after it. */
int files_since(const ChangeLog *log, int seq);

/* Gives a closed task's `view` the members below. `approvedValues` has only the short ones. */
bool changes_mark(ChangeLog *log, const Task *task, Json *view, Error *error);
#define CHANGE_MARK_MEMBERS                                                                        \
    "changedSince?: [string], approvedValues?: object, attachedSince?: integer"

/* Of Variable: what a task's step showed once `task` was closed, by a person and in an operation
 * that `log` begins at or before. */
bool changes_variables_then(ChangeLog *log, const Task *task, List *variables, Error *error);
