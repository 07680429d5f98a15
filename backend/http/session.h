/* A browser's or a program's sign-in: its token, and the cookie that holds it. */
#pragma once

#include "backend/http/route.h"

/* Signs in a user who has already been checked, and replies as POST /login does: with the shape
 * `Session`, and the cookie. Whoever has a second factor must then still give its code. */
bool session_begin(Request *request, const char *tenant, const char *user, Error *error);
/* The same with no reply: it sets the cookie, and gives the `Session`. */
Json *session_open(Request *request, const char *tenant, const char *user, Error *error);
/* Replaces the caller's sign-in by one for which the code has been given, and replies likewise. */
bool session_renew_with_code(Request *request, Error *error);
/* Revokes the request's token, clears the cookie, and replies with 204. */
bool session_end(Request *request, Error *error);

/* Makes the shape `Me` of the caller's `user`, which it returns. */
Json *caller_describe(Arena *arena, Json *user, const Caller *caller);
