#include "tests/backend/platform/cluster/traffic.h"

#include <civetweb.h>
#include <stdatomic.h>

#include "tests/backend/app/upkeep.h"

#define SKETCH                                                                                     \
    "start > manager > director > service:book(endpoint=books) > catch:pause(timer=PT0.1S) > end"
#define WHOLE_TRAIL "start approve reject approve approve fire fire"

enum {
    CLERK_COUNT = 6,
    REQUESTS_MAX = 2000,   /* for each clerk */
    CALLS_PER_REQUEST = 2, /* the job, and the event of its end */
};

typedef struct Step {
    const char *user;
    const char *action; /* NULL starts the request */
    const char *body;
} Step;

static const Step STEPS[] = {
    {"li", NULL, "{'key': 'sketch'}"},
    {"manager", "approve", "{}"},
    {"director", "reject", "{'comment': 'Again'}"},
    {"manager", "approve", "{}"},
    {"director", "approve", "{}"},
};

typedef struct Clerk {
    Traffic *traffic;
    Arena *arena;
    Client *clients[CLUSTER_SIZE];
    size_t turn;
    List requests;
    const char *fault;
    GThread *thread;
} Clerk;

struct Traffic {
    Site *site;
    const char *tokens[G_N_ELEMENTS(STEPS)];
    Clerk clerks[CLERK_COUNT];
    atomic_bool is_ending;
    atomic_bool is_abandoned;
    atomic_int finished_clerks;
    atomic_int commands;
    atomic_int retries;

    struct mg_context *receiver;
    GMutex lock;
    GHashTable *call_ids;
    int repeated_calls;
};

static int receive(struct mg_connection *connection) {
    Traffic *traffic = mg_get_user_data(mg_get_context(connection));
    for (char piece[1024]; mg_read(connection, piece, sizeof piece) > 0;) {
    }
    char *id = g_strdup(mg_get_header(connection, "Idempotency-Key"));
    g_mutex_lock(&traffic->lock);
    traffic->repeated_calls += !g_hash_table_add(traffic->call_ids, id);
    g_mutex_unlock(&traffic->lock);
    mg_printf(connection, "HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n");
    return 204;
}

