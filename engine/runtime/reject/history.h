/* The trail as a graph: every visit that is not undone, open or closed. */
#pragma once

#include "engine/runtime/run/run.h"

typedef struct Waypoint {
    Visit *visit;
    size_t index;         /* in the history, whose order is a topological one */
    const Node *node;     /* NULL for the process's own visit, and for a move */
    Execution *execution; /* while it is open */
    struct Waypoint *scope;
    struct Waypoint *entry; /* of an exit */
    List inputs;            /* of Waypoint, one for each of the visit's inputs */
    List successors;
    /* How many side paths of non-interrupting events one must enter to get here. */
    int side_depth;
    /* A later visit of the same step stands, in the same element or call. */
    bool is_superseded;
    /* The initiator's step from before a migration, whose `node` is now the present version's. */
    bool is_in_present_version;
} Waypoint;

typedef struct History {
    Run *run;
    List waypoints;
    GHashTable *by_number;
} History;

/* NULL on failure. */
History *history_load(Run *run);
/* NULL for one that is undone. */
Waypoint *history_find(const History *history, Number number);
/* A flag for each waypoint, by index. */
bool *history_flags(const History *history);
/* Flags `waypoint` and all that it descends from. */
bool *history_ancestors(const History *history, const Waypoint *waypoint);
/* Where the initiator amends the request: a visit of the start event, or of the first user task
 * if that is their own. NULL where no person started it. */
const Waypoint *history_initiators_step(const History *history);

static inline bool waypoint_is(const Waypoint *waypoint, NodeKind kind) {
    return waypoint->visit->role == VISIT_STEP && waypoint->node && waypoint->node->kind == kind;
}
