/* FEEL's built-in functions, with a table for each file. See FeelFunction for how to read a row.
 * The call has been charged for reading its text arguments once, and those that it gathers. */
#pragma once

#include "engine/expression/feel/running.h"

extern const FeelFunction CONTEXT_FUNCTIONS[];
extern const FeelFunction DATE_FUNCTIONS[];
extern const FeelFunction LIST_FUNCTIONS[];
extern const FeelFunction MONEY_FUNCTIONS[];
extern const FeelFunction NUMBER_FUNCTIONS[];
extern const FeelFunction PATTERN_FUNCTIONS[];
extern const FeelFunction RANGE_FUNCTIONS[];
extern const FeelFunction STATISTIC_FUNCTIONS[];
extern const FeelFunction TEXT_FUNCTIONS[];
extern const FeelFunction VALUE_FUNCTIONS[];

/* Null, with the mistake that the function is not defined for such values. */
Value call_refuse(const FeelCall *call);
/* The value, or call_refuse if it is null. */
Value call_require(const FeelCall *call, Value value);
/* Where the position argument lies among `count` things: 1 is the first, and -1 the last. */
bool call_position(const FeelCall *call, size_t argument, size_t count, size_t *index);
/* A sorted copy, in which equal items keep their order. With a null `precedes`, by size. */
Values feel_sort(Evaluation *evaluation, Values items, Value precedes);

static inline int64_t call_integer(const FeelCall *call, size_t argument) {
    return numeric_to_integer(call->arguments[argument].number);
}

static inline bool call_has(const FeelCall *call, size_t argument) {
    return call->arguments[argument].kind != VALUE_NULL;
}
