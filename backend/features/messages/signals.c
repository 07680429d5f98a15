#include "backend/features/messages/signals.h"

#include <string.h>

#include "backend/delivery/outbox/failure.h"
#include "backend/features/messages/mailbox.h"
#include "backend/features/messages/prospect.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"

enum {
    WAITS_AT_ONCE_MAX = 256,
    /* Each firing has its own copy of the variables, so a large signal goes to fewer at once. */
    VARIABLE_BYTES_AT_ONCE = 1024 * 1024,
};

typedef struct Broadcast {
    Server *server;
    const Message *signal;
    SignalCounts *counts;
    size_t waits_at_once;
    RecordId target; /* zero for all */
    RecordId cursor;
    bool has_more;
} Broadcast;

/* `part` is the signal, narrowed to the instance or the process that failed. */
static bool count_outcome(Broadcast *broadcast, Message part, const Error *failure, Error *error) {
    if (!failure->type || failure->type == &WAIT_GONE) {
        broadcast->counts->delivered += !failure->type;
        return true;
    }
    if (broadcast->signal->instance_id || broadcast->signal->process_key ||
        failure_is_passing(failure)) {
        error_copy(error, failure);
        return false;
    }
    part.id = id_new();
    part.is_stored = part.is_dead = false;
    /* Its receipt keeps two servers that send one signal from both leaving a dead letter. */
    part.message_id = arena_printf(error->arena, "%ld/%s", broadcast->signal->id,
                                   part.instance_id ? part.instance_id : part.process_key);
    broadcast->counts->failed++;
    return mailbox_give_up_once(broadcast->server, &part, failure, error);
}

static Sql *select_waits(Arena *arena, const Broadcast *broadcast) {
    const Message *signal = broadcast->signal;
    RecordId cursor = broadcast->cursor;
    Sql *sql =
        sql_of(arena,
               "SELECT instance_id, number FROM ru_wait FORCE INDEX (by_name) WHERE tenant = %s"
               " AND kind = 'signal' AND name = %s AND correlation_key IS NULL"
               " AND (instance_id > %ld OR instance_id = %ld AND number > %d)"
               " AND created_at_ms <= %ld AND instance_id != %ld AND NOT is_suspended",
               signal->sender.tenant, signal->name, cursor.instance_id, cursor.instance_id,
               cursor.number, signal->sent_at_ms, signal->source_instance_id);
    if (broadcast->target.instance_id) {
        sql_add(sql, " AND instance_id = %ld", broadcast->target.instance_id);
    }
    if (broadcast->target.number > ROOT_EXECUTION) {
        sql_add(sql, " AND process = %d", broadcast->target.number);
    }
    sql_add(sql, " ORDER BY correlation_key, instance_id, number LIMIT %zu",
            broadcast->waits_at_once);
    return sql;
}

static bool fire_some(Broadcast *broadcast, Error *error) {
    Arena *arena = error->arena;
    const Result *waits =
        database_run(broadcast->server->database, select_waits(arena, broadcast), error);
    if (!waits) {
        return false;
    }
    List firings = {0};
    LIST_EACH (const Row, wait, waits->rows) {
        broadcast->cursor =
            (RecordId){row_integer(wait, "instance_id"), (Number)row_integer(wait, "number")};
        list_append(arena, &firings, message_firing(arena, broadcast->signal, broadcast->cursor));
    }
    store_run_all(broadcast->server, firings);
    LIST_EACH (const Operation, firing, firings) {
        Message part = *broadcast->signal;
        part.instance_id = id_format(arena, firing->instance_id);
        if (!count_outcome(broadcast, part, &firing->error, error)) {
            return false;
        }
    }
    broadcast->has_more = firings.count == broadcast->waits_at_once;
    return true;
}

static bool fire_all(Broadcast *broadcast, Error *error) {
    do {
        Error scratch = {.arena = arena_new()};
        if (!scratch_end(fire_some(broadcast, &scratch), &scratch, error)) {
            return false;
        }
    } while (broadcast->has_more);
    return true;
}

static bool start_one(Broadcast *broadcast, const char *process_key, Error *error) {
    const Message *signal = broadcast->signal;
    Arena *scratch = arena_new();
    Error failure = {.arena = scratch};
    Operation *start = message_start(broadcast->server, signal, process_key, &failure);
    if (start) {
        const char *key = arena_printf(scratch, "%ld %s", signal->id, process_key);
        start->idempotency = idempotency_of(scratch, signal->sender.tenant, "#signal", key, "");
        store_run(broadcast->server, start, &failure);
    }
    Message part = *signal;
    part.process_key = process_key;
    bool is_counted = error_is(&failure, "definition_suspended") ||
                      count_outcome(broadcast, part, &failure, error);
    arena_free(scratch);
    return is_counted;
}

static bool start_all(Broadcast *broadcast, Error *error) {
    Sql *sql = sql_new(error->arena);
    prospect_add_starter_lookup(sql, broadcast->signal);
    const Result *starters = database_run(broadcast->server->database, sql, error);
    if (!starters) {
        return false;
    }
    LIST_EACH (const Row, starter, starters->rows) {
        if (!start_one(broadcast, row_text(starter, "process_key"), error)) {
            return false;
        }
    }
    return true;
}

static size_t waits_at_once(Arena *arena, const Message *signal) {
    size_t bytes = strlen(json_print(arena, signal->variables));
    return CLAMP(VARIABLE_BYTES_AT_ONCE / bytes, 1, WAITS_AT_ONCE_MAX);
}

static bool check_target(Broadcast *broadcast, Error *error) {
    const Message *signal = broadcast->signal;
    RecordId *target = &broadcast->target;
    if (!record_id_parse(error->arena, signal->instance_id, target)) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    Sql *sql = sql_of(error->arena,
                      "SELECT status FROM hi_process WHERE instance_id = %ld"
                      " AND number = %d AND tenant = %s",
                      target->instance_id, target->number, signal->sender.tenant);
    const Result *found = database_run(broadcast->server->database, sql, error);
    if (!found || !result_row(found)) {
        return found && error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    return !string_equals(row_text(result_row(found), "status"), "suspended") ||
           error_raise(error, &INSTANCE_SUSPENDED, NULL);
}

bool signal_send(Server *server, const Message *signal, SignalCounts *counts, Error *error) {
    /* What the signal itself arms must be younger than the signal. */
    if (clock_now_ms() <= signal->sent_at_ms) {
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
    *counts = (SignalCounts){0};
    Broadcast broadcast = {.server = server,
                           .signal = signal,
                           .counts = counts,
                           .waits_at_once = waits_at_once(error->arena, signal)};
    bool is_sent =
        signal->instance_id
            ? check_target(&broadcast, error) && fire_all(&broadcast, error)
            : (signal->process_key || fire_all(&broadcast, error)) && start_all(&broadcast, error);
    message_log(signal, is_sent ? "delivered" : "refused", is_sent ? NULL : error);
    if (!is_sent || !signal->is_stored) {
        return is_sent;
    }
    Sql *removal = sql_new(error->arena);
    mailbox_add_delivery(removal, signal);
    return database_run(server->database, removal, error);
}
