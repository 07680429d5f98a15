/* A JUEL condition as the designer's comparisons: see condition_rows.h. */
#pragma once

#include "engine/base/base.h"

/* NULL for a condition that rows cannot show. */
Json *juel_rows_read(Arena *arena, const char *source);

/* A row's number has no exponent. */
bool row_is_decimal(const char *text);
