/* The one arithmetic of both languages: IEEE 754's decimal128. A number has 34 decimal digits, so
 * money adds up and a 19-digit id equals only itself. What needs more is rounded half to even.
 * Zeros at the end are kept: 199.10 * 3 is 597.30. */
#pragma once

#include "engine/base/base.h"

enum {
    NUMERIC_PLACES_MIN = -6111,
    NUMERIC_PLACES_MAX = 6176,
};

typedef struct Numeric {
    uint64_t bits[2];
    bool is_real; /* JUEL tells 2.0 from the integer 2, and prints it so */
} Numeric;

typedef enum Rounding {
    ROUND_HALF_EVEN,
    ROUND_HALF_UP,   /* a half goes away from zero, as in commerce */
    ROUND_HALF_DOWN, /* a half goes towards zero */
    ROUND_UP,        /* away from zero */
    ROUND_DOWN,      /* towards zero */
    ROUND_CEILING,
    ROUND_FLOOR,
} Rounding;

Numeric numeric_of_integer(int64_t value);
/* digits / 10^places */
Numeric numeric_of_digits(__int128 digits, int places);
/* An optional sign, digits with an optional point, and an optional exponent. */
bool numeric_parse(const char *text, Numeric *number);
/* A JSON number, or Infinity, -Infinity or NaN. */
const char *numeric_print(Arena *arena, Numeric number);
/* Drops the fraction, and stops at the ends of the range. */
int64_t numeric_to_integer(Numeric number);
/* number * 10^places without its fraction. False if that has more than 34 digits. */
bool numeric_to_digits(Numeric number, int places, __int128 *digits);

bool numeric_is_finite(Numeric number);
bool numeric_is_zero(Numeric number);
bool numeric_is_negative(Numeric number);
bool numeric_is_whole(Numeric number);
/* Negative, zero or positive. False if either is NaN. */
bool numeric_compare(Numeric left, Numeric right, int *order);

/* Where there is no answer, such as for 1 / 0, the result is not finite. */
Numeric numeric_negate(Numeric number);
Numeric numeric_add(Numeric left, Numeric right);
Numeric numeric_subtract(Numeric left, Numeric right);
Numeric numeric_multiply(Numeric left, Numeric right);
Numeric numeric_divide(Numeric left, Numeric right);
/* Has the sign of `left`. */
Numeric numeric_remainder(Numeric left, Numeric right);
Numeric numeric_power(Numeric base, Numeric exponent);
Numeric numeric_square_root(Numeric number);
Numeric numeric_logarithm(Numeric number);
Numeric numeric_exponential(Numeric number);
/* To exactly so many places, where 34 digits allow: 5 to two places is 5.00. */
Numeric numeric_round(Numeric number, int places, Rounding rounding);
/* Without the zeros that end its fraction. */
Numeric numeric_trim(Numeric number);
