/* The methods of Java's objects, numbers, lists and maps, and of Jackson's nodes. */
#include "engine/expression/callable.h"

static const Text NO_SUCH_METHOD = {"this value has no method {detail}()",
                                    "该值没有 {detail}() 方法"};

Operand invocation_refuse(const Invocation *call) {
    return evaluation_fail(call->evaluation, NO_SUCH_METHOD, call->name);
}

static bool has_members(Operand operand) {
    return operand.kind == OPERAND_LIST || operand.kind == OPERAND_OBJECT;
}

static Operand equals(const Invocation *call) {
    return operand_of_boolean(
        operand_is_same(call->evaluation, call->receiver, call->arguments[0]));
}

static Operand compare_to(const Invocation *call) {
    Evaluation *evaluation = call->evaluation;
    Operand other = call->arguments[0];
    return operand_of_integer(
        operand_combine(evaluation, OPERATOR_GREATER, call->receiver, other).boolean -
        operand_combine(evaluation, OPERATOR_LESS, call->receiver, other).boolean);
}

static Operand to_string(const Invocation *call) {
    return operand_of_string(operand_to_string(call->evaluation, call->receiver));
}

static Operand to_integer(const Invocation *call) {
    return operand_of_integer(operand_to_integer(call->evaluation, call->receiver));
}

static Operand to_double(const Invocation *call) {
    Numeric number = operand_to_number(call->evaluation, call->receiver);
    return operand_of_number(numeric_of_double(numeric_to_double(number)));
}

static Operand to_boolean(const Invocation *call) {
    return operand_of_boolean(operand_to_boolean(call->evaluation, call->receiver));
}

static Operand size(const Invocation *call) {
    return has_members(call->receiver)
               ? operand_of_integer((int64_t)json_count(call->receiver.json))
               : invocation_refuse(call);
}

static Operand is_empty(const Invocation *call) {
    return operand_of_boolean(operand_is_empty(call->receiver));
}

static Operand get(const Invocation *call) {
    return operand_member(call->evaluation, call->receiver, call->arguments[0]);
}

static Operand has_key(const Invocation *call) {
    return has_members(call->receiver) ? operand_of_boolean(get(call).json != NULL)
                                       : invocation_refuse(call);
}

static Operand contains(const Invocation *call) {
    if (call->receiver.kind != OPERAND_STRING && call->receiver.kind != OPERAND_LIST) {
        return invocation_refuse(call);
    }
    return operand_of_boolean(
        operand_contains(call->evaluation, call->receiver, call->arguments[0]));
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
