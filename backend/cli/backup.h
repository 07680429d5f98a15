/* A backup is a folder with the database's dump and, unless it came from the environment, the key
 * that seals the audit trail. */
#pragma once

#include "backend/cli/maintenance.h"

#define BACKUP_DUMP "database.sql"

/* Copies audit.key, and makes the folder `to` if need be. It never replaces another key. Where
 * `from` has none, it says so on standard error. */
bool backup_copy_key(Arena *arena, const char *from, const char *to, Error *error);
