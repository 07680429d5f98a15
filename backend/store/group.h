/* Runs operations, each on another instance, in one transaction. Private to backend/store. */
#pragma once

#include "backend/platform/keys/keys.h"
#include "backend/store/progress.h"

typedef struct Committer {
    Server *server;
    Database *database;
    const AuditKey *key;
    atomic_long transaction_count;
    atomic_long operation_count;
} Committer;

/* Gives every operation its outcome, or else `has_outgrown`. If the transaction fails, they run one
 * by one. */
void group_run(Committer *committer, List operations);

/* The parts of one attempt. They fail only when the transaction as a whole has failed. An operation
 * that is refused, or was done before, is settled instead. */

/* Begins the transaction, locks the instances and gives each operation its `stored`. `recovered`
 * gets those that turn out to have committed in an earlier attempt. */
bool group_load(Transaction *transaction, List operations, List *recovered, Error *error);
/* The same for one more operation, on an instance that has ended. */
bool group_load_ended(Transaction *transaction, Operation *operation, Error *error);
/* After the engine: gives it its `follower`, if it needs one, and asks the engine about that. It
 * fails if the follower is refused. */
bool follower_decide(Transaction *transaction, Operation *leader, Error *error);
/* Asks the engine. */
bool operation_decide(Transaction *transaction, Operation *operation, Error *error);
/* After `operation->error` was set: settles it, or passes on a failure of the database. */
bool operation_refuse(Operation *operation, Error *error);
