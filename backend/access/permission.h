/* May this caller do this? One table says which roles bring each permission. */
#pragma once

#include "backend/platform/server/work.h"
#include "engine/state/command.h"

typedef enum Permission {
    ACCESS_PUBLIC = 1, /* not 0, so that a route which names none is caught */
    ACCESS_SIGNED_IN,
    ACCESS_OPERATOR, /* what concerns the whole server: an admin of the default tenant */

    MAY_SEE_ALL_REQUESTS, /* of the tenant, with every variable */
    MAY_ADD_TO_ANY_REQUEST,
    MAY_SEE_ALL_PROCESSES, /* also those that they may not start */
    MAY_START_ANY_PROCESS,
    MAY_SET_VARIABLES,
    MAY_MEND_REQUESTS, /* reassign, move, migrate, suspend, cancel */
    MAY_MEND_OWNED,    /* admits to a route. The engine then asks for the power over that request */
    MAY_SET_OWNED_VARIABLES,
    MAY_READ_RECORDS, /* of some process */
    MAY_OVERSEE,      /* every process's statistics, and other people's inboxes */
    MAY_OVERSEE_OWNED,
    MAY_AUDIT,
    MAY_ERASE_HISTORY,

    MAY_DESIGN,
    MAY_READ_MODELS,
    MAY_SUBMIT_MODELS, /* to be validated or published, which needs one of the next two as well */
    MAY_PUBLISH,
    MAY_IMPORT_MODELS,
    MAY_SUSPEND_MODELS,
    MAY_MANAGE_ACCESS, /* name owners, readers and editors, and publish past the editors */

    MAY_MANAGE_PEOPLE,
    MAY_MANAGE_CALENDAR,
    MAY_READ_LISTS, /* whole rows; everybody may search a list's options */
    MAY_MANAGE_LISTS,
    MAY_READ_LEDGERS, /* every account */
    MAY_MANAGE_LEDGERS,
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
/* For what concerns the whole server. Fails with 403 `default_tenant_required`. */
bool caller_require_default_tenant(const Caller *caller, Error *error);
/* Locks the organisation. To change a user who has a role needs MAY_MANAGE_PEOPLE, or a program
 * could give an admin a new password, and so become one. */
bool access_require_over_user(Work *work, const char *id, Error *error);
/* The caller with only what everybody may do. */
Caller access_without_roles(Caller caller);
/* The names of the roles of which any brings it. None for what needs no role. */
List access_role_names(Arena *arena, Permission permission);
/* Sets `roles`, `permissions` and `isOperator` in `user`. */
void access_describe(Arena *arena, const Caller *caller, Json *user);

/* The caller as the engine knows them, with the powers that they have on every route. */
Actor access_actor(const Caller *caller);
/* With the powers, too, that come with using `permission`, if they hold it. */
Actor access_actor_using(const Caller *caller, Permission permission);
/* The server, carrying out what `sender` was allowed to ask for earlier, in their name. */
Actor access_actor_on_behalf(const Caller *sender);
