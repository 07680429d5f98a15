/* A whole database as one file of SQL. */
#pragma once

#include "backend/platform/database/sql_file.h"

/* From one snapshot, while others carry on writing. */
bool dump_write(const DatabaseAddress *address, const char *path, Error *error);
/* Whether the file is whole. */
bool dump_check(const char *path, Error *error);
/* Into a database that is absent or empty, or that holds a restore which was cut off. */
bool dump_restore(const DatabaseAddress *address, const char *path, Error *error);
