/* A tenant on a running server, with its admin and its database. */
#pragma once

#include "backend/platform/database/connection.h"
#include "tests/backend/harness/client.h"
#include "tests/backend/harness/program.h"

/* Of `admin` on a private site. */
#define ADMIN_PASSWORD "a password for tests"

typedef struct Site {
    const char *url;
    const char *tenant;
    Client *admin; /* has every role */
    const char *database_url;
    Connection *connection;
    /* Of a private site: */
    const char *folder;
    List arguments;
    int process; /* 0 while it is stopped */
} Site;

/* A new tenant on the shared server. It takes a few milliseconds. */
Site *site_open(void);

/* A server of the test's own, with a new database on the shared MariaDB, in the default tenant.
 * `arguments` for `backflow serve` end in NULL (PARAMS makes them), or are NULL. It is stopped when
 * the test ends. It takes about a second, so prefer site_open. */
Site *site_open_private(const char *const *arguments);
/* The same, with its own private MariaDB in `folder`. */
Site *site_open_standalone(const char *const *arguments);
/* The same, on that database, which may exist already. */
Site *site_open_on(const char *database_url);
/* One more server on the same database, with a private site's audit key. Tokens work on both. */
Site *site_open_beside(const Site *site);
/* Of a site that runs its own MariaDB. */
int mariadb_process(Site *site);
/* How many rows that MariaDB has read since its start. */
int64_t site_rows_read(Site *site);
/* Sends the signal, waits, and returns the exit status, or 128 and the signal that ended it. */
int site_stop(Site *site, int signal_number);
/* Starts it again on the same port, and waits until it is ready. */
void site_start(Site *site);
void site_await(const Site *site);
/* All that a private server has printed. */
const char *site_output(const Site *site);

/* Saves a user with the fields of PUT /users/{id}, which may be NULL, and signs them in. It writes
 * the token straight into the database, since a password costs a tenth of a second. */
Client *site_user(Site *site, const char *id, const char *fields);
/* Signs in a user who exists. */
Client *site_sign_in(Site *site, const char *id);
Client *site_stranger(const Site *site);
/* Publishes as the admin, and returns the answer. `profile` is "strict" or "import". */
Json *site_publish(Site *site, const char *profile, const char *xml);

/* Runs SQL, with sql.h's formats. Tables are shared, so name `site->tenant`. */
#define site_sql(site, ...) site_run(site, sql_of(test_arena(), __VA_ARGS__))
/* These are for a query of one column: its first value, or all. */
#define site_count(site, ...) only_integer(site_sql(site, __VA_ARGS__))
#define site_text(site, ...) ((const char *)list_first(site_texts(site, __VA_ARGS__)))
#define site_texts(site, ...) only_column(site_sql(site, __VA_ARGS__))
const Result *site_run(Site *site, const Sql *sql);
List only_column(const Result *result);
int64_t only_integer(const Result *result);
