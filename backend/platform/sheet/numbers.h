/* Numbers as spreadsheets write them: 1,234.50, 1.234,50, ¥1 234, (12), 15% or 1.2E+3. Nothing is
 * guessed. */
#pragma once

#include "backend/platform/sheet/import.h"

typedef enum DecimalMark {
    MARK_UNKNOWN,
    MARK_POINT,
    MARK_COMMA,
} DecimalMark;

/* What the option `decimalMark` says, or else what the cells of this column prove. */
DecimalMark sheet_decimal_mark(const Import *import, int column);
/* Fails with `sheet_number_invalid`. */
Json *sheet_number_read(Arena *arena, const char *text, DecimalMark mark, Error *error);
