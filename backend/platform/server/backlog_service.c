/* The figures to raise alarms on. They describe the database, so every server reports the same. */
#include "backend/platform/server/metrics.h"
#include "backend/platform/server/server.h"
#include "backend/platform/support/clock.h"

typedef struct Gauge {
    const char *name;
    const char *help;
    const char *query; /* one number, from a range of an index; @now is the time */
} Gauge;

static const Gauge GAUGES[] = {
    {"backflow_servers", "Servers that have used this database in the last 30 seconds.",
     "SELECT COUNT(*) FROM ge_server WHERE leased_until_ms > @now"},
    {"backflow_timer_delay_seconds", "How long the oldest due timer has been waiting.",
     "SELECT GREATEST(0, @now - MIN(due_at_ms)) DIV 1000 FROM ru_wait"
     " WHERE kind = 'timer' AND is_dead = 0 AND is_suspended = 0"},
    {"backflow_dead_jobs", "Timers and jobs that have failed too often.",
     "SELECT COUNT(*) FROM ru_wait WHERE kind IN ('timer', 'worker', 'endpoint') AND is_dead = 1"},
    {"backflow_dead_messages", "Messages that could not be delivered.",
     "SELECT COUNT(*) FROM ru_message WHERE kind IN ('message', 'signal', 'unreadable')"
     " AND due_at_ms IS NULL"},
    {"backflow_outbox_waiting", "Events and mail that are still to be sent.",
     "SELECT COUNT(due_at_ms) FROM ru_outbox"},
    {"backflow_outbox_dead", "Events and mail that have been given up.",
     "SELECT COUNT(*) FROM ru_outbox WHERE due_at_ms IS NULL"},
};

/* It asks through the caches' connections, which are free even when requests have all the others.
 */
static void report(void *state, GString *metrics) {
    const Server *server = state;
    Error error = {.arena = arena_new()};
    Sql *sql = sql_of(error.arena, "SET @now = %ld", clock_now_ms());
    for (size_t i = 0; i < G_N_ELEMENTS(GAUGES); i++) {
        sql_statement(sql, "SELECT (");
        sql_add_text(sql, (SqlText){GAUGES[i].query});
        sql_add(sql, ") AS figure");
    }
    const Result *results = database_run(server->cache_database, sql, &error);
    for (size_t i = 0; results && i < G_N_ELEMENTS(GAUGES); i++) {
        metrics_add_gauge(metrics, GAUGES[i].name, GAUGES[i].help,
                          (double)row_integer(result_row(&results[i + 1]), "figure"));
    }
    arena_free(error.arena);
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = server;
    return true;
}

const ServerService backlog_service = {.start = start, .report = report};
