/* Moving tokens. A node's behaviour queues arrivals and one loop drains them, so nothing recurses
 * along a model's flows, and one budget bounds a command. */
#pragma once

#include "engine/runtime/run/variables.h"

typedef struct Arrival {
    Execution *scope;
    const Node *node;
    List inputs;
    Number execution;     /* the number that the token keeps, as in Flowable; 0 for a new one */
    Number raised_by;     /* see Visit */
    bool is_joined;       /* its inputs are all that a join waited for */
    bool has_fired;       /* its event has already happened */
    Execution *next_pass; /* of a loop: it is open already, and only has to start */
} Arrival;

void agenda_add(Run *run, Arrival arrival);
/* Forgets the tokens that are on their way in a scope. */
void agenda_drop(Run *run, const Execution *scope);
/* Goes on until every token waits. */
void agenda_drain(Run *run);
/* Counts a step against the command's budget. False when it is spent. */
bool agenda_step(Run *run, const Node *node);

/* Opens the execution and the visit of a node, and arms its boundary events. */
Execution *node_open(Run *run, const Arrival *arrival);
/* Starts a node that is open: the node itself, or its elements. */
void step_begin(Run *run, Execution *execution);
/* Starts what the node itself does, for a token or for one element of a group. */
void node_start(Run *run, Execution *execution);
/* Finishes a node, and sends tokens down the flows that it takes. */
void node_leave(Run *run, Execution *execution, VisitEnd end);
void node_leave_by(Run *run, Execution *execution, VisitEnd end, List flows);

/* routing.c: the flows that a finished node takes. */
List flows_taken(Run *run, const Execution *execution);
