/* An approval after 1,000 earlier visits in its instance, against the first of a new instance. */
#include "tests/bench/report.h"

enum {
    SAMPLE_SIZE = 100
};

typedef struct Circuit {
    char *task_id;
    const char *person;
} Circuit;

static void note_task(Circuit *loop, const Json *instance) {
    g_free(loop->task_id);
    const Json *task = json_first(json_get(instance, "tasks"));
    loop->task_id = g_strdup(json_get_string(task, "id"));
    loop->person = string_equals(json_get_string(task, "assignee"), "boss") ? "boss" : "manager";
}

static void start(Worker *worker, int index) {
    note_task((Circuit *)worker->context + index,
              worker_call(worker, worker->bench->admin, "POST", "/instances",
                          "{\"key\":\"loop\",\"variables\":{\"again\":true}}", 201));
}

static void approve(Worker *worker, int index) {
    Circuit *loop = (Circuit *)worker->context + index;
    const char *path = arena_printf(worker->arena, "/tasks/%s/approve", loop->task_id);
    note_task(loop, worker_call(worker, worker_as(worker, loop->person), "POST", path, "{}", 200));
}

static void approve_the_first(Worker *worker, int index G_GNUC_UNUSED) {
    approve(worker, 0);
}

void run_visits(Bench *bench) {
    int visits = bench->settings.is_smoke ? 10 : 1000;
    int sample_size = bench->settings.is_smoke ? 2 : SAMPLE_SIZE;
    bench_add_user(bench, "manager");
    bench_add_user(bench, "boss");
    bench_publish(bench, "process loop; start > manager > boss > exclusive:choice\n"
                         "choice -[${again}]> manager; choice -[default]> end");
    Circuit old = {0};
    Circuit young[SAMPLE_SIZE] = {0};
    run_jobs(bench, 1, 1, start, &old);
    run_jobs(bench, 1, visits, approve_the_first, &old);

    Figures *first = ARENA_NEW(bench->arena, Figures);
    Figures *late = ARENA_NEW(bench->arena, Figures);
    for (int round = 0; round < bench->settings.rounds; round++) {
        run_jobs(bench, 1, sample_size, start, young);
        figures_add(first, run_jobs(bench, 1, sample_size, approve, young));
        figures_add(late, run_jobs(bench, 1, sample_size, approve_the_first, &old));
    }
    bench_expect_count(bench, visits + 2 * sample_size * bench->settings.rounds, "approved tasks",
                       "SELECT COUNT(*) FROM hi_task WHERE decision = 'approved'");
    report_heading(PARAMS("An approval", "the first", "after 1,000 visits", "ratio"));
    report_growth(bench->arena, "Median, ms", &first->median_ms, &late->median_ms);
    report_growth(bench->arena, "CPU, µs", &first->cpu_us, &late->cpu_us);
    g_free(old.task_id);
    for (int place = 0; place < sample_size; place++) {
        g_free(young[place].task_id);
    }
}
