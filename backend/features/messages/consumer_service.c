/* A thread for each queue or topic, which hands its messages to the one path that all take. */
#include "backend/delivery/channels/channel.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/features/messages/correlate.h"
#include "backend/features/messages/mailbox.h"
#include "backend/features/messages/stand_in.h"
#include "backend/platform/shape/body_size.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/log.h"

enum {
    BACKOFF_FIRST_MS = 250,
    BACKOFF_MAX_MS = 30 * 1000,
    HELD_BACKOFF_MAX_MS = 4000,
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

/* A message that this server has, and has not acknowledged. */
typedef struct Held {
    const Outlet *broker;
    Envelope envelope;
    int64_t stand_in; /* 0 if it has an id */
} Held;

/* Of the kind TRIGGER_NONE, with a `cause`, if it cannot be read. */
static const Message *message_of(const Held *held, Error *cause) {
    Arena *arena = cause->arena;
    const Outlet *broker = held->broker;
    Envelope envelope = held->envelope;
    const char *id = held->stand_in ? id_format(arena, held->stand_in) : envelope.message_id;
    Caller sender = {
        .tenant = broker->tenant,
        .via = arena_printf(arena, "%s:%s", broker->channel->kind, broker->settings->name)};
    Message *message = message_new(arena, TRIGGER_MESSAGE, &sender);
    message->message_id = id;
    if (envelope.correlation_id) {
        message->correlation_id = envelope.correlation_id;
    }
    if (read_envelope(message, envelope, cause)) {
        return message;
    }
    Message *unreadable = message_new(arena, TRIGGER_NONE, &sender);
    unreadable->message_id = id;
    unreadable->unreadable_text = arena_own(
        arena, text_of_bytes(envelope.body, MIN(envelope.length, KEPT_BYTES_MAX)), g_free);
    return unreadable;
}

static bool has_id(const Held *held) {
    Error scratch = {.arena = arena_new()};
    bool is_named = held->envelope.message_id || message_of(held, &scratch)->message_id;
    arena_free(scratch.arena);
    return is_named;
}

static bool settle(Held *held, Error *error) {
    Error cause = {.arena = error->arena};
    const Message *message = message_of(held, &cause);
    Server *server = held->broker->server;
    if (message->kind == TRIGGER_NONE) {
        return mailbox_give_up_once(server, message, &cause, error);
    }
    return held->stand_in ? message_settle_by_stand_in(server, message, error)
                          : message_settle(server, message, error);
}

static bool keep_stand_in(Held *held, Error *error) {
    return stand_in_keep(held->broker, held->envelope, &held->stand_in, error);
}

static bool drop_stand_in(Held *held, Error *error) {
    return stand_in_drop(held->broker, held->envelope, held->stand_in, error);
}

static void rest(const Outlet *broker, int64_t pause_ms) {
    for (; pause_ms > 0 && !broker->is_stopping; pause_ms -= BROKER_POLL_MS) {
        g_usleep(BROKER_POLL_MS * G_TIME_SPAN_MILLISECOND);
    }
}

/* Fails only when the server stops. To hand the message back instead would count as a delivery, and
 * a quorum queue drops a message after a few of those. */
static bool persist(Held *held, bool (*step)(Held *held, Error *error), Error *error) {
    const Outlet *broker = held->broker;
    for (int64_t pause_ms = BACKOFF_FIRST_MS;; pause_ms = MIN(2 * pause_ms, HELD_BACKOFF_MAX_MS)) {
        Error scratch = {.arena = arena_new()};
        bool is_done = step(held, &scratch);
        if (is_done || broker->is_stopping) {
            return scratch_end(is_done, &scratch, error);
        }
        log_failure(LOG_WARNING, "broker_message_held", &scratch,
                    PARAMS("broker", broker->settings->name));
        arena_free(scratch.arena);
        rest(broker, pause_ms);
    }
}

static bool take(const Outlet *broker, Envelope envelope, Error *error) {
    Held held = {.broker = broker, .envelope = envelope};
    void *receiver = envelope.receiver;
    if (has_id(&held)) {
        return persist(&held, settle, error) && envelope.acknowledge(receiver, error);
    }
    /* If the link has failed before the stand-in is stored, another server may have the message
     * under another id. */
    held.stand_in = id_new();
    return persist(&held, keep_stand_in, error) && envelope.check_link(receiver, error) &&
           persist(&held, settle, error) && envelope.acknowledge(receiver, error) &&
           envelope.check_link(receiver, error) && persist(&held, drop_stand_in, error);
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
        rest(broker, backoff_ms);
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
