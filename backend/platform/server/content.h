/* Bytes of any size, such as a model's file. They are kept in parts, since one statement may hold
 * only so much. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/platform/support/stream.h"

/* Returns the new content's id, or 0. */
int64_t content_save(Work *work, Bytes bytes, Error *error);
/* Adds the part of that number, from 0. It must not be empty. */
bool content_save_part(Work *work, int64_t id, size_t number, Bytes bytes, Error *error);
/* Each part is read when it is wanted, with a connection that is held only for that. */
bool content_open(const Work *work, int64_t id, Stream *stream, Error *error);
/* Of rows of ge_content that were selected in order, with `bytes` as their only column. */
Bytes content_join(Arena *arena, const Result *parts);
/* An unknown id gives no bytes. */
bool content_load(Database *database, Arena *arena, const char *tenant, int64_t id, Bytes *bytes,
                  Error *error);
