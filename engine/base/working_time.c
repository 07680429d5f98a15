#include "engine/base/working_time.h"

#include <string.h>

#include "engine/base/calendar.h"
#include "engine/base/duration.h"

enum {
    JULIAN_DAY_OF_1970 = 719163, /* as GDate counts */
    NOON_MS = 12 * HOUR_MS,
};

const WorkingCalendar USUAL_CALENDAR = {
    .weekdays = 0x3E,
    .periods = {{9 * HOUR_MS, 12 * HOUR_MS}, {13 * HOUR_MS, 18 * HOUR_MS}},
    .period_count = 2};

int day_of(int year, int month, int day_of_month) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day_of_month, (GDateMonth)month, (GDateYear)year);
    return (int)g_date_get_julian(&date) - JULIAN_DAY_OF_1970;
}

bool day_parse(const char *text, int *day) {
    int64_t instant_ms = 0;
    bool is_date = text && strlen(text) == 10 && text[4] == '-' && text[7] == '-' &&
                   strspn(text, G_CSET_DIGITS "-") == 10 && calendar_parse(text, NULL, &instant_ms);
    *day = (int)(instant_ms / DAY_MS);
    return is_date;
}

char *day_format(Arena *arena, int day) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)(day + JULIAN_DAY_OF_1970));
    return arena_printf(arena, "%04d-%02d-%02d", g_date_get_year(&date), g_date_get_month(&date),
                        g_date_get_day(&date));
}

static int64_t divide_down(int64_t amount, int64_t by) {
    return amount / by - (amount % by < 0);
}

int64_t wall_time_of(int64_t instant_ms, const char *zone) {
    g_autoptr(GTimeZone) time_zone = calendar_zone(zone);
    int interval = g_time_zone_find_interval(time_zone, G_TIME_TYPE_UNIVERSAL,
                                             divide_down(instant_ms, SECOND_MS));
    return instant_ms + (int64_t)g_time_zone_get_offset(time_zone, interval) * SECOND_MS;
}

int64_t instant_of_wall_time(int64_t wall_ms, const char *zone) {
    g_autoptr(GTimeZone) time_zone = calendar_zone(zone);
    gint64 seconds = divide_down(wall_ms, SECOND_MS);
    int64_t fraction_ms = wall_ms - seconds * SECOND_MS;
    int interval = g_time_zone_adjust_time(time_zone, G_TIME_TYPE_STANDARD, &seconds);
    return (seconds - g_time_zone_get_offset(time_zone, interval)) * SECOND_MS + fraction_ms;
}

static const WorkingCalendar *or_usual(const WorkingCalendar *calendar) {
    return calendar ? calendar : &USUAL_CALENDAR;
}

static bool is_weekday(const WorkingCalendar *calendar, int64_t day) {
    int64_t since_monday = day + 3 - divide_down(day + 3, 7) * 7; /* day 0 was a Thursday */
    return calendar->weekdays & (2U << since_monday);
}

/* The index of the first special day that is not before `day`. */
static size_t first_special_from(const WorkingCalendar *calendar, int64_t day) {
    size_t low = 0;
    for (size_t high = calendar->day_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (calendar->days[middle].day < day) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Not counting `until`. */
static int64_t count_days(const WorkingCalendar *calendar, int64_t from, int64_t until) {
    int64_t weeks = (until - from) / 7;
    int64_t count = weeks * __builtin_popcount(calendar->weekdays);
    for (int64_t day = from + weeks * 7; day < until; day++) {
        count += is_weekday(calendar, day);
    }
    for (size_t i = first_special_from(calendar, from);
         i < calendar->day_count && calendar->days[i].day < until; i++) {
        count += calendar->days[i].is_worked - is_weekday(calendar, calendar->days[i].day);
    }
    return count;
}

/* These measure a part of one working day, by its times since midnight. */
typedef int64_t (*Measure)(const WorkingCalendar *calendar, int64_t from_ms, int64_t until_ms);

static int64_t time_within(const WorkingCalendar *calendar, int64_t from_ms, int64_t until_ms) {
    int64_t time_ms = 0;
    for (size_t i = 0; i < calendar->period_count; i++) {
        WorkingPeriod period = calendar->periods[i];
        int64_t overlap_ms = MIN(until_ms, period.until_ms) - MAX(from_ms, period.from_ms);
        time_ms += MAX(overlap_ms, 0);
    }
    return time_ms;
}

static int64_t halves_within(const WorkingCalendar *calendar, int64_t from_ms, int64_t until_ms) {
    int midday_ms = working_midday_ms(calendar);
    return (time_within(calendar, from_ms, MIN(until_ms, midday_ms)) > 0) +
           (time_within(calendar, MAX(from_ms, midday_ms), until_ms) > 0);
}

static int64_t measure_span(const WorkingCalendar *calendar, Measure measure, int64_t from_wall_ms,
                            int64_t until_wall_ms) {
    if (until_wall_ms <= from_wall_ms) {
        return 0;
    }
    int64_t first = divide_down(from_wall_ms, DAY_MS);
    int64_t last = divide_down(until_wall_ms, DAY_MS);
    int64_t total =
        count_days(calendar, first, first + 1) *
        measure(calendar, from_wall_ms - first * DAY_MS, until_wall_ms - first * DAY_MS);
    if (last > first) {
        total += count_days(calendar, first + 1, last) * measure(calendar, 0, DAY_MS) +
                 count_days(calendar, last, last + 1) *
                     measure(calendar, 0, until_wall_ms - last * DAY_MS);
    }
    return total;
}

int64_t working_half_days(const WorkingCalendar *calendar, int64_t from_wall_ms,
                          int64_t until_wall_ms) {
    return measure_span(or_usual(calendar), halves_within, from_wall_ms, until_wall_ms);
}

int64_t working_time_ms(const WorkingCalendar *calendar, int64_t from_wall_ms,
                        int64_t until_wall_ms) {
    return measure_span(or_usual(calendar), time_within, from_wall_ms, until_wall_ms);
}

int64_t working_day_ms(const WorkingCalendar *calendar) {
    return time_within(or_usual(calendar), 0, DAY_MS);
}

int working_midday_ms(const WorkingCalendar *calendar) {
    calendar = or_usual(calendar);
    const WorkingPeriod *periods = calendar->periods;
    int from_ms = periods[0].from_ms;
    int until_ms = periods[calendar->period_count - 1].until_ms;
    int middle_ms = (from_ms + until_ms) / 2;
    if (calendar->period_count == 1) {
        return from_ms < NOON_MS && NOON_MS < until_ms ? NOON_MS : middle_ms;
    }
    int midday_ms = periods[0].until_ms;
    for (size_t i = 1; i + 1 < calendar->period_count; i++) {
        if (ABS(periods[i].until_ms - middle_ms) < ABS(midday_ms - middle_ms)) {
            midday_ms = periods[i].until_ms;
        }
    }
    return midday_ms;
}

bool working_time_add(const WorkingCalendar *calendar, int64_t amount_ms, int64_t *wall_ms) {
    int64_t from_wall_ms = *wall_ms;
    int64_t enough_ms = INSTANT_MAX_MS;
    if (working_time_ms(calendar, from_wall_ms, enough_ms) < amount_ms) {
        return false;
    }
    while (*wall_ms < enough_ms) {
        int64_t middle_ms = *wall_ms + (enough_ms - *wall_ms) / 2;
        if (working_time_ms(calendar, from_wall_ms, middle_ms) < amount_ms) {
            *wall_ms = middle_ms + 1;
        } else {
            enough_ms = middle_ms;
        }
    }
    return true;
}
