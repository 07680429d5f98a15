#include "backend/people/calendar/calendar.h"

#include "backend/people/directory/organisation.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

enum {
    /* People plan this far ahead, and the next year's holidays are announced by then. */
    DAYS_AHEAD = 45,
};

static int year_of(Arena *arena, int day) {
    return (int)g_ascii_strtoll(day_format(arena, day), NULL, 10);
}

static bool has_holidays(const WorkingCalendar *calendar, int year) {
    int first = day_of(year, 1, 1);
    int last = day_of(year, 12, 31);
    for (size_t i = 0; i < calendar->day_count; i++) {
        SpecialDay special = calendar->days[i];
        if (!special.is_worked && special.day >= first && special.day <= last) {
            return true;
        }
    }
    return false;
}

static Json *show(const Work *work, const TenantTime *time) {
    Arena *arena = work->arena;
    Json *shown = json_copy(arena, time->settings);
    const char *server_zone = work->server->options.time_zone;
    json_put_string(arena, shown, "serverTimeZone", server_zone ? server_zone : "UTC");
    json_put_integer(arena, shown, "revision", time->calendar.revision);
    Json *years = json_put(arena, shown, "yearsWithoutHolidays", json_new_array(arena));
    int today = (int)(wall_time_of(clock_now_ms(), time->zone) / DAY_MS);
    for (int year = year_of(arena, today); year <= year_of(arena, today + DAYS_AHEAD); year++) {
        if (!has_holidays(&time->calendar, year)) {
            json_append(arena, years, json_new_integer(arena, year));
        }
    }
    return shown;
}

Json *calendar_fetch(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    const TenantTime *time =
        tenant_time_open(work->server, work->arena, work->caller.tenant, error);
    return time ? show(work, time) : NULL;
}

static const TenantTime *read_locked(Work *work, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO id_calendar (tenant, revision, document) VALUES (%s, 0, '{}')"
                      " ON DUPLICATE KEY UPDATE revision = revision RETURNING revision, document",
                      work->caller.tenant);
    const Result *result = work_write(work, sql, error);
    return result ? tenant_time_from_row(work->server, work->arena, result_row(result)) : NULL;
}

static GHashTable *kinds_by_date(Arena *arena, const Json *days) {
    GHashTable *kinds = arena_string_map(arena);
    JSON_EACH (day, days) {
        g_hash_table_insert(kinds, day->string, (char *)json_string(day));
    }
    return kinds;
}

static Json *merged_days(Arena *arena, const Json *days, const Json *changes) {
    GHashTable *changed = kinds_by_date(arena, changes);
    Json *merged = json_new_object(arena);
    JSON_EACH (day, days) {
        if (!g_hash_table_contains(changed, day->string)) {
            json_put_copy(arena, merged, day->string, day);
        }
    }
    JSON_EACH (day, changes) {
        if (!string_equals(json_string(day), "usual")) {
            json_put_copy(arena, merged, day->string, day);
        }
    }
    return merged;
}

/* Adds the days of `days` that are otherwise in `other`, as {date: {from, to}}. */
static void add_changed_days(Arena *arena, Json *changes, const Json *days, const Json *other,
                             bool are_new) {
    GHashTable *others = kinds_by_date(arena, other);
    JSON_EACH (day, days) {
        const char *was = g_hash_table_lookup(others, day->string);
        if (are_new ? !string_equals(was, json_string(day)) : !was) {
            json_put(arena, changes, day->string,
                     params_to_json(arena, PARAMS("from", are_new ? was : json_string(day), "to",
                                                  are_new ? json_string(day) : NULL)));
        }
    }
}

static Json *describe_changes(Arena *arena, const Json *before, const Json *after) {
    Json *without_days = json_copy(arena, after);
    json_remove(without_days, "days");
    Json *changes = changes_between(arena, before, without_days);
    changes = changes ? changes : json_new_object(arena);
    add_changed_days(arena, changes, json_get(after, "days"), json_get(before, "days"), true);
    add_changed_days(arena, changes, json_get(before, "days"), json_get(after, "days"), false);
    return changes;
}

static bool read_zone(const Json *input, const char **zone, Error *error) {
    if (!json_get(input, "timeZone")) {
        return true;
    }
    *zone = json_get_string(input, "timeZone");
    *zone = string_is_empty(*zone) ? NULL : *zone;
    return time_zone_exists(*zone) ||
           field_refuse("timeZone",
                        (Text){"a time zone such as Asia/Shanghai", "时区，如 Asia/Shanghai"},
                        error);
}

static Json *update(Work *work, const Json *input, bool merges_days, Error *error) {
    Arena *arena = work->arena;
    const TenantTime *before = read_locked(work, error);
    const char *zone = before ? json_get_string(before->settings, "timeZone") : NULL;
    if (!before || !read_zone(input, &zone, error)) {
        return NULL;
    }
    Json *wanted = json_new_object(arena);
    for (const char *const *name = PARAMS("weekdays", "hours", "days"); *name; name++) {
        const Json *source = json_is_null(json_get(input, *name)) ? before->settings : input;
        json_put_copy(arena, wanted, *name, json_get(source, *name));
    }
    if (merges_days) {
        json_set(arena, wanted, "days",
                 merged_days(arena, json_get(before->settings, "days"), json_get(input, "days")));
    }
    TenantTime after = {.zone = zone ? zone : work->server->options.time_zone};
    if (!calendar_from_settings(arena, wanted, &after.calendar, error)) {
        return NULL;
    }
    after.settings = calendar_to_settings(arena, &after.calendar, zone);
    Json *changes = describe_changes(arena, before->settings, after.settings);
    if (!json_first(changes)) {
        return show(work, before);
    }
    after.calendar.revision = before->calendar.revision + 1;
    json_put_integer(arena, changes, "revision", after.calendar.revision);
    work_announce(work, SUBJECT_CALENDAR);
    Sql *sql =
        sql_of(arena, "UPDATE id_calendar SET revision = %d, document = %s WHERE tenant = %s",
               after.calendar.revision, json_print(arena, after.settings), work->caller.tenant);
    return work_write(work, sql, error) &&
                   audit_log_add(work, "calendar.changed", work->caller.tenant, changes, error)
               ? show(work, &after)
               : NULL;
}

Json *calendar_save(Work *work, const Json *input, Error *error) {
    return update(work, input, false, error);
}

Json *calendar_change(Work *work, const Json *input, Error *error) {
    return update(work, input, true, error);
}
