/* Writing and reading users, groups and departments. */
#pragma once

#include "backend/people/directory/user.h"
#include "backend/platform/server/work.h"

/* Creates the user or changes the fields that are given; null clears one. The fields are those of
 * PUT /users/{id}: name, password, roles, groups, manager, email, department and so on. */
bool user_save(Work *work, const char *id, const Json *fields, Error *error);
/* `user` gets NULL if there is none. */
bool user_load(Work *work, const char *id, const User **user, Error *error);
/* As an admin sees it. Fails with `user_not_found`. */
Json *user_fetch(Work *work, const char *id, Error *error);

/* Changes `user` in memory by those fields, but for the password. It checks each field, and not
 * whether the people and departments that they name exist. */
bool user_apply_fields(Arena *arena, User *user, const Json *fields, Error *error);
/* Without spaces, hyphens and brackets. NULL if it is no telephone number. */
const char *mobile_in_digits(Arena *arena, const char *written);
/* After a change of departments: the main one is not among the others, and exists if any do. */
void person_settle_departments(Arena *arena, Person *person);
/* What the audit log says of a change; NULL if there is none. `before` may be NULL. */
Json *user_changes(Arena *arena, const User *before, const User *after);
/* 422: nobody would be left to manage the tenant. */
extern const ErrorType LAST_ADMIN;

extern const Listing GROUP_LIST;
/* With its members. Fails with `group_not_found`. */
Json *group_fetch(Work *work, const char *id, Error *error);
/* The fields of PUT /groups/{id}: name, members. */
bool group_save(Work *work, const char *id, const Json *fields, Error *error);
bool group_delete(Work *work, const char *id, Error *error);

extern const Listing DEPARTMENT_LIST;
/* These take {id}. To save, add what changes of: name, parent, head, posts. */
Json *department_fetch(Work *work, const Json *input, Error *error);
Json *department_save(Work *work, const Json *input, Error *error);
/* Only an empty one; those who have left do not count. */
bool department_delete(Work *work, const Json *input, Error *error);
