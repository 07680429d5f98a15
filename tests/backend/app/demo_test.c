#include <signal.h>

#include "tests/backend/features/requests/office.h"

Test(demo, loads_once_and_signs_in_with_one_click) {
    Site *site = site_open_private(PARAMS("--demo"));
    cr_assert(strstr(site_output(site), "demo-employee"));
    Client *visitor = site_stranger(site);
    expect_json(json_at(fetched(visitor, "/sign-in-options"), "demo.0"), "{'id': 'demo-employee'}");
    expect_error(http_post(visitor, "/demo/login", "{'user': 'admin'}"), 403, "not_a_demo_user");
    Json *session =
        expect_status(http_post(visitor, "/demo/login", "{'user': 'demo-employee'}"), 200);
    site_stop(site, SIGTERM);
    site_start(site);
    expect_text(listed(client_new(site->url, text_at(session, "token")), "/instances", "status"),
                "in-review returned in-review in-review returned refused completed");
}

Test(demo, finance_reads_the_purchases_which_have_drawn_on_their_budgets) {
    Site *site = site_open_private(PARAMS("--demo"));
    Json *session = expect_status(
        http_post(site_stranger(site), "/demo/login", "{'user': 'demo-accountant'}"), 200);
    Client *accountant = client_new(site->url, text_at(session, "token"));
    expect_text(listed(accountant, "/processes/procurement/records", "status"),
                "refused completed completed");
    expect_json(fetched(accountant, "/processes/procurement/records/totals"),
                "{'count': 2, 'sums': {'total': 58732}}");
    expect_json(fetched(site->admin, "/ledgers/demo-budget/accounts/demo-legal"),
                "{'reserved': 0, 'spent': 4332}");
}

Test(demo, nobody_signs_in_that_way_without_the_option) {
    Client *visitor = site_stranger(site_open());
    expect_json(fetched(visitor, "/sign-in-options"), "{'demo': []}");
    expect_error(http_post(visitor, "/demo/login", "{'user': 'demo-admin'}"), 403,
                 "not_a_demo_user");
}
