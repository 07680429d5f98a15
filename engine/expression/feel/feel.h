/* FEEL, the language of DMN, of formulas, and of conditions that begin with `=`.
 *
 * What is parsed here is an Expression, so all of expression.h works on it: its fault, the
 * variables that it reads, its comparisons, expression_evaluate and expression_test.
 *
 * FEEL answers a mistake, such as `1 + "a"`, with null, and goes on. Only a fault in the text, a
 * spent budget or a caller's function can make an evaluation fail. */
#pragma once

#include "engine/expression/expression.h"

/* One `=` at the start is skipped. `names` are the names in scope that hold a sign or a keyword,
 * such as `profit and loss` or `a-b`. Others need not be listed, even if they have spaces. */
const Expression *feel_parse(Arena *arena, const char *source, List names);
/* Unary tests, as in a decision table's cell: `< 5, [10..20]`, `not("a")`, `-`. */
const Expression *feel_parse_tests(Arena *arena, const char *source, List names);

typedef struct FeelSyntax {
    List names;
    GHashTable *types; /* a DMN file's own, as ValueType by name; may be NULL */
    bool is_tests;
} FeelSyntax;

const Expression *feel_parse_with(Arena *arena, const char *source, FeelSyntax syntax);
/* Such as `list<number>`. NULL for what is no type. */
const ValueType *feel_parse_type(Arena *arena, const char *text, GHashTable *types);
/* It need not be listed among the names. */
bool feel_name_is_plain(const char *name);

typedef struct FeelResult {
    Value value;
    /* The first mistake that gave a null (`expression_failed`), or NULL. A null that only follows
     * from an empty value, as in `null + 1`, is no mistake. */
    const Error *mistake;
} FeelResult;

bool feel_evaluate(Arena *arena, const Expression *expression, Bindings bindings,
                   FeelResult *result, Error *error);
/* Whether `input` passes the tests: true, false or null. */
bool feel_evaluate_tests(Arena *arena, const Expression *tests, Value input, Bindings bindings,
                         FeelResult *result, Error *error);

typedef struct Evaluation Evaluation;

typedef struct FeelCall {
    Evaluation *evaluation;
    Arena *arena;
    void *context; /* that of the bindings */
    const FeelFunction *function;
    const Value *arguments; /* one for each parameter; null for one that was left out */
    size_t count;           /* how many were given */
} FeelCall;

/* A built-in function, or one of Bindings.functions. No variable can stand in for either.
 * A table of them ends in a row with no name. Rows that follow each other may share a
 * name: the one that fits best is taken.
 *
 *     {"workdays", "from:date, to:date", VALUE_NUMBER, count_workdays}
 *
 * A parameter is `name:type`. The types are any, boolean, number, string, date, time, moment (a
 * date and time), duration, months, list, context, range and function. `invoke` gets only values
 * of those types: a date and time is cut to a date, and a date begins at midnight. A null argument
 * gives null with no call, except for `any`. After a type, `?` lets the argument be null or left
 * out, and `...` gathers the remaining arguments, or the one list that is given, into a list. */
struct FeelFunction {
    const char *name;
    const char *parameters;
    ValueKind result; /* VALUE_ANY if it depends on the arguments */
    Value (*invoke)(const FeelCall *call);
    int variant; /* tells apart the rows that share `invoke` */
};

/* For `invoke` to return. It notes a mistake, where `cause` may use {detail}. */
Value feel_call_mistake(const FeelCall *call, Text cause, const char *detail);
/* Takes steps from the budget. False, with the evaluation failed, once it is spent. */
bool feel_call_spend(const FeelCall *call, size_t steps);

/* The first row of that name, or NULL. */
const FeelFunction *feel_built_in(const char *name);
