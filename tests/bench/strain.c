/* 64 clients send each route its costliest request, to a server that is capped at 512 MiB, while
 * somebody else approves small requests. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "tests/bench/demands.h"
#include "tests/bench/report.h"

enum {
    CLIENTS = 64,
    CAP_MEBIBYTES = 512,
    QUIET_SECONDS = 20,
    APPROVER_PAUSE_MS = 20,
    WATCH_PAUSE_MS = 10,
};

typedef struct Strain {
    Bench *bench;
    Stock stock;
    List demands;
    atomic_size_t next; /* the clients go through them together */
    int64_t until_us;
    int small_put_off;
    double writable_megabytes; /* the most that was seen, with the stacks */
} Strain;

static void keep_calling(Worker *worker, int index G_GNUC_UNUSED) {
    Strain *strain = worker->context;
    for (;;) {
        size_t next = strain->next++;
        if (g_get_monotonic_time() >= strain->until_us &&
            (!worker->bench->settings.is_smoke || next >= strain->demands.count)) {
            return;
        }
        /* A large prime spreads neighbouring routes, which are often alike, over the round. */
        Demand *demand = strain->demands.items[next * 7919 % strain->demands.count];
        demand_send(worker, &strain->stock, demand, strain->until_us);
    }
}

/* It is sent again after a 503, and any other failure ends the run. */
static const Json *insist(Worker *worker, const char *user, const char *path, const char *body) {
    Strain *strain = worker->context;
    int status = 0;
    while ((status = worker_try(worker, worker_as(worker, user), "POST", path, body)) == 503) {
        strain->small_put_off++;
        g_usleep(REFUSED_PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    }
    if (status != 200 && status != 201) {
        bench_fail("%s answered %d: see %s.", path, status, worker->server->log);
    }
    return json_parse_stored(worker->arena, strstr(worker->buffer->str, "\r\n\r\n"));
}

/* Only the approvals are timed. */
static void keep_approving(Worker *worker, int index G_GNUC_UNUSED) {
    const Strain *strain = worker->context;
    do {
        worker->is_untimed = true;
        const Json *request =
            insist(worker, "applicant", "/api/v1/instances", "{\"key\":\"small\"}");
        const char *task = json_get_string(json_first(json_get(request, "tasks")), "id");
        g_usleep(APPROVER_PAUSE_MS * G_TIME_SPAN_MILLISECOND);
        int64_t since_us = g_get_monotonic_time();
        insist(worker, "approver", arena_printf(worker->arena, "/api/v1/tasks/%s/approve", task),
               "{}");
        worker->is_untimed = false;
        worker_record(worker, since_us);
    } while (g_get_monotonic_time() < strain->until_us);
}

static void *watch_memory(void *context) {
    Strain *strain = context;
    pid_t server = strain->bench->backflow.process;
    while (g_get_monotonic_time() < strain->until_us) {
        strain->writable_megabytes =
            MAX(strain->writable_megabytes, memory_megabytes(server, "VmData"));
        g_usleep(WATCH_PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    }
    return NULL;
}

static void *call_from_all(void *context) {
    Strain *strain = context;
    GThread *watcher = g_thread_new("watcher", watch_memory, strain);
    Crew crew = crew_open(strain->bench, &strain->bench->backflow, CLIENTS);
    crew_run(&crew, CLIENTS, keep_calling, strain);
    for (int i = 0; i < CLIENTS; i++) {
        worker_close(&crew.workers[i]);
    }
    g_free(crew.workers);
    g_thread_join(watcher);
    return NULL;
}

static void measure(Strain *strain, const char *label, double seconds, bool is_strained) {
    Bench *bench = strain->bench;
    Arena *arena = bench->arena;
    strain->until_us =
        g_get_monotonic_time() + (int64_t)(bench->settings.is_smoke ? 0 : seconds * 1e6);
    GThread *clients = is_strained ? g_thread_new("clients", call_from_all, strain) : NULL;
    Crew crew = crew_open(bench, &bench->backflow, 1);
    crew_run(&crew, 1, keep_approving, strain);
    double count = crew.workers[0].latencies_us->len;
    if (clients) {
        g_thread_join(clients);
    }
    Measurement approvals = crew_close(&crew);
    double load = 0;
    getloadavg(&load, 1);
    report_row(PARAMS(label, format_number(arena, count), format_number(arena, approvals.median_ms),
                      format_number(arena, approvals.p99_ms),
                      format_number(arena, approvals.usage.server_us / 1e6),
                      format_number(arena, approvals.usage.database_us / 1e6),
                      format_number(arena, memory_megabytes(bench->backflow.process, "VmHWM")),
                      format_number(arena, load)));
}

/* The kernel counts all of each thread's stack, of which little is ever touched. So that is added,
 * and the peak of resident memory is checked too. AddressSanitizer maps terabytes. Returns the
 * megabytes that were added. */
static double cap(const Bench *bench) {
    pid_t server = bench->backflow.process;
    double untouched = memory_megabytes(server, "VmData") - memory_megabytes(server, "RssAnon");
    rlim_t limit = (rlim_t)(untouched * 1e6) + ((rlim_t)CAP_MEBIBYTES << 20);
    if (!bench->settings.is_smoke &&
        prlimit(server, RLIMIT_DATA, &(struct rlimit){limit, limit}, NULL) != 0) {
        bench_fail("The server cannot be capped.");
    }
    return untouched;
}

static void report_calls(const Strain *strain) {
    Arena *arena = strain->bench->arena;
    report_heading(PARAMS("Route", "done", "503", "refused", "first with"));
    int legal_count = 0;
    LIST_EACH (const Demand, call, strain->demands) {
        report_row(PARAMS(call->route, arena_printf(arena, "%d", call->done),
                          arena_printf(arena, "%d", call->put_off),
                          arena_printf(arena, "%d", call->refused),
                          call->first_refusal ? call->first_refusal : ""));
        legal_count += call->done > 0;
        g_free(call->first_refusal);
    }
    printf("\n%d of %zu routes did what they were asked at least once.\n", legal_count,
           strain->demands.count);
}

static void add_accounts(Bench *bench) {
    Worker worker;
    worker_open(&worker, bench, &bench->backflow);
    for (int number = 0; number < CLIENTS; number++) {
        const char *id = arena_printf(bench->arena, CLIENT_ACCOUNT, number);
        bench_add_user(bench, id);
        worker_call(&worker, bench->admin, "PUT", arena_printf(bench->arena, "/users/%s", id),
                    "{\"roles\":[\"designer\",\"auditor\",\"admin\",\"service\"]}", 200);
    }
    worker_close(&worker);
}

void run_strain(Bench *bench) {
    double untouched = cap(bench);
    bench_add_user(bench, "applicant");
    bench_add_user(bench, "approver");
    if (string_equals(bench->settings.only, "accounts")) {
        add_accounts(bench);
    }
    Strain strain = {bench, .stock = stock_up(bench)};
    strain.demands = demands_make(bench, &strain.stock);
    report_heading(PARAMS("Approvals", "count", "median, ms", "p99, ms", "server's CPU, s",
                          "MariaDB's", "peak memory, MB", "load average"));
    measure(&strain, "Quiet", QUIET_SECONDS, false);
    measure(&strain, "Under strain", 60 * bench->settings.minutes, true);
    measure(&strain, "Quiet again", QUIET_SECONDS, false);
    printf("\nSmall commands that got a 503: %d.\n", strain.small_put_off);
    printf("The most that was seen to count against the cap: %.0f MB.\n",
           MAX(0, strain.writable_megabytes - untouched));
    report_calls(&strain);
    if (!bench->settings.is_smoke && memory_megabytes(bench->backflow.process, "VmHWM") * 1e6 >
                                         (double)CAP_MEBIBYTES * 1024 * 1024) {
        bench_fail("The server held more than %d MiB.", CAP_MEBIBYTES);
    }
}
