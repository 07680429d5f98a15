#include <criterion/criterion.h>

#include "engine/base/time.h"

static Arena *arena;

static void set_up(void) {
    arena = arena_new();
}

static void tear_down(void) {
    arena_free(arena);
}

TestSuite(time, .init = set_up, .fini = tear_down);

Test(time, dates_in_the_spellings_that_people_use) {
    static const char *const rows[][2] = {
        {"2026-01-31T08:00:00.123456Z", "2026-01-31T08:00:00.123Z"},
        {"2026-01-31T08:00:00.5+0100", "2026-01-31T07:00:00.500Z"},
        {"2026-01-31T08:00-03:30", "2026-01-31T11:30:00.000Z"},
        {"20260131T080000Z", "2026-01-31T08:00:00.000Z"},
        {"2026-01-31T08", "2026-01-31T00:00:00.000Z"},
        {" 2026-01-31 08:05:09 ", "2026-01-31T00:05:09.000Z"},
        {"2026/1/31 8:05", "2026-01-31T00:05:00.000Z"},
        {"2026年1月31日", "2026-01-30T16:00:00.000Z"},
        {"2026-02", "2026-01-31T16:00:00.000Z"},
        {"1969-12-31T23:59:59.250Z", "1969-12-31T23:59:59.250Z"},
        {"2030-032", "2030-01-31T16:00:00.000Z"},
        {"2028-366T08:00Z", "2028-12-31T08:00:00.000Z"},
        {"2030-366", "time_invalid"},
        {"2030-000", "time_invalid"},
        {"2030/032", "time_invalid"},
        {"2030-07-01T08:00:00+02:00[Europe/Berlin]", "2030-07-01T06:00:00.000Z"},
        {"2030-01-01T08:00[Europe/Berlin]", "2030-01-01T07:00:00.000Z"},
        {"2030-07-01T08:00+02:00[Europe/Nowhere]", "time_invalid"},
        {"2026-02-30", "time_invalid"},
        {"2026-13-01", "time_invalid"},
        {"01/02/2026", "time_invalid"},
        {"2026-01-31T25:00", "time_invalid"},
        {"2026-01-31T08:00+", "time_invalid"},
        {"1711111111", "time_invalid"},
        {"", "time_invalid"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Error error = {.arena = arena};
        int64_t instant_ms = 0;
        const char *outcome = time_parse(rows[i][0], "Asia/Shanghai", &instant_ms, &error)
                                  ? time_format(arena, instant_ms)
                                  : error.type->code;
        cr_expect_str_eq(outcome, rows[i][1], "%s gave %s", rows[i][0], outcome);
    }
}

Test(time, zones_are_names_and_never_paths) {
    cr_expect(time_zone_exists("Europe/Berlin"));
    cr_expect_not(time_zone_exists("Mars/Olympus"));
    cr_expect_not(time_zone_exists("/usr/share/zoneinfo/UTC"));
    cr_expect_not(time_zone_exists("../zoneinfo/UTC"));
}

typedef struct Row {
    TimerKind kind;
    const char *text;
    const char *firings; /* the first three, in UTC and without the year; or the error */
} Row;

static const char *firings_of(Row row, const char *zone, const char *set_at) {
    Error error = {.arena = arena};
    int64_t due_at_ms = 0;
    cr_assert(time_parse(set_at, NULL, &due_at_ms, &error));
    List firings = {0};
    for (int fired = 0; fired < 3 && due_at_ms; fired++) {
        if (!timer_next_due(row.kind, row.text, zone, due_at_ms, fired, &due_at_ms, &error)) {
            return error.type->code;
        }
        if (due_at_ms) {
            list_append(arena, &firings,
                        arena_copy_bytes(arena, time_format(arena, due_at_ms) + 5, 11));
        }
    }
    return strings_join(arena, firings, " ");
}

static void expect_firings(const char *zone, const char *set_at, const Row *rows) {
    for (; rows->text; rows++) {
        const char *firings = firings_of(*rows, zone, set_at);
        cr_expect_str_eq(firings, rows->firings, "%s gave %s", rows->text, firings);
    }
}

#define ROWS(...) ((const Row[]){__VA_ARGS__, {0}})

Test(time, durations_and_dates_fire_once) {
    expect_firings(
        NULL, "2026-01-31T08:00",
        ROWS({TIMER_DURATION, "PT5M", "01-31T08:05"}, {TIMER_DURATION, "P1DT2H", "02-01T10:00"},
             {TIMER_DURATION, " p1m ", "02-28T08:00"}, {TIMER_DURATION, "P2W", "02-14T08:00"},
             {TIMER_DURATION, "PT1.5H", "01-31T09:30"}, {TIMER_DURATION, "PT0S", "01-31T08:00"},
             {TIMER_DATE, "2026-03-01T12", "03-01T12:00"}, {TIMER_DATE, "P1D", "02-01T08:00"},
             {TIMER_DURATION, "P", "timer_invalid"}, {TIMER_DURATION, "P1DT", "timer_invalid"},
             {TIMER_DURATION, "P5H", "timer_invalid"}, {TIMER_DURATION, "PT5", "timer_invalid"},
             {TIMER_DURATION, "PT1S1H", "timer_invalid"}, {TIMER_DATE, "soon", "timer_invalid"},
             {TIMER_DURATION, "P9999Y", "timer_invalid"},
             {TIMER_DURATION, "PT999999999999H", "timer_invalid"}));
}

Test(time, repeats) {
    expect_firings(
        NULL, "2026-01-31T08:00",
        ROWS({TIMER_CYCLE, "R2/PT10H", "01-31T18:00 02-01T04:00"}, {TIMER_CYCLE, "R0/PT1H", ""},
             {TIMER_CYCLE, "R/P1D", "02-01T08:00 02-02T08:00 02-03T08:00"},
             {TIMER_CYCLE, "R/PT1H/2026-01-31T10:30", "01-31T09:00 01-31T10:00"},
             {TIMER_CYCLE, "R2/2026-03-01T01:00+01:00[Europe/Berlin]/P1D",
              "03-01T00:00 03-02T00:00"},
             {TIMER_CYCLE, "R2/2026-03-01/P1D", "03-01T00:00 03-02T00:00"},
             {TIMER_CYCLE, "R/2020-01-31/P1M", "02-28T00:00 03-31T00:00 04-30T00:00"},
             {TIMER_CYCLE, "R2/2026-03-01/2026-03-03", "03-01T00:00 03-03T00:00"},
             {TIMER_CYCLE, "R3/2020-01-01/P1D", ""}, {TIMER_CYCLE, "R/PT0S", "timer_invalid"},
             {TIMER_CYCLE, "R3", "timer_invalid"}, {TIMER_CYCLE, "Rx/PT1H", "timer_invalid"},
             {TIMER_CYCLE, "", "timer_invalid"}));
}

Test(time, cron) {
    expect_firings(NULL, "2026-01-31T08:00", /* a Saturday */
                   ROWS({TIMER_CYCLE, "0 0/20 * * * ?", "01-31T08:20 01-31T08:40 01-31T09:00"},
                        {TIMER_CYCLE, "0 0 9 ? * mon-fri", "02-02T09:00 02-03T09:00 02-04T09:00"},
                        {TIMER_CYCLE, "0 0 7 ? * FRI-SUN", "02-01T07:00 02-06T07:00 02-07T07:00"},
                        {TIMER_CYCLE, "0 0 0 L * ?", "02-28T00:00 03-31T00:00 04-30T00:00"},
                        {TIMER_CYCLE, "0 0 0 L-1 * ?", "02-27T00:00 03-30T00:00 04-29T00:00"},
                        {TIMER_CYCLE, "0 0 0 LW * ?", "02-27T00:00 03-31T00:00 04-30T00:00"},
                        {TIMER_CYCLE, "0 0 0 1W 2,8 ? 2026", "02-02T00:00 08-03T00:00"},
                        {TIMER_CYCLE, "0 0 0 ? * 6#3", "02-20T00:00 03-20T00:00 04-17T00:00"},
                        {TIMER_CYCLE, "0 0 0 ? * 6L", "02-27T00:00 03-27T00:00 04-24T00:00"},
                        {TIMER_CYCLE, "0 0 0 30 FEB ?", ""},
                        {TIMER_CYCLE, "0 9 * * *", "timer_invalid"},
                        {TIMER_CYCLE, "0 0 24 * * ?", "timer_invalid"},
                        {TIMER_CYCLE, "0 0/0 * * * ?", "timer_invalid"},
                        {TIMER_CYCLE, "0 0 0 1 * MON", "timer_invalid"}));
}

Test(time, days_follow_the_clock_when_it_goes_forward) {
    expect_firings("Europe/Berlin", "2026-03-28T08:00",
                   ROWS({TIMER_DURATION, "P1D", "03-29T07:00"},
                        {TIMER_DURATION, "PT24H", "03-29T08:00"},
                        {TIMER_CYCLE, "0 30 2 * * ?", "03-29T01:00 03-30T00:30 03-31T00:30"}));
}

Test(time, the_first_and_the_last_instant_have_all_their_digits) {
    cr_expect_str_eq(time_format(arena, INT64_MIN), "0001-01-01T00:00:00.000Z");
    cr_expect_str_eq(time_format(arena, 7), "1970-01-01T00:00:00.007Z");
    cr_expect_str_eq(time_format(arena, INT64_MAX), "9999-12-31T23:59:59.999Z");
}
