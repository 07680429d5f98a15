/* Against the real RabbitMQ that with-rabbitmq starts. Each test has queues of its own. */
#include <amqp.h>
#include <amqp_tcp_socket.h>
#include <signal.h>

#include "tests/brokers/cable.h"
#include "tests/brokers/stories.h"

enum {
    CHANNEL = 1
};

static amqp_connection_state_t connection;
static const char *payments;
static TestBroker rabbit;

static int broker_port(void) {
    return (int)g_ascii_strtoll(suite_setting("RABBITMQ_PORT"), NULL, 10);
}

static void send_with_id(const char *bytes, size_t length, const char *id) {
    amqp_basic_properties_t properties = {
        ._flags = id ? AMQP_BASIC_MESSAGE_ID_FLAG | AMQP_BASIC_CORRELATION_ID_FLAG : 0,
        .message_id = amqp_cstring_bytes(id ? id : ""),
        .correlation_id = amqp_cstring_bytes("from-the-bank")};
    cr_assert_eq(amqp_basic_publish(connection, CHANNEL, amqp_empty_bytes,
                                    amqp_cstring_bytes(payments), false, false, &properties,
                                    (amqp_bytes_t){length, (void *)bytes}),
                 AMQP_STATUS_OK);
}

static void send_plain(const char *bytes, size_t length) {
    send_with_id(bytes, length, NULL);
}

static const char *receive(void) {
    amqp_rpc_reply_t reply =
        amqp_basic_get(connection, CHANNEL, amqp_cstring_bytes(rabbit.events), true);
    if (reply.reply.id != AMQP_BASIC_GET_OK_METHOD) {
        return NULL;
    }
    amqp_message_t message;
    cr_assert_eq(amqp_read_message(connection, CHANNEL, &message, 0).reply_type,
                 AMQP_RESPONSE_NORMAL);
    cr_assert_eq(message.properties.delivery_mode, AMQP_DELIVERY_PERSISTENT);
    const char *body = arena_copy_bytes(test_arena(), message.body.bytes, message.body.len);
    amqp_destroy_message(&message);
    return body;
}

/* Also for a queue that exists, to count what it holds. */
static const amqp_queue_declare_ok_t *declare(const char *queue) {
    const amqp_queue_declare_ok_t *declared =
        amqp_queue_declare(connection, CHANNEL, amqp_cstring_bytes(queue), false, false, false,
                           false, amqp_empty_table);
    cr_assert(declared);
    return declared;
}

static void begin(void) {
    connection = amqp_new_connection();
    cr_assert_eq(amqp_socket_open(amqp_tcp_socket_new(connection), "127.0.0.1", broker_port()), 0);
    amqp_login(connection, "/", 0, AMQP_DEFAULT_FRAME_SIZE, 0, AMQP_SASL_METHOD_PLAIN, "guest",
               "guest");
    cr_assert(amqp_channel_open(connection, CHANNEL));
    payments = TEXT("payments-%08x", g_random_int());
    rabbit = (TestBroker){send_plain, receive, TEXT("%s-events", payments)};
    declare(payments);
}

static void end(void) {
    amqp_destroy_connection(connection);
}

TestSuite(rabbitmq, .init = begin, .fini = end);

static Site *open_site(int port) {
    return site_open_configured(
        TEXT("[rabbitmq bank]\nurl=amqp://guest:guest@127.0.0.1:%d\nqueue=%s", port, payments));
}

/* What a consumer has not acknowledged is back in the queue once it has gone. */
static uint32_t count_left_after(Site *site, int signal_number) {
    site_stop(site, signal_number);
    expect_eventually(declare(payments)->consumer_count == 0);
    return declare(payments)->message_count;
}

Test(rabbitmq, payments_of_every_kind) {
    Site *site = open_site(broker_port());
    story_of_payments(site, &rabbit);
    cr_assert_eq(count_left_after(site, SIGTERM), 0);
}

Test(rabbitmq, a_race_with_timers) {
    story_of_a_race_with_timers(open_site(broker_port()), &rabbit);
}

Test(rabbitmq, events_go_out_in_order) {
    declare(rabbit.events);
    story_of_events(open_site(broker_port()), &rabbit);
}

Test(rabbitmq, an_event_that_no_queue_takes_is_kept) {
    Site *site = open_site(broker_port());
    office_publish(site, "start > a > end");
    const char *endpoint =
        TEXT("{'broker': 'bank', 'destination': '%s', 'events': ['instance.*']}", rabbit.events);
    expect_status(http_put(site->admin, "/endpoints/events", endpoint), 200);
    starts(site, "");
    expect_eventually(strstr(http_get(site->admin, "/endpoints/events").body, "no queue is bound"));
    declare(rabbit.events);
    expect_eventually((time_passes(site), receive()));
}

Test(rabbitmq, a_kill_between_commit_and_acknowledgement_moves_nothing_twice) {
    Cable *cable = cable_lay(broker_port());
    Site *site = open_site(cable->port);
    /* A repeat that was taken for new would pass the second wait. */
    office_publish(site,
                   "start > receive:deposit(message=paid) > receive:rest(message=paid) > end");
    Json *order = starts_order(site, "A-1");
    const char *body = json_from_quotes(test_arena(), payment("A-1", ""));
    cable->loses_acknowledgements = true;
    send_with_id(body, strlen(body), "m1");
    expect_eventually(cable->lost_count == 1);
    cr_assert_eq(count_moves(site), 1);
    cr_assert_eq(count_left_after(site, SIGKILL), 1);

    cable->loses_acknowledgements = false;
    site_start(site);
    expect_eventually(cable->passed_count == 1);
    expect_json(fetched(site->admin, at_instance(order, "/audit")),
                "{'items': [{}, {'via': 'rabbitmq:bank',"
                " 'details': {'messageId': 'm1', 'correlationId': 'from-the-bank'}}]}");
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
    cr_assert_eq(count_left_after(site, SIGTERM), 0);
}

Test(rabbitmq, nothing_is_acknowledged_before_its_commit) {
    Site *site = open_site(broker_port());
    office_publish(site, ORDER);
    Json *order = starts_order(site, "A-1");
    site_sql(site, "BEGIN; SELECT id FROM ru_instance FOR UPDATE");
    broker_pays(&rabbit, "A-1", "");
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM information_schema.processlist"
                                       " WHERE db = DATABASE() AND id != CONNECTION_ID()"
                                       " AND info LIKE '%%ru_instance%%FOR UPDATE%%'"));
    cr_assert_eq(count_left_after(site, SIGKILL), 1);
    site_sql(site, "ROLLBACK");
    site_start(site);
    expect_eventually(string_equals(open_steps(site, order), "ship"));
}

Test(rabbitmq, it_connects_again_and_sets_aside_what_is_too_large) {
    Cable *cable = cable_lay(broker_port());
    Site *site = open_site(cable->port);
    office_publish(site, ORDER);
    Json *order = starts_order(site, "A-1");
    await_connection(site, true);
    cable->is_cut = true;
    await_connection(site, false);
    broker_pays(&rabbit, "A-1", TEXT("'variables': {'scan': '%2000000s'}", ""));
    broker_pays(&rabbit, "A-1", "");
    cable->is_cut = false;
    expect_eventually(string_equals(open_steps(site, order), "ship"));
    expect_json(fetched(site->admin, "/dead-letters"),
                "{'items': [{'error': {'code': 'body_too_large'}}]}");
}
