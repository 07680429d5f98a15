#include "tests/backend/platform/faults/clerk.h"

#include <string.h>

#include "tests/backend/harness/expect.h"

enum {
    PATIENCE_S = 300,
    RETRY_PAUSE_MS = 50,
    ATTACHMENT_BYTES = 40 * 1000,
    /* One acknowledged command in this many is sent once more. */
    REPEAT_ONE_IN = 10,
};

typedef struct Errand {
    const char *method;
    const char *user;
    const char *key;
    const char *path;
    const char *body;
} Errand;

Clerk *clerk_new(Site *const sites[SERVER_COUNT], Counts *counts, int number, guint32 seed) {
    Client *client = client_with(sites[0]->admin, NULL);
    Clerk *clerk = ARENA_NEW(client->arena, Clerk);
    *clerk = (Clerk){.arena = client->arena,
                     .client = client,
                     .sites = sites,
                     .counts = counts,
                     .random = arena_own(client->arena, g_rand_new_with_seed(seed + number),
                                         (GDestroyNotify)g_rand_free),
                     .number = number};
    return clerk;
}

static void note_surprise(Clerk *clerk, const char *what, Response response) {
    list_append(clerk->arena, &clerk->surprises,
                arena_printf(clerk->arena, "%s: %s gave %d %.300s", what, response.request,
                             response.status, response.body));
}

/* `server` gets the one that answered. */
static Response deliver(Clerk *clerk, Arena *arena, Errand errand, int *server) {
    Client client = *clerk->client;
    client.arena = arena;
    client.headers = list_of_one(arena, arena_printf(arena, "Backflow-User: %s", errand.user));
    if (errand.key) {
        list_append(arena, &client.headers, arena_printf(arena, "Idempotency-Key: %s", errand.key));
    }
    int64_t deadline_us = g_get_monotonic_time() + PATIENCE_S * G_TIME_SPAN_SECOND;
    for (;;) {
        *server = g_rand_int_range(clerk->random, 0, SERVER_COUNT);
        client.url = clerk->sites[*server]->url;
        Response response = http_send(&client, errand.method, errand.path, "application/json",
                                      errand.body, errand.body ? strlen(errand.body) : 0);
        if ((response.status && response.status != 503) || clerk->gives_up ||
            g_get_monotonic_time() > deadline_us) {
            return response;
        }
        clerk->counts->retries++;
        clerk->counts->disk_full_answers +=
            string_equals(text_at(response.json, "error.code"), "database_full");
        g_usleep(RETRY_PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    }
}

static bool is_success(Clerk *clerk, Response response) {
    int status = response.status;
    if (status != 200 && status != 201 && status != 403 && status != 409 && status != 422) {
        note_surprise(clerk, "an unexpected answer", response);
    }
    return status == 200 || status == 201;
}

const Json *clerk_get(Clerk *clerk, Arena *arena, const char *user, const char *path) {
    int server = 0;
    Response response = deliver(clerk, arena, (Errand){"GET", user, .path = path}, &server);
    return is_success(clerk, response) ? response.json : NULL;
}

static const Json *command(Clerk *clerk, Arena *arena, Errand errand) {
    int server = 0;
    Response response = deliver(clerk, arena, errand, &server);
    if (!is_success(clerk, response)) {
        clerk->counts->refused++;
        return NULL;
    }
    list_append(clerk->arena, &clerk->acknowledged, arena_copy_string(clerk->arena, errand.key));
    clerk->counts->acknowledged[server]++;
    if (g_rand_int_range(clerk->random, 0, REPEAT_ONE_IN) == 0) {
        Response again = deliver(clerk, arena, errand, &server);
        if (!string_equals(again.body, response.body)) {
            note_surprise(clerk, "another answer for the same key", again);
        }
    }
    return response.json;
}

static const char *new_key(Clerk *clerk, Arena *arena) {
    return arena_printf(arena, "key-%d-%d", clerk->number, ++clerk->command_count);
}

const Json *clerk_post(Clerk *clerk, Arena *arena, const char *user, const char *path,
                       const char *members) {
    const char *key = new_key(clerk, arena);
    const char *body = arena_printf(arena, "{%s 'comment': '%s'}", members, key);
    return command(clerk, arena, (Errand){"POST", user, key, path, json_from_quotes(arena, body)});
}

void clerk_attach(Clerk *clerk, Arena *arena, const char *user, const char *instance_path) {
    const char *key = new_key(clerk, arena);
    const char *path = arena_printf(arena, "%s/attachments?name=%s", instance_path, key);
    command(clerk, arena,
            (Errand){"POST", user, key, path, arena_printf(arena, "%*s", ATTACHMENT_BYTES, key)});
}
