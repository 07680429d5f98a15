/* Moves requests that ended long ago out of the database into files, and back.
 *
 * A file holds whole requests of one tenant, row for row, so their seals still verify once they are
 * back. Rows are deleted only after their file is on the disk. */
#pragma once

#include "backend/platform/server/server.h"

/* Writes new files into `folder`. `count` grows with each request that has left the database. */
bool archive_write(Server *server, const char *folder, int64_t ended_before_ms, int64_t *count,
                   Error *error);
/* Puts back all of one file's requests, or none. The file stays. */
bool archive_restore(Server *server, const char *path, int64_t *count, Error *error);
