#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/bench.h"

typedef struct Workload {
    const char *name;
    void (*run)(Bench *bench);
} Workload;

static const Workload WORKLOADS[] = {
    {"mix", run_mix},
    {"correlation", run_correlation},
    {"timers", run_timers},
    {"countersign", run_countersign},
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

static void require_between(const char *option, int value, int most) {
    if (value < 1 || value > most) {
        bench_fail("--%s must be from 1 to %d.", option, most);
    }
}

static Settings read_settings(int *count, char ***arguments) {
    Settings settings = {.clients = 16, .rounds = 5, .instances = 400};
    const GOptionEntry entries[] = {
        {"program", 0, 0, G_OPTION_ARG_FILENAME, &settings.program, "The backflow to run", "FILE"},
        {"clients", 0, 0, G_OPTION_ARG_INT, &settings.clients, "Clients at once (16)", "N"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &settings.rounds, "Rounds to take medians of (5)", "N"},
        {"instances", 0, 0, G_OPTION_ARG_INT, &settings.instances, "In a round of the mix (400)",
         "N"},
        {"smoke", 0, 0, G_OPTION_ARG_NONE, &settings.is_smoke, "Tiny sizes, as a test", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context =
        g_option_context_new("[mix|correlation|timers|countersign|all]...");
    g_option_context_add_main_entries(context, entries, NULL);
    GError *problem = NULL;
    if (!g_option_context_parse(context, count, arguments, &problem) || !settings.program) {
        bench_fail("%s", problem ? problem->message : "--program is missing.");
    }
    require_between("clients", settings.clients, 200);
    require_between("rounds", settings.rounds, ROUNDS_MAX);
    require_between("instances", settings.instances, 1000000);
    if (settings.is_smoke) {
        settings = (Settings){settings.program, 4, 1, 8, true};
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
    const char *const *names = count > 1 ? (const char *const *)arguments + 1 : PARAMS("mix");
    for (const char *const *name = names; *name; name++) {
        if (!is_workload(*name)) {
            bench_fail("There is no workload %s; --help lists them.", *name);
        }
    }
    mysql_library_init(0, NULL, NULL);
    for (size_t row = 0; row < G_N_ELEMENTS(WORKLOADS); row++) {
        if (g_strv_contains(names, WORKLOADS[row].name) || g_strv_contains(names, "all")) {
            Bench bench = {.arena = arena_new(), .settings = settings};
            printf("\n%s\n", WORKLOADS[row].name);
            bench_start(&bench);
            WORKLOADS[row].run(&bench);
            bench_stop(&bench);
            arena_free(bench.arena);
        }
    }
    mysql_library_end();
    g_free(settings.program);
    return 0;
}
