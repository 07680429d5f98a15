/* Evaluating a step's bf:decision over the request's data. */
#pragma once

#include "engine/runtime/run/variables.h"

/* What a business rule task writes, as an object. NULL if that is nothing, or on failure. */
const Json *decide_variables(Run *run, Site site);
/* The cells of a user task's column, from each rule that hits. */
const Json *decide_approvers(Run *run, Site site);
