/* What both languages keep while an expression runs.
 *
 * A failure is recorded in the Evaluation, and the value is then null. Work that goes on after it
 * is harmless, so callers check once, at the end. */
#pragma once

#include "engine/expression/expression.h"

/* At most one of the two roots is set, and none if there is a fault. */
struct Expression {
    const char *source;
    const struct Term *root;
    const struct FeelNode *tree;
    const Error *fault;
    bool is_feel;
    bool is_plain_text;
};

typedef struct Evaluation {
    Arena *arena;
    const char *source; /* what a failure quotes */
    Bindings bindings;
    Error *error;
    bool has_failed;
    Budget own_budget; /* for where the bindings have none */
    /* The rest is FEEL's. */
    const Error *mistake;
    const struct Scope *read_variables; /* so that none is converted twice */
    int depth;
    /* DMN's rules hold where a process's differ: a time with no offset has no place among instants,
     * and the name of a built-in function is a value. */
    bool is_decision;
} Evaluation;

/* It has failed from the start if the expression has a fault. */
Evaluation evaluation_begin(Arena *arena, const Expression *expression, Bindings bindings,
                            Error *error);
/* `cause` may use {detail}. */
Value evaluation_fail(Evaluation *evaluation, Text cause, const char *detail);
/* The same, with the value as the detail. */
Value evaluation_refuse(Evaluation *evaluation, Text cause, Value value);
/* The error that evaluation_fail would raise. */
void evaluation_describe(const Evaluation *evaluation, Text cause, const char *detail,
                         Error *error);

/* NULL if there is no such variable. */
const Json *evaluation_find(Evaluation *evaluation, const char *name);
/* With its type, and at a glance. False if there is neither such a variable nor such a field. */
bool evaluation_read(Evaluation *evaluation, const char *name, Value *value);
const char *evaluation_zone(Evaluation *evaluation);
/* Fails where the bindings do not know the time. */
Value evaluation_now(Evaluation *evaluation, const char *zone);

/* What each language does for expression.h. */
Value juel_run(Evaluation *evaluation, const Expression *expression);
List juel_variables(Arena *arena, const Expression *expression, bool wants_optional_names);
const char *juel_lone_variable(const Expression *expression);
bool juel_comparisons(Arena *arena, const Expression *expression, List *comparisons);
Value feel_run(Evaluation *evaluation, const Expression *expression);
List feel_variables(Arena *arena, const Expression *expression, bool wants_optional_names);
const char *feel_lone_variable(const Expression *expression);
bool feel_comparisons(Arena *arena, const Expression *expression, List *comparisons);

/* The bindings give it, and no variable can have it. */
bool name_is_built_in(const char *name);
/* The relation that holds with its sides swapped. */
Relation relation_mirrored(Relation relation);
/* `order` is negative, zero or positive. */
bool relation_allows(Relation relation, int order);
