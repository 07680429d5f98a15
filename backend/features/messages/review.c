#include "backend/features/messages/review.h"

#include "backend/access/permission.h"
#include "backend/delivery/channels/chat.h"
#include "backend/delivery/channels/mail.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/features/messages/correlate.h"
#include "backend/features/messages/mailbox.h"
#include "backend/features/messages/signals.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"

#define REVIVE_EVENTS                                                                              \
    "UPDATE ru_outbox SET due_at_ms = %ld, attempts = 0, failure = NULL"                           \
    " WHERE tenant = %s AND due_at_ms IS NULL"

static const ErrorType LETTER_NOT_FOUND = {
    "dead_letter_not_found",
    ERROR_NOT_FOUND,
    {"There is no such dead letter.", "该死信不存在。"},
    {"It may have been retried or discarded. Refresh the list.",
     "它可能已被重试或丢弃，请刷新列表。"}};

static const ErrorType LETTER_UNREADABLE = {
    "dead_letter_unreadable",
    ERROR_REFUSED,
    {"This message could not be read, so it cannot be retried.", "该消息无法解析，因此不能重试。"},
    {"Have its sender send it again correctly, and discard this one.",
     "请让发送方重新发送正确的消息，并丢弃此条。"}};

static bool show_documents(Work *work, const Json *given G_GNUC_UNUSED, List rows, Json *items,
                           Error *error G_GNUC_UNUSED) {
    size_t index = 0;
    JSON_EACH (item, items) {
        JSON_EACH (member, row_json(work->arena, rows.items[index++], "document")) {
            json_put(work->arena, item, member->string, json_share(work->arena, member));
        }
    }
    return true;
}

static const Member BUFFERED_MEMBERS[] = {
    {"id", AS_TEXT, "id"}, {"document", AS_COLUMN, "document"}, {0}};
static const Filter BY_KEY[] = {
    {"correlationKey", by_text, "JSON_VALUE(document, '$.correlationKey') = ?"}, {0}};

const Listing BUFFERED_MESSAGES = {
    "ru_message",     "tenant = @ AND is_dead = 0 AND kind = 'message'",
    BUFFERED_MEMBERS, BY_KEY,
    .key = "id",      .finish = show_documents};

bool buffered_message_discard(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM ru_message WHERE id = %ld AND tenant = %s AND NOT is_dead"
                      " AND kind = 'message' RETURNING document",
                      id_parse(id), work->caller.tenant);
    const Result *result = work_write(work, sql, error);
    if (!result || !result_row(result)) {
        return result && error_raise(error, &MESSAGE_NOT_FOUND, NULL);
    }
    Json *details = row_json(work->arena, result_row(result), "document");
    json_remove(details, "variables");
    return audit_log_add(work, "message.discarded", id, details, error);
}

static bool show_letters(Work *work, const Json *given G_GNUC_UNUSED, List rows, Json *items,
                         Error *error G_GNUC_UNUSED) {
    size_t index = 0;
    JSON_EACH (letter, items) {
        const Json *content = json_get(letter, "content");
        const char *failure = row_text(rows.items[index++], "failure");
        json_put_string(work->arena, letter, "createdAt",
                        json_get_string(content, json_get(content, "at") ? "at" : "sentAt"));
        json_put(work->arena, letter, "error",
                 failure_from_stored(work->arena, failure, work->language));
    }
    return true;
}

static const Member LETTER_MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"kind", AS_TEXT, "kind"},
    {"endpoint", AS_TEXT, "endpoint"},
    {"failure", AS_COLUMN, "failure"},
    {"content", AS_JSON, "document"},
    {0},
};
static const Filter BY_KIND[] = {{"kind", by_column, "kind"}, {0}};
static const Listing LETTERS = {NULL, "tenant = @", LETTER_MEMBERS, BY_KIND,
                                .finish = show_letters};

/* MariaDB merges these into the query, so each table's index is used. */
static const Range INCOMING = {
    {"(SELECT id, tenant, kind, NULL endpoint, failure, document FROM ru_message"
     " WHERE is_dead = 1) letter"},
    .key = {"id"}};
static const Range OUTGOING = {{"(SELECT id, tenant, IF(endpoint = '" MAIL_ENDPOINT "', 'mail',"
                                " IF(LOCATE('" CHAT_ENDPOINT_PREFIX
                                "', endpoint) = 1, 'chat', 'event')) kind,"
                                " IF(LEFT(endpoint, 1) = '#', NULL, endpoint) endpoint,"
                                " failure, body document FROM ru_outbox"
                                " FORCE INDEX (by_dead) WHERE is_dead = 1) letter"},
                               .key = {"id"}};

/* Events tell of requests that a service may have no part in. */
static bool sees_events(const Work *work) {
    return access_allows(&work->caller, MAY_MANAGE_INTEGRATION);
}

Json *dead_letters_list(Work *work, const Json *input, Error *error) {
    List ranges = list_of_one(work->arena, &INCOMING);
    if (sees_events(work)) {
        list_append(work->arena, &ranges, &OUTGOING);
    }
    return listing_page_over(work, &LETTERS, ranges, input, error);
}

