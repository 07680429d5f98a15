/* A condition as the designer shows it, which is free of any language's spelling:
 * {match: "all" | "any", comparisons: [{field, operator, value, type}]}.
 * A value is always a text, so that a long number stays exact. It is written in FEEL, and read from
 * FEEL or JUEL. */
#pragma once

#include "engine/base/base.h"

/* NULL for an expression that rows cannot show. */
Json *condition_rows_read(Arena *arena, const Json *expression);
/* Rows that are still being filled in are left out. With none, the expression is empty. */
Json *condition_rows_write(Arena *arena, const Json *rows);
