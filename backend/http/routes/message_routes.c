#include "backend/features/messages/message_routes.h"
#include "backend/features/messages/correlate.h"
#include "backend/features/messages/inbox.h"
#include "backend/features/messages/signals.h"
#include "backend/http/id_page.h"
#include "backend/http/route.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/ids.h"

static Message *message_of(Request *request, TriggerKind kind) {
    Message *message = message_new(request->arena, kind, &request->caller);
    const char *given = request_header(request, "X-Correlation-Id");
    bool is_usable = !string_is_empty(given) && g_utf8_strlen(given, -1) <= MESSAGE_TEXT_MAX;
    message->correlation_id = is_usable ? given : request->id;
    return message;
}

bool reply_to_message(Request *request, const Message *message, Error *error) {
    Correlation correlation;
    if (!message_correlate(request->server, message, &correlation, error)) {
        return false;
    }
    return reply_json(
        request, correlation.status == MESSAGE_BUFFERED ? 202 : 200,
        params_to_json(request->arena,
                       PARAMS("status", message_status_name(correlation.status), "instanceId",
                              correlation.instance_id, "correlationId", message->correlation_id)));
}

bool send_message(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    Message *message = message_of(request, TRIGGER_MESSAGE);
    /* The key's answer is saved after the command. This covers a crash between the two. */
    message->message_id = request->idempotency.id;
    return body && message_read_body(message, body, error) &&
           reply_to_message(request, message, error);
}

static bool send_signal(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    Message *signal = message_of(request, TRIGGER_SIGNAL);
    SignalCounts counts;
    if (!body || !signal_read_body(signal, body, error) ||
        !idempotency_pin(request->work, &signal->id, &signal->sent_at_ms, error) ||
        !signal_send(request->server, signal, &counts, error)) {
        return false;
    }
    Json *answer = json_new_object(request->arena);
    json_put_integer(request->arena, answer, "delivered", counts.delivered);
    json_put_integer(request->arena, answer, "failed", counts.failed);
    return reply_json(request, 200, answer);
}

static Json *show_buffered(Arena *arena, const Row *row) {
    Json *message = row_json(arena, row, 1);
    json_put_string(arena, message, "id", row_text(row, 0));
    return message;
}

static bool list_buffered(Request *request, Error *error) {
    Page page;
    if (!request_id_page(request, &page, error)) {
        return false;
    }
    int64_t before = id_page_ceiling(&page);
    Sql *sql = sql_of(request->arena,
                      "SELECT id, document FROM ru_message WHERE tenant = %s AND is_dead = 0"
                      " AND kind = 'message' AND id < %ld",
                      request->caller.tenant, before);
    const char *key = request_query(request, "correlationKey");
    if (key) {
        sql_add(sql, " AND JSON_VALUE(document, '$.correlationKey') = %s", key);
    }
    sql_add(sql, " ORDER BY id DESC LIMIT %d", page.limit + 1);
    const Result *result = work_read(request->work, sql, error);
    return result && reply_rows(request, &page, result, show_buffered);
}

static bool discard_buffered(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    Sql *sql = sql_of(request->arena,
                      "DELETE FROM ru_message WHERE id = %ld AND tenant = %s AND NOT is_dead"
                      " AND kind = 'message' RETURNING document",
                      id_parse(id), request->caller.tenant);
    const Result *result = work_write(request->work, sql, error);
    if (!result || !result_row(result)) {
        return result && error_raise(error, &MESSAGE_NOT_FOUND, NULL);
    }
    Json *details = row_json(request->arena, result_row(result), 0);
    json_remove(details, "variables");
    return audit_log_add(request->work, "message.discarded", id, details, error) &&
           reply_nothing(request);
}

static const Route ROUTES[] = {
    {"POST", "/process-messages", MAY_SEND_MESSAGES, send_message,
     .summary = "Send a message to the request that waits for it",
     .body = "{messageName, correlationKey?, processKey?, messageId?, variables?: object,"
             " timeToLive?, correlationId?}",
     .reply = "{status: 'delivered'|'duplicate'|'buffered', instanceId?, correlationId}",
     .other_status = 202},
    {"GET", "/process-messages", MAY_REVIEW_MESSAGES, list_buffered,
     .summary = "List the messages that wait in the inbox", .query = "{correlationKey?}",
     .reply = "page(BufferedMessage)"},
    {"DELETE", "/process-messages/{id}", MAY_MANAGE_INTEGRATION, discard_buffered,
     .summary = "Discard a message that waits in the inbox"},
    {"POST", "/signals", MAY_SEND_MESSAGES, send_signal, .summary = "Send a signal to all who wait",
     .body = "{signalName, instanceId?, variables?: object, correlationId?}",
     .reply = "{delivered: integer, failed: integer}", .flags = ROUTE_LONG},
    {0},
};

static const NamedShape SHAPES[] = {
    {"BufferedMessage",
     "{id, name, correlationKey?, processKey?, messageId?, correlationId, instanceId?, sender?,"
     " via?, text?, sourceInstanceId?, hops: integer, lineage?: map(string), loopId?,"
     " sentAt: time, expiresAt?: time, variables?: object}"},
    {0},
};

const RouteTable message_routes = {
    .prefix = API_PREFIX, .tag = "Messages", .routes = ROUTES, .shapes = SHAPES};
