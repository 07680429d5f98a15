/* One tenant's people, groups and departments: an unchanging snapshot that threads share, and that
 * is renewed after a change. */
#pragma once

#include "backend/platform/server/server.h"
#include "engine/state/world.h"

/* The snapshot stays valid as long as `arena`. It costs no query while nothing has changed. */
bool directory_open(Server *server, Arena *arena, const char *tenant, Directory *directory,
                    Error *error);

/* The person's name, or `id` itself for one who is not known. NULL gives NULL. */
const char *directory_name(const Directory *directory, const char *id);
