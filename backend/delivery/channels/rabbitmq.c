/* RabbitMQ, through librabbitmq. Queues and exchanges are the broker's admin's to declare. */
#include <amqp.h>
#include <amqp_ssl_socket.h>
#include <amqp_tcp_socket.h>
#include <string.h>

#include "backend/delivery/channels/channel.h"
#include "backend/platform/support/clock.h"

enum {
    CHANNEL = 1,
    PREFETCH_COUNT = 32,
    HEARTBEAT_S = 30,
    PULSE_S = 1,
    PATIENCE_S = 5,
    PERSISTENT = 2,
};

typedef struct Link {
    const Outlet *broker;
    amqp_connection_state_t connection;
    uint64_t published_count; /* the broker numbers its confirmations from 1 */
} Link;

static bool check_status(const Link *link, int status, Error *error) {
    return status == AMQP_STATUS_OK || broker_fail(link->broker, amqp_error_string2(status), error);
}

static bool fail_on_method(const Link *link, amqp_method_t method, Error *error) {
    amqp_bytes_t text = amqp_cstring_bytes("it sent something unexpected");
    if (method.id == AMQP_CHANNEL_CLOSE_METHOD) {
        text = ((const amqp_channel_close_t *)method.decoded)->reply_text;
    } else if (method.id == AMQP_CONNECTION_CLOSE_METHOD) {
        text = ((const amqp_connection_close_t *)method.decoded)->reply_text;
    } else if (method.id == AMQP_BASIC_CANCEL_METHOD) {
        text = amqp_cstring_bytes("the queue has gone");
    }
    return broker_fail(link->broker, arena_copy_bytes(error->arena, text.bytes, text.len), error);
}

static bool check_reply(const Link *link, amqp_rpc_reply_t reply, Error *error) {
    if (reply.reply_type == AMQP_RESPONSE_SERVER_EXCEPTION) {
        return fail_on_method(link, reply.reply, error);
    }
    return reply.reply_type == AMQP_RESPONSE_NORMAL ||
           broker_fail(link->broker, amqp_error_string2(reply.library_error), error);
}

static bool check_last_call(const Link *link, Error *error) {
    return check_reply(link, amqp_get_rpc_reply(link->connection), error);
}

static bool parse_url(Arena *arena, const Section *settings, struct amqp_connection_info *address) {
    amqp_default_connection_info(address);
    return amqp_parse_url(arena_copy_string(arena, section_value(settings, "url", "")), address) ==
           AMQP_STATUS_OK;
}

static bool check(const Section *settings, Error *error) {
    struct amqp_connection_info address;
    return parse_url(error->arena, settings, &address) ||
           section_refuse(settings, "url",
                          (Text){"must be like amqp://user:password@host:5672/vhost",
                                 "应形如 amqp://user:password@host:5672/vhost"},
                          error);
}

static bool open_socket(Link *link, const struct amqp_connection_info *address, Error *error) {
    amqp_socket_t *socket = address->ssl ? amqp_ssl_socket_new(link->connection)
                                         : amqp_tcp_socket_new(link->connection);
    if (!socket) {
        return check_status(link, AMQP_STATUS_NO_MEMORY, error);
    }
    const char *authorities =
        section_value(link->broker->settings, "ca-file", "/etc/ssl/certs/ca-certificates.crt");
    struct timeval patience = {.tv_sec = PATIENCE_S};
    amqp_set_handshake_timeout(link->connection, &patience);
    amqp_set_rpc_timeout(link->connection, &patience);
    int status = address->ssl ? amqp_ssl_socket_set_cacert(socket, authorities) : AMQP_STATUS_OK;
    if (status == AMQP_STATUS_OK) {
        status = amqp_socket_open_noblock(socket, address->host, address->port, &patience);
    }
    return check_status(link, status, error);
}

static bool link_open(Link *link, Error *error) {
    struct amqp_connection_info address;
    parse_url(error->arena, link->broker->settings, &address);
    link->connection = amqp_new_connection();
    if (!open_socket(link, &address, error) ||
        !check_reply(link,
                     amqp_login(link->connection, *address.vhost ? address.vhost : "/", 0,
                                AMQP_DEFAULT_FRAME_SIZE, HEARTBEAT_S, AMQP_SASL_METHOD_PLAIN,
                                address.user, address.password),
                     error)) {
        return false;
    }
    amqp_channel_open(link->connection, CHANNEL);
    return check_last_call(link, error);
}

