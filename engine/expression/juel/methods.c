/* The methods of Java's objects, numbers, lists and maps, and of Jackson's nodes. */
#include "engine/expression/juel/callable.h"

static const Text NO_SUCH_METHOD = {"this value has no method {detail}()",
                                    "该值没有 {detail}() 方法"};

Value invocation_refuse(const Invocation *call) {
    return evaluation_fail(call->evaluation, NO_SUCH_METHOD, call->name);
}

static bool has_members(Value operand) {
    return operand.kind == VALUE_LIST || operand.kind == VALUE_CONTEXT;
}

static Value equals(const Invocation *call) {
    return value_of_boolean(operand_is_same(call->evaluation, call->receiver, call->arguments[0]));
}

static Value compare_to(const Invocation *call) {
    Evaluation *evaluation = call->evaluation;
    Value other = call->arguments[0];
    return value_of_integer(
        operand_combine(evaluation, OPERATOR_GREATER, call->receiver, other).boolean -
        operand_combine(evaluation, OPERATOR_LESS, call->receiver, other).boolean);
}

static Value to_string(const Invocation *call) {
    return value_of_string(operand_to_string(call->evaluation, call->receiver));
}

static Value to_integer(const Invocation *call) {
    return value_of_integer(operand_to_integer(call->evaluation, call->receiver));
}

static Value to_double(const Invocation *call) {
    Numeric number = operand_to_number(call->evaluation, call->receiver);
    number.is_real = true;
    return value_of_number(number);
}

static Value to_boolean(const Invocation *call) {
    return value_of_boolean(operand_to_boolean(call->evaluation, call->receiver));
}

static Value size(const Invocation *call) {
    return has_members(call->receiver) ? value_of_integer((int64_t)json_count(call->receiver.json))
                                       : invocation_refuse(call);
}

static Value is_empty(const Invocation *call) {
    return value_of_boolean(operand_is_empty(call->receiver));
}

static Value get(const Invocation *call) {
    return operand_member(call->evaluation, call->receiver, call->arguments[0]);
}

static Value has_key(const Invocation *call) {
    return has_members(call->receiver) ? value_of_boolean(get(call).json != NULL)
                                       : invocation_refuse(call);
}

static Value contains(const Invocation *call) {
    if (call->receiver.kind != VALUE_STRING && call->receiver.kind != VALUE_LIST &&
        call->receiver.kind != VALUE_DATE_TIME) {
        return invocation_refuse(call);
    }
    return value_of_boolean(operand_contains(call->evaluation, call->receiver, call->arguments[0]));
}

static const Callable VALUE_METHODS[] = {
    {"equals", 1, 1, equals, 0, VARIABLE_USE_NONE},
    {"compareTo", 1, 1, compare_to, 0, VARIABLE_USE_NONE},
    {"toString asText asString textValue", 0, 0, to_string, 0, VARIABLE_USE_NONE},
    {"intValue longValue asInt asLong", 0, 0, to_integer, 0, VARIABLE_USE_NONE},
    {"doubleValue asDouble", 0, 0, to_double, 0, VARIABLE_USE_NONE},
    {"booleanValue asBoolean", 0, 0, to_boolean, 0, VARIABLE_USE_NONE},
    {"size", 0, 0, size, 0, VARIABLE_USE_NONE},
    {"isEmpty", 0, 0, is_empty, 0, VARIABLE_USE_NONE},
    {"get path", 1, 1, get, 0, VARIABLE_USE_NONE},
    {"containsKey has", 1, 1, has_key, 0, VARIABLE_USE_NONE},
    {"contains", 1, 1, contains, 0, VARIABLE_USE_NONE},
    {0},
};

const Callable *value_method_find(const char *name) {
    const Callable *method = callable_find(VALUE_METHODS, name);
    method = method ? method : callable_find(STRING_METHODS, name);
    return method ? method : callable_find(TIME_METHODS, name);
}
