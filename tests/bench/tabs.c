/* One client's commands while 2,000 people have a tab open, against none. As the pages do, each tab
 * keeps a connection and asks for its count of tasks every three seconds. */
#include <stdatomic.h>
#include <stdio.h>
#include <sys/resource.h>

#include "tests/bench/caseload.h"
#include "tests/bench/report.h"

enum {
    POLL_US = 3 * G_USEC_PER_SEC,
    POLLERS = 32,
};

typedef struct Office {
    Worker *tabs;
    GMutex *tab_locks;
    int tab_count;
    int64_t poll_us;
    int64_t opened_us;
    atomic_int next_poll;
    atomic_bool is_closing;
} Office;

static void add_person(Worker *worker, int index) {
    worker_call(worker, worker->bench->admin, "PUT",
                arena_printf(worker->arena, "/users/p%d", index), "{\"name\":\"Benchmark user\"}",
                200);
}

static void *keep_polling(void *context) {
    Office *office = context;
    while (!office->is_closing) {
        int poll = office->next_poll++;
        int64_t due_us = office->opened_us + poll * office->poll_us / office->tab_count;
        g_usleep(MAX(0, due_us - g_get_monotonic_time()));
        int number = poll % office->tab_count;
        Worker *tab = &office->tabs[number];
        g_mutex_lock(&office->tab_locks[number]);
        const char *headers =
            arena_printf(tab->arena, "%sBackflow-User: p%d\r\n", tab->bench->admin, number);
        tab->is_untimed = true;
        worker_send(tab, headers, "GET", "/api/v1/tasks/count", NULL, 200);
        /* From when it was due, so that a server which falls behind cannot hide that. */
        tab->is_untimed = false;
        worker_record(tab, due_us);
        g_mutex_unlock(&office->tab_locks[number]);
    }
    return NULL;
}

static void measure_with_tabs(Bench *bench, Caseload *contracts, int tab_count, Figures *commands,
                              Figures *polls) {
    Office office = {.tabs = ARENA_ARRAY(bench->arena, Worker, tab_count),
                     .tab_locks = ARENA_ARRAY(bench->arena, GMutex, tab_count),
                     .tab_count = tab_count,
                     .poll_us = bench->settings.is_smoke ? POLL_US / 10 : POLL_US,
                     .opened_us = g_get_monotonic_time()};
    for (int number = 0; number < tab_count; number++) {
        g_mutex_init(&office.tab_locks[number]);
        worker_open(&office.tabs[number], bench, &bench->backflow);
    }
    GThread *pollers[POLLERS];
    for (int number = 0; number < POLLERS; number++) {
        pollers[number] = g_thread_new("poller", keep_polling, &office);
    }
    g_usleep(office.poll_us);
    figures_add(commands, caseload_run(contracts, 1, (double)office.poll_us / G_USEC_PER_SEC));
    office.is_closing = true;
    for (int number = 0; number < POLLERS; number++) {
        g_thread_join(pollers[number]);
    }
    g_autoptr(GArray) latencies_us = g_array_new(false, false, sizeof(int64_t));
    for (int number = 0; number < tab_count; number++) {
        const GArray *own = office.tabs[number].latencies_us;
        g_array_append_vals(latencies_us, own->data, own->len);
        worker_close(&office.tabs[number]);
    }
    series_add(&polls->median_ms, percentile_ms(latencies_us, 50));
    series_add(&polls->p99_ms, percentile_ms(latencies_us, 99));
}

void run_tabs(Bench *bench) {
    Arena *arena = bench->arena;
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    int tab_count = bench->settings.is_smoke ? 40 : 2000;
    run_jobs(bench, 1, tab_count, add_person, NULL);
    Caseload *contracts = caseload_open(bench, &BACKFLOW, &bench->backflow, &CONTRACT);

    Figures *alone = ARENA_NEW(arena, Figures);
    Figures *among_tabs = ARENA_NEW(arena, Figures);
    Figures *polls = ARENA_NEW(arena, Figures);
    for (int round = 0; round < bench->settings.rounds; round++) {
        figures_add(alone, caseload_run(contracts, 1, bench->settings.round_seconds));
        measure_with_tabs(bench, contracts, tab_count, among_tabs, polls);
    }
    caseload_finish(contracts);
    report_heading(PARAMS("One client's commands", "no tab", "2,000 tabs", "ratio"));
    report_growth(arena, "Median, ms", &alone->median_ms, &among_tabs->median_ms);
    report_growth(arena, "p99, ms", &alone->p99_ms, &among_tabs->p99_ms);
    printf("\nA tab's poll: median %s ms, p99 %s ms.\n", format_series(arena, &polls->median_ms),
           format_series(arena, &polls->p99_ms));
}
