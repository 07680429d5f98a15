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
    /* librdkafka 2.6.1. Before it, a SCRAM answer has its nonce twice, which Kafka 4 refuses. */
    SCRAM_MENDED_VERSION = 0x02060100,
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

/* This fails only if the partition has gone to another server, which will see a repeat. */
static bool store_offset(void *receiver, Error *error G_GNUC_UNUSED) {
    const rd_kafka_message_t *message = receiver;
    rd_kafka_offset_store(message->rkt, message->partition, message->offset);
    return true;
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
    Envelope envelope = {message->payload, message->len,        id,
                         correlation_id,   .receiver = message, .acknowledge = store_offset};
    return broker->take(broker, envelope, error);
}

/* For g_free. */
static char *explain(int code, const char *reason) {
    if (code != RD_KAFKA_RESP_ERR__AUTHENTICATION || !strstr(reason, "SCRAM") ||
        rd_kafka_version() >= SCRAM_MENDED_VERSION) {
        return g_strdup(reason);
    }
    return g_strdup_printf("%s. With SCRAM, Kafka 4 refuses librdkafka before 2.6.1 even if the"
                           " password is right, and this server has %s.",
                           reason, rd_kafka_version_str());
}

static void note_error(rd_kafka_t *client G_GNUC_UNUSED, int code, const char *reason,
                       void *context) {
    Outlet *broker = context;
    if (code == RD_KAFKA_RESP_ERR__ALL_BROKERS_DOWN) {
        broker_note_connection(broker, false);
    } else {
        g_autofree char *cause = explain(code, reason);
        log_event(LOG_WARNING, "broker_failed",
                  PARAMS("broker", broker->settings->name, "cause", cause));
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

typedef struct Producer {
    const Outlet *broker;
    rd_kafka_t *client;
    char *trouble; /* why a connection last failed. A delivery only ever says that it timed out. */
} Producer;

static void note_trouble(rd_kafka_t *client G_GNUC_UNUSED, int code, const char *reason,
                         void *context) {
    Producer *producer = context;
    if (code != RD_KAFKA_RESP_ERR__ALL_BROKERS_DOWN) {
        g_free(producer->trouble);
        producer->trouble = explain(code, reason);
    }
}

static void fail_parcel(Parcel *parcel, rd_kafka_resp_err_t code) {
    bool is_final = code == RD_KAFKA_RESP_ERR_MSG_SIZE_TOO_LARGE ||
                    code == RD_KAFKA_RESP_ERR_RECORD_LIST_TOO_LARGE;
    parcel_fail(parcel, is_final ? PARCEL_REFUSED : PARCEL_DELAYED, rd_kafka_err2str(code));
}

static void note_delivery(rd_kafka_t *client G_GNUC_UNUSED, const rd_kafka_message_t *message,
                          void *context G_GNUC_UNUSED) {
    Parcel *parcel = message->_private;
    if (!message->err) {
        parcel->fate = PARCEL_ACCEPTED;
    } else {
        fail_parcel(parcel, message->err);
    }
}

static void *open_publisher(const Outlet *broker, Error *error) {
    rd_kafka_conf_t *properties = make_properties(
        broker->settings, PARAMS("acks", "all", "partitioner", "murmur2_random"), error);
    if (!properties) {
        return NULL;
    }
    g_autofree Producer *producer = g_new0(Producer, 1);
    producer->broker = broker;
    rd_kafka_conf_set_opaque(properties, producer);
    rd_kafka_conf_set_dr_msg_cb(properties, note_delivery);
    rd_kafka_conf_set_error_cb(properties, note_trouble);
    producer->client = open_client(broker, RD_KAFKA_PRODUCER, properties, error);
    return producer->client ? g_steal_pointer(&producer) : NULL;
}

/* Destroying a producer reports no more deliveries, so no parcel is touched after a failure. */
static void close_publisher(void *publisher) {
    Producer *producer = publisher;
    rd_kafka_destroy(producer->client);
    g_free(producer->trouble);
    g_free(producer);
}

/* A producer waits half a minute for a topic to appear before it says that there is none. */
static bool fail_on_timeout(Producer *producer, const char *topic_name, Error *error) {
    rd_kafka_resp_err_t code = RD_KAFKA_RESP_ERR_NO_ERROR;
    rd_kafka_topic_t *topic = rd_kafka_topic_new(producer->client, topic_name, NULL);
    const rd_kafka_metadata_t *metadata = NULL;
    if (topic && !rd_kafka_metadata(producer->client, false, topic, &metadata, BROKER_POLL_MS)) {
        code = metadata->topic_cnt ? metadata->topics[0].err : code;
        rd_kafka_metadata_destroy(metadata);
    }
    if (topic) {
        rd_kafka_topic_destroy(topic);
    }
    if (!code && producer->trouble) {
        return broker_fail(producer->broker, producer->trouble, error);
    }
    return check_code(producer->broker, code ? code : RD_KAFKA_RESP_ERR__TIMED_OUT, error);
}

static bool send_together(Producer *producer, const Endpoint *endpoint, List parcels,
                          int64_t deadline_ms, Error *error) {
    LIST_EACH (Parcel, parcel, parcels) {
        rd_kafka_headers_t *headers = parcel->amends ? rd_kafka_headers_new(1) : NULL;
        if (headers) {
            rd_kafka_header_add(headers, AMENDS_HEADER, -1, parcel->amends, -1);
        }
        rd_kafka_resp_err_t code =
            rd_kafka_producev(producer->client, RD_KAFKA_V_TOPIC(endpoint->destination),
                              RD_KAFKA_V_KEY(parcel->key, strlen(parcel->key)),
                              RD_KAFKA_V_VALUE((void *)parcel->body, strlen(parcel->body)),
                              RD_KAFKA_V_MSGFLAGS(RD_KAFKA_MSG_F_COPY), RD_KAFKA_V_OPAQUE(parcel),
                              RD_KAFKA_V_HEADERS(headers), RD_KAFKA_V_END);
        if (code && headers) {
            rd_kafka_headers_destroy(headers); /* a message that is taken owns them */
        }
        if (code) {
            fail_parcel(parcel, code);
        }
    }
    while (rd_kafka_flush(producer->client, BROKER_POLL_MS)) {
        if (clock_steady_ms() >= deadline_ms || producer->broker->server->is_stopping) {
            return fail_on_timeout(producer, endpoint->destination, error);
        }
    }
    g_clear_pointer(&producer->trouble, g_free);
    return true;
}

/* The broker refuses a whole batch as too large, so that is final only for a parcel on its own. */
static bool publish(void *publisher, const Endpoint *endpoint, List parcels, Error *error) {
    int64_t deadline_ms = clock_steady_ms() + endpoint->timeout_ms;
    bool is_sound = send_together(publisher, endpoint, parcels, deadline_ms, error);
    LIST_EACH (Parcel, parcel, parcels) {
        if (parcel->fate == PARCEL_REFUSED && parcels.count > 1) {
            parcel->fate = PARCEL_UNSENT;
            is_sound =
                is_sound && send_together(publisher, endpoint, list_of_one(error->arena, parcel),
                                          deadline_ms, error);
        }
    }
    return is_sound;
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
