/* 64 clients send each route its costliest request, to a server that is capped at 512 MiB, while
 * somebody else approves small requests. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "tests/bench/bulk.h"
#include "tests/bench/report.h"
#include "tests/support/model_sketch.h"

enum {
    CLIENTS = 64,
    CAP_MEBIBYTES = 512,
    QUIET_SECONDS = 20,
    APPROVER_PAUSE_MS = 20,
    /* After a 503. Retry-After asks for ten times as long. */
    REFUSED_PAUSE_MS = 100,
};

typedef struct Demand {
    const char *route;
    const char *method;
    const char *path;
    const char *headers;
    const char *body;
    atomic_int done;    /* 2xx */
    atomic_int put_off; /* 503, or cut */
    atomic_int refused; /* 4xx */
    atomic_int refusal; /* the status of the last of those */
} Demand;

typedef struct Strain {
    Bench *bench;
    GHashTable *bodies; /* by route */
    GHashTable *ids;    /* what stands for a path's {name}, by the segment before it */
    List calls;
    int64_t until_us;
    int small_put_off;
} Strain;

static void put(GHashTable *table, const char *key, const char *value) {
    g_hash_table_insert(table, (char *)key, (char *)value);
}

static const char *quoted(Arena *arena, const char *text) {
    return json_print(arena, json_new_string(arena, text));
}

/* The most values that fit in a body. */
static const char *zeros(const Bench *bench, int first) {
    int count = bench->settings.is_smoke ? 1000 : 523000;
    return arena_printf(bench->arena, "[%d,%s]", first, numbered(bench->arena, "0", count, ","));
}

/* A request with 1,000 signers and all the data that it can hold, and a model with all the steps.
 */
static void prepare_data(Strain *strain, Worker *worker, int scale) {
    Bench *bench = strain->bench;
    Arena *arena = bench->arena;
    const char *admin = bench->admin;
    import_people(worker, 50 * scale);
    bench_publish(bench, "process small; start > approver > end");
    bench_publish(
        bench, "process wide; start > sign(each=signers onReject=group rejectTo=initiator) > end");
    bench_publish(
        bench,
        arena_printf(
            arena,
            "process long; start > sub:pass(times=%d sequential) { start:in > %s > end:out } > admin > end",
            scale * 3 / 10 + 1, numbered(arena, "task:t#", 97, " > ")));
    const char *steps = arena_printf(arena, "process large; start > %s > end",
                                     numbered(arena, "s#", 10 * scale - 2, " > "));
    const char *model = sketch_to_xml(arena, steps);
    const Json *published =
        worker_call(worker, admin, "POST", "/models/publish?profile=import", model, 201);
    const Json *version = json_first(json_get(published, "definitions"));
    put(strain->ids, "definitions", arena_copy_string(arena, json_get_string(version, "id")));
    const char *signers = numbered(arena, "\"p#\"", scale - 1, ",");
    const Json *request = worker_call(
        worker, acting_for(worker, arena_printf(arena, "p%d", scale)), "POST", "/instances",
        arena_printf(arena, "{\"key\":\"wide\",\"variables\":{\"signers\":[\"admin\",%s]}}",
                     signers),
        201);
    const char *id = arena_copy_string(arena, json_get_string(request, "id"));
    put(strain->ids, "instances", id);
    put(strain->ids, "tasks",
        arena_copy_string(arena, json_get_string(json_first(json_get(request, "tasks")), "id")));
    for (int i = 0; i < 4; i++) {
        worker_call(worker, admin, "PATCH", arena_printf(arena, "/instances/%s/variables", id),
                    arena_printf(arena, "{\"v%d\":%s}", i, zeros(bench, i)), 200);
    }
    const char *file =
        numbered(arena, numbered(arena, "x", 20 * 1024, ""), scale * 1024 / 1000, "");
    const Json *attachment =
        worker_call(worker, admin, "POST",
                    arena_printf(arena, "/instances/%s/attachments?name=file", id), file, 201);
    put(strain->ids, "attachments", arena_copy_string(arena, json_get_string(attachment, "id")));
    const char *xml = quoted(arena, model);
    const Json *draft = worker_call(worker, admin, "POST", "/drafts",
                                    arena_printf(arena, "{\"xml\":%s}", xml), 201);
    put(strain->ids, "drafts", arena_copy_string(arena, json_get_string(draft, "id")));

    GHashTable *bodies = strain->bodies;
    put(bodies, "POST /instances/{id}/attachments", file);
    put(bodies, "POST /files", file);
    for (const char *const *route =
             PARAMS("POST /models/validate", "POST /models/publish", "POST /models/reject-targets",
                    "POST /models/fix", "POST /drafts/import");
         *route; route++) {
        put(bodies, *route, model);
    }
    put(bodies, "POST /drafts", arena_printf(arena, "{\"xml\":%s}", xml));
    put(bodies, "PUT /drafts/{id}", arena_printf(arena, "{\"xml\":%s,\"revision\":1}", xml));
    put(bodies, "POST /models/compare",
        arena_printf(arena, "{\"before\":%s,\"after\":%s}", xml, xml));
    put(bodies, "POST /models/trial",
        arena_printf(arena,
                     "{\"xml\":%s,\"steps\":[{\"action\":\"start\",\"variables\":{\"v\":%s}}]}",
                     xml, zeros(bench, 0)));
    const char *task = g_hash_table_lookup(strain->ids, "tasks");
    put(bodies, "POST /tasks/approve",
        arena_printf(arena, "{\"tasks\":[%s]}",
                     numbered(arena, arena_printf(arena, "\"%s#\"", task), scale, ",")));
    put(bodies, "POST /users/import", people_sheet(arena, 50 * scale));
    put(bodies, "POST /departments/import",
        arena_printf(arena, "Id,Name\n%s", numbered(arena, "d#,Department", 50 * scale, "\n")));
    const char *members = arena_printf(arena, "{\"name\":\"All\",\"members\":[%s]}",
                                       numbered(arena, "\"p#\"", 20 * scale, ","));
    put(bodies, "PUT /groups/{id}", members);
    put(bodies, "PATCH /groups/{id}", members);
    put(bodies, "POST /instances/{id}/copy", arena_printf(arena, "{\"users\":[%s]}", signers));
}

