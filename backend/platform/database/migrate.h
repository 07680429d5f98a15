/* Brings a database to this program's schema. */
#pragma once

#include "backend/platform/database/connection.h"

/* Creates the database if it is missing. Servers that start together take turns, so each migration
 * runs once. Refuses a database that a newer program has migrated. */
bool database_migrate(Arena *arena, const DatabaseAddress *address, Error *error);

/* While this table exists, a restore is under way or was cut off, and no server starts. */
#define RESTORE_MARKER "ge_restore_unfinished"

/* A connection with no time limit. It makes the database if there is none, and holds the lock that
 * a migration takes until it is closed. */
Connection *database_open_for_schema(Arena *arena, const DatabaseAddress *address, Error *error);

/* The names of the tables and views that meet a condition on information_schema.tables. */
bool database_list_tables(Connection *connection, SqlText condition, List *names, Error *error);