/* A GET if there is no `body`. */
static Response insist(Clerk *clerk, const char *token, const char *path, const char *body) {
    g_autofree char *key = g_uuid_string_random();
    List headers =
        list_of_one(clerk->arena, arena_printf(clerk->arena, "Idempotency-Key: %s", key));
    for (;;) {
        Client *client = clerk->clients[clerk->turn++ % CLUSTER_SIZE];
        client->token = token;
        client->headers = headers;
        Response response = body ? http_post(client, path, body) : http_get(client, path);
        if ((response.status && response.status != 503) || clerk->traffic->is_abandoned) {
            return response;
        }
        clerk->traffic->retries += body != NULL;
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
}

static const Json *take_step(Clerk *clerk, size_t index, const Json *request) {
    Arena *arena = clerk->arena;
    const Step *step = &STEPS[index];
    const char *token = clerk->traffic->tokens[index];
    const char *task = json_get_string(json_first(json_get(request, "tasks")), "id");
    const char *path =
        step->action ? arena_printf(arena, "/tasks/%s/%s", task, step->action) : "/instances";
    Response answer = insist(clerk, token, path, step->body);
    if (answer.status / 100 != 2) {
        clerk->fault = arena_printf(arena, "%s: %d %s", path, answer.status, answer.body);
        return NULL;
    }
    clerk->traffic->commands++;
    path = arena_printf(arena, "/instances/%s", json_get_string(answer.json, "id"));
    Response elsewhere = insist(clerk, token, path, NULL);
    if (!json_equals(json_get(answer.json, "tasks"), json_get(elsewhere.json, "tasks"))) {
        clerk->fault = arena_printf(arena, "Wrote %s\nbut read %s", answer.body, elsewhere.body);
    }
    return answer.json;
}

static void *work(void *context) {
    Clerk *clerk = context;
    while (!clerk->traffic->is_ending && !clerk->fault && clerk->requests.count < REQUESTS_MAX) {
        const Json *request = NULL;
        for (size_t i = 0; i < G_N_ELEMENTS(STEPS) && !clerk->fault; i++) {
            request = take_step(clerk, i, request);
        }
        if (request) {
            list_append(clerk->arena, &clerk->requests, json_get_string(request, "id"));
        }
    }
    clerk->traffic->is_ending = true;
    clerk->traffic->finished_clerks++;
    return NULL;
}

static void open_receiver(Traffic *traffic, int call_timeout_ms) {
    const char *address = TEXT("127.0.0.1:%d", free_port());
    traffic->call_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    mg_init_library(0);
    traffic->receiver =
        mg_start(&(struct mg_callbacks){.begin_request = receive}, traffic,
                 (const char **)PARAMS("listening_ports", address, "num_threads", "8"));
    cr_assert(traffic->receiver);
    const char *endpoint =
        TEXT("{'url': 'http://%s/', 'events': ['instance.ended'], 'timeoutMs': %d}", address,
             call_timeout_ms);
    Response saved = http_put(traffic->site->admin, "/endpoints/books", endpoint);
    cr_assert_eq(saved.status / 100, 2, "%s", saved.body);
}

/* Also after a failure, before the memory that the threads use is released. */
static void stop_threads(void *state) {
    Traffic *traffic = state;
    traffic->is_ending = traffic->is_abandoned = true;
    for (size_t i = 0; i < CLERK_COUNT; i++) {
        g_thread_join(traffic->clerks[i].thread);
    }
    mg_stop(traffic->receiver);
    mg_exit_library();
    g_hash_table_unref(traffic->call_ids);
}

Traffic *traffic_start(const Cluster *cluster, int call_timeout_ms) {
    Traffic *traffic = ARENA_NEW(test_arena(), Traffic);
    traffic->site = cluster->sites[0];
    open_receiver(traffic, call_timeout_ms);
    office_publish(traffic->site, SKETCH);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        traffic->tokens[i] = person(traffic->site, STEPS[i].user)->token;
    }
    for (size_t i = 0; i < CLERK_COUNT; i++) {
        Clerk *clerk = &traffic->clerks[i];
        *clerk = (Clerk){.traffic = traffic, .turn = i};
        for (size_t server = 0; server < CLUSTER_SIZE; server++) {
            clerk->clients[server] = site_stranger(cluster->sites[server]);
        }
        clerk->arena = clerk->clients[0]->arena;
        clerk->thread = g_thread_new("clerk", work, clerk);
    }
    return arena_own(test_arena(), traffic, stop_threads);
}

void traffic_await(Traffic *traffic, int command_count) {
    int goal = traffic->commands + command_count;
    for (int seen = 0; seen < goal && !traffic->is_ending; seen = traffic->commands) {
        expect_eventually(traffic->commands > seen || traffic->is_ending);
    }
}

static int64_t count_unfinished(Site *site) {
    return site_count(site, "SELECT (SELECT COUNT(*) FROM ru_wait) * 2"
                            " + (SELECT COUNT(*) FROM ru_instance) * 2"
                            " + (SELECT COUNT(*) FROM ru_outbox)");
}

/* However slow the machine, it fails only when nothing moves. */
static void await_rest(Site *site) {
    for (int64_t left = count_unfinished(site); left; left = count_unfinished(site)) {
        expect_eventually(count_unfinished(site) < left);
    }
}

Tally traffic_finish(Traffic *traffic) {
    Site *site = traffic->site;
    traffic->is_ending = true;
    expect_eventually(traffic->finished_clerks == CLERK_COUNT);
    List requests = {0};
    for (Clerk *clerk = traffic->clerks; clerk < traffic->clerks + CLERK_COUNT; clerk++) {
        cr_assert_null(clerk->fault, "%s", clerk->fault);
        list_append_all(test_arena(), &requests, clerk->requests);
    }
    await_rest(site);
    g_mutex_lock(&traffic->lock);
    size_t call_count = g_hash_table_size(traffic->call_ids);
    g_mutex_unlock(&traffic->lock);

    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM hi_instance"), (int64_t)requests.count);
    LIST_EACH (const char, id, requests) {
        expect_text(listed(site->admin, TEXT("/instances/%s/audit", id), "action"), WHOLE_TRAIL);
    }
    expect_exit(run_on(site, PARAMS("check")), 0, "");
    cr_assert_eq(call_count, CALLS_PER_REQUEST * requests.count);
    return (Tally){traffic->commands, traffic->retries, traffic->repeated_calls};
}
