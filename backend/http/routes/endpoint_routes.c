#include "backend/delivery/endpoints/admin.h"
#include "backend/delivery/endpoints/settings.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"GET", "/endpoints", MAY_LIST_ENDPOINTS, .listing = &ENDPOINTS,
     .summary = "List the endpoints; a designer gets only their names",
     .reply = "page(Endpoint|{name})"},
    {"GET", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, .call = endpoint_get,
     .summary = "Get an endpoint", .reply = "Endpoint"},
    {"PUT", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, .call = endpoint_save,
     .summary = "Register or change an endpoint; a new secret is shown this once",
     .body = "EndpointSettings", .reply = "Endpoint"},
    {"PATCH", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, .call = endpoint_change,
     .summary = "Change the settings that are given; a header that is null is removed",
     .body = "EndpointSettings", .reply = "Endpoint"},
    {"DELETE", "/endpoints/{name}", MAY_MANAGE_INTEGRATION, .act = endpoint_delete,
     .summary = "Remove an endpoint"},
    {"POST", "/endpoints/{name}/test", MAY_MANAGE_INTEGRATION, .call = endpoint_try,
     .summary = "Send an endpoint a test event now", .reply = "DeliveryTrial", .flags = ROUTE_LONG},
    {"GET", "/integration", MAY_MANAGE_INTEGRATION, .call = integration_describe,
     .summary = "The event types, and the brokers that this server is set up with",
     .reply = "{eventTypes: [string], brokers: [Broker]}"},
    {"GET", "/mail", MAY_MANAGE_INTEGRATION, .call = mail_describe,
     .summary = "Whether mail is set up, and how much is still to be sent",
     .reply = "{setUp: boolean, pending: integer, dead: integer, error?: DeliveryError}"},
    {"POST", "/mail/test", MAY_MANAGE_INTEGRATION, .call = mail_try,
     .summary = "Send me a test mail now", .reply = "DeliveryTrial", .flags = ROUTE_LONG},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Endpoint", "{name, url?, broker?, destination?, events: [string], headerNames: [string],"
                 " timeoutMs: integer, paused: boolean, pending: integer, dead: integer,"
                 " error?: DeliveryError, secret?}"},
    {"EndpointSettings", ENDPOINT_SETTINGS},
    {"Broker", "{name, kind: 'rabbitmq'|'kafka', source?, connected?: boolean}"},
    {"DeliveryTrial", "{accepted: boolean, error?: DeliveryError}"},
    {"DeliveryError", "{code, message, hint?, params?: object}"},
    {0},
};

const RouteTable endpoint_routes = {
    .prefix = API_PREFIX, .tag = "Endpoints", .routes = ROUTES, .shapes = SHAPES};
