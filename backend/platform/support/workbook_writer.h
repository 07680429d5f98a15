/* Writes an .xlsx file, a row at a time, so that its size costs no memory. Text is always written
 * as text, and so is never a formula. */
#pragma once

#include "backend/platform/support/stream.h"

typedef struct WorkbookWriter WorkbookWriter;
typedef struct SheetWriter SheetWriter;

WorkbookWriter *workbook_begin(Arena *arena, Error *error);
/* The name is made one that a spreadsheet allows. */
SheetWriter *workbook_add_sheet(WorkbookWriter *workbook, const char *name, Error *error);
/* Fails if a sheet has more rows than a spreadsheet opens. */
bool workbook_check(const WorkbookWriter *workbook, Error *error);
bool workbook_finish(WorkbookWriter *workbook, Stream *file, Error *error);

/* Each fills the next cell. NULL and 0 leave it empty. */
void cell_heading(SheetWriter *sheet, const char *text);
void cell_text(SheetWriter *sheet, const char *text);
/* One that a spreadsheet would round, as it keeps 15 digits, is written as text. */
void cell_number(SheetWriter *sheet, const char *number);
void cell_boolean(SheetWriter *sheet, bool value);
/* From ISO text. What is no date is written as text. */
void cell_date(SheetWriter *sheet, const char *date);
void cell_instant(SheetWriter *sheet, int64_t instant_ms, GTimeZone *zone);
void sheet_end_row(SheetWriter *sheet);
