#include "backend/features/messages/mailbox.h"

#include "backend/delivery/outbox/failure.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/server/work.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/secrets.h"
#include "engine/base/duration.h"

/* Past the message's own time to live. */
static const int64_t RECEIPT_LIFE_MS = (int64_t)30 * DAY_MS;

const ErrorType MESSAGE_NOT_FOUND = {
    "message_not_found",
    ERROR_NOT_FOUND,
    {"There is no such message. It may have been delivered or discarded.",
     "该消息不存在，可能已被投递或丢弃。"},
    {"Refresh the list.", "请刷新列表。"}};

const char *correlation_row_id(Arena *arena, const char *tenant, const char *name,
                               const char *key) {
    return name && key ? digest_of_parts(arena, PARAMS(tenant, name, key), NULL, 0) : NULL;
}

static const char *correlation_of(Arena *arena, const Message *message) {
    return correlation_row_id(arena, message->sender.tenant, message->name, message->key);
}

const char *message_receipt_id(Arena *arena, const Message *message) {
    const char *name = message->kind == TRIGGER_MESSAGE ? message->name : "";
    return correlation_row_id(arena, message->sender.tenant, name, message->message_id);
}

size_t mailbox_add_wait_lookup(Sql *sql, const Message *message) {
    size_t index = sql_statement(
        sql,
        "SELECT instance_id, number, is_suspended, process_key, (SELECT 1 FROM ru_message"
        " FORCE INDEX (by_correlation) WHERE correlation = %s AND is_dead = 0 LIMIT 1) AS has_mail"
        " FROM ru_wait FORCE INDEX (by_name)"
        " WHERE tenant = %s AND kind = 'message' AND name = %s AND correlation_key = %s",
        correlation_of(sql->arena, message), message->sender.tenant, message->name, message->key);
    if (message->process_key) {
        sql_add(sql, " AND process_key = %s", message->process_key);
    }
    sql_add(sql, " LIMIT 2");
    return index;
}

Sql *mailbox_locking(Arena *arena, const Message *message) {
    return sql_of(arena, "SELECT id FROM ru_message WHERE id = %ld AND is_dead = %d FOR UPDATE",
                  message->id, message->is_dead);
}

bool mailbox_is_locked(const Result *locked, Error *error) {
    return locked && (result_row(locked) || error_raise(error, &MESSAGE_NOT_FOUND, NULL));
}

static void add_row(Arena *arena, SqlRows *rows, const Message *message, int64_t due_at_ms,
                    const char *failure) {
    rows->head = "INSERT INTO ru_message (id, tenant, kind, correlation, process_key, failure,"
                 " document, due_at_ms) VALUES";
    Sql *row = sql_row(arena, rows);
    sql_add(row, "(%ld,%s,%s,%s,%s,%s,%s,", message->id, message->sender.tenant,
            message_kind_name(message->kind), correlation_of(arena, message), message->process_key,
            failure, json_print(arena, message_to_document(arena, message)));
    sql_add_optional(row, due_at_ms);
    sql_add(row, ")");
}

void mailbox_add_row(Arena *arena, SqlRows *rows, const Message *message) {
    add_row(arena, rows, message, message->sent_at_ms, NULL);
}

/* If another has settled the letter first, the receipt stays, and the new one collides with it. */
static void add_dead_letter_removal(Sql *sql, const char *receipt) {
    sql_statement(sql,
                  "DELETE receipt, letter FROM hi_message_receipt receipt"
                  " STRAIGHT_JOIN ru_message letter ON letter.id = receipt.message"
                  " WHERE receipt.id = %s AND letter.is_dead",
                  receipt);
}

