/* Sends the outbox. Only the first row of a stream is ever claimed, and it stays until it has been
 * accepted, so the order holds over any number of servers. */
#include "backend/delivery/endpoints/lanes.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/delivery/outbox/secret_notice.h"
#include "backend/delivery/outbox/streams.h"
#include "backend/platform/keys/keys.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/log.h"

enum {
    FIRST_BACKOFF_MS = 1000,
    /* With the backoff, about a day. */
    ATTEMPTS_MAX = 35,
    REST_MS = 1000,
};

static int width_of(const Endpoint *endpoint) {
    return endpoint && endpoint->width ? endpoint->width : LANE_WIDTH;
}

/* A plain read: under a lock it could see a row without the one before it. */
static const Result *find_heads(const Lane *lane, int width, int64_t now_ms, Error *error) {
    Sql *sql =
        sql_of(error->arena,
               "SELECT id FROM ru_outbox head FORCE INDEX (by_due) WHERE tenant = %s"
               " AND endpoint = %s AND due_at_ms <= %ld AND id = (SELECT id FROM ru_outbox"
               " FORCE INDEX (by_stream) WHERE tenant = head.tenant"
               " AND endpoint = head.endpoint AND stream = head.stream"
               " AND is_dead = 0 ORDER BY tenant, endpoint, stream, is_dead, seq, id LIMIT 1)"
               " ORDER BY due_at_ms LIMIT %d",
               lane->tenant, lane->name, now_ms, width);
    return database_run(lane->server->database, sql, error);
}

static const Result *claim_heads(const Lane *lane, const Endpoint *endpoint, int64_t claim,
                                 Error *error) {
    int64_t now_ms = clock_now_ms();
    const Result *heads = find_heads(lane, width_of(endpoint), now_ms, error);
    if (!heads || !heads->rows.count) {
        return heads;
    }
    Sql *sql = sql_of(error->arena,
                      "UPDATE ru_outbox FORCE INDEX (PRIMARY) SET claim = %ld, due_at_ms = %ld"
                      " WHERE due_at_ms <= %ld",
                      claim, lane_claim_end(endpoint), now_ms);
    outbox_add_ids(sql, heads);
    size_t claimed_at = sql_statement(
        sql, "SELECT id, stream, attempts, body FROM ru_outbox WHERE claim = %ld", claim);
    outbox_add_ids(sql, heads);
    const Result *results = database_run(lane->server->database, sql, error);
    return results ? &results[claimed_at] : NULL;
}

static void add_failure(Sql *sql, const Lane *lane, const Parcel *parcel, int64_t claim) {
    const Row *row = parcel->context;
    int64_t attempts = row_integer(row, "attempts") + 1;
    bool is_dead = parcel->fate == PARCEL_REFUSED || attempts >= ATTEMPTS_MAX;
    int64_t due_at_ms = clock_now_ms() + parcel_backoff_ms(parcel, FIRST_BACKOFF_MS, attempts);
    sql_statement(sql,
                  "UPDATE ru_outbox SET claim = NULL, attempts = %ld, failure = %s, due_at_ms = ",
                  attempts, failure_to_stored(sql->arena, &parcel->failure));
    sql_add_optional(sql, is_dead ? 0 : due_at_ms);
    sql_add(sql, " WHERE id = %ld AND claim = %ld", row_integer(row, "id"), claim);
    if (!is_dead) {
        /* Those behind it need not be looked at before then. */
        sql_statement(sql,
                      "UPDATE ru_outbox FORCE INDEX (by_stream_due) SET due_at_ms = %ld"
                      " WHERE tenant = %s AND endpoint = %s AND stream = %ld AND is_dead = 0"
                      " AND due_at_ms < %ld AND claim IS NULL",
                      due_at_ms, lane->tenant, lane->name, row_integer(row, "stream"), due_at_ms);
    }
    if (is_dead || attempts == 1) {
        log_failure(LOG_WARNING, is_dead ? "event_dead" : "event_delayed", &parcel->failure,
                    PARAMS("tenant", lane->tenant, "endpoint", lane->name, "id", parcel->id));
    }
}

