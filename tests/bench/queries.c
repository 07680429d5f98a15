/* Flowable's own lists at 100,000 instances, by variable, activity and variable name, on both. */
#include <stdio.h>

#include "tests/bench/copies.h"
#include "tests/bench/report.h"
#include "tests/bench/script.h"

enum {
    FILLING_CLIENTS = 8,
    ORIGINALS = 1000,
};

#define API "/process-api"
#define BY(list, name, value)                                                                      \
    "{\"" list "\":[{\"name\":\"" name "\",\"operation\":\"equals\",\"value\":" value "}]}"

typedef struct Query {
    const char *label;
    const char *path;
    const char *body; /* NULL for a GET */
} Query;

static const Query QUERIES[] = {
    {"Running instances by a text", API "/query/process-instances",
     BY("variables", "order", "\"order-6\"")},
    {"Running instances by a number", API "/query/process-instances",
     BY("variables", "amount", "1006")},
    {"All instances by a text", API "/query/historic-process-instances",
     BY("variables", "order", "\"order-7\"")},
    {"Tasks by a text", API "/query/tasks", BY("processInstanceVariables", "order", "\"order-6\"")},
    {"Running instances by activity", API "/runtime/process-instances?activeActivityId=finance", 0},
    {"Executions by activity", API "/runtime/executions?activityId=finance", NULL},
    {"Activity history by activity", API "/history/historic-activity-instances?activityId=boss", 0},
    {"Variable history by name", API "/history/historic-variable-instances?variableName=order", 0},
};

typedef struct Side {
    const Server *server;
    const char *caller;
    const Query *query;
    int64_t total; /* of the last answer */
} Side;

static const Json *call(Worker *worker, const char *path, const char *body, int status) {
    const Side *side = worker->context;
    const char *answer =
        worker_send(worker, side->caller, body ? "POST" : "GET", path, body, status);
    return *answer ? json_parse_stored(worker->arena, answer) : NULL;
}

/* Every other instance ends. The rest are spread over the three steps. */
static void add_instance(Worker *worker, int index) {
    Arena *arena = worker->arena;
    const char *body = arena_printf(
        arena,
        "{\"processDefinitionKey\":\"serial\",\"variables\":[{\"name\":\"order\",\"value\":\"order-%d\"},"
        "{\"name\":\"amount\",\"value\":%d},{\"name\":\"title\",\"value\":\"Office lease\"},"
        "{\"name\":\"counterparty\",\"value\":\"Example Ltd\"},"
        "{\"name\":\"category\",\"value\":\"rent\"},{\"name\":\"urgent\",\"value\":false}]}",
        index, 1000 + index);
    const char *tasks = arena_printf(
        arena, API "/runtime/tasks?processInstanceId=%s",
        json_get_string(call(worker, API "/runtime/process-instances", body, 201), "id"));
    for (int approvals = index % 2 ? 3 : index % 3; approvals > 0; approvals--) {
        const Json *task = json_first(json_get(call(worker, tasks, NULL, 200), "data"));
        call(worker, arena_printf(arena, API "/runtime/tasks/%s", json_get_string(task, "id")),
             "{\"action\":\"complete\"}", 200);
    }
}

static void ask(Worker *worker, int index G_GNUC_UNUSED) {
    Side *side = worker->context;
    side->total =
        json_get_integer(call(worker, side->query->path, side->query->body, 200), "total");
}

static Measurement run_on(Bench *bench, Side *side, int clients, int count, Job *job) {
    Crew crew = crew_open(bench, side->server, clients);
    crew_run(&crew, count, job, side);
    return crew_close(&crew);
}

static void compare(Bench *bench, const Query *query, Side *sides, int side_count) {
    Series times[2] = {0};
    for (int round = 0; round <= bench->settings.rounds; round++) {
        for (int side = 0; side < side_count; side++) {
            sides[side].query = query;
            Measurement measurement = run_on(bench, &sides[side], 1, 1, ask);
            if (round > 0) { /* the first warms up */
                series_add(&times[side], cpu_per_job_us(measurement) / 1000);
            }
        }
    }
    if (sides[0].total == 0 || sides[0].total != sides[side_count - 1].total) {
        bench_fail("%s: Backflow finds %ld, and should find as many as Flowable, and some.",
                   query->label, sides[0].total);
    }
    Arena *arena = bench->arena;
    report_row(PARAMS(query->label, arena_printf(arena, "%ld", sides[0].total),
                      format_series(arena, &times[0]), format_series(arena, &times[1]),
                      format_ratio(arena, &times[0], &times[1])));
}

void run_queries(Bench *bench) {
    const Settings *settings = &bench->settings;
    int factor = settings->is_smoke ? 2 : settings->copies;
    int originals = settings->is_smoke ? 12 : ORIGINALS;
    Server peer = settings->peer ? flowable_start(bench) : (Server){0};
    Side sides[] = {{.server = &bench->backflow, .caller = bench->admin},
                    {.server = &peer, .caller = "Authorization: Basic YWRtaW46\r\n"}};
    int side_count = settings->peer ? 2 : 1;
    BACKFLOW.deploy(bench, &bench->backflow, SCRIPTS[0]);
    run_on(bench, &sides[0], FILLING_CLIENTS, originals, add_instance);
    multiply_instances(bench, factor);
    if (settings->peer) {
        FLOWABLE.deploy(bench, &peer, SCRIPTS[0]);
        run_on(bench, &sides[1], FILLING_CLIENTS, originals, add_instance);
        multiply_flowables_instances(bench, factor);
    }
    bench_pause(bench);
    printf("\n%d instances, half of them running.\n", originals * factor);
    report_heading(PARAMS("CPU for a page, ms", "found", "Backflow", "Flowable", "ratio"));
    for (const Query *query = QUERIES; query < QUERIES + G_N_ELEMENTS(QUERIES); query++) {
        compare(bench, query, sides, side_count);
    }
    if (settings->peer) {
        server_stop(&peer);
    }
}