static void link_close(Link *link, bool is_sound) {
    if (is_sound) {
        amqp_connection_close(link->connection, AMQP_REPLY_SUCCESS);
    }
    amqp_destroy_connection(link->connection);
}

/* librabbitmq sends heartbeats only from within its calls, and taking a message lasts as long as
 * the database is away. So a second thread sends them meanwhile. */
typedef struct Consumer {
    Link link;
    GQueue deliveries; /* of amqp_envelope_t, not yet taken */
    uint64_t delivery_tag;
    GMutex lock; /* of the connection, and of what follows */
    GCond ended;
    bool has_ended;
    bool is_taking;
} Consumer;

static void *send_heartbeats(void *context) {
    Consumer *consumer = context;
    g_mutex_lock(&consumer->lock);
    while (!consumer->has_ended) {
        if (consumer->is_taking) {
            /* The consumer's next call meets the same failure, if there is one. */
            amqp_send_frame(consumer->link.connection,
                            &(amqp_frame_t){.frame_type = AMQP_FRAME_HEARTBEAT});
        }
        g_cond_wait_until(&consumer->ended, &consumer->lock,
                          g_get_monotonic_time() + PULSE_S * G_TIME_SPAN_SECOND);
    }
    g_mutex_unlock(&consumer->lock);
    return NULL;
}

static void set_taking(Consumer *consumer, bool is_taking) {
    g_mutex_lock(&consumer->lock);
    consumer->is_taking = is_taking;
    g_mutex_unlock(&consumer->lock);
}

static bool set_prefetch(Link *link, Error *error) {
    amqp_basic_qos(link->connection, CHANNEL, 0, PREFETCH_COUNT, false);
    return check_last_call(link, error);
}

static bool subscribe(Link *link, Error *error) {
    if (!set_prefetch(link, error)) {
        return false;
    }
    amqp_basic_consume(link->connection, CHANNEL, amqp_cstring_bytes(link->broker->source),
                       amqp_empty_bytes, false, false, false, amqp_empty_table);
    return check_last_call(link, error);
}

static bool acknowledge(void *receiver, Error *error) {
    Consumer *consumer = receiver;
    g_mutex_lock(&consumer->lock);
    int status = amqp_basic_ack(consumer->link.connection, CHANNEL, consumer->delivery_tag, false);
    g_mutex_unlock(&consumer->lock);
    return check_status(&consumer->link, status, error);
}

/* An acknowledgement has no answer, but a call that changes nothing has. */
static bool check_link(void *receiver, Error *error) {
    Consumer *consumer = receiver;
    g_mutex_lock(&consumer->lock);
    bool is_sound = set_prefetch(&consumer->link, error);
    g_mutex_unlock(&consumer->lock);
    return is_sound;
}

static bool take(Consumer *consumer, const amqp_envelope_t *delivery, Error *error) {
    const Outlet *broker = consumer->link.broker;
    const amqp_basic_properties_t *given = &delivery->message.properties;
    g_autofree char *id = given->_flags & AMQP_BASIC_MESSAGE_ID_FLAG
                              ? text_of_bytes(given->message_id.bytes, given->message_id.len)
                              : NULL;
    g_autofree char *correlation_id =
        given->_flags & AMQP_BASIC_CORRELATION_ID_FLAG
            ? text_of_bytes(given->correlation_id.bytes, given->correlation_id.len)
            : NULL;
    Envelope envelope = {.body = delivery->message.body.bytes,
                         .length = delivery->message.body.len,
                         .message_id = id,
                         .correlation_id = correlation_id,
                         .is_redelivered = delivery->redelivered,
                         .receiver = consumer,
                         .acknowledge = acknowledge,
                         .check_link = check_link};
    consumer->delivery_tag = delivery->delivery_tag;
    set_taking(consumer, true);
    bool is_taken = broker->take(broker, envelope, error);
    set_taking(consumer, false);
    return is_taken;
}

