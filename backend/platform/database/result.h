/* What a statement gave back. It lives in the arena of its Sql. */
#pragma once

#include "engine/base/base.h"

enum {
    ROW_COPIES = 4 /* of its text, at most, on the way into an answer */
};

typedef struct Row {
    const char **values; /* NULL for SQL's NULL; each ends in a NUL */
    size_t *lengths;
    size_t count;
    List names; /* of the columns; an expression needs an AS */
} Row;

typedef struct Result {
    List rows;
    int64_t affected; /* rows that a write matched, changed or not */
} Result;

/* NULL when there are no rows. */
const Row *result_row(const Result *result);
/* The texts of a column that holds no NULL. */
List result_column(Arena *arena, const Result *result, const char *column);

/* SQL's NULL gives NULL, 0, false or an empty list. A name that the row lacks ends the program. */
const char *row_text(const Row *row, const char *column);
int64_t row_integer(const Row *row, const char *column);
bool row_bool(const Row *row, const char *column);
Json *row_json(Arena *arena, const Row *row, const char *column);
/* From a JSON array. */
List row_strings(Arena *arena, const Row *row, const char *column);
