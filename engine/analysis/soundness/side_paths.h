/* A reminder may fire again while its last token is still under way. That does no harm when its
 * path stays apart from the main flow, so such a path is checked alone, with one token. */
#pragma once

#include "engine/definition/model/model.h"

/* Each array is by node index, and speaks of the paths that begin at that node. */
typedef struct SidePaths {
    const bool *is_reached; /* from the scope's entries */
    /* It meets the main flow at an end event at most, and has no inclusive join that could melt
     * two firings into one before another join counts them. */
    const bool *stays_apart;
    const bool *can_end_scope;
    const bool *reaches_inclusive_join;
} SidePaths;

SidePaths side_paths_find(Arena *arena, const Scope *scope);
