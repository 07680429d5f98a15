/* Dates, times and durations in ISO 8601, as XML Schema narrows it. Seconds may be left out, as a
 * form's field does. */
#include <inttypes.h>
#include <string.h>

#include "engine/expression/temporal.h"

enum {
    OFFSET_HOURS_MAX = 18,
    AMOUNT_DIGITS_MAX = 18,
};

static bool take(const char **at, char sign) {
    bool is_there = **at == sign;
    *at += is_there;
    return is_there;
}

static bool take_number(const char **at, size_t digits_min, size_t digits_max, int64_t *number) {
    size_t count = strspn(*at, G_CSET_DIGITS);
    if (count < digits_min || count > digits_max) {
        return false;
    }
    for (*number = 0; count > 0; count--) {
        *number = *number * 10 + *(*at)++ - '0';
    }
    return true;
}

static bool take_two(const char **at, int64_t most, int64_t *number) {
    return take_number(at, 2, 2, number) && *number <= most;
}

/* The digits after a point, in nanoseconds. */
static int64_t take_fraction(const char **at) {
    int64_t nanoseconds = 0;
    for (int64_t unit = SECOND_NS / 10; g_ascii_isdigit(**at); unit /= 10) {
        nanoseconds += (*(*at)++ - '0') * unit;
    }
    return nanoseconds;
}

static Value take_date(const char **at) {
    CivilDate date;
    bool is_negative = take(at, '-');
    if (!take_number(at, 4, **at == '0' ? 4 : 9, &date.year) || !take(at, '-') ||
        !take_two(at, 12, &date.month) || !take(at, '-') || !take_two(at, 31, &date.day)) {
        return NULL_VALUE;
    }
    date.year = is_negative ? -date.year : date.year;
    return value_of_date(date);
}

/* Reads 08:30 or 08:30:15. */
static bool take_clock(const char **at, int64_t hours_max, int64_t *seconds, bool *has_seconds) {
    int64_t hour = 0;
    int64_t minute = 0;
    int64_t second = 0;
    bool is_valid = take_two(at, hours_max, &hour) && take(at, ':') && take_two(at, 59, &minute);
    *has_seconds = is_valid && take(at, ':');
    is_valid = is_valid && (!*has_seconds || take_two(at, 59, &second));
    *seconds = (hour * 60 + minute) * 60 + second;
    return is_valid && *seconds <= hours_max * 60 * 60;
}

/* All that is left of the text. */
static bool read_offset(const char *at, Moment *moment) {
    if (take(&at, '@')) {
        moment->zone = at;
        return g_ascii_isalpha(*at);
    }
    moment->has_offset = *at != '\0';
    if (!*at || take(&at, 'Z') || take(&at, 'z')) {
        return !*at;
    }
    bool is_negative = take(&at, '-');
    int64_t seconds = 0;
    bool is_valid = (is_negative || take(&at, '+')) &&
                    take_clock(&at, OFFSET_HOURS_MAX, &seconds, &(bool){false}) && !*at;
    moment->offset_seconds = (int32_t)(is_negative ? -seconds : seconds);
    return is_valid;
}

static Value read_time(const char *at, ValueKind kind, int64_t day) {
    int64_t seconds = 0;
    bool has_seconds = false;
    if (!take_clock(&at, 24, &seconds, &has_seconds)) {
        return NULL_VALUE;
    }
    int64_t nanoseconds = seconds * SECOND_NS;
    if (has_seconds && *at == '.' && g_ascii_isdigit(at[1])) {
        at++;
        nanoseconds += take_fraction(&at);
    }
    /* 24:00:00 is the midnight that ends the day. */
    Moment moment = {.day = day + nanoseconds / DAY_NS, .nanosecond = nanoseconds % DAY_NS};
    return nanoseconds <= DAY_NS && read_offset(at, &moment) ? value_of_moment(kind, moment)
                                                             : NULL_VALUE;
}

/* Adds `12D` to the total, if that is what follows. */
static bool take_amount(const char **at, char letter, int64_t unit, __int128 *total) {
    const char *after = *at;
    int64_t amount = 0;
    if (!take_number(&after, 1, AMOUNT_DIGITS_MAX, &amount)) {
        return false;
    }
    int64_t fraction = letter == 'S' && take(&after, '.') ? take_fraction(&after) : 0;
    if (!take(&after, letter)) {
        return false;
    }
    *total += (__int128)amount * unit + fraction;
    *at = after;
    return true;
}

