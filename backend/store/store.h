/* The one way in which an instance changes. Routes, timers, jobs and brokers make an Operation and
 * hand it over:
 *
 *     Operation *operation = operation_new(arena, &caller, instance_id, COMMAND_FIRE);
 *     operation->command.wait = number;
 *     return store_run(server, operation, error);
 *
 * What always holds:
 * - Operations on one instance run one after another, on any number of servers.
 * - An operation's state, inbox, audit record and hooks commit together or not at all.
 * - One whose commit lost its reply is never applied again.
 *
 * Operations that are queued at the same moment share a transaction. None waits for company. */
#pragma once

#include "backend/access/permission.h"
#include "backend/platform/server/caller.h"
#include "backend/platform/server/idempotency.h"
#include "backend/store/stored_sight.h"

#define BUSINESS_KEY_MAX 255

enum {
    TIMER_ATTEMPTS = 3,
};

typedef struct Transaction {
    Server *server;
    Arena *arena;
    Connection *connection; /* for reads and locks, whose failure must be passed on */
    Sql *writes;            /* sent in one round trip, with the COMMIT */
} Transaction;

typedef struct Operation Operation;

/* These run on one of the store's threads while the instance is locked, and again if the
 * transaction is repeated. They must not call store_run, nor act on the outside. */
typedef bool (*OperationStep)(Transaction *transaction, Operation *operation, Error *error);

struct Operation {
    Arena *arena; /* its own: the only one that the steps may use, beside the transaction's */
    Caller caller;
    int64_t id;
    int64_t instance_id; /* of the root */
    Command command;

    /* All of these may be left out. */
    Idempotency idempotency;
    bool may_share_business_key; /* of a start, or an edit */
    bool needs_open_tasks;       /* `answer` will ask for them, so read them with the instance */
    bool is_trial;               /* decide and answer, but write nothing */
    OperationStep prepare;       /* before the engine: may refuse, or complete the command */
    OperationStep answer;        /* after it: may refuse, or set `status` and `body` */
    OperationStep write;         /* once nothing can refuse: adds to the transaction's writes */
    void *context;
    const struct Message *cause; /* the message or signal that it delivers */
    Sight *sight;                /* what the caller sees; NULL for everything */

    /* For the steps and hooks, and after a success that is no replay. */
    StoredInstance *stored;
    Changes changes;
    Json *record; /* the Operation of the audit trail; set after `answer` */

    /* The outcome. */
    Error error; /* its `type` is NULL after a success */
    int status;
    const char *body; /* usually JSON text; it is kept with the idempotency key; may be NULL */
    bool is_replay;   /* the key was known, so `status` and `body` are the first answer */

    struct Progress *progress; /* the store's own */
};

/* It lives as long as `arena`. The command's actor is the caller. For COMMAND_START pass 0, and
 * the new instance's id is made here. */
Operation *operation_new(Arena *arena, const Caller *caller, int64_t instance_id, CommandKind kind);
/* The root or called instance of that number, also if it has just ended; else the root. */
const Execution *operation_process_of(const Operation *operation, Number number);
/* The open tasks of the whole instance once the engine has decided, by number. For `answer`. */
bool operation_open_tasks(Operation *operation, List *tasks, Error *error);

/* Waits until the operation has committed or failed. */
bool store_run(Server *server, Operation *operation, Error *error);
/* Waits for all of them. Each has its own outcome, and those on one instance keep their order. */
void store_run_all(Server *server, List operations);
