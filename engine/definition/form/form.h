/* What a person sees and may set at a step. Forms are form-js schemas, kept in the model. */
#pragma once

#include "engine/definition/model/model.h"

#define VARIABLE_NOT_WRITABLE_CODE "variable_not_writable", ERROR_REFUSED

enum {
    FORM_FIELDS_MAX = 1000
};

typedef struct Form {
    const char *id;
    const Json *schema;
    List fields; /* of FormField */
} Form;

typedef struct FormField {
    const char *variable; /* the first part of its key or path */
    const char *name;     /* the whole path with dots, through the lists that it lies in */
    const char *label;
    const Json *component;
    bool is_editable; /* neither disabled nor read-only in the schema */
    /* The schema can hide or lock it by an expression, which only the page evaluates. */
    bool is_conditional;
    List path;        /* of names, from the variable down */
    List item_fields; /* of a dynamic list; their paths begin at its item */
    const GRegex *pattern;
} FormField;

/* Borrows `id` and `schema`. Fails with `form_invalid`. */
const Form *form_from_schema(Arena *arena, const char *id, const Json *schema, Error *error);

/* `step` is a user task or a start event. Nobody writes a counter, the initiator's variable, or a
 * variable that is hidden from them. */
bool step_may_write(const Node *step, const char *variable);
bool step_may_see(const Node *step, const char *variable);

/* The columns that are read-only at this step, and that another form of the process fills in. */
List step_columns_of_others(Arena *arena, const Node *step);

/* What a person sends for a step. */
typedef struct StepInput {
    const Json *variables; /* or NULL */
    Bindings current;      /* supplies the fields that they leave out */
    bool is_complete;      /* otherwise no field is required */
    bool is_start;
    /* What is stored came with the start, as this step's input, and has yet to meet its rules. */
    bool checks_stored;
} StepInput;

/* Checks the input against what the step lets its person write, and against the form's types and
 * rules. A stored value that they leave as it is need only be there, where it is required. Leaves
 * in `input->variables` what is to be stored. Fails with `variable_not_writable` or
 * `field_invalid`. */
bool step_check_input(Arena *arena, const Node *step, StepInput *input, Error *error);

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

/* NULL where there is none, or the task may not write that variable. */
const DrawnDecision *step_drawn_decision(Arena *arena, const Node *task);
