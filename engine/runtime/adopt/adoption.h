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

/* One finish of a step that has a handler, or of a sub-process with such steps in it. */
typedef struct FinishedStep {
    const Node *node;
    int64_t at_ms;
    List inner; /* of FinishedStep, oldest first, like each list of them */
} FinishedStep;

typedef struct AdoptedExecution {
    const char *activity_id;
    List children;
    List variables;          /* of Variable: its own */
    const AdoptedTask *task; /* closed only for a signer who has finished */
    const struct AdoptedProcess *called;
    const char *flow_id;   /* by which a token came to a join; NULL where that is not known */
    int64_t entered_at_ms; /* 0 where that is not known */
    int64_t timer_due_at_ms;
    int instances; /* of a multi-instance root */
    int seat;      /* of one of its elements, from 1; they are listed in this order */
    /* An element that only waits for the others, or a sub-process that is kept to be undone. */
    bool is_finished;
    List finished_steps; /* directly in this sub-process */
} AdoptedExecution;

typedef struct AdoptedProcess {
    const char *id;
    const Definition *definition;
    const char *name;
    const char *business_key;
    const Node *start_event;
    int64_t started_at_ms;
    List variables;
    List executions;     /* of AdoptedExecution: those directly in it */
    List finished_steps; /* directly in it */
    List past_tasks;     /* of AdoptedTask: those of rounds that are over, oldest first */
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
