#pragma once

#include "backend/http/request.h"

/* Signs in a user whom the caller has already checked, and replies as POST /login does: with the
 * shape `Session`, and the cookie. */
bool session_begin(Request *request, const char *tenant, const char *user, Error *error);
