#include "backend/access/permission.h"

#include "backend/platform/server/server.h"

typedef struct Grant {
    const char *name;       /* in GET /me */
    unsigned roles;         /* any of them brings it */
    unsigned powers;        /* in the engine, on every route */
    unsigned powers_in_use; /* only in what is done under this permission */
} Grant;

static const Grant GRANTS[PERMISSIONS_END] = {
    [ACCESS_OPERATOR] = {"operate", .roles = ROLE_ADMIN},

    [MAY_SEE_ALL_REQUESTS] = {"seeAllRequests", .roles = ROLE_ADMIN | ROLE_AUDITOR | ROLE_SERVICE},
    [MAY_ADD_TO_ANY_REQUEST] = {"addToAnyRequest", .roles = ROLE_ADMIN | ROLE_SERVICE},
    [MAY_SEE_ALL_PROCESSES] = {"seeAllProcesses", .roles = ROLES_ALL},
    [MAY_START_ANY_PROCESS] = {"startAnyProcess", .roles = ROLE_ADMIN | ROLE_SERVICE},
    [MAY_SET_VARIABLES] = {"setVariables", .roles = ROLE_ADMIN | ROLE_SERVICE,
                           .powers = POWER_SET_VARIABLES},
    [MAY_MEND_REQUESTS] = {"mendRequests", .roles = ROLE_ADMIN, .powers = POWERS_OF_ADMIN},
    [MAY_OVERSEE] = {"oversee", .roles = ROLE_ADMIN | ROLE_AUDITOR},
    [MAY_AUDIT] = {"audit", .roles = ROLE_ADMIN | ROLE_AUDITOR},
    [MAY_ERASE_HISTORY] = {"eraseHistory", .roles = ROLE_ADMIN},

    [MAY_DESIGN] = {"design", .roles = ROLE_DESIGNER},
    [MAY_READ_MODELS] = {"readModels", .roles = ROLE_DESIGNER | ROLE_AUDITOR | ROLE_ADMIN},
    [MAY_SUBMIT_MODELS] = {"submitModels", .roles = ROLE_DESIGNER | ROLE_ADMIN},
    [MAY_PUBLISH] = {"publish", .roles = ROLE_DESIGNER},
    [MAY_IMPORT_MODELS] = {"importModels", .roles = ROLE_ADMIN},
    [MAY_SUSPEND_MODELS] = {"suspendModels", .roles = ROLE_ADMIN},

    [MAY_MANAGE_PEOPLE] = {"managePeople", .roles = ROLE_ADMIN},
    [MAY_MANAGE_TOKENS] = {"manageTokens", .roles = ROLE_ADMIN},
    [MAY_ACT_AS_OTHERS] = {"actAsOthers", .roles = ROLE_SERVICE},

    [MAY_LIST_ENDPOINTS] = {"listEndpoints", .roles = ROLE_ADMIN | ROLE_DESIGNER},
    [MAY_MANAGE_INTEGRATION] = {"manageIntegration", .roles = ROLE_ADMIN},
    [MAY_SEND_MESSAGES] = {"sendMessages", .roles = ROLE_SERVICE},
    [MAY_REVIEW_MESSAGES] = {"reviewMessages", .roles = ROLE_ADMIN | ROLE_SERVICE},
    [MAY_WORK_ON_JOBS] = {"workOnJobs", .roles = ROLE_SERVICE},
    [MAY_MEND_JOBS] = {"mendJobs", .roles = ROLE_ADMIN},
    [MAY_END_JOBS] = {"endJobs", .roles = ROLE_ADMIN | ROLE_SERVICE,
                      .powers_in_use = POWERS_OF_PROGRAM},
    [MAY_USE_FLOWABLE_API] = {"useFlowableApi", .roles = ROLE_SERVICE,
                              .powers_in_use = POWERS_OF_PROGRAM},
    [MAY_READ_METRICS] = {"readMetrics", .roles = ROLE_ADMIN | ROLE_AUDITOR | ROLE_SERVICE},
};

static Grant grant_of(Permission permission) {
    g_assert(permission >= ACCESS_PUBLIC && permission < PERMISSIONS_END);
    return GRANTS[permission];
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

List access_permission_names(Arena *arena, const Caller *caller) {
    List names = {0};
    for (Permission permission = ACCESS_OPERATOR; permission < PERMISSIONS_END; permission++) {
        if (access_allows(caller, permission)) {
            list_append(arena, &names, GRANTS[permission].name);
        }
    }
    return names;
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
    return (Actor){sender->user, sender->groups, .powers = POWERS_OF_PROGRAM};
}
