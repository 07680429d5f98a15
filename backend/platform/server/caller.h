/* Who is asking. */
#pragma once

#include "engine/base/base.h"

enum {
    /* In characters: the id of a tenant, user, group or department, and the name of any. */
    IDENTITY_ID_MAX = 128,
    IDENTITY_NAME_MAX = 255,
};

typedef enum Role {
    ROLE_DESIGNER = 1 << 0,
    ROLE_AUDITOR = 1 << 1,
    ROLE_ADMIN = 1 << 2,
    ROLE_SERVICE = 1 << 3,
    ROLES_ALL = (1 << 4) - 1,
} Role;

typedef struct Caller {
    const char *tenant;
    const char *user; /* NULL for the server itself, and on a public route */
    const char *name;
    unsigned roles; /* none while a service acts as a user */
    List groups;
    const char *via;         /* the service that acts as `user`, by Backflow-User; or NULL */
    const char *token;       /* that they presented; NULL after a password or a proxy's word */
    bool is_service_account; /* `user` is a program, not a person */
} Caller;

/* Whether the caller has any of `roles`. No role implies another. */
static inline bool caller_has(const Caller *caller, unsigned roles) {
    return (caller->roles & roles) != 0;
}

/* Fails with 403 `role_required` unless the caller has one of `roles`. */
bool caller_require(const Caller *caller, unsigned roles, Error *error);
/* For what concerns the whole server. Fails with 403 `default_tenant_required`. */
bool caller_require_default_tenant(const Caller *caller, Error *error);

List role_names(Arena *arena, unsigned roles);
/* 0 for an unknown name. */
unsigned role_from_name(const char *name);
