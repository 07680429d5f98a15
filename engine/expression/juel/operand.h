/* JUEL's rules for turning one type of value into another. It reads lists and objects from their
 * JSON, and knows no times and durations but as text. */
#pragma once

#include "engine/expression/juel/term.h"

/* Asks before making this much text. False, with a failure, when the budget is spent. */
bool evaluation_reserve(Evaluation *evaluation, size_t bytes);

Value operand_of(Value value);
Value operand_of_json(const Json *json);
Value operand_of_time(Evaluation *evaluation, int64_t instant_ms);
/* Null if there is no such variable. */
Value operand_named(Evaluation *evaluation, const char *name);

const char *operand_to_string(Evaluation *evaluation, Value operand);
bool operand_to_boolean(Evaluation *evaluation, Value operand);
Numeric operand_to_number(Evaluation *evaluation, Value operand);
int64_t operand_to_integer(Evaluation *evaluation, Value operand);
int64_t operand_to_time(Evaluation *evaluation, Value operand);

bool operand_is_empty(Value operand);
/* Java's `equals`: a string never equals a number. */
bool operand_is_same(Evaluation *evaluation, Value left, Value right);
/* An item of a list, or a part of a string. */
bool operand_contains(Evaluation *evaluation, Value whole, Value part);
/* `base[key]` */
Value operand_member(Evaluation *evaluation, Value base, Value key);
/* Any binary operator but `and` and `or`. */
Value operand_combine(Evaluation *evaluation, Operator operation, Value left, Value right);
