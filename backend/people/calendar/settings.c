/* Between a calendar's JSON and the engine's WorkingCalendar. */
#include <stdlib.h>

#include "backend/people/calendar/calendar.h"
#include "backend/platform/shape/fields.h"
#include "engine/base/duration.h"

/* -1 for anything but 00:00 to 24:00. */
static int time_of_day_ms(const char *text) {
    if (!text ||
        !g_regex_match_simple("^(([01]?[0-9]|2[0-3]):[0-5][0-9]|24:00)\\z", text, G_REGEX_RAW, 0)) {
        return -1;
    }
    char *colon = NULL;
    int hours = (int)g_ascii_strtoll(text, &colon, 10);
    return hours * HOUR_MS + (int)g_ascii_strtoll(colon + 1, NULL, 10) * MINUTE_MS;
}

static bool read_hours(const Json *hours, WorkingCalendar *calendar, Error *error) {
    int latest_ms = 0;
    JSON_EACH (pair, hours) {
        const Json *from = json_first(pair);
        WorkingPeriod period = {time_of_day_ms(json_string(from)),
                                time_of_day_ms(json_string(from ? from->next : NULL))};
        if (period.from_ms < latest_ms || period.until_ms <= period.from_ms ||
            calendar->period_count == WORKING_PERIODS_MAX) {
            break;
        }
        calendar->periods[calendar->period_count++] = period;
        latest_ms = period.until_ms;
    }
    return (calendar->period_count && calendar->period_count == json_count(hours)) ||
           field_refuse("hours",
                        (Text){"periods of one day, such as 09:00 to 12:00, in order and apart",
                               "同一天内按先后排列、互不重叠的时段，如 09:00 至 12:00"},
                        error);
}

static int compare_days(const void *left, const void *right) {
    return ((const SpecialDay *)left)->day - ((const SpecialDay *)right)->day;
}

static bool read_days(Arena *arena, const Json *days, WorkingCalendar *calendar, Error *error) {
    size_t count = json_count(days);
    if (count > CALENDAR_DAYS_MAX) {
        return field_refuse_range("days", (Text){"{from} to {to} dates", "{from} 到 {to} 个日期"},
                                  0, CALENDAR_DAYS_MAX, error);
    }
    SpecialDay *all = ARENA_ARRAY(arena, SpecialDay, count + 1);
    JSON_EACH (day, days) {
        SpecialDay *one = &all[calendar->day_count++];
        one->is_worked = string_equals(json_string(day), "work");
        if (!day_parse(day->string, &one->day)) {
            return field_refuse(
                arena_printf(error->arena, "days.%s", quote_shortened(arena, day->string)),
                (Text){"a date that exists, written like 2026-10-01",
                       "存在的日期，格式如 2026-10-01"},
                error);
        }
    }
    qsort(all, count, sizeof *all, compare_days);
    calendar->days = all;
    return true;
}

bool calendar_from_settings(Arena *arena, const Json *settings, WorkingCalendar *calendar,
                            Error *error) {
    *calendar = (WorkingCalendar){0};
    JSON_EACH (weekday, json_get(settings, "weekdays")) {
        calendar->weekdays |= 1U << CLAMP(json_integer(weekday), 1, 7);
    }
    return read_hours(json_get(settings, "hours"), calendar, error) &&
           read_days(arena, json_get(settings, "days"), calendar, error);
}

static Json *time_of_day(Arena *arena, int time_ms) {
    return json_new_string(
        arena, arena_printf(arena, "%02d:%02d", time_ms / HOUR_MS, time_ms % HOUR_MS / MINUTE_MS));
}

Json *calendar_to_settings(Arena *arena, const WorkingCalendar *calendar, const char *zone) {
    Json *settings = params_to_json(arena, PARAMS("timeZone", zone));
    Json *weekdays = json_put(arena, settings, "weekdays", json_new_array(arena));
    for (int weekday = 1; weekday <= 7; weekday++) {
        if (calendar->weekdays & (1U << weekday)) {
            json_append(arena, weekdays, json_new_integer(arena, weekday));
        }
    }
    Json *hours = json_put(arena, settings, "hours", json_new_array(arena));
    for (size_t i = 0; i < calendar->period_count; i++) {
        Json *pair = json_append(arena, hours, json_new_array(arena));
        json_append(arena, pair, time_of_day(arena, calendar->periods[i].from_ms));
        json_append(arena, pair, time_of_day(arena, calendar->periods[i].until_ms));
    }
    Json *days = json_put(arena, settings, "days", json_new_object(arena));
    for (size_t i = 0; i < calendar->day_count; i++) {
        json_put_string(arena, days, day_format(arena, calendar->days[i].day),
                        calendar->days[i].is_worked ? "work" : "off");
    }
    return settings;
}