typedef struct Sending {
    const Lane *lane;
    int64_t claim;
    List parcels;
} Sending;

static bool record_fates(Work *work, void *context, Error *error) {
    const Sending *sending = context;
    Sql *sql = sql_new(work->arena);
    List streams = {0};
    LIST_EACH (const Parcel, parcel, sending->parcels) {
        list_append(work->arena, &streams, row_text(parcel->context, "stream"));
        int64_t id = row_integer(parcel->context, "id");
        if (parcel->fate == PARCEL_ACCEPTED) {
            sql_statement(sql, "DELETE FROM ru_outbox WHERE id = %ld", id);
        } else if (parcel->fate == PARCEL_UNSENT) {
            sql_statement(sql,
                          "UPDATE ru_outbox SET claim = NULL, due_at_ms = %ld"
                          " WHERE id = %ld AND claim = %ld",
                          clock_now_ms(), id, sending->claim);
        } else {
            add_failure(sql, sending->lane, parcel, sending->claim);
        }
    }
    return work_write(work, sql, error) &&
           streams_advance(work, sending->lane->name, streams, error);
}

typedef struct Postponing {
    const Lane *lane;
    size_t count;
} Postponing;

static bool postpone(Work *work, void *context, Error *error) {
    Postponing *postponing = context;
    return streams_postpone(work, postponing->lane->name, &postponing->count, error);
}

/* All of a full load has failed. Without a rest, each event of a backlog would fail in turn. */
static bool seems_down(const Endpoint *endpoint, List parcels) {
    LIST_EACH (const Parcel, parcel, parcels) {
        if (parcel->fate != PARCEL_DELAYED) {
            return false;
        }
    }
    return parcels.count == (size_t)width_of(endpoint);
}

static bool send_some(Lane *lane, const Endpoint *endpoint, Error *error) {
    Arena *arena = error->arena;
    int64_t claim = id_new();
    const Result *claimed = claim_heads(lane, endpoint, claim, error);
    const Caller caller = {.tenant = lane->tenant};
    if (!claimed || !claimed->rows.count) {
        Postponing postponing = {lane, 0};
        return claimed && work_run(lane->server, arena, &caller, postpone, &postponing, error) &&
               postponing.count > 0;
    }
    List parcels = {0};
    List sendable = {0};
    LIST_EACH (const Row, row, claimed->rows) {
        const Json *event = row_json(arena, row, "body");
        const char *body = secret_notice_reveal(lane->server, arena, event, row_text(row, "body"));
        Parcel *parcel =
            parcel_new(arena, json_get_string(event, "id"), row_text(row, "stream"), body);
        parcel->context = row;
        if (!endpoint) {
            parcel->fate = PARCEL_REFUSED;
            error_raise(&parcel->failure, &ENDPOINT_NOT_FOUND, PARAMS("name", lane->name));
        } else if (!body) {
            parcel->fate = PARCEL_REFUSED;
            error_raise(&parcel->failure, &AUDIT_KEY_MISSING,
                        PARAMS("folder", lane->server->options.data));
        } else {
            list_append(arena, &sendable, parcel);
        }
        list_append(arena, &parcels, parcel);
    }
    if (sendable.count) {
        courier_send(lane->courier, arena, endpoint, sendable);
    }
    Sending sending = {lane, claim, parcels};
    lane->rests_until_ms = seems_down(endpoint, parcels) ? clock_steady_ms() + REST_MS : 0;
    return work_run(lane->server, arena, &caller, record_fates, &sending, error);
}

static const LaneKind OUTBOX_LANES = {
    OUTBOX_ALARM, {"ru_outbox FORCE INDEX (by_due) WHERE TRUE"}, "endpoint", send_some};

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = lanes_start(server, &OUTBOX_LANES);
    return true;
}

const ServerService outbox_service = {.start = start, .stop = lanes_stop};
