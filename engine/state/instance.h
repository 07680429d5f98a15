/* The live state of one request: its execution tree, with the instances that it has called.
 * They share one document, one lock and one trail, so a reject across a call is one command.
 *
 * Invariants:
 * - Every open task belongs to one live execution, and every wait lies in one.
 * - A running instance has a task or a wait.
 * - Ids are "<instance id>-<number>". The root execution's id is the instance's own. */
#pragma once

#include "engine/state/task.h"

#define SIGNERS_MAX 1000

enum {
    INSTANCE_FORMAT = 1,
    ROOT_EXECUTION = 1,
    STEPS_MAX = 100000,
    VARIABLES_MAX = 2000,      /* in one scope */
    EXECUTION_DEPTH_MAX = 128, /* which also bounds calls that call themselves */
};

/* A published version of a process. */
typedef struct Definition {
    const char *id;
    int version;
    const Process *process;
    bool is_sound; /* an import that is not known to be sound runs forward only */
} Definition;

typedef enum Status {
    STATUS_IN_REVIEW,
    STATUS_RETURNED,
    STATUS_SUSPENDED,
    STATUS_COMPLETED,
    STATUS_REFUSED,
    STATUS_CANCELLED,
    STATUS_VOIDED, /* it was completed, and a later request has voided or replaced it */
} Status;

const char *status_name(Status status);

typedef enum WaitKind {
    WAIT_TIMER,
    WAIT_MESSAGE,
    WAIT_SIGNAL,
    WAIT_WORKER,   /* a job for an external worker; `name` is its topic */
    WAIT_ENDPOINT, /* a job that calls the endpoint `name` */
    WAIT_CONDITION,
} WaitKind;

/* Something outside that an execution waits for. A timer that repeats becomes a new
 * wait. COMMAND_FIRE ends it. */
typedef struct Wait {
    Number number;
    WaitKind kind;
    Number process;
    Number execution;
    const char *activity_id;
    const char *name;
    const char *correlation_key; /* of a message: the business key, or the named variable */
    int64_t due_at_ms;
    int fired_count; /* of a timer that repeats */
    int attempts;    /* of a job */
    bool has_held;   /* of a condition that has fired, and must be false before it fires again */
    int64_t created_at_ms;
} Wait;

typedef enum ExecutionKind {
    EXECUTION_PROCESS,  /* the root, or a called instance */
    EXECUTION_TOKEN,    /* in a node that waits; a sub-process or a call has children */
    EXECUTION_GROUP,    /* a multi-instance root; a countersign's children are its tasks */
    EXECUTION_AT_JOIN,  /* a token that waits at a join */
    EXECUTION_LISTENER, /* waits for a boundary event, an event sub-process or a gateway's event */
    EXECUTION_UNDOING,  /* of one effect: its node is the step, and its child runs the handler */
} ExecutionKind;

/* The counters of a multi-instance root, for the present round. */
typedef struct Tally {
    int instances;
    int active;
    int completed;
    int approved;
    int rejected;
    int seats;    /* how many have had their task or element so far */
    int snapshot; /* how many the round began with */
    int carried;
    int by_people; /* votes that were neither automatic nor carried */
} Tally;

/* What a root or called instance has, beyond being a scope. */
typedef struct ProcessState {
    const char *name;
    bool has_made_name; /* from bf:title */
    bool is_renamed;    /* by the present command; not stored */
    const char *business_key;
    const char *start_activity_id;
    int first_version; /* of the root: the one that it began on; 0 in documents of 0.1.0 */
    int64_t started_at_ms;
    Status end_status; /* how it ends, unless something ends it otherwise */
    const char *end_activity_id;
    const char *end_reason; /* a cancel's or a refusal's comment */
    int64_t ended_at_ms;
    Json *controls; /* see runtime/control/controls.h; may be NULL */
} ProcessState;

/* What a finished step has done, which its handler can undo. See runtime/compensation. */
typedef struct Effect {
    Number visit;
    Number finished; /* the instance's last number when the step finished */
    Number process;
    const char *definition_id; /* that the step ran in, and whose handler undoes it */
    const char *node_id;
    const char *present_id; /* of that step, after migrations */
    Number job;             /* that did it, if one did */
    const char *digest;     /* of the large value that holds `variables` */
    List variables;         /* all that the step saw as it finished; empty until they are loaded */
    Number thrower;         /* the execution of the event that waits for it to be undone */
    bool is_overdue;        /* its job's lock ran out with no answer, so nothing waits for it */
} Effect;

