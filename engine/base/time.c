#include "engine/base/time.h"

#include <time.h>

#include "engine/base/calendar.h"
#include "engine/base/duration.h"

static const ErrorType TIME_INVALID = {
    "time_invalid",
    ERROR_MALFORMED,
    {"“{text}” is not a date.", "“{text}”不是有效的日期。"},
    {"Put the year first, as in 2026-01-31 or 2026-01-31T08:00:00+08:00.",
     "请以年份开头，例如 2026-01-31 或 2026-01-31T08:00:00+08:00。"}};

static void write_before(char *end, int number) {
    for (; number; number /= 10) {
        *--end = (char)('0' + number % 10);
    }
}

char *time_format(Arena *arena, int64_t instant_ms) {
    if (instant_ms == 0) {
        return NULL;
    }
    int64_t since_year_one_ms = CLAMP(instant_ms, INSTANT_MIN_MS, INSTANT_MAX_MS) - INSTANT_MIN_MS;
    time_t seconds = since_year_one_ms / SECOND_MS + INSTANT_MIN_MS / SECOND_MS;
    struct tm fields;
    gmtime_r(&seconds, &fields);
    /* A page of a list has dozens of times, and printf is slow. */
    char *text = arena_copy_string(arena, "0000-00-00T00:00:00.000Z");
    write_before(text + 4, fields.tm_year + 1900);
    write_before(text + 7, fields.tm_mon + 1);
    write_before(text + 10, fields.tm_mday);
    write_before(text + 13, fields.tm_hour);
    write_before(text + 16, fields.tm_min);
    write_before(text + 19, fields.tm_sec);
    write_before(text + 23, (int)(since_year_one_ms % SECOND_MS));
    return text;
}

void json_put_time(Arena *arena, Json *object, const char *key, int64_t instant_ms) {
    json_put_string(arena, object, key, time_format(arena, instant_ms));
}

bool time_parse(const char *text, const char *zone, int64_t *instant_ms, Error *error) {
    return (text && calendar_parse(text, zone, instant_ms)) ||
           error_raise(error, &TIME_INVALID, PARAMS("text", text));
}

bool time_zone_exists(const char *zone) {
    g_autoptr(GTimeZone) time_zone = calendar_zone(zone);
    return time_zone != NULL;
}
