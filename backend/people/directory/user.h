/* A row of id_user with its groups: a person or a service account. */
#pragma once

#include "backend/people/directory/roles.h"
#include "backend/platform/query/listing.h"
#include "engine/state/world.h"

typedef struct User {
    Person person;
    const char *email;
    const char *mobile; /* digits, after a + or not */
    const char *title;
    const char *language; /* "en", "zh-CN" or NULL */
    const char *password_hash;
    unsigned roles;
    bool is_service_account;
    int64_t created_at_ms;
} User;

/* A column with the other departments of the user `u`, with commas between. */
#define OTHER_DEPARTMENTS_SQL                                                                      \
    "(SELECT GROUP_CONCAT(a.department ORDER BY a.department) FROM id_affiliation a"               \
    " FORCE INDEX (PRIMARY) WHERE a.tenant = u.tenant AND a.user_id = u.id)"

/* The ids in a column that has commas between them, as copies. */
List row_ids(Arena *arena, const Row *row, const char *column);

/* Its items are those of user_to_json. */
extern const Listing USER_LIST;
/* What everybody may know of their colleagues. */
Json *people_list(Work *work, const Json *given, Error *error);

/* Adds a SELECT of the tenant's users, as `u`, which the caller may continue with AND. */
void user_add_select(Sql *sql, const char *tenant);
/* It borrows the row's texts. NULL gives NULL. */
User *user_from_row(Arena *arena, const Row *row);
/* Without the password's hash. */
Json *user_to_json(Arena *arena, const User *user);
/* Adds the statements that write these users and their memberships. Groups are made as needed.
 * Leavers lose their tokens, service accounts their sign-ins, and people their API tokens. */
void users_add_writes(Sql *sql, const char *tenant, List users);

/* What user_to_json gives, for routes' shapes. */
#define USER_SHAPE_MEMBERS                                                                         \
    "id, name, email?, language?: 'en'|'zh-CN', roles: [Role], groups: [string], manager?,"        \
    " mobile?, title?, otherDepartments: [string], filesFor: [string],"                            \
    " department?, hasLeft: boolean, substitute?, awayFrom?: time, awayUntil?: time,"              \
    " serviceAccount: boolean, hasPassword: boolean, createdAt: time"
