/* A CSV or .xlsx file as a table with known columns. It finds the sheet, the separator and the
 * header, and passes over titles, empty rows and columns that it does not know. */
#pragma once

#include "backend/platform/server/content.h"

enum {
    SHEET_BYTES_MAX = 5 * 1024 * 1024,
    SHEET_ROWS_MAX = 50000,
    SHEET_COLUMNS_MAX = 32, /* that a layout knows */
};

typedef struct Layout {
    /* For each column, the headings that stand for it, with spaces between. They are written as
     * word_of gives them. It ends in NULL, and the first column is required. */
    const char *const *headings;
    Text example; /* of a header, for the message when none is found */
} Layout;

typedef struct SheetRow {
    int number;
    const char **cells; /* "" when empty; NULL when the file has no such column */
    bool is_too_long;   /* it has values to the right of the header */
} SheetRow;

typedef struct Sheet {
    const char *headings[SHEET_COLUMNS_MAX]; /* as the file has them */
    int column_count;                        /* of the layout */
    char separator;
    bool is_workbook;
    List ignored_headings;
    List ignored_sheets; /* their names */
    List rows;
} Sheet;

/* `encoding` is a name that iconv knows, and counts only for CSV. */
bool sheet_read(Arena *arena, Bytes file, const char *encoding, const Layout *layout, Sheet *sheet,
                Error *error);
/* For a second column that is required. Fails as if there were no header. */
bool sheet_require_column(const Sheet *sheet, const Layout *layout, int column, Error *error);

#define YES_WORDS "yes y true 1 是"
#define NO_WORDS "no n false 0 否"

/* Only its letters and digits, in lower case, and without a remark in brackets: "E-mail (work) *"
 * gives "email". */
const char *word_of(Arena *arena, const char *text);
/* The same with the remark: "email(work". A heading is looked for by this first. */
const char *word_with_remark(Arena *arena, const char *text);
/* Whether `words`, with spaces between, has word_of(text). */
bool words_include(Arena *arena, const char *words, const char *text);
