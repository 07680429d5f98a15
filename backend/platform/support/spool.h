/* Where bytes wait while a client sends or fetches them. Past one piece they go to a file with no
 * name in TMPDIR or /var/tmp, which ends with the arena. So a slow client holds neither memory nor
 * a connection to the database. */
#pragma once

#include "backend/platform/support/stream.h"

typedef struct Spool Spool;

/* Also for other temporary files. */
const char *spool_folder(void);

Spool *spool_new(Arena *arena);
/* A failure to write is kept, and is raised by whichever of the two below ends the writing. */
void spool_write(Spool *spool, const void *bytes, size_t length);
void spool_write_text(Spool *spool, const char *text);
bool spool_append(Spool *spool, Spool *more, Error *error);
size_t spool_length(const Spool *spool);

/* Gives all that has been written so far. */
bool spool_stream(Spool *spool, Stream *stream, Error *error);
/* The same in one run of bytes, for what cannot be read in pieces. A file is mapped, so the kernel
 * may drop its pages. They last as long as `arena`, and until the next write. */
bool spool_bytes(Spool *spool, Arena *arena, Bytes *bytes, Error *error);
