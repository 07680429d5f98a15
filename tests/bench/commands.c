/* Each script on Backflow and on Flowable, in rounds that take turns with the bare UPDATE. */
#include <stdio.h>

#include "tests/bench/caseload.h"
#include "tests/bench/report.h"

static const int USUAL_CLIENTS[] = {64, 16, 1};

typedef struct Trial {
    const Script *script;
    Caseload *on_backflow;
    Caseload *on_flowable; /* NULL without the peer */
    Figures backflow;
    Figures flowable;
} Trial;

/* The trials with one number of clients. */
typedef struct Heat {
    int clients;
    Figures floor;
    List trials;
} Heat;

static List open_trials(Bench *bench, const Server *flowable) {
    List trials = {0};
    for (const Script *const *row = SCRIPTS; *row; row++) {
        const Script *script = *row;
        if (!bench->settings.only || string_equals(bench->settings.only, script->key)) {
            Trial *trial = ARENA_NEW(bench->arena, Trial);
            trial->script = script;
            trial->on_backflow = caseload_open(bench, &BACKFLOW, &bench->backflow, script);
            trial->on_flowable = flowable && !script->extras
                                     ? caseload_open(bench, &FLOWABLE, flowable, script)
                                     : NULL;
            list_append(bench->arena, &trials, trial);
        }
    }
    if (!trials.count) {
        bench_fail("There is no script %s; --help lists them.", bench->settings.only);
    }
    return trials;
}

static List plan_heats(Bench *bench, List trials) {
    int chosen = bench->settings.clients;
    List heats = {0};
    for (size_t row = 0; row < (chosen ? 1 : G_N_ELEMENTS(USUAL_CLIENTS)); row++) {
        Heat *heat = ARENA_NEW(bench->arena, Heat);
        heat->clients = chosen ? chosen : USUAL_CLIENTS[row];
        LIST_EACH (const Trial, trial, trials) {
            Trial *copy = ARENA_NEW(bench->arena, Trial);
            *copy = *trial;
            list_append(bench->arena, &heat->trials, copy);
        }
        list_append(bench->arena, &heats, heat);
    }
    return heats;
}

/* Java compiles as it runs, so Flowable gets all the scripts in turn for a good while. */
static void warm_up(const Settings *settings, const Heat *heat) {
    LIST_EACH (const Trial, trial, heat->trials) {
        caseload_run(trial->on_backflow, heat->clients, settings->round_seconds);
    }
    bool has_peer = ((const Trial *)list_first(heat->trials))->on_flowable;
    for (int count = 0; has_peer && count < settings->warm_up_requests;) {
        fprintf(stderr, "Warming Flowable up: %d of %d\n", count, settings->warm_up_requests);
        LIST_EACH (const Trial, trial, heat->trials) {
            count += trial->on_flowable
                         ? (int)caseload_run(trial->on_flowable, heat->clients, 0).jobs
                         : 0;
        }
    }
}

static void run_round(Bench *bench, Heat *heat) {
    double seconds = bench->settings.round_seconds;
    figures_add(&heat->floor, measure_floor(bench, heat->clients));
    LIST_EACH (Trial, trial, heat->trials) {
        figures_add(&trial->backflow, caseload_run(trial->on_backflow, heat->clients, seconds));
        if (trial->on_flowable) {
            figures_add(&trial->flowable, caseload_run(trial->on_flowable, heat->clients, seconds));
        }
    }
}

static void report_figures(Arena *arena, const char *label, const Figures *figures,
                           const Figures *floor) {
    if (figures->rate.count) {
        const char *parts = arena_printf(
            arena, "%s + %s", format_number(arena, series_spread(&figures->server_us).median),
            format_number(arena, series_spread(&figures->database_us).median));
        report_row(PARAMS(
            label, format_series(arena, &figures->rate), format_series(arena, &figures->median_ms),
            format_series(arena, &figures->p99_ms), format_series(arena, &figures->cpu_us), parts,
            format_ratio(arena, &figures->cpu_us, &floor->cpu_us)));
    }
}

static const Figures *figures_of(const Heat *heat, const Script *script) {
    LIST_EACH (const Trial, trial, heat->trials) {
        if (trial->script == script) {
            return &trial->backflow;
        }
    }
    return NULL;
}

