/* Bytes of any size, such as a model's file. They are kept in parts, since one statement may hold
 * only so much. */
#pragma once

#include "backend/platform/server/work.h"

typedef struct Bytes {
    const char *data; /* followed by a NUL, which `length` does not count */
    size_t length;
} Bytes;

/* Returns the new content's id, or 0. */
int64_t content_save(Work *work, Bytes bytes, Error *error);
/* Of rows of ge_content that were selected in order, with `bytes` as their only column. */
Bytes content_join(Arena *arena, const Result *parts);
/* An unknown id gives no bytes. */
bool content_load(Database *database, Arena *arena, const char *tenant, int64_t id, Bytes *bytes,
                  Error *error);
