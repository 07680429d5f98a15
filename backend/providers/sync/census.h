/* A provider's whole directory, as one reading found it. */
#pragma once

#include "backend/providers/provider.h"

enum {
    SUBJECT_LENGTH_MAX = 255
};

struct Census {
    Arena *arena;
    const Provider *provider;
    List people;           /* of ListedPerson */
    List departments;      /* of ListedDepartment */
    GHashTable *person_of; /* by subject */
    GHashTable *department_of;
};

/* It lives in `arena`. */
Census *census_take(Arena *arena, const Provider *provider, Error *error);
