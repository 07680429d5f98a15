#include "tests/backend/delivery/outside.h"

Test(configuration, a_mistake_stops_the_server_and_is_named) {
    static const char *const ROWS[][2] = {
        {"[rabitmq a]\nurl=amqp://127.0.0.1", "[rabitmq a]"},
        {"[rabbitmq a]\nurl=127.0.0.1", "“url”"},
        {"[rabbitmq]\nurl=amqp://127.0.0.1", "name of its own"},
        {"[kafka a]\ntopic=t", "“servers” is missing"},
        {"[kafka a]\nservers=127.0.0.1:1\nproperty.colour=red", "“colour”"},
        {"[mail]\nurl=smtp://127.0.0.1\nfrom=nobody", "“from”"},
        {"[mail]\nurl=smtp://127.0.0.1\nform=a@example.com", "“form” is no setting"},
        {"[mail]\npassword s3cret", "Line 2"},
        {"[mail]\nname=\xC9\xF3\xC5\xFA", "Line 2"},
    };
    Site *site = site_open();
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        Outcome outcome = run_backflow(PARAMS("serve", "--listen", "127.0.0.1:0", "--data",
                                              temporary_folder(), "--db", site->database_url,
                                              "--config", configuration_file(ROWS[row][0])));
        cr_assert_neq(outcome.status, 0);
        cr_assert(strstr(outcome.errors, ROWS[row][1]), "%s", outcome.errors);
        cr_assert_null(strstr(outcome.errors, "s3cret"), "%s", outcome.errors);
    }
}

Test(configuration, a_file_from_windows_is_read_and_a_broker_is_only_its_tenants) {
    Site *site =
        site_open_configured("\xEF\xBB\xBF# 配置\r\n[RabbitMQ mine]\r\n"
                             "url = amqp://127.0.0.1:1 \r\n\r\n"
                             "[rabbitmq theirs]\r\nurl=amqp://127.0.0.1:1\r\ntenant=other\r\n");
    expect_json(fetched(site->admin, "/integration"), "{'brokers': [{'name': 'mine'}]}");
    expect_error(http_put(site->admin, "/endpoints/a", "{'broker': 'theirs', 'destination': 'q'}"),
                 422, "broker_not_found");
}

Test(configuration, without_one_there_is_no_broker_and_no_mail) {
    Site *site = site_open();
    expect_json(fetched(site->admin, "/integration"), "{'brokers': []}");
    expect_json(fetched(site->admin, "/mail"), "{'setUp': false}");
    expect_error(http_post(site->admin, "/mail/test", NULL), 422, "mail_not_set_up");
}
