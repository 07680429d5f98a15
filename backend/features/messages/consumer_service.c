/* A thread for each queue or topic, which hands its messages to the one path that all take. */
#include "backend/delivery/channels/broker.h"
#include "backend/features/messages/correlate.h"
#include "backend/features/messages/inbox.h"
#include "backend/http/route.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"

enum {
    BACKOFF_FIRST_MS = 250,
    BACKOFF_MAX_MS = 30 * 1000,
    /* Of a message that cannot be read. */
    KEPT_BYTES_MAX = 64 * 1024,
};

static const ErrorType TOO_LARGE = {
    "body_too_large",
    ERROR_TOO_LARGE,
    {"The message is larger than 1 MiB. Its beginning is kept.",
     "消息超过 1 MiB，仅保留了开头部分。"},
    {"Send a reference to large data instead.", "大数据请改为发送其引用。"}};

const char *text_of_bytes(Arena *arena, const void *bytes, size_t length) {
    return length ? arena_own(arena, g_utf8_make_valid(bytes, (gssize)length), g_free) : NULL;
}

static bool read_envelope(Message *message, Envelope envelope, Error *error) {
    if (envelope.length > JSON_BODY_BYTES_MAX) {
        return error_raise(error, &TOO_LARGE, NULL);
    }
    const Json *body =
        json_parse(error->arena, envelope.length ? envelope.body : "", envelope.length, error);
    if (body && !cJSON_IsObject(body)) {
        return field_refuse("body", (Text){"a JSON object", "JSON 对象"}, error);
    }
    return body && message_read_body(message, body, error);
}

bool broker_take(Broker *broker, Envelope envelope, Error *error) {
    Arena *arena = error->arena;
    Caller sender = {
        .tenant = broker->tenant,
        .via = arena_printf(arena, "%s:%s", broker->driver->kind, broker->settings->name)};
    Message *message = message_new(arena, TRIGGER_MESSAGE, &sender);
    message->message_id = envelope.message_id;
    if (envelope.correlation_id) {
        message->correlation_id = envelope.correlation_id;
    }
    Error cause = {.arena = arena};
    if (read_envelope(message, envelope, &cause)) {
        return message_settle(broker->server, message, error);
    }
    Message *unreadable = message_new(arena, TRIGGER_NONE, &sender);
    unreadable->message_id = envelope.message_id;
    unreadable->unreadable_text =
        text_of_bytes(arena, envelope.body, MIN(envelope.length, KEPT_BYTES_MAX));
    return inbox_give_up_once(broker->server, unreadable, &cause, error);
}

static void *consume(void *context) {
    Broker *broker = context;
    int64_t backoff_ms = BACKOFF_FIRST_MS;
    while (!broker->is_stopping) {
        Error error = {.arena = arena_new()};
        int64_t began_ms = clock_steady_ms();
        if (!broker->driver->consume(broker, &error)) {
            log_failure(LOG_WARNING, "broker_failed", &error,
                        PARAMS("broker", broker->settings->name));
        }
        arena_free(error.arena);
        broker_note_connection(broker, false);
        bool has_lasted = clock_steady_ms() - began_ms > BACKOFF_MAX_MS;
        backoff_ms = has_lasted ? BACKOFF_FIRST_MS : MIN(2 * backoff_ms, BACKOFF_MAX_MS);
        for (int64_t left_ms = backoff_ms; left_ms > 0 && !broker->is_stopping;
             left_ms -= BROKER_POLL_MS) {
            g_usleep(BROKER_POLL_MS * G_TIME_SPAN_MILLISECOND);
        }
    }
    return NULL;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    LIST_EACH (Broker, broker, brokers_of(server)) {
        if (broker->source) {
            broker->consumer = g_thread_new(broker->driver->kind, consume, broker);
        }
    }
    *state = server;
    return true;
}

static void stop(void *server) {
    LIST_EACH (Broker, broker, brokers_of(server)) {
        broker->is_stopping = true;
    }
    LIST_EACH (Broker, broker, brokers_of(server)) {
        if (broker->consumer) {
            g_thread_join(broker->consumer);
        }
    }
}

const ServerService consumer_service = {.start = start, .stop = stop};
