#include "backend/delivery/channels/broker.h"
#include "backend/delivery/endpoints/endpoint_body.h"
#include "backend/delivery/endpoints/trial.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/server/audit_log.h"

#define OF_THE_ENDPOINT " FROM ru_outbox o WHERE o.tenant = e.tenant AND o.endpoint = e.name"

/* ENDPOINT_COLUMNS, then its backlog. */
#define SELECT_ENDPOINTS                                                                           \
    "SELECT " ENDPOINT_COLUMNS ", (SELECT COUNT(*)" OF_THE_ENDPOINT " AND due_at_ms IS NOT NULL)," \
    " (SELECT COUNT(*)" OF_THE_ENDPOINT " AND due_at_ms IS NULL),"                                 \
    " (SELECT failure" OF_THE_ENDPOINT " AND due_at_ms IS NOT NULL AND failure IS NOT NULL"        \
    " LIMIT 1) FROM re_endpoint e"

enum {
    PENDING_COLUMN = 9,
    DEAD_COLUMN,
    FAILURE_COLUMN,
};

static Json *show_settings(Arena *arena, const Endpoint *endpoint) {
    Json *shown =
        params_to_json(arena, PARAMS("name", endpoint->name, "url", endpoint->url, "broker",
                                     endpoint->broker, "destination", endpoint->destination));
    json_put_strings(arena, shown, "events", endpoint->events);
    Json *names = json_put(arena, shown, "headerNames", json_new_array(arena));
    JSON_EACH (header, endpoint->headers) {
        json_append(arena, names, json_new_string(arena, header->string));
    }
    json_put_integer(arena, shown, "timeoutMs", endpoint->timeout_ms);
    json_put_bool(arena, shown, "paused", endpoint->is_paused);
    return shown;
}

static Endpoint *from_row(const Request *request, const Row *row) {
    return endpoint_from_row(request->server, request->arena, request->caller.tenant, row);
}

static Json *show(const Request *request, const Row *row) {
    Arena *arena = request->arena;
    const Endpoint *endpoint = from_row(request, row);
    Error unreadable = {.arena = arena};
    Json *shown = show_settings(arena, endpoint);
    json_put_integer(arena, shown, "pending", row_integer(row, PENDING_COLUMN));
    json_put_integer(arena, shown, "dead", row_integer(row, DEAD_COLUMN));
    json_put(arena, shown, "error",
             endpoint_check_readable(endpoint, &unreadable)
                 ? failure_from_stored(arena, row_text(row, FAILURE_COLUMN), request->language)
                 : error_to_json(arena, &unreadable, request->language));
    return shown;
}

static const Result *select_named(Request *request, Error *error) {
    return work_read(request->work,
                     sql_of(request->arena, SELECT_ENDPOINTS " WHERE tenant = %s AND name = %s",
                            request->caller.tenant, request_path(request, "name")),
                     error);
}

static const Row *find_named(Request *request, Error *error) {
    const Result *result = select_named(request, error);
    if (result && !result_row(result)) {
        error_raise(error, &ENDPOINT_NOT_FOUND, PARAMS("name", request_path(request, "name")));
    }
    return result ? result_row(result) : NULL;
}

static bool list_endpoints(Request *request, Error *error) {
    Page page;
    if (!request_page(request, &page, error)) {
        return false;
    }
    Sql *sql = sql_of(request->arena,
                      SELECT_ENDPOINTS " WHERE tenant = %s AND name > %s ORDER BY name LIMIT %d",
                      request->caller.tenant, page.after ? page.after : "", page.limit + 1);
    const Result *result = work_read(request->work, sql, error);
    if (!result) {
        return false;
    }
    List rows = result->rows;
    bool has_more = page_trim(&page, &rows);
    Json *items = json_new_array(request->arena);
    LIST_EACH (const Row, row, rows) {
        /* A designer needs only the names, and a URL may hold a secret. */
        json_append(request->arena, items,
                    access_allows(&request->caller, MAY_MANAGE_INTEGRATION)
                        ? show(request, row)
                        : params_to_json(request->arena, PARAMS("name", row_text(row, 0))));
    }
    return reply_page(request, items, has_more ? row_text(list_last(rows), 0) : NULL);
}

static bool get_endpoint(Request *request, Error *error) {
    const Row *row = find_named(request, error);
    return row && reply_json(request, 200, show(request, row));
}

static void note_change(Arena *arena, Json *details, const char *name, const char *before,
                        const char *after) {
    if (!string_equals(before, after)) {
        json_put_bool(arena, details, name, true);
    }
}

