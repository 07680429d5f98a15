/* Grows one thing tenfold, and measures the same commands and pages before and after. Each size has
 * a server of its own, and the two take turns. */
#include <stdio.h>

#include "tests/bench/bulk.h"
#include "tests/bench/report.h"

#define APPROVAL "(rejectTo=initiator assignee=p2)"
#define TWO_STEPS "start > first" APPROVAL " > second" APPROVAL " > end"

enum {
    CALLS_IN_A_ROUND = 4,
    RATIO_MAX = 12,
};

/* Less than this is lost in what threads and libraries take and give back. */
static const double MEGABYTES_MIN = 2;

typedef struct Scene Scene;

typedef struct Dimension {
    const char *name;
    int small;
    const char *sketch;
    void (*prepare)(Scene *scene);       /* may be NULL */
    const char *(*values)(Scene *scene); /* members of `variables`; may be NULL */
    bool has_long_history;
    bool adds_tasks; /* which the statistics have to count */
} Dimension;

typedef struct Probe {
    const char *name;
    Series cpu_ms;
    Series megabytes;
    double round_us;
    double round_megabytes;
} Probe;

/* One request of p1's, which goes round: an approval, a reject, a resubmission. */
struct Scene {
    const Dimension *dimension;
    int size;
    Bench *bench;
    Worker worker;
    const char *request;
    int revision;
    bool is_measured;
    List probes;
};

static void add_models(Scene *scene) {
    Arena *arena = scene->worker.arena;
    for (int file = 0; file * 100 < scene->size; file++) {
        const char *model = arena_printf(arena, "process m%d_#\n" TWO_STEPS "\n", file);
        bench_publish(scene->bench, numbered(arena, model, MIN(100, scene->size), ""));
    }
}

static void add_people(Scene *scene) {
    import_people(&scene->worker, scene->size);
}

static void add_group(Scene *scene) {
    Arena *arena = scene->worker.arena;
    import_people(&scene->worker, MAX(scene->size, 10 * scene->dimension->small *
                                                       !scene->bench->settings.is_smoke));
    worker_call(&scene->worker, scene->bench->admin, "PUT", "/groups/all",
                arena_printf(arena, "{\"name\":\"All\",\"members\":[%s]}",
                             numbered(arena, "\"p#\"", scene->size, ",")),
                200);
}

static void add_backlog(Scene *scene) {
    worker_call(&scene->worker, scene->bench->admin, "PUT", "/endpoints/erp",
                paused_endpoint(&scene->worker), 200);
    bench_sql(scene->bench,
              "INSERT INTO ru_outbox (id, tenant, endpoint, stream, seq, due_at_ms, body)"
              " SELECT seq, 'default', 'erp', seq, 1, 1, '{}' FROM seq_1_to_%d",
              scene->size);
}

static void add_signers(Scene *scene) {
    import_people(&scene->worker, 10 * scene->dimension->small + 1);
}

static void add_called_process(Scene *scene) {
    bench_publish(scene->bench, "process line; start > buyer" APPROVAL " > end");
}

static const char *signers(Scene *scene) {
    Arena *arena = scene->worker.arena;
    const char *all = numbered(arena, "\"p#\"", scene->size + 1, ",");
    return arena_printf(arena, "\"signers\":[%s]", all + sizeof "\"p1\"");
}

static const char *lines(Scene *scene) {
    Arena *arena = scene->worker.arena;
    int count = scene->dimension->has_long_history ? 20 : scene->size;
    return arena_printf(arena, "\"lines\":%s", line_items(arena, count, ++scene->revision));
}

static const char *variables(Scene *scene) {
    Arena *arena = scene->worker.arena;
    return numbered(arena, arena_printf(arena, "\"v#\":%d", ++scene->revision), scene->size, ",");
}

static const Dimension DIMENSIONS[] = {
    {"signers", 100, "start > sign(each=signers onReject=group rejectTo=initiator) > end",
     add_signers, .values = signers, .adds_tasks = true},
    {"rounds", 150, TWO_STEPS, .values = lines, .has_long_history = true, .adds_tasks = true},
    {"lines", 100, TWO_STEPS, .values = lines},
    {"lines with a call for each", 100,
     "start > parallel:fork(rejectScope=whole) > check" APPROVAL " > parallel:join > end;"
     " fork > call:each(calls=line each=lines as=line inheritVariables) > join",
     add_called_process, .values = lines, .adds_tasks = true},
    {"variables", 190, TWO_STEPS, .values = variables},
    {"models", 200, TWO_STEPS, .prepare = add_models},
    {"users", 4900, TWO_STEPS, .prepare = add_people},
    {"members of a group", 2000,
     "start > first(candidateGroups=all) > second(candidateGroups=all rejectTo=initiator) > end",
     .prepare = add_group},
    {"events in the outbox", 4000, TWO_STEPS, .prepare = add_backlog},
};

