/* One command in progress, and the small steps that all commands are built from.
 *
 * The first failure stays in `error`. Steps return nothing or NULL after it, the agenda stops, and
 * the caller throws the instance away, so no step has to clean up. */
#pragma once

#include "engine/sight/sight.h"
#include "engine/state/changes.h"
#include "engine/state/command.h"
#include "engine/state/world.h"

typedef struct Run {
    Arena *arena;
    const World *world;
    Instance *instance;
    const Command *command;
    Changes *changes;
    Error *error;
    bool is_prediction; /* it will not be stored, and its form may be half filled */
    Sight *
        sight; /* a prediction ends where it would read more, since a route can give a value away */

    List agenda; /* of Arrival */
    size_t agenda_done;
    int steps;
    GTree *tasks; /* those that were read or made, by number */
    bool has_all_open_tasks;
    GHashTable *rounds; /* likewise */
    GHashTable *round_tasks;
    GHashTable *changed; /* the tasks, rounds and ends of rounds that `changes` lists */
    List failed_votes;   /* of Task: the last vote of each, until no token is moving */
    List closed_visits;
    List undone_visits;
    GHashTable *printed_values; /* the large ones that it has written, by their contents' address */
    int64_t added_bytes;        /* by how much the variables have grown */
    GHashTable *facts;          /* those in force; NULL until one is asked for */
} Run;

/* Why something is cancelled: see Event.reason and Task.end_detail. */
typedef struct Cause {
    const char *reason;
    const char *detail;
} Cause;

/* run.c */
Run run_begin(Arena *arena, const World *world, Instance *instance, const Command *command,
              Changes *changes, Error *error);
/* A map by NUMBER_KEY, and its values in the order of their numbers. */
GTree *number_tree_new(Arena *arena);
List number_tree_values(Arena *arena, GTree *tree);
/* Writes the trail's entry. */
void run_finish(Run *run);
static inline bool run_failed(const Run *run) {
    return run->error->type != NULL;
}
void run_fail(Run *run, const ErrorType *type, const char *const *params);
/* Names the node in the error that has just been raised. */
void run_blame(Run *run, const Node *node);
Number run_next_number(Run *run);
const char *run_id(Run *run, Number number);
const char *run_time_zone(const Run *run, const Execution *execution);
/* Notes its revision in the audit trail. */
const WorkingCalendar *run_calendar(Run *run);
Event *run_event(Run *run, EventType type, const Execution *execution, const char *reason);
void run_notify_listeners(Run *run, const Execution *execution, List listeners, const char *event);
/* The object that the audit trail keeps with this operation. */
Json *run_details(Run *run);

/* facts.c */
/* As the request has kept it, or else from the World. NULL if there is none. */
const Json *run_fact(Run *run, FactName name);
/* For a new submission: reads the kept ones again. One that has gone stays as it was. */
void run_renew_facts(Run *run);
/* Adds what this command has read to what the request keeps. Balances are never kept. */
void run_keep_facts(Run *run);

/* records.c. What does not exist gives NULL, without a failure. */
Task *run_task(Run *run, Number number);
List run_open_tasks(Run *run);
/* The open ones of one step. */
List run_tasks_of(Run *run, const Execution *execution);
void run_save_task(Run *run, Task *task);
void run_task_event(Run *run, EventType type, const Task *task, const char *reason);
void task_close(Run *run, Task *task, Decision decision, Cause cause);
/* Fails if it does not exist. */
Round *run_round(Run *run, Number number);
void run_save_round(Run *run, Round *round);
/* The closed tasks of a round, as they were before this command. */
List run_round_tasks(Run *run, Number round);
/* Only the first decision for a round counts. */
void round_end(Run *run, Number round, Decision decision);

/* execution.c */
/* `number` may be 0, for a new one. */
Execution *execution_add(Run *run, Execution *parent, ExecutionKind kind, const Node *node,
                         Number number);
/* Takes it out of the tree, with its waits and listeners, when it has finished. */
void execution_remove(Run *run, Execution *execution, const char *reason);
/* Cancels each with all below it: tasks, rounds, waits, visits and called instances. */
void executions_cancel(Run *run, List executions, Cause cause);
/* The visit that the visits of its children name as their scope. */
Number execution_scope_visit(const Execution *scope);
Visit *visit_open(Run *run, const Execution *scope, VisitRole role, const Node *node, List inputs);
void visit_close(Run *run, Visit *visit, VisitEnd end);
void visit_hold_barrier(Run *run, Execution *execution);
Input *input_new(Run *run, Number visit, const char *flow_id);
void wait_add(Run *run, Execution *execution, Wait wait);
/* With no `reason` it has fired. */
void wait_remove(Run *run, Execution *execution, const Wait *wait, const char *reason);
void process_end(Run *run, Execution *process, Status status);
