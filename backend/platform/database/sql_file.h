/* A file of SQL, as backups and archives are kept: a first line that says which of them it is, a
 * statement on each line, and a digest on the last. */
#pragma once

#include "backend/platform/database/connection.h"

/* "{path}: {cause}" */
extern const ErrorType BACKUP_FILE_UNUSABLE;

typedef struct SqlFile SqlFile;
typedef bool (*SqlFileWriter)(SqlFile *file, void *context, Error *error);

/* `kind` is "backup" or "archive". The file appears only when it is whole and on the disk. */
bool sql_file_write(const char *path, const char *kind, SqlFileWriter write, void *context,
                    Error *error);
/* One statement, without its semicolon and with no line break. */
bool sql_file_add(SqlFile *file, const char *statement, Error *error);
/* INSERTs for the rows that meet `condition`, which is SQL that the program wrote. */
bool sql_file_add_rows(SqlFile *file, Connection *connection, const char *table,
                       const char *condition, Error *error);

/* Whether the file is whole, and of that kind. */
bool sql_file_check(const char *path, const char *kind, Error *error);
bool sql_file_run(const char *path, Connection *connection, Error *error);

/* `start`, the table and `rest`, for the database's own names, which cannot go in as strings. */
Sql *sql_on_table(Arena *arena, const char *start, const char *table, const char *rest);
