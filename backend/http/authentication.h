/* Finds out who sends a request, and whether its route admits them. */
#pragma once

#include "backend/http/route.h"
#include "backend/people/sign_in/sign_in.h"

enum {
    /* Anyone may send such a body, and parsed JSON takes many times its size in memory. */
    LOGIN_BYTES_MAX = 32 * 1024
};

/* Sets the request's `caller`. On a public route nothing is asked, and the caller has no user. */
bool authenticate(Request *request, Error *error);

Origin request_origin(const Request *request);

/* Signs in a user who has already been checked, and replies as POST /login does: with the shape
 * `Session`, and the cookie. Whoever has a second factor must then still give its code. */
bool session_begin(Request *request, const char *tenant, const char *user, Error *error);
/* The same with no reply: it sets the cookie, and gives the `Session`. */
Json *session_open(Request *request, const char *tenant, const char *user, Error *error);
/* Replaces the caller's sign-in by one for which the code has been given, and replies likewise. */
bool session_renew_with_code(Request *request, Error *error);
/* Fails with 403 `own_sign_in_required` while a service acts as the user. */
bool caller_require_in_person(const Caller *caller, Error *error);
