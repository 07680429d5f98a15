/* Calls every service's `tidy` once a minute. */
#include <malloc.h>

#include "backend/server/tidy.h"
#include "backend/support/log.h"
#include "backend/support/ticker.h"

enum {
    PAUSE_MS = 60 * 1000,
    ROWS_AT_ONCE = 1000,
};

bool tidy_delete(Server *server, Sql *deletion, Error *error) {
    sql_add(deletion, " LIMIT %d", ROWS_AT_ONCE);
    const Result *result = NULL;
    do {
        result = database_run(server->database, deletion, error);
    } while (result && result->affected == ROWS_AT_ONCE && !server->is_stopping);
    return result;
}

static void tidy_all(void *server) {
    for (const ServerService *const *service = SERVICES; *service; service++) {
        Error error = {.arena = arena_new()};
        if ((*service)->tidy && !(*service)->tidy(server, error.arena, &error)) {
            log_failure(LOG_WARNING, "tidying_failed", &error, NULL);
        }
        arena_free(error.arena);
    }
    malloc_trim(0); /* or the memory that one large request took would be kept for ever */
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = ticker_start("tidy", PAUSE_MS, tidy_all, server);
    return true;
}

static void stop(void *ticker) {
    ticker_stop(ticker);
}

/* Last, so that the services whose hooks it calls outlive it. */
const ServerService tidy_service = {.stage = STAGE_CONTENT, .start = start, .stop = stop};
