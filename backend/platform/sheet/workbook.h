/* Reads an .xlsx file, and gives each sheet as the CSV text that says what its cells show. A date
 * is ISO text, and a number has a point and Excel's 15 digits. A formula gives its saved result. */
#pragma once

#include "backend/platform/sheet/workbook_part.h"

/* Stands for a formula that was saved with no result. */
#define NO_RESULT "#CALC!"

typedef struct Worksheet {
    const char *name;
    const char *path;
} Worksheet;

typedef struct Workbook {
    Arena *arena;
    Package package;
    List sheets;  /* the visible ones; first the one that was open */
    List strings; /* that cells share */
    List formats; /* the number format of each style */
    bool counts_from_1904;
} Workbook;

/* By its first bytes: a zip file, or the container of an .xls or of one with a password. */
bool is_workbook(Bytes file);
bool workbook_open(Arena *arena, Bytes file, Workbook *workbook, Error *error);
const char *worksheet_as_csv(Workbook *workbook, const Worksheet *sheet, Error *error);

/* Adds the text of a cell. Office writes a control character as _x000D_. */
void append_unescaped(GString *to, const char *text);
