/* 10,000 timers that fall due at one instant. Each firing opens a task, so a second would show. */
#include <stdio.h>

#include "engine/base/time.h"
#include "tests/bench/measure.h"

enum {
    FIRING_SECONDS_MAX = 600,
    CLIENTS = 16,
    LONE_NOTICE_MS = 300,
};

typedef struct Batch {
    const char *start_body;
    char **instance_ids;
} Batch;

static int64_t now_ms(void) {
    return g_get_real_time() / 1000;
}

static void start_instance(Worker *worker, int index) {
    Batch *batch = worker->context;
    const Json *instance =
        worker_call(worker, worker->bench->admin, "POST", "/instances", batch->start_body, 201);
    if (batch->instance_ids) {
        batch->instance_ids[index] = g_strdup(json_get_string(instance, "id"));
    }
}

static void check_instance(Worker *worker, int index) {
    g_autofree char *id = ((Batch *)worker->context)->instance_ids[index];
    const Json *instance = worker_call(worker, worker->bench->admin, "GET",
                                       arena_printf(worker->arena, "/instances/%s", id), NULL, 200);
    int fired = 0;
    JSON_EACH (task, json_get(instance, "tasks")) {
        fired += string_equals(json_get_string(task, "activityId"), "fired");
    }
    if (fired != 1) {
        bench_fail("The timer of instance %s fired %d times.", id, fired);
    }
}

static double start_all(Bench *bench, Batch *batch, int count, int64_t due_at_ms) {
    batch->start_body =
        arena_printf(bench->arena, "{\"key\":\"alarm\",\"variables\":{\"at\":\"%s\"}}",
                     time_format(bench->arena, due_at_ms));
    return run_jobs(bench, CLIENTS, count, start_instance, batch).usage.seconds;
}

static void await_firing(Bench *bench, int64_t due_at_ms) {
    const char *query =
        arena_printf(bench->arena,
                     "SELECT 1 FROM ru_wait WHERE kind = 'timer' AND is_dead = FALSE"
                     " AND is_suspended = FALSE AND due_at_ms < %ld LIMIT 1",
                     due_at_ms + 2 * FIRING_SECONDS_MAX * 1000L);
    while (bench_sql(bench, "%s", query)) {
        if (now_ms() > due_at_ms + FIRING_SECONDS_MAX * 1000L) {
            bench_fail("Some timers have not fired after %d seconds.", FIRING_SECONDS_MAX);
        }
        g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    }
}

/* It includes the wait for the next look at the database. */
static int64_t longest_lone_delay_ms(Bench *bench, int count) {
    int64_t longest_ms = 0;
    for (int number = 0; number < count; number++) {
        int64_t due_at_ms = now_ms() + LONE_NOTICE_MS;
        start_all(bench, &(Batch){0}, 1, due_at_ms);
        await_firing(bench, due_at_ms);
        int64_t delay_ms = now_ms() - due_at_ms;
        longest_ms = MAX(longest_ms, delay_ms);
    }
    return longest_ms;
}

void run_timers(Bench *bench) {
    int count = bench->settings.is_smoke ? 20 : 10000;
    bench_publish(bench, "process alarm; start > waiting > end\n"
                         "boundary:ring(on=waiting date=${at} interrupting=false) > fired > end");
    int lone_count = bench->settings.is_smoke ? 1 : 30;
    printf("\nOf %d timers set one at a time, the latest fired within %ld ms of its time.\n",
           lone_count, longest_lone_delay_ms(bench, lone_count));

    /* A tenth as many, due in a year, show how long it will take to set the real ones. */
    Batch batch = {0};
    double trial_seconds = start_all(bench, &batch, count / 10, now_ms() + 365 * 86400000L);
    int64_t due_at_ms = now_ms() + (int64_t)(trial_seconds * 20 * 1000) + 1000;
    batch.instance_ids = ARENA_ARRAY(bench->arena, char *, count);
    start_all(bench, &batch, count, due_at_ms);
    int64_t spare_ms = due_at_ms - now_ms();
    if (spare_ms < 0 && !bench->settings.is_smoke) {
        bench_fail("The timers fell due before all were set. Run it again on a quieter machine.");
    }
    g_usleep(MAX(spare_ms, 0) * G_TIME_SPAN_MILLISECOND);

    Usage start = usage_now(bench, &bench->backflow);
    await_firing(bench, due_at_ms);
    Usage usage = usage_since(bench, &bench->backflow, start);
    run_jobs(bench, CLIENTS, count, check_instance, &batch);
    printf("\n%d timers fired exactly once, the last %.1f s after they fell due, at %.0f µs of CPU"
           " each.\n",
           count, usage.seconds, (usage.server_us + usage.database_us) / count);
}
