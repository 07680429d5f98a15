/* What it costs to send many events of one instance. */
#include "backend/delivery/endpoints/lanes.h"
#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/http/capped.h"

#define COUNTERSIGN "start > sign(times=${count} assignee=a onDuplicate=keep onReject=group) > end"

enum {
    EVENTS = 1000,
    /* It takes about 40, and more on a slow machine, where the server polls more often meanwhile.
     * Reading the backlog for each event would take at least EVENTS / 2. */
    ROWS_FOR_AN_EVENT_MAX = 300,
};

static void expect_tasks_in_order(Receiver *hook, const Json *request) {
    size_t index = 0;
    JSON_EACH (task, json_get(request, "tasks")) {
        expect_text(text_at(received(hook, index++)->json, "task.id"), text_at(task, "id"));
    }
}

static void expect_linear_drain(int status) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, COUNTERSIGN);
    Receiver *hook = receiver_register(site, "hook", "'events': ['task.created']");
    receiver_answers(hook, status, "");
    int64_t before = site_rows_read(site);
    Json *request = starts(site, TEXT("'variables': {'count': %d}", EVENTS));
    expect_tasks_in_order(hook, request);
    cr_assert_eq(receiver_count(hook), EVENTS);
    int64_t read = site_rows_read(site) - before;
    cr_assert_lt(read, (int64_t)EVENTS * ROWS_FOR_AN_EVENT_MAX, "It read %ld rows.", read);
}

Test(outbox_backlog, is_sent_in_order_without_being_read_for_each_event) {
    expect_linear_drain(200);
}

Test(outbox_backlog, nor_are_the_dead_letters_that_it_leaves) {
    expect_linear_drain(404);
}

Test(outbox_backlog, goes_on_after_a_failure_and_takes_a_retried_dead_letter) {
    enum {
        COUNT = 70
    };
    Site *site = office_open(COUNTERSIGN);
    Receiver *hook = receiver_register(site, "hook", "'events': ['task.created']");
    receiver_answers(hook, 404, "");
    starts(site, TEXT("'variables': {'count': %d}", COUNT));
    const char *dead = "SELECT COUNT(*) FROM ru_outbox WHERE tenant = %s AND due_at_ms IS NULL";
    expect_eventually(site_count(site, dead, site->tenant) == COUNT);

    receiver_answers(hook, 503, "");
    expect_status(http_post(site->admin, "/dead-letters/retry", NULL), 200);
    received(hook, COUNT);
    receiver_answers(hook, 200, "");
    const char *left = "SELECT COUNT(*) FROM ru_outbox WHERE tenant = %s";
    expect_eventually(site_count(site, left, site->tenant) == 0);
}

Test(outbox_backlog, two_servers_send_it_once_and_in_order) {
    Site *site = site_open_private(NULL);
    site_open_beside(site);
    office_publish(site, COUNTERSIGN);
    Receiver *hook = receiver_register(site, "hook", "'events': ['task.created']");
    expect_tasks_in_order(hook, starts(site, "'variables': {'count': 300}"));
}

static void add_backlog(Site *site, const char *endpoint, int stream_count) {
    site_sql(
        site,
        "INSERT INTO ru_outbox (id, tenant, endpoint, stream, seq, due_at_ms, body)"
        " SELECT seq, 'default', %s, 1 + seq %% %d, 1, 1, '{\"id\": \"1\"}' FROM seq_1_to_40000",
        endpoint, stream_count);
}

/* Each request makes the server look for work at least once. */
static int64_t rows_read_for_twenty_requests(Site *site, Receiver *live) {
    int64_t before = site_rows_read(site);
    for (size_t i = 0; i < 20; i++) {
        size_t count = receiver_count(live);
        starts(site, "");
        received(live, count);
    }
    return site_rows_read(site) - before;
}

static Site *open_with_live_endpoint(Receiver **live) {
    Site *site = site_open_capped_with(site_open_standalone, NULL);
    office_publish(site, "start > manager > end");
    *live = receiver_register(site, "live", "'events': ['instance.started']");
    return site;
}

Test(outbox_backlog, the_events_and_calls_of_a_paused_endpoint_are_not_read) {
    Receiver *live = NULL;
    Site *site = open_with_live_endpoint(&live);
    Receiver *paused = receiver_register(site, "erp", "'paused': true");
    add_backlog(site, "erp", 40000);
    site_sql(site,
             "INSERT INTO ru_wait (instance_id, number, tenant, process_key, kind, name, due_at_ms,"
             " process, execution, activity_id, created_at_ms, attempts_left)"
             " SELECT seq, 2, 'default', 'sketch', 'endpoint', 'erp', 1, 1, 1, 'a', 1, 3"
             " FROM seq_1_to_40000");
    int64_t looks = site_rows_read(site);
    expect_eventually(site_rows_read(site) > looks + 200);
    cr_assert_lt(rows_read_for_twenty_requests(site, live), 20000);
    cr_assert_lt(site_rows_read(site) - looks, 20000);
    cr_assert_eq(receiver_count(paused), 0);
}

Test(outbox_backlog, nor_are_events_that_wait_behind_one_that_has_failed) {
    Receiver *live = NULL;
    Site *site = open_with_live_endpoint(&live);
    Receiver *dead = receiver_register(site, "erp", "'events': ['task.cancelled']");
    site_sql(site,
             "INSERT INTO ru_outbox (id, tenant, endpoint, stream, seq, due_at_ms, attempts, body)"
             " VALUES (0, 'default', 'erp', 1, 0, UNIX_TIMESTAMP() * 1000 + 3600000, 12,"
             " '{\"id\": \"0\"}')");
    add_backlog(site, "erp", 1);
    expect_eventually(!site_count(site, "SELECT COUNT(*) FROM ru_outbox WHERE due_at_ms = 1"));
    cr_assert_lt(rows_read_for_twenty_requests(site, live), 20000);
    cr_assert_eq(receiver_count(dead), 0);
    expect_status(http_patch(site->admin, "/endpoints/erp", "{'timeoutMs': 5000}"), 200);
    expect_text(text_at(received(dead, 0)->json, "id"), "0");
    received(dead, 1);
}

/* One load for each second, however slow the machine is. */
Test(outbox_backlog, a_dead_endpoint_is_only_tried_now_and_then) {
    Receiver *live = NULL;
    Site *site = open_with_live_endpoint(&live);
    Receiver *dead = receiver_register(site, "erp", "'events': ['task.cancelled']");
    receiver_answers(dead, 503, "");
    add_backlog(site, "erp", 40000);
    int64_t began_us = g_get_monotonic_time();
    received(dead, 0);
    cr_assert_lt(rows_read_for_twenty_requests(site, live), 20000);
    size_t tries = receiver_count(dead);
    cr_assert_leq(tries,
                  LANE_WIDTH * (2 + (g_get_monotonic_time() - began_us) / G_TIME_SPAN_SECOND));
    receiver_answers(dead, 200, "");
    received(dead, tries + 500);
}
