/* Who may hold a task. Nobody approves their own request unless the step says so, and one person
 * has one vote. A task's holder is whoever decides it: a delegate is none. */
#pragma once

#include "engine/runtime/approval/approval.h"

/* holders.c */
/* Such a step is no approval. One that merely reaches the initiator is not their own. */
bool step_is_initiators_own(const Run *run, const Execution *step);
/* The initiator, unless they may hold this step's tasks. */
const char *step_barred_person(const Run *run, const Execution *step);
/* Whoever filed the request for them is barred with them. Every way to a task asks this. */
bool step_bars(const Run *run, const Execution *step, const char *user);
/* Gives the submission, at the start or after a return, to whoever filed it for the initiator. */
void panel_prefer_filer(Run *run, const Execution *step, Panel *panel);
const char *task_holder(const Task *task);
/* Whether they hold a seat of this round other than the task's, or have voted in one. */
bool holds_other_seat(Run *run, const Execution *step, const Task *task, const char *user);
/* Fails with `self_approval`, or for somebody whom a control keeps from the step. */
bool check_is_not_barred(Run *run, const Execution *step, const char *user);
/* Also with `second_seat`, unless the command accepts that. */
bool check_may_be_given(Run *run, const Execution *step, const Task *task, const char *user);
/* The same where nobody can be asked to accept a second seat, so the model decides. */
bool check_may_take(Run *run, const Execution *step, const Task *task, const char *user);

/* seating.c */
/* Somebody whom a list names twice gets one seat. */
void panel_merge_duplicates(Run *run, const Node *node, Panel *panel);
/* Applies bf:onSelf, and finds stand-ins for those who are away or have left. True if it passed
 * over the initiator: the step has then found somebody, even if nobody is left to ask. */
bool panel_settle(Run *run, const Execution *step, Panel *panel, bool may_pass);
/* Takes somebody other than the initiator off a seat. A group that has them gives way to its other
 * members, less `initiator`, who may be NULL. False if the seat did not reach them. */
bool seat_leave_out(Run *run, Seat *seat, const char *user, const char *initiator);
/* Who holds `user`'s seat of an open round now that its turn has come. NULL for a stuck task. */
const char *seat_settle_later(Run *run, const Execution *step, Round *round, const char *user,
                              int seat_number);
/* Somebody who said no and is to be asked again, or their stand-in, or NULL. */
const char *rejecter_by_now(Run *run, const Execution *step, const char *user, Json **replacements);
/* Who may take a late task over from its holder, or NULL. */
const char *escalation_target(Run *run, const Execution *step, const Task *task);
