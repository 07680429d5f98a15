/* A route's shapes, once they have been read. They check its requests and describe it. */
#pragma once

#include "backend/http/route.h"

typedef struct Contract {
    const Shape *query; /* an object, with `limit` and `after` if the reply is a page */
    const Shape *body;  /* NULL for none, and for a file */
    const Shape *reply; /* likewise */
} Contract;

/* The named shapes of all the tables, by name. */
GHashTable *contract_shapes(Arena *arena, const RouteTable *const *tables);
Contract contract_read(Arena *arena, const Route *route, GHashTable *named);
/* Of `file(TYPE)`, the type. NULL for any other shape. */
const char *contract_file_type(Arena *arena, const char *shape);
