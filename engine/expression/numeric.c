/* Intel's library does the arithmetic. Reading and writing are done here, since it prints every
 * number with an exponent. */
#include "engine/expression/numeric.h"

#include <bid_conf.h>
#include <bid_functions.h>
#include <string.h>

enum {
    DIGITS_MAX = 34,
    PLAIN_DIGITS_MAX =
        40, /* with more before the point, or more zeros after it, 1e+54 is written */
    EXPONENT_MAX = 1000 * 1000 * 1000,
    EXPONENT_SHIFT = 49, /* where it lies in the high word */
    EXPONENT_MASK = 0x3fff,
    NEAREST = BID_ROUNDING_TO_NEAREST,
};

static const uint64_t SIGN_BIT = (uint64_t)1 << 63;
static const __int128 DIGITS_LIMIT = (__int128)100000000000000000 * 100000000000000000;

/* The library also reports in flags what its results already show. */
#define IGNORED_FLAGS (&(_IDEC_flags){0})

static BID_UINT128 bid(Numeric number) {
    return (BID_UINT128){{number.bits[0], number.bits[1]}};
}

static Numeric of_bid(BID_UINT128 number, bool is_real) {
    return (Numeric){{number.w[0], number.w[1]}, is_real};
}

/* These two take a finite number apart: its size is digits * 10^exponent. */
static __int128 digits_in(Numeric number) {
    uint64_t high = number.bits[1] & (((uint64_t)1 << EXPONENT_SHIFT) - 1);
    return (__int128)high << 64 | number.bits[0];
}

static int exponent_in(Numeric number) {
    return (int)(number.bits[1] >> EXPONENT_SHIFT & EXPONENT_MASK) - NUMERIC_PLACES_MAX;
}

/* `size` is below DIGITS_LIMIT. */
static Numeric compose(bool is_negative, __int128 size, int exponent) {
    BID_UINT128 whole = {{(uint64_t)size, (uint64_t)(size >> 64) | (is_negative ? SIGN_BIT : 0) |
                                              (uint64_t)NUMERIC_PLACES_MAX << EXPONENT_SHIFT}};
    return of_bid(exponent ? bid128_scalbn(whole, exponent, NEAREST, IGNORED_FLAGS) : whole, false);
}

Numeric numeric_of_integer(int64_t value) {
    return numeric_of_digits(value, 0);
}

Numeric numeric_of_digits(__int128 digits, int places) {
    g_assert(ABS(digits) < DIGITS_LIMIT);
    return compose(digits < 0, ABS(digits), -places);
}

typedef struct Reading {
    __int128 digits;
    int64_t exponent;
    size_t dropped_count; /* of the digits that did not fit */
    int first_dropped;
    bool has_dropped_more; /* than zeros, after that one */
} Reading;

/* Returns how many digits there were. */
static size_t read_digits(const char **at, Reading *reading, bool is_fraction) {
    size_t count = 0;
    for (; g_ascii_isdigit(**at); (*at)++, count++) {
        int digit = **at - '0';
        if (reading->digits < DIGITS_LIMIT / 10) {
            reading->digits = reading->digits * 10 + digit;
            reading->exponent -= is_fraction;
            continue;
        }
        reading->exponent += !is_fraction;
        if (reading->dropped_count++ == 0) {
            reading->first_dropped = digit;
        } else {
            reading->has_dropped_more |= digit != 0;
        }
    }
    return count;
}

static void round_reading(Reading *reading) {
    bool is_tie = reading->first_dropped == 5 && !reading->has_dropped_more;
    reading->digits += is_tie ? reading->digits % 2 : reading->first_dropped >= 5;
    if (reading->digits == DIGITS_LIMIT) {
        reading->digits /= 10;
        reading->exponent++;
    }
}

bool numeric_parse(const char *text, Numeric *number) {
    const char *at = text + (*text == '-' || *text == '+');
    Reading reading = {0};
    size_t count = read_digits(&at, &reading, false);
    bool is_real = *at != '\0';
    if (*at == '.') {
        at++;
        count += read_digits(&at, &reading, true);
    }
    gint64 exponent = 0;
    bool has_exponent = *at == 'e' || *at == 'E';
    if (count == 0 ||
        (has_exponent ? !g_ascii_string_to_signed(at + 1, 10, INT64_MIN, INT64_MAX, &exponent, NULL)
                      : *at != '\0')) {
        return false;
    }
    round_reading(&reading);
    exponent = CLAMP(exponent, -EXPONENT_MAX, EXPONENT_MAX) + reading.exponent;
    *number = compose(*text == '-', reading.digits,
                      (int)CLAMP(exponent, -2 * NUMERIC_PLACES_MAX, 2 * NUMERIC_PLACES_MAX));
    number->is_real = is_real;
    return true;
}

