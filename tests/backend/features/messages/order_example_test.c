#include "tests/backend/delivery/outside.h"

Test(order_example, the_demo_ships_what_is_paid_and_cancels_what_is_not) {
    Site *site = site_open_private(PARAMS("--demo"));
    Client *clerk = site_sign_in(site, "demo-accountant");
    Client *admin = site_sign_in(site, "demo-admin");
    expect_text(listed(admin, "/process-messages", "correlationKey"), "ORDER-3");
    expect_json(
        fetched(admin, "/dead-letters"),
        "{'items': [{'error': {'code': 'too_late'}, 'content': {'correlationKey': 'ORDER-1'}}]}");

    Json *paid = expect_status(
        http_post(clerk, "/instances", "{'key': 'order', 'businessKey': 'ORDER-3'}"), 201);
    expect_eventually(string_equals(open_steps(site, paid), "ship"));
    expect_json(
        expect_status(http_post(clerk, at_task(as_it_stands(site, paid), "ship", "/approve"), NULL),
                      200),
        "{'status': 'completed', 'endActivityId': 'shipped'}");

    Json *unpaid = expect_status(
        http_post(clerk, "/instances", "{'key': 'order', 'businessKey': 'ORDER-4'}"), 201);
    time_passes(site);
    expect_eventually(
        string_equals(text_at(as_it_stands(site, unpaid), "endActivityId"), "cancelled"));
    expect_error(http_post(admin, "/process-messages",
                           "{'messageName': 'paymentReceived', 'correlationKey': 'ORDER-4'}"),
                 410, "too_late");
}
