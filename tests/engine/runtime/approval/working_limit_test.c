/* The story begins on Friday 1 January 2027, at midnight in UTC. */
#include "tests/engine/story/story.h"

TestSuite(working_limit, .fini = story_end);

static const char *start_with(const char *zone, const char *limit) {
    static SpecialDay days[2];
    static WorkingCalendar calendar;
    days[0] = (SpecialDay){day_of(2027, 1, 4), false};
    days[1] = (SpecialDay){day_of(2027, 1, 9), true};
    calendar = USUAL_CALENDAR;
    calendar.days = days;
    calendar.day_count = 2;
    calendar.revision = 7;
    g_autofree char *sketch =
        g_strdup_printf("start > lead > boss(timeLimit=%s workingTime) > end", limit);
    story_end();
    story_model(sketch);
    story.sandbox->world.calendar = &calendar;
    story.sandbox->world.time_zone = zone;
    must(story_start(NULL));
    return approve("lead");
}

Test(working_limit, only_working_hours_count) {
    static const char *const CASES[][3] = {
        {"UTC", "PT3H", "2027-01-01T12:00:00.000Z"},
        {"UTC", "PT3H1M", "2027-01-01T13:01:00.000Z"},
        {"UTC", "PT9H", "2027-01-05T10:00:00.000Z"},
        {"UTC", "P1D", "2027-01-01T18:00:00.000Z"},
        {"UTC", "P1.5D", "2027-01-05T14:00:00.000Z"},
        {"UTC", "P1W", "2027-01-08T18:00:00.000Z"},
        {"UTC", "P6D", "2027-01-09T18:00:00.000Z"},
        {"UTC", "P1MT1H", "2027-02-01T10:00:00.000Z"},
        {"Asia/Shanghai", "PT2H", "2027-01-01T03:00:00.000Z"},
        {"Pacific/Auckland", "PT6H", "2027-01-04T21:00:00.000Z"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        must(start_with(CASES[i][0], CASES[i][1]));
        expect_text(time_format(story.arena, wait_of("boss")->due_at_ms), CASES[i][2]);
        cr_assert_eq(task_of("boss")->due_at_ms, wait_of("boss")->due_at_ms);
        cr_assert_eq(json_get_integer(story.sandbox->changes.details, "calendarRevision"), 7);
    }
}

Test(working_limit, a_limit_that_never_ends_or_is_none_is_refused) {
    expect_text(start_with("UTC", "P2500000D"), "time_limit_too_long");
    expect_text(start_with("UTC", "soon"), "timer_invalid");
}