static void prepare_bodies(Strain *strain, const Worker *worker) {
    Arena *arena = strain->bench->arena;
    GHashTable *bodies = strain->bodies;
    const char *data = arena_printf(arena, "{\"v0\":%s}", zeros(strain->bench, 9));
    static const char *const WITH_DATA[][2] = {
        {"POST /instances", "\"key\":\"long\","},
        {"POST /processes/{key}/predict", ""},
        {"POST /tasks/{id}/preview", ""},
        {"POST /tasks/{id}/approve", ""},
        {"POST /process-messages", "\"messageName\":\"paid\",\"correlationKey\":\"1\","},
        {"POST /signals", "\"signalName\":\"closed\","},
        {"PUT /unsent-requests/{id}", "\"key\":\"long\","},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WITH_DATA); i++) {
        put(bodies, WITH_DATA[i][0],
            arena_printf(arena, "{%s\"variables\":%s}", WITH_DATA[i][1], data));
    }
    put(bodies, "PATCH /instances/{id}/variables", data);
    put(bodies, "POST /login", "{\"user\":\"approver\",\"password\":\"" BENCH_PASSWORD "\"}");
    put(bodies, "PUT /users/{id}", "{\"password\":\"" BENCH_PASSWORD "\"}");
    put(bodies, "PUT /endpoints/{name}", arena_copy_string(arena, paused_endpoint(worker)));
    const char *condition =
        arena_printf(arena, "{\"text\":\"${%s}\"}", numbered(arena, "a > 1", 400, " && "));
    put(bodies, "POST /models/conditions",
        arena_printf(arena, "{\"items\":[%s]}", numbered(arena, condition, 100, ",")));
    put(bodies, "POST /tasks/{id}/add-signer",
        arena_printf(arena, "{\"position\":\"before\",\"users\":[%s]}",
                     numbered(arena, "\"p20#\"", 99, ",")));
    put(bodies, "POST /tasks/{id}/remove-signer", "{\"user\":\"p2\"}");
    put(bodies, "POST /users/{id}/hand-over", "{\"to\":\"p2000\"}");
    put(bodies, "POST /processes/{key}/migrate", "{\"fromVersion\":1}");
    put(bodies, "POST /tokens", "{\"user\":\"p2000\",\"name\":\"Benchmark\"}");
    put(bodies, "POST /tenants",
        "{\"id\":\"other\",\"name\":\"Other\",\"adminPassword\":\"" BENCH_PASSWORD "\"}");
    put(bodies, "PUT /departments/{id}", "{\"name\":\"First\"}");
    const char *other = "{\"user\":\"p2000\",\"comment\":\"Yours\"}";
    put(bodies, "POST /tasks/{id}/transfer", other);
    put(bodies, "POST /tasks/{id}/delegate", other);
    put(bodies, "POST /tasks/{id}/reassign", other);
    for (const char *const *pair =
             PARAMS("processes", "long", "models", "large", "users", "p49000", "groups", "all",
                    "endpoints", "erp", "departments", "d1", "tenants", "other");
         *pair; pair += 2) {
        put(strain->ids, pair[0], pair[1]);
    }
}

