/* A form's field, spelt so that two of them can be compared. */
#pragma once

#include "engine/base/base.h"

/* JSON of all that it says of itself: not its key, its place or the fields inside it. */
const char *form_field_text(Arena *arena, const Json *component);
