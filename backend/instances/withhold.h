/* Keeps what bf:hidden hides out of errors. */
#pragma once

#include "engine/base/base.h"

/* If any variable is `hidden`, takes the request's data out of the error's message and params. It
 * may have been computed from a hidden variable, and the error does not say from which. */
void withhold_quoted_data(Error *error, List hidden);
