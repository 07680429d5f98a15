/* Questions about handlers, the steps that undo other steps. */
#pragma once

#include "engine/definition/model/model.h"

/* Whether it is a handler, or lies inside one. */
bool node_lies_in_handler(const Node *node);
/* A compensation throw or end event, or a cancel end event. */
bool node_runs_handlers(const Node *node);
/* Whether it has a handler, or lies in a sub-process that has. */
bool node_is_undone_by_handler(const Node *node);
