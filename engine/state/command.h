/* What can be asked of an instance. Routes, timers, jobs and brokers all translate into this. */
#pragma once

#include "engine/state/instance.h"

typedef enum CommandTrait {
    NEEDS_TASK = 1 << 0,  /* and is about it, not about the request */
    ROOT_ONLY = 1 << 1,   /* it ends or stops the whole request, never a called instance alone */
    CONTRIBUTES = 1 << 2, /* it adds to a request, which one who only reads may not */
    OFFERED = 1 << 3,     /* people are told when they may give it, in the order of the rows */
    AFTER_END = 1 << 4,   /* a request that has ended takes it too */
} CommandTrait;

/* A row has the kind, its name in the audit trail, its check and its effect (both in api/command),
 * the switch by which a step can forbid it, and its traits. Above it is what it uses of a Command.
 */
// clang-format off
#define COMMAND_KINDS(X) \
    /* variables?, start */ \
    X(COMMAND_START, "start", check_nothing, command_start, 0, 0) \
    /* variables?, approve */ \
    X(COMMAND_APPROVE, "approve", check_may_decide, command_approve, 0, NEEDS_TASK | OFFERED) \
    /* people? (the participants), reject */ \
    X(COMMAND_REJECT, "reject", check_may_decide, command_reject, 0, NEEDS_TASK | OFFERED) \
    X(COMMAND_REFUSE, "refuse", check_may_refuse, command_refuse, \
      ACTION_REFUSE, NEEDS_TASK | OFFERED) \
    /* people? (one; the actor when absent) */ \
    X(COMMAND_CLAIM, "claim", check_may_claim, command_claim, 0, NEEDS_TASK | OFFERED) \
    X(COMMAND_RELEASE, "release", check_may_release, command_release, 0, NEEDS_TASK | OFFERED) \
    /* people (one), hand_over */ \
    X(COMMAND_REASSIGN, "reassign", check_may_reassign, command_reassign, 0, NEEDS_TASK | OFFERED) \
    /* people (one), hand_over */ \
    X(COMMAND_TRANSFER, "transfer", check_may_decide, command_transfer, \
      ACTION_TRANSFER, NEEDS_TASK | OFFERED) \
    /* people (one) */ \
    X(COMMAND_DELEGATE, "delegate", check_may_decide, command_delegate, \
      ACTION_DELEGATE, NEEDS_TASK | OFFERED) \
    /* variables?, approve.local_variables? */ \
    X(COMMAND_RESOLVE, "resolve", check_may_resolve, command_resolve, 0, NEEDS_TASK | OFFERED) \
    /* people, position */ \
    X(COMMAND_ADD_SIGNER, "add-signer", check_may_decide, command_add_signer, \
      ACTION_ADD_SIGNER, NEEDS_TASK | OFFERED) \
    /* people (one) */ \
    X(COMMAND_REMOVE_SIGNER, "remove-signer", check_may_remove_signer, command_remove_signer, \
      ACTION_REMOVE_SIGNER, NEEDS_TASK | OFFERED) \
    /* the actor's own approval */ \
    X(COMMAND_TAKE_BACK, "take-back", check_may_take_back, command_take_back, \
      ACTION_TAKE_BACK, NEEDS_TASK | OFFERED) \
    X(COMMAND_CANCEL, "cancel", check_may_cancel, command_cancel, \
      ACTION_CANCEL, ROOT_ONLY | OFFERED) \
    /* the initiator takes the request back, to amend it */ \
    X(COMMAND_RECALL, "recall", check_may_recall, command_recall, \
      ACTION_RECALL, ROOT_ONLY | OFFERED) \
    X(COMMAND_URGE, "urge", check_may_urge, command_urge, ACTION_URGE, OFFERED) \
    /* task?, people */ \
    X(COMMAND_COPY, "copy", check_nothing, command_copy, ACTION_COPY, CONTRIBUTES | OFFERED) \
    /* task?, comment */ \
    X(COMMAND_COMMENT, "comment", check_nothing, command_comment, \
      ACTION_COMMENT, CONTRIBUTES | OFFERED | AFTER_END) \
    /* task?, details: what the audit trail says of the file */ \
    X(COMMAND_ATTACH, "attach", check_nothing, command_attach, \
      ACTION_ATTACH, CONTRIBUTES | OFFERED | AFTER_END) \
    /* details: {amendment: {id, kind}, outcome?}. See amend_commands.c */ \
    X(COMMAND_ASK_TO_CHANGE, "change", check_may_amend, command_amend, \
      0, ROOT_ONLY | OFFERED | AFTER_END) \
    X(COMMAND_ASK_TO_VOID, "void", check_may_amend, command_amend, \
      0, ROOT_ONLY | OFFERED | AFTER_END) \
    X(COMMAND_SETTLE, "settle", check_nothing, command_amend, 0, ROOT_ONLY | AFTER_END) \
    X(COMMAND_SUSPEND, "suspend", check_may_mend, command_suspend, 0, ROOT_ONLY | OFFERED) \
    X(COMMAND_RESUME, "resume", check_may_mend, command_resume, 0, ROOT_ONLY | OFFERED) \
    /* execution? (the process), move */ \
    X(COMMAND_MOVE, "move", check_may_mend, command_move, 0, OFFERED) \
    /* execution? or task?, variables?, set */ \
    X(COMMAND_SET_VARIABLES, "set-variables", check_may_set_variables, command_set_variables, \
      0, 0) \
    /* wait, variables?: a timer, message, signal or a job's result */ \
    X(COMMAND_FIRE, "fire", check_nothing, command_fire, 0, 0) \
    /* wait (a job), error_code?, variables? */ \
    X(COMMAND_THROW_ERROR, "throw-error", check_nothing, command_throw_error, 0, 0) \
    /* execution, variables?: leaves a receive task or catch event now */ \
    X(COMMAND_TRIGGER, "trigger", check_may_mend, command_trigger, 0, 0) \
    /* edits: see edit_commands.c */ \
    X(COMMAND_EDIT_TASK, "edit-task", check_may_reassign, command_edit_task, 0, NEEDS_TASK) \
    /* execution?, edits: {name?, businessKey?} */ \
    X(COMMAND_EDIT_INSTANCE, "edit-instance", check_may_mend, command_edit_instance, 0, 0) \
    /* wait (a timer or a job), due_at_ms; the store updates its row */ \
    X(COMMAND_RESCHEDULE, "reschedule", check_may_mend, command_reschedule, 0, 0) \
    /* wait (a timer or a job) */ \
    X(COMMAND_DROP_JOB, "drop-job", check_may_mend, command_drop_job, 0, 0) \
    /* execution? (the process), control, comment */ \
    X(COMMAND_WAIVE, "waive", check_may_waive, command_waive, 0, OFFERED) \
    /* migrate */ \
    X(COMMAND_MIGRATE, "migrate", check_may_mend, command_migrate, 0, 0)
// clang-format on

#define COMMAND_KIND(kind, ...) kind,
typedef enum CommandKind {
    COMMAND_KINDS(COMMAND_KIND) COMMAND_KIND_COUNT,
} CommandKind;

/* The audit trail's `action`: "start", "approve", "set-variables", … */
const char *command_action(CommandKind kind);
bool command_has(CommandKind kind, CommandTrait trait);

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
    const char *failure; /* what a failed job has said, from which the model takes an error code */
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
            const Json *amends;        /* as in Instance */
            const char *applicant;     /* for whom the actor files it; NULL for themselves */
            const char *department;    /* one of the applicant's; NULL for the main one */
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
        const char *control; /* its id */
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
