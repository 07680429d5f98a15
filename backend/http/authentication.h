/* Finds out who sends a request, and whether its route admits them. */
#pragma once

#include "backend/http/route.h"
#include "backend/people/sign_in/sign_in.h"

/* Sets the request's `caller`. On a public route nothing is asked, and the caller has no user. */
bool authenticate(Request *request, Error *error);

Origin request_origin(const Request *request);

/* Signs in a user who has already been checked, and replies as POST /login does: with the shape
 * `Session`, and the cookie. */
bool session_begin(Request *request, const char *tenant, const char *user, Error *error);
