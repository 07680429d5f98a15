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

/* Fails with 403 `own_sign_in_required` while a service acts as the user. */
bool caller_require_in_person(const Caller *caller, Error *error);
