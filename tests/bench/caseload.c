#include "tests/bench/caseload.h"

#include <stdatomic.h>

enum {
    CASE_COUNT = 1000,
    SMOKE_CASE_COUNT = 20,
    /* Fewer clients get a part of a wave at a time, which still holds the whole mix. */
    STEPS_PER_CLIENT = 20,
    STEPS_MIN = 100,
    UNTIMED_CLIENTS = 32,
};

struct Caseload {
    Bench *bench;
    const Engine *engine;
    const Server *server;
    const Script *script;
    Case *cases;
    int case_count;
    int next_case;
    GPtrArray *wave; /* of Case */
    atomic_int started_count;
};

static const Step *next_step(const Case *request) {
    return &request->script->steps[request->position];
}

static void find_waits(Caseload *caseload) {
    g_autoptr(GHashTable) cases = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) query = g_string_new(NULL);
    g_string_printf(query, "SELECT * FROM (%s) waits WHERE instance IN ('0'",
                    caseload->engine->waits_query);
    for (size_t place = 0; place < caseload->wave->len; place++) {
        Case *request = caseload->wave->pdata[place];
        if (next_step(request)->action != ACTION_START) {
            g_hash_table_insert(cases, request->instance_id, request);
            g_string_append_printf(query, ",'%s'", request->instance_id);
        }
    }
    MYSQL_RES *waits = bench_query(caseload->bench, g_string_append_c(query, ')')->str);
    for (MYSQL_ROW row; (row = mysql_fetch_row(waits));) {
        Case *request = g_hash_table_lookup(cases, row[0]);
        const char *person = next_step(request)->person;
        if (!person || string_equals(person, row[1])) {
            g_strlcpy(request->wait_id, row[2], ID_SIZE);
        }
    }
    mysql_free_result(waits);
}

static void take_step(Worker *worker, int index) {
    Caseload *caseload = worker->context;
    Case *request = caseload->wave->pdata[index];
    const Step *step = next_step(request);
    if (step->action == ACTION_START) {
        request->number = ++caseload->started_count;
    }
    worker->is_untimed = request->script->times_reads && step->action != ACTION_READ_INBOX;
    caseload->engine->take_step(worker, request, step);
    request->position = (request->position + 1) % request->script->step_count;
}

static void run_wave(Caseload *caseload, Crew *crew) {
    find_waits(caseload);
    crew_run(crew, (int)caseload->wave->len, take_step, caseload);
    g_ptr_array_set_size(caseload->wave, 0);
}

/* Brings each case to the position that is its place modulo `period`. */
static void line_up(Caseload *caseload, int period) {
    Crew crew = crew_open(caseload->bench, caseload->server, UNTIMED_CLIENTS);
    for (int wave = 1; wave < caseload->script->step_count; wave++) {
        for (int place = 0; place < caseload->case_count; place++) {
            if (caseload->cases[place].position != place % period) {
                g_ptr_array_add(caseload->wave, &caseload->cases[place]);
            }
        }
        run_wave(caseload, &crew);
    }
    crew_close(&crew);
}

Caseload *caseload_open(Bench *bench, const Engine *engine, const Server *server,
                        const Script *script) {
    int case_count = bench->settings.is_smoke ? SMOKE_CASE_COUNT : CASE_COUNT;
    Caseload *caseload = ARENA_NEW(bench->arena, Caseload);
    *caseload = (Caseload){
        .bench = bench,
        .engine = engine,
        .server = server,
        .script = script,
        .cases = ARENA_ARRAY(bench->arena, Case, case_count),
        .case_count = case_count,
        .wave = arena_own(bench->arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref),
    };
    for (int place = 0; place < case_count; place++) {
        caseload->cases[place].script = script;
    }
    engine->deploy(bench, server, script);
    line_up(caseload, script->step_count);
    return caseload;
}

Measurement caseload_run(Caseload *caseload, int clients, double seconds) {
    int step_count = MIN(MAX(clients * STEPS_PER_CLIENT, STEPS_MIN), caseload->case_count);
    Crew crew = crew_open(caseload->bench, caseload->server, clients);
    do {
        for (int step = 0; step < step_count; step++) {
            g_ptr_array_add(caseload->wave, &caseload->cases[caseload->next_case]);
            caseload->next_case = (caseload->next_case + 1) % caseload->case_count;
        }
        run_wave(caseload, &crew);
    } while (crew_seconds(&crew) < seconds);
    return crew_close(&crew);
}

int caseload_finish(Caseload *caseload) {
    Bench *bench = caseload->bench;
    line_up(caseload, 1);
    bench_expect_count(bench, caseload->started_count, "instances that ended as they should",
                       caseload->engine->count_finished(bench->arena, caseload->script));
    if (caseload->script->extras) {
        caseload->script->extras->check(bench, caseload->started_count);
    }
    return caseload->started_count;
}
