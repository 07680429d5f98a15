#include "engine/base/duration.h"

#include <math.h>
#include <string.h>

#include "engine/base/calendar.h"

enum {
    AMOUNT_DIGITS_MAX = 12,
    MONTHS_MAX = 12 * 10000,
    DAYS_MAX = 366 * 10000,
};

typedef struct Unit {
    char letter;
    bool is_of_time;
    Duration length;
} Unit;

static const Unit UNITS[] = {
    {'Y', false, {.months = 12}},
    {'M', false, {.months = 1}},
    {'W', false, {.days = 7}},
    {'D', false, {.days = 1}},
    {'H', true, {.milliseconds = HOUR_MS}},
    {'M', true, {.milliseconds = MINUTE_MS}},
    {'S', true, {.milliseconds = SECOND_MS}},
};

static bool take_amount(const char **at, int64_t *whole, double *fraction) {
    size_t count = strspn(*at, G_CSET_DIGITS);
    *whole = g_ascii_strtoll(*at, NULL, 10);
    *fraction = 0;
    *at += count;
    if ((**at == '.' || **at == ',') && g_ascii_isdigit((*at)[1])) {
        double weight = 1;
        for ((*at)++; g_ascii_isdigit(**at); (*at)++) {
            weight /= 10;
            *fraction += weight * g_ascii_digit_value(**at);
        }
    }
    return count > 0 && count <= AMOUNT_DIGITS_MAX;
}

/* With a `day_ms`, days and weeks have a fixed length. */
static bool parse(const char *text, int64_t day_ms, int64_t week_ms, Duration *duration) {
    *duration = (Duration){0};
    if (g_ascii_toupper(*text) != 'P') {
        return false;
    }
    const char *at = text + 1;
    bool is_in_time = false;
    const Unit *unit = UNITS;
    const Unit *end = UNITS + G_N_ELEMENTS(UNITS);
    do {
        if (!is_in_time && g_ascii_toupper(*at) == 'T') {
            is_in_time = true;
            at++;
        }
        int64_t whole = 0;
        double fraction = 0;
        if (!take_amount(&at, &whole, &fraction)) {
            return false;
        }
        while (unit < end &&
               (unit->letter != g_ascii_toupper(*at) || unit->is_of_time != is_in_time)) {
            unit++;
        }
        if (unit == end || (fraction > 0 && unit->length.months)) {
            return false;
        }
        Duration length = unit++->length;
        if (day_ms && length.days) {
            length = (Duration){.milliseconds = length.days == 1 ? day_ms : week_ms};
            whole = MIN(whole, DAYS_MAX);
        }
        duration->months += whole * length.months;
        duration->days += whole * length.days;
        duration->milliseconds +=
            whole * length.milliseconds +
            llround(fraction * (double)(length.milliseconds + length.days * DAY_MS));
    } while (*++at);
    return true;
}

bool duration_parse(const char *text, Duration *duration) {
    return parse(text, 0, 0, duration);
}

bool duration_parse_working(const char *text, int64_t day_ms, int week_days, Duration *duration) {
    return parse(text, day_ms, day_ms * week_days, duration);
}

static bool multiply_within(int64_t *amount, int64_t times, int64_t bound) {
    return !__builtin_mul_overflow(*amount, times, amount) && *amount >= -bound && *amount <= bound;
}

static bool add_calendar_part(Duration duration, const char *zone, int64_t *instant_ms) {
    g_autoptr(GTimeZone) time_zone = calendar_zone(zone);
    g_autoptr(GDateTime) start = calendar_date_of(*instant_ms, time_zone);
    g_autoptr(GDateTime) in_month =
        start ? g_date_time_add_months(start, (int)duration.months) : NULL;
    g_autoptr(GDateTime) end = in_month ? g_date_time_add_days(in_month, (int)duration.days) : NULL;
    if (end) {
        *instant_ms = calendar_instant_of(end);
    }
    return end != NULL;
}

bool duration_add(Duration duration, int64_t times, const char *zone, int64_t *instant_ms) {
    if (!multiply_within(&duration.months, times, MONTHS_MAX) ||
        !multiply_within(&duration.days, times, DAYS_MAX) ||
        !multiply_within(&duration.milliseconds, times, INSTANT_MAX_MS - INSTANT_MIN_MS)) {
        return false;
    }
    if ((duration.months || duration.days) && !add_calendar_part(duration, zone, instant_ms)) {
        return false;
    }
    *instant_ms += duration.milliseconds;
    return *instant_ms >= INSTANT_MIN_MS && *instant_ms <= INSTANT_MAX_MS;
}
