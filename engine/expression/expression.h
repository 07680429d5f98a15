/* Expressions, in Flowable's JUEL (`${amount > 100}`, or text mixed with such parts) or in FEEL.
 * An expression is parsed once, with its model, and may then be evaluated by many threads. */
#pragma once

#include "engine/expression/budget.h"
#include "engine/expression/value.h"

enum {
    EXPRESSION_BYTES_MAX = 4096,
    EXPRESSION_DEPTH_MAX = 64,
};

/* Besides variables, the bindings are asked for these. No variable can have such a name. */
#define EXPRESSION_NOW "#now"   /* an integer: the time in milliseconds since 1970 */
#define EXPRESSION_ZONE "#zone" /* a string: the IANA time zone. Absent means UTC */
/* They are also asked for `authenticatedUserId` and `currentTenantId`, and for the objects
 * `execution` and `task`, whose members are Flowable's properties (processInstanceId, …).
 * `execution.getVariable(…)` and its kin work without those objects. */

typedef struct Expression Expression;
typedef struct FeelFunction FeelFunction;

/* Where an expression finds its variables. `find` returns NULL for one that does not exist.
 * The members after `context` may be NULL. */
typedef struct Bindings {
    const Json *(*find)(void *context, const char *name);
    void *context;
    /* NULL for a name that is no field. A field that `find` lacks is null, in either language. */
    const ValueType *(*type_of)(void *context, const char *name);
    const FeelFunction *functions; /* what FEEL may call besides its own: see feel/feel.h */
    Budget *budget;                /* to share one among evaluations; else each has its own */
    /* FEEL asks this before `find`, for values that are ready. It returns NULL to pass. */
    const Value *(*find_value)(void *context, const char *name);
} Bindings;

/* Never NULL, so that one pass can report every fault of a model: see expression_fault. */
const Expression *expression_parse(Arena *arena, const char *source);
/* FEEL if it begins with `=`, and else JUEL. */
const Expression *expression_parse_either(Arena *arena, const char *source);
bool expression_is_feel(const Expression *expression);
/* Why it cannot be evaluated, or NULL. The code is `expression_invalid` for bad syntax, and
 * `expression_unsupported` for what needs Java, such as a call to a bean. */
const Error *expression_fault(const Expression *expression);
const char *expression_source(const Expression *expression);

/* The result is borrowed from `arena`, the expression or the bindings. NULL on failure, with the
 * code `expression_failed`. */
const Json *expression_evaluate(Arena *arena, const Expression *expression, Bindings bindings,
                                Error *error);
/* A condition: the result must be a real boolean. In FEEL, a null that follows from an empty value
 * does not hold, while one that follows from a mistake is a failure. */
bool expression_test(Arena *arena, const Expression *expression, Bindings bindings, bool *holds,
                     Error *error);
/* Bindings over the members of a JSON object. */
Bindings bindings_of_object(const Json *object);

/* It has no `${…}` part. */
bool expression_is_plain_text(const Expression *expression);
/* The name in `${name}`; NULL for any other form. */
const char *expression_lone_variable(const Expression *expression);
/* The names of the variables that it reads, once each. */
List expression_variables(Arena *arena, const Expression *expression);
/* Those of them whose absence is an error: `${x}`, but not `${vars:get(x)}`. */
List expression_required_variables(Arena *arena, const Expression *expression);

/* The words that it spells out and may give, where its result is a list with these separators:
 * `li` and `wang` for `li,${boss},${big ? 'wang' : ''}`. */
List expression_spelt_words(Arena *arena, const Expression *expression, const char *separators);

typedef enum Relation {
    RELATION_EQUAL,
    RELATION_NOT_EQUAL,
    RELATION_LESS,
    RELATION_LESS_OR_EQUAL,
    RELATION_GREATER,
    RELATION_GREATER_OR_EQUAL,
} Relation;

/* A test of a variable against a constant. `${x}` is x == true, and `${!x}` is x == false. */
typedef struct Comparison {
    const char *variable;
    List members; /* of names: `entity.days` is the variable `entity` with the member `days` */
    Relation relation;
    const Json *constant;
} Comparison;

/* Collects its Comparisons. False unless it is made of those alone, with and, or and not. */
bool expression_comparisons(Arena *arena, const Expression *expression, List *comparisons);
