/* Bytes that are read a piece at a time, so that a large file is never in memory whole. A stream
 * can be read any number of times. */
#pragma once

#include "engine/base/base.h"

enum {
    PIECE_BYTES_USUAL = 256 * 1024
};

typedef struct Bytes {
    const char *data; /* followed by a NUL, which `length` does not count */
    size_t length;
} Bytes;

typedef struct Stream {
    size_t length;
    /* Puts the piece of that number, from 0, in `arena`. It fails rather than give an empty one. */
    bool (*read)(const void *context, size_t number, Arena *arena, Bytes *piece, Error *error);
    const void *context;
} Stream;

/* A piece lasts only for its visit. It stops at the first visit that returns false. */
bool stream_each(Stream stream, bool (*visit)(void *context, Bytes piece, Error *error),
                 void *context, Error *error);
/* In hexadecimal, or NULL. */
const char *stream_sha256(Arena *arena, Stream stream, Error *error);
