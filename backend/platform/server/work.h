/* One caller's reads and writes in the database. The writes are one transaction, which commits
 * when the request succeeds. Commands on instances do not come this way: they have the store. */
#pragma once

#include "backend/platform/server/caller.h"
#include "backend/platform/server/idempotency.h"
#include "backend/platform/server/server.h"

struct Work {
    Server *server;
    Arena *arena;
    Caller caller;
    Language language;
    Idempotency idempotency; /* of the request, if it came with a key */
    Connection *connection;  /* from the first write until the end */
    List announced;
};

/* Inside the transaction if one is open, and on its own otherwise. */
const Result *work_read(Work *work, const Sql *sql, Error *error);
/* Opens the transaction if need be. Also for SELECT … FOR UPDATE. After a failure all that was
 * written is gone, so pass the failure on. */
const Result *work_write(Work *work, const Sql *sql, Error *error);
/* On commit, every server's caches of `subject` in the caller's tenant go stale. */
void work_announce(Work *work, const char *subject);

/* Calls `body` and commits. After a deadlock it calls `body` again, so that must do nothing
 * outside the database. */
bool work_run(Server *server, Arena *arena, const Caller *caller,
              bool (*body)(Work *work, void *context, Error *error), void *context, Error *error);
/* Commits now, so that what follows may wait or act on the outside. Later writes begin anew. */
bool work_commit(Work *work, Error *error);
/* Drops what has not been committed. */
void work_roll_back(Work *work);
