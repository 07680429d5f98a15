#include "backend/http/route.h"
#include "backend/people/calendar/calendar.h"
#include "backend/platform/support/clock.h"
#include "designer-api/decision_trial.h"
#include "engine/definition/decision/dmn.h"

static Json *try_decisions(Work *work, const Json *input, Error *error) {
    const TenantTime *time =
        tenant_time_open(work->server, work->arena, work->caller.tenant, error);
    if (!time) {
        return NULL;
    }
    DecisionTrial trial = {json_get_string(input, "xml"), json_get(input, "inputs"), clock_now_ms(),
                           time->zone, work->language};
    return decision_trial_run(work->arena, &trial, error);
}

static const Route ROUTES[] = {
    {"POST", "/decisions/try", MAY_DESIGN, .call = try_decisions,
     .summary = "Evaluate every decision of a DMN file. One that fails is null",
     .body = "{xml, inputs?: object}",
     .reply = "{results: object, messages: [{...Error, decision}]}",
     .body_bytes_max = DMN_BYTES_MAX + JSON_BODY_BYTES_MAX},
    {0},
};

const RouteTable decision_routes = {.prefix = API_PREFIX, .tag = "Models", .routes = ROUTES};
