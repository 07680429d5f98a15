/* Turns the notation of route.h into JSON Schema, as OpenAPI 3.1 has it. */
#pragma once

#include "engine/base/base.h"

/* Fails on a misspelling, or on a name that no table's `shapes` has. */
Json *shape_to_schema(Arena *arena, const char *shape, Error *error);
