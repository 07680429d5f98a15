#include "engine/expression/feel/functions/functions.h"

static Numeric first(const FeelCall *call) {
    return call->arguments[0].number;
}

static Value round_number(const FeelCall *call) {
    int64_t places = call_has(call, 1) ? call_integer(call, 1) : 0;
    if (places < NUMERIC_PLACES_MIN || places > NUMERIC_PLACES_MAX) {
        return call_refuse(call);
    }
    return feel_number(call->evaluation,
                       numeric_round(first(call), (int)places, (Rounding)call->function->variant));
}

static Value absolute(const FeelCall *call) {
    Value value = call->arguments[0];
    bool is_negative = value.kind == VALUE_NUMBER     ? numeric_is_negative(value.number)
                       : value.kind == VALUE_DURATION ? value.nanoseconds < 0
                                                      : value.months < 0;
    return is_negative ? feel_negate(call->evaluation, value) : value;
}

/* Has the sign of the divisor. */
static Value modulo(const FeelCall *call) {
    Numeric divisor = call->arguments[1].number;
    Numeric rest = numeric_remainder(first(call), divisor);
    bool has_other_sign =
        !numeric_is_zero(rest) && numeric_is_negative(rest) != numeric_is_negative(divisor);
    bool is_short = numeric_to_digits(numeric_divide(first(call), divisor), 0, &(__int128){0});
    feel_call_spend(call, is_short ? 1 : 10 * POWER_STEPS);
    return feel_number(call->evaluation, has_other_sign ? numeric_add(rest, divisor) : rest);
}

static Value has_parity(const FeelCall *call) {
    __int128 digits = 0;
    if (!numeric_is_whole(first(call))) {
        return value_of_boolean(false);
    }
    /* One with too many digits ends in zeros. */
    bool is_odd = numeric_to_digits(first(call), 0, &digits) && digits % 2 != 0;
    return value_of_boolean(is_odd == call->function->variant);
}

static Value apply_function(const FeelCall *call) {
    static Numeric (*const FUNCTIONS[])(Numeric) = {numeric_square_root, numeric_logarithm,
                                                    numeric_exponential};
    feel_call_spend(call, POWER_STEPS);
    return feel_number(call->evaluation, FUNCTIONS[call->function->variant](first(call)));
}

#define ROUNDING(name, rounding)                                                                   \
    {name, "n:number, scale:number", VALUE_NUMBER, round_number, rounding}, {                      \
        name, "n:number", VALUE_NUMBER, round_number, rounding                                     \
    }

const FeelFunction NUMBER_FUNCTIONS[] = {
    {"decimal", "n:number, scale:number", VALUE_NUMBER, round_number, ROUND_HALF_EVEN},
    ROUNDING("floor", ROUND_FLOOR),
    ROUNDING("ceiling", ROUND_CEILING),
    ROUNDING("round up", ROUND_UP),
    ROUNDING("round down", ROUND_DOWN),
    ROUNDING("round half up", ROUND_HALF_UP),
    ROUNDING("round half down", ROUND_HALF_DOWN),
    {"abs", "n:number", VALUE_ANY, absolute, 0},
    {"abs", "n:duration", VALUE_ANY, absolute, 0},
    {"abs", "n:months", VALUE_ANY, absolute, 0},
    {"modulo", "dividend:number, divisor:number", VALUE_NUMBER, modulo, 0},
    {"sqrt", "number:number", VALUE_NUMBER, apply_function, 0},
    {"log", "number:number", VALUE_NUMBER, apply_function, 1},
    {"exp", "number:number", VALUE_NUMBER, apply_function, 2},
    {"odd", "number:number", VALUE_BOOLEAN, has_parity, true},
    {"even", "number:number", VALUE_BOOLEAN, has_parity, false},
    {0},
};
