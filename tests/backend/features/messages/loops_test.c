/* Processes that set each other off, and wide work that only looks like that. */
#include "tests/backend/delivery/outside.h"

enum {
    LOOP_THROWS_MAX = 1000,
    /* Each wait is for this much progress, so that a slow machine passes too. */
    STRIDE = 50,
};

static int64_t count_started(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM hi_process WHERE tenant = %s", site->tenant);
}

static int64_t count_pending(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM ru_message WHERE tenant = %s AND NOT is_dead",
                      site->tenant);
}

static void expect_rest_within(Site *site, int64_t started_max) {
    for (int64_t pending = count_pending(site); pending; pending = count_pending(site)) {
        int64_t started = count_started(site);
        cr_assert_leq(started, started_max);
        expect_eventually(count_started(site) >= started + STRIDE ||
                          count_pending(site) <= MAX(0, pending - STRIDE));
    }
    cr_assert_leq(count_started(site), started_max);
}

Test(loops, one_that_branches_is_stopped) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start(signal=go) > end(signal=go)\n"
                         "process twin\nstart(signal=go) > end(signal=go)");
    expect_status(http_post(site->admin, "/signals", "{'signalName': 'go'}"), 200);
    /* The signal that passes the limit still starts both. */
    expect_rest_within(site, LOOP_THROWS_MAX + 2);
    expect_json(fetched(site->admin, "/dead-letters?limit=1"),
                "{'items': [{'error': {'code': 'message_loop'}}]}");
}

Test(loops, a_wide_broadcast_whose_receivers_each_pass_a_message_on_is_none) {
    enum {
        COUNT = LOOP_THROWS_MAX + 10
    };
    Site *site = site_open_private(NULL);
    office_publish(site, "start > catch:wait(signal=go) > end(message=done)\n"
                         "process alarm\nstart > end(signal=go)\n"
                         "process note\nstart(message=done) > end");
    for (int i = 0; i < COUNT; i++) {
        starts(site, "");
    }
    expect_status(http_post(site->admin, "/instances", "{'key': 'alarm'}"), 201);
    for (int moves = STRIDE; moves < COUNT; moves += STRIDE) {
        expect_eventually(count_moves(site) >= moves);
    }
    expect_rest_within(site, 2 * COUNT + 1);
    cr_assert_eq(count_started(site), 2 * COUNT + 1);
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}
