#pragma once

#include "backend/platform/shape/shape.h"

/* As JSON Schema, for the OpenAPI document. Whether it is optional is its holder's to say. */
Json *shape_to_schema(Arena *arena, const Shape *shape);
