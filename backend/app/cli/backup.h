/* A backup is a folder with the database's dump and, unless it came from the environment, the key
 * that seals the audit trail. */
#pragma once

#include "backend/app/cli/maintenance.h"

#define BACKUP_DUMP "database.sql"

/* Copies audit.key if there is one, and makes the folder `to` if need be. It never replaces another
 * key. */
bool backup_copy_key(Arena *arena, const char *from, const char *to, Error *error);
/* Says on standard error if the key in the data folder is not all that the database needs. */
void backup_warn_of_missing_key(const Server *server, const char *folder);
