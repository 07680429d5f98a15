#include "backend/delivery/outbox/streams.h"

#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/query/filter.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"

enum {
    /* So few cost less to pass over than to park. */
    UNPARKED_MAX = 16,
    PARKED_AT_ONCE_MAX = 10000,
    /* Not for ever: two servers that end rows of one stream at once, as after the retry of a dead
     * letter, may each leave the waking to the other. */
    PARKED_FOR_MS = 10 * 60 * 1000,
};

/* Any other row's time is the end of a claim or of a backoff, and must stay. */
#define UNTRIED "claim IS NULL AND attempts = 0"

static void add_live_rows(Sql *sql, const Work *work, const char *endpoint, int64_t stream) {
    sql_add(sql, " WHERE tenant = %s AND endpoint = %s AND stream = %ld AND is_dead = 0",
            work->caller.tenant, endpoint, stream);
}

/* A row for each stream that is not empty: its first row's id, the stream, and whether enough of it
 * is due to be parked. Order and LIMIT bound the cost, since MariaDB may ignore a range of times.
 */
static const Result *find_firsts(Work *work, const char *endpoint, List streams, Error *error) {
    Sql *sql = sql_of(work->arena, "SELECT 0 AS id, 0 AS stream, 0 AS is_long WHERE FALSE");
    LIST_EACH (const char, text, streams) {
        int64_t stream = id_parse(text);
        sql_add(sql, " UNION ALL (SELECT id, stream,"
                     " (SELECT due_at_ms FROM ru_outbox FORCE INDEX (by_stream_due)");
        add_live_rows(sql, work, endpoint, stream);
        sql_add(sql, " ORDER BY due_at_ms LIMIT 1 OFFSET %d) <= %ld", UNPARKED_MAX, clock_now_ms());
        sql_add(sql, " FROM ru_outbox FORCE INDEX (by_stream)");
        add_live_rows(sql, work, endpoint, stream);
        sql_add(sql, " ORDER BY seq, id LIMIT 1)");
    }
    return work_read(work, sql, error);
}

/* By ids, since a range would also wait for the lock of another stream's row. */
static bool park(Work *work, const char *endpoint, int64_t stream, Error *error) {
    int64_t now_ms = clock_now_ms();
    Sql *lookup = sql_of(work->arena, "SELECT id FROM ru_outbox FORCE INDEX (by_stream_due)");
    add_live_rows(lookup, work, endpoint, stream);
    sql_add(lookup, " AND due_at_ms <= %ld LIMIT %d", now_ms, PARKED_AT_ONCE_MAX);
    const Result *due = work_read(work, lookup, error);
    if (!due) {
        return false;
    }
    Sql *sql = sql_of(work->arena,
                      "UPDATE ru_outbox FORCE INDEX (PRIMARY) SET due_at_ms = %ld"
                      " WHERE due_at_ms <= %ld AND " UNTRIED,
                      now_ms + PARKED_FOR_MS, now_ms);
    outbox_add_ids(sql, due);
    return work_write(work, sql, error);
}

static bool wake(Work *work, const Result *firsts, Error *error) {
    int64_t now_ms = clock_now_ms();
    Sql *sql = sql_of(work->arena,
                      "UPDATE ru_outbox FORCE INDEX (PRIMARY) SET due_at_ms = %ld"
                      " WHERE due_at_ms > %ld AND " UNTRIED,
                      now_ms, now_ms);
    outbox_add_ids(sql, firsts);
    return !firsts->rows.count || work_write(work, sql, error);
}

bool streams_advance(Work *work, const char *endpoint, List streams, Error *error) {
    const Result *firsts = find_firsts(work, endpoint, streams, error);
    if (!firsts) {
        return false;
    }
    LIST_EACH (const Row, first, firsts->rows) {
        if (row_bool(first, "is_long") &&
            !park(work, endpoint, row_integer(first, "stream"), error)) {
            return false;
        }
    }
    return wake(work, firsts, error);
}

/* The update looks at the first row again, which may have been hurried or sent meanwhile. */
bool streams_postpone(Work *work, const char *endpoint, size_t *count, Error *error) {
    int64_t now_ms = clock_now_ms();
    Sql *lookup =
        sql_of(work->arena,
               "SELECT first, GROUP_CONCAT(id) AS ids FROM ("
               "SELECT id, (SELECT IF(claim IS NULL AND attempts > 0 AND due_at_ms > %ld, id, NULL)"
               " FROM ru_outbox FORCE INDEX (by_stream) WHERE tenant = later.tenant"
               " AND endpoint = later.endpoint AND stream = later.stream AND is_dead = 0"
               " ORDER BY tenant, endpoint, stream, is_dead, seq, id LIMIT 1) AS first"
               " FROM ru_outbox later FORCE INDEX (by_due) WHERE tenant = %s AND endpoint = %s"
               " AND due_at_ms <= %ld ORDER BY due_at_ms LIMIT %d) due"
               " WHERE first IS NOT NULL GROUP BY first",
               now_ms, work->caller.tenant, endpoint, now_ms, PARKED_AT_ONCE_MAX);
    const Result *due = work_read(work, lookup, error);
    if (!due) {
        return false;
    }
    Sql *sql = sql_new(work->arena);
    LIST_EACH (const Row, row, due->rows) {
        sql_statement(sql,
                      "UPDATE ru_outbox first STRAIGHT_JOIN ru_outbox later FORCE INDEX (PRIMARY)"
                      " SET later.due_at_ms = first.due_at_ms WHERE first.id = %ld"
                      " AND first.claim IS NULL AND first.due_at_ms > %ld"
                      " AND later.claim IS NULL AND later.due_at_ms <= %ld AND later.id IN ",
                      row_integer(row, "first"), now_ms, now_ms);
        sql_add_instances(sql, strings_split(work->arena, row_text(row, "ids"), ","));
    }
    *count = sql->statement_count;
    return !*count || work_write(work, sql, error);
}
