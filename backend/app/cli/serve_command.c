#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "backend/app/cli/subcommand.h"
#include "backend/app/parts.h"
#include "backend/http/listener.h"
#include "backend/platform/database/private_mariadb.h"
#include "backend/platform/support/log.h"
#include "engine/base/memory.h"

/* The listener's threads last as long as the process, so what they read does too. */
static Server server = {.parts = &PARTS};

static bool is_ignored(int signal_number) {
    struct sigaction action;
    return sigaction(signal_number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

/* Threads inherit the mask, so these signals reach only the main thread's wait. */
static sigset_t hold_stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    /* A blocked signal arrives even if it is ignored, as this one is under nohup. */
    if (!is_ignored(SIGHUP)) {
        sigaddset(&signals, SIGHUP);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

static void wait_for_signal(const sigset_t *signals) {
    const struct timespec pause = {.tv_sec = 1};
    while (sigtimedwait(signals, NULL, &pause) < 0) {
        if (server.mariadb) {
            private_mariadb_keep_alive(server.mariadb);
        }
    }
}

static int serve(Error *error) {
    sigset_t signals = hold_stop_signals();
    /* The port comes first, so that a clash is reported before anything is written. */
    if (!listener_open(&server, error) || !server_connect(&server, false, error) ||
        !server_start(&server, NULL, error)) {
        terminal_print_error(error);
        server_close(&server);
        return EXIT_FAILURE;
    }
    listener_admit();
    const Text ready = {"Backflow is ready at", "Backflow 已就绪："};
    printf("%s %s\n", text_in(ready, terminal_language()), server.url);
    wait_for_signal(&signals);

    log_event(LOG_INFO, "stopping", NULL);
    if (!listener_drain()) {
        /* Those requests still use the services. MariaDB rolls their transactions back. */
        log_event(LOG_ERROR, "requests_abandoned", NULL);
        private_mariadb_stop(server.mariadb);
        _exit(EXIT_FAILURE);
    }
    server_close(&server);
    return EXIT_SUCCESS;
}

static int run(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    server.arena = arena_new();
    Error error = {.arena = server.arena};
    if (!options_read(server.arena, argc, argv, "- run the server", &server.options, NULL,
                      &error)) {
        terminal_print_error(&error);
        return EXIT_WRONG_CALL;
    }
    log_configure(log_level_from_name(server.options.log_level),
                  string_equals(server.options.log_format, "json"));
    memory_set_budget((size_t)server.options.memory * MEBIBYTE);
    return serve(&error);
}

const Subcommand serve_command = {
    "serve",
    {"Run the server, with its pages and its API", "运行服务器（含网页和 API）"},
    .run = run};
