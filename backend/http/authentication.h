/* Finds out who sends a request, and whether its route admits them. */
#pragma once

#include "backend/http/route.h"

#define SESSION_COOKIE "backflow_session"

/* Sets the request's `caller`. On a public route nothing is asked, and the caller has no user. */
bool authenticate(Request *request, Error *error);

/* A browser sends a cookie with any site's request, so a write must come from our own pages. */
bool origin_require(const Request *request, Error *error);
