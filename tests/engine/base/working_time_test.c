#include <criterion/criterion.h>

#include "engine/base/duration.h"
#include "engine/base/time.h"
#include "engine/base/working_time.h"

static int64_t at(const char *text) {
    int64_t wall_ms = 0;
    cr_assert(time_parse(text, NULL, &wall_ms, NULL));
    return wall_ms;
}

/* Thursday 1 to Wednesday 7 October 2026 are off, and Saturday the 10th makes up for it. */
static WorkingCalendar golden_week(void) {
    static SpecialDay days[8];
    for (int i = 0; i < 7; i++) {
        days[i] = (SpecialDay){day_of(2026, 10, 1 + i), false};
    }
    days[7] = (SpecialDay){day_of(2026, 10, 10), true};
    WorkingCalendar calendar = USUAL_CALENDAR;
    calendar.days = days;
    calendar.day_count = G_N_ELEMENTS(days);
    return calendar;
}

Test(working_time, halves_and_hours_across_a_holiday_and_a_make_up_day) {
    static const struct {
        const char *from;
        const char *until;
        int halves;
        int minutes;
    } SPANS[] = {
        {"2026-09-30", "2026-10-13", 10, 5 * 480},
        {"2026-09-30T12:00", "2026-10-10T12:00", 6, 300 + 2 * 480 + 180},
        {"2026-10-01", "2026-10-08", 0, 0},
        {"2026-10-08T09:00", "2026-10-08T13:00", 1, 180},
        {"2026-10-08T11:30", "2026-10-08T13:15", 2, 45},
        {"2026-10-08T18:00", "2026-10-09T09:00", 0, 0},
        {"2026-10-09", "2026-10-08", 0, 0},
        {"1969-12-27", "1970-01-05", 10, 5 * 480},
    };
    WorkingCalendar calendar = golden_week();
    for (size_t i = 0; i < G_N_ELEMENTS(SPANS); i++) {
        int64_t from = at(SPANS[i].from);
        int64_t until = at(SPANS[i].until);
        cr_expect_eq(working_half_days(&calendar, from, until), SPANS[i].halves, "span %zu", i);
        cr_expect_eq(working_time_ms(&calendar, from, until) / MINUTE_MS, SPANS[i].minutes,
                     "span %zu", i);
    }
}

Test(working_time, a_long_span_agrees_with_counting_each_day) {
    WorkingCalendar calendar = golden_week();
    calendar.weekdays = 1U << 7 | 1U << 1 | 1U << 4;
    g_autoptr(GDate) date = g_date_new_dmy(1, G_DATE_SEPTEMBER, 2026);
    int first = day_of(2026, 9, 1);
    int64_t days = 0;
    for (int day = first; day < first + 800; day++, g_date_add_days(date, 1)) {
        bool is_worked = calendar.weekdays & (1U << g_date_get_weekday(date));
        for (size_t i = 0; i < calendar.day_count; i++) {
            is_worked = calendar.days[i].day == day ? calendar.days[i].is_worked : is_worked;
        }
        days += is_worked;
        cr_assert_eq(working_half_days(&calendar, (int64_t)first * DAY_MS, (day + 1L) * DAY_MS),
                     2 * days);
    }
}

Test(working_time, a_day_is_halved_at_its_main_break_or_else_at_noon) {
    WorkingCalendar calendar = {.periods = {{9 * HOUR_MS, 17 * HOUR_MS}}, .period_count = 1};
    cr_expect_eq(working_midday_ms(&calendar), 12 * HOUR_MS);
    calendar.periods[0] = (WorkingPeriod){14 * HOUR_MS, 22 * HOUR_MS};
    cr_expect_eq(working_midday_ms(&calendar), 18 * HOUR_MS);
    calendar = (WorkingCalendar){.periods = {{8 * HOUR_MS, 10 * HOUR_MS},
                                             {11 * HOUR_MS, 13 * HOUR_MS},
                                             {14 * HOUR_MS, 18 * HOUR_MS}},
                                 .period_count = 3};
    cr_expect_eq(working_midday_ms(&calendar), 13 * HOUR_MS);
}

Test(working_time, wall_time_follows_a_change_of_the_clocks) {
    cr_expect_eq(instant_of_wall_time(at("2026-03-27T09:00"), "Europe/Berlin"),
                 at("2026-03-27T08:00"));
    cr_expect_eq(instant_of_wall_time(at("2026-03-30T09:00"), "Europe/Berlin"),
                 at("2026-03-30T07:00"));
    cr_expect_eq(wall_time_of(at("2026-03-30T07:00"), "Europe/Berlin"), at("2026-03-30T09:00"));
}
