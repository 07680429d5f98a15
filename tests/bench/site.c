#include <stdarg.h>
#include <stdio.h>

#include "tests/bench/worker.h"
#include "tests/support/model_sketch.h"

static const char *sign_in(Bench *bench, const char *id) {
    Worker worker;
    worker_open(&worker, bench, &bench->backflow);
    const char *body =
        arena_printf(worker.arena, "{\"user\":\"%s\",\"password\":\"" BENCH_PASSWORD "\"}", id);
    const Json *answer = worker_call(&worker, "", "POST", "/login", body, 200);
    const char *header = arena_printf(bench->arena, "Authorization: Bearer %s\r\n",
                                      json_get_string(answer, "token"));
    worker_close(&worker);
    return header;
}

Bench *bench_start(Settings settings) {
    Arena *arena = arena_new();
    Bench *bench = ARENA_NEW(arena, Bench);
    *bench = (Bench){.arena = arena, .settings = settings, .sign_ins = arena_string_map(arena)};
    /* /var/tmp is on a disk, where /tmp may be in memory and commits would cost nothing. */
    const char *parent = g_getenv("TMPDIR") ? g_getenv("TMPDIR") : "/var/tmp";
    bench->folder = g_mkdtemp(arena_printf(arena, "%s/backflow-bench-XXXXXX", parent));
    if (!bench->folder) {
        bench_fail("No folder can be made in %s.", parent);
    }
    bench->backflow = backflow_start(bench, NULL);
    bench->socket = arena_printf(arena, "%s/data/mariadb/socket", bench->folder);
    bench->connection = bench_connect(bench);
    g_autofree char *pid = NULL;
    if (!g_file_get_contents(bench_sql(bench, "SELECT @@pid_file"), &pid, NULL, NULL) ||
        !string_equals(bench_sql(bench, "SELECT @@innodb_flush_log_at_trx_commit"), "1")) {
        bench_fail("MariaDB has no pid file, or its commits are not durable.");
    }
    if (settings.buffer_pool_mebibytes) {
        bench_sql(bench, "SET GLOBAL innodb_buffer_pool_size = %d * 1024 * 1024",
                  settings.buffer_pool_mebibytes);
    }
    bench->database = (pid_t)g_ascii_strtoll(pid, NULL, 10);
    bench->admin = sign_in(bench, "admin");
    return bench;
}

void bench_stop(Bench *bench) {
    mysql_close(bench->connection);
    if (server_stop(&bench->backflow) != 0) {
        bench_fail("The server did not stop cleanly: see %s.", bench->backflow.log);
    }
    g_spawn_sync(NULL, (char **)PARAMS("rm", "-rf", bench->folder), NULL, G_SPAWN_SEARCH_PATH, NULL,
                 NULL, NULL, NULL, NULL, NULL);
    arena_free(bench->arena);
}

void bench_pause(const Bench *bench) {
    if (bench->settings.pauses) {
        fputs("Prepared. Press Enter to measure.\n", stderr);
        getchar();
    }
}

void bench_add_user(Bench *bench, const char *id) {
    if (g_hash_table_contains(bench->sign_ins, id)) {
        return;
    }
    Worker worker;
    worker_open(&worker, bench, &bench->backflow);
    worker_call(&worker, bench->admin, "PUT", arena_printf(worker.arena, "/users/%s", id),
                "{\"name\":\"Benchmark user\",\"password\":\"" BENCH_PASSWORD "\"}", 200);
    worker_close(&worker);
    g_hash_table_insert(bench->sign_ins, (char *)id, (char *)sign_in(bench, id));
}

void bench_publish(Bench *bench, const char *sketch) {
    Worker worker;
    worker_open(&worker, bench, &bench->backflow);
    worker_call(&worker, arena_printf(worker.arena, "%sContent-Type: text/xml\r\n", bench->admin),
                "POST", "/models/publish", sketch_to_xml(worker.arena, sketch), 201);
    worker_close(&worker);
}

MYSQL *bench_connect(const Bench *bench) {
    MYSQL *connection = mysql_init(NULL);
    if (!mysql_real_connect(connection, NULL, "root", NULL, "backflow", 0, bench->socket, 0)) {
        bench_fail("%s", mysql_error(connection));
    }
    return connection;
}

MYSQL_RES *bench_query(Bench *bench, const char *statement) {
    if (mysql_query(bench->connection, statement) != 0) {
        bench_fail("%.500s: %s", statement, mysql_error(bench->connection));
    }
    return mysql_store_result(bench->connection);
}

const char *bench_sql(Bench *bench, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *statement = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    MYSQL_RES *result = bench_query(bench, statement);
    MYSQL_ROW row = result ? mysql_fetch_row(result) : NULL;
    const char *value = arena_copy_string(bench->arena, row ? row[0] : NULL);
    mysql_free_result(result);
    return value;
}

void bench_expect_count(Bench *bench, int64_t expected, const char *what, const char *query) {
    int64_t count = g_ascii_strtoll(bench_sql(bench, "%s", query), NULL, 10);
    if (count != expected) {
        bench_fail("There are %ld %s, not %ld: see %s.", count, what, expected, bench->folder);
    }
}
