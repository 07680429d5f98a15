#include "tests/backend/delivery/outside.h"

#define LISTENER "start > catch:wait(signal=go) > ship(assignee=${clerk}) > end"
#define WITH_CLERK "'variables': {'clerk': 'li'}"

static Response signals(Site *site, const char *more) {
    return http_post(site->admin, "/signals",
                     TEXT("{'signalName': 'go'%s%s}", *more ? ", " : "", more));
}

#define expect_reached(response, counts) expect_json(expect_status(response, 200), counts)

Test(signals, one_goes_to_one_instance_or_to_all_who_wait) {
    Site *site = office_open(LISTENER);
    Json *first = starts(site, "");
    starts(site, "");
    starts(site, "");
    const char *only_first = TEXT(WITH_CLERK ", 'instanceId': '%s'", text_at(first, "id"));
    expect_error(signals(site_open(), only_first), 404, "instance_not_found");
    expect_reached(signals(site_open(), WITH_CLERK), "{'delivered': 0}");
    expect_reached(signals(site, only_first), "{'delivered': 1}");
    expect_text(open_steps(site, first), "ship");
    expect_reached(signals(site, WITH_CLERK), "{'delivered': 2}");
    expect_reached(signals(site, WITH_CLERK), "{'delivered': 0}");
}

Test(signals, one_whose_answer_was_lost_is_not_sent_twice) {
    Site *site = office_open("start(signal=go) > work > end");
    Client *keyed = client_with(site->admin, "Idempotency-Key: k");
    expect_status(http_post(keyed, "/signals", "{'signalName': 'go'}"), 200);
    site_sql(site, "DELETE FROM ge_idempotency WHERE tenant = %s AND body LIKE '%%delivered%%'",
             site->tenant);
    expect_reached(http_post(keyed, "/signals", "{'signalName': 'go'}"), "{'delivered': 1}");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM hi_process WHERE tenant = %s", site->tenant), 1);
}

Test(signals, a_wait_that_it_leads_to_is_left_for_the_next) {
    Site *site = office_open("start > catch:a(signal=go) > catch:b(signal=go) > end\n"
                             "process other\nstart(signal=go) > catch:c(signal=go) > end");
    starts(site, "");
    expect_reached(signals(site, ""), "{'delivered': 2}");
    cr_assert_eq(count_moves(site), 1);
    expect_reached(signals(site, ""), "{'delivered': 3}");
}

Test(signals, an_instance_that_fails_is_a_dead_letter_and_holds_back_no_other) {
    Site *site = office_open(LISTENER);
    Json *broken = starts(site, "");
    starts(site, WITH_CLERK);
    expect_reached(signals(site, ""), "{'delivered': 1, 'failed': 1}");
    const char *retry =
        TEXT("/dead-letters/%s/retry", listed(site->admin, "/dead-letters?kind=signal", "id"));
    expect_status(http_post(site->admin, retry, NULL), 422);
    expect_status(http_patch(site->admin, at_instance(broken, "/variables"), "{'clerk': 'li'}"),
                  200);
    expect_status(http_post(site->admin, retry, NULL), 200);
    expect_text(open_steps(site, broken), "ship");
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}

Test(signals, what_is_suspended_misses_it) {
    Site *site = office_open(LISTENER "\nprocess other\nstart(signal=go) > end");
    Json *request = starts(site, WITH_CLERK);
    expect_status(http_post(site->admin, at_instance(request, "/suspend"), NULL), 200);
    cr_assert_lt(http_post(site->admin, "/models/other/suspend", NULL).status, 300);
    expect_reached(signals(site, ""), "{'delivered': 0, 'failed': 0}");
    expect_error(signals(site, TEXT("'instanceId': '%s'", text_at(request, "id"))), 409,
                 "instance_suspended");
}

static int64_t count_transactions(Site *site) {
    const char *name = "\nbackflow_command_transactions_total ";
    Response metrics = http_get(site->admin, "//metrics");
    cr_assert(strstr(metrics.body, name), "%s", metrics.body);
    return g_ascii_strtoll(strstr(metrics.body, name) + strlen(name), NULL, 10);
}

Test(signals, a_broadcast_takes_many_short_transactions) {
    enum {
        COUNT = 600,
        GROUP_MAX = 32,
    };
    Site *site = site_open_private(NULL);
    office_publish(site, "start > catch:wait(signal=go) > end");
    for (int i = 0; i < COUNT; i++) {
        starts(site, "");
    }
    int64_t before = count_transactions(site);
    cr_assert_eq(json_get_integer(expect_status(signals(site, ""), 200), "delivered"), COUNT);
    cr_assert_geq(count_transactions(site) - before, COUNT / GROUP_MAX);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_instance"), 0);
}

Test(signals, a_large_one_is_copied_for_few_instances_at_a_time) {
    enum {
        COUNT = 8,
        BYTES = 600 * 1000,
    };
    Site *site = site_open_private(NULL);
    office_publish(site, "start > catch:wait(signal=go) > end");
    for (int i = 0; i < COUNT; i++) {
        starts(site, "");
    }
    int64_t before = count_transactions(site);
    Json *counts = expect_status(signals(site, TEXT("'variables': {'a': '%0*d'}", BYTES, 0)), 200);
    cr_assert_eq(json_get_integer(counts, "delivered"), COUNT);
    cr_assert_eq(count_transactions(site) - before, COUNT);
}

Test(signals, a_thrown_one_counts_once_though_two_servers_send_it) {
    enum {
        COUNT = 100
    };
    Site *site = site_open_private(NULL);
    Site *second = site_open_beside(site);
    office_publish(
        site, "start > work > end\n"
              "boundary:b(on=work signal=go interrupting=false) > ship(assignee=${clerk}) > end\n"
              "process other\nstart(signal=go) > noted > end\n"
              "process alarm\nstart > throw:t(signal=go) > end\n"
              "process idle\nstart > throw:t(signal=other) > end");
    starts(site, "");
    for (int i = 0; i < COUNT; i++) {
        starts(site, WITH_CLERK);
    }
    expect_status(http_post(site->admin, "/instances", "{'key': 'alarm'}"), 201);
    /* This wakes the second server while the first is still sending. */
    expect_status(http_post(second->admin, "/instances", "{'key': 'idle'}"), 201);
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_message WHERE NOT is_dead") == 0);
    cr_assert_eq(count_moves(site), COUNT);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_task WHERE assignee = 'noted'"), 1);
    cr_assert_eq(count_items(site, "/dead-letters"), 1);
}

Test(signals, processes_that_set_each_other_off_are_stopped) {
    Site *site = office_open("start(signal=go) > end(message=again)\n"
                             "process other\nstart(message=again) > end(signal=go)");
    expect_reached(signals(site, ""), "{'delivered': 1}");
    const char *started = "SELECT COUNT(*) FROM hi_process WHERE tenant = %s";
    for (int count = 10; count <= 100; count += 10) {
        expect_eventually(site_count(site, started, site->tenant) >= count);
    }
    expect_eventually(count_items(site, "/dead-letters") == 1);
    expect_json(fetched(site->admin, "/dead-letters"),
                "{'items': [{'error': {'code': 'message_loop'}}]}");
    cr_assert_eq(site_count(site, started, site->tenant), 101);
}
