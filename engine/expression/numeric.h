/* Numbers in expressions. Integers and decimals are exact up to 36 digits, so money adds up and a
 * 19-digit id equals only itself. A quotient is a double, as in JUEL, and so is all that follows
 * from one. */
#pragma once

#include "engine/base/base.h"

typedef enum NumericKind {
    NUMERIC_INTEGER,
    NUMERIC_DECIMAL,
    NUMERIC_DOUBLE,
} NumericKind;

typedef struct Numeric {
    NumericKind kind;
    int scale; /* an exact value is digits / 10^scale */
    __int128 digits;
    double approximation; /* for NUMERIC_DOUBLE only */
} Numeric;

Numeric numeric_of_integer(int64_t value);
Numeric numeric_of_double(double value);
/* An optional sign, digits with an optional point, and an optional exponent. */
bool numeric_parse(const char *text, Numeric *number);
const char *numeric_print(Arena *arena, Numeric number);
double numeric_to_double(Numeric number);
/* Drops the fraction, and stops at the ends of the range. */
int64_t numeric_to_integer(Numeric number);
bool numeric_is_zero(Numeric number);

Numeric numeric_negate(Numeric number);
Numeric numeric_add(Numeric left, Numeric right);
Numeric numeric_multiply(Numeric left, Numeric right);
/* Has the sign of `left`. NaN if `right` is zero. */
Numeric numeric_remainder(Numeric left, Numeric right);
/* Negative, zero or positive. False if either is NaN. */
bool numeric_compare(Numeric left, Numeric right, int *order);
