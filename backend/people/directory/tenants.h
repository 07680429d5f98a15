/* Tenants share a server and its database, and see nothing of each other. */
#pragma once

#include "backend/platform/query/listing.h"

#define FIRST_ADMIN "admin"

extern const ErrorType TENANT_NOT_FOUND;
extern const Listing TENANT_LIST;

/* Makes the tenant with its first user, who has every role. Fails with `already_exists`. */
bool tenant_create(Work *work, const char *id, const char *name, const char *admin_password,
                   Error *error);
/* From {id, name, adminPassword}. Fails with `tenant_exists`. */
Json *tenant_add(Work *work, const Json *input, Error *error);
/* From {id, name?, disabled?}. */
Json *tenant_change(Work *work, const Json *input, Error *error);
