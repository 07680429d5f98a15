#include "tests/bench/measure.h"

enum {
    UPDATES_PER_CLIENT = 200
};

/* Each client has a row of its own, so none waits for another's lock. */
static void update_row(Worker *worker, int index G_GNUC_UNUSED) {
    MYSQL *connection = ((MYSQL **)worker->context)[worker->number];
    const char *statement =
        arena_printf(worker->arena, "UPDATE bench_floor SET revision = revision + 1 WHERE id = %d",
                     worker->number);
    int64_t since_us = g_get_monotonic_time();
    if (mysql_query(connection, statement) != 0 || mysql_affected_rows(connection) != 1) {
        bench_fail("The bare UPDATE failed: %s", mysql_error(connection));
    }
    worker_record(worker, since_us);
}

Measurement measure_floor(Bench *bench, int clients) {
    bench_sql(bench, "CREATE TABLE IF NOT EXISTS bench_floor"
                     " (id INT PRIMARY KEY, revision BIGINT NOT NULL) ENGINE = InnoDB");
    bench_sql(bench, "INSERT IGNORE INTO bench_floor SELECT seq, 0 FROM seq_0_to_%d", clients);
    MYSQL **connections = ARENA_ARRAY(bench->arena, MYSQL *, clients);
    for (int number = 0; number < clients; number++) {
        connections[number] = bench_connect(bench);
    }
    Crew crew = crew_open(bench, &bench->backflow, clients);
    do {
        crew_run(&crew, clients * UPDATES_PER_CLIENT, update_row, connections);
    } while (crew_seconds(&crew) < bench->settings.round_seconds);
    Measurement measurement = crew_close(&crew);
    measurement.usage.server_us = measurement.usage.client_us;
    for (int number = 0; number < clients; number++) {
        mysql_close(connections[number]);
    }
    return measurement;
}
