/* Which variables a model makes from which. It looks at no order of steps: a variable that is made
 * from another anywhere counts as made from it everywhere. */
#pragma once

#include "engine/definition/model/model.h"

/* Stands for an instance's business key among the names of its variables. */
#define BUSINESS_KEY_NAME "#businessKey"

/* The same for the name that bf:title makes. */
#define TITLE_NAME "#title"

/* Stands for a variable whose name is worked out when the expression runs. */
#define ANY_NAME "#any"

typedef struct Derivation {
    List sources; /* names */
    const char *target;
    bool is_copy; /* so a hidden column of its source is one of its target */
} Derivation;

/* The variables that it reads, and those two. None for NULL. */
List expression_sources(Arena *arena, const Expression *expression);

/* Of Derivation, inside one process: element variables, collected lists, inputs and outputs, and
 * the formulas and defaults of forms. What a worker works out by itself is not the model's doing.
 */
List process_derivations(Arena *arena, const Process *process);
/* From the caller's names to those of the called process, and back. They leave out what
 * `inherits_variables` and `returns_variables` pass under its own name. */
List call_input_derivations(Arena *arena, const Node *call);
List call_output_derivations(Arena *arena, const Node *call);
/* What outputs and collected lists make `names` from. A kept answer or a signer's own variable of
 * such a name exists only for them. */
List own_sources(Arena *arena, const Process *process, List names);

/* Nobody can fill in what they cannot see: `names` without what `step`, which may be NULL, asks for
 * and has not `listed`. */
List step_without_inputs(Arena *arena, const Node *step, List names, List listed);
/* The variables and columns that a step lists as hidden, and what its process makes from them. */
List step_withheld(Arena *arena, const Node *step);

/* Whether `source` is, or may be, one of `names`. */
bool source_is_among(const char *source, List names);
/* Adds to `targets` what is made directly from one of `sources`. True if it added any. */
bool derivations_follow(Arena *arena, List derivations, const List *sources, List *targets);
/* The reverse: adds to `sources` what one of `targets` is made from. */
bool derivations_trace_back(Arena *arena, List derivations, List targets, List *sources);
