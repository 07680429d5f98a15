/* What can be asked of an instance. Routes, timers, jobs and brokers all translate into this. */
#pragma once

#include "engine/state/instance.h"

/* What each kind uses of a Command follows it. Offered actions are listed in this order. */
typedef enum CommandKind {
    COMMAND_START,         /* variables?, start */
    COMMAND_APPROVE,       /* task, variables?, approve */
    COMMAND_REJECT,        /* task, people? (the participants), reject */
    COMMAND_REFUSE,        /* task */
    COMMAND_CLAIM,         /* task, people? (one; the actor when absent) */
    COMMAND_RELEASE,       /* task */
    COMMAND_REASSIGN,      /* task, people (one), hand_over */
    COMMAND_TRANSFER,      /* task, people (one), hand_over */
    COMMAND_DELEGATE,      /* task, people (one) */
    COMMAND_RESOLVE,       /* task, variables?, approve.local_variables? */
    COMMAND_ADD_SIGNER,    /* task, people, position */
    COMMAND_REMOVE_SIGNER, /* task, people (one) */
    COMMAND_TAKE_BACK,     /* task: the actor's own approval */
    COMMAND_CANCEL,
    COMMAND_RECALL, /* the initiator takes the request back, to amend it */
    COMMAND_URGE,
    COMMAND_COPY,    /* task?, people */
    COMMAND_COMMENT, /* task?, comment */
    COMMAND_ATTACH,  /* task?, details: what the audit trail says of the file */
    COMMAND_SUSPEND,
    COMMAND_RESUME,
    COMMAND_MOVE,          /* execution? (the process), move */
    COMMAND_SET_VARIABLES, /* execution? or task?, variables?, set */
    COMMAND_FIRE,          /* wait, variables?: a timer, message, signal or a job's result */
    COMMAND_THROW_ERROR,   /* wait (a job), error_code?, variables? */
    COMMAND_TRIGGER,       /* execution, variables?: leaves a receive task or catch event now */
    COMMAND_EDIT_TASK,     /* task, edits: see edit_commands.c */
    COMMAND_EDIT_INSTANCE, /* execution?, edits: {name?, businessKey?} */
    COMMAND_RESCHEDULE,    /* wait (a timer or a job), due_at_ms; the store updates its row */
    COMMAND_DROP_JOB,      /* wait (a timer or a job) */
    COMMAND_MIGRATE,       /* migrate */
    COMMAND_KIND_COUNT,
} CommandKind;

/* The audit trail's `action`: "start", "approve", "set-variables", … */
const char *command_action(CommandKind kind);

/* What an actor may do beyond their own tasks and requests. Whoever calls the engine grants it. */
typedef enum Power {
    POWER_ACT_ON_ANY_TASK = 1 << 0, /* without becoming its approver */
    /* Decide a task that is for nobody, refuse past a barrier, and remove any signer. */
    POWER_SUPERVISE = 1 << 1,
    POWER_MEND = 1 << 2, /* reassign, move, migrate, suspend, cancel, and pass a barrier */
    POWER_SET_VARIABLES = 1 << 3,
    POWER_WRITE_RESERVED = 1 << 4,
    /* A step's form and switches do not bind them, nor the directory, nor a suspension a cancel. */
    POWER_SKIP_INPUT_RULES = 1 << 5,
    POWER_SEE_ANY_TARGETS = 1 << 6,
    /* Their decisions are other people's, so it does not matter who started the request. */
    POWER_REPORT_DECISIONS = 1 << 7,

    POWERS_OF_ADMIN = POWER_SUPERVISE | POWER_MEND | POWER_SET_VARIABLES | POWER_SEE_ANY_TARGETS,
    /* Of a program that acts for itself. */
    POWERS_OF_PROGRAM = POWER_REPORT_DECISIONS | POWER_ACT_ON_ANY_TASK | POWER_MEND |
                        POWER_SET_VARIABLES | POWER_WRITE_RESERVED | POWER_SKIP_INPUT_RULES |
                        POWER_SEE_ANY_TARGETS,
} Power;

typedef struct Actor {
    const char *user; /* NULL for a timer, a job or a broker */
    List groups;
    unsigned powers;
} Actor;

static inline bool actor_has(const Actor *actor, Power power) {
    return (actor->powers & power) != 0;
}

typedef struct Command {
    CommandKind kind;
    Actor actor;
    const char *comment;
    const Json *details; /* an object that goes into the audit trail, such as a correlation id */
    /* Of a start that takes over another engine's request, and of the comments that it brings. */
    const struct Adoption *adoption;

    Number task;
    Number execution;
    Number wait;
    List people;
    const Json *variables;           /* an object */
    const Json *variable_types;      /* {name: type}, from a Flowable client */
    const Json *transient_variables; /* an object that only this command's expressions see */

    /* Only the member of `kind` may be read or written. */
    union {
        struct {
            const Definition *definition;
            const Node *event; /* a message, signal or timer start; NULL for the plain one */
            const char *business_key;
            const char *name;
            const Json *chosen_people; /* {activity id: [user]} */
        } start;
        struct {
            const Json *chosen_people;   /* from the initiator who submits again */
            const Json *local_variables; /* an object, for the task itself */
            bool is_batch;               /* one of several that were asked for at once */
        } approve;
        struct {
            List targets;       /* opaque ids */
            const char *resume; /* "replay" or "carry" */
        } reject;
        struct {
            const char *leaver;       /* of a delegation's two people, the one who is replaced */
            bool accepts_second_seat; /* for somebody who has a vote already */
        } hand_over;
        struct {
            List from;       /* activity ids */
            List executions; /* execution ids, in place of `from` */
            List to;         /* activity ids */
            bool is_forced;
        } move;
        struct {
            List removed; /* names */
            bool is_local;
        } set;
        struct {
            const Definition *definition;
            const Json *mapping; /* {old id: new id}, of activities and flows */
        } migrate;
        SignerPosition position;
        const Json *edits;
        int64_t due_at_ms;
        const char *error_code;
    };
} Command;

static inline bool command_accepts_second_seat(const Command *command) {
    return (command->kind == COMMAND_TRANSFER || command->kind == COMMAND_REASSIGN) &&
           command->hand_over.accepts_second_seat;
}

/* How a reject asks the request to go on. NULL if it does not say, and for any other command. */
static inline const char *command_resume_asked(const Command *command) {
    return command->kind == COMMAND_REJECT ? command->reject.resume : NULL;
}
