#include "backend/features/audit/settings_log.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"GET", "/audit-log", MAY_AUDIT, .listing = &SETTINGS_LOG,
     .summary = "Changes to users, roles, models and other settings, newest first",
     .query = "{kind?, subject?, actor?, from?: time, to?: time}",
     .reply = "page({id, at: time, actor?, via?, action, subject?, details?: object})"},
    {0},
};

const RouteTable audit_log_routes = {.prefix = API_PREFIX, .tag = "Audit", .routes = ROUTES};
