/* Leases this server's number for its ids, and renews the lease while it runs. The number that has
 * been free for longest is taken, so a lapsed lease is not given away soon. */
#include "backend/platform/server/server.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/ticker.h"

enum {
    LEASE_MS = 30 * 1000,
    RENEWAL_MS = 5 * 1000,
    ATTEMPTS_MAX = 50,
    PROBE_TRUST_MS = 100,
};

static const ErrorType NO_NUMBER = {
    "too_many_servers",
    ERROR_UNAVAILABLE,
    {"1,024 servers have used this database in the last 30 seconds.",
     "过去 30 秒内已有 1,024 台服务器使用该数据库。"},
    {"Wait, or stop some of them.", "请稍候，或停止其中一部分。"}};

typedef struct Lease {
    Database *database;
    const char *holder;
    int number;
    Ticker *renewal;
    GMutex probe_lock; /* guards the rest */
    Error probe_failure;
    int64_t probed_at_ms;
} Lease;

/* The claim is a write that only one server can win, since Galera's locks are local to a node. */
static bool try_to_take(Lease *lease, Arena *arena, Error *error) {
    Sql *sql =
        sql_of(arena, "SELECT number, leased_until_ms FROM ge_server ORDER BY leased_until_ms");
    const Result *leases = database_run(lease->database, sql, error);
    if (!leases) {
        return false;
    }
    bool has_unused = leases->rows.count < SERVER_NUMBER_COUNT;
    int number =
        has_unused ? (int)leases->rows.count : (int)row_integer(result_row(leases), "number");
    int64_t free_since_ms = has_unused ? 0 : row_integer(result_row(leases), "leased_until_ms");
    int64_t now_ms = clock_now_ms();
    if (has_unused) {
        sql = sql_of(arena, "INSERT IGNORE INTO ge_server VALUES (%d, %s, %ld)", number,
                     lease->holder, now_ms + LEASE_MS);
    } else {
        sql = sql_of(arena,
                     "UPDATE ge_server SET holder = %s, leased_until_ms = %ld"
                     " WHERE number = %d AND leased_until_ms < %ld",
                     lease->holder, now_ms + LEASE_MS, number, now_ms);
    }
    const Result *claim = database_run(lease->database, sql, error);
    if (!claim || !claim->affected) {
        return claim && error_raise(error, &NO_NUMBER, NULL);
    }
    lease->number = number;
    ids_use_server_number(number, free_since_ms);
    return true;
}

static bool take(Lease *lease, Error *error) {
    for (int attempt = 0; attempt < ATTEMPTS_MAX; attempt++) {
        if (try_to_take(lease, error->arena, error)) {
            return true;
        }
        if (error->type != &NO_NUMBER && error->type != &DATABASE_CONTENDED) {
            break;
        }
    }
    return false;
}

static const Result *hold_until(const Lease *lease, int64_t until_ms, Error *error) {
    Sql *sql =
        sql_of(error->arena,
               "UPDATE ge_server SET leased_until_ms = %ld WHERE number = %d AND holder = %s",
               until_ms, lease->number, lease->holder);
    return database_run(lease->database, sql, error);
}

static void renew(void *lease) {
    Error error = {.arena = arena_new()};
    const Result *renewal = hold_until(lease, clock_now_ms() + LEASE_MS, &error);
    if (!renewal || (!renewal->affected && !take(lease, &error))) {
        log_failure(LOG_WARNING, "lease_not_renewed", &error, NULL);
    }
    arena_free(error.arena);
}

/* A database that is read-only refuses the wish to lock, though no row is touched. Anybody may ask,
 * so one answer serves for a moment. */
static bool check_ready(void *state, Error *error) {
    Lease *lease = state;
    Error *failure = &lease->probe_failure;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lease->probe_lock);
    if (clock_steady_ms() - lease->probed_at_ms > PROBE_TRUST_MS) {
        arena_free(failure->arena);
        *failure = (Error){.arena = arena_new()};
        database_run(lease->database,
                     sql_of(failure->arena, "SELECT 1 FROM ge_server WHERE FALSE FOR UPDATE"),
                     failure);
        lease->probed_at_ms = clock_steady_ms();
    }
    if (failure->type) {
        error_copy(error, failure);
    }
    return !failure->type;
}

static bool start(Server *server, void **state, Error *error) {
    Lease *lease = *state = ARENA_NEW(server->arena, Lease);
    lease->database = server->cache_database;
    lease->holder = arena_own(server->arena, g_uuid_string_random(), g_free);
    if (!take(lease, error)) {
        return false;
    }
    g_mutex_init(&lease->probe_lock);
    lease->renewal = ticker_start("lease", RENEWAL_MS, renew, lease);
    return true;
}

static void stop(void *state) {
    Lease *lease = state;
    ticker_stop(lease->renewal);
    Error ignored = {.arena = arena_new()};
    hold_until(lease, clock_now_ms(), &ignored);
    arena_free(ignored.arena);
    arena_free(lease->probe_failure.arena);
    g_mutex_clear(&lease->probe_lock);
}

const ServerService lease_service = {.start = start, .stop = stop, .check_ready = check_ready};
