#include <signal.h>

#include "tests/backend/features/requests/office.h"

#define REMINDED_AFTER(duration)                                                                   \
    "start > manager > end\n"                                                                      \
    "boundary:late(on=manager timer=" duration " interrupting=false) > boss > end"

static int64_t count_firings(Site *site) {
    return site_count(site,
                      "SELECT COUNT(*) FROM hi_process p JOIN hi_operation o USING (instance_id)"
                      " WHERE p.tenant = %s AND o.action = 'fire'",
                      site->tenant);
}

static void fall_due(Site *site) {
    site_sql(site, "UPDATE ru_wait SET due_at_ms = 1 WHERE tenant = %s", site->tenant);
}

Test(timers, one_fires_at_its_time_and_not_before) {
    Site *site = office_open(REMINDED_AFTER("PT1S"));
    Json *request = starts(site, "");
    expect_eventually(count_firings(site) == 1);
    Json *firing = json_at(fetched(site->admin, at_instance(request, "/audit")), "items.1");
    cr_assert_geq(strcmp(text_at(firing, "at"), text_at(request, "timers.0.dueAt")), 0);
    expect_text(listed(person(site, "boss"), "/tasks", "activityId"), "boss");
}

Test(timers, those_of_a_suspended_request_wait) {
    Site *site = office_open(REMINDED_AFTER("PT1H"));
    Json *held = starts(site, "");
    Json *running = starts(site, "");
    expect_status(http_post(site->admin, at_instance(held, "/suspend"), NULL), 200);
    fall_due(site);
    expect_eventually(count_firings(site) == 1);
    expect_text(listed(person(site, "boss"), "/tasks", "instanceId"), text_at(running, "id"));
    expect_status(http_post(site->admin, at_instance(held, "/resume"), NULL), 200);
    expect_eventually(count_firings(site) == 2);
}

Test(timers, one_that_keeps_failing_becomes_a_dead_letter) {
    Site *site = office_open("start > catch:pause(timer=PT1H) > boss(assignee=${missing}) > end");
    const char *id = text_at(starts(site, ""), "id");
    for (int left = 2; left >= 0; left--) {
        fall_due(site);
        expect_eventually(site_count(site,
                                     "SELECT attempts_left FROM ru_wait WHERE instance_id = %s",
                                     id) <= left);
    }
    cr_assert_eq(site_count(site,
                            "SELECT COUNT(*) FROM ru_wait WHERE instance_id = %s AND is_dead"
                            " AND last_error LIKE '%%missing%%'",
                            id),
                 1);
    cr_assert_eq(count_firings(site), 0);
}

Test(timers, each_fires_once_across_a_crash_and_two_servers) {
    enum {
        COUNT = 300
    };
    Site *site = site_open_private(NULL);
    office_publish(site, REMINDED_AFTER("PT1H"));
    for (int i = 0; i < COUNT; i++) {
        starts(site, "");
    }
    Site *second = site_open_beside(site);
    fall_due(site);
    expect_eventually(count_firings(site) > 0);
    site_stop(site, SIGKILL);
    site_start(site);
    expect_eventually(site_count(second, "SELECT COUNT(*) FROM ru_wait") == 0);
    cr_assert_eq(count_firings(site), COUNT);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_task WHERE assignee = 'boss'"), COUNT);
}

Test(timers, one_cannot_be_skipped) {
    Site *site = office_open(REMINDED_AFTER("PT1H"));
    starts(site, "");
    const char *skip = TEXT("/jobs/%s/skip", listed(site->admin, "/jobs", "id"));
    expect_error(http_post(site->admin, skip, "{'comment': 'now'}"), 422, "timer_not_skippable");
    expect_text(listed(site->admin, "/jobs", "activityId"), "late");
    cr_assert_eq(count_firings(site), 0);
}
