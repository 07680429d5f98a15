/* Wishes wait in memory, since what was typed may be a password. One that a crash loses is simply
 * made again. */
#include "backend/features/accounts/invitations.h"
#include "backend/people/sign_in/links.h"
#include "backend/platform/server/alarm.h"

#define ALARM "passwords"

enum {
    WISHES_MAX = 1000,
    PAUSE_MS = 60 * 1000,
};

extern const ServerService forgotten_password_service;

typedef struct Wishes {
    Server *server;
    GAsyncQueue *queue; /* of vectors: a tenant and a name */
} Wishes;

bool invitations_remind_later(Work *work, const Json *input, Error *error G_GNUC_UNUSED) {
    const Wishes *wishes = server_state(work->server, &forgotten_password_service);
    const char *tenant = json_get_string(input, "tenant");
    const char *const *wish =
        PARAMS(string_is_empty(tenant) ? DEFAULT_TENANT : tenant, json_get_string(input, "user"));
    if (g_async_queue_length(wishes->queue) < WISHES_MAX) {
        g_async_queue_push(wishes->queue, g_strdupv((char **)wish));
    }
    alarm_ring(work->server, ALARM);
    return true;
}

static bool remind(Work *work, void *name, Error *error) {
    return invitations_remind(work, name, error);
}

static bool take_wish(void *state, Error *error) {
    const Wishes *wishes = state;
    g_auto(GStrv) wish = g_async_queue_try_pop(wishes->queue);
    return wish && work_run(wishes->server, error->arena, &(Caller){.tenant = wish[0]}, remind,
                            wish[1], error);
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    Wishes *wishes = *state = ARENA_NEW(server->arena, Wishes);
    *wishes = (Wishes){server, g_async_queue_new_full((GDestroyNotify)g_strfreev)};
    alarm_set(server, ALARM, PAUSE_MS, take_wish, wishes);
    return true;
}

static void stop(void *state) {
    const Wishes *wishes = state;
    alarm_clear(wishes->server, ALARM);
    g_async_queue_unref(wishes->queue);
}

const ServerService forgotten_password_service = {.start = start, .stop = stop, .tidy = links_tidy};
