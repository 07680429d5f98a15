/* `+`, `-`, `*`, `/` and `**`, on numbers, text, dates, times and durations. */
#include <string.h>

#include "engine/expression/feel/running.h"

static const Text TYPES_UNFIT = {"the operator does not take these types ({detail})",
                                 "该运算符不适用于这些类型（{detail}）"};
static const Text BY_ZERO = {"it divides by zero", "除数为零"};
static const Text NO_NUMBER = {"the result is too large, or is no number", "结果过大，或不是数字"};
static const Text OUT_OF_RANGE = {"the date or duration is too large", "日期或时长超出范围"};

Value feel_number(Evaluation *evaluation, Numeric number) {
    number.is_real = false;
    return numeric_is_finite(number) ? value_of_number(number)
                                     : feel_mistake(evaluation, NO_NUMBER, NULL);
}

static Value in_range(Evaluation *evaluation, Value value) {
    return value.kind == VALUE_NULL ? feel_mistake(evaluation, OUT_OF_RANGE, NULL) : value;
}

/* In nanoseconds, or in months. */
static __int128 length_of(Value duration) {
    return duration.kind == VALUE_DURATION ? duration.nanoseconds : duration.months;
}

static Value duration_like(Evaluation *evaluation, Value duration, __int128 length) {
    return in_range(evaluation, duration.kind == VALUE_DURATION ? value_of_duration(length)
                                                                : value_of_months(length));
}

Value feel_negate(Evaluation *evaluation, Value value) {
    if (value.kind == VALUE_NUMBER) {
        return feel_number(evaluation, numeric_negate(value.number));
    }
    if (value_is_duration(value)) {
        return duration_like(evaluation, value, -length_of(value));
    }
    return value.kind == VALUE_NULL
               ? value
               : feel_mistake(evaluation, TYPES_UNFIT, value_kind_name(value.kind));
}

static Value calculate(Evaluation *evaluation, FeelKind operation, Numeric left, Numeric right) {
    switch (operation) {
    case FEEL_ADD:
        return feel_number(evaluation, numeric_add(left, right));
    case FEEL_SUBTRACT:
        return feel_number(evaluation, numeric_subtract(left, right));
    case FEEL_MULTIPLY:
        return feel_number(evaluation, numeric_multiply(left, right));
    case FEEL_DIVIDE:
        return numeric_is_zero(right) ? feel_mistake(evaluation, BY_ZERO, NULL)
                                      : feel_number(evaluation, numeric_divide(left, right));
    default:
        feel_spend(evaluation, POWER_STEPS);
        return feel_number(evaluation, numeric_power(left, right));
    }
}

static Value join(Evaluation *evaluation, const char *left, const char *right) {
    char *text = feel_allocate(evaluation, strlen(left) + strlen(right) + BYTES_IN_A_STEP);
    if (text) {
        g_stpcpy(g_stpcpy(text, left), right);
    }
    return value_of_string(text);
}

static Value shift(Evaluation *evaluation, Value moment, Value duration, int sign) {
    feel_spend(evaluation, moment.moment.zone ? ZONE_STEPS : 4);
    return in_range(evaluation, duration.kind == VALUE_DURATION
                                    ? temporal_add(moment, sign * duration.nanoseconds)
                                    : temporal_add_months(moment, sign * duration.months));
}

static bool can_shift(Value moment, Value duration) {
    return duration.kind == VALUE_MONTHS
               ? value_has_day(moment)
               : duration.kind == VALUE_DURATION && value_is_moment(moment);
}

static Value add(Evaluation *evaluation, Value left, Value right, int sign) {
    if (value_is_duration(left) && left.kind == right.kind) {
        return duration_like(evaluation, left, length_of(left) + sign * length_of(right));
    }
    if (can_shift(left, right)) {
        return shift(evaluation, left, right, sign);
    }
    if (sign > 0 && can_shift(right, left)) {
        return shift(evaluation, right, left, sign);
    }
    if (sign > 0 && left.kind == VALUE_STRING && right.kind == VALUE_STRING) {
        return join(evaluation, left.string, right.string);
    }
    if (sign < 0 && value_is_moment(left) && value_is_moment(right) &&
        value_has_day(left) == value_has_day(right)) {
        return feel_align(evaluation, &left, &right)
                   ? value_of_duration(moment_instant(left.moment) - moment_instant(right.moment))
                   : NULL_VALUE;
    }
    return feel_mismatch(evaluation, TYPES_UNFIT, left, right);
}

/* What is less than a nanosecond, or than a month, is dropped. */
static Value scale(Evaluation *evaluation, FeelKind operation, Value duration, Numeric factor) {
    Value length =
        calculate(evaluation, operation, numeric_of_digits(length_of(duration), 0), factor);
    __int128 digits = 0;
    if (length.kind == VALUE_NULL) {
        return length;
    }
    return numeric_to_digits(length.number, 0, &digits)
               ? duration_like(evaluation, duration, digits)
               : in_range(evaluation, NULL_VALUE);
}

Value feel_arithmetic(Evaluation *evaluation, FeelKind operation, Value left, Value right) {
    if (left.kind == VALUE_NUMBER && right.kind == VALUE_NUMBER) {
        return calculate(evaluation, operation, left.number, right.number);
    }
    if (operation == FEEL_ADD || operation == FEEL_SUBTRACT) {
        return add(evaluation, left, right, operation == FEEL_ADD ? 1 : -1);
    }
    if (operation != FEEL_POWER && value_is_duration(left) && right.kind == VALUE_NUMBER) {
        return scale(evaluation, operation, left, right.number);
    }
    if (operation == FEEL_MULTIPLY && left.kind == VALUE_NUMBER && value_is_duration(right)) {
        return scale(evaluation, operation, right, left.number);
    }
    if (operation == FEEL_DIVIDE && value_is_duration(left) && left.kind == right.kind) {
        return calculate(evaluation, operation, numeric_of_digits(length_of(left), 0),
                         numeric_of_digits(length_of(right), 0));
    }
    return feel_mismatch(evaluation, TYPES_UNFIT, left, right);
}
