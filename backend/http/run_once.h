/* store_run for routes whose Idempotency-Key is left to dispatch.c. That saves the answer only
 * after the command has committed, which alone would let a twin request, or a retry, run it again.
 */
#pragma once

#include "backend/http/reply.h"
#include "backend/store/store.h"

/* Runs the operation, unless this request has run one of its kind before; then `stored` and
 * `changes` are not set. Either way `operation->body` is from the run that took effect: that
 * operation's id, unless it has an `answer` of its own. A start's id is its instance's too. */
bool command_run_once(Request *request, Operation *operation, Error *error);

/* For a reply with no body, whose `status` is 200 or 204. The reply commits with the command, so a
 * repeat gets it even where the route would no longer find its subject. */
bool command_run_and_acknowledge(Request *request, Operation *operation, int status, Error *error);
