/* What a changed decision table gives in each case. Its cells are tested as routes are.
 * A table that ranks or adds up its hits is left out. */
#pragma once

#include "designer-api/case_words.h"

typedef struct ChangedTables {
    GHashTable *rules; /* by step, in either version */
    List tests;        /* of Flow: one for each cell, for axes_of */
    bool is_cut_short;
} ChangedTables;

ChangedTables tables_changed(Arena *arena, const Process *before, const Process *after);
/* In words, for the case at hand. NULL if the step has no changed table, or `open` is set. */
const char *table_gives(const ChangedTables *tables, const Wording *wording, const Axes *axes,
                        Arena *scratch, const Node *step, Axis **open);
