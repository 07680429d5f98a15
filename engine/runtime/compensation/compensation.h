/* Undoing what steps have done outside.
 *
 * A step with a handler leaves an Effect as it finishes. Whatever undoes the step takes that effect
 * out of Instance.effects and makes it an undoing, so no effect is undone twice. An undoing hangs
 * on the root, apart from the tokens: no reject, move or end of the request touches it. It is
 *
 *     unanswered   while it has waits: the step's job was under way, and its holder may answer
 *     queued       while it is held: steps that began after its own had finished go first
 *     running      while it has a child: the handler, on a copy of the data that the step had,
 *                  or a listener whose timer tries again to start it */
#pragma once

#include "engine/definition/form/write.h"
#include "engine/runtime/reject/history.h"

/* effects.c */
/* The step has finished. */
void effect_note(Run *run, const Execution *step);
Effect *effect_of(Run *run, const Execution *step);
/* Keeps all the variables that the execution sees now. */
void effect_keep_data(Run *run, Effect *effect, const Execution *execution);
/* Its step, in the version that it ran in. NULL on failure. */
const Node *effect_step(Run *run, const Effect *effect, const Definition **definition);
/* Whether it, or a sub-process or call around it, has finished and has a handler. */
bool handler_covers(const Waypoint *step);
/* Those that stand, and whose visits are flagged. */
List effects_among(const History *history, const bool *is_flagged);
/* Of Node: those that would undo these effects, in their order, as far as `sight` shows them. */
List handlers_for(const History *history, List effects, Sight *sight);
void effects_undo(const History *history, List effects, Cause cause);
void effects_undo_all(Run *run, Cause cause);

/* undoings.c */
/* `number` may be 0, for a new one. NULL on failure. */
Execution *undoing_add(Run *run, Effect *effect, Number number);
void undoing_load_data(Run *run, Execution *undoing);
/* Ends it, though its handler has not finished or not begun. */
void undoing_give_up(Run *run, Execution *undoing, const char *reason);
/* Ends those whose handlers have finished, or else starts the next. False if there is none. */
bool undoings_advance(Run *run);
/* The run has failed at that node. If it is in a handler that has only just begun, that is no
 * reason to refuse the command that called for it: the failure is cleared, and a timer takes its
 * place. */
void handler_put_off(Run *run, const Execution *scope, const Node *node);
/* That timer has fired, or an admin skips it. */
void handler_try_again(Run *run, Execution *listener);
/* Whether an earlier run of this step is still being undone. */
bool step_awaits_undoing(const Run *run, const Execution *step);
/* Lets the tokens go on that need wait for no undoing any longer. */
void held_tokens_release(Run *run);
/* What a handler writes reaches the request only while an event waits for that handler. */
void handler_pass_on(Run *run, const Execution *writer, const Write *write, const Json *settled);

/* withdrawn_jobs.c */
/* Before these executions are cancelled: keeps the jobs that are under way at steps with handlers.
 */
void jobs_withdraw(Run *run, List executions, Cause cause);
/* Such a job has answered, or the timer beside it has fired. */
void withdrawn_job_hear(Run *run, Execution *undoing, const Wait *wait, const Json *answer);

/* throw.c: compensation events, and the cancel end event of a transaction. */
void compensation_throw(Run *run, Execution *event);
/* All that it has asked for is undone. */
void compensation_go_on(Run *run, Execution *event);
