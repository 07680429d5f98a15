#include "backend/delivery/channels/channel.h"
#include "backend/delivery/channels/chat.h"
#include "backend/platform/server/cache.h"
#include "backend/providers/stored.h"

enum {
    CACHED_TENANTS_MAX = 10000
};

const ErrorType ENDPOINT_NOT_FOUND = {
    "endpoint_not_found",
    ERROR_NOT_FOUND,
    {"There is no endpoint “{name}”.", "接口“{name}”不存在。"},
    {"An admin can register it on the Endpoints page.", "管理员可在“接口”页面登记。"}};

extern const ServerService endpoint_service;

typedef struct Wanted {
    Server *server;
    const char *tenant;
} Wanted;

static bool load(const void *context, Cached *cached, Error *error) {
    const Wanted *wanted = context;
    Arena *arena = cached->arena;
    Sql *sql = sql_of(arena, "SELECT " ENDPOINT_COLUMNS " FROM re_endpoint WHERE tenant = %s",
                      wanted->tenant);
    size_t providers_at = sql_statement(
        sql, "SELECT id, sends_notices FROM id_provider WHERE tenant = %s", wanted->tenant);
    const Result *result = database_run(wanted->server->cache_database, sql, error);
    if (!result) {
        return false;
    }
    List *endpoints = ARENA_NEW(arena, List);
    LIST_EACH (const Row, row, result->rows) {
        list_append(arena, endpoints,
                    endpoint_from_row(wanted->server, arena, wanted->tenant, row));
    }
    LIST_EACH (const Outlet, outlet, outlets_of(wanted->server)) {
        if (outlet->channel->for_notices) {
            Endpoint *own = ARENA_NEW(arena, Endpoint);
            *own = *outlet->channel->for_notices;
            own->events = list_of_one(arena, "notice.*");
            list_append(arena, endpoints, own);
        }
    }
    LIST_EACH (const Row, row, result[providers_at].rows) {
        list_append(arena, endpoints,
                    chat_endpoint(arena, row_text(row, "id"), row_bool(row, "sends_notices")));
    }
    cached->value = endpoints;
    cached->tenant = arena_copy_string(arena, wanted->tenant);
    cached->subjects[0] = SUBJECT_ENDPOINTS;
    cached->subjects[1] = SUBJECT_PROVIDERS;
    return true;
}

const List *endpoints_open(Server *server, Arena *arena, const char *tenant, Error *error) {
    return cache_get(server_state(server, &endpoint_service), arena, tenant, load,
                     &(Wanted){server, tenant}, error);
}

const Endpoint *endpoints_find(const List *endpoints, const char *name) {
    LIST_EACH (const Endpoint, endpoint, *endpoints) {
        if (string_equals(endpoint->name, name)) {
            return endpoint;
        }
    }
    return NULL;
}

bool endpoint_wants(const Endpoint *endpoint, const char *event_type) {
    LIST_EACH (const char, pattern, endpoint->events) {
        if (g_pattern_match_simple(pattern, event_type)) {
            return true;
        }
    }
    return false;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = cache_new(server->revisions, CACHED_TENANTS_MAX);
    return true;
}

const ServerService endpoint_service = {.start = start, .stop = cache_free};
