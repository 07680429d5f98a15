/* A request as another engine holds it, for a COMMAND_START that takes it over. The tree has
 * Flowable's shape: a multi-instance root has a child for each element, a boundary event is a child
 * of its host, and the events of an event gateway lie side by side in its scope. */
#pragma once

#include "engine/state/instance.h"

typedef struct AdoptedTask {
    const char *id; /* in the other engine, like every id here */
    /* Its activity, texts, people, times and locals; if it is closed, its decision and why. */
    Task task;
} AdoptedTask;

typedef struct AdoptedExecution {
    const char *activity_id;
    List children;
    List variables;          /* of Variable: its own */
    const AdoptedTask *task; /* closed only for a signer who has finished */
    const struct AdoptedProcess *called;
    const char *flow_id;   /* by which a token came to a join; NULL where that is not known */
    int64_t entered_at_ms; /* 0 where that is not known */
    int64_t timer_due_at_ms;
    int instances;    /* of a multi-instance root */
    int seat;         /* of one of its elements, from 1; they are listed in this order */
    bool is_finished; /* an element that only waits for the others */
} AdoptedExecution;

typedef struct AdoptedProcess {
    const char *id;
    const Definition *definition;
    const char *name;
    const char *business_key;
    const Node *start_event;
    int64_t started_at_ms;
    List variables;
    List executions; /* of AdoptedExecution: those directly in it */
    List past_tasks; /* of AdoptedTask: those of rounds that are over, oldest first */
} AdoptedProcess;

/* A step that cannot be taken back has happened at this node of the root's model, or inside it. */
typedef struct PassedBarrier {
    const Node *node;
    int64_t at_ms;
} PassedBarrier;

typedef struct Adoption {
    const AdoptedProcess *process;
    const char *initiator;
    bool is_suspended;
    List barriers; /* of PassedBarrier */
} Adoption;
