#include "backend/providers/sync/schedule.h"

#include "backend/platform/server/alarm.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/ticker.h"
#include "backend/providers/stored.h"
#include "backend/providers/sync/sync.h"
#include "engine/base/duration.h"
#include "engine/base/time.h"

enum {
    /* After a crash, another server takes the sync over when the hold has lapsed. */
    HOLD_MS = 90 * 1000,
    RENEWAL_MS = 30 * 1000,
};

static const ErrorType SYNC_UNDER_WAY = {
    "sync_under_way",
    ERROR_CONFLICT,
    {"A sync with “{provider}” is under way.", "正在与“{provider}”同步。"},
    {"Wait for its report.", "请等待同步结果。"}};

static const ErrorType DIRECTORY_NOT_OFFERED = {
    "directory_not_offered",
    ERROR_REFUSED,
    {"“{provider}” has no directory to read.", "“{provider}”不提供通讯录。"},
    {"Import its people from a spreadsheet.", "请通过表格导入人员。"}};

typedef struct Held {
    Server *server;
    const char *tenant;
    const char *id;
} Held;

bool sync_order(Work *work, const Provider *provider, const Json *input, Error *error) {
    const char *const *params = PARAMS("provider", provider->name);
    if (!provider->kind->read_directory) {
        return error_raise(error, &DIRECTORY_NOT_OFFERED, params);
    }
    Arena *arena = work->arena;
    Json *order = json_copy(arena, input);
    json_set(arena, order, "user", json_new_string(arena, work->caller.user));
    Sql *sql = sql_of(arena,
                      "UPDATE id_provider SET sync_order = %s"
                      " WHERE tenant = %s AND id = %s AND sync_order IS NULL",
                      json_print(arena, order), provider->tenant, provider->id);
    const Result *update = work_write(work, sql, error);
    if (!update || !(update->affected || error_raise(error, &SYNC_UNDER_WAY, params)) ||
        !work_commit(work, error)) {
        return false;
    }
    alarm_ring(work->server, SYNC_ALARM);
    return true;
}

bool sync_show(Work *work, const Provider *provider, Json *shown, Error *error) {
    Arena *arena = work->arena;
    Sql *sql = sql_of(arena,
                      "SELECT sync_order IS NOT NULL AS is_syncing, synced_at_ms, sync_report,"
                      " (SELECT COUNT(*) FROM id_subject s WHERE s.tenant = p.tenant"
                      " AND s.provider = p.id AND s.kind = 'user' AND NOT s.left_by_sync) AS linked"
                      " FROM id_provider p WHERE tenant = %s AND id = %s",
                      provider->tenant, provider->id);
    const Result *result = work_read(work, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    int64_t last_ms = row && provider->sync_hours ? row_integer(row, "synced_at_ms") : 0;
    json_put_bool(arena, shown, "syncing", row && row_bool(row, "is_syncing"));
    json_put_integer(arena, shown, "linked", row ? row_integer(row, "linked") : 0);
    json_put_time(arena, shown, "nextSyncAt",
                  last_ms ? last_ms + provider->sync_hours * HOUR_MS : 0);
    json_put(arena, shown, "lastSync",
             row ? report_in(arena, row_json(arena, row, "sync_report"), work->language) : NULL);
    return result;
}

static Sql *hold_until(Arena *arena, const Held *held, int64_t until_ms) {
    return sql_of(arena,
                  "UPDATE id_provider SET sync_held_until_ms = %ld WHERE tenant = %s AND id = %s",
                  until_ms, held->tenant, held->id);
}

static void renew(void *context) {
    const Held *held = context;
    Error error = {.arena = arena_new()};
    database_run(held->server->database, hold_until(error.arena, held, clock_now_ms() + HOLD_MS),
                 &error);
    arena_free(error.arena);
}

/* A sync that is due becomes an order of nobody's. */
static const Row *take_next(Server *server, Error *error) {
    int64_t now_ms = clock_now_ms();
    Sql *sql = sql_of(error->arena,
                      "SELECT p.tenant, p.id, p.sync_order, p.synced_at_ms FROM id_provider p"
                      " JOIN id_tenant t ON t.id = p.tenant AND NOT t.is_disabled"
                      " WHERE sync_held_until_ms < %ld AND (sync_order IS NOT NULL OR sync_hours"
                      " AND synced_at_ms AND synced_at_ms + sync_hours * %ld <= %ld)"
                      " ORDER BY sync_order IS NULL, synced_at_ms LIMIT 1",
                      now_ms, (int64_t)HOUR_MS, now_ms);
    const Result *due = database_run(server->database, sql, error);
    const Row *row = due ? result_row(due) : NULL;
    if (!row) {
        return NULL;
    }
    sql = sql_of(error->arena,
                 "UPDATE id_provider SET sync_order = IFNULL(sync_order, '{}'),"
                 " sync_held_until_ms = %ld WHERE tenant = %s AND id = %s"
                 " AND sync_held_until_ms < %ld AND sync_order <=> %s AND synced_at_ms = %ld",
                 now_ms + HOLD_MS, row_text(row, "tenant"), row_text(row, "id"), now_ms,
                 row_text(row, "sync_order"), row_integer(row, "synced_at_ms"));
    const Result *update = database_run(server->database, sql, error);
    return update && update->affected ? row : NULL;
}

static Json *run(const Held *held, const Json *order, Arena *arena) {
    Error failure = {.arena = arena};
    Work work = {.server = held->server,
                 .arena = arena,
                 .caller = {.tenant = held->tenant, .user = json_get_string(order, "user")}};
    const Provider *provider = provider_read(&work, held->id, &failure);
    Report report = {.arena = arena, .is_dry_run = json_get_bool(order, "dryRun")};
    if (!provider || !provider_check_readable(provider, &failure) ||
        !sync_run(&work, provider, json_get_integer(order, "confirmedLeavers"), &report,
                  &failure)) {
        log_failure(LOG_WARNING, "sync_failed", &failure, PARAMS("tenant", held->tenant));
        report = (Report){.arena = arena, .is_dry_run = report.is_dry_run, .failure = &failure};
    }
    /* What the server's end has cut off stays ordered. */
    return report.failure && held->server->is_stopping ? NULL : report_to_json(&report);
}

bool sync_run_next(void *context, Error *error) {
    Server *server = context;
    Arena *arena = error->arena;
    const Row *row = server->is_stopping ? NULL : take_next(server, error);
    if (!row) {
        return false;
    }
    Held held = {server, row_text(row, "tenant"), row_text(row, "id")};
    const Json *order = row_json(arena, row, "sync_order");
    Ticker *renewals = ticker_start("sync hold", RENEWAL_MS, renew, &held);
    const Json *report = run(&held, order, arena);
    ticker_stop(renewals);
    Sql *sql = report ? sql_of(arena,
                               "UPDATE id_provider SET sync_order = NULL, sync_held_until_ms = 0,"
                               " sync_report = %s, synced_at_ms = IF(%d, synced_at_ms, %ld)"
                               " WHERE tenant = %s AND id = %s",
                               json_print(arena, report), json_get_bool(order, "dryRun"),
                               clock_now_ms(), held.tenant, held.id)
                      : hold_until(arena, &held, 0);
    return database_run(server->database, sql, error);
}
