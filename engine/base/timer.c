/* When the timers of a model are due. */
#include "engine/base/calendar.h"
#include "engine/base/cron.h"
#include "engine/base/duration.h"
#include "engine/base/time.h"

#define TIMER_INVALID_CODE "timer_invalid", ERROR_REFUSED

static const ErrorType DURATION_INVALID = {
    TIMER_INVALID_CODE,
    {"“{text}” is not a duration.", "“{text}”不是有效的时长。"},
    {"Write PT30M for 30 minutes, PT2H for 2 hours, or P3D for 3 days.",
     "30 分钟写作 PT30M，2 小时写作 PT2H，3 天写作 P3D。"}};

static const ErrorType DATE_INVALID = {
    TIMER_INVALID_CODE,
    {"“{text}” is neither a date nor a duration.", "“{text}”既不是日期也不是时长。"},
    {"Write a date such as 2026-01-31T08:00, or a duration such as P3D.",
     "请写日期（如 2026-01-31T08:00）或时长（如 P3D）。"}};

static const ErrorType CYCLE_INVALID = {
    TIMER_INVALID_CODE,
    {"“{text}” is not a cycle.", "“{text}”不是有效的周期。"},
    {"Write a repeat such as R3/PT10H, or cron with the seconds first, such as 0 0 9 ? * MON-FRI.",
     "请写重复周期（如 R3/PT10H），或以秒开头的 cron（如 0 0 9 ? * MON-FRI）。"}};

typedef struct Repeat {
    int64_t count;
    Duration period;
    bool has_start;
    int64_t start_ms;
    int64_t end_ms;
} Repeat;

/* What follows `R3/`: period, start/period, period/end, start/period/end or start/end. */
static bool parse_interval(char **parts, const char *zone, Repeat *repeat) {
    repeat->has_start = *parts && calendar_parse(*parts, zone, &repeat->start_ms);
    parts += repeat->has_start;
    if (!*parts) {
        return false;
    }
    if (duration_parse(*parts, &repeat->period)) {
        return !parts[1] || (calendar_parse(parts[1], zone, &repeat->end_ms) && !parts[2]);
    }
    int64_t second_ms = 0;
    bool is_valid = repeat->has_start && calendar_parse(*parts, zone, &second_ms) && !parts[1];
    repeat->period = (Duration){.milliseconds = second_ms - repeat->start_ms};
    return is_valid;
}

static bool parse_repeat(const char *text, const char *zone, Repeat *repeat) {
    /* Not at the slash in [Europe/Berlin]. */
    g_auto(GStrv) parts =
        g_regex_split_simple("\\[[^][]*\\](*SKIP)(*FAIL)|/", text, G_REGEX_RAW, 0);
    *repeat = (Repeat){.count = INT64_MAX, .end_ms = INSTANT_MAX_MS};
    const char *count = parts[0] + 1;
    return (!*count || g_ascii_string_to_signed(count, 10, 0, INT32_MAX, &repeat->count, NULL)) &&
           parse_interval(parts + 1, zone, repeat) &&
           (repeat->period.months > 0 || repeat->period.days > 0 ||
            repeat->period.milliseconds > 0);
}

static int64_t occurrence(const Repeat *repeat, int64_t index, const char *zone) {
    int64_t instant_ms = repeat->start_ms;
    return duration_add(repeat->period, index, zone, &instant_ms) ? instant_ms : INT64_MAX;
}

/* Counted from the start, so that a monthly repeat from the 31st comes back to the 31st. */
static int64_t first_occurrence_from(const Repeat *repeat, int64_t earliest_ms, const char *zone) {
    int64_t low = 0;
    int64_t high = 1;
    while (occurrence(repeat, high, zone) < earliest_ms) {
        high *= 2;
    }
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if (occurrence(repeat, middle, zone) < earliest_ms) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low <= repeat->count ? occurrence(repeat, low, zone) : INT64_MAX;
}

static bool cycle_next(const char *text, const char *zone, int64_t after_ms, int fired_count,
                       int64_t *due_at_ms) {
    /* While it is held, GLib does not read the zone's file again. */
    g_autoptr(GTimeZone) time_zone = calendar_zone(zone);
    if (g_ascii_toupper(*text) != 'R') {
        return cron_next(text, time_zone, after_ms, due_at_ms);
    }
    Repeat repeat;
    if (!time_zone || !parse_repeat(text, zone, &repeat)) {
        return false;
    }
    int64_t next_ms = after_ms;
    if (repeat.has_start) {
        next_ms = first_occurrence_from(&repeat, after_ms + (fired_count > 0), zone);
    } else if (!duration_add(repeat.period, 1, zone, &next_ms)) {
        next_ms = INT64_MAX;
    }
    *due_at_ms = fired_count < repeat.count && next_ms <= repeat.end_ms ? next_ms : 0;
    return true;
}

static bool duration_next(const char *text, const char *zone, int64_t after_ms,
                          int64_t *due_at_ms) {
    Duration duration;
    *due_at_ms = after_ms;
    return duration_parse(text, &duration) && duration_add(duration, 1, zone, due_at_ms);
}

bool timer_next_due(TimerKind kind, const char *text, const char *zone, int64_t after_ms,
                    int fired_count, int64_t *due_at_ms, Error *error) {
    g_autofree char *trimmed = g_strstrip(g_strdup(text ? text : ""));
    if (kind == TIMER_CYCLE) {
        return cycle_next(trimmed, zone, after_ms, fired_count, due_at_ms) ||
               error_raise(error, &CYCLE_INVALID, PARAMS("text", trimmed));
    }
    int64_t instant_ms = 0;
    if (!duration_next(trimmed, zone, after_ms, &instant_ms) &&
        !(kind == TIMER_DATE && calendar_parse(trimmed, zone, &instant_ms))) {
        return error_raise(error, kind == TIMER_DATE ? &DATE_INVALID : &DURATION_INVALID,
                           PARAMS("text", trimmed));
    }
    /* A date in or before 1970 is long past, and must not read as "never". */
    *due_at_ms = fired_count == 0 ? MAX(instant_ms, 1) : 0;
    return true;
}
