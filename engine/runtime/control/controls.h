/* Enforcing bf:control. ProcessState.controls keeps what that takes:
 *
 *     approvals: [{activityId, user, at, marks, visit, carried, passed}]
 *     judged:    {control: its state when its moment last came}
 *     waivers:   {control: {by, reason, at}}
 *
 * Invariants:
 * - `approvals` has each approval that stands at a step which a control names, and no other.
 * - `marks` has a digest of each covered field, as it was when that person approved.
 * - An approval meets `approvedBy` only once its step has passed: one vote is no decision. */
#pragma once

#include "engine/definition/model/control.h"
#include "engine/runtime/approval/approval.h"

#define CONTROL_VIOLATED_CODE "control_violated", ERROR_REFUSED

/* standing.c */
/* A part of the process's ProcessState.controls. It may be NULL. */
Json *controls_kept(const Execution *process, const char *part);
void controls_keep(Run *run, const Execution *process, const char *part, const char *key,
                   Json *value);
/* The digest of what the process has at `path`. */
const char *controls_mark(Run *run, const Execution *process, const char *path);
/* Notes a task that a person has approved, or whose approval was carried. */
void controls_note_approval(Run *run, Execution *step, Task *task);
void controls_note_passed(Run *run, const Execution *step);
/* The approvals of this visit no longer stand. */
void controls_undo(Run *run, const Visit *visit);
/* Nor do those that a move goes back over. */
void controls_follow_move(Run *run, const Execution *process, List targets);
/* After a migration: follows the mapping, and takes up the approvals at newly named steps. */
void controls_follow_migration(Run *run);

/* judge.c */
/* It is false where `when` cannot be evaluated. */
bool control_applies_now(Run *run, Execution *process, const Control *control);
/* Fails the command if a control whose moment this is does not hold. `step` is the one that opens,
 * or NULL when the process completes. */
void controls_judge(Run *run, Execution *process, const Node *step);
/* ControlState: how it was met, or what it lacks so far. */
Json *control_state(Run *run, Execution *process, const Control *control);
/* The controls that an approval covers now, to be given to the next function after the command. */
List controls_covered(Run *run);
/* Fails if the command has voided such an approval, and no step ahead can give it again. */
void controls_check_voided(Run *run, List covered);
/* Fails with `control_unknown` if no process of the request has a control that is not waived. */
void controls_check_some_to_waive(Run *run);
void control_waive(Run *run, Execution *process, const char *id);

/* apart.c: `different`. */
/* Those who have approved a step that this one must differ from. */
List controls_barred_people(Run *run, const Execution *step);
/* Fails with `control_violated` for one of them. */
bool controls_check_person(Run *run, const Execution *step, const char *user);
/* Takes `user`, who has just approved, off the open tasks that are now not for them. */
void controls_clear_open_tasks(Run *run, const Execution *step, const char *user);
