#include "tests/backend/features/requests/office.h"

Test(timers, a_start_event_fires_as_often_as_its_cycle_says) {
    Site *site = office_open("start(cycle=R2/PT1S) > manager > end");
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_start_timer WHERE tenant = %s",
                                 site->tenant) == 0);
    expect_text(listed(site->admin, "/instances", "initiator"), "- -");
    expect_text(listed(person(site, "li"), "/processes", "key"), "");
}

Test(timers, a_new_version_replaces_the_start_timer) {
    Site *site = office_open("start(cycle=R/PT1H) > manager > end");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM ru_start_timer WHERE tenant = %s", site->tenant), 1);
    office_publish(site, "start > manager > end");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM ru_start_timer WHERE tenant = %s", site->tenant), 0);
}
