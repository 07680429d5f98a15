#include "backend/delivery/endpoints/admin.h"

#include "backend/access/permission.h"
#include "backend/delivery/endpoints/settings.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/server/audit_log.h"

#define ITS_EVENTS                                                                                 \
    " FROM ru_outbox o FORCE INDEX (by_attempts) WHERE o.tenant = e.tenant AND o.endpoint = e.name"

static const Member MEMBERS[] = {
    {"name", AS_TEXT, "name"},
    {"url", AS_COLUMN, "url"},
    {"broker", AS_COLUMN, "broker"},
    {"destination", AS_COLUMN, "destination"},
    {"secret", AS_COLUMN, "secret"},
    {"headers", AS_COLUMN, "headers"},
    {"events", AS_COLUMN, "events"},
    {"timeout_ms", AS_COLUMN, "timeout_ms"},
    {"is_paused", AS_COLUMN, "is_paused"},
    {"pending", AS_COLUMN, "(SELECT COUNT(*)" ITS_EVENTS " AND is_dead = 0)"},
    {"dead", AS_COLUMN, "(SELECT COUNT(*)" ITS_EVENTS " AND is_dead = 1)"},
    {"failure", AS_COLUMN,
     "IFNULL((SELECT failure" ITS_EVENTS " AND is_dead = 0 AND attempts > 0 LIMIT 1),"
     " (SELECT failure FROM ru_outbox WHERE id = (SELECT MAX(id)" ITS_EVENTS " AND is_dead = 1)))"},
    {0},
};

/* All but the name and the URL. */
static void put_settings(Arena *arena, Json *shown, const Endpoint *endpoint) {
    json_put_string(arena, shown, "broker", endpoint->broker);
    json_put_string(arena, shown, "destination", endpoint->destination);
    json_put_strings(arena, shown, "events", endpoint->events);
    Json *names = json_put(arena, shown, "headerNames", json_new_array(arena));
    JSON_EACH (header, endpoint->headers) {
        json_append(arena, names, json_new_string(arena, header->string));
    }
    json_put_integer(arena, shown, "timeoutMs", endpoint->timeout_ms);
    json_put_bool(arena, shown, "paused", endpoint->is_paused);
}

/* A designer needs only the names, and a URL may hold a secret. */
static bool show_settings(Work *work, const Json *given G_GNUC_UNUSED, List rows, Json *items,
                          Error *error G_GNUC_UNUSED) {
    Arena *arena = work->arena;
    size_t index = 0;
    JSON_EACH (shown, access_allows(&work->caller, MAY_MANAGE_INTEGRATION) ? items : NULL) {
        const Row *row = rows.items[index++];
        const Endpoint *endpoint = endpoint_from_row(work->server, arena, work->caller.tenant, row);
        Error unreadable = {.arena = arena};
        json_put_string(arena, shown, "url", endpoint->url);
        put_settings(arena, shown, endpoint);
        json_put_integer(arena, shown, "pending", row_integer(row, "pending"));
        json_put_integer(arena, shown, "dead", row_integer(row, "dead"));
        json_put(arena, shown, "error",
                 endpoint_check_readable(endpoint, &unreadable)
                     ? failure_from_stored(arena, row_text(row, "failure"), work->language)
                     : error_to_json(arena, &unreadable, work->language));
    }
    return true;
}

static const Filter FILTERS[] = {{"name", by_column, "name"}, {0}};

const Listing ENDPOINTS = {
    "re_endpoint e",       "tenant = @",           MEMBERS, FILTERS, .key = "name",
    .order = ALPHABETICAL, .finish = show_settings};

Json *endpoint_get(Work *work, const Json *input, Error *error) {
    const Json *page = listing_page(work, &ENDPOINTS, input, error);
    const Json *shown = json_first(json_get(page, "items"));
    if (page && !shown) {
        error_raise(error, &ENDPOINT_NOT_FOUND, PARAMS("name", json_get_string(input, "name")));
    }
    return json_copy(work->arena, shown);
}

static void note_change(Arena *arena, Json *details, const char *name, const char *before,
                        const char *after) {
    if (!string_equals(before, after)) {
        json_put_bool(arena, details, name, true);
    }
}

/* Of the settings that may hold a secret, the record says only that they changed. */
static Json *describe_saving(Arena *arena, const Endpoint *before, const Endpoint *endpoint) {
    Json *details = params_to_json(arena, PARAMS("name", endpoint->name));
    put_settings(arena, details, endpoint);
    g_autofree char *host = NULL;
    if (endpoint->url &&
        g_uri_split_network(endpoint->url, G_URI_FLAGS_NONE, NULL, &host, NULL, NULL)) {
        json_put_string(arena, details, "host", host);
    }
    if (before) {
        note_change(arena, details, "urlChanged", before->url, endpoint->url);
        note_change(arena, details, "secretChanged", before->secret, endpoint->secret);
        note_change(arena, details, "headersChanged", endpoint_headers_text(arena, before),
                    endpoint_headers_text(arena, endpoint));
    }
    return details;
}

/* The row is locked, so that two changes at once both count. */
static Json *save(Work *work, const Json *input, bool is_change, Error *error) {
    const char *name = json_get_string(input, "name");
    const Endpoint *before = NULL;
    if (!endpoint_read(work, name, true, &before, error)) {
        return NULL;
    }
    if (is_change && !before) {
        error_raise(error, &ENDPOINT_NOT_FOUND, PARAMS("name", name));
        return NULL;
    }
    Endpoint endpoint = before ? *before : (Endpoint){.name = name};
    const char *old_secret = endpoint.secret;
    Sql *hurry = sql_new(work->arena);
    /* What was waiting out a backoff may work with the new settings. */
    outbox_add_hurry(hurry, work->caller.tenant, name);
    bool is_saved = (is_change ? endpoint_take_change : endpoint_take_settings)(work, input,
                                                                                &endpoint, error) &&
                    endpoint_write(work, &endpoint, error) && work_write(work, hurry, error) &&
                    audit_log_add(work, "endpoint.saved", name,
                                  describe_saving(work->arena, before, &endpoint), error);
    Json *shown = is_saved ? endpoint_get(work, input, error) : NULL;
    if (shown && !string_equals(old_secret, endpoint.secret)) {
        json_put_string(work->arena, shown, "secret", endpoint.secret);
    }
    return shown;
}

Json *endpoint_save(Work *work, const Json *input, Error *error) {
    return save(work, input, false, error);
}

Json *endpoint_change(Work *work, const Json *input, Error *error) {
    return save(work, input, true, error);
}

bool endpoint_delete(Work *work, const Json *input, Error *error) {
    const char *name = json_get_string(input, "name");
    Sql *sql = sql_of(work->arena, "DELETE FROM re_endpoint WHERE tenant = %s AND name = %s",
                      work->caller.tenant, name);
    outbox_add_hurry(sql, work->caller.tenant, name);
    work_announce(work, SUBJECT_ENDPOINTS);
    return endpoint_get(work, input, error) && work_write(work, sql, error) &&
           audit_log_add(work, "endpoint.deleted", name, NULL, error);
}
