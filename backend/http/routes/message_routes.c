#include "backend/features/messages/correlate.h"
#include "backend/features/messages/review.h"
#include "backend/features/messages/signals.h"
#include "backend/http/route.h"

static Message *read_message(Request *request, TriggerKind kind, Error *error) {
    Message *message = message_new(request->arena, kind, &request->caller);
    const char *given = request_header(request, "X-Correlation-Id");
    bool is_usable = !string_is_empty(given) && g_utf8_strlen(given, -1) <= MESSAGE_TEXT_MAX;
    message->correlation_id = is_usable ? given : request->id;
    /* The key's answer is saved after the command. This covers a crash between the two. */
    message->message_id = kind == TRIGGER_MESSAGE ? request->idempotency.id : NULL;
    const Json *input = request_input(request, error);
    return input && message_read_body(message, input, error) ? message : NULL;
}

static bool reply_outcome(Request *request, const Json *outcome) {
    const char *status = json_get_string(outcome, "status");
    bool is_pending = string_equals(status, "buffered") || string_equals(status, "queued");
    return outcome && reply_json(request, is_pending ? 202 : 200, outcome);
}

static bool send_message(Request *request, Error *error) {
    const Message *message = read_message(request, TRIGGER_MESSAGE, error);
    return message && reply_outcome(request, message_correlate(request->server, message, error));
}

static bool send_signal(Request *request, Error *error) {
    Message *signal = read_message(request, TRIGGER_SIGNAL, error);
    SignalCounts counts;
    if (!signal || !idempotency_pin(request->work, &signal->id, &signal->sent_at_ms, error) ||
        !signal_send(request->server, signal, &counts, error)) {
        return false;
    }
    Json *answer = json_new_object(request->arena);
    json_put_integer(request->arena, answer, "delivered", counts.delivered);
    json_put_integer(request->arena, answer, "failed", counts.failed);
    return reply_json(request, 200, answer);
}

static bool retry_letter(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    return input && reply_outcome(request, dead_letter_retry(request->work, input, error));
}

static const Route ROUTES[] = {
    {"POST", "/process-messages", MAY_SEND_MESSAGES, send_message,
     .summary = "Send a message to the request that waits for it", .body = MESSAGE_SHAPE,
     .reply = "{status: 'delivered'|'duplicate'|'buffered', instanceId?, correlationId}",
     .other_status = 202},
    {"GET", "/process-messages", MAY_REVIEW_MESSAGES, .listing = &BUFFERED_MESSAGES,
     .summary = "List the messages that wait in the mailbox", .query = "{correlationKey?}",
     .reply = "page(BufferedMessage)"},
    {"DELETE", "/process-messages/{id}", MAY_MANAGE_INTEGRATION, .act = buffered_message_discard,
     .summary = "Discard a message that waits in the mailbox"},
    {"POST", "/signals", MAY_SEND_MESSAGES, send_signal, .summary = "Send a signal to all who wait",
     .body = SIGNAL_SHAPE, .reply = "{delivered: integer, failed: integer}", .flags = ROUTE_LONG},
    {"GET", "/dead-letters", MAY_REVIEW_MESSAGES, .call = dead_letters_list,
     .summary = "List the dead letters, newest first; a service sees only incoming ones",
     .query = "{kind?: DeadLetterKind}", .reply = "page(DeadLetter)"},
    {"POST", "/dead-letters/{id}/retry", MAY_MANAGE_INTEGRATION, retry_letter,
     .summary = "Try one again",
     .reply = "{status: 'delivered'|'buffered'|'queued', instanceId?, correlationId?}",
     .other_status = 202},
    {"GET", "/outbox/{id}", MAY_MANAGE_INTEGRATION, .call = outbox_entry_fetch,
     .summary = "How a retried event or mail fares; 404 once it is delivered",
     .reply = "{error?: DeliveryError}"},
    {"POST", "/dead-letters/retry", MAY_MANAGE_INTEGRATION, .call = dead_letters_retry,
     .summary = "Send all dead events and mail again, or those of one endpoint",
     .body = "{endpoint?: string(255)}", .reply = "{queued: integer}"},
    {"DELETE", "/dead-letters/{id}", MAY_REVIEW_MESSAGES, .act = dead_letter_discard,
     .summary = "Discard one"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"DeadLetterKind", "'message'|'signal'|'unreadable'|'event'|'mail'|'chat'"},
    {"DeadLetter", "{id, kind: DeadLetterKind, endpoint?, createdAt: time, error: DeliveryError,"
                   " content: DeadLetterContent}"},
    {"DeadLetterContent",
     "{name?, correlationKey?, sender?, via?, text?, type?, subject?,"
     " instance?: {id, name?, businessKey?, ...}, recipient?: {id, name, email?, ...}, ...}"},
    {"BufferedMessage",
     "{id, name, correlationKey?, processKey?, messageId?, correlationId, instanceId?, sender?,"
     " via?, text?, sourceInstanceId?, hops: integer, lineage?: map(string), loopId?,"
     " sentAt: time, expiresAt?: time, variables?: object}"},
    {0},
};

const RouteTable message_routes = {
    .prefix = API_PREFIX, .tag = "Messages", .routes = ROUTES, .shapes = SHAPES};

/* Messages are also taken without the API's prefix. */
static const Route BARE_ROUTES[] = {
    {"POST", "/process-messages", MAY_SEND_MESSAGES, send_message, .body = MESSAGE_SHAPE,
     .flags = ROUTE_UNLISTED},
    {0},
};

const RouteTable bare_message_routes = {.prefix = "", .routes = BARE_ROUTES, .is_unlisted = true};
