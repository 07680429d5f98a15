/* Numbers in expressions. Integers and decimals are exact up to 36 digits, so money adds up and a
 * 19-digit id equals only itself. A quotient is a double, as in JUEL, and so is all that follows
 * from one. */
#pragma once

#include "engine/base/base.h"

typedef enum NumberKind {
    NUMBER_INTEGER,
    NUMBER_DECIMAL,
    NUMBER_DOUBLE,
} NumberKind;

typedef struct Number {
    NumberKind kind;
    int scale; /* an exact value is digits / 10^scale */
    __int128 digits;
    double approximation; /* for NUMBER_DOUBLE only */
} Number;

Number number_of_integer(int64_t value);
Number number_of_double(double value);
/* An optional sign, digits with an optional point, and an optional exponent. */
bool number_parse(const char *text, Number *number);
const char *number_print(Arena *arena, Number number);
double number_to_double(Number number);
/* Drops the fraction, and stops at the ends of the range. */
int64_t number_to_integer(Number number);
bool number_is_zero(Number number);

Number number_negate(Number number);
Number number_add(Number left, Number right);
Number number_multiply(Number left, Number right);
/* Has the sign of `left`. NaN if `right` is zero. */
Number number_remainder(Number left, Number right);
/* Negative, zero or positive. False if either is NaN. */
bool number_compare(Number left, Number right, int *order);
