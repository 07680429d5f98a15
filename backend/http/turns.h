/* Costly requests take turns, so that they leave cores, memory and connections to all the others.
 *
 * A request counts as costly if its body is large, or if its caller's last requests to its route
 * were. One caller gets a turn for every two cores, and all callers together twice as many. Other
 * requests do not wait, unless their own caller has several costly ones waiting. */
#pragma once

#include "backend/http/request.h"

typedef struct Turn Turn;

/* A number that stands for the caller, or 0 for a stranger. */
guint turn_caller_of(const Request *request);
/* NULL if too many wait already, or if the wait has become too long. */
Turn *turn_take(const Request *request);
/* On the thread that took it. It notes what the request has cost. NULL is allowed. */
void turn_end(Turn *turn);
void turns_report(GString *metrics);