/* A stored message gives up its row, and a new one leaves its receipt. */
void mailbox_add_delivery(Sql *sql, const Message *message) {
    const char *receipt = message_receipt_id(sql->arena, message);
    if (message->is_stored) {
        sql_statement(sql, "DELETE FROM ru_message WHERE id = %ld", message->id);
    } else if (receipt) {
        if (message->replaces_dead_letter) {
            add_dead_letter_removal(sql, receipt);
        }
        sql_statement(sql,
                      "INSERT INTO hi_message_receipt (id, tenant, message, expires_at_ms)"
                      " VALUES (%s, %s, %ld, %ld)",
                      receipt, message->sender.tenant, message->id,
                      MAX(message->expires_at_ms, message->sent_at_ms) + RECEIPT_LIFE_MS);
    }
}

typedef struct Saving {
    const Message *message;
    const Error *cause;
    int64_t due_at_ms;
} Saving;

static bool save(Work *work, const Saving *saving, Error *error) {
    Arena *arena = work->arena;
    const Message *message = saving->message;
    if (message->is_stored &&
        !mailbox_is_locked(work_write(work, mailbox_locking(arena, message), error), error)) {
        return false;
    }
    Sql *sql = sql_new(arena);
    SqlRows rows = {0};
    mailbox_add_delivery(sql, message);
    add_row(arena, &rows, message, saving->due_at_ms,
            saving->cause ? failure_to_stored(arena, saving->cause) : NULL);
    sql_append_rows(sql, &rows);
    return work_write(work, sql, error);
}

static bool keep(Work *work, void *context, Error *error) {
    Saving *saving = context;
    const Message *message = saving->message;
    int64_t now_ms = clock_now_ms();
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO ru_correlation (id, tenant, touched_at_ms) VALUES (%s, %s, %ld)"
                      " ON DUPLICATE KEY UPDATE revision = revision + 1",
                      correlation_of(work->arena, message), message->sender.tenant, now_ms);
    size_t waits_at = mailbox_add_wait_lookup(sql, message);
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    saving->due_at_ms = message->expires_at_ms;
    LIST_EACH (const Row, wait, results[waits_at].rows) {
        saving->due_at_ms = row_bool(wait, "is_suspended") ? saving->due_at_ms : now_ms;
    }
    return save(work, saving, error);
}

bool mailbox_keep(Server *server, const Message *message, Error *error) {
    Saving saving = {.message = message};
    if (!work_run(server, error->arena, &message->sender, keep, &saving, error)) {
        return false;
    }
    if (saving.due_at_ms <= clock_now_ms()) {
        mailbox_wake(server, TRIGGER_MESSAGE);
    }
    return true;
}

static bool give_up(Work *work, void *context, Error *error) {
    const Saving *saving = context;
    Arena *arena = work->arena;
    Json *letter = message_to_document(arena, saving->message);
    json_put_string(arena, letter, "id", id_format(arena, saving->message->id));
    json_put_string(arena, letter, "kind", message_kind_name(saving->message->kind));
    json_put(arena, letter, "error", error_to_json(arena, saving->cause, LANGUAGE_ENGLISH));
    Json *event = json_new_object(arena);
    json_put(arena, event, "deadLetter", letter);
    return save(work, saving, error) && outbox_announce(work, "message.dead", event, error);
}

bool mailbox_give_up(Server *server, const Message *message, const Error *cause, Error *error) {
    Saving saving = {.message = message, .cause = cause};
    if (!work_run(server, error->arena, &message->sender, give_up, &saving, error)) {
        return false;
    }
    message_log(message, "dead-letter", cause);
    return true;
}

bool mailbox_give_up_once(Server *server, const Message *message, const Error *cause,
                          Error *error) {
    Error failure = {.arena = error->arena};
    if (mailbox_give_up(server, message, cause, &failure) || failure.type == &MESSAGE_NOT_FOUND ||
        failure.type == &DATABASE_DUPLICATE) {
        return true;
    }
    *error = failure;
    return false;
}

bool mailbox_settle_failure(Server *server, const Message *message, const Error *cause,
                            Error *error) {
    if (failure_is_passing(cause)) {
        error_copy(error, cause);
        return false;
    }
    return mailbox_give_up_once(server, message, cause, error);
}
