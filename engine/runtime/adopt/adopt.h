/* Takes over a running request from another engine. Nothing runs again: its tasks, timers and
 * tokens are put where they were, and as much of its trail as is certain is written behind them. */
#pragma once

#include "engine/runtime/adopt/adoption.h"
#include "engine/runtime/run/agenda.h"

/* adopt.c */
/* Carries out a start that has an `adoption`. Its details get `adoptedIds`: {old id: new id}, of
 * instances and tasks. */
void adopt_request(Run *run);
/* `call` is NULL for the root. */
void adopt_process(Run *run, Execution *call, const AdoptedProcess *source);
void adopt_variables(Run *run, List *variables, List source);
void adopt_note_id(Run *run, const char *old_id, Number number);

/* tokens.c */
/* Puts the executions into a process or sub-process. They follow the visit `after`. */
void adopt_tokens(Run *run, Execution *scope, List sources, Number after);
int adopt_count_tokens(const Execution *scope);
/* Fails: the other engine has nothing there that the node would wait for. */
void adopt_refuse_idle(Run *run, const Node *node);

/* listeners.c */
/* Arms the events. A timer runs only if one of `sources` has it, and keeps its time. */
void adopt_listeners(Run *run, Execution *parent, List events, List sources);
void adopt_timer(Run *run, Execution *execution, int64_t due_at_ms);

/* steps.c */
/* A user task's last round that is over. */
typedef struct PastRound {
    const Node *node;
    Visit visit;                  /* closed, and not yet in the trail */
    const FinishedStep *finished; /* where it is to be undone too */
} PastRound;

/* Returns a list of PastRound. */
List adopt_past_rounds(Run *run, Execution *process, List tasks);
void adopt_user_task(Run *run, Execution *step, const AdoptedExecution *source);

/* past.c */
/* Writes the root's trail, and returns the visit that its tokens follow. */
Visit *adopt_trail(Run *run, List past_rounds);

/* finished_steps.c */
/* Writes a chain of FinishedStep into the trail, behind `last`, and returns its end. */
Visit *adopt_finished_steps(Run *run, Execution *scope, List steps, Visit *last);
/* For a visit that is in the trail already. */
void adopt_effect(Run *run, Execution *scope, const Node *node, Visit *visit);
/* For a sub-process or a called process: its finished steps, and its tokens behind them. */
void adopt_inner_tokens(Run *run, Execution *scope, List finished, List sources);

/* reachability.c */
/* Gives each token at a join that has no flow the one that it must have come by. */
void adopt_settle_joins(Run *run, const Execution *scope);
/* Fails with `state_unreachable` if the model could not have put the scope's tokens there. */
void adopt_check_scope(Run *run, const Execution *scope);
