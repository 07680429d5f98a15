/* The ways in which requests differ, as far as a process's routes can tell.
 *
 * An axis is a field that is compared with constants, whose choices are its regions, or else one
 * test that is taken as a whole, whose choices are yes and no. */
#pragma once

#include "validator/analysis/regions.h"
#include "validator/registry.h"

/* Gives the name of a user, group or department, or NULL. `find` itself may be NULL. */
typedef struct Namer {
    const char *(*find)(void *context, NameKind kind, const char *id);
    void *context;
} Namer;

enum {
    UNCHOSEN = -1
};

typedef struct Axis {
    size_t count; /* of its choices, at most REGIONS_MAX */
    int choice;   /* in the case at hand, or UNCHOSEN */
    const Cut *cut;
    List regions;
    const Flow *flow; /* of a test: the first that makes it */
    const Json *row;  /* and its comparison, if the designer could have written it */
} Axis;

typedef struct Axes {
    Arena *arena;
    const Process *process; /* whose fields name and bound them */
    GHashTable *conditions; /* by flow */
    GHashTable *by_key;
} Axes;

/* For one process, or for two versions of it with the newer last. `tests` are more flows, which
 * belong to no route. */
Axes axes_of(Arena *arena, List processes, List tests);
/* Whether the flow's condition holds in the case at hand. If that depends on an axis with no choice
 * yet, it sets `open` instead. An event gateway's flow holds if its event comes first. */
Truth axes_test(const Axes *axes, Arena *scratch, const Flow *flow, Axis **open);
