#include "backend/people/calendar/calendar.h"
#include "backend/platform/server/cache.h"

enum {
    /* Of all the tenants that are cached, counted in days. */
    WEIGHT_MAX = 50000,
    WEIGHT_OF_A_TENANT = 20,
};

extern const ServerService calendar_service;

typedef struct Search {
    const Server *server;
    const char *tenant;
} Search;

const TenantTime *tenant_time_from_row(const Server *server, Arena *arena, const Row *row) {
    TenantTime *time = ARENA_NEW(arena, TenantTime);
    const Json *stored = row ? row_json(arena, row, "document") : NULL;
    if (!stored ||
        !calendar_from_settings(arena, stored, &time->calendar, &(Error){.arena = arena})) {
        time->calendar = USUAL_CALENDAR;
    }
    time->calendar.revision = row ? (int)row_integer(row, "revision") : 0;
    const char *zone = json_get_string(stored, "timeZone");
    time->settings = calendar_to_settings(arena, &time->calendar, zone);
    time->zone = zone && time_zone_exists(zone) ? zone : server->options.time_zone;
    return time;
}

static bool load(const void *context, Cached *cached, Error *error) {
    const Search *search = context;
    Arena *arena = cached->arena;
    Sql *sql = sql_of(arena, "SELECT revision, document FROM id_calendar WHERE tenant = %s",
                      search->tenant);
    const Result *result = database_run(search->server->cache_database, sql, error);
    if (!result) {
        return false;
    }
    const TenantTime *time = tenant_time_from_row(search->server, arena, result_row(result));
    cached->value = time;
    cached->tenant = arena_copy_string(arena, search->tenant);
    cached->subjects[0] = SUBJECT_CALENDAR;
    cached->weight = WEIGHT_OF_A_TENANT + time->calendar.day_count;
    return true;
}

const TenantTime *tenant_time_open(Server *server, Arena *arena, const char *tenant, Error *error) {
    return cache_get(server_state(server, &calendar_service), arena, tenant, load,
                     &(Search){server, tenant}, error);
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = cache_new(server->revisions, WEIGHT_MAX);
    return true;
}

const ServerService calendar_service = {.start = start, .stop = cache_free};
