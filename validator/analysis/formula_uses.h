/* Every expression of a process that reads its record: in forms, and in nodes and flows. */
#pragma once

#include "validator/analysis/typing.h"
#include "validator/check.h"

typedef struct FormulaUse {
    const Expression *expression;
    ValueKind wanted;  /* what it must give, or VALUE_ANY */
    Text what;         /* "formula" */
    const char *owner; /* the label of its field or node */
    Place place;
    const Node *node; /* unless it is in a form */
    const Flow *flow; /* of a condition */
    const Form *form; /* these two for one that is in a form */
    const FormRule *rule;
    const Draw *draw;
    Reading reading;
} FormulaUse;

/* Worked out once for a Check. */
List check_formula_uses(Check *check);
/* {what}, {step} and {expression}, for a finding about it. */
Json *formula_use_params(Arena *arena, const FormulaUse *use);
/* The fix that puts `doubt->corrected` in its place, or NULL. */
const Fix *formula_use_fix(const Check *check, const FormulaUse *use, const Doubt *doubt);

Place place_of_process(const Process *process);
const char *component_label(const Form *form, const FormField *component);
/* Sets a member of a component, such as `validate.required`. */
const Fix *form_fix(const Check *check, const FormField *component, const char *member,
                    const Json *value, Text title);