static void report_expense(Arena *arena, const Heat *heat) {
    const Figures *expense = figures_of(heat, &EXPENSE);
    const Figures *contract = figures_of(heat, &CONTRACT);
    if (expense && contract) {
        printf("\nAn expense's command takes %s times the CPU of a contract's.\n",
               format_ratio(arena, &expense->cpu_us, &contract->cpu_us));
    }
}

static void report_heat(Arena *arena, const Heat *heat) {
    const char *clients = arena_printf(arena, "Clients: %d", heat->clients);
    report_heading(PARAMS(clients, "a second", "median, ms", "p99, ms", "CPU, µs",
                          "server + MariaDB", "CPU in floors"));
    report_figures(arena, "The floor", &heat->floor, &heat->floor);
    LIST_EACH (const Trial, trial, heat->trials) {
        report_figures(arena, trial->script->label, &trial->backflow, &heat->floor);
        report_figures(arena, "… on Flowable", &trial->flowable, &heat->floor);
    }
    report_heading(PARAMS(clients, "rate ÷ Flowable's", "median ÷ Flowable's", "p99 ÷ median",
                          "load generator, µs"));
    LIST_EACH (const Trial, trial, heat->trials) {
        const Figures *ours = &trial->backflow;
        report_row(PARAMS(trial->script->label,
                          format_ratio(arena, &ours->rate, &trial->flowable.rate),
                          format_ratio(arena, &ours->median_ms, &trial->flowable.median_ms),
                          format_ratio(arena, &ours->p99_ms, &ours->median_ms),
                          format_series(arena, &ours->client_us)));
    }
    report_expense(arena, heat);
}

static void draw_chart(Arena *arena, const char *path, const Heat *heat) {
    List rows = {0};
    LIST_EACH (const Trial, trial, heat->trials) {
        if (!trial->on_flowable) {
            continue;
        }
        Series ratio = series_ratio(&trial->backflow.rate, &trial->flowable.rate);
        ChartRow *row = ARENA_NEW(arena, ChartRow);
        *row = (ChartRow){trial->script->label, series_spread(&trial->backflow.rate),
                          series_spread(&trial->flowable.rate), series_spread(&ratio).median};
        list_append(arena, &rows, row);
    }
    const char *title = arena_printf(
        arena, "Requests a second from %d clients: median and range of the rounds", heat->clients);
    chart_write(arena, path, title, rows);
}

static void report_memory(const char *moment, const Bench *bench, const Server *flowable,
                          const char *field) {
    printf("\nMemory %s: Backflow %.0f MB", moment,
           memory_megabytes(bench->backflow.process, field));
    if (flowable) {
        printf(", Flowable %.0f MB", memory_megabytes(flowable->process, field));
    }
    puts(".");
}

static void check_all(List trials) {
    int on_backflow = 0;
    int on_flowable = 0;
    LIST_EACH (const Trial, trial, trials) {
        on_backflow += caseload_finish(trial->on_backflow);
        on_flowable += trial->on_flowable ? caseload_finish(trial->on_flowable) : 0;
    }
    printf("\nEvery instance ended as it should: %d on Backflow, %d on Flowable.\n", on_backflow,
           on_flowable);
}

void run_commands(Bench *bench) {
    const Settings *settings = &bench->settings;
    Server peer = settings->peer ? flowable_start(bench) : (Server){0};
    const Server *flowable = settings->peer ? &peer : NULL;
    report_memory("when idle", bench, flowable, "VmRSS");
    List trials = open_trials(bench, flowable);
    List heats = plan_heats(bench, trials);
    warm_up(settings, list_first(heats));
    bench_pause(bench);
    for (int round = 1; round <= settings->rounds; round++) {
        fprintf(stderr, "Round %d of %d\n", round, settings->rounds);
        LIST_EACH (Heat, heat, heats) {
            run_round(bench, heat);
        }
    }
    check_all(trials);
    LIST_EACH (const Heat, heat, heats) {
        report_heat(bench->arena, heat);
    }
    report_memory("at its peak", bench, flowable, "VmHWM");
    if (flowable && settings->chart) {
        draw_chart(bench->arena, settings->chart, list_first(heats));
    }
    if (flowable) {
        server_stop(flowable);
    }
}