/* Of the settings that may hold a secret, the record says only that they changed. */
static Json *describe_saving(Arena *arena, const Endpoint *before, const Endpoint *endpoint) {
    Json *details = show_settings(arena, endpoint);
    json_remove(details, "url");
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

/* `before` is NULL for a new one. */
static bool write_endpoint(Request *request, const Endpoint *before, const Endpoint *endpoint,
                           Error *error) {
    Arena *arena = request->arena;
    Sql *sql = sql_new(arena);
    /* What was waiting out a backoff may work with the new settings. */
    outbox_add_hurry(sql, request->caller.tenant, endpoint->name);
    const Json *details = describe_saving(arena, before, endpoint);
    return endpoint_write(request->work, endpoint, error) &&
           work_write(request->work, sql, error) &&
           audit_log_add(request->work, "endpoint.saved", endpoint->name, details, error);
}

/* The row is locked, so that two changes at once both count. */
static bool save(Request *request, bool is_change, Error *error) {
    const char *name = request_path(request, "name");
    const Result *found = endpoint_lock(request->work, name, error);
    if (!found) {
        return false;
    }
    if (is_change && !result_row(found)) {
        return error_raise(error, &ENDPOINT_NOT_FOUND, PARAMS("name", name));
    }
    const Endpoint *before = result_row(found) ? from_row(request, result_row(found)) : NULL;
    Endpoint endpoint = before ? *before : (Endpoint){.name = name};
    const char *old_secret = endpoint.secret;
    if (!(is_change ? endpoint_read_change : endpoint_read_body)(request, &endpoint, error) ||
        !write_endpoint(request, before, &endpoint, error)) {
        return false;
    }
    const Row *saved = find_named(request, error);
    if (!saved) {
        return false;
    }
    Json *shown = show(request, saved);
    if (!string_equals(old_secret, endpoint.secret)) {
        json_put_string(request->arena, shown, "secret", endpoint.secret);
    }
    return reply_json(request, 200, shown);
}

static bool save_endpoint(Request *request, Error *error) {
    return save(request, false, error);
}

static bool change_endpoint(Request *request, Error *error) {
    return save(request, true, error);
}

/* Its unsent events become dead letters when their lane finds it gone. */
static bool delete_endpoint(Request *request, Error *error) {
    const char *name = request_path(request, "name");
    Sql *sql = sql_of(request->arena, "DELETE FROM re_endpoint WHERE tenant = %s AND name = %s",
                      request->caller.tenant, name);
    outbox_add_hurry(sql, request->caller.tenant, name);
    work_announce(request->work, SUBJECT_ENDPOINTS);
    return find_named(request, error) && work_write(request->work, sql, error) &&
           audit_log_add(request->work, "endpoint.deleted", name, NULL, error) &&
           reply_nothing(request);
}

static bool test_endpoint(Request *request, Error *error) {
    const Row *row = find_named(request, error);
    return row && reply_with_trial(request, from_row(request, row), NULL);
}

static bool describe_integration(Request *request, Error *error G_GNUC_UNUSED) {
    Arena *arena = request->arena;
    Json *answer = json_new_object(arena);
    Json *types = json_put(arena, answer, "eventTypes", json_new_array(arena));
    for (const char *const *type = OUTBOX_EVENT_TYPES; *type; type++) {
        json_append(arena, types, json_new_string(arena, *type));
    }
    json_put(arena, answer, "brokers",
             brokers_describe(request->server, arena, request->caller.tenant));
    return reply_json(request, 200, answer);
}

static const Route ROUTES[] = {
    {"GET", "/endpoints", MAY_LIST_ENDPOINTS, list_endpoints,
     .summary = "List the endpoints; a designer gets only their names", .reply = "page(Endpoint)"},
    {"GET", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, get_endpoint, .summary = "Get an endpoint",
     .reply = "Endpoint"},
    {"PUT", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, save_endpoint,
     .summary = "Register or change an endpoint; a new secret is shown this once",
     .body = "{url?, broker?, destination?, events?: [string], headers?: map(string),"
             " timeoutMs?: integer, paused?: boolean, secret?, newSecret?: boolean}",
     .reply = "Endpoint"},
    {"PATCH", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, change_endpoint,
     .summary = "Change the settings that are given; a header that is null is removed",
     .body = "{url?, broker?, destination?, events?: [string]|{add?: [string], remove?: [string]},"
             " headers?: object, timeoutMs?: integer, paused?: boolean, secret?,"
             " newSecret?: boolean}",
     .reply = "Endpoint"},
    {"DELETE", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, delete_endpoint,
     .summary = "Remove an endpoint"},
    {"POST", "/endpoints/{name}/test", MAY_MANAGE_INTEGRATION, test_endpoint,
     .summary = "Send an endpoint a test event now", .reply = "DeliveryTrial", .flags = ROUTE_LONG},
    {"GET", "/integration", MAY_MANAGE_INTEGRATION, describe_integration,
     .summary = "The event types, and the brokers that this server is set up with",
     .reply = "{eventTypes: [string], brokers: [{name,"
              " kind: 'rabbitmq'|'kafka', source?, connected?: boolean}]}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Endpoint", "{name, url?, broker?, destination?, events?: [string], headerNames?: [string],"
                 " timeoutMs?: integer, paused?: boolean, pending?: integer, dead?: integer,"
                 " error?: DeliveryError, secret?}"},
    {"DeliveryTrial", "{accepted: boolean, error?: DeliveryError}"},
    {"DeliveryError", "{code, message, hint?, params?: object}"},
    {0},
};

const RouteTable endpoint_routes = {
    .prefix = API_PREFIX, .tag = "Endpoints", .routes = ROUTES, .shapes = SHAPES};
