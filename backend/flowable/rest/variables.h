/* Between Flowable's typed variables, {name, type, value, scope}, and plain JSON values.
 *
 * A value is stored as expressions want it: a date as ISO text, a bigDecimal as a number. The type
 * that the client named is kept beside it, and decides how it is shown again. */
#pragma once

#include "engine/base/base.h"

typedef struct FlowableVariable {
    const char *name;
    const char *type;  /* NULL if none was named */
    const char *scope; /* "local", "global" or NULL */
    Json *value;       /* never NULL; belongs to no tree */
} FlowableVariable;

/* For a Command's `variables` and `variable_types`. */
typedef struct FlowableVariables {
    List items;   /* of FlowableVariable; of a repeated name, the last counts below */
    Json *values; /* {name: value}, whatever the scope; NULL if there is no array */
    Json *types;  /* {name: type} */
} FlowableVariables;

/* All that these two give lives in the error's arena. */
bool flowable_variable_read(const Json *item, FlowableVariable *variable, Error *error);
/* The array in `body`'s member `name`, which may be absent or null. With no `name`, `body` is the
 * array. */
bool flowable_variables_read(const Json *body, const char *name, FlowableVariables *variables,
                             Error *error);

/* `declared_type` and `scope` may be NULL. */
Json *flowable_variable_show(Arena *arena, const char *name, const Json *value,
                             const char *declared_type, const char *scope);
/* An array, from {name: value} and {name: type}. Either may be NULL. */
Json *flowable_variables_show(Arena *arena, const Json *values, const Json *declared_types,
                              const char *scope);