static Json *retry_message(Work *work, Message *message, Error *error) {
    if (message->kind == TRIGGER_NONE) {
        error_raise(error, &LETTER_UNREADABLE, NULL);
        return NULL;
    }
    message->hops = 0;
    message->lineage = NULL;
    message->loop_id = 0;
    if (message->kind == TRIGGER_SIGNAL) {
        bool is_sent = signal_send(work->server, message, &(SignalCounts){0}, error);
        return is_sent ? params_to_json(work->arena, PARAMS("status", "delivered")) : NULL;
    }
    message->expires_at_ms = clock_now_ms() + MESSAGE_LIFE_DEFAULT_MS;
    return message_correlate(work->server, message, error);
}

static Json *retry_event(Work *work, int64_t id, Error *error) {
    Sql *sql =
        sql_of(work->arena, REVIVE_EVENTS " AND id = %ld", clock_now_ms(), work->caller.tenant, id);
    const Result *result = work_write(work, sql, error);
    bool is_queued = result && (result->affected || error_raise(error, &LETTER_NOT_FOUND, NULL));
    return is_queued ? params_to_json(work->arena, PARAMS("status", "queued")) : NULL;
}

Json *dead_letter_retry(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    Sql *sql = sql_of(work->arena,
                      "SELECT " MESSAGE_COLUMNS " FROM ru_message"
                      " WHERE id = %ld AND tenant = %s AND is_dead",
                      id_parse(id), work->caller.tenant);
    const Result *found = work_read(work, sql, error);
    if (!found) {
        return NULL;
    }
    const Row *row = result_row(found);
    Json *outcome = row ? retry_message(work, message_from_row(work->arena, row), error)
                        : retry_event(work, id_parse(id), error);
    return outcome && audit_log_add(work, "dead-letter.retried", id, NULL, error) ? outcome : NULL;
}

Json *outbox_entry_fetch(Work *work, const Json *input, Error *error) {
    Sql *sql = sql_of(work->arena, "SELECT failure FROM ru_outbox WHERE id = %ld AND tenant = %s",
                      id_parse(json_get_string(input, "id")), work->caller.tenant);
    const Result *found = work_read(work, sql, error);
    if (!found || (!result_row(found) && !error_raise(error, &LETTER_NOT_FOUND, NULL))) {
        return NULL;
    }
    Json *entry = json_new_object(work->arena);
    json_put(
        work->arena, entry, "error",
        failure_from_stored(work->arena, row_text(result_row(found), "failure"), work->language));
    return entry;
}

Json *dead_letters_retry(Work *work, const Json *input, Error *error) {
    const char *endpoint = json_get_string(input, "endpoint");
    Sql *sql = sql_of(work->arena, REVIVE_EVENTS " AND endpoint = COALESCE(%s, endpoint)",
                      clock_now_ms(), work->caller.tenant, endpoint);
    const Result *result = work_write(work, sql, error);
    if (!result) {
        return NULL;
    }
    Json *answer = json_new_object(work->arena);
    json_put_integer(work->arena, answer, "queued", result->affected);
    return audit_log_add(work, "dead-letter.retried", endpoint, answer, error) ? answer : NULL;
}

/* Or else the message, sent again, would pass for a duplicate of one that was never delivered. */
static bool free_message_id(Work *work, const Row *letter, Error *error) {
    Arena *arena = work->arena;
    if (!string_equals(row_text(letter, "kind"), message_kind_name(TRIGGER_MESSAGE)) ||
        !message_may_come_again(arena, row_text(letter, "failure"))) {
        return true;
    }
    const char *receipt = message_receipt_id(arena, message_from_row(arena, letter));
    return work_write(work, sql_of(arena, "DELETE FROM hi_message_receipt WHERE id = %s", receipt),
                      error);
}

bool dead_letter_discard(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const char *tenant = work->caller.tenant;
    Sql *sql =
        sql_of(work->arena,
               "DELETE FROM ru_message WHERE id = %ld AND tenant = %s AND is_dead"
               " RETURNING " MESSAGE_COLUMNS ", failure, JSON_VALUE(document, '$.name') AS name,"
               " JSON_VALUE(document, '$.correlationKey') AS letter_key",
               id_parse(id), tenant);
    sql_statement(
        sql,
        "DELETE FROM ru_outbox WHERE id = %ld AND tenant = %s AND due_at_ms IS NULL AND %d"
        " RETURNING 'event' AS kind, JSON_VALUE(body, '$.type') AS name,"
        " JSON_VALUE(body, '$.instance.businessKey') AS letter_key",
        id_parse(id), tenant, sees_events(work));
    const Result *results = work_write(work, sql, error);
    if (!results) {
        return false;
    }
    const Row *row = result_row(&results[0]) ? result_row(&results[0]) : result_row(&results[1]);
    if (!row) {
        return error_raise(error, &LETTER_NOT_FOUND, NULL);
    }
    const Json *details = params_to_json(work->arena, PARAMS("kind", row_text(row, "kind"), "name",
                                                             row_text(row, "name"), "key",
                                                             row_text(row, "letter_key")));
    return free_message_id(work, row, error) &&
           audit_log_add(work, "dead-letter.discarded", id, details, error);
}
