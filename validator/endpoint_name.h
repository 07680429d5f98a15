/* A model may name only what an admin can register. */
#pragma once

#include <stdbool.h>

/* At most 128 letters, digits, dots, hyphens and underscores. */
bool endpoint_name_is_valid(const char *name);
