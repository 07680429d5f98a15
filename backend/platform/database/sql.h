/* Builds SQL text: one statement, or a batch that takes one round trip.
 *
 * A format is printf's, so the compiler checks it, but %s writes a quoted and escaped string, and
 * NULL for NULL. The others are %d, %u, %ld (int64_t), %zu and %%.
 *
 *     Sql *sql = sql_of(arena, "DELETE FROM ru_task WHERE instance_id = %ld", id);
 *     size_t index = sql_statement(sql, "SELECT name FROM id_user WHERE id = %s", user); */
#pragma once

#include "engine/base/base.h"

enum {
    /* MariaDB drops the connection at 16 MiB, so a longer batch is refused before it is sent. */
    SQL_BYTES_MAX = 15 * 1024 * 1024
};

typedef struct Sql {
    Arena *arena; /* holds the text, and the results too */
    GString *text;
    size_t statement_count;
    bool stays_text; /* no JSON in its rows will be parsed, so they need less memory */
    bool is_rows;    /* it has only values to be stored */
} Sql;

/* SQL that the program wrote. It has a type of its own, so that a user's text cannot be passed for
 * it by mistake. SQL_TEXT takes only a literal. */
typedef struct SqlText {
    const char *text;
} SqlText;
#define SQL_TEXT(literal) ((SqlText){"" literal})

Sql *sql_new(Arena *arena);
/* sql_new and a first statement. */
Sql *sql_of(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Begins another statement, and returns the index of its result. */
size_t sql_statement(Sql *sql, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds all the statements of `more`, which may be empty. */
void sql_append_batch(Sql *sql, const Sql *more);

/* These continue the present statement. */
void sql_add(Sql *sql, const char *format, ...) G_GNUC_PRINTF(2, 3);
void sql_add_text(Sql *sql, SqlText text);
/* The text of another Sql, which may be NULL. */
void sql_add_part(Sql *sql, const Sql *part);
/* Of a table or a column, quoted. */
void sql_add_name(Sql *sql, const char *name);
void sql_add_bytes(Sql *sql, const void *bytes, size_t length);
/* NULL for 0, as with a time that is not set. */
void sql_add_optional(Sql *sql, int64_t value);
/* ('a','b') for IN. An empty list gives (NULL), which matches nothing. */
void sql_add_strings(Sql *sql, List strings);
/* The LIKE pattern that finds `text` anywhere, for a %s. */
const char *sql_containing(Arena *arena, const char *text);

/* Rows that are gathered for one INSERT, while other tables' rows are gathered too:
 *
 *     SqlRows tasks = {.head = "INSERT INTO ru_task (id, name) VALUES"};
 *     sql_add(sql_row(arena, &tasks), "(%ld, %s)", id, name);
 *     sql_append_rows(batch, &tasks); */
typedef struct SqlRows {
    const char *head;
    const char *tail; /* may be NULL; such as ON DUPLICATE KEY UPDATE … */
    Sql *values;
} SqlRows;

/* Where to write the next row, after a comma if one is needed. */
Sql *sql_row(Arena *arena, SqlRows *rows);
/* Adds the statement, unless there are no rows. */
void sql_append_rows(Sql *sql, const SqlRows *rows);
