/* Every expression that a node, or a flow out of it, holds. */
#pragma once

#include "validator/check.h"

typedef enum ExpressionRole {
    ROLE_VALUE,
    ROLE_CONDITION,
    ROLE_TALLY,      /* a completion or pass condition, which sees the counters */
    ROLE_COLLECTION, /* its plain text names a variable */
    ROLE_RESULT,     /* an output mapping, which reads another's variables */
} ExpressionRole;

typedef struct ExpressionUse {
    const Expression *expression;
    ExpressionRole role;
    Text what; /* "the due date" */
    Place place;
    const Flow *flow; /* of a flow's condition */
} ExpressionUse;

List expression_uses(Arena *arena, const Node *node);
/* {what}, {expression} and {step}, for a finding about it. */
Json *expression_use_params(Arena *arena, const ExpressionUse *use, const Node *node);
/* The variables of its own process that must exist when it is evaluated. */
List expression_use_variables(Arena *arena, const ExpressionUse *use);
