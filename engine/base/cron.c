#include "engine/base/cron.h"

#include <string.h>

#include "engine/base/calendar.h"

typedef enum CronField {
    CRON_SECOND,
    CRON_MINUTE,
    CRON_HOUR,
    CRON_DAY,
    CRON_MONTH,
    CRON_WEEKDAY, /* 1 is Sunday */
    CRON_YEAR,
    CRON_FIELD_COUNT,
} CronField;

enum {
    YEAR_FIRST = 1970,
    YEAR_LAST = 2199,
    SUNDAY = 1,
    SATURDAY = 7,
};

typedef struct FieldRange {
    int first;
    int last;
    const char *names; /* three letters for each value */
} FieldRange;

static const FieldRange RANGES[CRON_FIELD_COUNT] = {
    {0, 59, ""},
    {0, 59, ""},
    {0, 23, ""},
    {1, 31, ""},
    {1, 12, "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC"},
    {1, 7, "SUNMONTUEWEDTHUFRISAT"},
    {YEAR_FIRST, YEAR_LAST, ""},
};

typedef struct Cron {
    bool allows[CRON_FIELD_COUNT][YEAR_LAST - YEAR_FIRST + 1];
    bool counts_from_end;  /* L, L-3 */
    int day;               /* with either of these: the day, or how far before the last it is */
    bool moves_to_workday; /* 15W, LW */
    int week;              /* FRI#3 */
    bool is_in_last_week;  /* FRIL */
} Cron;

static bool allows(const Cron *cron, CronField field, int value) {
    return cron->allows[field][value - RANGES[field].first];
}

static bool take(const char **at, char sign) {
    bool found = **at == sign;
    *at += found;
    return found;
}

static bool take_value(const char **at, FieldRange range, int *value) {
    for (size_t i = 0; range.names[3 * i]; i++) {
        if (strncmp(*at, range.names + 3 * i, 3) == 0) {
            *at += 3;
            *value = range.first + (int)i;
            return true;
        }
    }
    size_t count = strspn(*at, G_CSET_DIGITS);
    *value = count > 0 && count <= 4 ? (int)g_ascii_strtoll(*at, NULL, 10) : -1;
    *at += count;
    return *value >= range.first && *value <= range.last;
}

/* One of `*`, `5`, `5-9`, each with a `/step` if wanted. A range may wrap around: FRI-MON. */
static bool take_span(const char **at, Cron *cron, CronField field) {
    FieldRange range = RANGES[field];
    int size = range.last - range.first + 1;
    int from = range.first;
    int to = range.last;
    int step = 1;
    if (!take(at, '*') && **at != '/') {
        if (!take_value(at, range, &from)) {
            return false;
        }
        to = **at == '/' ? range.last : from;
        if (take(at, '-') && !take_value(at, range, &to)) {
            return false;
        }
    }
    if (take(at, '/') && !take_value(at, (FieldRange){1, size, ""}, &step)) {
        return false;
    }
    for (int offset = 0; offset <= (to - from + size) % size; offset += step) {
        cron->allows[field][(from - range.first + offset) % size] = true;
    }
    return true;
}

static bool parse_special_day(const char *at, Cron *cron) {
    cron->counts_from_end = take(&at, 'L');
    if ((!cron->counts_from_end || take(&at, '-')) &&
        !take_value(&at, RANGES[CRON_DAY], &cron->day)) {
        return false;
    }
    cron->moves_to_workday = take(&at, 'W');
    return !*at;
}

static bool parse_special_weekday(const char *at, Cron *cron) {
    int weekday = SATURDAY;
    if (!string_equals(at, "L")) {
        if (!take_value(&at, RANGES[CRON_WEEKDAY], &weekday)) {
            return false;
        }
        cron->is_in_last_week = take(&at, 'L');
        if ((take(&at, '#') && !take_value(&at, (FieldRange){1, 5, ""}, &cron->week)) || *at) {
            return false;
        }
    }
    cron->allows[CRON_WEEKDAY][weekday - SUNDAY] = true;
    return true;
}

static bool parse_field(const char *at, Cron *cron, CronField field) {
    if (field == CRON_DAY && strpbrk(at, "LW")) {
        return parse_special_day(at, cron);
    }
    if (field == CRON_WEEKDAY && strpbrk(at, "L#")) {
        return parse_special_weekday(at, cron);
    }
    if ((field == CRON_DAY || field == CRON_WEEKDAY) && string_equals(at, "?")) {
        at = "*";
    }
    do {
        if (!take_span(&at, cron, field)) {
            return false;
        }
    } while (take(&at, ','));
    return !*at;
}