static Probe *probe_named(Scene *scene, const char *name) {
    LIST_EACH (Probe, probe, scene->probes) {
        if (string_equals(probe->name, name)) {
            return probe;
        }
    }
    Probe *probe = ARENA_NEW(scene->bench->arena, Probe);
    probe->name = name;
    list_append(scene->bench->arena, &scene->probes, probe);
    return probe;
}

/* What the allocator has kept from earlier requests hides a rise of resident memory, but not this.
 */
static double claimed_megabytes(Scene *scene) {
    return worker_read_metric(&scene->worker, "backflow_memory_claimed_bytes_total") / 1e6;
}

/* With no `name`, it is not measured. */
static const Json *call(Scene *scene, const char *name, const char *user, const char *method,
                        const char *path, const char *body) {
    Bench *bench = scene->bench;
    pid_t server = bench->backflow.process;
    double claimed = claimed_megabytes(scene);
    memory_forget_peak(server);
    double held = memory_megabytes(server, "VmRSS");
    Usage start = usage_now(bench, &bench->backflow);
    const char *headers = user ? acting_for(&scene->worker, user) : bench->admin;
    bool is_start = body && string_equals(path, "/instances");
    const Json *answer =
        worker_call(&scene->worker, headers, method, path, body, is_start ? 201 : 200);
    /* The server frees a request's memory after it has answered, and before it reads the next. */
    worker_send(&scene->worker, "", "GET", "/healthz", NULL, 200);
    Usage usage = usage_since(bench, &bench->backflow, start);
    if (name && scene->is_measured) {
        Probe *probe = probe_named(scene, name);
        probe->round_us += usage.server_us + usage.database_us;
        double risen = memory_megabytes(server, "VmHWM") - held;
        claimed = claimed_megabytes(scene) - claimed;
        probe->round_megabytes = MAX(probe->round_megabytes, MAX(risen, claimed));
    }
    return answer;
}

static const char *form(Scene *scene, const char *more) {
    const char *values = scene->dimension->values ? scene->dimension->values(scene) : "";
    return arena_printf(scene->worker.arena, "{%s\"variables\":{%s}}", more, values);
}

static const Json *first_task(const Json *request) {
    return json_first(json_get(request, "tasks"));
}

static const char *holder_of(const Json *task) {
    return json_get_string(task, "assignee") ? json_get_string(task, "assignee") : "p2";
}

static const Json *act(Scene *scene, const char *name, const Json *request, const char *action,
                       const char *body) {
    const Json *first = first_task(request);
    const Json *task = string_equals(action, "reject") ? first : first->prev; /* the last */
    const char *path =
        arena_printf(scene->worker.arena, "/tasks/%s/%s", json_get_string(task, "id"), action);
    call(scene, name, holder_of(task), "POST", path, body);
    return call(scene, NULL, NULL, "GET", scene->request, NULL);
}

static const Json *go_round(Scene *scene) {
    const Json *request = call(scene, NULL, NULL, "GET", scene->request, NULL);
    request = act(scene, "Approve", request, "approve", "{}");
    request = act(scene, "Reject", request, "reject", "{\"comment\":\"Too dear\"}");
    return act(scene, "Resubmit", request, "approve", form(scene, ""));
}

static const char *start(Scene *scene) {
    const Json *request =
        call(scene, "Start", "p1", "POST", "/instances", form(scene, "\"key\":\"sketch\","));
    return arena_printf(scene->bench->arena, "/instances/%s", json_get_string(request, "id"));
}

static void read_pages(Scene *scene, const Json *task) {
    static const char *const OF_REQUEST[] = {"/page", "/rounds", "/audit", "/progress", NULL};
    static const char *const OF_APPROVER[] = {
        "/tasks?summary=true", "/tasks/done?summary=true", "/tasks/count", "/me",
        "/processes",          "/processes/sketch/start",  "/people?q=p1", NULL};
    static const char *const OF_ADMIN[] = {"/instances",
                                           "/processes/running",
                                           "/tasks/stuck",
                                           "/models",
                                           "/drafts",
                                           "/users",
                                           "/groups",
                                           "/departments",
                                           "/endpoints",
                                           "/jobs",
                                           "/dead-letters",
                                           "/audit-log",
                                           NULL};
    Arena *arena = scene->worker.arena;
    const char *holder = holder_of(task);
    const char *at_task = arena_printf(arena, "/tasks/%s", json_get_string(task, "id"));
    call(scene, "A task", holder, "GET", at_task, NULL);
    call(scene, "Its reject targets", holder, "GET",
         arena_printf(arena, "%s/reject-targets", at_task), NULL);
    call(scene, "A request", "p1", "GET", scene->request, NULL);
    for (const char *const *part = OF_REQUEST; *part; part++) {
        call(scene, *part, "p1", "GET", arena_printf(arena, "%s%s", scene->request, *part), NULL);
    }
    for (const char *const *path = OF_APPROVER; *path; path++) {
        call(scene, *path, "p2", "GET", *path, NULL);
    }
    for (const char *const *path = OF_ADMIN; *path; path++) {
        call(scene, *path, NULL, "GET", *path, NULL);
    }
    if (!scene->dimension->adds_tasks) {
        call(scene, "Statistics", NULL, "GET", "/processes/sketch/statistics", NULL);
    }
}

