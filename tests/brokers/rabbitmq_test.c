/* Against the real RabbitMQ that with-rabbitmq starts. Each test has queues of its own. */
#include <amqp.h>
#include <amqp_tcp_socket.h>
#include <signal.h>
#include <unistd.h>

#include "tests/brokers/cable.h"
#include "tests/brokers/stories.h"

enum {
    CHANNEL = 1
};

static amqp_connection_state_t connection;
static const char *payments;
static amqp_table_t queue_arguments; /* of `payments` */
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
        amqp_queue_declare(connection, CHANNEL, amqp_cstring_bytes(queue), false, true, false,
                           false, queue == payments ? queue_arguments : amqp_empty_table);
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

#define THREE_PAYMENTS                                                                             \
    "start > receive:a(message=paid) > receive:b(message=paid) > receive:c(message=paid) > end"

static bool is_all_acknowledged(Site *site, Cable *cable, int count) {
    return cable->passed_count == count &&
           site_count(site, "SELECT COUNT(*) FROM hi_message_receipt") == count_moves(site);
}

Test(rabbitmq, a_message_with_no_id_acts_once_and_so_does_its_twin) {
    Cable *cable = cable_lay(broker_port());
    Site *site = open_site(cable->port);
    office_publish(site, THREE_PAYMENTS);
    starts_order(site, "A-1");
    cable->loses_acknowledgements = true;
    broker_pays(&rabbit, "A-1", "");
    broker_pays(&rabbit, "A-1", "");
    expect_eventually(cable->lost_count);
    cr_assert_eq(count_left_after(site, SIGKILL), 2);
    cr_assert_eq(count_moves(site), 1);

    cable->loses_acknowledgements = false;
    site_start(site);
    expect_eventually(is_all_acknowledged(site, cable, 2));
    cr_assert_eq(count_moves(site), 2);
}

/* The trigger holds the server where the broker has the first one's acknowledgement, and its
 * stand-in is still stored. */
Test(rabbitmq, a_twin_that_cannot_be_told_from_a_repeat_is_kept) {
    Cable *cable = cable_lay(broker_port());
    Site *site = open_site(cable->port);
    office_publish(site, THREE_PAYMENTS);
    starts_order(site, "A-1");
    site_sql(site, "CREATE TRIGGER held BEFORE DELETE ON hi_message_receipt FOR EACH ROW"
                   " SIGNAL SQLSTATE '45000' SET MYSQL_ERRNO = 1205");
    broker_pays(&rabbit, "A-1", "");
    broker_pays(&rabbit, "A-1", "");
    expect_eventually(strstr(site_output(site), "broker_message_held") && count_moves(site) == 1 &&
                      declare(payments)->message_count == 0);
    cr_assert_eq(count_left_after(site, SIGKILL), 1);

    site_sql(site, "DROP TRIGGER held");
    site_start(site);
    expect_eventually(is_all_acknowledged(site, cable, 2));
    cr_assert_eq(count_moves(site), 1);
    const Json *letters = fetched(site->admin, "/dead-letters");
    expect_json(letters, "{'items': [{'error': {'code': 'possible_repeat'}}]}");
    const char *retry = TEXT("/dead-letters/%s/retry", listed(site->admin, "/dead-letters", "id"));
    cr_assert_lt(http_post(site->admin, retry, "{}").status, 300);
    expect_eventually(count_moves(site) == 2);
}

Test(rabbitmq, a_twin_that_is_delivered_again_before_it_has_acted_is_no_repeat) {
    Cable *cable = cable_lay(broker_port());
    Site *site = open_site(cable->port);
    office_publish(site, THREE_PAYMENTS);
    starts_order(site, "A-1");
    broker_pays(&rabbit, "A-1", "");
    expect_eventually(is_all_acknowledged(site, cable, 1));
    cr_assert_eq(count_left_after(site, SIGTERM), 0);

    broker_pays(&rabbit, "A-1", "");
    expect_eventually(
        amqp_basic_get(connection, CHANNEL, amqp_cstring_bytes(payments), false).reply.id ==
        AMQP_BASIC_GET_OK_METHOD);
    amqp_message_t message;
    amqp_read_message(connection, CHANNEL, &message, 0);
    amqp_destroy_message(&message);
    cr_assert_eq(amqp_basic_nack(connection, CHANNEL, 0, true, true), AMQP_STATUS_OK);
    site_start(site);
    expect_eventually(is_all_acknowledged(site, cable, 2));
    cr_assert_eq(count_moves(site), 2);
}

