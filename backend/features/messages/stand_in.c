#include "backend/features/messages/stand_in.h"

#include "backend/platform/support/clock.h"
#include "backend/platform/support/secrets.h"
#include "engine/base/duration.h"

static const int64_t LIFE_MS = (int64_t)30 * DAY_MS;

/* Half of the content's digest, and the id. Messages with one content are then a range of keys. */
static const char *key_of(Arena *arena, const Outlet *broker, Envelope envelope, int64_t id) {
    const char *digest = digest_of_parts(arena, PARAMS(broker->tenant, broker->settings->name),
                                         envelope.body, envelope.length);
    return arena_printf(arena, "%.16s%016lx", digest, id);
}

static const Result *find_oldest(const Outlet *broker, Envelope envelope, Error *error) {
    Arena *arena = error->arena;
    Sql *sql = sql_of(arena,
                      "SELECT message FROM hi_message_receipt WHERE id BETWEEN %s AND %s"
                      " AND tenant = %s ORDER BY id LIMIT 1",
                      key_of(arena, broker, envelope, 0),
                      key_of(arena, broker, envelope, INT64_MAX), broker->tenant);
    return database_run(broker->server->database, sql, error);
}

bool stand_in_keep(const Outlet *broker, Envelope envelope, int64_t *id, Error *error) {
    if (envelope.is_redelivered) {
        const Result *found = find_oldest(broker, envelope, error);
        if (!found) {
            return false;
        }
        *id = result_row(found) ? row_integer(result_row(found), "message") : *id;
    }
    Sql *sql = sql_of(error->arena,
                      "INSERT INTO hi_message_receipt (id, tenant, message, expires_at_ms)"
                      " VALUES (%s, %s, %ld, %ld) ON DUPLICATE KEY UPDATE id = id",
                      key_of(error->arena, broker, envelope, *id), broker->tenant, *id,
                      clock_now_ms() + LIFE_MS);
    return database_run(broker->server->database, sql, error);
}

bool stand_in_drop(const Outlet *broker, Envelope envelope, int64_t id, Error *error) {
    Sql *sql = sql_of(error->arena, "DELETE FROM hi_message_receipt WHERE id = %s",
                      key_of(error->arena, broker, envelope, id));
    return database_run(broker->server->database, sql, error);
}
