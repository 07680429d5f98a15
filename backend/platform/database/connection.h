/* One connection to MariaDB, for one thread at a time. It runs READ COMMITTED in strict mode, with
 * autocommit until a batch says BEGIN. When a statement fails, the rest of its batch is skipped
 * and the open transaction is rolled back, so half-done work can never be committed later. */
#pragma once

#include "backend/platform/database/result.h"
#include "backend/platform/database/sql.h"

/* Tell them apart with `error->type == &DATABASE_DUPLICATE`. */
extern const ErrorType DATABASE_UNREACHABLE; /* nothing was sent */
extern const ErrorType DATABASE_MISSING;     /* the server has no database of that name */
extern const ErrorType DATABASE_LOST;        /* the link broke: a COMMIT may or may not have run */
extern const ErrorType DATABASE_CONTENDED;   /* a deadlock or a lock timeout: run it again */
extern const ErrorType DATABASE_DUPLICATE;   /* a unique key; the `key` parameter names it */
extern const ErrorType DATABASE_TOO_LARGE;   /* past SQL_BYTES_MAX, or too long for its column */
extern const ErrorType DATABASE_FULL;        /* no room on its disk */
extern const ErrorType DATABASE_READ_ONLY;   /* the connection then counts as lost */
extern const ErrorType DATABASE_FAILED;      /* anything else; the log has the cause */

typedef struct DatabaseAddress {
    const char *user;
    const char *password;
    const char *host;
    int port;
    const char *socket;
    const char *name;   /* NULL selects no database */
    bool is_patient;    /* waits for an answer without end, as a migration must */
    bool uses_tls;      /* and checks the server's certificate and name */
    const char *tls_ca; /* a file; NULL trusts the system's authorities */
    const char *tls_cert;
    const char *tls_key;
} DatabaseAddress;

/* mariadb://user:password@host:port/name or mariadb://user@/name?socket=PATH. The query may also
 * have tls=true, tls-ca, and tls-cert with tls-key. */
bool database_address_parse(Arena *arena, const char *url, DatabaseAddress *address, Error *error);

typedef struct Connection Connection;

Connection *connection_open(const DatabaseAddress *address, Error *error);
/* NULL is allowed. */
void connection_close(Connection *connection);
/* It broke, or the server has hung up. It never reconnects: open another. */
bool connection_is_lost(const Connection *connection);
/* It has read a large row. The connector keeps the room for that until it is closed. */
bool connection_is_swollen(const Connection *connection);
/* Does nothing outside a transaction. */
void connection_roll_back(Connection *connection);

/* Runs the batch, and returns an array with a Result for each statement, or NULL. */
const Result *connection_run(Connection *connection, const Sql *sql, Error *error);
/* For one SELECT whose result may not fit in memory. A row is valid only during its visit. */
bool connection_each_row(Connection *connection, const Sql *sql,
                         bool (*visit)(void *context, const Row *row, Error *error), void *context,
                         Error *error);
