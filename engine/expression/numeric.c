#include "engine/expression/numeric.h"

#include <math.h>

enum {
    DIGITS_MAX = 36,
    TEXT_BYTES = DIGITS_MAX + 8,
    EXPONENT_MAX = 9999,
};

static const __int128 DIGITS_LIMIT = (__int128)1000000000000000000 * 1000000000000000000;

Numeric numeric_of_integer(int64_t value) {
    return (Numeric){.kind = NUMERIC_INTEGER, .digits = value};
}

Numeric numeric_of_double(double value) {
    return (Numeric){.kind = NUMERIC_DOUBLE, .approximation = value};
}

static bool fits(Numeric number) {
    return number.digits > -DIGITS_LIMIT && number.digits < DIGITS_LIMIT &&
           number.scale <= DIGITS_MAX;
}

static bool rescale(Numeric *number, int scale) {
    while (number->scale < scale && fits(*number)) {
        number->digits *= 10;
        number->scale++;
    }
    return fits(*number);
}

/* Gives both the same scale. False, with the values unchanged, if that cannot be done exactly. */
static bool align(Numeric *left, Numeric *right) {
    if (left->kind == NUMERIC_DOUBLE || right->kind == NUMERIC_DOUBLE) {
        return false;
    }
    int scale = MAX(left->scale, right->scale);
    return rescale(left, scale) && rescale(right, scale);
}

/* Returns how many digits there were. Those that do not fit leave the number too large. */
static size_t read_digits(const char **at, Numeric *number, bool is_fraction) {
    size_t count = 0;
    for (; g_ascii_isdigit(**at); (*at)++, count++) {
        if (fits(*number)) {
            number->digits = number->digits * 10 + g_ascii_digit_value(**at);
            number->scale += is_fraction;
        }
    }
    return count;
}

static bool read_exponent(const char *text, Numeric *number) {
    gint64 exponent = 0;
    if (!g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &exponent, NULL)) {
        return false;
    }
    number->kind = NUMERIC_DECIMAL;
    if (fits(*number)) {
        number->scale -= (int)CLAMP(exponent, -EXPONENT_MAX, EXPONENT_MAX);
    }
    return true;
}

bool numeric_parse(const char *text, Numeric *number) {
    const char *at = text + (*text == '-' || *text == '+');
    Numeric exact = {.kind = NUMERIC_INTEGER};
    size_t count = read_digits(&at, &exact, false);
    if (*at == '.') {
        at++;
        exact.kind = NUMERIC_DECIMAL;
        count += read_digits(&at, &exact, true);
    }
    bool has_exponent = *at == 'e' || *at == 'E';
    if (count == 0 || (has_exponent ? !read_exponent(at + 1, &exact) : *at != '\0')) {
        return false;
    }
    if (rescale(&exact, 0)) {
        *number = *text == '-' ? numeric_negate(exact) : exact;
    } else {
        *number = numeric_of_double(g_ascii_strtod(text, NULL));
    }
    return true;
}

/* Writes backwards from the end of `buffer`, and returns where the text begins. */
static const char *print_exact(Numeric number, char buffer[TEXT_BYTES]) {
    char *at = buffer + TEXT_BYTES;
    *--at = '\0';
    if (number.kind == NUMERIC_DECIMAL && number.scale == 0) {
        *--at = '0';
        *--at = '.';
    }
    __int128 rest = ABS(number.digits);
    for (int written = 0; rest > 0 || written <= number.scale; written++, rest /= 10) {
        if (written > 0 && written == number.scale) {
            *--at = '.';
        }
        *--at = (char)('0' + rest % 10);
    }
    if (number.digits < 0) {
        *--at = '-';
    }
    return at;
}

const char *numeric_print(Arena *arena, Numeric number) {
    if (number.kind != NUMERIC_DOUBLE) {
        char buffer[TEXT_BYTES];
        return arena_copy_string(arena, print_exact(number, buffer));
    }
    if (isnan(number.approximation)) {
        return "NaN";
    }
    if (isinf(number.approximation)) {
        return number.approximation > 0 ? "Infinity" : "-Infinity";
    }
    return json_number_text(json_new_double(arena, number.approximation));
}

double numeric_to_double(Numeric number) {
    if (number.kind == NUMERIC_DOUBLE) {
        return number.approximation;
    }
    char buffer[TEXT_BYTES];
    return number.scale == 0 ? (double)number.digits
                             : g_ascii_strtod(print_exact(number, buffer), NULL);
}

int64_t numeric_to_integer(Numeric number) {
    if (number.kind == NUMERIC_DOUBLE) {
        double value = isnan(number.approximation) ? 0 : number.approximation;
        number.digits = (__int128)CLAMP(value, -1e19, 1e19);
    }
    for (; number.scale > 0; number.scale--) {
        number.digits /= 10;
    }
    return (int64_t)CLAMP(number.digits, INT64_MIN, INT64_MAX);
}

bool numeric_is_zero(Numeric number) {
    return number.digits == 0 && number.approximation == 0;
}

Numeric numeric_negate(Numeric number) {
    number.digits = -number.digits;
    number.approximation = -number.approximation;
    return number;
}

Numeric numeric_add(Numeric left, Numeric right) {
    if (align(&left, &right)) {
        Numeric sum = {MAX(left.kind, right.kind), left.scale, left.digits + right.digits, 0};
        if (fits(sum)) {
            return sum;
        }
    }
    return numeric_of_double(numeric_to_double(left) + numeric_to_double(right));
}

Numeric numeric_multiply(Numeric left, Numeric right) {
    Numeric product = {.kind = MAX(left.kind, right.kind), .scale = left.scale + right.scale};
    if (product.kind != NUMERIC_DOUBLE &&
        !__builtin_mul_overflow(left.digits, right.digits, &product.digits) && fits(product)) {
        return product;
    }
    return numeric_of_double(numeric_to_double(left) * numeric_to_double(right));
}

Numeric numeric_remainder(Numeric left, Numeric right) {
    if (align(&left, &right) && right.digits != 0) {
        return (Numeric){MAX(left.kind, right.kind), left.scale, left.digits % right.digits, 0};
    }
    return numeric_of_double(fmod(numeric_to_double(left), numeric_to_double(right)));
}

bool numeric_compare(Numeric left, Numeric right, int *order) {
    if (align(&left, &right)) {
        *order = (left.digits > right.digits) - (left.digits < right.digits);
        return true;
    }
    double first = numeric_to_double(left);
    double second = numeric_to_double(right);
    *order = (first > second) - (first < second);
    return !isunordered(first, second);
}
