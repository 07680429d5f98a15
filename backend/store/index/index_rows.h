/* Gathers the rows of the index for any number of requests, to be written by one statement for each
 * table. Private to backend/store. */
#pragma once

#include "backend/store/writes.h"

typedef struct IndexRows {
    Arena *arena;
    SqlPicks old_fields;
    SqlPicks old_terms;
    SqlRows fields;
    SqlRows terms;
} IndexRows;

/* A root or called instance. */
typedef struct Indexed {
    const StoredInstance *stored;
    const char *key;
    Number process;
} Indexed;

IndexRows index_rows_new(Arena *arena);
/* Drops the rows of the fields that lie in `variable`, whichever version had them. */
void index_forget_variable(IndexRows *rows, const Indexed *indexed, const char *variable);
/* The terms of its title and business key. */
void index_add_heading(IndexRows *rows, const Indexed *indexed, const char *title,
                       const char *business_key, bool replaces);
/* The fields that lie in `variable`, or all for NULL. With `replaces` they may have rows already.
 */
bool index_add_fields(IndexRows *rows, const Indexed *indexed, const Execution *process,
                      const char *variable, bool replaces, Error *error);
void index_append(Sql *sql, const IndexRows *rows);
