/* Pages of records and searches for words among 1,000,000 requests against 10,000, an export of
 * 100,000, and what the index of fields adds to a command. */
#include <stdio.h>

#include "tests/bench/copies.h"
#include "tests/bench/report.h"

enum {
    FILLING_CLIENTS = 32,
    PAGE_ROWS = 20,
    EXPORTED = 100000,
};

#define FORM                                                                                       \
    "{\"type\":\"default\",\"components\":[{\"type\":\"textfield\",\"key\":\"reason\"},"           \
    "{\"type\":\"number\",\"key\":\"amount\"},{\"type\":\"textfield\",\"key\":\"kind\"},"          \
    "{\"type\":\"datetime\",\"subtype\":\"date\",\"key\":\"day\"}]}"
#define RECORDS "/processes/claim/records?limit=20"

typedef struct Filling {
    const char *key;
    int count;
} Filling;

/* Each amount below the count is used once, in a scattered order. */
static void add_request(Worker *worker, int index) {
    static const char *const CITIES[] = {"上海", "北京", "深圳", "成都", "杭州"};
    const Filling *filling = worker->context;
    const char *body =
        arena_printf(worker->arena,
                     "{\"key\":\"%s\",\"variables\":{\"reason\":\"去%s拜访客户\",\"amount\":%d.50,"
                     "\"kind\":\"k%d\",\"day\":\"2026-%02d-%02d\"}}",
                     filling->key, CITIES[index % 5], (int)(index * 7919L % filling->count),
                     index % 7, 1 + index % 12, 1 + index % 28);
    const Json *instance =
        worker_call(worker, worker_as(worker, "li"), "POST", "/instances", body, 201);
    const char *task = json_get_string(json_first(json_get(instance, "tasks")), "id");
    worker_call(worker, worker_as(worker, "manager"), "POST",
                arena_printf(worker->arena, "/tasks/%s/approve", task), "{}", 200);
}

static double fill(Bench *bench, const char *key, int count) {
    return cpu_per_job_us(
        run_jobs(bench, FILLING_CLIENTS, count, add_request, &(Filling){key, count}));
}

static void prepare(Bench *bench) {
    bench_add_user(bench, "li");
    bench_add_user(bench, "manager");
    bench_publish(bench, "process plain; start > manager > end");
    bench_publish(bench,
                  "process claim(extension=`<bf:form id='f'><![CDATA[" FORM "]]></bf:form>`)\n"
                  "start(form=f) > manager > end");
}

typedef struct Probe {
    const char *label;
    const char *path;
    size_t row_count;
} Probe;

static const Probe PROBES[] = {
    {"Records of one kind", RECORDS "&where=kind%3D%22k3%22", PAGE_ROWS},
    {"Records above an amount, in some months",
     RECORDS "&where=amount%3E50%20and%20day%3E%3Ddate(%222026-07-01%22)", PAGE_ROWS},
    {"Records below an amount, by amount", RECORDS "&where=amount%3C5000&sort=amount&order=desc",
     PAGE_ROWS},
    {"A filter that finds nothing", RECORDS "&where=amount%3C0", 0},
    {"Search for a common word", "/instances?limit=20&q=%E4%B8%8A%E6%B5%B7", PAGE_ROWS},
    {"Search for a word that nobody has", "/instances?limit=20&q=%E4%B8%8A%E6%B5%B7%E5%8D%97", 0},
};

static void read_page(Worker *worker, int index G_GNUC_UNUSED) {
    const Probe *probe = worker->context;
    const Json *page = worker_call(worker, worker->bench->admin, "GET", probe->path, NULL, 200);
    if (json_count(json_get(page, "items")) != probe->row_count) {
        bench_fail("%s does not give %zu rows.", probe->path, probe->row_count);
    }
}

static void report_pages(Bench *small, Bench *large, const char *large_size) {
    report_heading(PARAMS("CPU for a page, µs", "few requests", large_size, "ratio"));
    for (const Probe *probe = PROBES; probe < PROBES + G_N_ELEMENTS(PROBES); probe++) {
        Series costs[2] = {0};
        for (int round = 0; round <= small->settings.rounds; round++) {
            for (int side = 0; side < 2; side++) {
                Measurement measurement =
                    run_jobs(side ? large : small, 1, small->settings.is_smoke ? 2 : 60, read_page,
                             (Probe *)probe);
                if (round > 0) { /* the first warms up */
                    series_add(&costs[side], cpu_per_job_us(measurement));
                }
            }
        }
        report_growth(small->arena, probe->label, &costs[0], &costs[1]);
    }
}

static void export_below(Worker *worker, int index G_GNUC_UNUSED) {
    worker_send(worker, worker->bench->admin, "GET",
                arena_printf(worker->arena,
                             "/api/v1/processes/claim/records.xlsx?where=amount%%3C%d",
                             *(int *)worker->context),
                NULL, 200);
}

static void report_export(Bench *bench, int amount, int factor) {
    memory_forget_peak(bench->backflow.process);
    Measurement export = run_jobs(bench, 1, 1, export_below, &amount);
    bench_expect_count(
        bench, (int64_t)amount * factor, "exported requests",
        "SELECT JSON_VALUE(details, '$.requests') FROM ge_audit_log WHERE action = 'records.exported'");
    printf(
        "\nAn export of %d requests takes %.1f s of CPU, and the server's memory peaks at %.0f MB.\n",
        amount * factor, cpu_per_job_us(export) / 1e6,
        memory_megabytes(bench->backflow.process, "VmHWM"));
}

void run_records(Bench *bench) {
    int few = bench->settings.is_smoke ? 200 : 10000;
    int factor = bench->settings.is_smoke ? 3 : bench->settings.copies;
    Bench *crowded = bench_start(bench->settings);
    prepare(bench);
    prepare(crowded);
    double indexed_us = fill(bench, "claim", few);
    fill(crowded, "claim", few);
    multiply_tables(crowded, factor,
                    PARAMS("hi_process", "hi_instance", "hi_task", "hi_field", "hi_term"));
    bench_pause(bench);
    report_pages(bench, crowded, arena_printf(bench->arena, "%d", few * factor));
    report_export(crowded, MIN(few, EXPORTED / factor), factor);
    bench_stop(crowded);
    double plain_us = fill(bench, "plain", few);
    printf(
        "A start and an approval take %.0f µs of CPU with a form of four indexed fields, and %.0f µs"
        " with none: %.2f times as much.\n",
        indexed_us, plain_us, indexed_us / plain_us);
}
