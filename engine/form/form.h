/* What a person sees and may set at a step. Forms are form-js schemas, kept in the model. */
#pragma once

#include "engine/model/model.h"

typedef struct Form {
    const char *id;
    const Json *schema;
    List fields; /* of FormField */
} Form;

typedef struct FormField {
    const char *variable; /* the first part of its key or path */
    const char *label;
    const Json *component;
    bool is_editable; /* neither disabled nor read-only in the schema */
} FormField;

/* `step` is a user task or a start event. */
bool step_may_write(const Node *step, const char *variable);
bool step_may_see(const Node *step, const char *variable);

/* Checks the object that a person sends (or NULL) against what the step lets them write, and
 * against the form's types and rules. `current` supplies the fields that they leave out. Required
 * fields count only when `is_complete`. Fails with `variable_not_writable` or `field_invalid`. */
bool step_check_input(Arena *arena, const Node *step, const Json *input, Bindings current,
                      bool is_complete, Error *error);

/* A decision that the model draws itself: an exclusive gateway right after a task, which tests one
 * variable for equality with constants. */
typedef struct DrawnDecision {
    const char *variable;
    List options; /* of DecisionOption */
} DrawnDecision;

typedef struct DecisionOption {
    const Flow *flow;
    const Json *value; /* one that takes this flow */
} DecisionOption;

/* NULL where there is none. */
const DrawnDecision *step_drawn_decision(Arena *arena, const Node *task);