static const char *fill_path(const Strain *strain, const char *pattern) {
    Arena *arena = strain->bench->arena;
    List segments = strings_split(arena, pattern, "/");
    for (size_t i = 1; i < segments.count; i++) {
        const char *id = g_hash_table_lookup(strain->ids, segments.items[i - 1]);
        if (*(char *)segments.items[i] == '{') {
            segments.items[i] = (char *)(id ? id : "1");
        }
    }
    return arena_printf(arena, "/%s", strings_join(arena, segments, "/"));
}

static void add_call(Strain *strain, Demand call) {
    Arena *arena = strain->bench->arena;
    call.headers = strain->bench->admin;
    call.route = call.route ? call.route : arena_printf(arena, "%s %s", call.method, call.path);
    list_append(arena, &strain->calls, memcpy(ARENA_NEW(arena, Demand), &call, sizeof call));
}

/* Commands on the full request are dry runs, or the first would leave the others nothing to do. */
static const char *query_of(Arena *arena, const Json *operation, const char *route) {
    List pairs = {0};
    JSON_EACH (parameter, json_get(operation, "parameters")) {
        const char *name = json_get_string(parameter, "name");
        bool is_real = g_str_has_suffix(route, "/instances") ||
                       g_str_has_suffix(route, "/variables") ||
                       g_str_has_suffix(route, "/comments");
        if (string_equals(name, "from") && json_get_bool(parameter, "required")) {
            list_append(arena, &pairs, "from=1");
        }
        for (const char *const *pair =
                 PARAMS("limit", "1000", "summary", "true", "name", "file", "profile", "import",
                        "dryRun", is_real ? "false" : "true");
             *pair; pair += 2) {
            if (string_equals(name, pair[0]) &&
                string_equals(json_get_string(parameter, "in"), "query")) {
                list_append(arena, &pairs, arena_printf(arena, "%s=%s", name, pair[1]));
            }
        }
    }
    return strings_join(arena, pairs, "&");
}

static void add_operation(Strain *strain, const char *pattern, const Json *operation) {
    Arena *arena = strain->bench->arena;
    const char *method = arena_own(arena, g_ascii_strup(operation->string, -1), g_free);
    const char *route =
        arena_printf(arena, "%s %s", method,
                     pattern + (g_str_has_prefix(pattern, "/api/v1") ? strlen("/api/v1") : 0));
    if (string_equals(route, "POST /logout") || string_equals(route, "PUT /me/password")) {
        return; /* they would sign the clients out */
    }
    bool changes_people =
        !string_equals(method, "GET") &&
        (strstr(route, " /users") || strstr(route, " /groups") || strstr(route, " /departments"));
    if (changes_people && string_equals(strain->bench->settings.only, "fixed-people")) {
        return;
    }
    const char *body = g_hash_table_lookup(strain->bodies, route);
    if (!body && json_get(operation, "requestBody")) {
        bool takes_comment =
            strstr(json_print(arena, json_get(operation, "requestBody")), "\"comment\"");
        body = takes_comment
                   ? arena_printf(arena, "{\"comment\":\"%s\"}", numbered(arena, "x", 4000, ""))
                   : "{}";
    }
    add_call(strain, (Demand){route, method,
                              arena_printf(arena, "%s?%s", fill_path(strain, pattern),
                                           query_of(arena, operation, route)),
                              .body = body});
}

/* Flowable's routes are not in the OpenAPI document. These are those that carry variables. */
static void add_flowable_calls(Strain *strain) {
    Arena *arena = strain->bench->arena;
    const char *id = g_hash_table_lookup(strain->ids, "instances");
    for (const char *const *path =
             PARAMS("runtime/process-instances?includeProcessVariables=true&size=1000",
                    "runtime/tasks?includeProcessVariables=true&size=1000",
                    "history/historic-variable-instances?size=1000",
                    "history/historic-activity-instances?size=1000",
                    arena_printf(arena, "runtime/process-instances/%s/variables", id));
         *path; path++) {
        add_call(strain,
                 (Demand){.method = "GET", .path = arena_printf(arena, "/process-api/%s", *path)});
    }
    add_call(
        strain,
        (Demand){
            .method = "POST",
            .path = "/process-api/runtime/process-instances",
            .body = arena_printf(
                arena,
                "{\"processDefinitionKey\":\"long\",\"variables\":[{\"name\":\"v\",\"type\":\"json\",\"value\":%s}]}",
                zeros(strain->bench, 0))});
}

