/* One list of what could not be delivered: messages and signals coming in, events and mail going
 * out. Jobs that have failed for good stay with their instance, and are listed under /jobs. */
#include "backend/delivery/outbox/failure.h"
#include "backend/delivery/outbox/outbox.h"
#include "backend/features/messages/correlate.h"
#include "backend/features/messages/inbox.h"
#include "backend/features/messages/message_routes.h"
#include "backend/features/messages/signals.h"
#include "backend/http/id_page.h"
#include "backend/http/route.h"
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

static const char *const KINDS[] = {"message", "signal", "unreadable", "event", "mail", NULL};

/* From the columns id, kind, endpoint, failure and content. */
static Json *show(const Request *request, const Row *row) {
    Arena *arena = request->arena;
    bool is_mail = string_equals(row_text(row, 1), "mail");
    Json *content = row_json(arena, row, 4);
    const char *time = json_get_string(content, json_get(content, "at") ? "at" : "sentAt");
    Json *letter =
        params_to_json(arena, PARAMS("id", row_text(row, 0), "kind", row_text(row, 1), "endpoint",
                                     is_mail ? NULL : row_text(row, 2), "createdAt", time));
    json_put(arena, letter, "error",
             failure_from_stored(arena, row_text(row, 3), request->language));
    json_put(arena, letter, "content", content);
    return letter;
}

static Sql *select_letters(const Request *request, const char *kind, int64_t before, int limit) {
    const char *tenant = request->caller.tenant;
    /* Events tell of requests that a service may have no part in. */
    bool sees_events = access_allows(&request->caller, MAY_MANAGE_INTEGRATION);
    return sql_of(request->arena,
                  "(SELECT id, kind, NULL, failure, document FROM ru_message WHERE tenant = %s"
                  " AND is_dead = 1 AND id < %ld AND kind = COALESCE(%s, kind)"
                  " ORDER BY id DESC LIMIT %d) UNION ALL"
                  " (SELECT id, IF(endpoint = '" MAIL_ENDPOINT "', 'mail', 'event') kind, endpoint,"
                  " failure, body FROM ru_outbox WHERE %d AND tenant = %s AND due_at_ms IS NULL"
                  " AND id < %ld HAVING kind = COALESCE(%s, kind) ORDER BY id DESC LIMIT %d)"
                  " ORDER BY id DESC LIMIT %d",
                  tenant, before, kind, limit, sees_events, tenant, before, kind, limit, limit);
}

static bool list_letters(Request *request, Error *error) {
    Page page;
    const char *kind = request_query(request, "kind");
    if (!request_id_page(request, &page, error) ||
        (kind && !field_choice(request->query, "kind", OPTIONAL, KINDS, &(int){0}, error))) {
        return false;
    }
    int64_t before = id_page_ceiling(&page);
    const Result *result =
        work_read(request->work, select_letters(request, kind, before, page.limit + 1), error);
    if (!result) {
        return false;
    }
    List rows = result->rows;
    bool has_more = page_trim(&page, &rows);
    Json *items = json_new_array(request->arena);
    LIST_EACH (const Row, row, rows) {
        json_append(request->arena, items, show(request, row));
    }
    return reply_page(request, items, has_more ? row_text(list_last(rows), 0) : NULL);
}

static bool reply_status(Request *request, int status, const char *word) {
    return reply_json(request, status, params_to_json(request->arena, PARAMS("status", word)));
}

/* If it fails again, it stays a dead letter. */
static bool retry_message(Request *request, Message *message, Error *error) {
    if (message->kind == TRIGGER_NONE) {
        return error_raise(error, &LETTER_UNREADABLE, NULL);
    }
    message->hops = 0;
    message->lineage = NULL;
    message->loop_id = 0;
    if (message->kind == TRIGGER_SIGNAL) {
        return signal_send(request->server, message, &(SignalCounts){0}, error) &&
               reply_status(request, 200, "delivered");
    }
    message->expires_at_ms = clock_now_ms() + MESSAGE_LIFE_DEFAULT_MS;
    return reply_to_message(request, message, error);
}

static bool retry_event(Request *request, int64_t id, Error *error) {
    Sql *sql = sql_of(request->arena, REVIVE_EVENTS " AND id = %ld", clock_now_ms(),
                      request->caller.tenant, id);
    const Result *result = work_write(request->work, sql, error);
    return result && (result->affected || error_raise(error, &LETTER_NOT_FOUND, NULL)) &&
           reply_status(request, 202, "queued");
}

