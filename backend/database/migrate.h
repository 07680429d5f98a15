/* Brings a database to this program's schema. */
#pragma once

#include "backend/database/connection.h"

/* Creates the database if it is missing. Servers that start together take turns, so each migration
 * runs once. Refuses a database that a newer program has migrated. */
bool database_migrate(Arena *arena, const DatabaseAddress *address, Error *error);
