/* Which account somebody gets whom a provider vouches for. The first match is kept as a link, and
 * from then on only the subject counts. */
#pragma once

#include "backend/people/directory/user.h"
#include "backend/providers/provider.h"

/* Whether an account that was found by its id alone may be linked. A privileged one must also have
 * the address that the provider gives, since any directory may have an "admin" of its own. */
bool link_allows_by_id(const User *user, const char *email);

/* The id of their account, which it links if need be. Fails with `sign_on_refused` if they have
 * none, or have left. */
const char *link_find_user(Work *work, const Provider *provider, const Identity *identity,
                           Error *error);
