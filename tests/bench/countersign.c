/* A whole countersign of 1,000 against one of 100, signed by one client, person after person. */
#include "tests/bench/report.h"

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
    /* Whoever starts it is not one of its signers. */
    const char *initiator = arena_printf(worker->arena, "s%d", size);
    const Json *answer =
        worker_call(worker, headers_of(worker, initiator), "POST", "/instances", body->str, 201);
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
    run_jobs(bench, 1, large + 1, add_signer, NULL);
    bench_publish(bench, "process vote; start > sign(each=signers onReject=group) > end");
    run_jobs(bench, 1, 1, run_group, &small);

    Figures *few = ARENA_NEW(bench->arena, Figures);
    Figures *many = ARENA_NEW(bench->arena, Figures);
    Series few_ms = {0};
    Series many_ms = {0};
    for (int round = 0; round < bench->settings.rounds; round++) {
        figures_add(few, run_jobs(bench, 1, 1, run_group, &small));
        figures_add(many, run_jobs(bench, 1, 1, run_group, &large));
        series_add(&few_ms, 1e3 / few->rate.values[round]);
        series_add(&many_ms, 1e3 / many->rate.values[round]);
    }
    report_heading(PARAMS("A whole countersign", "100 signers", "1,000 signers", "ratio"));
    report_growth(bench->arena, "Time, ms", &few_ms, &many_ms);
    report_growth(bench->arena, "CPU, µs", &few->cpu_us, &many->cpu_us);
}
