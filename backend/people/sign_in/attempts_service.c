#include "backend/people/sign_in/attempts.h"
#include "backend/platform/server/cache.h"
#include "backend/platform/server/tidy.h"
#include "backend/platform/server/work.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/secrets.h"

/* Announced in the default tenant, since an address belongs to none. */
#define SUBJECT_LOCKOUTS "lockouts"

static const ErrorType TOO_MANY_ATTEMPTS = {
    "too_many_attempts",
    ERROR_TOO_OFTEN,
    {"There have been too many wrong passwords or codes.", "密码或验证码错误次数过多。"},
    {"Try again in {retryAfterSeconds} seconds.", "请在 {retryAfterSeconds} 秒后重试。"}};

/* The tight limit is for one user from one address, so a stranger cannot easily lock anyone out. */
typedef enum Counting {
    BY_USER_AT_ADDRESS,
    BY_USER,
    BY_ADDRESS,
    COUNTING_KINDS,
} Counting;

static const int FAILURES_MAX[COUNTING_KINDS] = {10, 100, 300};
static const int64_t WINDOW_MS = 5 * 60 * 1000;

extern const ServerService attempts_service;

static const char *digest_of(Arena *arena, const Attempt *attempt, Counting counting) {
    const char *address = counting == BY_USER ? "" : attempt->client_address;
    const char *tenant = counting == BY_ADDRESS ? NULL : attempt->tenant;
    return digest_of_parts(arena, PARAMS(address, tenant, attempt->user), NULL, 0);
}

/* Every failure costs a hash, which bounds their number. */
static bool load_lockouts(const void *context, Cached *cached, Error *error) {
    const Server *server = context;
    Sql *sql = sql_of(cached->arena,
                      "SELECT digest, until_ms FROM id_attempt"
                      " WHERE tries_left <= 0 AND until_ms > %ld",
                      clock_now_ms());
    const Result *result = database_run(server->cache_database, sql, error);
    GHashTable *lockouts = arena_string_map(cached->arena);
    LIST_EACH (Row, row, result ? result->rows : (List){0}) {
        g_hash_table_insert(lockouts, (char *)row_text(row, "digest"), row);
    }
    cached->value = lockouts;
    cached->tenant = DEFAULT_TENANT;
    cached->subjects[0] = SUBJECT_LOCKOUTS;
    return result;
}

bool attempts_allow_after(int64_t until_ms, Error *error) {
    int64_t wait_ms = until_ms - clock_now_ms();
    if (wait_ms <= 0) {
        return true;
    }
    Json *params = json_new_object(error->arena);
    json_put_integer(error->arena, params, "retryAfterSeconds", wait_ms / 1000 + 1);
    return error_raise_with(error, &TOO_MANY_ATTEMPTS, params);
}

bool attempts_allow(Server *server, const Attempt *attempt, Error *error) {
    GHashTable *lockouts = (GHashTable *)cache_get(server_state(server, &attempts_service),
                                                   error->arena, "", load_lockouts, server, error);
    int64_t until_ms = 0;
    for (Counting counting = 0; lockouts && counting < COUNTING_KINDS; counting++) {
        const Row *row = g_hash_table_lookup(lockouts, digest_of(error->arena, attempt, counting));
        until_ms = MAX(until_ms, row ? row_integer(row, "until_ms") : 0);
    }
    return lockouts && attempts_allow_after(until_ms, error);
}

static bool count_failure(Work *work, void *attempt, Error *error) {
    int64_t now_ms = clock_now_ms();
    Sql *sql = sql_of(work->arena, "INSERT INTO id_attempt (digest, tries_left, until_ms) VALUES ");
    for (Counting counting = 0; counting < COUNTING_KINDS; counting++) {
        sql_add(sql, counting ? ", (%s, %d, %ld)" : "(%s, %d, %ld)",
                digest_of(work->arena, attempt, counting), FAILURES_MAX[counting] - 1,
                now_ms + WINDOW_MS);
    }
    sql_add(sql,
            " ON DUPLICATE KEY UPDATE"
            " tries_left = IF(until_ms > %ld, tries_left - 1, VALUES(tries_left)),"
            " until_ms = IF(until_ms > %ld, until_ms, VALUES(until_ms)) RETURNING tries_left",
            now_ms, now_ms);
    const Result *counts = work_write(work, sql, error);
    LIST_EACH (const Row, row, counts ? counts->rows : (List){0}) {
        if (row_integer(row, "tries_left") == 0) {
            work_announce(work, SUBJECT_LOCKOUTS);
        }
    }
    return counts;
}

/* The log leaves out the user's name, since people sometimes type their password there. */
bool attempts_count_failure(Server *server, const Attempt *attempt, Error *error) {
    log_event(LOG_INFO, "login_failed", PARAMS("client", attempt->client_address));
    return work_run(server, error->arena, &(Caller){.tenant = DEFAULT_TENANT}, count_failure,
                    (Attempt *)attempt, error);
}

bool attempts_count_success(Server *server, const Attempt *attempt, Error *error) {
    Sql *sql = sql_of(error->arena, "DELETE FROM id_attempt WHERE digest = %s AND tries_left > 0",
                      digest_of(error->arena, attempt, BY_USER_AT_ADDRESS));
    return database_run(server->database, sql, error);
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = cache_new(server->revisions, 1);
    return true;
}

static bool tidy(Server *server, Arena *arena, Error *error) {
    return tidy_delete(server,
                       sql_of(arena, "DELETE FROM id_attempt WHERE until_ms < %ld", clock_now_ms()),
                       error);
}

const ServerService attempts_service = {.start = start, .stop = cache_free, .tidy = tidy};
