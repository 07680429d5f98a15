/* Which addresses a tenant's endpoints and providers may call. */
#pragma once

#include "backend/platform/server/options.h"
#include "backend/platform/support/network.h"

extern const ErrorType ADDRESS_NOT_ALLOWED;

/* Whether it is kept from the server's own networks. The default tenant is the operator's. */
bool access_confines(const char *tenant);
/* Nobody reaches a link-local address: a cloud's machines hand out their credentials there. */
bool access_may_reach(const Options *options, const char *tenant, Address address);
