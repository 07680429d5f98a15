/* The OpenAPI document, made from the route tables. */
#pragma once

#include "backend/http/route.h"

Json *openapi_document(Arena *arena, const RouteTable *const *tables);
