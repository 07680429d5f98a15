/* Works off what is due in the mailbox. Signals have a thread of their own, so that a large
 * broadcast delays no message. Nothing is claimed: where two servers take the same row, the second
 * finds it or its wait gone. */
#include "backend/delivery/outbox/failure.h"
#include "backend/features/messages/correlate.h"
#include "backend/features/messages/loop.h"
#include "backend/features/messages/mailbox.h"
#include "backend/features/messages/signals.h"
#include "backend/platform/server/alarm.h"
#include "backend/platform/server/tidy.h"
#include "backend/platform/server/work.h"
#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

enum {
    PAUSE_MS = 1000,
    ROWS_AT_ONCE = 32,
};

/* How long a shared row is kept. Those of running instances are renewed at half that age. */
static const int64_t CORRELATION_LIFE_MS = (int64_t)30 * DAY_MS;

static bool settle(Server *server, const Message *message, Error *error) {
    Error cause = {.arena = error->arena};
    if (!loop_check(server, message, &cause)) {
        if (error_is(&cause, "message_loop")) {
            return mailbox_give_up_once(server, message, &cause, error);
        }
        error_copy(error, &cause);
        return false;
    }
    if (message->kind != TRIGGER_SIGNAL) {
        return message_settle(server, message, error);
    }
    return signal_send(server, message, &(SignalCounts){0}, &cause) ||
           mailbox_settle_failure(server, message, &cause, error);
}

static bool settle_some(Server *server, TriggerKind kind, Error *error) {
    Arena *arena = error->arena;
    Sql *sql = sql_of(arena,
                      "SELECT " MESSAGE_COLUMNS " FROM ru_message FORCE INDEX (by_due)"
                      " WHERE kind = %s AND due_at_ms <= %ld ORDER BY due_at_ms, id LIMIT %d",
                      message_kind_name(kind), clock_now_ms(), ROWS_AT_ONCE);
    const Result *due = database_run(server->database, sql, error);
    if (!due) {
        return false;
    }
    LIST_EACH (const Row, row, due->rows) {
        /* In an arena of its own, so that the copies of large variables do not add up. */
        Error scratch = {.arena = arena_new()};
        bool is_settled = settle(server, message_from_row(scratch.arena, row), &scratch);
        if (!scratch_end(is_settled, &scratch, error) || server->is_stopping) {
            return false;
        }
    }
    return due->rows.count == ROWS_AT_ONCE;
}

static bool settle_messages(void *server, Error *error) {
    return settle_some(server, TRIGGER_MESSAGE, error);
}

static bool settle_signals(void *server, Error *error) {
    return settle_some(server, TRIGGER_SIGNAL, error);
}

static const char *alarm_name(TriggerKind kind) {
    return kind == TRIGGER_SIGNAL ? "signals" : "messages";
}

void mailbox_wake(Server *server, TriggerKind kind) {
    alarm_ring(server, alarm_name(kind));
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    alarm_set(server, alarm_name(TRIGGER_MESSAGE), PAUSE_MS, settle_messages, server);
    alarm_set(server, alarm_name(TRIGGER_SIGNAL), PAUSE_MS, settle_signals, server);
    *state = server;
    return true;
}

static void stop(void *server) {
    alarm_clear(server, alarm_name(TRIGGER_MESSAGE));
    alarm_clear(server, alarm_name(TRIGGER_SIGNAL));
}

static bool list_start_events(Work *work, const Definition *definition, Error *error) {
    const char *tenant = work->caller.tenant;
    const Process *process = definition->process;
    Sql *sql =
        sql_of(work->arena, "DELETE FROM re_start_event WHERE tenant = %s AND process_key = %s",
               tenant, process->key);
    SqlRows rows = {.head = "INSERT INTO re_start_event (tenant, kind, name, process_key) VALUES",
                    .tail = " ON DUPLICATE KEY UPDATE name = name"};
    LIST_EACH (const Node, start_event, process->scope.start_events) {
        const Trigger *trigger = &start_event->trigger;
        if (trigger->name &&
            (trigger->kind == TRIGGER_MESSAGE || trigger->kind == TRIGGER_SIGNAL)) {
            sql_add(sql_row(work->arena, &rows), "(%s,%s,%s,%s)", tenant,
                    message_kind_name(trigger->kind), trigger->name, process->key);
        }
    }
    sql_append_rows(sql, &rows);
    return work_write(work, sql, error);
}

static bool tidy(Server *server, Arena *arena, Error *error) {
    int64_t now_ms = clock_now_ms();
    Sql *renewal = sql_of(arena,
                          "UPDATE ru_correlation SET touched_at_ms = %ld WHERE touched_at_ms < %ld"
                          " AND EXISTS (SELECT 1 FROM ru_instance WHERE ru_instance.id ="
                          " ru_correlation.instance_id) LIMIT 5000",
                          now_ms, now_ms - CORRELATION_LIFE_MS / 2);
    return database_run(server->database, renewal, error) && loop_tidy(server, arena, error) &&
           tidy_delete(server,
                       sql_of(arena, "DELETE FROM ru_correlation WHERE touched_at_ms < %ld",
                              now_ms - CORRELATION_LIFE_MS),
                       error) &&
           tidy_delete(
               server,
               sql_of(arena, "DELETE FROM hi_message_receipt WHERE expires_at_ms < %ld", now_ms),
               error);
}

const ServerService mailbox_service = {
    .start = start, .stop = stop, .published = list_start_events, .tidy = tidy};
