/* The functions and methods that an expression may call. The parser looks them up, so a call that
 * would need Java is found when a model is validated, and not when it runs. */
#pragma once

#include "engine/expression/juel/operand.h"

typedef struct Invocation {
    Evaluation *evaluation;
    const char *name;
    int variant;
    Value receiver; /* of a method; never null, except for a scope's */
    const Value *arguments;
    size_t count;
} Invocation;

/* What a call does with the variable that its first argument names. */
typedef enum VariableUse {
    VARIABLE_USE_NONE,
    VARIABLE_USE_READ,
} VariableUse;

/* A table of them ends in a row with no names. */
struct Callable {
    const char *names; /* with spaces between them */
    size_t arguments_min;
    size_t arguments_max;
    Value (*invoke)(const Invocation *call);
    int variant; /* tells apart the rows that share `invoke` */
    VariableUse variable_use;
};

extern const Callable STRING_METHODS[];
extern const Callable TIME_METHODS[];

/* Each returns NULL for a name that it does not have. */
const Callable *callable_find(const Callable *table, const char *name);
const Callable *global_function_find(const char *name);
const Callable *variable_function_find(const char *name);
const Callable *scope_method_find(const char *name);
const Callable *value_method_find(const char *name);

bool prefix_is_variables(const char *prefix);
/* Fails, saying that the receiver has no such method. */
Value invocation_refuse(const Invocation *call);
