#include "backend/features/requests/statistics.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"GET", "/processes/{key}/statistics", MAY_OVERSEE_OWNED, .call = step_statistics,
     .summary = "Each step's decisions and waits in the requests of the period, and its open tasks",
     .query = "{from?: time, to?: time}",
     .reply = "{instances: integer, items: [{activityId, name?, finished: integer,"
              " rejected: integer, open: integer, averageWaitMs: integer,"
              " longestWaitMs: integer, longestWaitIn?, retired: boolean}]}",
     .flags = ROUTE_LONG},
    {0},
};

const RouteTable statistics_routes = {.prefix = API_PREFIX, .tag = "Processes", .routes = ROUTES};
