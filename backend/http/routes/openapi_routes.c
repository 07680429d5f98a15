#include "backend/http/openapi.h"

static Json *describe_api(Work *work, const Json *input G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    return openapi_document(work->arena, work->server->parts->routes);
}

static const Route ROUTES[] = {
    {"GET", "/openapi.json", ACCESS_PUBLIC, .call = describe_api, .summary = "This document",
     .reply = "object"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Error", "{code, message, hint?, params: object}"},
    /* An import with wrong rows fails with its report. */
    {"Failure", "{error: Error}|{...SheetReport, error: Error, ...}"},
    {0},
};

const RouteTable openapi_routes = {
    .prefix = API_PREFIX, .tag = "Operations", .routes = ROUTES, .shapes = SHAPES};
