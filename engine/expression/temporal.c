#include "engine/expression/temporal.h"

#include "engine/base/calendar.h"

enum {
    YEAR_MAX = 999999999,
    DAYS_IN_400_YEARS = 146097,
    DAYS_BEFORE_1970 = 719468, /* since 1 March of the year 0 */
    DAY_SECONDS = 24 * 60 * 60,
    MILLISECOND_NS = 1000 * 1000,
    /* A time has no day, so its zone's offset is that of 1 January 2020. */
    DAY_OF_TIMES = 18262,
};

/* More than lies between any two dates. */
static const int64_t DAYS_MAX = (int64_t)YEAR_MAX * 1000;
static const int64_t MONTHS_MAX = (int64_t)YEAR_MAX * 100;

static __int128 floor_divide(__int128 number, int64_t divisor) {
    return number / divisor - (number % divisor < 0);
}

/* Years are counted from March here, so that a leap day is the last of its year. */
static int64_t days_before_year(int64_t year) {
    return year * 365 +
           (int64_t)(floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400));
}

static int64_t days_before_month(int64_t months_since_march) {
    return (months_since_march * 153 + 2) / 5;
}

int64_t civil_day_of(CivilDate date) {
    return days_before_year(date.year - (date.month < 3)) +
           days_before_month((date.month + 9) % 12) + date.day - 1 - DAYS_BEFORE_1970;
}

CivilDate civil_date_of(int64_t day) {
    int64_t days = day + DAYS_BEFORE_1970;
    int64_t year = (int64_t)floor_divide((__int128)days * 400, DAYS_IN_400_YEARS) + 1;
    while (days_before_year(year) > days) {
        year--;
    }
    days -= days_before_year(year);
    int64_t month = 11;
    while (days_before_month(month) > days) {
        month--;
    }
    return (CivilDate){year + (month >= 10), (month + 2) % 12 + 1,
                       days - days_before_month(month) + 1};
}

int weekday_of(int64_t day) {
    return (int)(day + 3 - floor_divide(day + 3, 7) * 7) + 1;
}

static int64_t days_in_month(CivilDate date) {
    return civil_day_of((CivilDate){date.year + (date.month == 12), date.month % 12 + 1, 1}) -
           civil_day_of((CivilDate){date.year, date.month, 1});
}

Value value_of_date(CivilDate date) {
    bool exists = date.year >= -YEAR_MAX && date.year <= YEAR_MAX && date.month >= 1 &&
                  date.month <= 12 && date.day >= 1 && date.day <= days_in_month(date);
    return exists ? (Value){VALUE_DATE, .moment = {.day = civil_day_of(date)}} : NULL_VALUE;
}

Value value_of_duration(__int128 nanoseconds) {
    return ABS(nanoseconds) / DAY_NS <= DAYS_MAX
               ? (Value){VALUE_DURATION, .nanoseconds = nanoseconds}
               : NULL_VALUE;
}

Value value_of_months(__int128 months) {
    return ABS(months) <= MONTHS_MAX ? (Value){VALUE_MONTHS, .months = (int64_t)months}
                                     : NULL_VALUE;
}

/* `seconds` is an instant, or a time on the wall. False for an unknown zone. */
static bool find_offset(const char *name, GTimeType type, gint64 seconds, int32_t *offset_seconds) {
    g_autoptr(GTimeZone) zone = calendar_zone(name);
    if (!zone) {
        return false;
    }
    int interval = g_time_zone_find_interval(zone, type, seconds);
    if (interval < 0) {
        /* Clocks skipped this time. The offset before the gap moves it forward, as they did. */
        interval = g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, seconds - DAY_SECONDS);
    }
    *offset_seconds = g_time_zone_get_offset(zone, interval);
    return true;
}

Value value_of_moment(ValueKind kind, Moment moment) {
    if (kind == VALUE_DATE) {
        return value_of_date(civil_date_of(moment.day));
    }
    if (moment.zone) {
        int64_t day = kind == VALUE_TIME ? DAY_OF_TIMES : moment.day;
        moment.has_offset =
            find_offset(moment.zone, G_TIME_TYPE_DAYLIGHT,
                        day * DAY_SECONDS + moment.nanosecond / SECOND_NS, &moment.offset_seconds);
    }
    moment.day = kind == VALUE_TIME ? 0 : moment.day;
    bool exists =
        (moment.has_offset || !moment.zone) && ABS(civil_date_of(moment.day).year) <= YEAR_MAX;
    return exists ? (Value){kind, .moment = moment} : NULL_VALUE;
}

__int128 moment_instant(Moment moment) {
    return (__int128)moment.day * DAY_NS + moment.nanosecond - moment.offset_seconds * SECOND_NS;
}

/* What a clock with the offset or zone of `like` shows at the instant. */
static Moment moment_at(__int128 instant, Moment like) {
    if (like.zone) {
        find_offset(like.zone, G_TIME_TYPE_UNIVERSAL, (gint64)floor_divide(instant, SECOND_NS),
                    &like.offset_seconds);
    }
    __int128 wall = instant + like.offset_seconds * SECOND_NS;
    like.day = (int64_t)floor_divide(wall, DAY_NS);
    like.nanosecond = (int64_t)(wall - (__int128)like.day * DAY_NS);
    return like;
}

Value temporal_add(Value start, __int128 nanoseconds) {
    Moment like = start.moment;
    like.zone = start.kind == VALUE_TIME ? NULL : like.zone;
    Moment end = moment_at(moment_instant(like) + nanoseconds, like);
    /* Its offset is settled. Looking it up again would lose an hour that clocks repeat. */
    end.zone = NULL;
    Value sum = value_of_moment(start.kind, end);
    sum.moment.zone = start.moment.zone;
    return sum;
}

Value temporal_add_months(Value start, int64_t months) {
    CivilDate date = civil_date_of(start.moment.day);
    months += date.year * 12 + date.month - 1;
    date.year = (int64_t)floor_divide(months, 12);
    date.month = months - date.year * 12 + 1;
    date.day = MIN(date.day, days_in_month(date));
    start.moment.day = civil_day_of(date);
    return value_of_moment(start.kind, start.moment);
}

Value value_of_instant(int64_t instant_ms, const char *zone) {
    Moment moment = moment_at((__int128)instant_ms * MILLISECOND_NS,
                              (Moment){.zone = zone, .has_offset = true});
    moment.zone = NULL;
    return (Value){VALUE_DATE_TIME, .moment = moment};
}

int64_t value_to_instant_ms(Value value, const char *zone) {
    Moment moment = value.moment;
    if (!moment.has_offset && zone) {
        moment.zone = zone;
        moment.offset_seconds = value_of_moment(VALUE_DATE_TIME, moment).moment.offset_seconds;
    }
    __int128 instant_ms = floor_divide(moment_instant(moment), MILLISECOND_NS);
    return (int64_t)CLAMP(instant_ms, INSTANT_MIN_MS, INSTANT_MAX_MS);
}
