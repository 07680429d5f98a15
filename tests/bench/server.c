#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tests/support/model_sketch.h"

#define PASSWORD "a password for the benchmark"
#define READY "Backflow is ready at http://127.0.0.1:"

static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void spawn(Bench *bench, const char *log_path) {
    const char *data = arena_printf(bench->arena, "%s/data", bench->folder);
    const char *const *command =
        PARAMS(bench->settings.program, "serve", "--listen", "127.0.0.1:0", "--data", data);
    /* Nothing is inherited, so that no BACKFLOW_DB can point the load at a real database. */
    const char *const *environment =
        PARAMS("BACKFLOW_ADMIN_PASSWORD=" PASSWORD,
               arena_printf(bench->arena, "PATH=%s", g_getenv("PATH")));
    int log = open(log_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    GError *problem = NULL;
    if (!g_spawn_async_with_fds(NULL, (char **)command, (char **)environment,
                                G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL, &bench->server,
                                -1, log, log, &problem)) {
        bench_fail("%s", problem->message);
    }
    close(log);
}

static void await_ready(Bench *bench, const char *log_path) {
    while (bench->port == 0) {
        g_usleep(5 * G_TIME_SPAN_MILLISECOND);
        g_autofree char *log = NULL;
        g_file_get_contents(log_path, &log, NULL, NULL);
        const char *line = log ? strstr(log, READY) : NULL;
        if (line && strchr(line, '\n')) {
            bench->port = (int)g_ascii_strtoll(line + strlen(READY), NULL, 10);
        } else if (waitpid(bench->server, NULL, WNOHANG) != 0) {
            bench_fail("The server did not start:\n%s", log);
        }
    }
}

static const char *sign_in(Bench *bench, const char *id) {
    Worker worker;
    worker_open(&worker, bench);
    const char *body =
        arena_printf(worker.arena, "{\"user\":\"%s\",\"password\":\"" PASSWORD "\"}", id);
    const Json *answer = worker_call(&worker, "", "POST", "/login", body, 200);
    const char *header = arena_printf(bench->arena, "Authorization: Bearer %s\r\n",
                                      json_get_string(answer, "token"));
    worker_close(&worker);
    return header;
}

void bench_start(Bench *bench) {
    /* /var/tmp is on a disk, where /tmp may be in memory and commits would cost nothing. */
    const char *parent = g_getenv("TMPDIR") ? g_getenv("TMPDIR") : "/var/tmp";
    bench->folder = g_mkdtemp(arena_printf(bench->arena, "%s/backflow-bench-XXXXXX", parent));
    if (!bench->folder) {
        bench_fail("No folder can be made in %s.", parent);
    }
    const char *log_path = arena_printf(bench->arena, "%s/log", bench->folder);
    int64_t since_us = g_get_monotonic_time();
    spawn(bench, log_path);
    await_ready(bench, log_path);
    bench->start_seconds = (double)(g_get_monotonic_time() - since_us) / G_USEC_PER_SEC;

    bench->connection = bench_connect(bench);
    g_autofree char *pid = NULL;
    if (!g_file_get_contents(bench_sql(bench, "SELECT @@pid_file"), &pid, NULL, NULL) ||
        !string_equals(bench_sql(bench, "SELECT @@innodb_flush_log_at_trx_commit"), "1")) {
        bench_fail("MariaDB has no pid file, or its commits are not durable.");
    }
    bench->database = (pid_t)g_ascii_strtoll(pid, NULL, 10);
    bench->admin = sign_in(bench, "admin");
}

void bench_stop(Bench *bench) {
    mysql_close(bench->connection);
    int status = 0;
    kill(bench->server, SIGTERM);
    if (waitpid(bench->server, &status, 0) < 0 || status != 0) {
        bench_fail("The server did not stop cleanly: see %s/log.", bench->folder);
    }
    g_spawn_sync(NULL, (char **)PARAMS("rm", "-rf", bench->folder), NULL, G_SPAWN_SEARCH_PATH, NULL,
                 NULL, NULL, NULL, NULL, NULL);
}

const char *bench_user(Bench *bench, const char *id) {
    Worker worker;
    worker_open(&worker, bench);
    worker_call(&worker, bench->admin, "PUT", arena_printf(worker.arena, "/users/%s", id),
                "{\"name\":\"Benchmark user\",\"password\":\"" PASSWORD "\"}", 200);
    worker_close(&worker);
    return sign_in(bench, id);
}

void bench_publish(Bench *bench, const char *sketch) {
    Worker worker;
    worker_open(&worker, bench);
    worker_call(&worker, bench->admin, "POST", "/models/publish",
                sketch_to_xml(worker.arena, sketch), 201);
    worker_close(&worker);
}

MYSQL *bench_connect(const Bench *bench) {
    g_autofree char *socket = g_strdup_printf("%s/data/mariadb/socket", bench->folder);
    MYSQL *connection = mysql_init(NULL);
    if (!mysql_real_connect(connection, NULL, "root", NULL, "backflow", 0, socket, 0)) {
        bench_fail("%s", mysql_error(connection));
    }
    return connection;
}

const char *bench_sql(Bench *bench, const char *statement) {
    if (mysql_query(bench->connection, statement) != 0) {
        bench_fail("%s: %s", statement, mysql_error(bench->connection));
    }
    MYSQL_RES *result = mysql_store_result(bench->connection);
    MYSQL_ROW row = result ? mysql_fetch_row(result) : NULL;
    const char *value = arena_copy_string(bench->arena, row ? row[0] : NULL);
    mysql_free_result(result);
    return value;
}
