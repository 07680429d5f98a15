/* Tenants share a server and its database, and see nothing of each other. */
#pragma once

#include "backend/platform/server/work.h"

#define FIRST_ADMIN "admin"

/* Makes the tenant with its first user, who has every role. Fails with `already_exists`. */
bool tenant_create(Work *work, const char *id, const char *name, const char *admin_password,
                   Error *error);