static bool receive(Consumer *consumer, Error *error) {
    Link *link = &consumer->link;
    amqp_envelope_t delivery;
    struct timeval pause = {.tv_usec = BROKER_POLL_MS * G_TIME_SPAN_MILLISECOND};
    amqp_rpc_reply_t reply = amqp_consume_message(link->connection, &delivery, &pause, 0);
    if (reply.reply_type == AMQP_RESPONSE_NORMAL) {
        g_queue_push_tail(&consumer->deliveries, g_memdup2(&delivery, sizeof delivery));
        return true;
    }
    amqp_frame_t frame;
    if (reply.library_error == AMQP_STATUS_UNEXPECTED_STATE &&
        amqp_simple_wait_frame_noblock(link->connection, &frame, &pause) == AMQP_STATUS_OK &&
        frame.frame_type == AMQP_FRAME_METHOD) {
        return fail_on_method(link, frame.payload.method, error);
    }
    return reply.library_error == AMQP_STATUS_TIMEOUT || check_reply(link, reply, error);
}

static void free_delivery(void *delivery) {
    amqp_destroy_envelope(delivery);
    g_free(delivery);
}

/* librabbitmq queues what arrives during a call, and frees no memory until that queue is empty. */
static bool consume_next(Consumer *consumer, Error *error) {
    amqp_connection_state_t connection = consumer->link.connection;
    bool is_sound = consumer->deliveries.length || receive(consumer, error);
    while (is_sound && amqp_frames_enqueued(connection)) {
        is_sound = receive(consumer, error);
    }
    amqp_maybe_release_buffers(connection);
    amqp_envelope_t *delivery = g_queue_pop_head(&consumer->deliveries);
    if (delivery) {
        is_sound = is_sound && take(consumer, delivery, error);
        free_delivery(delivery);
    }
    return is_sound;
}

static bool consume(Outlet *broker, Error *error) {
    Consumer consumer = {.link.broker = broker};
    g_mutex_init(&consumer.lock);
    g_cond_init(&consumer.ended);
    GThread *heart = g_thread_new("heartbeats", send_heartbeats, &consumer);
    bool is_sound = link_open(&consumer.link, error) && subscribe(&consumer.link, error);
    broker_note_connection(broker, is_sound);
    while (is_sound && !broker->is_stopping) {
        is_sound = consume_next(&consumer, error);
    }
    g_mutex_lock(&consumer.lock);
    consumer.has_ended = true;
    g_cond_signal(&consumer.ended);
    g_mutex_unlock(&consumer.lock);
    g_thread_join(heart);
    g_cond_clear(&consumer.ended);
    g_mutex_clear(&consumer.lock);
    g_queue_clear_full(&consumer.deliveries, free_delivery);
    link_close(&consumer.link, is_sound);
    return is_sound;
}

static void *open_publisher(const Outlet *broker, Error *error) {
    Link link = {.broker = broker};
    if (link_open(&link, error)) {
        amqp_confirm_select(link.connection, CHANNEL);
        if (check_last_call(&link, error)) {
            return g_memdup2(&link, sizeof link);
        }
    }
    link_close(&link, false);
    return NULL;
}

static void close_publisher(void *publisher) {
    link_close(publisher, true);
    g_free(publisher);
}

static bool send_parcel(Link *link, const Endpoint *endpoint, const Parcel *parcel, Error *error) {
    amqp_basic_properties_t properties = {._flags = AMQP_BASIC_CONTENT_TYPE_FLAG |
                                                    AMQP_BASIC_DELIVERY_MODE_FLAG |
                                                    AMQP_BASIC_MESSAGE_ID_FLAG,
                                          .content_type = amqp_cstring_bytes("application/json"),
                                          .delivery_mode = PERSISTENT,
                                          .message_id = amqp_cstring_bytes(parcel->id)};
    amqp_table_entry_t amends = {amqp_cstring_bytes(AMENDS_HEADER), {.kind = AMQP_FIELD_KIND_UTF8}};
    if (parcel->amends) {
        amends.value.value.bytes = amqp_cstring_bytes(parcel->amends);
        properties._flags |= AMQP_BASIC_HEADERS_FLAG;
        properties.headers = (amqp_table_t){1, &amends};
    }
    const char *exchange = section_value(link->broker->settings, "exchange", "");
    link->published_count++;
    return check_status(link,
                        amqp_basic_publish(link->connection, CHANNEL, amqp_cstring_bytes(exchange),
                                           amqp_cstring_bytes(endpoint->destination), true, false,
                                           &properties, amqp_cstring_bytes(parcel->body)),
                        error);
}

