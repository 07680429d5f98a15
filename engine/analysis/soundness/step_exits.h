/* The ways in which an activity can end. For a sub-process, and for a call whose model is known,
 * these are the end events to which a path leads inside it. */
#pragma once

#include "engine/analysis/soundness/soundness.h"

typedef struct StepExits {
    bool completes;
    bool ends_scope; /* by an error that it does not catch, or by terminating everything */
    List events;     /* those of its boundary events that can fire */
} StepExits;

/* Remembers what it has worked out about nested and called scopes. */
typedef struct ExitFinder {
    Arena *arena;
    const CalledProcesses *called; /* may be NULL */
    GHashTable *by_scope;
    int depth;
} ExitFinder;

StepExits step_exits(ExitFinder *finder, const Node *node);
