/* Who catches an escalation, as far as one process can tell. */
#pragma once

#include "engine/definition/model/model.h"

bool node_escalates(const Node *node);
/* The nearest boundary event or start of an event sub-process that takes what `thrower` raises.
 * NULL if it leaves the process. */
const Node *escalation_catcher(const Node *thrower);
/* Whether the node raises an escalation whose catcher always cancels the node's scope. */
bool escalation_ends_scope(const Node *node);
