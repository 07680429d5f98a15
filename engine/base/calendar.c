#include "engine/base/calendar.h"

#include <string.h>

#include "engine/base/duration.h"

enum {
    KEPT_ZONES_MAX = 32
};

/* GLib reads a zone's file anew, in a fifth of a millisecond, unless somebody still holds it. */
static GTimeZone *keep(GTimeZone *zone) {
    static GMutex lock;
    static GTimeZone *kept[KEPT_ZONES_MAX];
    static size_t count;
    g_mutex_lock(&lock);
    bool is_kept = !zone;
    for (size_t i = 0; i < KEPT_ZONES_MAX; i++) {
        is_kept |= kept[i] == zone;
    }
    if (!is_kept) {
        GTimeZone **oldest = &kept[count++ % KEPT_ZONES_MAX];
        g_clear_pointer(oldest, g_time_zone_unref);
        *oldest = g_time_zone_ref(zone);
    }
    g_mutex_unlock(&lock);
    return zone;
}

GTimeZone *calendar_zone(const char *name) {
    if (string_is_empty(name) || string_equals(name, "UTC")) {
        return g_time_zone_new_utc();
    }
    /* GLib would also open a path. */
    bool is_name =
        *name != '/' && !name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "/_+-:")];
    return is_name ? keep(g_time_zone_new_identifier(name)) : NULL;
}

GDateTime *calendar_date_of(int64_t instant_ms, GTimeZone *zone) {
    if (!zone || instant_ms < INSTANT_MIN_MS || instant_ms > INSTANT_MAX_MS) {
        return NULL;
    }
    g_autoptr(GDateTime) epoch = g_date_time_new_from_unix_utc(0);
    g_autoptr(GDateTime) date = g_date_time_add(epoch, instant_ms * G_TIME_SPAN_MILLISECOND);
    return g_date_time_to_timezone(date, zone);
}

int64_t calendar_instant_of(GDateTime *date) {
    return g_date_time_to_unix(date) * SECOND_MS + g_date_time_get_microsecond(date) / 1000;
}

/* Takes one of the NULL-ended `signs`. */
static bool take_any(const char **at, const char *const *signs) {
    for (; *signs; signs++) {
        size_t length = strlen(*signs);
        if (strncmp(*at, *signs, length) == 0) {
            *at += length;
            return true;
        }
    }
    return false;
}

/* Returns how many digits it took, which is at most `width`. */
static int take_number(const char **at, int width, int *number) {
    int count = 0;
    for (*number = 0; count < width && g_ascii_isdigit(**at); count++, (*at)++) {
        *number = *number * 10 + g_ascii_digit_value(**at);
    }
    return count;
}

/* A field of one or two digits, after an optional sign. Takes nothing if there is none. */
static bool take_field(const char **at, const char *const *signs, int *field) {
    const char *after = *at;
    take_any(&after, signs);
    if (!g_ascii_isdigit(*after)) {
        return false;
    }
    take_number(&after, 2, field);
    *at = after;
    return true;
}

typedef struct DateFields {
    int year;
    int month;
    int day;
    int hour;
    int minute;
    int second;
    int millisecond;
    bool has_offset;
    int offset_minutes;
} DateFields;

static void take_fraction(const char **at, int *millisecond) {
    if ((**at == '.' || **at == ',') && g_ascii_isdigit((*at)[1])) {
        (*at)++;
        for (int count = take_number(at, 3, millisecond); count < 3; count++) {
            *millisecond *= 10;
        }
        *at += strspn(*at, G_CSET_DIGITS);
    }
}

static bool take_offset(const char **at, DateFields *fields) {
    take_any(at, PARAMS(" "));
    int sign = **at == '-' ? -1 : 1;
    int hours = 0;
    int minutes = 0;
    if (**at == '+' || **at == '-') {
        fields->has_offset = take_field(at, PARAMS("+", "-"), &hours);
        take_field(at, PARAMS(":"), &minutes);
    } else {
        fields->has_offset = take_any(at, PARAMS("Z", "z", "UTC"));
    }
    fields->offset_minutes = sign * (hours * 60 + minutes);
    return hours <= 18 && minutes < 60;
}

/* What follows the year in 2026-032, its 32nd day. */
static bool take_day_of_year(const char **at, DateFields *fields) {
    int day = 0;
    if (!take_any(at, PARAMS("-")) || take_number(at, 4, &day) != 3 || fields->year < 1 ||
        day < 1 || day > 365 + g_date_is_leap_year((GDateYear)fields->year)) {
        return false;
    }
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, 1, G_DATE_JANUARY, (GDateYear)fields->year);
    g_date_add_days(&date, (guint)day - 1);
    fields->month = (int)g_date_get_month(&date);
    fields->day = g_date_get_day(&date);
    return true;
}

/* The year comes first in every spelling, so none is ambiguous. */
static bool read_fields(const char *at, DateFields *fields) {
    *fields = (DateFields){.month = 1, .day = 1};
    if (take_number(&at, 4, &fields->year) != 4) {
        return false;
    }
    if (g_ascii_isdigit(*at) && strspn(at, G_CSET_DIGITS) != 4) {
        return false; /* a number, not 20260131 */
    }
    if (g_ascii_ispunct(*at) && strspn(at + 1, G_CSET_DIGITS) > 2) {
        if (!take_day_of_year(&at, fields)) {
            return false;
        }
    } else if (!take_field(&at, PARAMS("-", "/", ".", "年"), &fields->month) ||
               !take_field(&at, PARAMS("-", "/", ".", "月"), &fields->day)) {
        return !*at;
    }
    take_any(&at, PARAMS("日"));
    if (!g_ascii_isdigit(*at) && take_field(&at, PARAMS("T", "t", " "), &fields->hour) &&
        take_field(&at, PARAMS(":"), &fields->minute) &&
        take_field(&at, PARAMS(":"), &fields->second)) {
        take_fraction(&at, &fields->millisecond);
    }
    return take_offset(&at, fields) && !*at;
}

bool calendar_parse(const char *text, const char *zone, int64_t *instant_ms) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    /* As Java writes it: 08:00+02:00[Europe/Berlin]. The offset, if any, fixes the instant. */
    char *bracket = g_str_has_suffix(trimmed, "]") ? strrchr(trimmed, '[') : NULL;
    if (bracket) {
        trimmed[strlen(trimmed) - 1] = '\0';
        *bracket = '\0';
        zone = bracket + 1;
    }
    g_autoptr(GTimeZone) named = bracket && *zone ? calendar_zone(zone) : NULL;
    DateFields fields;
    if ((bracket && !named) || !read_fields(trimmed, &fields)) {
        return false;
    }
    g_autoptr(GTimeZone) time_zone = calendar_zone(fields.has_offset ? NULL : zone);
    g_autoptr(GDateTime) date =
        time_zone ? g_date_time_new(time_zone, fields.year, fields.month, fields.day, fields.hour,
                                    fields.minute, fields.second)
                  : NULL;
    if (!date) {
        return false;
    }
    *instant_ms =
        calendar_instant_of(date) + fields.millisecond - (int64_t)fields.offset_minutes * MINUTE_MS;
    return *instant_ms >= INSTANT_MIN_MS && *instant_ms <= INSTANT_MAX_MS;
}
