/* The accounts with which another system's word must be treated with care. */
#pragma once

#include "backend/people/directory/user.h"

/* A person, and no program, with that role. */
bool user_is_admin(const User *user);
/* An admin, or one who may act as others. */
bool user_is_privileged(const User *user);
/* Of User: those, and the tenant's service accounts. */
bool users_load_privileged(Work *work, List *users, Error *error);
