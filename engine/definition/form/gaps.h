/* A formula over an empty cell gives null, as does one that fails, and no comparison holds for
 * null. So a route must not read such a result, or one blank cell would take any total past it. */
#pragma once

#include "engine/definition/form/sheet.h"

typedef struct Gap {
    const char *label;        /* of the formula, or the condition's text; NULL if there is no gap */
    const RecordField *blank; /* the input that it lacks, or else NULL and it has a `mistake` */
    const Line *line;         /* of `blank` */
    const Error *mistake;
} Gap;

/* The paths of the record that a condition reads, in either language. */
List condition_reads(Arena *arena, const Record *record, const Expression *condition);
/* The first among the formulas at `paths`, and those that they rest on. A formula with no input
 * filled has none: it is left out, as a field may be. */
Gap gap_among(Sheet *sheet, List paths);
/* For a condition that came out null: a column of numbers that is filled in only some lines. */
Gap gap_in_columns(Sheet *sheet, const Expression *condition, List paths);
/* Sets `formula_incomplete`. `is_own` says that whoever reads it sees the blank input. */
void gap_raise(const Gap *gap, bool is_own, Error *error);
