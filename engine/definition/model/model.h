/* A BPMN file as the engine sees it. A model never changes once it is read, so threads share it.
 * It may be faulty: the validator decides whether it can run. Even so, every Flow has both its
 * ends in one Scope, and every `host` is an activity of the boundary event's own scope. */
#pragma once

#include "engine/base/time.h"
#include "engine/definition/model/settings.h"

enum {
    MODEL_BYTES_MAX = 10 * 1024 * 1024,
    MODEL_ELEMENTS_MAX = 20000,
    MODEL_NESTING_MAX = 32,
};

typedef struct Node Node;
typedef struct Scope Scope;
typedef struct Process Process;

typedef enum NodeKind {
    NODE_START_EVENT,
    NODE_END_EVENT,
    NODE_CATCH_EVENT,
    NODE_THROW_EVENT,
    NODE_BOUNDARY_EVENT,
    NODE_USER_TASK,
    NODE_SERVICE_TASK, /* also send and script tasks, and a rule task with no bf:decision */
    NODE_RECEIVE_TASK,
    NODE_MANUAL_TASK, /* also a plain task, and a rule task with one: the token passes through */
    NODE_SUB_PROCESS,
    NODE_EVENT_SUB_PROCESS,
    NODE_CALL_ACTIVITY,
    NODE_EXCLUSIVE_GATEWAY,
    NODE_PARALLEL_GATEWAY,
    NODE_INCLUSIVE_GATEWAY,
    NODE_EVENT_GATEWAY,
    NODE_KIND_COUNT,
} NodeKind;

typedef enum TriggerKind {
    TRIGGER_NONE,
    TRIGGER_MESSAGE,
    TRIGGER_SIGNAL,
    TRIGGER_TIMER,
    TRIGGER_ERROR,
    TRIGGER_ESCALATION,
    TRIGGER_CONDITION,
    TRIGGER_TERMINATE,
    TRIGGER_COMPENSATE,  /* a throw or end event. The boundary event is only its host's `handler` */
    TRIGGER_CANCEL,      /* an end event in a transaction, or a boundary event on one */
    TRIGGER_UNSUPPORTED, /* the model has a ModelFault that names it */
} TriggerKind;

/* What an event, or a receive or send task, waits for or throws. */
typedef struct Trigger {
    TriggerKind kind;
    /* Of the message or signal; or the code of an error or escalation, where NULL catches any. */
    const char *name;
    const Expression *name_expression; /* where the name has a `${…}` part; `name` is its source */
    const Expression *condition;       /* of a conditional event */
    /* bf:correlateBy: the variable that a message's key is matched with or, on a throw, taken
     * from. NULL stands for the business key. */
    const char *correlation_variable;
    bool is_local;         /* a signal with flowable:scope="processInstance" */
    bool terminates_all;   /* flowable:terminateAll */
    bool terminates_group; /* flowable:terminateMultiInstance */
    bool is_interrupting;  /* cancelActivity, or isInterrupting */
    TimerKind timer_kind;
    const Expression *timer;
    const Expression *timer_end; /* flowable:endDate */
    const Node *compensated;     /* activityRef; NULL undoes all that has finished in the scope */
} Trigger;

/* A list that a multi-instance activity collects, with an entry from each of its instances. */
typedef struct Gathering {
    const char *target;
    const Expression *value; /* the entry; without it, an object of the members */
    List members;            /* of Mapping */
} Gathering;

/* A standard loop. Each pass is a visit of its own. */
typedef struct Loop {
    const Expression *condition; /* NULL always holds */
    int maximum;                 /* 0 for none */
    bool tests_before;           /* so there may be no pass at all */
} Loop;

typedef struct MultiInstance {
    bool is_sequential;
    const Expression *cardinality;
    const Expression *collection;
    const char *element_variable;
    const char *index_variable; /* `loopCounter` unless the model renames it */
    const Expression *completion_condition;
    List gatherings;
    List own_variables; /* those that the gatherings read: what an instance writes stays its own */
} MultiInstance;

