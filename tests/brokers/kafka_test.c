/* Against librdkafka's mock cluster, which speaks Kafka's protocol on loopback. Neither Debian nor
 * conda-forge has a Kafka broker. */
#include <librdkafka/rdkafka.h>
#include <librdkafka/rdkafka_mock.h>
#include <signal.h>

#include "tests/brokers/stories.h"

enum {
    PATIENCE_MS = 30 * 1000,
    BROKER_ID = 1,
};

static rd_kafka_t *producer;
static rd_kafka_t *reader;
static rd_kafka_mock_cluster_t *cluster;

static rd_kafka_t *open_client(rd_kafka_type_t type, const char *const *settings) {
    rd_kafka_conf_t *properties = rd_kafka_conf_new();
    rd_kafka_conf_set(properties, "log_level", "0", NULL, 0);
    for (; *settings; settings += 2) {
        cr_assert_eq(rd_kafka_conf_set(properties, settings[0], settings[1], NULL, 0), 0);
    }
    return rd_kafka_new(type, properties, NULL, 0);
}

static void send_payment(const char *bytes, size_t length) {
    cr_assert_eq(rd_kafka_producev(producer, RD_KAFKA_V_TOPIC("payments"),
                                   RD_KAFKA_V_VALUE((void *)bytes, length), RD_KAFKA_V_END),
                 0);
    cr_assert_eq(rd_kafka_flush(producer, PATIENCE_MS), 0);
}

static const char *receive(void) {
    rd_kafka_message_t *message = rd_kafka_consumer_poll(reader, 100);
    if (!message) {
        return NULL;
    }
    cr_assert_eq(message->err, 0);
    const char *body = arena_copy_bytes(test_arena(), message->payload, message->len);
    expect_text(arena_copy_bytes(test_arena(), message->key, message->key_len),
                text_at(json_parse_stored(test_arena(), body), "instance.id"));
    rd_kafka_message_destroy(message);
    return body;
}

static const TestBroker KAFKA = {send_payment, receive, "events"};

static void begin(void) {
    producer = open_client(RD_KAFKA_PRODUCER, PARAMS("test.mock.num.brokers", "1"));
    cluster = rd_kafka_handle_mock_cluster(producer);
    rd_kafka_mock_topic_create(cluster, "payments", 1, 1);
    rd_kafka_mock_topic_create(cluster, "events", 1, 1);
    /* In the site's group, to see its offsets. It never joins. */
    reader = open_client(RD_KAFKA_CONSUMER,
                         PARAMS("bootstrap.servers", rd_kafka_mock_cluster_bootstraps(cluster),
                                "group.id", "backflow", "enable.auto.commit", "false"));
}

static Site *site;

static void end(void) {
    if (site->process) {
        site_stop(site, SIGTERM);
    }
    rd_kafka_destroy(reader);
    rd_kafka_destroy(producer);
}

TestSuite(kafka, .init = begin, .fini = end);

/* It commits its offsets only when it stops. */
static Site *open_site(void) {
    site = site_open_configured(TEXT("[kafka bank]\nservers=%s\ntopic=payments\n"
                                     "property.session.timeout.ms=6000\n"
                                     "property.heartbeat.interval.ms=500\n"
                                     "property.auto.commit.interval.ms=3600000",
                                     rd_kafka_mock_cluster_bootstraps(cluster)));
    return site;
}

static rd_kafka_topic_partition_list_t *partition_of(const char *topic) {
    rd_kafka_topic_partition_list_t *list = rd_kafka_topic_partition_list_new(1);
    rd_kafka_topic_partition_list_add(list, topic, 0)->offset = RD_KAFKA_OFFSET_BEGINNING;
    return arena_own(test_arena(), list, (GDestroyNotify)rd_kafka_topic_partition_list_destroy);
}

static int64_t committed_count(void) {
    rd_kafka_topic_partition_list_t *list = partition_of("payments");
    cr_assert_eq(rd_kafka_committed(reader, list, PATIENCE_MS), 0);
    return MAX(list->elems[0].offset, 0);
}

Test(kafka, payments_of_every_kind) {
    story_of_payments(open_site(), &KAFKA);
}

Test(kafka, a_race_with_timers) {
    story_of_a_race_with_timers(open_site(), &KAFKA);
}

Test(kafka, events_go_out_in_order_under_their_instances_key) {
    cr_assert_eq(rd_kafka_assign(reader, partition_of("events")), 0);
    story_of_events(open_site(), &KAFKA);
}

Test(kafka, a_kill_before_the_offset_is_committed_moves_nothing_twice) {
    office_publish(open_site(), "start > receive:a(message=paid) > receive:b(message=paid) > end");
    Json *order = starts_order(site, "A-1");
    Json *other = starts_order(site, "A-2");
    send_payment("<paid/>", 7);
    broker_pays(&KAFKA, "A-1", "");
    expect_eventually(count_moves(site) == 1);
    site_stop(site, SIGKILL);
    cr_assert_eq(committed_count(), 0);

    site_start(site);
    broker_pays(&KAFKA, "A-2", "");
    expect_eventually(count_items(site, at_instance(other, "/audit")) == 2);
    cr_assert_eq(count_items(site, at_instance(order, "/audit")), 2);
    cr_assert_eq(count_items(site, "/dead-letters"), 1);
    cr_assert_eq(site_stop(site, SIGTERM), 0);
    cr_assert_eq(committed_count(), 3);
}

Test(kafka, it_outlasts_a_broker_that_is_away) {
    office_publish(open_site(), ORDER);
    expect_status(http_put(site->admin, "/endpoints/events",
                           "{'broker': 'bank', 'destination': 'events', 'timeoutMs': 2000,"
                           " 'events': ['instance.started']}"),
                  200);
    await_connection(site, true);
    rd_kafka_mock_broker_set_down(cluster, BROKER_ID);
    await_connection(site, false);
    Json *order = starts_order(site, "A-1");
    expect_eventually(text_at(fetched(site->admin, "/endpoints/events"), "error.code"));
    rd_kafka_mock_broker_set_up(cluster, BROKER_ID);
    broker_pays(&KAFKA, "A-1", "");
    expect_eventually(string_equals(open_steps(site, order), "ship"));
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_outbox") == 0);
    await_connection(site, true);
}

Test(kafka, the_server_stops_cleanly_while_the_broker_is_away) {
    office_publish(open_site(), ORDER);
    starts_order(site, "A-1");
    broker_pays(&KAFKA, "A-1", "");
    expect_eventually(count_moves(site) == 1);
    rd_kafka_mock_broker_set_down(cluster, BROKER_ID);
    await_connection(site, false);
    kill(site->process, SIGTERM);
    expect_eventually(!program_is_running(site->process));
    cr_assert_eq(site_stop(site, SIGTERM), 0);
}