/* Writes backwards from the end of `buffer`, and returns where the text begins. */
static const char *print_digits(__int128 size, char buffer[DIGITS_MAX + 2]) {
    char *at = buffer + DIGITS_MAX + 1;
    *at = '\0';
    do {
        *--at = (char)('0' + size % 10);
        size /= 10;
    } while (size > 0);
    return at;
}

const char *numeric_print(Arena *arena, Numeric number) {
    static const char ZEROS[PLAIN_DIGITS_MAX + 1] = "0000000000000000000000000000000000000000";
    const char *sign = numeric_is_negative(number) ? "-" : "";
    if (!numeric_is_finite(number)) {
        return bid128_isNaN(bid(number)) ? "NaN" : arena_printf(arena, "%sInfinity", sign);
    }
    char buffer[DIGITS_MAX + 2];
    const char *digits = print_digits(digits_in(number), buffer);
    int exponent = exponent_in(number);
    if (numeric_is_zero(number) && (exponent > 0 || exponent < -PLAIN_DIGITS_MAX)) {
        exponent = 0;
    }
    int point = (int)strlen(digits) + exponent;
    if (ABS(point) > PLAIN_DIGITS_MAX) {
        int fraction = (int)strlen(digits) - 1;
        while (fraction > 0 && digits[fraction] == '0') {
            fraction--;
        }
        return arena_printf(arena, "%s%c%s%.*se%+d", sign, *digits, fraction ? "." : "", fraction,
                            digits + 1, point - 1);
    }
    if (exponent >= 0) {
        return arena_printf(arena, "%s%s%.*s%s", sign, digits, exponent, ZEROS,
                            number.is_real ? ".0" : "");
    }
    return point > 0 ? arena_printf(arena, "%s%.*s.%s", sign, point, digits, digits + point)
                     : arena_printf(arena, "%s0.%.*s%s", sign, -point, ZEROS, digits);
}

bool numeric_to_digits(Numeric number, int places, __int128 *digits) {
    BID_UINT128 scaled = bid128_scalbn(bid(number), places, NEAREST, IGNORED_FLAGS);
    Numeric whole = of_bid(
        bid128_quantize(scaled, bid(numeric_of_integer(1)), BID_ROUNDING_TO_ZERO, IGNORED_FLAGS),
        false);
    *digits = numeric_is_negative(whole) ? -digits_in(whole) : digits_in(whole);
    return numeric_is_finite(whole);
}

int64_t numeric_to_integer(Numeric number) {
    __int128 digits = 0;
    if (numeric_to_digits(number, 0, &digits)) {
        return (int64_t)CLAMP(digits, INT64_MIN, INT64_MAX);
    }
    if (bid128_isNaN(bid(number))) {
        return 0;
    }
    return numeric_is_negative(number) ? INT64_MIN : INT64_MAX;
}

bool numeric_is_finite(Numeric number) {
    return bid128_isFinite(bid(number));
}

bool numeric_is_zero(Numeric number) {
    return numeric_is_finite(number) && digits_in(number) == 0;
}

bool numeric_is_negative(Numeric number) {
    return (number.bits[1] & SIGN_BIT) && !numeric_is_zero(number);
}

bool numeric_is_whole(Numeric number) {
    return numeric_is_finite(number) && exponent_in(numeric_trim(number)) >= 0;
}

bool numeric_compare(Numeric left, Numeric right, int *order) {
    *order = bid128_quiet_greater(bid(left), bid(right), IGNORED_FLAGS) -
             bid128_quiet_less(bid(left), bid(right), IGNORED_FLAGS);
    return !bid128_isNaN(bid(left)) && !bid128_isNaN(bid(right));
}

Numeric numeric_negate(Numeric number) {
    number.bits[1] ^= SIGN_BIT;
    return number;
}

