/* POST /process-messages also answers without the API's prefix. */
#include "backend/features/messages/message_routes.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"POST", "/process-messages", MAY_SEND_MESSAGES, send_message, .flags = ROUTE_UNLISTED},
    {0},
};

const RouteTable bare_message_routes = {.prefix = "", .routes = ROUTES, .is_unlisted = true};
