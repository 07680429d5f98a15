/* Where a process's variables come from. */
#pragma once

#include "validator/analysis/graph.h"

typedef struct Providers {
    List names; /* those that a form, bf:writes, a mapping, a data object or the engine provides */
    GHashTable *name_set;
    Walk *after_free_input; /* has seen each node before which any variable at all may be set */
} Providers;

Providers providers_of(Arena *arena, const Process *process);
/* Whether any variable at all may be set at this node. */
bool node_takes_free_input(const Node *node);
