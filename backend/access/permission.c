#include "backend/access/permission.h"

#include "backend/access/stewards.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/users.h"

static const ErrorType ROLE_REQUIRED = {
    "role_required",
    ERROR_FORBIDDEN,
    {"This needs the role {roles}.", "此操作需要 {roles} 角色。"},
    {"Ask an admin for it.", "请联系管理员授予该角色。"}};

static const ErrorType DEFAULT_TENANT_REQUIRED = {
    "default_tenant_required",
    ERROR_FORBIDDEN,
    {"This concerns the whole server, so only users of the default tenant may do it.",
     "此操作涉及整个服务器，只有默认租户的用户可以执行。"},
    {"Ask whoever runs the server.", "请联系服务器的运维人员。"}};

typedef struct Grant {
    const char *name;       /* in GET /me */
    unsigned roles;         /* any of them brings it */
    unsigned powers;        /* in the engine, on every route */
    unsigned powers_in_use; /* only in what is done under this permission */
    Standing standing;      /* in any process, it brings it too */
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
    [MAY_MEND_OWNED] = {"mendOwned", .roles = ROLE_ADMIN, .standing = STANDING_OWNER},
    [MAY_SET_OWNED_VARIABLES] = {"setOwnedVariables", .roles = ROLE_ADMIN | ROLE_SERVICE,
                                 .standing = STANDING_OWNER},
    [MAY_READ_RECORDS] = {"readRecords", .roles = ROLE_ADMIN | ROLE_AUDITOR | ROLE_SERVICE,
                          .standing = STANDING_READER},
    [MAY_OVERSEE] = {"oversee", .roles = ROLE_ADMIN | ROLE_AUDITOR},
    [MAY_OVERSEE_OWNED] = {"overseeOwned", .roles = ROLE_ADMIN | ROLE_AUDITOR,
                           .standing = STANDING_OWNER},
    [MAY_AUDIT] = {"audit", .roles = ROLE_ADMIN | ROLE_AUDITOR},
    [MAY_ERASE_HISTORY] = {"eraseHistory", .roles = ROLE_ADMIN},

    [MAY_DESIGN] = {"design", .roles = ROLE_DESIGNER},
    [MAY_READ_MODELS] = {"readModels", .roles = ROLE_DESIGNER | ROLE_AUDITOR | ROLE_ADMIN},
    [MAY_SUBMIT_MODELS] = {"submitModels", .roles = ROLE_DESIGNER | ROLE_ADMIN},
    [MAY_PUBLISH] = {"publish", .roles = ROLE_DESIGNER},
    [MAY_IMPORT_MODELS] = {"importModels", .roles = ROLE_ADMIN},
    [MAY_SUSPEND_MODELS] = {"suspendModels", .roles = ROLE_ADMIN},
    [MAY_MANAGE_ACCESS] = {"manageAccess", .roles = ROLE_ADMIN},

    [MAY_MANAGE_PEOPLE] = {"managePeople", .roles = ROLE_ADMIN},
    [MAY_MANAGE_CALENDAR] = {"manageCalendar", .roles = ROLE_ADMIN},
    [MAY_READ_LISTS] = {"readLists", .roles = ROLES_ALL},
    [MAY_MANAGE_LISTS] = {"manageLists", .roles = ROLE_ADMIN | ROLE_DESIGNER | ROLE_SERVICE},
    [MAY_READ_LEDGERS] = {"readLedgers", .roles = ROLE_ADMIN | ROLE_AUDITOR | ROLE_SERVICE},
    [MAY_MANAGE_LEDGERS] = {"manageLedgers", .roles = ROLE_ADMIN | ROLE_SERVICE},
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

static bool caller_has(const Caller *caller, unsigned roles) {
    return (caller->roles & roles) != 0;
}

bool access_allows(const Caller *caller, Permission permission) {
    if (permission == ACCESS_PUBLIC || permission == ACCESS_SIGNED_IN) {
        return true;
    }
    Standing standing = grant_of(permission).standing;
    LIST_EACH (const Stewardship, held, standing ? caller->stewardships : (List){0}) {
        if (held->standing >= standing) {
            return true;
        }
    }
    return caller_has(caller, grant_of(permission).roles) &&
           (permission != ACCESS_OPERATOR || string_equals(caller->tenant, DEFAULT_TENANT));
}

bool caller_require_default_tenant(const Caller *caller, Error *error) {
    return string_equals(caller->tenant, DEFAULT_TENANT) ||
           error_raise(error, &DEFAULT_TENANT_REQUIRED, NULL);
}

bool access_require(const Caller *caller, Permission permission, Error *error) {
    if (access_allows(caller, permission)) {
        return true;
    }
    if (caller_has(caller, grant_of(permission).roles)) {
        return caller_require_default_tenant(caller, error);
    }
    List names = access_role_names(error->arena, permission);
    return error_raise(error, &ROLE_REQUIRED,
                       PARAMS("roles", strings_join(error->arena, names, " / ")));
}

bool access_require_over_user(Work *work, const char *id, Error *error) {
    const User *user = NULL;
    return organisation_lock_lightly(work, error) && user_load(work, id, &user, error) &&
           (!user || !user->roles || access_require(&work->caller, MAY_MANAGE_PEOPLE, error));
}

Caller access_without_roles(Caller caller) {
    caller.roles = 0;
    caller.stewardships = (List){0};
    return caller;
}

List access_role_names(Arena *arena, Permission permission) {
    return role_names(arena, grant_of(permission).roles);
}

void access_describe(Arena *arena, const Caller *caller, Json *user) {
    List names = {0};
    for (Permission permission = ACCESS_OPERATOR; permission < PERMISSIONS_END; permission++) {
        if (access_allows(caller, permission)) {
            list_append(arena, &names, GRANTS[permission].name);
        }
    }
    json_set(arena, user, "roles", json_new_strings(arena, role_names(arena, caller->roles)));
    json_put_strings(arena, user, "permissions", names);
    json_put_bool(arena, user, "isOperator", access_allows(caller, ACCESS_OPERATOR));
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
