/* A bounded pool of connections, which are opened when they are first needed. Whoever holds one
 * must not wait for another from the same pool: a background thread makes a pool of its own. */
#pragma once

#include "backend/platform/database/connection.h"

/* Every connection stayed in use for too long. */
extern const ErrorType DATABASE_BUSY;

typedef struct Database Database;

/* Borrows `address`. */
Database *database_new(const DatabaseAddress *address, int connections_max);
/* `statement` is run on each connection when it is opened. It is borrowed. */
void database_begin_with(Database *database, SqlText statement);
/* Every connection must have been released. NULL is allowed. */
void database_free(Database *database);

/* The connections that this thread takes from now on count as that caller's, who may hold three
 * quarters of a pool. 0 is nobody. The thread must hold none meanwhile. */
void database_share_as(guint caller);
Connection *database_acquire(Database *database, Error *error);
/* Rolls back what is still open. A lost connection is replaced when it is next wanted. */
void database_release(Database *database, Connection *connection);

/* Acquires, runs the batch and releases. */
const Result *database_run(Database *database, const Sql *sql, Error *error);
