/* The commands that go back: reject (驳回), recall (撤回) and take-back (拿回). */
#pragma once

#include "engine/runtime/reject/history.h"

/* reject.c */
void reject_task(Run *run, Execution *step, Task *task);
/* A reject to the usual target, which no person gave. False, with nothing done, if it has none. */
bool reject_unasked(Run *run, Execution *step, Task *task, const char *reason);
/* Follows bf:onFail for one vote that has failed. False if there is none. */
bool failed_vote_return(Run *run);
/* [{user, comment}], for those of the tasks that are a "no" in that round. */
Json *votes_against(Arena *arena, List tasks, Number round);

/* recall.c. The checks fail the command where it cannot be done, and change nothing. */
void recall_check(Run *run);
void recall_request(Run *run);
void take_back_check(Run *run, const Task *task);
void take_back_approval(Run *run, const Task *task);
/* Flags the visits that taking back that approval would undo, or with no task a recall. NULL, with
 * the command failed, where it cannot be done. */
const bool *going_back_undoes(const History *history, const Task *task);
