/* One client's requests among 1,000,000 instances against 10,000, on two servers that take turns.
 * Every tenth instance is running, the oldest too, and each round picks among them at random. */
#include <stdio.h>

#include "tests/bench/copies.h"
#include "tests/bench/report.h"
#include "tests/bench/script.h"

enum {
    FILLING_CLIENTS = 32,
    RUNNING_ONE_IN = 10,
};

typedef struct Sample {
    List task_ids;
    List business_keys;
} Sample;

static const char *first_task(const Json *instance) {
    return json_get_string(json_first(json_get(instance, "tasks")), "id");
}

static const Json *decide(Worker *worker, const char *person, const char *task_id,
                          const char *verb) {
    return worker_call(worker, worker_as(worker, person), "POST",
                       arena_printf(worker->arena, "/tasks/%s/%s", task_id, verb),
                       "{\"comment\":\"Checked against the budget\"}", 200);
}

static void add_instance(Worker *worker, int index) {
    const char *body = arena_printf(
        worker->arena, "{\"key\":\"lease\",\"businessKey\":\"lease-%d\",\"variables\":%s}", index,
        START_VARIABLES);
    const Json *instance =
        worker_call(worker, worker_as(worker, "li"), "POST", "/instances", body, 201);
    if (index % RUNNING_ONE_IN) {
        instance = decide(worker, "manager", first_task(instance), "approve");
        decide(worker, "finance", first_task(instance), "approve");
    }
}

static void fill(Bench *bench, int count) {
    for (const char *const *person = PARAMS("li", "manager", "finance"); *person; person++) {
        bench_add_user(bench, *person);
    }
    bench_publish(bench, "process lease; start > manager > finance > end");
    run_jobs(bench, FILLING_CLIENTS, count, add_instance, NULL);
}

static const Json *move_on(Worker *worker, int index, const char *person, const char *verb) {
    const char **task_id = (const char **)&((Sample *)worker->context)->task_ids.items[index];
    const Json *instance = decide(worker, person, *task_id, verb);
    *task_id = arena_copy_string(worker->bench->arena, first_task(instance));
    return instance;
}

static void approve(Worker *worker, int index) {
    move_on(worker, index, "manager", "approve");
}

static void reject(Worker *worker, int index) {
    const Json *instance = move_on(worker, index, "finance", "reject");
    if (!string_equals(json_get_string(instance, "status"), "returned")) {
        bench_fail("Instance %s was not returned.", json_get_string(instance, "id"));
    }
}

/* The instance's pages are in memory by now. The reject keeps the manager's inbox full. */
static void approve_again(Worker *worker, int index) {
    approve(worker, index);
    worker->is_untimed = true;
    reject(worker, index);
    worker->is_untimed = false;
}

static void read_page(Worker *worker, const char *caller, const char *path, size_t row_count) {
    const Json *page = worker_call(worker, caller, "GET", path, NULL, 200);
    if (json_count(json_get(page, "items")) != row_count) {
        bench_fail("%s does not give %zu rows.", path, row_count);
    }
}

static void read_inbox(Worker *worker, int index G_GNUC_UNUSED) {
    read_page(worker, worker_as(worker, "manager"), "/tasks?summary=true&limit=20", 20);
}

static void search_by_filters(Worker *worker, int index G_GNUC_UNUSED) {
    read_page(worker, worker->bench->admin,
              "/instances?view=all&key=lease&person=finance&status=completed&limit=20", 20);
}

static void search_by_key(Worker *worker, int index) {
    const Sample *sample = worker->context;
    read_page(worker, worker->bench->admin,
              arena_printf(worker->arena, "/instances?view=all&businessKey=%s",
                           (const char *)sample->business_keys.items[index]),
              1);
}

typedef struct Probe {
    const char *label;
    Job *job;
} Probe;

static const Probe PROBES[] = {
    {"Approve", approve},
    {"Reject, after that", reject},
    {"Approve again", approve_again},
    {"First inbox page", read_inbox},
    {"Audit search by process, person and status", search_by_filters},
    {"Audit search by business key", search_by_key},
};

