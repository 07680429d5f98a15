/* The company's lists, such as its suppliers: typed columns, and rows that a key names. Changes to
 * one list run one at a time, and each is in the log of changes. */
#pragma once

#include "backend/platform/query/listing.h"
#include "backend/platform/sheet/import.h"

#define LIST_COLUMNS_MAX 30

/* lists.c. `input` has the list's `id`. */
extern const Listing LIST_OF_LISTS;
Json *data_list_fetch(Work *work, const Json *input, Error *error);
Json *data_list_save(Work *work, const Json *input, Error *error);
bool data_list_delete(Work *work, const Json *input, Error *error);

/* rows.c. `input` has the list's `id`, and a row's `key` or a page's parameters. */
Json *list_rows_page(Work *work, const Json *input, Error *error);
/* Keys and labels alone. Everybody may search a list that a published form offers. */
Json *list_options_page(Work *work, const Json *input, Error *error);
Json *list_row_fetch(Work *work, const Json *input, Error *error);
/* Replaces the row by `values`, which is {column: value}. */
Json *list_row_save(Work *work, const char *id, const char *key, const Json *values, Error *error);
bool list_row_delete(Work *work, const Json *input, Error *error);

/* row_sheet.c. Rows and columns that the file lacks stay as they are, and an empty cell clears its
 * value. */
Importer list_rows_import;

/* For this folder: */

enum {
    ROWS_AT_ONCE = 500
};

typedef struct DataList {
    const char *id;
    const char *name;
    const Json *columns; /* [{id, type, name}] */
} DataList;

/* Fails with `list_not_found`. */
bool data_list_open(Work *work, const char *id, bool locks, DataList *list, Error *error);
bool data_list_refuse(const char *id, Error *error);

/* cells.c */
const char *column_title(const Json *column);
bool column_is(const Json *column, const char *type);
/* Fails with `field_invalid`. Whether a person exists is the caller's to check. */
bool cell_check(const Json *column, const Json *value, Error *error);
bool row_key_check(const char *key, Error *error);
bool row_size_check(Arena *arena, const Json *cells, Error *error);
/* Those of `values` that are the list's columns and not empty, in the columns' order. */
Json *row_cells(Arena *arena, const DataList *list, const Json *values);
/* Its first text column's value, or else its key. */
const char *row_label_of(const DataList *list, const char *key, const Json *cells);
void row_add_write(Work *work, Arena *arena, SqlRows *rows, const DataList *list, const char *key,
                   const Json *cells);
/* Adds its record to `records` and gives the changes, unless there are none. `before` is NULL for a
 * new row. */
const Json *row_note_change(Arena *arena, List *records, const DataList *list, const char *key,
                            const Json *before, const Json *after);