static bool retry_letter(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    Sql *sql = sql_of(request->arena,
                      "SELECT " MESSAGE_COLUMNS " FROM ru_message"
                      " WHERE id = %ld AND tenant = %s AND is_dead",
                      id_parse(id), request->caller.tenant);
    const Result *found = work_read(request->work, sql, error);
    if (!found) {
        return false;
    }
    const Row *row = result_row(found);
    return (row ? retry_message(request, message_from_row(request->arena, row), error)
                : retry_event(request, id_parse(id), error)) &&
           audit_log_add(request->work, "dead-letter.retried", id, NULL, error);
}

static bool retry_all_events(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const char *endpoint = NULL;
    if (!body || !fields_only(body, PARAMS("endpoint"), error) ||
        !field_text(body, "endpoint", OPTIONAL, MESSAGE_TEXT_MAX, &endpoint, error)) {
        return false;
    }
    Sql *sql = sql_of(request->arena, REVIVE_EVENTS " AND endpoint = COALESCE(%s, endpoint)",
                      clock_now_ms(), request->caller.tenant, endpoint);
    const Result *result = work_write(request->work, sql, error);
    if (!result) {
        return false;
    }
    Json *answer = json_new_object(request->arena);
    json_put_integer(request->arena, answer, "queued", result->affected);
    return audit_log_add(request->work, "dead-letter.retried", endpoint, answer, error) &&
           reply_json(request, 200, answer);
}

/* Or else the message, sent again, would pass for a duplicate of one that was never delivered. */
static bool free_message_id(Request *request, const Row *letter, Error *error) {
    Arena *arena = request->arena;
    if (!string_equals(row_text(letter, 0), message_kind_name(TRIGGER_MESSAGE)) ||
        !message_may_come_again(arena, row_text(letter, 4))) {
        return true;
    }
    const Message message = {.kind = TRIGGER_MESSAGE,
                             .sender = request->caller,
                             .name = row_text(letter, 1),
                             .message_id = row_text(letter, 3)};
    Sql *sql = sql_of(arena, "DELETE FROM hi_message_receipt WHERE id = %s",
                      message_receipt_id(arena, &message));
    return work_write(request->work, sql, error);
}

static bool discard_letter(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const char *tenant = request->caller.tenant;
    Sql *sql = sql_of(request->arena,
                      "DELETE FROM ru_message WHERE id = %ld AND tenant = %s AND is_dead"
                      " RETURNING kind, JSON_VALUE(document, '$.name'),"
                      " JSON_VALUE(document, '$.correlationKey'),"
                      " JSON_VALUE(document, '$.messageId'), failure",
                      id_parse(id), tenant);
    sql_statement(
        sql,
        "DELETE FROM ru_outbox WHERE id = %ld AND tenant = %s AND due_at_ms IS NULL AND %d"
        " RETURNING 'event', JSON_VALUE(body, '$.type'),"
        " JSON_VALUE(body, '$.instance.businessKey')",
        id_parse(id), tenant, access_allows(&request->caller, MAY_MANAGE_INTEGRATION));
    const Result *results = work_write(request->work, sql, error);
    if (!results) {
        return false;
    }
    const Row *row = result_row(&results[0]) ? result_row(&results[0]) : result_row(&results[1]);
    if (!row) {
        return error_raise(error, &LETTER_NOT_FOUND, NULL);
    }
    const Json *details =
        params_to_json(request->arena, PARAMS("kind", row_text(row, 0), "name", row_text(row, 1),
                                              "key", row_text(row, 2)));
    return free_message_id(request, row, error) &&
           audit_log_add(request->work, "dead-letter.discarded", id, details, error) &&
           reply_nothing(request);
}

static const Route ROUTES[] = {
    {"GET", "/dead-letters", MAY_REVIEW_MESSAGES, list_letters,
     .summary = "List the dead letters, newest first; a service sees only incoming ones",
     .query = "{kind?: 'message'|'signal'|'unreadable'|'event'|'mail'}",
     .reply = "page(DeadLetter)"},
    {"POST", "/dead-letters/{id}/retry", MAY_MANAGE_INTEGRATION, retry_letter,
     .summary = "Try one again",
     .reply = "{status: 'delivered'|'buffered'|'queued', instanceId?, correlationId?}",
     .other_status = 202},
    {"POST", "/dead-letters/retry", MAY_MANAGE_INTEGRATION, retry_all_events,
     .summary = "Send all dead events and mail again, or those of one endpoint",
     .body = "{endpoint?}", .reply = "{queued: integer}"},
    {"DELETE", "/dead-letters/{id}", MAY_REVIEW_MESSAGES, discard_letter, .summary = "Discard one"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"DeadLetter", "{id, kind: 'message'|'signal'|'unreadable'|'event'|'mail', endpoint?,"
                   " createdAt: time, error: DeliveryError, content: object}"},
    {0},
};

const RouteTable dead_letter_routes = {
    .prefix = API_PREFIX, .tag = "Messages", .routes = ROUTES, .shapes = SHAPES};
