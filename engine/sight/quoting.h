/* Keeps a request's data out of errors. */
#pragma once

#include "engine/state/instance.h"

/* For a reader from whom anything is hidden: takes each parameter out of the error's message, hint
 * and params, unless quoting.c declares it safe. A value may have been computed from a hidden one,
 * and the error does not say from which. `instance` may be NULL. */
void error_withhold_data(Error *error, const Instance *instance);
