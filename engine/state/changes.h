/* What one command did. A store writes all of it, with the instance's document, or none. */
#pragma once

#include "engine/state/instance.h"

typedef enum EventType {
    EVENT_PROCESS_STARTED,
    EVENT_PROCESS_ENDED, /* the reason is its status */
    EVENT_PROCESS_SUSPENDED,
    EVENT_PROCESS_RESUMED,
    EVENT_PROCESS_VOIDED, /* the reason is `void` or `change` */
    EVENT_ACTIVITY_STARTED,
    EVENT_ACTIVITY_COMPLETED,
    EVENT_ACTIVITY_CANCELLED,
    EVENT_TASK_CREATED,
    EVENT_TASK_ASSIGNED,
    EVENT_TASK_COMPLETED, /* the reason is its decision */
    EVENT_TASK_CANCELLED,
    EVENT_TASK_REMINDED, /* by a time limit, or urged */
    EVENT_TIMER_SCHEDULED,
    EVENT_TIMER_FIRED,
    EVENT_JOB_CREATED,
    EVENT_JOB_CANCELED, /* a timer or a job; spelt as in Flowable */
    EVENT_SUBSCRIPTION_CREATED,
    EVENT_SUBSCRIPTION_CANCELLED,
    EVENT_COPIED,               /* `user` has become a reader */
    EVENT_LISTENER,             /* a bf:listener; the reason is its topic */
    EVENT_JOB_WITHDRAWN,        /* its step is cancelled, but its holder may still answer */
    EVENT_ACTIVITY_COMPENSATE,  /* its handler is to run */
    EVENT_ACTIVITY_COMPENSATED, /* and has finished */
    EVENT_TYPE_COUNT,
} EventType;

/* "ACTIVITY_STARTED", … */
const char *event_type_name(EventType type);

typedef struct Event {
    EventType type;
    Number process;
    const char *activity_id;
    Number task;
    const char *user;
    /* For a cancellation, its cause: reject, move, cancel, refuse, recall, take-back, boundary,
     * terminate, error, event-sub-process, event-gateway, completion-condition, signer-removed, or
     * completed (a timer or subscription whose activity has finished). */
    const char *reason;
} Event;

typedef struct RoundEnd {
    Number round;
    Decision decision;
    int64_t ended_at_ms;
} RoundEnd;

/* A message or signal that a throw event sends beyond its own instance. */
typedef struct Outgoing {
    TriggerKind kind;
    const char *name;
    const char *correlation_key;
    const Json *variables;
} Outgoing;

typedef struct Changes {
    /* Records numbered from here on are new. So is the first round of a start event, which is
     * written when the request is first returned there, under the number of that event's visit. */
    Number first_number;
    List tasks;          /* of Task: created, changed or closed, each once */
    List rounds;         /* of Round: created or changed, each once */
    List round_ends;     /* of RoundEnd; to be applied after `rounds` */
    List waits_added;    /* of Wait */
    List waits_removed;  /* of Wait, from earlier commands: fired or cancelled */
    List jobs_withdrawn; /* of Wait: only their holders may still end them */
    List processes;      /* of Execution: root or called instances that started or ended */
    List large_values;   /* of Variable: to be kept under their digests, which may repeat */
    List outgoing;       /* of Outgoing */
    Json *trail;         /* to be given back by Records.trail; may be NULL */

    /* For the audit trail. */
    List events;
    Json *variable_changes; /* [{name, from, to}]; `from` is absent for a new one; may be NULL */
    Json *details;          /* an object, such as a reject's targets; may be NULL */
} Changes;