enum {
    PROBE_COUNT = G_N_ELEMENTS(PROBES)
};

/* In a random order. It is read once, since reading it brings those rows into memory. */
static List read_shuffled(Bench *bench, const char *query, int count) {
    List values = {0};
    MYSQL_RES *rows = bench_query(
        bench, arena_printf(bench->arena, "%s ORDER BY RAND(1) LIMIT %d", query, count));
    for (MYSQL_ROW row; (row = mysql_fetch_row(rows));) {
        list_append(bench->arena, &values, arena_copy_string(bench->arena, row[0]));
    }
    mysql_free_result(rows);
    return values;
}

typedef struct Side {
    Bench *bench;
    Sample all;
    Series median_ms[PROBE_COUNT];
    Series disk_reads[PROBE_COUNT]; /* for each request */
} Side;

static Side *open_side(Bench *bench, int sample_size) {
    Side *side = ARENA_NEW(bench->arena, Side);
    side->bench = bench;
    side->all.task_ids =
        read_shuffled(bench, "SELECT CONCAT(instance_id, '-', number) FROM ru_task", sample_size);
    side->all.business_keys =
        read_shuffled(bench, "SELECT business_key FROM hi_process", sample_size);
    return side;
}

static double count_disk_reads(Bench *bench) {
    return g_ascii_strtod(bench_sql(bench,
                                    "SELECT variable_value FROM information_schema.global_status"
                                    " WHERE variable_name = 'INNODB_BUFFER_POOL_READS'"),
                          NULL);
}

static void run_round(Side *side, int round, int size) {
    Sample sample = side->all;
    sample.task_ids.items += (size_t)round * size;
    sample.business_keys.items += (size_t)round * size;
    for (int probe = 0; probe < PROBE_COUNT; probe++) {
        double reads_before = count_disk_reads(side->bench);
        Measurement measurement = run_jobs(side->bench, 1, size, PROBES[probe].job, &sample);
        if (round > 0) { /* the first warms up */
            series_add(&side->median_ms[probe], measurement.median_ms);
            series_add(&side->disk_reads[probe],
                       (count_disk_reads(side->bench) - reads_before) / size);
        }
    }
}

static void report_sides(Arena *arena, const Side *small, const Side *large) {
    report_heading(
        PARAMS("Median, ms", "10,000 instances", "1,000,000", "ratio", "pages read from disk"));
    for (int probe = 0; probe < PROBE_COUNT; probe++) {
        const Series *before = &small->median_ms[probe];
        const Series *after = &large->median_ms[probe];
        report_row(PARAMS(PROBES[probe].label, format_series(arena, before),
                          format_series(arena, after), format_ratio(arena, after, before),
                          format_series(arena, &large->disk_reads[probe])));
    }
}

void run_million(Bench *bench) {
    int few = bench->settings.is_smoke ? 200 : 10000;
    int factor = bench->settings.is_smoke ? 3 : 100;
    int rounds = bench->settings.rounds + 1;
    int running = few / RUNNING_ONE_IN;
    Bench *crowded = bench_start(bench->settings);
    fill(bench, few);
    fill(crowded, few);
    multiply_instances(crowded, factor);
    bench_expect_count(crowded, (int64_t)few * factor, "instances",
                       "SELECT COUNT(*) FROM hi_process");

    Side *small = open_side(bench, running);
    Side *large = open_side(crowded, running);
    bench_pause(bench);
    for (int round = 0; round < rounds; round++) {
        run_round(small, round, running / rounds);
        run_round(large, round, running / rounds);
    }
    bench_expect_count(crowded, (int64_t)running * factor, "running instances",
                       "SELECT COUNT(*) FROM ru_instance");
    report_sides(bench->arena, small, large);
    printf("\nThe larger database takes %s MB, and MariaDB's buffer pool is %s MB.\n",
           bench_sql(crowded, "SELECT SUM(data_length + index_length) DIV 1000000"
                              " FROM information_schema.tables WHERE table_schema = 'backflow'"),
           bench_sql(crowded, "SELECT @@innodb_buffer_pool_size DIV 1000000"));
    bench_stop(crowded);
}
