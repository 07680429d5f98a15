/* Personal notices through a tenant's providers. */
#pragma once

#include "backend/delivery/endpoints/endpoint.h"

/* Followed by the provider's id. No registered endpoint can have such a name. */
#define CHAT_ENDPOINT_PREFIX "#chat:"

Endpoint *chat_endpoint(Arena *arena, const char *provider, bool sends_notices);
