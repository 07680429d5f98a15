/* What a statement gave back. It lives in the arena of its Sql. */
#pragma once

#include "engine/base/base.h"

typedef struct Row {
    const char **values; /* NULL for SQL's NULL; each ends in a NUL */
    size_t *lengths;
    size_t count;
} Row;

typedef struct Result {
    List rows;
    int64_t affected; /* rows that a write matched, changed or not */
} Result;

/* NULL when there are no rows. */
const Row *result_row(const Result *result);
/* The texts of a column that holds no NULL. */
List result_column(Arena *arena, const Result *result, size_t column);

/* Columns count from 0. SQL's NULL gives NULL, 0, false or an empty list. */
const char *row_text(const Row *row, size_t column);
int64_t row_integer(const Row *row, size_t column);
bool row_bool(const Row *row, size_t column);
Json *row_json(Arena *arena, const Row *row, size_t column);
/* From a JSON array. */
List row_strings(Arena *arena, const Row *row, size_t column);