/* One `in` or `out` of a call activity or a service task. */
typedef struct Mapping {
    const char *source; /* a variable's name, or else: */
    const Expression *source_expression;
    const char *target;
} Mapping;

/* flowable:mapException: a job's failure that is raised as a BPMN error. */
typedef struct FailureMapping {
    const char *exception;  /* NULL for any failure */
    const char *root_cause; /* NULL for any */
    const char *error_code;
} FailureMapping;

typedef struct Call {
    const Expression *process_key;
    const Expression *business_key;
    bool inherits_business_key;
    bool inherits_variables; /* also an `in` with variables="all" */
    bool returns_variables;  /* an `out` with variables="all" */
} Call;

typedef struct Service {
    const Expression *topic;   /* bf:topic, or an external worker's topic in a vendor's namespace */
    const char *endpoint;      /* bf:endpoint: a name that an admin has registered */
    int attempts;              /* bf:attempts; 3 when absent */
    const Expression *body;    /* bf:body: FEEL that gives all that an endpoint is sent */
    const Expression *success; /* bf:success: FEEL over its answer */
} Service;

/* <bf:listener event="…" topic="…"/> in extensionElements: an event for the outbox. */
typedef struct Listener {
    const char *event; /* start, end, take, create, complete */
    const char *topic;
} Listener;

typedef struct Flow {
    const char *id; /* made up where the file has none */
    const char *name;
    int line;
    int index; /* in its scope's flows */
    const Node *source;
    const Node *target;
    const Expression *condition; /* NULL when absent or empty */
    List listeners;
} Flow;

struct Node {
    NodeKind kind;
    const char *element; /* its BPMN element's name, such as "sendTask" */
    const char *id;
    const char *name;                  /* NULL when absent or empty */
    const Expression *name_expression; /* only where a user task's name has a `${…}` part */
    const char *documentation;
    int line;
    int index;          /* in its scope's nodes */
    const Scope *scope; /* the one that it lies in */
    List incoming;      /* of Flow, in the order of the file */
    List outgoing;
    const Flow *default_flow;
    List listeners;

    Trigger trigger;
    List failure_mappings; /* of a service task or a call */
    const Node *host;      /* of a boundary event */
    List boundary_events;  /* of an activity */
    const MultiInstance *multi_instance;
    const Loop *loop;  /* never beside `multi_instance` */
    const Scope *body; /* of a sub-process or an event sub-process */
    Call call;
    Service service;
    const struct DecisionUse *decision; /* bf:decision: see decisions.h */
    List inputs;                        /* of Mapping */
    List outputs;
    List locals;       /* bf:input, of Mapping: variables of its own, set as it begins */
    List results;      /* bf:output, of Mapping: set in the request as it finishes */
    bool keeps_answer; /* bf:keepsAnswer: what a job, table or call gives is only for `results` */

    const Node *handler; /* the activity of the same scope that undoes this one */
    bool is_handler;     /* isForCompensation: no flow leads to it or from it */
    bool is_transaction; /* of a sub-process */

    RejectScope reject_scope;
    bool is_barrier; /* bf:barrier; when absent, whether it receives a message or a signal */
    bool refuses;    /* an end event with bf:outcome="refused" */

    /* User tasks; `reject` and `fields` also for start events. */
    Assignment assignment;
    RejectSettings reject;
    FieldAccess fields;
    const Expression *due_date;
    const Expression *priority;
    const Expression *category;
    const Expression *skip_condition; /* skipExpression */
    const Expression *time_limit;     /* bf:timeLimit: a duration */
    bool counts_working_time;         /* bf:workingTime: that limit goes by the working calendar */
    TimeLimitAction on_time_limit;
    unsigned disabled_actions;      /* of StepAction */
    const Expression *copy_to;      /* bf:copyTo: readers, who get a copy when the step opens */
    bool passes_first_time;         /* bf:passFirstTime: the initiator's task, done by submitting */
    const char *initiator_variable; /* of a start event */
};

