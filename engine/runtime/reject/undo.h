/* The one rule behind reject, recall and take-back: undo all that descends from a visit, put back
 * the other tokens that undone joins had taken, and enter the visit's step afresh. */
#pragma once

#include "engine/analysis/outlook/outlook.h"
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/reject/history.h"

/* What stands in the way of a target. */
typedef struct Hindrance {
    Obstacle obstacle;
    const Node *node; /* may be NULL */
} Hindrance;

/* future.c */
/* Flags the targets and every visit that undoing them undoes. */
const bool *future_of(const History *history, List targets);
/* What makes the undo unsafe, whatever the model's policies say. */
Hindrance future_hindrance(const History *history, const Waypoint *target, const bool *is_undone);

/* after_move.c: whether the tokens can still finish beside those that an admin has moved. */
bool moves_stay_safe(const History *history, List targets, const bool *is_undone);

/* after_migration.c */
bool precedes_migration(const History *history, const Visit *visit);
/* The node of the present version at which such a visit of the initiator's can be done again, or
 * NULL. `kind` is that of its old node. */
const Node *initiators_step_by_now(Run *run, const Visit *visit, NodeKind kind);
/* Whether the target is such a visit, and will have the main flow's only token. */
bool begins_anew(const History *history, const Waypoint *target, const bool *is_undone);

/* undo.c */
typedef struct Undo {
    List targets; /* of Waypoint; none is in the future of another */
    Cause cause;
    bool carries;
    Reentry reentry;
    const Task *taken_back; /* the approval that is undone; the rest of its round stands */
} Undo;

void undo_carry_out(const History *history, Undo undo);

/* checks.c: fails the command unless the undo has left what it promises. */
typedef struct UndoResult {
    List waits_before;
    List entered; /* of Execution, one for each target */
    List targets;
} UndoResult;

void undo_check(Run *run, const UndoResult *result);
