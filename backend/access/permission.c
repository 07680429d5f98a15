#include "backend/access/permission.h"

#include "backend/server/server.h"

typedef struct Grant {
    unsigned roles;         /* any of them brings it */
    unsigned powers;        /* in the engine, on every route */
    unsigned powers_in_use; /* only in what is done under this permission */
} Grant;

static const Grant GRANTS[PERMISSIONS_END] = {
    [ACCESS_OPERATOR] = {ROLE_ADMIN},

    [MAY_SEE_ALL_REQUESTS] = {ROLE_ADMIN | ROLE_AUDITOR | ROLE_SERVICE},
    [MAY_ADD_TO_ANY_REQUEST] = {ROLE_ADMIN | ROLE_SERVICE},
    [MAY_SEE_ALL_PROCESSES] = {ROLES_ALL},
    [MAY_START_ANY_PROCESS] = {ROLE_ADMIN | ROLE_SERVICE},
    [MAY_SET_VARIABLES] = {ROLE_ADMIN | ROLE_SERVICE, POWER_SET_VARIABLES},
    [MAY_MEND_REQUESTS] = {ROLE_ADMIN, POWERS_OF_ADMIN},
    [MAY_OVERSEE] = {ROLE_ADMIN | ROLE_AUDITOR},
    [MAY_AUDIT] = {ROLE_ADMIN | ROLE_AUDITOR},
    [MAY_ERASE_HISTORY] = {ROLE_ADMIN},

    [MAY_DESIGN] = {ROLE_DESIGNER},
    [MAY_READ_MODELS] = {ROLE_DESIGNER | ROLE_AUDITOR | ROLE_ADMIN},
    [MAY_SUBMIT_MODELS] = {ROLE_DESIGNER | ROLE_ADMIN},
    [MAY_PUBLISH] = {ROLE_DESIGNER},
    [MAY_IMPORT_MODELS] = {ROLE_ADMIN},
    [MAY_SUSPEND_MODELS] = {ROLE_ADMIN},

    [MAY_MANAGE_PEOPLE] = {ROLE_ADMIN},
    [MAY_MANAGE_TOKENS] = {ROLE_ADMIN},
    [MAY_ACT_AS_OTHERS] = {ROLE_SERVICE},

    [MAY_LIST_ENDPOINTS] = {ROLE_ADMIN | ROLE_DESIGNER},
    [MAY_MANAGE_INTEGRATION] = {ROLE_ADMIN},
    [MAY_SEND_MESSAGES] = {ROLE_SERVICE},
    [MAY_REVIEW_MESSAGES] = {ROLE_ADMIN | ROLE_SERVICE},
    [MAY_WORK_ON_JOBS] = {ROLE_SERVICE},
    [MAY_MEND_JOBS] = {ROLE_ADMIN},
    [MAY_END_JOBS] = {ROLE_ADMIN | ROLE_SERVICE, .powers_in_use = POWERS_OF_PROGRAM},
    [MAY_USE_FLOWABLE_API] = {ROLE_SERVICE, .powers_in_use = POWERS_OF_PROGRAM},
    [MAY_READ_METRICS] = {ROLE_ADMIN | ROLE_AUDITOR | ROLE_SERVICE},
};

static Grant grant_of(Permission permission) {
    return permission < ACCESS_PUBLIC ? (Grant){.roles = permission} : GRANTS[permission];
}

bool access_allows(const Caller *caller, Permission permission) {
    if (permission == ACCESS_PUBLIC || permission == ACCESS_SIGNED_IN) {
        return true;
    }
    return caller_has(caller, grant_of(permission).roles) &&
           (permission != ACCESS_OPERATOR || string_equals(caller->tenant, DEFAULT_TENANT));
}

bool access_require(const Caller *caller, Permission permission, Error *error) {
    return access_allows(caller, permission) ||
           (caller_require(caller, grant_of(permission).roles, error) &&
            caller_require_default_tenant(caller, error));
}

List access_role_names(Arena *arena, Permission permission) {
    return role_names(arena, grant_of(permission).roles);
}

Actor access_actor(const Caller *caller) {
    bool is_program =
        !caller->user || (caller->is_service_account && caller_has(caller, ROLE_SERVICE));
    Actor actor = {caller->user, caller->groups, is_program ? POWERS_OF_PROGRAM : 0};
    for (size_t i = 0; i < G_N_ELEMENTS(GRANTS); i++) {
        actor.powers |= caller_has(caller, GRANTS[i].roles) ? GRANTS[i].powers : 0;
    }
    return actor;
}

Actor access_actor_using(const Caller *caller, Permission permission) {
    Actor actor = access_actor(caller);
    actor.powers |= access_allows(caller, permission) ? grant_of(permission).powers_in_use : 0;
    return actor;
}

Actor access_actor_on_behalf(const Caller *sender) {
    return (Actor){sender->user, sender->groups, POWERS_OF_PROGRAM};
}
