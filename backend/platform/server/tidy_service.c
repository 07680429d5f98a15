/* Calls every service's `tidy` just after the start, and then once a minute. */
#include <malloc.h>

#include "backend/platform/server/tidy.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/ticker.h"

enum {
    TICK_MS = 1000,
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

typedef struct Tidier {
    Server *server;
    Ticker *ticker;
    int64_t due_ms;
} Tidier;

static void tidy_all(Server *server) {
    for (const ServerService *const *service = server->parts->services; *service; service++) {
        Error error = {.arena = arena_new()};
        if ((*service)->tidy && !(*service)->tidy(server, error.arena, &error)) {
            log_failure(LOG_WARNING, "tidying_failed", &error, NULL);
        }
        arena_free(error.arena);
    }
    malloc_trim(0); /* or the memory that one large request took would be kept for ever */
}

static void tick(void *state) {
    Tidier *tidier = state;
    if (clock_steady_ms() >= tidier->due_ms) {
        tidy_all(tidier->server);
        tidier->due_ms = clock_steady_ms() + PAUSE_MS;
    }
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    Tidier *tidier = *state = ARENA_NEW(server->arena, Tidier);
    tidier->server = server;
    tidier->ticker = ticker_start("tidy", TICK_MS, tick, tidier);
    return true;
}

static void stop(void *tidier) {
    ticker_stop(((Tidier *)tidier)->ticker);
}

/* Last, so that the services whose hooks it calls outlive it. */
const ServerService tidy_service = {.start = start, .stop = stop};