static void prepare(Strain *strain) {
    Bench *bench = strain->bench;
    Worker worker;
    worker_open(&worker, bench, &bench->backflow);
    bench_add_user(bench, "applicant");
    bench_add_user(bench, "approver");
    prepare_data(strain, &worker, bench->settings.is_smoke ? 4 : 1000);
    prepare_bodies(strain, &worker);
    const Json *document = worker_call(&worker, bench->admin, "GET", "/openapi.json", NULL, 200);
    JSON_EACH (path, json_get(document, "paths")) {
        JSON_EACH (operation, path) {
            add_operation(strain, path->string, operation);
        }
    }
    add_flowable_calls(strain);
    worker_close(&worker);
}

static void keep_calling(Worker *worker, int index) {
    const Strain *strain = worker->context;
    size_t next = index * strain->calls.count / CLIENTS;
    size_t least = worker->bench->settings.is_smoke ? strain->calls.count / CLIENTS + 1 : 0;
    for (size_t sent = 0; sent < least || g_get_monotonic_time() < strain->until_us; sent++) {
        Demand *call = strain->calls.items[next++ % strain->calls.count];
        int status = worker_try(worker, call->headers, call->method, call->path, call->body);
        /* A download that was begun can only be cut. A server that has ended takes no connection.
         */
        if (status == 503 || (!status && string_equals(call->method, "GET"))) {
            call->put_off++;
            g_usleep(REFUSED_PAUSE_MS * G_TIME_SPAN_MILLISECOND);
        } else if (status >= 400 && status < 500) {
            call->refused++;
            call->refusal = status;
        } else if (status >= 200 && status < 300) {
            call->done++;
        } else {
            bench_fail("%s answered %d: see %s.", call->route, status, worker->server->log);
        }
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

static void *call_from_all(void *context) {
    Strain *strain = context;
    Crew crew = crew_open(strain->bench, &strain->bench->backflow, CLIENTS);
    crew_run(&crew, CLIENTS, keep_calling, strain);
    for (int i = 0; i < CLIENTS; i++) {
        worker_close(&crew.workers[i]);
    }
    g_free(crew.workers);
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
 * and the peak of resident memory is checked too. AddressSanitizer maps terabytes. */
static void cap(const Bench *bench) {
    pid_t server = bench->backflow.process;
    double untouched = memory_megabytes(server, "VmData") - memory_megabytes(server, "RssAnon");
    rlim_t limit = (rlim_t)(untouched * 1e6) + ((rlim_t)CAP_MEBIBYTES << 20);
    if (!bench->settings.is_smoke &&
        prlimit(server, RLIMIT_DATA, &(struct rlimit){limit, limit}, NULL) != 0) {
        bench_fail("The server cannot be capped.");
    }
}

static void report_calls(const Strain *strain) {
    Arena *arena = strain->bench->arena;
    report_heading(PARAMS("Route", "done", "503", "refused", "with"));
    LIST_EACH (const Demand, call, strain->calls) {
        report_row(PARAMS(call->route, arena_printf(arena, "%d", call->done),
                          arena_printf(arena, "%d", call->put_off),
                          arena_printf(arena, "%d", call->refused),
                          call->refusal ? arena_printf(arena, "%d", call->refusal) : ""));
    }
}

void run_strain(Bench *bench) {
    Strain strain = {bench, arena_string_map(bench->arena), .ids = arena_string_map(bench->arena)};
    cap(bench);
    prepare(&strain);
    report_heading(PARAMS("Approvals", "count", "median, ms", "p99, ms", "server's CPU, s",
                          "MariaDB's", "peak memory, MB", "load average"));
    measure(&strain, "Quiet", QUIET_SECONDS, false);
    measure(&strain, "Under strain", 60 * bench->settings.minutes, true);
    measure(&strain, "Quiet again", QUIET_SECONDS, false);
    printf("\nSmall commands that got a 503: %d.\n", strain.small_put_off);
    report_calls(&strain);
    if (!bench->settings.is_smoke && memory_megabytes(bench->backflow.process, "VmHWM") * 1e6 >
                                         (double)CAP_MEBIBYTES * 1024 * 1024) {
        bench_fail("The server held more than %d MiB.", CAP_MEBIBYTES);
    }
}
