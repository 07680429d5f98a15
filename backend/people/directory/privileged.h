/* The accounts with which another system's word must be treated with care. */
#pragma once

#include "backend/people/directory/user.h"

/* A person, and no program, with that role. */
bool user_is_admin(const User *user);
/* Of User: the tenant's admins and service accounts. */
bool users_load_privileged(Work *work, List *users, Error *error);
