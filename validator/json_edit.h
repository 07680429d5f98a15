/* Changes one value in a JSON text, and leaves the rest as it is written. */
#pragma once

#include "engine/base/base.h"

/* `pointer` is like /components/0/validate/required, and objects that it lacks are made. `text`
 * and `value` are JSON. NULL if the pointer leads nowhere. */
const char *json_text_set(Arena *arena, const char *text, const char *pointer, const char *value);
