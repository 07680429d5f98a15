/* Starts, approvals and rejects on two models, in rounds that alternate with the bare UPDATE. */
#include "tests/bench/bench.h"

static const char MODELS[] =
    "process serial; start > manager > finance > end\n"
    "process contract; start > manager > parallel:fork(rejectScope=whole) > legal, finance\n"
    "legal, finance > parallel:join > sign(each=signers onReject=group) > boss > end";
static const char VARIABLES[] =
    "{\"title\":\"Office lease\",\"counterparty\":\"Example Ltd\",\"amount\":12800.50,"
    "\"category\":\"rent\",\"urgent\":false,\"signers\":[\"s1\",\"s2\",\"s3\"]}";
static const char *const PEOPLE[] = {"li", "manager", "finance", "legal", "s1", "s2", "s3", "boss"};

typedef struct Script {
    const char *key;
    const char *const *people; /* who acts next; a leading ! rejects */
    size_t operation_count;
} Script;

static const Script SCRIPTS[] = {
    {"serial", PARAMS("manager", "!finance", "manager", "finance"), 5},
    {"contract",
     PARAMS("manager", "!finance", "manager", "legal", "finance", "s1", "s2", "s3", "boss"), 10},
};

typedef struct Mix {
    GHashTable *headers; /* by person */
    char **instance_ids;
} Mix;

static const char *task_of(const Json *instance, const char *person) {
    JSON_EACH (task, json_get(instance, "tasks")) {
        if (string_equals(json_get_string(task, "assignee"), person)) {
            return json_get_string(task, "id");
        }
    }
    bench_fail("Instance %s has no task for %s.", json_get_string(instance, "id"), person);
}

static void run_instance(Worker *worker, int index) {
    Mix *mix = worker->context;
    const Script *script = &SCRIPTS[index % G_N_ELEMENTS(SCRIPTS)];
    const char *body =
        arena_printf(worker->arena, "{\"key\":\"%s\",\"variables\":%s}", script->key, VARIABLES);
    const Json *instance = worker_call(worker, g_hash_table_lookup(mix->headers, "li"), "POST",
                                       "/instances", body, 201);
    mix->instance_ids[index] = g_strdup(json_get_string(instance, "id"));
    for (const char *const *step = script->people; *step; step++) {
        bool rejects = **step == '!';
        const char *person = *step + rejects;
        const char *path = arena_printf(worker->arena, "/tasks/%s/%s", task_of(instance, person),
                                        rejects ? "reject" : "approve");
        instance = worker_call(worker, g_hash_table_lookup(mix->headers, person), "POST", path,
                               "{\"comment\":\"Checked against the budget\"}", 200);
    }
}

static void check_instance(Worker *worker, int index) {
    Mix *mix = worker->context;
    g_autofree char *id = mix->instance_ids[index];
    const char *admin = worker->bench->admin;
    const char *path = arena_printf(worker->arena, "/instances/%s", id);
    const Json *instance = worker_call(worker, admin, "GET", path, NULL, 200);
    const Json *audit =
        worker_call(worker, admin, "GET", arena_printf(worker->arena, "%s/audit", path), NULL, 200);
    if (!string_equals(json_get_string(instance, "status"), "completed") ||
        json_count(json_get(audit, "items")) !=
            SCRIPTS[index % G_N_ELEMENTS(SCRIPTS)].operation_count) {
        bench_fail("Instance %s did not end as it should.", id);
    }
}

/* The checks come after the timing, and give MariaDB's purge time to finish before the floor. */
static Measurement measure_mix(Bench *bench, Mix *mix) {
    const Settings *settings = &bench->settings;
    Measurement measurement =
        run_jobs(bench, settings->clients, settings->instances, run_instance, mix);
    run_jobs(bench, settings->clients, settings->instances, check_instance, mix);
    return measurement;
}

typedef struct Figures {
    Series rate, median_ms, p99_ms, server_us, database_us, total_us, client_us;
    Series floor_rate, floor_us, ratio;
} Figures;

static void add_round(Figures *figures, Measurement mix, Measurement bare) {
    /* The UPDATE's client stands where the server stands for a command. */
    double floor_us = (bare.usage.database_us + bare.usage.client_us) / bare.calls;
    series_add(&figures->rate, mix.calls / mix.usage.seconds);
    series_add(&figures->median_ms, mix.median_ms);
    series_add(&figures->p99_ms, mix.p99_ms);
    series_add(&figures->server_us, mix.usage.server_us / mix.calls);
    series_add(&figures->database_us, mix.usage.database_us / mix.calls);
    series_add(&figures->total_us, cpu_per_call_us(mix));
    series_add(&figures->client_us, mix.usage.client_us / mix.calls);
    series_add(&figures->floor_rate, bare.calls / bare.usage.seconds);
    series_add(&figures->floor_us, floor_us);
    series_add(&figures->ratio, cpu_per_call_us(mix) / floor_us);
}

static void report_figures(Figures *figures) {
    report_series("commands a second", &figures->rate, 0);
    report_series("median latency, ms", &figures->median_ms, 1);
    report_series("p99 latency, ms", &figures->p99_ms, 1);
    report_series("CPU for a command, us", &figures->total_us, 0);
    report_series("  of backflow", &figures->server_us, 0);
    report_series("  of MariaDB", &figures->database_us, 0);
    report_series("  and of the load generator, not counted", &figures->client_us, 0);
    report_series("bare UPDATEs a second", &figures->floor_rate, 0);
    report_series("CPU for a bare UPDATE, with its client, us", &figures->floor_us, 0);
    report_series("CPU for a command, in bare UPDATEs", &figures->ratio, 1);
}

void run_mix(Bench *bench) {
    report("clients", bench->settings.clients, 0);
    report("first start, with MariaDB and the schema, s", bench->start_seconds, 1);
    report("idle memory of backflow, MB", memory_megabytes(bench->server, "VmRSS"), 0);

    Mix mix = {arena_string_map(bench->arena),
               ARENA_ARRAY(bench->arena, char *, bench->settings.instances)};
    for (size_t row = 0; row < G_N_ELEMENTS(PEOPLE); row++) {
        g_hash_table_insert(mix.headers, (char *)PEOPLE[row],
                            (char *)bench_user(bench, PEOPLE[row]));
    }
    bench_publish(bench, MODELS);
    Measurement warm_up = measure_mix(bench, &mix);
    report("commands in a round", warm_up.calls, 0);

    Figures *figures = ARENA_NEW(bench->arena, Figures);
    for (int round = 0; round < bench->settings.rounds; round++) {
        Measurement bare = measure_floor(bench, 2 * (int)warm_up.calls);
        add_round(figures, measure_mix(bench, &mix), bare);
    }
    report_figures(figures);
    report("memory of backflow afterwards, MB", memory_megabytes(bench->server, "VmRSS"), 0);
}