/* The broker confirms also what no queue took, after it has sent it back. */
static bool take_return(Link *link, List parcels, Error *error) {
    amqp_message_t message;
    if (!check_reply(link, amqp_read_message(link->connection, CHANNEL, &message, 0), error)) {
        return false;
    }
    amqp_bytes_t id = message.properties.message_id;
    LIST_EACH (Parcel, parcel, parcels) {
        if (strlen(parcel->id) == id.len && memcmp(parcel->id, id.bytes, id.len) == 0) {
            parcel_fail(parcel, PARCEL_DELAYED, "no queue is bound to the routing key");
        }
    }
    amqp_destroy_message(&message);
    return true;
}

/* The broker closes the channel, and tells which message it was only by its size. */
static void refuse_too_large(List parcels, const amqp_channel_close_t *close, Arena *arena) {
    const char *text = arena_copy_bytes(arena, close->reply_text.bytes, close->reply_text.len);
    LIST_EACH (Parcel, parcel, parcels) {
        if (strstr(text, arena_printf(arena, "message size %zu is larger", strlen(parcel->body)))) {
            parcel_fail(parcel, PARCEL_REFUSED, text);
        }
    }
}

static bool await_confirmation(Link *link, List parcels, int64_t left_ms, Error *error) {
    struct timeval patience = {left_ms / 1000, left_ms % 1000 * G_TIME_SPAN_MILLISECOND};
    amqp_frame_t frame;
    if (!check_status(link, amqp_simple_wait_frame_noblock(link->connection, &frame, &patience),
                      error)) {
        return false;
    }
    amqp_method_t method = frame.payload.method;
    if (frame.frame_type != AMQP_FRAME_METHOD) {
        return check_status(link, AMQP_STATUS_UNEXPECTED_STATE, error);
    }
    if (method.id == AMQP_BASIC_RETURN_METHOD) {
        return take_return(link, parcels, error);
    }
    if (method.id == AMQP_BASIC_NACK_METHOD) {
        return broker_fail(link->broker, "it could not store a message", error);
    }
    if (method.id == AMQP_CHANNEL_CLOSE_METHOD) {
        refuse_too_large(parcels, method.decoded, error->arena);
    }
    if (method.id != AMQP_BASIC_ACK_METHOD) {
        return fail_on_method(link, method, error);
    }
    const amqp_basic_ack_t *ack = method.decoded;
    uint64_t tag = link->published_count - parcels.count;
    LIST_EACH (Parcel, parcel, parcels) {
        tag++;
        bool is_confirmed = ack->multiple ? tag <= ack->delivery_tag : tag == ack->delivery_tag;
        if (is_confirmed && parcel->fate == PARCEL_UNSENT) {
            parcel->fate = PARCEL_ACCEPTED;
        }
    }
    return true;
}

static bool publish(void *publisher, const Endpoint *endpoint, List parcels, Error *error) {
    Link *link = publisher;
    int64_t deadline_ms = clock_steady_ms() + endpoint->timeout_ms;
    amqp_maybe_release_buffers(link->connection);
    LIST_EACH (const Parcel, parcel, parcels) {
        if (!send_parcel(link, endpoint, parcel, error)) {
            return false;
        }
    }
    LIST_EACH (const Parcel, parcel, parcels) {
        while (parcel->fate == PARCEL_UNSENT) {
            if (!await_confirmation(link, parcels, MAX(deadline_ms - clock_steady_ms(), 0),
                                    error)) {
                return false;
            }
        }
    }
    return true;
}

const Channel RABBITMQ_CHANNEL = {
    .kind = "rabbitmq",
    .keys = PARAMS("url", "tenant", "queue", "exchange", "ca-file"),
    .source_key = "queue",
    .check = check,
    .consume = consume,
    .open_publisher = open_publisher,
    .publish = publish,
    .close_publisher = close_publisher,
};
