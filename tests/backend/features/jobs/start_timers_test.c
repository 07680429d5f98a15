#include "tests/backend/features/requests/office.h"
#include "tests/support/model_sketch.h"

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

static int64_t start_timers_until(Site *site, const char *end_date) {
    GString *xml = arena_string_buffer(test_arena());
    g_string_append(xml, sketch_to_xml(test_arena(), "start(cycle=R/PT1H) > manager > end"));
    g_string_replace(xml, "<timeCycle", TEXT("<timeCycle flowable:endDate=\"%s\"", end_date), 1);
    site_publish(site, "import", xml->str);
    return site_count(site, "SELECT COUNT(*) FROM ru_start_timer WHERE tenant = %s", site->tenant);
}

Test(timers, a_start_cycle_stops_at_its_end_date) {
    Site *site = site_open();
    cr_expect_eq(start_timers_until(site, "2999-01-01T00:00:00Z"), 1);
    cr_expect_eq(start_timers_until(site, "2020-01-01T00:00:00Z"), 0);
}
