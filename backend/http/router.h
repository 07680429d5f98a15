/* Finds a request's route among all the tables. */
#pragma once

#include "backend/http/route.h"

typedef struct Router Router;

Router *router_new(Arena *arena, const RouteTable *const *tables);

/* Sets the request's `route`, `table` and `path_values`. When it fails, `table` is still the one
 * with the longest prefix of the path, if there is any. */
bool router_find(const Router *router, Request *request, List segments, Error *error);
