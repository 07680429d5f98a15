#include "backend/http/route.h"
#include "backend/people/calendar/calendar.h"

static bool take_sheet(Request *request, Error *error) {
    /* With `dryRun` misspelt, the file would be written. */
    bool is_known =
        fields_only(request->query, PARAMS("dryRun", "encoding", "year", "dateOrder"), error);
    const Json *input = is_known ? request_input(request, error) : NULL;
    const Json *report = input ? calendar_import(request->work, request->body, input, error) : NULL;
    return report && reply_json(request, 200, report);
}

/* Members of the type `any` are ignored, so that what was fetched can be sent back. */
#define SETTINGS_WITH(day)                                                                         \
    "{timeZone?: string(64), weekdays?: [integer(1..7)](1..7), hours?: [[string](2..2)](1..8),"    \
    " days?: map(" day "), serverTimeZone?: any, revision?: any, yearsWithoutHolidays?: any}"

static const Route ROUTES[] = {
    {"GET", "/calendar", ACCESS_SIGNED_IN, .call = calendar_fetch,
     .summary = "The tenant's time zone and working calendar", .reply = "Calendar"},
    {"PUT", "/calendar", MAY_MANAGE_CALENDAR, .call = calendar_save,
     .summary = "Replace the members that are given", .body = SETTINGS_WITH("DayKind"),
     .reply = "Calendar"},
    {"PATCH", "/calendar", MAY_MANAGE_CALENDAR, .call = calendar_change,
     .summary = "The same, but keep the days that are not named; `usual` removes one",
     .body = SETTINGS_WITH("'off'|'work'|'usual'"), .reply = "Calendar"},
    {"POST", "/calendar/import", MAY_MANAGE_CALENDAR, take_sheet,
     .summary = "Add holidays and make-up days from a CSV file, all or nothing",
     .query = "{dryRun?: boolean, encoding?, year?: integer(1970..2199),"
              " dateOrder?: 'dayFirst'|'monthFirst'}",
     .body = "file(text/csv)", .reply = "HolidayReport"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"DayKind", "'off'|'work'"},
    {"Calendar", "{timeZone?, serverTimeZone, weekdays: [integer], hours: [[string]],"
                 " days: map(DayKind), revision: integer, yearsWithoutHolidays: [integer]}"},
    {"HolidayReport", "{days: map(DayKind), ignoredColumns: [string]}"},
    {0},
};

const RouteTable calendar_routes = {
    .prefix = API_PREFIX, .tag = "People", .routes = ROUTES, .shapes = SHAPES};
