/* What a person sees and may set at a step. Forms are form-js schemas, kept in the model. */
#pragma once

#include "engine/definition/model/model.h"
#include "engine/expression/pattern.h"

#define VARIABLE_NOT_WRITABLE_CODE "variable_not_writable", ERROR_REFUSED

enum {
    FORM_FIELDS_MAX = 1000
};

typedef enum FieldKind {
    HOLDS_NOTHING, /* a group, a heading, an image */
    HOLDS_ANY,
    HOLDS_TEXT,
    HOLDS_NUMBER,
    HOLDS_BOOLEAN,
    HOLDS_DATE,
    HOLDS_TIME,
    HOLDS_DATE_TIME,
    HOLDS_RANGE,
    HOLDS_CHOICE,
    HOLDS_CHOICES,
    HOLDS_FILES,
    HOLDS_LINES,
} FieldKind;

typedef enum RuleKind {
    RULE_FORMULA,
    RULE_DEFAULT,
    RULE_HIDE,
    RULE_READONLY,
    RULE_REQUIRED,
    RULE_OPTIONS,
    RULE_MIN,
    RULE_MAX,
    RULE_MIN_LENGTH,
    RULE_MAX_LENGTH,
    RULE_MIN_ITEMS,
    RULE_MAX_ITEMS,
    RULE_PATTERN,
    RULE_KIND_COUNT,
} RuleKind;

typedef struct FormField FormField;

/* A setting of a component: a fixed value, or FEEL. An expression with a fault gives null. */
typedef struct FormRule {
    const char *member; /* where the schema has it: `validate.min` */
    const FormField *field;
    const Json *fixed;
    const Expression *expression;
    List reads;          /* paths from the record's top, so `this.price` is `lines.price` */
    const char *message; /* of a check */
    bool is_in_line;     /* of a check on line items, which is for each line */
} FormRule;

/* A component. Those that hold nothing have no `variable`, unless they lie in a group with a path.
 */
struct FormField {
    const char *id;       /* unique in the process */
    const char *variable; /* the first part of its key or path */
    const char *name;     /* the whole path with dots, through the lists that it lies in */
    const char *label;
    const Json *component;
    FieldKind kind;
    bool is_editable; /* neither disabled, read-only nor computed; at a step, by its marks too */
    bool is_computed;
    bool has_fixed_lines;
    bool is_borrowed; /* at a step: it comes from another form than the step's own */
    List path;        /* of names, from the variable down; in a list, from its line down */
    const FormField *parent;
    const FormField *list;                  /* the nearest one that it lies in */
    List parts;                             /* the components directly inside */
    List item_fields;                       /* of a list: its columns, with groups flattened */
    const FormRule *rules[RULE_KIND_COUNT]; /* each may be NULL */
    List checks;                            /* of FormRule */
    List texts;                             /* of Template */
    const Pattern *pattern;
};

typedef struct Form {
    const char *id;
    const Json *schema;
    FormField *root;
    List fields;      /* of FormField: those that hold a value, with groups flattened */
    List expressions; /* of FormRule: all that are FEEL, also in texts */
} Form;

/* Borrows `id` and `schema`. Fails with `form_invalid`. */
const Form *form_from_schema(Arena *arena, const char *id, const Json *schema, Error *error);
/* Those among `parts`, and within their groups, that hold a value. */
List fields_among(Arena *arena, List parts);
/* Every component below `top`, each before its parts. */
List components_below(Arena *arena, const FormField *top);

/* `step` is a user task or a start event. Nobody writes a counter, the initiator's variable, a
 * formula, or a variable that is hidden from them. A variable counts if any part of it does. */
bool step_may_write(const Node *step, const char *variable);
bool step_may_see(const Node *step, const char *variable);
/* Whether the engine sets it there. `node` may be any node of the process, or NULL. */
bool variable_is_set_by_engine(const Process *process, const Node *node, const char *variable);
/* Whether some user task has it among its fields or in its bf:writes, and may set it. */
bool variable_is_asked_for(const Process *process, const char *variable);
bool form_edits(const Form *form, const char *variable);

/* The whole record as one form: the step's own, and the other forms' fields. `is_editable` and
 * `has_fixed_lines` follow the step's marks. Hidden fields are in it. NULL if there are no forms.
 */
const Form *step_form(Arena *arena, const Node *step);
/* The columns that are read-only at this step, and that another step fills in. */
List step_columns_of_others(Arena *arena, const Node *step);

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
