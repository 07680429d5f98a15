/* When an inclusive join fires, as BPMN 2.0 has it. Running, rejecting and validating all ask here.
 *
 * The join waits for a token that can still reach one of its empty incoming flows, unless that
 * token can also reach a filled one: then it belongs to a later pass. Paths follow flows and
 * boundary events, ignore conditions, and do not pass the join. Flowable lacks the "unless", and
 * so can wait for ever inside a loop. */
#pragma once

#include "engine/definition/model/model.h"

/* `is_filled` has an entry for each of the join's incoming flows. The result has one for each node
 * of its scope, by index: whether a token in that node, or on a flow into it, holds the join back.
 * It is false for the join itself. */
const bool *inclusive_join_blockers(Arena *arena, const Node *join, const bool *is_filled);
