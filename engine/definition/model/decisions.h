/* A process's decisions. It carries their DMN files as text, each in a <bf:decisions>, so they are
 * versioned, compared and moved with it. */
#pragma once

#include "engine/definition/decision/dmn.h"
#include "engine/definition/model/model.h"

enum {
    PROCESS_DECISIONS_MAX = 200
};

typedef struct ModelDecision {
    const DmnFile *file;
    const DmnElement *element; /* with its id, name and table */
    List needs;                /* of DmnElement: all that it rests on, in order, and then itself */
    List reads;                /* the variables that those read */
    List juel; /* their expressions that are not FEEL, and so may work out a name to read */
    int use_count;
} ModelDecision;

/* bf:resultAs: what bf:result gets. */
typedef enum ResultShape {
    RESULT_VALUE,   /* the decision's value, as DMN has it */
    RESULT_ENTRY,   /* entry: the one output of the one rule that hits */
    RESULT_ROW,     /* row: that rule's outputs, by name */
    RESULT_ENTRIES, /* entries: a list, with the one output of each rule that hits */
    RESULT_ROWS,    /* rows: a list, with the outputs of each */
} ResultShape;

/* bf:onNoRule: what a business rule task does when no rule hits. */
typedef enum NoRulePolicy {
    ON_NO_RULE_UNSET, /* `empty` for a table that collects its hits, and else `fail` */
    ON_NO_RULE_FAIL,
    ON_NO_RULE_EMPTY, /* it writes null, or an empty list */
    ON_NO_RULE_KEEP,  /* it writes nothing */
} NoRulePolicy;

/* bf:decision. A business rule task writes variables by it, and passes at once. For a user task it
 * takes the place of bf:approverValue. */
typedef struct DecisionUse {
    const ModelDecision *decision;
    size_t output;      /* bf:decisionOutput: the column that names a user task's approvers */
    const char *result; /* bf:result. Without it, each output sets the variable of its name */
    ResultShape shape;
    NoRulePolicy on_no_rule;
    List writes; /* the variables that it may set; none for a user task */
} DecisionUse;

/* The names of its outputs. A decision that has none of its own gives its variable's. */
List decision_output_names(Arena *arena, const DmnElement *element);
/* Of Expression: those that it evaluates itself, with or without the cells of its rules. */
List decision_expressions(Arena *arena, const DmnElement *element, bool wants_cells);
/* It is a table whose result is a list of its hits. */
bool decision_collects(const DmnElement *element);
/* The users or groups that a user task's column spells out, once each. */
List decision_spelt_approvers(Arena *arena, const DecisionUse *use);
