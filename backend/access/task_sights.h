/* In visibility.c. A short way to what somebody sees of listed tasks. A step that hides nothing
 * shows its people all of its process, whatever else they did in the request and whatever else it
 * has called. */
#pragma once

#include "backend/access/visibility.h"

typedef struct TaskPlace {
    const char *root;
    Number process;
    Number task;
} TaskPlace;

/* `places` is of TaskPlace, and not empty. It reads a few rows for each. */
Sql *task_sights_query(Arena *arena, const Caller *caller, List places);
/* As sights_read, but only for the requests in which each of these tasks is the caller's and hides
 * nothing. Such a sight knows only the tasks' processes and their callers. */
GHashTable *task_sights_read(Arena *arena, const Caller *caller, List places, const Result *results,
                             const Catalog *catalog, Error *error);