Numeric numeric_add(Numeric left, Numeric right) {
    return of_bid(bid128_add(bid(left), bid(right), NEAREST, IGNORED_FLAGS),
                  left.is_real || right.is_real);
}

Numeric numeric_subtract(Numeric left, Numeric right) {
    return numeric_add(left, numeric_negate(right));
}

Numeric numeric_multiply(Numeric left, Numeric right) {
    return of_bid(bid128_mul(bid(left), bid(right), NEAREST, IGNORED_FLAGS),
                  left.is_real || right.is_real);
}

Numeric numeric_divide(Numeric left, Numeric right) {
    return of_bid(bid128_div(bid(left), bid(right), NEAREST, IGNORED_FLAGS), true);
}

Numeric numeric_remainder(Numeric left, Numeric right) {
    return of_bid(bid128_fmod(bid(left), bid(right), IGNORED_FLAGS), left.is_real || right.is_real);
}

Numeric numeric_power(Numeric base, Numeric exponent) {
    int64_t times = numeric_to_integer(exponent);
    if (!numeric_is_whole(exponent) || times < -EXPONENT_MAX || times > EXPONENT_MAX) {
        return numeric_trim(
            of_bid(bid128_pow(bid(base), bid(exponent), NEAREST, IGNORED_FLAGS), true));
    }
    /* By squaring, which is exact wherever the result fits. */
    Numeric power = numeric_of_integer(1);
    for (int64_t rest = ABS(times); rest > 0; rest /= 2) {
        power = rest % 2 ? numeric_multiply(power, base) : power;
        base = numeric_multiply(base, base);
    }
    return times < 0 ? numeric_divide(numeric_of_integer(1), power) : power;
}

Numeric numeric_square_root(Numeric number) {
    return of_bid(bid128_sqrt(bid(number), NEAREST, IGNORED_FLAGS), true);
}

Numeric numeric_logarithm(Numeric number) {
    return numeric_trim(of_bid(bid128_log(bid(number), NEAREST, IGNORED_FLAGS), true));
}

Numeric numeric_exponential(Numeric number) {
    return numeric_trim(of_bid(bid128_exp(bid(number), NEAREST, IGNORED_FLAGS), true));
}

static Numeric quantize(Numeric number, int places, _IDEC_round mode) {
    Numeric rounded =
        of_bid(bid128_quantize(bid(number), bid(numeric_of_digits(1, places)), mode, IGNORED_FLAGS),
               false);
    /* It fails only where it would add zeros for which there is no room. */
    return numeric_is_finite(rounded) ? rounded : number;
}

static Numeric round_half_down(Numeric number, int places) {
    Numeric shortened = quantize(number, places, BID_ROUNDING_TO_ZERO);
    Numeric rest = numeric_subtract(number, shortened);
    Numeric twice = numeric_add(rest, rest);
    int order = 0;
    numeric_compare(twice, numeric_of_digits(numeric_is_negative(number) ? -1 : 1, places), &order);
    return order == 0 ? shortened : quantize(number, places, NEAREST);
}

Numeric numeric_round(Numeric number, int places, Rounding rounding) {
    static const _IDEC_round MODES[] = {
        [ROUND_HALF_EVEN] = NEAREST,         [ROUND_HALF_UP] = BID_ROUNDING_TIES_AWAY,
        [ROUND_DOWN] = BID_ROUNDING_TO_ZERO, [ROUND_CEILING] = BID_ROUNDING_UP,
        [ROUND_FLOOR] = BID_ROUNDING_DOWN,
    };
    places = CLAMP(places, NUMERIC_PLACES_MIN, NUMERIC_PLACES_MAX);
    if (rounding == ROUND_UP) {
        rounding = numeric_is_negative(number) ? ROUND_FLOOR : ROUND_CEILING;
    }
    return rounding == ROUND_HALF_DOWN ? round_half_down(number, places)
                                       : quantize(number, places, MODES[rounding]);
}

Numeric numeric_trim(Numeric number) {
    if (!numeric_is_finite(number)) {
        return number;
    }
    __int128 digits = digits_in(number);
    int exponent = digits ? exponent_in(number) : 0;
    for (; exponent < 0 && digits % 10 == 0; exponent++) {
        digits /= 10;
    }
    return compose(numeric_is_negative(number), digits, exponent);
}
