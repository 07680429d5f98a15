/* A tenant's time zone and working calendar. */
#pragma once

#include "backend/platform/sheet/import.h"
#include "engine/base/working_time.h"

#define SUBJECT_CALENDAR "calendar"

enum {
    CALENDAR_DAYS_MAX = 10000,
};

typedef struct TenantTime {
    const char *zone; /* its own, or else the server's; NULL is UTC */
    WorkingCalendar calendar;
    const Json *settings; /* {timeZone, weekdays, hours, days} */
} TenantTime;

/* calendar_service.c. It stays valid as long as `arena`, and costs no query while nothing has
 * changed. */
const TenantTime *tenant_time_open(Server *server, Arena *arena, const char *tenant, Error *error);
/* From a row of id_calendar, or NULL for a tenant that has none. */
const TenantTime *tenant_time_from_row(const Server *server, Arena *arena, const Row *row);

/* settings.c. Fails with `field_invalid`. */
bool calendar_from_settings(Arena *arena, const Json *settings, WorkingCalendar *calendar,
                            Error *error);
/* In one spelling and order, so that two can be compared. */
Json *calendar_to_settings(Arena *arena, const WorkingCalendar *calendar, const char *zone);

/* calendar.c. Each gives the Calendar of the API. A member that is absent stays as it is. */
Json *calendar_fetch(Work *work, const Json *input, Error *error);
Json *calendar_save(Work *work, const Json *input, Error *error);
/* Its `days` are added to those that are there, and `usual` removes one. */
Json *calendar_change(Work *work, const Json *input, Error *error);

/* holiday_sheet.c. Adds the days of a spreadsheet. `options` is {dryRun?, encoding?, year?,
 * dateOrder?}. A wrong row fails a dry run too, with the first one's error. */
Importer calendar_import;
