/* Reading and writing variables, and evaluating expressions over them. An execution sees its own
 * and those of the executions above it, up to its process. */
#pragma once

#include "engine/definition/form/bindings.h"
#include "engine/runtime/run/run.h"

/* Where an expression is evaluated. */
typedef struct Site {
    Execution *execution;
    const Node *node;  /* the one that an error names */
    const Json *extra; /* an object of further variables, such as a signer's; may be NULL */
} Site;

static inline Site site_of(Execution *execution) {
    return (Site){execution, execution->node, NULL};
}

/* NULL when it does not exist. */
const Json *variable_get(Run *run, const Execution *execution, const char *name);
/* The same, whatever the run's sight. */
const Json *variable_peek(Run *run, const Execution *execution, const char *name);
/* Of Variable: all that it sees, the nearest of each name. */
List variables_visible(Arena *arena, const Execution *execution);
/* Its members share their parts with the variables: see json_share. */
Json *variables_as_object(Run *run, const Execution *execution);
/* For record.h, which all others use. The first updates the nearest variable of its name, or else
 * makes it on the process. The second removes each of that name. */
void variable_set(Run *run, Execution *execution, const char *name, const Json *value);
void variable_unset(Run *run, Execution *execution, const char *name);
/* In one list: an execution's or a task's own. */
Variable *variable_find(List variables, const char *name);
void variable_put(Run *run, List *variables, const char *name, const Json *value);
void variables_put(Run *run, List *variables, const Json *object);
void variable_remove(Run *run, List *variables, const char *name);
/* At a command's end: fails if it has grown the request's data past the limit. */
void variables_check_total(Run *run);
void variables_check_size(Run *run, size_t bytes);
/* The values that a call's or a service task's mappings give, as an object. */
Json *variables_map(Run *run, Site from, List mappings);

/* With `peeks`, its user must see to it that a prediction gives nothing hidden away. */
Outside site_outside(Run *run, Site site, bool peeks);
Bindings site_bindings(Run *run, Site site);
/* An absent expression gives NULL, as does a failure. */
const Json *evaluate(Run *run, Site site, const Expression *expression);
/* A string, number or boolean as text. NULL for null and "". */
const char *evaluate_text(Run *run, Site site, const Expression *expression);
bool evaluate_condition(Run *run, Site site, const Expression *expression);
const char *value_as_text(const Json *value);
/* Whether its node has a skipExpression that is switched on, and holds. */
bool step_is_skipped(Run *run, Site site);
