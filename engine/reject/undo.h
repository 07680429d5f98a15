/* The one rule behind reject, recall and take-back: undo all that descends from a visit, put back
 * the other tokens that undone joins had taken, and enter the visit's step afresh. */
#pragma once

#include "engine/approval/approval.h"
#include "engine/reject/history.h"
#include "engine/reject/outlook.h"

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

/* undo.c */
typedef struct Undo {
    List targets; /* of Waypoint; none is in the future of another */
    Cause cause;
    bool carries;
    Reentry reentry;
} Undo;

void undo_carry_out(const History *history, Undo undo);

/* checks.c: fails the command unless the undo has left what it promises. */
typedef struct UndoResult {
    List waits_before;
    List entered; /* of Execution, one for each target */
    List targets;
} UndoResult;

void undo_check(Run *run, const UndoResult *result);
