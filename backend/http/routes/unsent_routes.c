#include "backend/features/unsent/unsent.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"GET", "/unsent-requests", ACCESS_SIGNED_IN, .call = unsent_list,
     .summary = "The requests that I have saved and not submitted", .query = "{key?}",
     .reply = "page(UnsentSummary)"},
    {"GET", "/unsent-requests/{id}", ACCESS_SIGNED_IN, .call = unsent_fetch,
     .summary = "One of them, with its data", .reply = "UnsentRequest"},
    {"PUT", "/unsent-requests/{id}", ACCESS_SIGNED_IN, .act = unsent_save,
     .summary = "Save one, under an id of my choice",
     .body = "{key: string(200), name?: string(255), businessKey?: string(255),"
             " applicant?: string(128), department?: string(128), variables: object}"},
    {"DELETE", "/unsent-requests/{id}", ACCESS_SIGNED_IN, .act = unsent_delete,
     .summary = "Discard one, if it is there"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"UnsentSummary", "{id, key, processName?, name?, businessKey?, savedAt: time}"},
    {"UnsentRequest", "{...UnsentSummary, applicant?, department?, variables: object}"},
    {0},
};

const RouteTable unsent_routes = {
    .prefix = API_PREFIX, .tag = "Processes", .routes = ROUTES, .shapes = SHAPES};