/* What follows the P. */
static Value read_duration(const char *at, int sign) {
    __int128 total = 0;
    int count = take_amount(&at, 'Y', 12, &total);
    count += take_amount(&at, 'M', 1, &total);
    if (count > 0) {
        return *at ? NULL_VALUE : value_of_months(sign * total);
    }
    count = take_amount(&at, 'D', DAY_NS, &total);
    if (take(&at, 'T')) {
        count = take_amount(&at, 'H', HOUR_NS, &total);
        count += take_amount(&at, 'M', MINUTE_NS, &total);
        count += take_amount(&at, 'S', SECOND_NS, &total);
    }
    return count > 0 && !*at ? value_of_duration(sign * total) : NULL_VALUE;
}

Value temporal_parse(const char *text) {
    bool is_negative = *text == '-';
    if (text[is_negative] == 'P') {
        return read_duration(text + is_negative + 1, is_negative ? -1 : 1);
    }
    const char *at = text;
    Value date = take_date(&at);
    if (date.kind == VALUE_NULL) {
        return read_time(text, VALUE_TIME, 0);
    }
    if (take(&at, 'T')) {
        return read_time(at, VALUE_DATE_TIME, date.moment.day);
    }
    return *at ? NULL_VALUE : date;
}

static void print_fraction(GString *text, int64_t nanoseconds) {
    if (nanoseconds > 0) {
        g_string_append_printf(text, ".%09" PRId64, nanoseconds);
        while (text->str[text->len - 1] == '0') {
            g_string_truncate(text, text->len - 1);
        }
    }
}

static void print_clock(GString *text, int seconds, bool needs_seconds) {
    g_string_append_printf(text, "%02d:%02d", seconds / 3600, seconds / 60 % 60);
    if (needs_seconds || seconds % 60) {
        g_string_append_printf(text, ":%02d", seconds % 60);
    }
}

static void print_moment(GString *text, ValueKind kind, Moment moment, bool names_zone) {
    if (kind != VALUE_TIME) {
        CivilDate date = civil_date_of(moment.day);
        g_string_append_printf(text, "%s%04d-%02d-%02d%s", date.year < 0 ? "-" : "",
                               (int)ABS(date.year), (int)date.month, (int)date.day,
                               kind == VALUE_DATE ? "" : "T");
    }
    if (kind == VALUE_DATE) {
        return;
    }
    print_clock(text, (int)(moment.nanosecond / SECOND_NS), true);
    print_fraction(text, moment.nanosecond % SECOND_NS);
    if (moment.zone && names_zone) {
        g_string_append_printf(text, "@%s", moment.zone);
    } else if (moment.offset_seconds != 0) {
        g_string_append_c(text, moment.offset_seconds < 0 ? '-' : '+');
        print_clock(text, ABS(moment.offset_seconds), false);
    } else if (moment.has_offset) {
        g_string_append_c(text, 'Z');
    }
}

static void print_amount(GString *text, int64_t amount, char letter) {
    if (amount > 0) {
        g_string_append_printf(text, "%" PRId64 "%c", amount, letter);
    }
}

static void print_duration(GString *text, __int128 nanoseconds) {
    g_string_append(text, nanoseconds < 0 ? "-P" : "P");
    print_amount(text, (int64_t)(ABS(nanoseconds) / DAY_NS), 'D');
    int64_t rest = (int64_t)(ABS(nanoseconds) % DAY_NS);
    g_string_append(text, rest > 0 || nanoseconds == 0 ? "T" : "");
    print_amount(text, rest / HOUR_NS, 'H');
    print_amount(text, rest / MINUTE_NS % 60, 'M');
    if (rest % MINUTE_NS > 0 || nanoseconds == 0) {
        g_string_append_printf(text, "%" PRId64, rest / SECOND_NS % 60);
        print_fraction(text, rest % SECOND_NS);
        g_string_append_c(text, 'S');
    }
}

const char *temporal_print(Arena *arena, Value value, bool names_zone) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (value.kind == VALUE_DURATION) {
        print_duration(text, value.nanoseconds);
    } else if (value.kind == VALUE_MONTHS) {
        g_string_append(text, value.months < 0 ? "-P" : value.months == 0 ? "P0M" : "P");
        print_amount(text, ABS(value.months) / 12, 'Y');
        print_amount(text, ABS(value.months) % 12, 'M');
    } else {
        print_moment(text, value.kind, value.moment, names_zone);
    }
    return arena_copy_string(arena, text->str);
}
