/* Writes CSV that Excel opens rightly: UTF-8 with a byte order mark, and every cell as text. */
#pragma once

#include "engine/base/base.h"

#define CSV_CONTENT_TYPE "text/csv; charset=utf-8"
#define CSV_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Adds one line. A cell may be NULL. One that a spreadsheet would run as a formula gets an
 * apostrophe before it, and one that it would round or turn into a date gets a tab after it. */
void csv_add_row(GString *csv, const char *const *cells, size_t count);

/* The way that spreadsheets read a time: 2026-01-31 08:00:00. */
const char *csv_time(Arena *arena, const char *iso_time, GTimeZone *zone);
