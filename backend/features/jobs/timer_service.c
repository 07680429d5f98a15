/* Fires the timers that are due. A timer needs no claim: its command removes it under the
 * instance's lock, so where two servers try at once, the second finds it gone. */
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/ticker.h"
#include "backend/store/store.h"

enum {
    PAUSE_MS = 200,
    TIMERS_AT_ONCE = 256,
    RETRY_AFTER_MS = 10 * 1000,
};

static Operation *firing_of(Arena *arena, const Row *timer) {
    Caller server_itself = {.tenant = row_text(timer, 2)};
    Operation *operation =
        operation_new(arena, &server_itself, row_integer(timer, 0), COMMAND_FIRE);
    operation->command.wait = (Number)row_integer(timer, 1);
    operation->context = (void *)timer;
    return operation;
}

/* It matches nothing if the timer has gone or been suspended, or if another server has counted
 * this failure. */
static bool count_failure(Server *server, const Operation *firing, Error *error) {
    int64_t attempts_left = row_integer(firing->context, 3) - 1;
    Sql *sql = sql_of(error->arena,
                      "UPDATE ru_wait SET attempts_left = %ld, is_dead = %d, due_at_ms = %ld,"
                      " last_error = LEFT(%s, 4000) WHERE instance_id = %ld AND number = %d"
                      " AND attempts_left = %ld AND NOT is_suspended",
                      attempts_left, attempts_left <= 0, clock_now_ms() + RETRY_AFTER_MS,
                      firing->error.message.english, firing->instance_id, firing->command.wait,
                      attempts_left + 1);
    const Result *result = database_run(server->database, sql, error);
    if (result && result->affected) {
        RecordId timer = {firing->instance_id, firing->command.wait};
        log_failure(LOG_WARNING, attempts_left > 0 ? "timer_failed" : "timer_dead", &firing->error,
                    PARAMS("timer", record_id_format(error->arena, timer)));
    }
    return result;
}

/* Returns whether more may be due. */
static bool fire_some(Server *server, Error *error) {
    Arena *arena = error->arena;
    Sql *sql = sql_of(arena,
                      "SELECT instance_id, number, tenant, attempts_left FROM ru_wait"
                      " FORCE INDEX (by_due) WHERE kind = 'timer' AND is_dead = 0"
                      " AND is_suspended = 0 AND due_at_ms <= %ld ORDER BY due_at_ms LIMIT %d",
                      clock_now_ms(), TIMERS_AT_ONCE);
    const Result *due = database_run(server->database, sql, error);
    if (!due) {
        return false;
    }
    List firings = {0};
    LIST_EACH (const Row, timer, due->rows) {
        list_append(arena, &firings, firing_of(arena, timer));
    }
    store_run_all(server, firings);
    bool is_available = true;
    LIST_EACH (const Operation, firing, firings) {
        const ErrorType *failure = firing->error.type;
        if (failure && failure->kind == ERROR_UNAVAILABLE) {
            is_available = false; /* which is not the timer's fault */
        } else if (failure && !count_failure(server, firing, error)) {
            return false;
        }
    }
    return is_available && firings.count > 0;
}

static void fire_all(void *context) {
    Server *server = context;
    for (bool has_more = true; has_more && !server->is_stopping;) {
        Error error = {.arena = arena_new()};
        has_more = fire_some(server, &error);
        if (error.type) {
            log_failure(LOG_DEBUG, "timers_not_read", &error, NULL);
        }
        arena_free(error.arena);
    }
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = ticker_start("timers", PAUSE_MS, fire_all, server);
    return true;
}

static void stop(void *ticker) {
    ticker_stop(ticker);
}

const ServerService timer_service = {.start = start, .stop = stop};
