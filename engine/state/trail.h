/* The trail: one visit for each entry into a node, linked to the visits whose tokens it took.
 *
 * A visit's number is greater than those of its inputs, so the order of numbers is a topological
 * one. An open visit lives in its execution. A closed one is written once to a log that only a
 * reject or a move reads, so going forward costs the same however long the trail is. */
#pragma once

#include "engine/definition/model/model.h"

/* Visits, executions, tasks, rounds and waits are numbered by one counter in their instance.
 * 0 means none. */
typedef int32_t Number;

/* A number as the key of a GLib map. */
#define NUMBER_KEY(number) GINT_TO_POINTER(number) // NOLINT(performance-no-int-to-ptr)

typedef enum VisitRole {
    VISIT_STEP,    /* an entry into a node; for a scope, the entry into it */
    VISIT_PROCESS, /* the first visit of every trail; it has no node */
    VISIT_ELEMENT, /* one instance of a multi-instance activity other than a countersign */
    VISIT_EXIT,    /* the completion of a scope or of a group of elements: a join over its paths */
    VISIT_MOVE,    /* an admin's move or a migration; it has no node */
} VisitRole;

typedef enum VisitEnd {
    VISIT_OPEN,
    VISIT_PASSED,    /* it finished, and no person did that */
    VISIT_APPROVED,  /* a person finished it, or their approval was carried */
    VISIT_CUT_SHORT, /* a scope that finished by a terminate end or an event sub-process */
    VISIT_CANCELLED,
} VisitEnd;

/* A token that a visit took. */
typedef struct Input {
    Number visit;
    const char *flow_id; /* NULL where it came by no flow: into a scope, or from a host */
} Input;

typedef struct Variable {
    const char *name;
    const Json *value;  /* NULL until a large value is loaded: read it with variable_value */
    const char *digest; /* set for a large value, which is kept outside the instance's document */
    const char *type;   /* the type that a Flowable client declared; else NULL */
} Variable;

typedef struct Visit {
    Number number;
    VisitRole role;
    const char *definition_id;
    const char *node_id;
    Number scope;   /* the visit that entered the enclosing process, scope or group */
    Number process; /* the execution of the process instance that it belongs to */
    Number execution;
    List inputs;  /* of Input */
    Number entry; /* of an exit: the visit that it completes */
    /* Of what an escalation has started beside its host: the throw, with which it is undone. */
    Number raised_by;
    int branches; /* how many flows it left by */
    VisitEnd end;
    bool is_barrier;    /* the barrier holds */
    bool is_initiators; /* a start event that a person submitted, or a task of theirs alone */
    Number round;
    const char *place;       /* of a user task inside an element or a call: see execution_place */
    const char *finished_by; /* of a plain task its approver; of a countersign, the latest one */
    int64_t started_at_ms;
    int64_t ended_at_ms;
    List locals; /* of Variable: what a finished sub-process held, in case it is entered again */
    bool is_in_handler; /* so it is no part of the history that a reject reads */
    List compensated;   /* of Input: the visits whose effects this event has had undone */
} Visit;
