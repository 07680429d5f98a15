#include "backend/http/sheet_route.h"
#include "backend/people/calendar/calendar.h"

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
    {"POST", "/calendar/import", MAY_MANAGE_CALENDAR, TAKES_SHEET(calendar_import),
     .summary = "Add holidays and make-up days from a CSV or .xlsx file, all or nothing",
     .query = "{" IMPORT_QUERY ", year?: integer(1970..2199), " IMPORT_DATE_QUERY "}",
     .reply = "HolidayReport"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"DayKind", "'off'|'work'"},
    {"Calendar", "{timeZone?, serverTimeZone, weekdays: [integer], hours: [[string]],"
                 " days: map(DayKind), revision: integer, yearsWithoutHolidays: [integer]}"},
    {"HolidayReport", "{...SheetReport, days: map(DayKind)}"},
    {0},
};

const RouteTable calendar_routes = {
    .prefix = API_PREFIX, .tag = "People", .routes = ROUTES, .shapes = SHAPES};
