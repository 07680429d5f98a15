/* A thread for each queue or topic, which hands its messages to the one path that all take. */
#include "backend/delivery/channels/channel.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/features/messages/correlate.h"
#include "backend/features/messages/mailbox.h"
#include "backend/platform/shape/body_size.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"

enum {
    BACKOFF_FIRST_MS = 250,
    BACKOFF_MAX_MS = 30 * 1000,
    /* Of a message that cannot be read. */
    KEPT_BYTES_MAX = 64 * 1024,
};

static const Text TOO_LARGE = {"The message is larger than 1 MiB. Its beginning is kept.",
                               "消息超过 1 MiB，仅保留了开头部分。"};
static const Text SEND_LESS = {"Send a reference to large data instead.",
                               "大数据请改为发送其引用。"};

static bool read_envelope(Message *message, Envelope envelope, Error *error) {
    if (envelope.length > JSON_BODY_BYTES_MAX) {
        body_refuse_size(JSON_BODY_BYTES_MAX, error);
        return failure_reword(error, TOO_LARGE, SEND_LESS);
    }
    const Json *body =
        json_parse(error->arena, envelope.length ? envelope.body : "", envelope.length, error);
    if (body && !cJSON_IsObject(body)) {
        return field_refuse("body", (Text){"a JSON object", "JSON 对象"}, error);
    }
    return body && shape_require(MESSAGE_SHAPE, body, error) &&
           message_read_body(message, body, error);
}

static bool settle(const Outlet *broker, Envelope envelope, Error *error) {
    Arena *arena = error->arena;
    Caller sender = {
        .tenant = broker->tenant,
        .via = arena_printf(arena, "%s:%s", broker->channel->kind, broker->settings->name)};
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
    unreadable->unreadable_text = arena_own(
        arena, text_of_bytes(envelope.body, MIN(envelope.length, KEPT_BYTES_MAX)), g_free);
    return mailbox_give_up_once(broker->server, unreadable, &cause, error);
}

static bool take(const Outlet *broker, Envelope envelope, Error *error) {
    Error scratch = {.arena = arena_new()};
    return scratch_end(settle(broker, envelope, &scratch), &scratch, error);
}

static void *consume(void *context) {
    Outlet *broker = context;
    int64_t backoff_ms = BACKOFF_FIRST_MS;
    while (!broker->is_stopping) {
        Error error = {.arena = arena_new()};
        int64_t began_ms = clock_steady_ms();
        if (!broker->channel->consume(broker, &error)) {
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
    LIST_EACH (Outlet, broker, outlets_of(server)) {
        if (broker->source) {
            broker->take = take;
            broker->consumer = g_thread_new(broker->channel->kind, consume, broker);
        }
    }
    *state = server;
    return true;
}

static void stop(void *server) {
    LIST_EACH (Outlet, broker, outlets_of(server)) {
        broker->is_stopping = true;
    }
    LIST_EACH (Outlet, broker, outlets_of(server)) {
        if (broker->consumer) {
            g_thread_join(broker->consumer);
        }
    }
}

const ServerService consumer_service = {.start = start, .stop = stop};
