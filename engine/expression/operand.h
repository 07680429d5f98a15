/* Values while an expression runs, and JUEL's rules for turning one type into another.
 *
 * A failure is recorded in the Evaluation, and the value is then null. Work that goes on after it
 * is harmless, so callers check once, at the end. */
#pragma once

#include "engine/expression/numeric.h"
#include "engine/expression/term.h"

typedef enum OperandKind {
    OPERAND_NULL,
    OPERAND_BOOLEAN,
    OPERAND_NUMBER,
    OPERAND_STRING,
    OPERAND_TIME,
    OPERAND_LIST,
    OPERAND_OBJECT,
} OperandKind;

typedef struct Operand {
    OperandKind kind;
    const Json *json; /* where it came from; never NULL for a list or an object */
    union {
        bool boolean;
        Numeric number;
        const char *string;
        int64_t instant_ms;
    };
} Operand;

typedef struct Evaluation {
    Arena *arena;
    const Expression *expression;
    Bindings bindings;
    size_t bytes_made;
    bool has_failed;
    Error *error;
} Evaluation;

#define NULL_OPERAND ((Operand){.kind = OPERAND_NULL})

/* `cause` may use {detail}. */
Operand evaluation_fail(Evaluation *evaluation, Text cause, const char *detail);
/* The same, with the operand as the detail. */
Operand evaluation_refuse(Evaluation *evaluation, Text cause, Operand operand);
/* Asks before making this much text. False, with a failure, when the budget is spent. */
bool evaluation_reserve(Evaluation *evaluation, size_t bytes);
/* NULL if there is no such variable. */
const Json *evaluation_find(Evaluation *evaluation, const char *name);
const char *evaluation_zone(Evaluation *evaluation);

Operand operand_of_json(const Json *json);
Operand operand_of_boolean(bool boolean);
Operand operand_of_number(Numeric number);
Operand operand_of_integer(int64_t integer);
Operand operand_of_string(const char *string);
Operand operand_of_time(int64_t instant_ms);

const Json *operand_to_json(Arena *arena, Operand operand);
const char *operand_to_string(Evaluation *evaluation, Operand operand);
bool operand_to_boolean(Evaluation *evaluation, Operand operand);
Numeric operand_to_number(Evaluation *evaluation, Operand operand);
int64_t operand_to_integer(Evaluation *evaluation, Operand operand);
int64_t operand_to_time(Evaluation *evaluation, Operand operand);

bool operand_is_empty(Operand operand);
/* Java's `equals`: a string never equals a number. */
bool operand_is_same(Evaluation *evaluation, Operand left, Operand right);
/* An item of a list, or a part of a string. */
bool operand_contains(Evaluation *evaluation, Operand whole, Operand part);
/* `base[key]` */
Operand operand_member(Evaluation *evaluation, Operand base, Operand key);
/* Any binary operator but `and` and `or`. */
Operand operand_combine(Evaluation *evaluation, Operator operation, Operand left, Operand right);