/* A data object: a variable that its scope begins with. */
typedef struct InitialVariable {
    const char *name;
    const Json *value;
} InitialVariable;

/* The inside of a process, a sub-process or an event sub-process. */
struct Scope {
    const Process *process;
    const Node *owner; /* NULL for the process itself */
    List nodes;        /* not those of nested scopes */
    List flows;
    List start_events;
    /* The first start event with no trigger; in an event sub-process, or where it is the only
     * one, the first of any kind. May be NULL. */
    const Node *start;
    List event_sub_processes;
    List inclusive_joins; /* inclusive gateways with several incoming flows */
    List initial_variables;
};

/* <bf:draw ledger="…" account="…" amount="…"/> in a process's extensionElements. */
typedef struct Draw {
    const char *ledger;
    const Expression *account;
    const Expression *amount;
} Draw;

typedef enum AmendmentKind {
    AMEND_VOID = 1 << 0,
    AMEND_CHANGE = 1 << 1,
} AmendmentKind;

struct Process {
    const char *key;
    const char *name;
    const char *documentation;
    const char *category; /* bf:category, or else the file's targetNamespace */
    const char *icon;     /* bf:icon */
    int line;
    bool is_executable;
    Scope scope;
    List all_nodes; /* nested ones too, in the order of the file */
    GHashTable *nodes_by_id;
    GHashTable *flows_by_id;
    List forms; /* of Form: <bf:form id="…">form-js JSON</bf:form> in extensionElements */
    const struct Record *record; /* their union; NULL if there are none */
    List decisions;              /* of ModelDecision */
    List hidden_from_readers;    /* bf:hiddenFromReaders: variables, or their columns */
    List controls;               /* of Control: see control.h */
    List starter_users;  /* candidateStarterUsers; where all three are empty, anyone may start */
    List starter_groups; /* candidateStarterGroups */
    List starter_departments;   /* bf:starterDepartments, with those below them */
    const char *time_zone;      /* bf:timeZone */
    const char *number_pattern; /* bf:number: see patterns.h */
    const char *title_pattern;  /* bf:title */
    List listeners;
    List draws;
    unsigned amendments; /* bf:afterApproval: of AmendmentKind */
    bool has_handlers;   /* some activity has a `handler` */
    /* bf:feel: any expression is FEEL if it begins with `=`, and a missing variable is null. */
    bool has_feel;
    bool can_carry; /* some task has bf:resume other than `replay` */
};

/* Something in the file that the reader could not take as it stands. */
typedef struct ModelFault {
    const char *code; /* of the finding: `unsupported`, `attribute-invalid`, `flow-dangling`, … */
    bool is_fatal;    /* the process cannot run; otherwise it is worth a warning */
    const Process *process; /* NULL for the file as a whole */
    const char *element_id;
    int line;
    Text message;
    Text hint;
    const Json *params; /* what the texts were filled with */
} ModelFault;

typedef struct Model {
    List processes; /* executable or not */
    List faults;
    bool has_diagram;
} Model;

const Process *model_find_process(const Model *model, const char *key);
/* NULL for an unknown or NULL id. */
const Node *process_find_node(const Process *process, const char *id);
const Flow *process_find_flow(const Process *process, const char *id);
/* Its name, or else its id. */
const char *node_label(const Node *node);
bool node_is_gateway(const Node *node);
bool node_is_activity(const Node *node);
bool node_is_countersign(const Node *node);
/* A multi-instance activity, or one with a standard loop. */
bool node_repeats(const Node *node);
/* Whether it can take several flows at once: a parallel or inclusive gateway, or any node that is
 * no gateway, with more than one flow out. */
bool node_can_fork(const Node *node);
/* A non-interrupting boundary event or event sub-process. */
bool node_starts_side_path(const Node *node);
/* Whether `node` lies in `scope`, at any depth. */
bool scope_contains(const Scope *scope, const Node *node);
