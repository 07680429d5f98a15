/* Kafka, through librdkafka, which reconnects by itself. A message's offset is stored only once it
 * has been taken, and its place in the topic serves as its id, so none is applied twice. */
#include <librdkafka/rdkafka.h>
#include <string.h>

#include "backend/delivery/channels/channel.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"

#define PROPERTY_PREFIX "property."

enum {
    PROBLEM_BYTES = 512,
    CORRELATION_ID_BYTES_MAX = 255,
};

static void log_line(const rd_kafka_t *client G_GNUC_UNUSED, int level G_GNUC_UNUSED,
                     const char *facility, const char *line) {
    log_event(LOG_DEBUG, "kafka", PARAMS("facility", facility, "line", line));
}

static bool set_property(rd_kafka_conf_t *properties, const Section *settings, const char *name,
                         const char *value, Error *error) {
    char problem[PROBLEM_BYTES];
    if (rd_kafka_conf_set(properties, name, value, problem, sizeof problem) == RD_KAFKA_CONF_OK) {
        return true;
    }
    return section_refuse(
        settings, name,
        (Text){arena_printf(error->arena, "is refused by librdkafka: %s", problem),
               arena_printf(error->arena, "未被 librdkafka 接受：%s", problem)},
        error);
}

/* `defaults` are pairs of name and value, which the section's own properties override. */
static rd_kafka_conf_t *make_properties(const Section *settings, const char *const *defaults,
                                        Error *error) {
    rd_kafka_conf_t *properties = rd_kafka_conf_new();
    rd_kafka_conf_set_log_cb(properties, log_line);
    bool is_valid = set_property(properties, settings, "bootstrap.servers",
                                 section_value(settings, "servers", ""), error);
    for (; is_valid && *defaults; defaults += 2) {
        is_valid = set_property(properties, settings, defaults[0], defaults[1], error);
    }
    JSON_EACH (entry, settings->values) {
        if (is_valid && g_str_has_prefix(entry->string, PROPERTY_PREFIX)) {
            is_valid = set_property(properties, settings, entry->string + strlen(PROPERTY_PREFIX),
                                    json_string(entry), error);
        }
    }
    if (!is_valid) {
        rd_kafka_conf_destroy(properties);
    }
    return is_valid ? properties : NULL;
}

static bool check(const Section *settings, Error *error) {
    rd_kafka_conf_t *properties = section_require(settings, "servers", error)
                                      ? make_properties(settings, PARAMS(NULL), error)
                                      : NULL;
    if (properties) {
        rd_kafka_conf_destroy(properties);
    }
    return properties != NULL;
}

/* Takes the properties. */
static rd_kafka_t *open_client(const Outlet *broker, rd_kafka_type_t type,
                               rd_kafka_conf_t *properties, Error *error) {
    char problem[PROBLEM_BYTES];
    rd_kafka_t *client = rd_kafka_new(type, properties, problem, sizeof problem);
    if (!client) {
        rd_kafka_conf_destroy(properties);
        broker_fail(broker, problem, error);
    }
    return client;
}

static bool check_code(const Outlet *broker, rd_kafka_resp_err_t code, Error *error) {
    return code == RD_KAFKA_RESP_ERR_NO_ERROR || broker_fail(broker, rd_kafka_err2str(code), error);
}

static bool take(const Outlet *broker, rd_kafka_message_t *message, Error *error) {
    /* With the time, since offsets begin anew when a topic is made again. */
    g_autofree char *id =
        g_strdup_printf("%s/%d/%ld/%ld", rd_kafka_topic_name(message->rkt), message->partition,
                        message->offset, rd_kafka_message_timestamp(message, NULL));
    g_autofree char *correlation_id = NULL;
    rd_kafka_headers_t *headers = NULL;
    const void *value = NULL;
    size_t length = 0;
    if (!rd_kafka_message_headers(message, &headers) &&
        !rd_kafka_header_get_last(headers, "correlationId", &value, &length)) {
        correlation_id = text_of_bytes(value, MIN(length, CORRELATION_ID_BYTES_MAX));
    }
    if (!broker->take(broker, (Envelope){message->payload, message->len, id, correlation_id},
                      error)) {
        return false;
    }
    /* This fails only if the partition has gone to another server, which will see a repeat. */
    rd_kafka_offset_store(message->rkt, message->partition, message->offset);
    return true;
}

static void note_error(rd_kafka_t *client G_GNUC_UNUSED, int code, const char *reason,
                       void *context) {
    Outlet *broker = context;
    if (code == RD_KAFKA_RESP_ERR__ALL_BROKERS_DOWN) {
        broker_note_connection(broker, false);
    } else {
        log_event(LOG_WARNING, "broker_failed",
                  PARAMS("broker", broker->settings->name, "cause", reason));
    }
}

