/* Who is asking. */
#pragma once

#include "engine/base/base.h"

/* In characters: the id of a tenant, user, group or department, and the name of any. */
#define IDENTITY_ID_MAX 128
#define IDENTITY_NAME_MAX 255

typedef struct Caller {
    const char *tenant;
    const char *user; /* NULL for the server itself, and on a public route */
    const char *name;
    unsigned roles; /* only access/ tests them; none while a service acts as a user */
    List groups;
    List stewardships;       /* see access/stewards.h; only on a route */
    const char *via;         /* the service that acts as `user`, by Backflow-User; or NULL */
    const char *token;       /* that they presented; NULL after a password or a proxy's word */
    bool is_service_account; /* `user` is a program, not a person */
} Caller;
