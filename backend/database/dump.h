/* A whole database as one file of SQL, with a statement on each line and a digest on the last. */
#pragma once

#include "backend/database/connection.h"

/* From one snapshot, while others carry on writing. The file appears only when it is whole. */
bool dump_write(const DatabaseAddress *address, const char *path, Error *error);
/* Whether the file is whole. */
bool dump_check(const char *path, Error *error);
/* Into a database that is absent or empty, or that holds a restore which was cut off. */
bool dump_restore(const DatabaseAddress *address, const char *path, Error *error);

/* "{path}: {cause}" */
extern const ErrorType BACKUP_FILE_UNUSABLE;