/* librdkafka reports a lost connection, but not a new one. */
static void look_for_connection(Outlet *broker, rd_kafka_t *client) {
    const rd_kafka_metadata_t *metadata = NULL;
    if (!broker->is_connected &&
        !rd_kafka_metadata(client, false, NULL, &metadata, BROKER_POLL_MS)) {
        rd_kafka_metadata_destroy(metadata);
        broker_note_connection(broker, true);
    }
}

static bool subscribe(const Outlet *broker, rd_kafka_t *client, Error *error) {
    rd_kafka_topic_partition_list_t *topics = rd_kafka_topic_partition_list_new(1);
    rd_kafka_topic_partition_list_add(topics, broker->source, RD_KAFKA_PARTITION_UA);
    rd_kafka_poll_set_consumer(client);
    rd_kafka_resp_err_t code = rd_kafka_subscribe(client, topics);
    rd_kafka_topic_partition_list_destroy(topics);
    return check_code(broker, code, error);
}

static bool consume(Outlet *broker, Error *error) {
    rd_kafka_conf_t *properties = make_properties(
        broker->settings,
        PARAMS("group.id", section_value(broker->settings, "group", "backflow"),
               "auto.offset.reset", "earliest", "queued.max.messages.kbytes", "4096"),
        error);
    if (!properties) {
        return false;
    }
    rd_kafka_conf_set(properties, "enable.auto.offset.store", "false", NULL, 0);
    rd_kafka_conf_set_opaque(properties, broker);
    rd_kafka_conf_set_error_cb(properties, note_error);
    rd_kafka_t *client = open_client(broker, RD_KAFKA_CONSUMER, properties, error);
    if (!client) {
        return false;
    }
    bool is_sound = subscribe(broker, client, error);
    while (is_sound && !broker->is_stopping) {
        look_for_connection(broker, client);
        rd_kafka_message_t *message = rd_kafka_consumer_poll(client, BROKER_POLL_MS);
        if (message) {
            is_sound = check_code(broker, message->err, error) && take(broker, message, error);
            rd_kafka_message_destroy(message);
        }
    }
    /* Closing commits the offsets, for which it would wait long on a broker that is away. */
    rd_kafka_destroy_flags(client, broker->is_connected ? 0 : RD_KAFKA_DESTROY_F_NO_CONSUMER_CLOSE);
    return is_sound;
}

static void note_delivery(rd_kafka_t *client G_GNUC_UNUSED, const rd_kafka_message_t *message,
                          void *context G_GNUC_UNUSED) {
    Parcel *parcel = message->_private;
    if (!message->err) {
        parcel->fate = PARCEL_ACCEPTED;
    } else {
        parcel_fail(parcel, PARCEL_DELAYED, rd_kafka_err2str(message->err));
    }
}

static void *open_publisher(const Outlet *broker, Error *error) {
    rd_kafka_conf_t *properties = make_properties(
        broker->settings, PARAMS("acks", "all", "partitioner", "murmur2_random"), error);
    if (!properties) {
        return NULL;
    }
    rd_kafka_conf_set_opaque(properties, (void *)broker);
    rd_kafka_conf_set_dr_msg_cb(properties, note_delivery);
    return open_client(broker, RD_KAFKA_PRODUCER, properties, error);
}

/* Destroying a producer reports no more deliveries, so no parcel is touched after a failure. */
static void close_publisher(void *publisher) {
    rd_kafka_destroy(publisher);
}

static bool publish(void *publisher, const Endpoint *endpoint, List parcels, Error *error) {
    rd_kafka_t *client = publisher;
    const Outlet *broker = rd_kafka_opaque(client);
    LIST_EACH (Parcel, parcel, parcels) {
        rd_kafka_resp_err_t code = rd_kafka_producev(
            client, RD_KAFKA_V_TOPIC(endpoint->destination),
            RD_KAFKA_V_KEY(parcel->key, strlen(parcel->key)),
            RD_KAFKA_V_VALUE((void *)parcel->body, strlen(parcel->body)),
            RD_KAFKA_V_MSGFLAGS(RD_KAFKA_MSG_F_COPY), RD_KAFKA_V_OPAQUE(parcel), RD_KAFKA_V_END);
        if (code) {
            bool is_final = code == RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE;
            parcel_fail(parcel, is_final ? PARCEL_REFUSED : PARCEL_DELAYED, rd_kafka_err2str(code));
        }
    }
    int64_t deadline_ms = clock_steady_ms() + endpoint->timeout_ms;
    rd_kafka_resp_err_t code = RD_KAFKA_RESP_ERR_NO_ERROR;
    do {
        code = rd_kafka_flush(client, BROKER_POLL_MS);
    } while (code && clock_steady_ms() < deadline_ms && !broker->server->is_stopping);
    return check_code(broker, code, error);
}

const Channel KAFKA_CHANNEL = {
    .kind = "kafka",
    .keys = PARAMS("servers", "tenant", "topic", "group", "property.*"),
    .source_key = "topic",
    .check = check,
    .consume = consume,
    .open_publisher = open_publisher,
    .publish = publish,
    .close_publisher = close_publisher,
};
