/* Fires the timers that are due. A timer needs no claim: its command removes it under the
 * instance's lock, so where two servers try at once, the second finds it gone. */
#include "backend/platform/server/alarm.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/store/jobs.h"

enum {
    PAUSE_MS = 200,
    TIMERS_AT_ONCE = 256,
    RETRY_AFTER_MS = 10 * 1000,
};

static Operation *firing_of(Arena *arena, const Row *timer) {
    Caller server_itself = {.tenant = row_text(timer, "tenant")};
    Operation *operation =
        operation_new(arena, &server_itself, row_integer(timer, "instance_id"), COMMAND_FIRE);
    operation->command.wait = (Number)row_integer(timer, "number");
    operation->context = (void *)timer;
    return operation;
}

static bool count_failure(Server *server, const Operation *firing, Error *error) {
    int64_t attempts_left = row_integer(firing->context, "attempts_left") - 1;
    RecordId timer = {firing->instance_id, firing->command.wait};
    Sql *sql = sql_new(error->arena);
    timer_add_failure(sql, timer, attempts_left, clock_now_ms() + RETRY_AFTER_MS,
                      firing->error.message);
    const Result *result = database_run(server->database, sql, error);
    if (result && result->affected) {
        log_failure(LOG_WARNING, attempts_left > 0 ? "timer_failed" : "timer_dead", &firing->error,
                    PARAMS("timer", record_id_format(error->arena, timer)));
    }
    return result;
}

static bool fire_some(void *context, Error *error) {
    Server *server = context;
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
    return is_available && firings.count > 0 && !server->is_stopping;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    alarm_set(server, "timers", PAUSE_MS, fire_some, server);
    *state = server;
    return true;
}

static void stop(void *server) {
    alarm_clear(server, "timers");
}

const ServerService timer_service = {.start = start, .stop = stop};
