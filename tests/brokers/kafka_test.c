/* Against Apache Kafka under scripts/test-kafka, and otherwise against librdkafka's mock cluster,
 * which speaks its protocol on loopback. Each test has topics and a group of its own. */
#include <librdkafka/rdkafka.h>
#include <librdkafka/rdkafka_mock.h>
#include <signal.h>

#include "tests/brokers/stories.h"

enum {
    PATIENCE_MS = 30 * 1000,
    BROKER_ID = 1,
    TOPIC_BYTES_MAX = 20000,
};

static rd_kafka_t *producer;
static rd_kafka_t *reader;
static rd_kafka_mock_cluster_t *cluster; /* NULL for the real one */
static const char *servers;
static const char *payments; /* the topic, and the group */

static rd_kafka_t *open_client(rd_kafka_type_t type, const char *const *settings) {
    rd_kafka_conf_t *properties = rd_kafka_conf_new();
    rd_kafka_conf_set(properties, "log_level", "0", NULL, 0);
    for (; *settings; settings += 2) {
        cr_assert_eq(rd_kafka_conf_set(properties, settings[0], settings[1], NULL, 0), 0);
    }
    return rd_kafka_new(type, properties, NULL, 0);
}

static void send_payment(const char *bytes, size_t length) {
    cr_assert_eq(rd_kafka_producev(producer, RD_KAFKA_V_TOPIC(payments),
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

static TestBroker kafka;

static void create_topic(const char *name) {
    if (cluster) {
        rd_kafka_mock_topic_create(cluster, name, 1, 1);
        return;
    }
    rd_kafka_NewTopic_t *topic = rd_kafka_NewTopic_new(name, 1, 1, NULL, 0);
    rd_kafka_NewTopic_set_config(topic, "max.message.bytes", TEXT("%d", TOPIC_BYTES_MAX));
    rd_kafka_queue_t *answers = rd_kafka_queue_new(producer);
    rd_kafka_CreateTopics(producer, &topic, 1, NULL, answers);
    rd_kafka_event_t *answer = rd_kafka_queue_poll(answers, PATIENCE_MS);
    cr_assert(answer && !rd_kafka_event_error(answer));
    rd_kafka_event_destroy(answer);
    rd_kafka_queue_destroy(answers);
    rd_kafka_NewTopic_destroy(topic);
}

static void begin(void) {
    servers = g_getenv("BACKFLOW_TEST_KAFKA");
    producer = open_client(RD_KAFKA_PRODUCER, servers ? PARAMS("bootstrap.servers", servers)
                                                      : PARAMS("test.mock.num.brokers", "1"));
    cluster = rd_kafka_handle_mock_cluster(producer);
    servers = cluster ? rd_kafka_mock_cluster_bootstraps(cluster) : servers;
    payments = TEXT("payments-%08x", g_random_int());
    kafka = (TestBroker){send_payment, receive, TEXT("%s-events", payments)};
    create_topic(payments);
    create_topic(kafka.events);
    /* In the site's group, to see its offsets. It never joins. */
    reader = open_client(RD_KAFKA_CONSUMER, PARAMS("bootstrap.servers", servers, "group.id",
                                                   payments, "enable.auto.commit", "false"));
}

static void need_mock(void) {
    if (!cluster) {
        cr_skip_test("Only the mock can be switched off.");
    }
}

static void need_real_kafka(void) {
    if (cluster) {
        cr_skip_test("scripts/test-kafka runs this against Kafka.");
    }
}

static Site *site;

static void end(void) {
    if (site && site->process) {
        site_stop(site, SIGTERM);
    }
    rd_kafka_destroy(reader);
    rd_kafka_destroy(producer);
}

TestSuite(kafka, .init = begin, .fini = end);

/* It commits its offsets only when it stops. */
static Site *open_site(void) {
    site = site_open_configured(TEXT("[kafka bank]\nservers=%s\ntopic=%s\ngroup=%s\n"
                                     "property.session.timeout.ms=6000\n"
                                     "property.heartbeat.interval.ms=500\n"
                                     "property.auto.commit.interval.ms=3600000",
                                     servers, payments, payments));
    return site;
}

static rd_kafka_topic_partition_list_t *partition_of(const char *topic) {
    rd_kafka_topic_partition_list_t *list = rd_kafka_topic_partition_list_new(1);
    rd_kafka_topic_partition_list_add(list, topic, 0)->offset = RD_KAFKA_OFFSET_BEGINNING;
    return arena_own(test_arena(), list, (GDestroyNotify)rd_kafka_topic_partition_list_destroy);
}

static int64_t committed_count(void) {
    rd_kafka_topic_partition_list_t *list = partition_of(payments);
    cr_assert_eq(rd_kafka_committed(reader, list, PATIENCE_MS), 0);
    return MAX(list->elems[0].offset, 0);
}

Test(kafka, payments_of_every_kind) {
    story_of_payments(open_site(), &kafka);
}

Test(kafka, a_race_with_timers) {
    story_of_a_race_with_timers(open_site(), &kafka);
}

Test(kafka, events_go_out_in_order_under_their_instances_key) {
    cr_assert_eq(rd_kafka_assign(reader, partition_of(kafka.events)), 0);
    story_of_events(open_site(), &kafka);
}

Test(kafka, a_kill_before_the_offset_is_committed_moves_nothing_twice) {
    office_publish(open_site(), "start > receive:a(message=paid) > receive:b(message=paid) > end");
    Json *order = starts_order(site, "A-1");
    Json *other = starts_order(site, "A-2");
    send_payment("<paid/>", 7);
    broker_pays(&kafka, "A-1", "");
    expect_eventually(count_moves(site) == 1);
    site_stop(site, SIGKILL);
    cr_assert_eq(committed_count(), 0);

    site_start(site);
    broker_pays(&kafka, "A-2", "");
    expect_eventually(count_items(site, at_instance(other, "/audit")) == 2);
    cr_assert_eq(count_items(site, at_instance(order, "/audit")), 2);
    cr_assert_eq(count_items(site, "/dead-letters"), 1);
    cr_assert_eq(site_stop(site, SIGTERM), 0);
    cr_assert_eq(committed_count(), 3);
}

Test(kafka, it_outlasts_a_broker_that_is_away) {
    need_mock();
    office_publish(open_site(), ORDER);
    expect_status(http_put(site->admin, "/endpoints/events",
                           "{'broker': 'bank', 'destination': 'events', 'timeoutMs': 2000,"
                           " 'events': ['instance.started']}"),
                  200);
    await_connection(site, true);
    rd_kafka_mock_broker_set_down(cluster, BROKER_ID);
    await_connection(site, false);
    Json *order = starts_order(site, "A-1");
    expect_eventually(
        strstr(http_get(site->admin, "/endpoints/events").body, "Connection refused"));
    rd_kafka_mock_broker_set_up(cluster, BROKER_ID);
    broker_pays(&kafka, "A-1", "");
    expect_eventually(string_equals(open_steps(site, order), "ship"));
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_outbox") == 0);
    await_connection(site, true);
}

Test(kafka, the_server_stops_cleanly_while_the_broker_is_away) {
    need_mock();
    office_publish(open_site(), ORDER);
    starts_order(site, "A-1");
    broker_pays(&kafka, "A-1", "");
    expect_eventually(count_moves(site) == 1);
    rd_kafka_mock_broker_set_down(cluster, BROKER_ID);
    await_connection(site, false);
    kill(site->process, SIGTERM);
    expect_eventually(!program_is_running(site->process));
    cr_assert_eq(site_stop(site, SIGTERM), 0);
}

Test(kafka, what_is_too_large_for_the_broker_is_final) {
    need_real_kafka();
    cr_assert_eq(rd_kafka_assign(reader, partition_of(kafka.events)), 0);
    story_of_an_event_that_is_too_large(open_site(), &kafka, TOPIC_BYTES_MAX);
}

/* The answer to a test event. */
static const char *try_topic(const char *broker, const char *topic) {
    const char *endpoint =
        TEXT("{'broker': '%s', 'destination': '%s', 'timeoutMs': 4000}", broker, topic);
    expect_status(http_put(site->admin, "/endpoints/events", endpoint), 200);
    return http_post(site->admin, "/endpoints/events/test", NULL).body;
}

#define expect_trial(broker, topic, part)                                                          \
    do {                                                                                           \
        const char *said = try_topic(broker, topic);                                               \
        cr_assert(strstr(said, part), "No “%s” in %s", part, said);                                \
    } while (0)

static const char *signing_in(const char *name, const char *mechanism, const char *password) {
    return TEXT("[kafka %s]\nservers=%s\nproperty.security.protocol=sasl_plaintext\n"
                "property.sasl.mechanism=%s\nproperty.sasl.username=backflow\n"
                "property.sasl.password=%s\n",
                name, suite_setting("KAFKA_GUARDED"), mechanism, password);
}

Test(kafka, a_failure_names_its_cause) {
    need_real_kafka();
    site = site_open_configured(TEXT("%s%s%s", signing_in("right", "PLAIN", "secret"),
                                     signing_in("wrong", "PLAIN", "guess"),
                                     signing_in("scram", "SCRAM-SHA-256", "secret")));
    expect_trial("right", kafka.events, "\"accepted\":true");
    expect_trial("right", "missing", "Unknown topic");
    expect_trial("wrong", kafka.events, "Invalid username or password");
    const char *scram = try_topic("scram", kafka.events);
    cr_assert(strstr(scram, "\"accepted\":true") ||
                  strstr(scram, "Kafka 4 refuses librdkafka before 2.6.1"),
              "%s", scram);
}
