/* What it costs to send many events of one instance. */
#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"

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
