/* Splits text into rows and cells, as RFC 4180 and spreadsheets write them. */
#pragma once

#include "engine/base/base.h"

typedef struct CsvReader {
    Arena *arena;
    const char *at; /* valid UTF-8; the file has ended when this points at its NUL */
    char separator;
    int row_number; /* of the row last read, as a spreadsheet counts */
} CsvReader;

/* Replaces `cells` by those of the next row, trimmed. Fails on a quote that is never closed. */
bool csv_read_row(CsvReader *reader, GPtrArray *cells, Error *error);
