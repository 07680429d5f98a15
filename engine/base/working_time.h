/* A company's working calendar, and counting by it. All of it goes by the clock on the wall: a
 * `day` is days since 1970-01-01, and a `wall_ms` is day * DAY_MS plus the time of day. */
#pragma once

#include "engine/base/base.h"

enum {
    WORKING_PERIODS_MAX = 8,
};

/* Since midnight; the end is not part of it. */
typedef struct WorkingPeriod {
    int from_ms;
    int until_ms;
} WorkingPeriod;

/* A holiday, or a day of the weekend on which people work to make up for one. */
typedef struct SpecialDay {
    int day;
    bool is_worked;
} SpecialDay;

typedef struct WorkingCalendar {
    int revision;      /* counts its changes; 0 is the usual one */
    unsigned weekdays; /* bit 1 is Monday and bit 7 Sunday; at least one is set */
    WorkingPeriod periods[WORKING_PERIODS_MAX]; /* at least one, in order and apart */
    size_t period_count;
    const SpecialDay *days; /* in order */
    size_t day_count;
} WorkingCalendar;

/* Monday to Friday, 09:00 to 12:00 and 13:00 to 18:00. The functions below take NULL for it. */
extern const WorkingCalendar USUAL_CALENDAR;

/* From 2026-10-01, and from no other spelling. */
bool day_parse(const char *text, int *day);
char *day_format(Arena *arena, int day);
/* The date must exist. */
int day_of(int year, int month, int day_of_month);
/* What the clocks of `zone`, which must exist, show at an instant; and the reverse. */
int64_t wall_time_of(int64_t instant_ms, const char *zone);
int64_t instant_of_wall_time(int64_t wall_ms, const char *zone);

/* A span ends before `until_wall_ms`, so for a last date that counts pass (day + 1) * DAY_MS. One
 * that ends before it begins gives 0. The cost does not grow with its length. */

/* The mornings and afternoons whose working hours the span touches: twice its working days. */
int64_t working_half_days(const WorkingCalendar *calendar, int64_t from_wall_ms,
                          int64_t until_wall_ms);
int64_t working_time_ms(const WorkingCalendar *calendar, int64_t from_wall_ms,
                        int64_t until_wall_ms);
/* Where a working day's morning ends and its afternoon begins, since midnight: at the break that is
 * nearest to the middle of its hours, or else at noon. */
int working_midday_ms(const WorkingCalendar *calendar);
/* The working time of one day. */
int64_t working_day_ms(const WorkingCalendar *calendar);
/* The first moment by which so much working time has passed. False if that is after the year 9999.
 */
bool working_time_add(const WorkingCalendar *calendar, int64_t amount_ms, int64_t *wall_ms);
