#include "backend/features/requests/statistics.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"GET", "/processes/{key}/statistics", MAY_OVERSEE, .call = step_statistics,
     .summary = "Each step's decisions and waits, over the newest 10,000 requests of the period",
     .query = "{from?: time, to?: time}",
     .reply = "{instances: integer, items: [{activityId, name?, finished: integer,"
              " rejected: integer, open: integer, averageWaitMs: integer,"
              " longestWaitMs: integer}]}"},
    {0},
};

const RouteTable statistics_routes = {.prefix = API_PREFIX, .tag = "Processes", .routes = ROUTES};
