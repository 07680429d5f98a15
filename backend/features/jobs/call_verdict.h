/* Whether a call that was answered with 2xx did its work. Many systems answer 200 whatever
 * happened, and say the rest in the body. */
#pragma once

#include "backend/delivery/endpoints/parcel.h"
#include "engine/definition/model/model.h"

/* Fails the call, and gives false, unless its answer passes the step's bf:success or, with none,
 * has no common sign of failure. `result` is the answer if that is an object, and else NULL. */
bool call_has_succeeded(Parcel *call, const Node *step, const Json *result);
