/* A short notation for a DMN table. Lines end at `;` and cells at `|`, and `=>` parts the inputs
 * from the outputs. The first line has the inputs' expressions and the outputs' names:
 *
 *     amount | kind => approver; < 100 | "travel" => "li"; >= 100 | - => "wang"
 */
#pragma once

#include "engine/base/base.h"

/* A <decision>. `attributes` are those of its table, such as hitPolicy='FIRST'. */
const char *table_to_decision(Arena *arena, const char *id, const char *attributes,
                              const char *table);
/* A DMN file that holds `decisions`. */
const char *decisions_to_file(Arena *arena, const char *decisions);
/* A <bf:decisions> with such a file of one table, for a sketch's `extension`. */
const char *table_to_extension(Arena *arena, const char *id, const char *attributes,
                               const char *table);
/* A table over the numbers c0, c1, …, made by cutting random cases in two, so that each value has
 * exactly one rule. If it is flawed, the last one has a gap and an overlap.
 */
const char *table_of_cases(Arena *arena, int rule_count, int column_count, bool is_flawed);
