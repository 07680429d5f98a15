/* ISO 8601 durations. Months and days follow the calendar: P1D is 23 hours when clocks go forward,
 * and PT24H is always 24. */
#pragma once

#include "engine/base/base.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    HOUR_MS = 60 * MINUTE_MS,
    DAY_MS = 24 * HOUR_MS,
};

typedef struct Duration {
    int64_t months;
    int64_t days;
    int64_t milliseconds;
} Duration;

/* P1Y2M3W4DT5H6M7.5S, in either letter case. */
bool duration_parse(const char *text, Duration *duration);
/* The same, where days and weeks are so much working time, and so become milliseconds. */
bool duration_parse_working(const char *text, int64_t day_ms, int week_days, Duration *duration);
/* Adds it `times` times. False if that leaves the years 1 to 9999, or the zone is unknown. */
bool duration_add(Duration duration, int64_t times, const char *zone, int64_t *instant_ms);
