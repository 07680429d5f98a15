/* The methods of dates, as in `dateTime().plusWeeks(1).toDate()`. They also take ISO text. */
#include "engine/base/duration.h"
#include "engine/expression/juel/callable.h"

static const Text OUT_OF_RANGE = {"{detail}() leaves the years 1 to 9999",
                                  "{detail}() 的结果超出了公元 1 至 9999 年"};

/* The variant is the unit's letter: those of the date in upper case, those of the time in lower. */
static Duration unit_of(int letter) {
    switch (letter) {
    case 'Y':
        return (Duration){.months = 12};
    case 'M':
        return (Duration){.months = 1};
    case 'W':
        return (Duration){.days = 7};
    case 'D':
        return (Duration){.days = 1};
    case 'h':
        return (Duration){.milliseconds = HOUR_MS};
    case 'm':
        return (Duration){.milliseconds = MINUTE_MS};
    default:
        return (Duration){.milliseconds = SECOND_MS};
    }
}

static Value shift(const Invocation *call) {
    Evaluation *evaluation = call->evaluation;
    int64_t instant_ms = operand_to_time(evaluation, call->receiver);
    Numeric amount = operand_to_number(evaluation, call->arguments[0]);
    int64_t times =
        numeric_to_integer(g_str_has_prefix(call->name, "minus") ? numeric_negate(amount) : amount);
    if (!duration_add(unit_of(call->variant), times, evaluation_zone(evaluation), &instant_ms)) {
        return evaluation_fail(evaluation, OUT_OF_RANGE, call->name);
    }
    return operand_of_time(evaluation, instant_ms);
}

static Value to_time(const Invocation *call) {
    return operand_of_time(call->evaluation, operand_to_time(call->evaluation, call->receiver));
}

static Value to_milliseconds(const Invocation *call) {
    return value_of_integer(operand_to_time(call->evaluation, call->receiver));
}

static Value compare(const Invocation *call) {
    return operand_combine(call->evaluation, call->variant, to_time(call), call->arguments[0]);
}

const Callable TIME_METHODS[] = {
    {"plusYears minusYears", 1, 1, shift, 'Y', VARIABLE_USE_NONE},
    {"plusMonths minusMonths", 1, 1, shift, 'M', VARIABLE_USE_NONE},
    {"plusWeeks minusWeeks", 1, 1, shift, 'W', VARIABLE_USE_NONE},
    {"plusDays minusDays", 1, 1, shift, 'D', VARIABLE_USE_NONE},
    {"plusHours minusHours", 1, 1, shift, 'h', VARIABLE_USE_NONE},
    {"plusMinutes minusMinutes", 1, 1, shift, 'm', VARIABLE_USE_NONE},
    {"plusSeconds minusSeconds", 1, 1, shift, 's', VARIABLE_USE_NONE},
    {"toDate toInstant", 0, 0, to_time, 0, VARIABLE_USE_NONE},
    {"getTime getMillis toEpochMilli", 0, 0, to_milliseconds, 0, VARIABLE_USE_NONE},
    {"before isBefore", 1, 1, compare, OPERATOR_LESS, VARIABLE_USE_NONE},
    {"after isAfter", 1, 1, compare, OPERATOR_GREATER, VARIABLE_USE_NONE},
    {0},
};
