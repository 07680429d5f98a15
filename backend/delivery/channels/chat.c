/* A chat notice has the words of the mail and no others, so it shows nothing that is hidden from
 * its reader. */
#include "backend/delivery/channels/chat.h"

#include <string.h>

#include "backend/delivery/channels/channel.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/people/calendar/calendar.h"
#include "backend/platform/support/csv_writer.h"
#include "backend/providers/sign_on.h"
#include "backend/providers/stored.h"
#include "engine/base/calendar.h"

enum {
    /* One notice can take several calls. */
    TIMEOUT_MS = 120 * 1000,
    NOTICES_AT_ONCE = 4,
};

Endpoint *chat_endpoint(Arena *arena, const char *provider, bool sends_notices) {
    Endpoint *endpoint = ARENA_NEW(arena, Endpoint);
    *endpoint = (Endpoint){arena_printf(arena, CHAT_ENDPOINT_PREFIX "%s", provider),
                           .events = sends_notices ? list_of_one(arena, "notice.*") : (List){0},
                           .timeout_ms = TIMEOUT_MS,
                           .address = "id",
                           .width = NOTICES_AT_ONCE,
                           .provider = provider};
    return endpoint;
}

/* WeCom refuses the escapes that JSON has for control characters. */
static const char *printable(Arena *arena, const char *text) {
    char *copy = arena_copy_string(arena, text);
    for (char *at = copy; *at; at++) {
        if (g_ascii_iscntrl(*at) && *at != '\n') {
            *at = ' ';
        }
    }
    return g_strstrip(copy);
}

/* The link becomes a button. The suites drop a text that they have had before, so the time tells a
 * second reminder from a second attempt at the first. */
static const char *text_of(Arena *arena, const Json *notice, const char *zone_name) {
    GString *text = g_string_append(arena_string_buffer(arena), json_get_string(notice, "text"));
    g_string_replace(text, arena_printf(arena, "\n%s\n", json_get_string(notice, "link")), "", 0);
    g_autoptr(GTimeZone) zone = calendar_zone(zone_name);
    const char *time = csv_time(arena, json_get_string(notice, "at"), zone);
    return printable(arena, arena_printf(arena, "%s\n%s", time, text->str));
}

/* The link to set a password needs no sign-on. */
static const char *url_of(Arena *arena, const Provider *provider, const Json *notice) {
    const char *link = json_get_string(notice, "link");
    const char *page = json_get(notice, "instance") ? g_strrstr(link, "/app/") : NULL;
    return page ? sign_on_link(arena, provider, page) : link;
}

/* One that is no longer wanted there, since an admin has switched notices off or parted the link,
 * counts as sent. */
static bool pass_on(const Transfer *transfer, Error *error) {
    Arena *arena = error->arena;
    Work work = {transfer->outlet->server, arena, .caller = {.tenant = transfer->tenant}};
    const Json *notice = json_parse_stored(arena, transfer->parcel->body);
    const Json *recipient = json_get(notice, "recipient");
    const TenantTime *time = tenant_time_open(work.server, arena, transfer->tenant, error);
    const Provider *provider =
        time ? provider_read(&work, transfer->endpoint->provider, error) : NULL;
    const char *subject = NULL;
    if (!provider || !provider_check_readable(provider, error) ||
        !provider_subject_of(&work, provider, json_get_string(recipient, "id"), &subject, error)) {
        return false;
    }
    if (!subject || !provider->sends_notices) {
        return true;
    }
    const PersonalNotice personal = {transfer->parcel->id,
                                     subject,
                                     printable(arena, json_get_string(notice, "subject")),
                                     text_of(arena, notice, time->zone),
                                     url_of(arena, provider, notice),
                                     language_from_tag(json_get_string(recipient, "language"))};
    return provider->kind->notify(provider, &personal, error);
}

typedef struct Errand {
    Transfer transfer;
    Error failure; /* with the thread's own arena */
    ParcelFate fate;
    GThread *thread;
} Errand;

static void *run_errand(void *context) {
    Errand *errand = context;
    if (pass_on(&errand->transfer, &errand->failure)) {
        errand->fate = PARCEL_ACCEPTED;
    } else if (!errand->transfer.outlet->server->is_stopping) {
        errand->fate = failure_is_passing(&errand->failure) ? PARCEL_DELAYED : PARCEL_REFUSED;
    }
    return NULL;
}

static void deliver(Transfer common, List parcels) {
    List errands = {0};
    LIST_EACH (Parcel, parcel, parcels) {
        Errand *errand = ARENA_NEW(common.arena, Errand);
        *errand = (Errand){common, .failure = {.arena = arena_new()}};
        errand->transfer.parcel = parcel;
        errand->thread = g_thread_new("chat", run_errand, errand);
        list_append(common.arena, &errands, errand);
    }
    LIST_EACH (Errand, errand, errands) {
        g_thread_join(errand->thread);
        Parcel *parcel = errand->transfer.parcel;
        parcel->fate = errand->fate;
        scratch_end(errand->fate == PARCEL_ACCEPTED, &errand->failure, &parcel->failure);
    }
}

const Channel CHAT_CHANNEL = {.deliver = deliver};