static void use_quorum_queue_that_delivers_twice_at_most(void) {
    static amqp_table_entry_t entries[2];
    entries[0] =
        (amqp_table_entry_t){amqp_cstring_bytes("x-queue-type"),
                             {AMQP_FIELD_KIND_UTF8, .value.bytes = amqp_cstring_bytes("quorum")}};
    entries[1] = (amqp_table_entry_t){amqp_cstring_bytes("x-delivery-limit"),
                                      {AMQP_FIELD_KIND_I32, .value.i32 = 1}};
    queue_arguments = (amqp_table_t){G_N_ELEMENTS(entries), entries};
    payments = TEXT("%s-quorum", payments);
    declare(payments);
}

/* Starts the site again, on a link to MariaDB's socket. Returns the link, and what it points to. */
static const char *reach_database_by_link(Site *site, const char **socket) {
    const char *link = TEXT("%s/socket", site->folder);
    *socket = strchr(site->database_url, '=') + 1;
    cr_assert_eq(symlink(*socket, link), 0);
    site_stop(site, SIGTERM);
    list_append(test_arena(), &site->arguments,
                TEXT("--db=%.*s%s", (int)(*socket - site->database_url), site->database_url, link));
    site_start(site);
    return link;
}

static void end_database_connections(Site *site) {
    LIST_EACH (const char, id,
               site_texts(site, "SELECT id FROM information_schema.processlist"
                                " WHERE db = DATABASE() AND id != CONNECTION_ID()")) {
        site_sql(site,
                 "BEGIN NOT ATOMIC DECLARE CONTINUE HANDLER FOR 1094 BEGIN END; KILL %ld; END",
                 (int64_t)g_ascii_strtoll(id, NULL, 10));
    }
}

static guint count_in_log(const Site *site, const char *event) {
    g_auto(GStrv) parts = g_strsplit(site_output(site), event, -1);
    return g_strv_length(parts) - 1;
}

Test(rabbitmq, a_quorum_queue_drops_nothing_while_the_database_is_away) {
    enum {
        COUNT = 10
    };
    use_quorum_queue_that_delivers_twice_at_most();
    Cable *cable = cable_lay(broker_port());
    Site *site = open_site(cable->port);
    const char *socket = NULL;
    const char *link = reach_database_by_link(site, &socket);
    office_publish(site, ORDER);
    for (int i = 0; i < COUNT; i++) {
        starts_order(site, TEXT("A-%d", i));
    }
    await_connection(site, true);
    guint connections = count_in_log(site, "broker_connected");

    cr_assert_eq(unlink(link), 0);
    end_database_connections(site);
    for (int i = 0; i < COUNT; i++) {
        broker_pays(&rabbit, TEXT("A-%d", i), i % 2 ? TEXT("'messageId': %d", i) : "");
    }
    expect_eventually(
        count_in_log(site, "broker_message_held") + count_in_log(site, "broker_failed") >= 5);
    expect_eventually(cable->heartbeat_count >= 3);
    cr_assert_eq(count_moves(site), 0);

    cr_assert_eq(symlink(socket, link), 0);
    expect_eventually(count_moves(site) == COUNT);
    cr_assert_eq(count_in_log(site, "broker_connected"), connections);
    expect_eventually(cable->passed_count == COUNT);
    cr_assert_eq(count_left_after(site, SIGTERM), 0);
}

Test(rabbitmq, what_is_too_large_for_the_broker_is_final) {
    declare(rabbit.events);
    story_of_an_event_that_is_too_large(open_site(broker_port()), &rabbit, 3100000);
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
