/* Which earlier visits a task may return to. */
#pragma once

#include "engine/runtime/reject/undo.h"

typedef struct Target {
    const Waypoint *waypoint;
    unsigned kinds; /* of RejectKind */
} Target;

typedef struct Offer {
    List targets;        /* nearest first */
    Hindrance hindrance; /* of the nearest step that was asked for and refused */
} Offer;

/* targets.c. `kinds` are of RejectKind. */
Offer targets_for(const History *history, const Execution *source, unsigned kinds);
/* Why an offer is empty: a code, and a sentence for people. */
const char *offer_refusal_code(const Execution *source, unsigned kinds, const Offer *offer);
Text offer_refusal(Arena *arena, const Execution *source, unsigned kinds, const Offer *offer);
bool definitions_are_sound(Arena *arena, const Instance *instance);

/* forks.c: for each ancestor of `source`, by index, the fork whose policy rules it out. */
const Hindrance *fork_hindrances(const History *history, const Waypoint *source,
                                 const bool *is_ancestor);
