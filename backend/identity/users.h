/* Writing and reading users. */
#pragma once

#include "backend/server/work.h"

/* Creates the user or changes the fields that are given; null clears one. The fields are those of
 * PUT /users/{id}: name, password, roles, groups, manager, email, department and so on. */
bool user_save(Work *work, const char *id, const Json *fields, Error *error);
/* As an admin sees it. Fails with `user_not_found`. */
Json *user_fetch(Work *work, const char *id, Error *error);

/* The fields of PUT /groups/{id}: name, members. */
bool group_save(Work *work, const char *id, const Json *fields, Error *error);
/* The fields of PUT /departments/{id}: name, parent, head. */
bool department_save(Work *work, const char *id, const Json *fields, Error *error);