static void forget_answers(Scene *scene) {
    arena_free(scene->worker.arena);
    scene->worker.arena = arena_new();
}

static void use_everything(Scene *scene) {
    Arena *arena = scene->worker.arena;
    call(scene, "Cancel", "p1", "POST", arena_printf(arena, "%s/cancel", start(scene)),
         "{\"comment\":\"No need\"}");
    read_pages(scene, first_task(go_round(scene)));
    call(scene, "Change a user, and read on", NULL, "PUT", "/users/p3",
         arena_printf(arena, "{\"name\":\"Person %d\"}", ++scene->revision));
    call(scene, "Change a user, and read on", "p1", "GET", scene->request, NULL);
    forget_answers(scene);
}

static void scene_open(Scene *scene, Settings settings) {
    scene->bench = bench_start(settings);
    worker_open(&scene->worker, scene->bench, &scene->bench->backflow);
    import_people(&scene->worker, 3);
    if (scene->dimension->prepare) {
        scene->dimension->prepare(scene);
    }
    bench_publish(scene->bench, scene->dimension->sketch);
    scene->request = start(scene);
    for (int round = 0; scene->dimension->has_long_history && round < scene->size; round += 3) {
        go_round(scene);
        forget_answers(scene);
    }
    use_everything(scene);
    scene->is_measured = true;
}

static void measure_round(Scene *scene) {
    int calls = scene->bench->settings.is_smoke ? 1 : CALLS_IN_A_ROUND;
    for (int i = 0; i < calls; i++) {
        use_everything(scene);
    }
    LIST_EACH (Probe, probe, scene->probes) {
        series_add(&probe->cpu_ms, probe->round_us / calls / 1e3);
        series_add(&probe->megabytes, MAX(probe->round_megabytes, MEGABYTES_MIN));
        probe->round_us = probe->round_megabytes = 0;
    }
}

static const char *format_growth(Arena *arena, const Series *small, const Series *large) {
    Series ratios = series_ratio(large, small);
    double ratio = series_spread(&ratios).median;
    const char *mark = ratio > RATIO_MAX ? "**" : "";
    return arena_printf(arena, "%s → %s | %s%.1f%s",
                        format_number(arena, series_spread(small).median),
                        format_number(arena, series_spread(large).median), mark, ratio, mark);
}

static void compare(Settings settings, const Dimension *dimension) {
    int size = settings.is_smoke ? 3 : dimension->small;
    Scene scenes[] = {{dimension, .size = size}, {dimension, .size = 10 * size}};
    scene_open(&scenes[0], settings);
    scene_open(&scenes[1], settings);
    for (int turn = 0; turn < 2 * settings.rounds; turn++) {
        measure_round(&scenes[turn % 2]);
    }
    Arena *arena = scenes[0].bench->arena;
    report_heading(PARAMS(arena_printf(arena, "%d → %d %s", size, 10 * size, dimension->name),
                          "CPU, ms", "ratio", "peak memory, MB", "ratio"));
    LIST_EACH (const Probe, small, scenes[0].probes) {
        const Probe *large = probe_named(&scenes[1], small->name);
        report_row(PARAMS(small->name, format_growth(arena, &small->cpu_ms, &large->cpu_ms),
                          format_growth(arena, &small->megabytes, &large->megabytes)));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        worker_close(&scenes[i].worker);
        bench_stop(scenes[i].bench);
    }
}

void run_growth(Bench *bench) {
    Settings settings = bench->settings;
    for (size_t i = 0; i < G_N_ELEMENTS(DIMENSIONS); i++) {
        const char *only = settings.is_smoke ? "rounds" : settings.only;
        if (!only || g_str_has_prefix(DIMENSIONS[i].name, only)) {
            compare(settings, &DIMENSIONS[i]);
        }
    }
}