typedef struct Execution {
    Number number;
    ExecutionKind kind;
    struct Execution *parent;
    List children;
    const Definition *definition;
    const Node *node; /* NULL for a process */
    Visit *visit;     /* open; NULL for a called instance, a listener and a token at a join */
    Input arrival;    /* of a token at a join */
    List variables;   /* of Variable */
    List waits;
    List ended_paths;   /* of Input: the last visits of the paths that ended in this scope */
    bool is_cut_short;  /* a scope whose main flow an event sub-process has interrupted */
    Json *round_counts; /* of the root: {place: [rounds, latest round]} */
    int seat;           /* of an element: its place in its group, from 1; else 0 */
    Number task;        /* of a plain user task */
    int round_no;
    Number earlier_round; /* the one before the present round, at this place */
    Number carried_round; /* the one whose approvals may be carried into the present round */
    bool is_returned;     /* a reject's target */
    Tally tally;
    List gathered; /* of a group: a text for each finished element; see gather.c */
    ProcessState *process_state;
    bool is_held;    /* it does not start, or go on, until some undoing is over */
    bool is_skipped; /* it leaves without having done anything; not stored */
    List undoings;   /* of the root. They are not among its children, and outlive its end */
    Effect *effect;  /* of an undoing */
    struct Execution *stand_in; /* of an undoing: for the called instance, which may have ended */
    bool is_removed;
} Execution;

typedef struct Instance {
    const char *id;
    const char *initiator;  /* NULL when no person started it */
    const char *filed_by;   /* who started it in the initiator's name, or NULL */
    const char *department; /* that it is filed for, where the initiator had several; or NULL */
    const Json *applicant;  /* the initiator as they were at the start; NULL in older requests */
    const Json *facts;      /* those that it has read and keeps: see run_fact; may be NULL */
    int revision;           /* how many operations it has had: the latest one's `seq` */
    Number last_number;
    bool is_suspended;
    bool is_past_barrier;
    Execution *root;     /* it stays, with its variables, when the instance has ended */
    Json *approvals;     /* what repeats and carried approvals go by; may be NULL */
    Json *chosen_people; /* the initiator's choices: {activity id: [user]}; may be NULL */
    int attachment_count;
    int64_t urged_at_ms;
    Json *draws;           /* [{process, ledger, account, amount}]; may be NULL. See holdings.h */
    const Json *amends;    /* {id, kind, draws?}: the request that it asks to `void` or `change` */
    const Json *amendment; /* {id, kind}: the request that asks that of this one, or has done it */
    List effects;          /* of Effect: those that stand, oldest first */
} Instance;

/* Where definitions come from. They must outlive the command. */
typedef struct Catalog {
    const Definition *(*by_id)(void *context, const char *id, Error *error);
    /* Fails with `definition_not_found`. */
    const Definition *(*latest)(void *context, const char *key, Error *error);
    void *context;
} Catalog;

Json *instance_to_document(Arena *arena, const Instance *instance);
Instance *instance_from_document(Arena *arena, const Json *document, const Catalog *catalog,
                                 Error *error);

/* NULL for the number 0. */
const char *record_id(Arena *arena, const char *instance_id, Number number);
const char *instance_id_of(Arena *arena, const Instance *instance, Number number);
/* The reverse. False if `id` has no such form. An instance's own id gives ROOT_EXECUTION. */
bool instance_id_split(Arena *arena, const char *id, const char **instance_id, Number *number);

/* Whether they are its initiator, or filed it for the initiator. NULL is neither. */
bool instance_is_from(const Instance *instance, const char *user);
bool instance_has_ended(const Instance *instance);
/* Of the root or of a called instance. */
Status instance_status(const Instance *instance, const Execution *process);
/* `top` and all below it, undoings too, parents first. */
List execution_subtree(Arena *arena, Execution *top);
/* Of Wait: all that its tokens wait for. */
List instance_waits(Arena *arena, const Instance *instance);
/* These return NULL when there is none. */
Execution *instance_find_execution(const Instance *instance, Number number);
const Wait *instance_find_wait(const Instance *instance, Number number);
/* The root or called instance that it lies in, or itself. */
Execution *execution_process(const Execution *execution);
/* The undoing that it is or lies in, or NULL. */
Execution *execution_undoing(const Execution *execution);
/* The next one whose variables it sees, or NULL. */
const Execution *execution_outward(const Execution *execution);
/* Makes it the undoing of that effect. Its parent and definition must be set. */
void execution_set_effect(Arena *arena, Execution *undoing, Effect *effect);
/* The part of the model whose tokens are its children, or NULL. */
const Scope *execution_body(const Execution *execution);
/* Whether people are asked there: a user task, or a start event that was returned to. */
bool execution_asks_people(const Execution *execution);
/* Its activity's id, with the elements and calls that it lies in. Rounds are counted by place. */
const char *execution_place(Arena *arena, const Execution *execution);