static bool is_any(const char *field) {
    return string_equals(field, "*") || string_equals(field, "?");
}

static bool parse(const char *text, Cron *cron) {
    g_autofree char *upper = g_ascii_strup(text, -1);
    const char *fields[CRON_FIELD_COUNT] = {[CRON_YEAR] = "*"};
    size_t count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(upper, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        if (count == CRON_FIELD_COUNT) {
            return false;
        }
        fields[count++] = word;
    }
    bool is_valid =
        count > CRON_WEEKDAY && (is_any(fields[CRON_DAY]) || is_any(fields[CRON_WEEKDAY]));
    for (CronField field = 0; field < CRON_FIELD_COUNT && is_valid; field++) {
        is_valid = parse_field(fields[field], cron, field);
    }
    return is_valid;
}

/* The nearest of Monday to Friday, within the month. */
static int nearest_workday(int day, int weekday, int last_day) {
    if (weekday == SATURDAY) {
        return day == 1 ? 3 : day - 1;
    }
    if (weekday == SUNDAY) {
        return day == last_day ? day - 2 : day + 1;
    }
    return day;
}

static bool allows_date(const Cron *cron, const GDate *date) {
    int day = g_date_get_day(date);
    int last_day = g_date_get_days_in_month(g_date_get_month(date), g_date_get_year(date));
    int weekday = (int)g_date_get_weekday(date) % 7 + SUNDAY;
    if (!allows(cron, CRON_WEEKDAY, weekday) || (cron->week && (day + 6) / 7 != cron->week) ||
        (cron->is_in_last_week && day + 7 <= last_day)) {
        return false;
    }
    if (!cron->counts_from_end && !cron->moves_to_workday) {
        return allows(cron, CRON_DAY, day);
    }
    int wanted = cron->counts_from_end ? last_day - cron->day : cron->day;
    if (cron->moves_to_workday && wanted >= 1 && wanted <= last_day) {
        int its_weekday = (weekday - SUNDAY + wanted - day + 35) % 7 + SUNDAY;
        wanted = nearest_workday(wanted, its_weekday, last_day);
    }
    return day == wanted;
}

/* The first match on `date`, at or after the second of the day `from`; or 0. */
static int64_t next_on_date(const Cron *cron, const GDate *date, int from, GTimeZone *zone,
                            int64_t after_ms) {
    for (int second = from; second < 24 * 3600; second++) {
        if (!allows(cron, CRON_HOUR, second / 3600) ||
            !allows(cron, CRON_MINUTE, second / 60 % 60)) {
            second += 59 - second % 60;
        } else if (allows(cron, CRON_SECOND, second % 60)) {
            g_autoptr(GDateTime) match =
                g_date_time_new(zone, g_date_get_year(date), g_date_get_month(date),
                                g_date_get_day(date), second / 3600, second / 60 % 60, second % 60);
            if (match && calendar_instant_of(match) > after_ms) {
                return calendar_instant_of(match);
            }
        }
    }
    return 0;
}

bool cron_next(const char *text, GTimeZone *zone, int64_t after_ms, int64_t *due_at_ms) {
    Cron cron = {0};
    g_autoptr(GDateTime) after = calendar_date_of(after_ms, zone);
    if (!after || !parse(text, &cron)) {
        return false;
    }
    GDate date = {0};
    g_date_set_dmy(&date, g_date_time_get_day_of_month(after), g_date_time_get_month(after),
                   g_date_time_get_year(after));
    int from = g_date_time_get_hour(after) * 3600 + g_date_time_get_minute(after) * 60 +
               g_date_time_get_second(after);
    for (*due_at_ms = 0; !*due_at_ms && g_date_get_year(&date) <= YEAR_LAST; from = 0) {
        if (g_date_get_year(&date) >= YEAR_FIRST &&
            allows(&cron, CRON_YEAR, g_date_get_year(&date)) &&
            allows(&cron, CRON_MONTH, g_date_get_month(&date)) && allows_date(&cron, &date)) {
            *due_at_ms = next_on_date(&cron, &date, from, zone, after_ms);
        }
        g_date_add_days(&date, 1);
    }
    return true;
}
