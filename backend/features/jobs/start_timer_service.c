/* Starts instances from timer start events. Each start moves its timer on in the same transaction,
 * so it happens once. Times that passed while no server ran make one start between them. */
#include "backend/people/calendar/calendar.h"
#include "backend/platform/server/alarm.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/store/jobs.h"
#include "backend/store/repository/catalog.h"

enum {
    PAUSE_MS = 500,
    TIMERS_AT_ONCE = 256,
};

static const ErrorType TIMER_MOVED_ON = {
    "timer_moved_on",
    ERROR_CONFLICT,
    {"The timer has fired already, or its process has a newer version.",
     "定时器已触发，或流程已有新版本。"},
    {"Nothing more is needed.", "无需再处理。"}};

typedef struct StartTimer {
    Server *server;
    const char *tenant;
    const Definition *definition;
    int position; /* among the process's start events */
    int64_t due_at_ms;
    int fired_count;
} StartTimer;

static const Node *start_event_of(const StartTimer *timer) {
    return timer->definition->process->scope.start_events.items[timer->position];
}

/* No instance exists yet, so it sees no variables. */
static const char *evaluate(const Expression *expression, Error *error) {
    const Json *value =
        expression_evaluate(error->arena, expression, bindings_of_object(NULL), error);
    if (!value) {
        return NULL;
    }
    return json_string(value) ? json_string(value) : json_print(error->arena, value);
}

/* `due_at_ms` gets 0 if it never fires again. */
static bool find_next_due(const StartTimer *timer, int64_t after_ms, int fired_count,
                          int64_t *due_at_ms, Error *error) {
    const Trigger *trigger = &start_event_of(timer)->trigger;
    const char *zone = timer->definition->process->time_zone;
    const TenantTime *time = tenant_time_open(timer->server, error->arena, timer->tenant, error);
    if (!time) {
        return false;
    }
    zone = zone ? zone : time->zone;
    const char *text = evaluate(trigger->timer, error);
    if (!text ||
        !timer_next_due(trigger->timer_kind, text, zone, after_ms, fired_count, due_at_ms, error)) {
        return false;
    }
    if (!trigger->timer_end) {
        return true;
    }
    const char *end = evaluate(trigger->timer_end, error);
    int64_t end_ms = 0;
    if (!end || !time_parse(end, zone, &end_ms, error)) {
        return false;
    }
    *due_at_ms = *due_at_ms > end_ms ? 0 : *due_at_ms;
    return true;
}

static bool schedule(Work *work, const Definition *definition, Error *error) {
    const Process *process = definition->process;
    Sql *sql = sql_new(work->arena);
    start_timers_add_removal(sql, work->caller.tenant, process->key);
    StartTimer timer = {
        .server = work->server, .tenant = work->caller.tenant, .definition = definition};
    for (; timer.position < (int)process->scope.start_events.count; timer.position++) {
        int64_t due_at_ms = 0;
        if (start_event_of(&timer)->trigger.kind == TRIGGER_TIMER &&
            !find_next_due(&timer, clock_now_ms(), 0, &due_at_ms, error)) {
            return false;
        }
        if (due_at_ms) {
            start_timer_add_row(sql, work->caller.tenant, definition, timer.position, due_at_ms);
        }
    }
    return work_write(work, sql, error);
}

static bool add_advance(Sql *sql, const StartTimer *timer, Error *error) {
    int64_t now_ms = clock_now_ms();
    int64_t next_ms = 0;
    int count = timer->fired_count + 1;
    if (!find_next_due(timer, timer->due_at_ms, count, &next_ms, error) ||
        (next_ms && next_ms <= now_ms && !find_next_due(timer, now_ms, count, &next_ms, error))) {
        return false;
    }
    start_timer_add_firing(sql, timer->tenant, timer->definition, timer->position,
                           timer->fired_count, next_ms);
    return true;
}

static bool lock_timer(Transaction *transaction, Operation *start, Error *error) {
    const StartTimer *timer = start->context;
    Sql *sql = sql_of(
        start->arena,
        "SELECT 1 FROM ru_start_timer WHERE tenant = %s AND process_key = %s AND position = %d"
        " AND definition_id = %s AND fired_count = %d FOR UPDATE",
        timer->tenant, timer->definition->process->key, timer->position, timer->definition->id,
        timer->fired_count);
    const Result *locked = connection_run(transaction->connection, sql, error);
    return locked && (locked->rows.count || error_raise(error, &TIMER_MOVED_ON, NULL)) &&
           catalog_check_start(transaction->server, start->arena, &start->caller,
                               start->command.start.definition, error);
}

static bool advance_timer(Transaction *transaction, Operation *start, Error *error) {
    return add_advance(transaction->writes, start->context, error);
}

/* A start that is refused, as while its process is suspended, is left out. */
static bool fire(StartTimer *timer, Error *error) {
    Arena *arena = error->arena;
    Operation *start = operation_new(arena, &(Caller){.tenant = timer->tenant}, 0, COMMAND_START);
    start->command.start.definition = timer->definition;
    start->command.start.event = start_event_of(timer);
    start->prepare = lock_timer;
    start->write = advance_timer;
    start->context = timer;
    Error failure = {.arena = arena};
    if (store_run(timer->server, start, &failure) || failure.type == &TIMER_MOVED_ON) {
        return true;
    }
    if (failure.type->kind == ERROR_UNAVAILABLE) {
        *error = failure;
        return false;
    }
    log_failure(LOG_WARNING, "timer_start_skipped", &failure,
                PARAMS("tenant", timer->tenant, "definition", timer->definition->id));
    Sql *sql = sql_new(arena);
    return add_advance(sql, timer, error) && database_run(timer->server->database, sql, error);
}

static bool fire_row(Server *server, const Row *row, Error *error) {
    Catalog catalog = catalog_open(server, error->arena, row_text(row, "tenant"));
    StartTimer timer = {.server = server,
                        .tenant = row_text(row, "tenant"),
                        .definition =
                            catalog.by_id(catalog.context, row_text(row, "definition_id"), error),
                        .position = (int)row_integer(row, "position"),
                        .due_at_ms = row_integer(row, "due_at_ms"),
                        .fired_count = (int)row_integer(row, "fired_count")};
    return timer.definition && fire(&timer, error);
}

static bool fire_all(void *context, Error *error) {
    Server *server = context;
    Sql *sql = sql_of(error->arena,
                      "SELECT tenant, definition_id, position, due_at_ms, fired_count"
                      " FROM ru_start_timer WHERE due_at_ms <= %ld ORDER BY due_at_ms LIMIT %d",
                      clock_now_ms(), TIMERS_AT_ONCE);
    const Result *due = database_run(server->database, sql, error);
    LIST_EACH (const Row, row, due ? due->rows : (List){0}) {
        Error failure = {.arena = error->arena};
        if (!server->is_stopping && !fire_row(server, row, &failure)) {
            log_failure(LOG_WARNING, "timer_start_failed", &failure, NULL);
        }
    }
    return false;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    alarm_set(server, "start timers", PAUSE_MS, fire_all, server);
    *state = server;
    return true;
}

static void stop(void *server) {
    alarm_clear(server, "start timers");
}

const ServerService start_timer_service = {.start = start, .stop = stop, .published = schedule};
