#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/report.h"

enum {
    CLIENTS_MAX = 200
};

typedef struct Workload {
    const char *name;
    void (*run)(Bench *bench);
} Workload;

static const Workload WORKLOADS[] = {
    {"commands", run_commands}, {"start", run_start},
    {"million", run_million},   {"records", run_records},
    {"visits", run_visits},     {"tabs", run_tabs},
    {"soak", run_soak},         {"correlation", run_correlation},
    {"timers", run_timers},     {"countersign", run_countersign},
    {"forms", run_forms},       {"replay", run_replay},
    {"growth", run_growth},     {"strain", run_strain},
    {"queries", run_queries},
};

/* The server and its MariaDB end with this process. Their folder stays, for its log. */
void bench_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _Exit(1);
}

static Settings read_settings(int *count, char ***arguments) {
    Settings settings = {
        .rounds = 5, .round_seconds = 1.5, .minutes = 10, .copies = 100, .warm_up_requests = 50000};
    const GOptionEntry entries[] = {
        {"program", 0, 0, G_OPTION_ARG_FILENAME, &settings.program, "The backflow to run", "FILE"},
        {"peer", 0, 0, G_OPTION_ARG_FILENAME, &settings.peer, "The script that runs Flowable",
         "FILE"},
        {"chart", 0, 0, G_OPTION_ARG_FILENAME, &settings.chart, "Draw the comparison", "SVG"},
        {"only", 0, 0, G_OPTION_ARG_STRING, &settings.only,
         "One script of `commands`, one dimension of `growth`, or fixed-people or accounts for `strain`",
         "serial|contract|messages|inbox|expense|signers|..."},
        {"minutes", 0, 0, G_OPTION_ARG_DOUBLE, &settings.minutes, "How long `strain` lasts (10)",
         "N"},
        {"clients", 0, 0, G_OPTION_ARG_INT, &settings.clients,
         "Clients of `commands` (64, 16 and 1)", "N"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &settings.rounds, "Rounds to take medians of (5)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &settings.round_seconds,
         "The least time of a turn in a round (1.5)", "N"},
        {"copies", 0, 0, G_OPTION_ARG_INT, &settings.copies,
         "How many times `records` and `queries` multiply their requests (100)", "N"},
        {"warm-up", 0, 0, G_OPTION_ARG_INT, &settings.warm_up_requests,
         "Requests that warm Flowable up (50000)", "N"},
        {"buffer-pool", 0, 0, G_OPTION_ARG_INT, &settings.buffer_pool_mebibytes,
         "The size of MariaDB's buffer pool (512)", "MIB"},
        {"pause", 0, 0, G_OPTION_ARG_NONE, &settings.pauses,
         "Wait for Enter once `commands`, `million` or `correlation` is prepared", NULL},
        {"smoke", 0, 0, G_OPTION_ARG_NONE, &settings.is_smoke, "Tiny sizes, as a test", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(
        "[commands|start|million|records|visits|tabs|soak|correlation|timers|countersign|forms|replay|growth|strain|queries|all]...");
    g_option_context_add_main_entries(context, entries, NULL);
    GError *problem = NULL;
    if (!g_option_context_parse(context, count, arguments, &problem) || !settings.program) {
        bench_fail("%s", problem ? problem->message : "--program is missing.");
    }
    if (settings.clients < 0 || settings.clients > CLIENTS_MAX || settings.rounds < 1 ||
        settings.rounds > ROUNDS_MAX) {
        bench_fail("--clients is from 1 to %d, and --rounds from 1 to %d.", CLIENTS_MAX,
                   ROUNDS_MAX);
    }
    if (settings.copies < 1) {
        bench_fail("--copies is at least 1.");
    }
    if (settings.is_smoke) {
        settings.clients = 4;
        settings.rounds = 1;
        settings.round_seconds = 0;
        settings.warm_up_requests = 0;
    }
    return settings;
}

static bool is_workload(const char *name) {
    for (size_t row = 0; row < G_N_ELEMENTS(WORKLOADS); row++) {
        if (string_equals(name, WORKLOADS[row].name)) {
            return true;
        }
    }
    return string_equals(name, "all");
}

int main(int count, char **arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    Settings settings = read_settings(&count, &arguments);
    const char *const *names = count > 1 ? (const char *const *)arguments + 1 : PARAMS("commands");
    for (const char *const *name = names; *name; name++) {
        if (!is_workload(*name)) {
            bench_fail("There is no workload %s; --help lists them.", *name);
        }
    }
    mysql_library_init(0, NULL, NULL);
    for (size_t row = 0; row < G_N_ELEMENTS(WORKLOADS); row++) {
        if (g_strv_contains(names, WORKLOADS[row].name) || g_strv_contains(names, "all")) {
            printf("\n## %s\n", WORKLOADS[row].name);
            Bench *bench = bench_start(settings);
            WORKLOADS[row].run(bench);
            bench_stop(bench);
        }
    }
    mysql_library_end();
    g_free(settings.program);
    g_free(settings.peer);
    g_free(settings.chart);
    g_free(settings.only);
    return 0;
}
