/* bf:control: a rule of the company, which the validator proves and the engine enforces. */
#pragma once

#include "engine/definition/model/model.h"

enum {
    CONTROLS_MAX = 100,    /* in one process */
    CONTROL_NAMES_MAX = 30 /* in one of its lists */
};

typedef struct Control {
    const char *id;
    const char *name; /* its id, where it has none */
    int line;
    const Expression *when; /* NULL: it always applies */
    List approved_by;       /* of Node: user tasks, one of which must have approved */
    List covers;        /* paths of the record, or variables; by default those that `when` reads */
    List different;     /* of Node: user tasks, of which nobody approves two */
    const Node *before; /* it is judged when this opens; NULL: when the request completes */
} Control;

/* NULL for an unknown id. */
const Control *process_find_control(const Process *process, const char *id);
bool control_names_step(const Control *control, const Node *step);

/* Where a token can go next, into and out of sub-processes too, whatever the conditions say. */
List nodes_next(Arena *arena, const Node *node);
/* `from`, and all to which a path leads from there, nearest first. No path leaves `last`, which may
 * be NULL. */
List nodes_ahead(Arena *arena, List from, const Node *last);
