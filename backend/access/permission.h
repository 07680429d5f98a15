/* May this caller do this? One table says which roles bring each permission. */
#pragma once

#include "backend/platform/server/caller.h"
#include "engine/state/command.h"

typedef enum Permission {
    /* They begin past the roles' bits, so that a role given by mistake is caught. */
    ACCESS_PUBLIC = ROLES_ALL + 1,
    ACCESS_SIGNED_IN,
    ACCESS_OPERATOR, /* what concerns the whole server: an admin of the default tenant */

    MAY_SEE_ALL_REQUESTS, /* of the tenant, with every variable */
    MAY_ADD_TO_ANY_REQUEST,
    MAY_SEE_ALL_PROCESSES, /* also those that they may not start */
    MAY_START_ANY_PROCESS,
    MAY_SET_VARIABLES,
    MAY_MEND_REQUESTS, /* reassign, move, migrate, suspend, cancel */
    MAY_OVERSEE,       /* statistics, and other people's inboxes */
    MAY_AUDIT,
    MAY_ERASE_HISTORY,

    MAY_DESIGN,
    MAY_READ_MODELS,
    MAY_SUBMIT_MODELS, /* to be validated or published, which needs one of the next two as well */
    MAY_PUBLISH,
    MAY_IMPORT_MODELS,
    MAY_SUSPEND_MODELS,

    MAY_MANAGE_PEOPLE,
    MAY_MANAGE_TOKENS,
    MAY_ACT_AS_OTHERS,

    MAY_LIST_ENDPOINTS,
    MAY_MANAGE_INTEGRATION, /* endpoints, mail, and events that were not delivered */
    MAY_SEND_MESSAGES,
    MAY_REVIEW_MESSAGES, /* those that wait or have failed */
    MAY_WORK_ON_JOBS,
    MAY_MEND_JOBS,
    MAY_END_JOBS,
    MAY_USE_FLOWABLE_API,
    MAY_READ_METRICS,
    PERMISSIONS_END,
} Permission;

bool access_allows(const Caller *caller, Permission permission);
/* The same, but fails with 403 `role_required` or `default_tenant_required`. */
bool access_require(const Caller *caller, Permission permission, Error *error);
/* The names of the roles of which any brings it. None for what needs no role. */
List access_role_names(Arena *arena, Permission permission);
/* Of all that the caller's roles bring. */
List access_permission_names(Arena *arena, const Caller *caller);

/* The caller as the engine knows them, with the powers that they have on every route. */
Actor access_actor(const Caller *caller);
/* With the powers, too, that come with using `permission`, if they hold it. */
Actor access_actor_using(const Caller *caller, Permission permission);
/* The server, carrying out what `sender` was allowed to ask for earlier, in their name. */
Actor access_actor_on_behalf(const Caller *sender);
