/* How much may come in at once, by HTTP or from a broker. */
#pragma once

#include "engine/base/base.h"

enum {
    JSON_BODY_BYTES_MAX = 1024 * 1024
};

/* Fails with `body_too_large`. */
bool body_refuse_size(size_t limit, Error *error);
