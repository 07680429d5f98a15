/* What the conditions on a node's flows say about how it is left. */
#pragma once

#include "engine/definition/model/model.h"

/* Whether the node takes one flow at most: an exclusive or event-based gateway, or a step whose
 * conditions exclude each other, as ${approved} and ${!approved} do. The engine and the soundness
 * search both ask here, so a verdict holds also for data of a type that the conditions did not
 * expect. */
bool node_takes_one_flow(const Node *node);
