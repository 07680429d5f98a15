/* A whole countersign of 1,000 against one of 100, signed by one client, person after person. */
#include "tests/bench/bench.h"

static void add_signer(Worker *worker, int index) {
    worker_call(worker, worker->bench->admin, "PUT",
                arena_printf(worker->arena, "/users/s%d", index), "{\"name\":\"Benchmark signer\"}",
                200);
}

/* A whole Instance lists every open task, so a caller with many signers asks for less. */
static const char *headers_of(Worker *worker, const char *user) {
    return arena_printf(worker->arena, "%sBackflow-User: %s\r\nPrefer: return=minimal\r\n",
                        worker->bench->admin, user);
}

static void run_group(Worker *worker, int index G_GNUC_UNUSED) {
    int size = *(int *)worker->context;
    GString *body = arena_string_buffer(worker->arena);
    g_string_append(body, "{\"key\":\"vote\",\"variables\":{\"signers\":[");
    for (int signer = 0; signer < size; signer++) {
        g_string_append_printf(body, "%s\"s%d\"", signer ? "," : "", signer);
    }
    g_string_append(body, "]}}");
    const Json *answer =
        worker_call(worker, headers_of(worker, "s0"), "POST", "/instances", body->str, 201);
    const Json *tasks = json_get(answer, "tasks");
    JSON_EACH (task, tasks) {
        const char *path =
            arena_printf(worker->arena, "/tasks/%s/approve", json_get_string(task, "id"));
        answer = worker_call(worker, headers_of(worker, json_get_string(task, "assignee")), "POST",
                             path, "{}", 200);
    }
    if ((int)json_count(tasks) != size ||
        !string_equals(json_get_string(answer, "status"), "completed")) {
        bench_fail("The countersign of %d did not complete.", size);
    }
}

void run_countersign(Bench *bench) {
    int small = bench->settings.is_smoke ? 2 : 100;
    int large = 10 * small;
    run_jobs(bench, 1, large, add_signer, NULL);
    bench_publish(bench, "process vote; start > sign(each=signers onReject=group) > end");
    run_jobs(bench, 1, 1, run_group, &small);

    Series small_ms = {0};
    Series large_ms = {0};
    Series time_ratio = {0};
    Series cpu_ratio = {0};
    for (int round = 0; round < bench->settings.rounds; round++) {
        Usage few = run_jobs(bench, 1, 1, run_group, &small).usage;
        Usage many = run_jobs(bench, 1, 1, run_group, &large).usage;
        series_add(&small_ms, few.seconds * 1e3);
        series_add(&large_ms, many.seconds * 1e3);
        series_add(&time_ratio, many.seconds / few.seconds);
        series_add(&cpu_ratio,
                   (many.server_us + many.database_us) / (few.server_us + few.database_us));
    }
    report_series(arena_printf(bench->arena, "%d signers, in total, ms", small), &small_ms, 0);
    report_series(arena_printf(bench->arena, "%d signers, in total, ms", large), &large_ms, 0);
    report_series("ratio of times", &time_ratio, 1);
    report_series("ratio of CPU", &cpu_ratio, 1);
}
