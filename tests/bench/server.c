#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"

static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void spawn(Arena *arena, Server *server, const char *const *command) {
    /* Nothing else is inherited, so that no BACKFLOW_DB can point the load at a real database. */
    const char *const *environment = PARAMS("BACKFLOW_ADMIN_PASSWORD=" BENCH_PASSWORD,
                                            arena_printf(arena, "PATH=%s", g_getenv("PATH")));
    int log = open(server->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    GError *problem = NULL;
    if (!g_spawn_async_with_fds(NULL, (char **)command, (char **)environment,
                                G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL, &server->process,
                                -1, log, log, &problem)) {
        bench_fail("%s", problem->message);
    }
    close(log);
}

Server server_start(Bench *bench, const char *const *command, const char *ready) {
    int64_t since_us = g_get_monotonic_time();
    Server server = {.log = arena_printf(bench->arena, "%s/%ld.log", bench->folder, since_us)};
    spawn(bench->arena, &server, command);
    while (server.port == 0) {
        g_usleep(5 * G_TIME_SPAN_MILLISECOND);
        g_autofree char *log = NULL;
        g_file_get_contents(server.log, &log, NULL, NULL);
        const char *line = log ? strstr(log, ready) : NULL;
        if (line && strchr(line, '\n')) {
            server.port = (int)g_ascii_strtoll(line + strlen(ready), NULL, 10);
        } else if (waitpid(server.process, NULL, WNOHANG) != 0) {
            bench_fail("%s did not start:\n%s", command[0], log);
        }
    }
    server.start_seconds = (double)(g_get_monotonic_time() - since_us) / G_USEC_PER_SEC;
    return server;
}

int server_stop(const Server *server) {
    int status = -1;
    kill(server->process, SIGTERM);
    waitpid(server->process, &status, 0);
    return status;
}

Server backflow_start(Bench *bench, const char *database) {
    const char *data = arena_printf(bench->arena, "%s/data", bench->folder);
    return server_start(bench,
                        PARAMS(bench->settings.program, "serve", "--listen", "127.0.0.1:0",
                               "--data", data, database ? "--db" : NULL, database),
                        "Backflow is ready at http://127.0.0.1:");
}

double memory_megabytes(pid_t process, const char *field) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", process);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, field) : NULL;
    if (!line) {
        bench_fail("%s has no %s.", path, field);
    }
    return g_ascii_strtod(line + strlen(field) + 1, NULL) * 1024 / 1e6;
}

void memory_forget_peak(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/clear_refs", process);
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0 || write(file, "5", 1) != 1) {
        bench_fail("%s cannot be written.", path);
    }
    close(file);
}
