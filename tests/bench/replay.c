/* Running requests from start to end, against replaying a draft on them. */
#include "tests/bench/report.h"
#include "tests/support/model_sketch.h"

enum {
    REQUESTS = 10000,
    CLIENTS = 16,
    AMOUNTS = 100, /* 100, 200 and so on */
};

static const char *claim_over(Arena *arena, int limit) {
    return arena_printf(
        arena,
        "process claim(extension=`<bf:form id='f'>{\"components\": ["
        "{\"type\": \"textfield\", \"key\": \"purpose\", \"validate\": {\"required\": true}},"
        "{\"type\": \"number\", \"key\": \"amount\", \"validate\": {\"required\": true}}"
        "]}</bf:form>`); start(form=f) > manager(writes=none) > accounts(writes=none) >"
        " exclusive:size; size -[${amount > %d}]> cfo(writes=none) > payment;"
        " size -[default]> payment; payment(writes=none) > end",
        limit);
}

static int amount_of(int index) {
    return 100 * (AMOUNTS - index % AMOUNTS);
}

static void run_request(Worker *worker, int index) {
    const Json *request = worker_call(
        worker, worker_as(worker, "applicant"), "POST", "/instances",
        arena_printf(worker->arena,
                     "{\"key\":\"claim\",\"variables\":{\"purpose\":\"Travel\",\"amount\":%d}}",
                     amount_of(index)),
        201);
    for (const Json *task; (task = json_first(json_get(request, "tasks")));) {
        request = worker_call(
            worker, worker_as(worker, json_get_string(task, "assignee")), "POST",
            arena_printf(worker->arena, "/tasks/%s/approve", json_get_string(task, "id")), "{}",
            200);
    }
}

/* The draft spares the CFO the amounts up to 6,000. */
static void replay_all(Worker *worker, int index G_GNUC_UNUSED) {
    Arena *arena = worker->arena;
    int count = *(const int *)worker->context;
    const char *xml = sketch_to_xml(arena, claim_over(arena, 6000));
    int64_t unreplayed = count;
    int64_t unlisted = 0;
    for (int i = 0; i < count; i++) {
        unlisted += amount_of(i) > 5000 && amount_of(i) <= 6000;
    }
    const char *after = NULL;
    do {
        const Json *body = params_to_json(arena, PARAMS("xml", xml, "after", after));
        const Json *page = worker_call(worker, worker->bench->admin, "POST", "/models/replay",
                                       json_print(arena, body), 200);
        unreplayed -= json_get_integer(page, "replayed");
        unlisted -= (int64_t)json_count(json_get(page, "items"));
        after = json_get_string(page, "next");
    } while (after);
    if (unreplayed || unlisted) {
        bench_fail("The replay missed %ld requests and %ld differences.", unreplayed, unlisted);
    }
}

static void add_usage(Series *seconds, Series *cpu_seconds, Usage usage) {
    series_add(seconds, usage.seconds);
    series_add(cpu_seconds, (usage.server_us + usage.database_us) / G_USEC_PER_SEC);
}

void run_replay(Bench *bench) {
    Arena *arena = bench->arena;
    int count = bench->settings.is_smoke ? AMOUNTS / 2 : REQUESTS;
    for (const char *const *id = PARAMS("applicant", "manager", "accounts", "cfo", "payment"); *id;
         id++) {
        bench_add_user(bench, *id);
    }
    bench_publish(bench, claim_over(arena, 5000));
    int clients = bench->settings.clients ? bench->settings.clients : CLIENTS;
    Usage running = run_jobs(bench, clients, count, run_request, NULL).usage;
    Series *series = ARENA_ARRAY(arena, Series, 4);
    for (int round = 0; round < bench->settings.rounds; round++) {
        add_usage(&series[0], &series[1], running);
        add_usage(&series[2], &series[3], run_jobs(bench, 1, 1, replay_all, &count).usage);
    }
    report_heading(PARAMS(arena_printf(arena, "%d requests", count), "running them",
                          "replaying them", "ratio"));
    report_growth(arena, "Seconds", &series[0], &series[2]);
    report_growth(arena, "CPU, seconds", &series[1], &series[3]);
}
