/* What a reverse proxy says is believed only if its address is in --trusted-proxy. */
#pragma once

#include "backend/http/request.h"

/* Sets the request's `is_from_proxy` and `client_address`. */
void proxy_identify_client(Request *request);
