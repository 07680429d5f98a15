/* Where each task of a model can be rejected to, and why not elsewhere. */
#pragma once

#include "engine/definition/model/model.h"

typedef struct TargetQuery {
    const char *task;  /* only this one; may be NULL */
    const char *after; /* the last task of the page before; may be NULL */
    int limit;
    Language language;
} TargetQuery;

/* {items, next}, with an item for each user task of these processes. A page of a very large model
 * may hold fewer than `limit`, since each task can list every step before it. */
Json *designer_reject_targets(Arena *arena, List processes, const TargetQuery *query);
