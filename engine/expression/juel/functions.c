/* What reads the surroundings: `vars:…(name)`, the methods of `execution`, the clock. */
#include <string.h>

#include "engine/expression/juel/callable.h"

static const char *name_in(const Invocation *call) {
    return operand_to_string(call->evaluation, call->arguments[0]);
}

static Value find_named(const Invocation *call) {
    return operand_named(call->evaluation, name_in(call));
}

static Value get(const Invocation *call) {
    Value value = find_named(call);
    return value.kind == VALUE_NULL && call->count > 1 ? call->arguments[1] : value;
}

static Value exists(const Invocation *call) {
    return value_of_boolean(find_named(call).kind != VALUE_NULL);
}

static Value is_defined(const Invocation *call) {
    return value_of_boolean(evaluation_find(call->evaluation, name_in(call)) != NULL);
}

static Value emptiness_is(const Invocation *call) {
    return value_of_boolean(operand_is_empty(find_named(call)) == call->variant);
}

/* Unlike the operators these convert nothing, and a missing variable satisfies none of them. */
static Value compare(const Invocation *call) {
    Value value = find_named(call);
    Value other = call->arguments[1];
    if (value.kind == VALUE_NULL) {
        return value_of_boolean(false);
    }
    if (value.kind != other.kind && other.kind != VALUE_DATE_TIME &&
        !(value.kind == VALUE_DATE_TIME && other.kind == VALUE_STRING)) {
        return value_of_boolean(call->variant == OPERATOR_NOT_EQUAL);
    }
    return operand_combine(call->evaluation, call->variant, value, other);
}

static size_t count_contained(const Invocation *call) {
    Value whole = find_named(call);
    size_t count = 0;
    for (size_t i = 1; i < call->count; i++) {
        count += operand_contains(call->evaluation, whole, call->arguments[i]);
    }
    return count;
}

static Value contains_all(const Invocation *call) {
    return value_of_boolean(count_contained(call) == call->count - 1);
}

static Value contains_any(const Invocation *call) {
    return value_of_boolean(count_contained(call) > 0);
}

static Value base64(const Invocation *call) {
    Evaluation *evaluation = call->evaluation;
    Value value = find_named(call);
    const char *text = operand_to_string(evaluation, value);
    size_t length = strlen(text);
    if (value.kind == VALUE_NULL || !evaluation_reserve(evaluation, 2 * length)) {
        return NULL_VALUE;
    }
    return value_of_string(
        arena_own(evaluation->arena, g_base64_encode((const guchar *)text, length), g_free));
}

static Value now(const Invocation *call) {
    Value instant = evaluation_now(call->evaluation, NULL);
    return operand_of_time(call->evaluation, value_to_instant_ms(instant, NULL));
}

static Value current_user(const Invocation *call) {
    return operand_of_json(evaluation_find(call->evaluation, "authenticatedUserId"));
}

static const Callable VARIABLE_FUNCTIONS[] = {
    {"get", 1, 1, get, 0, VARIABLE_USE_READ},
    {"getOrDefault", 2, 2, get, 0, VARIABLE_USE_READ},
    {"exists exist", 1, 1, exists, 0, VARIABLE_USE_READ},
    {"isEmpty empty", 1, 1, emptiness_is, true, VARIABLE_USE_READ},
    {"isNotEmpty notEmpty", 1, 1, emptiness_is, false, VARIABLE_USE_READ},
    {"equals eq", 2, 2, compare, OPERATOR_EQUAL, VARIABLE_USE_READ},
    {"notEquals ne", 2, 2, compare, OPERATOR_NOT_EQUAL, VARIABLE_USE_READ},
    {"lessThan lowerThan lt", 2, 2, compare, OPERATOR_LESS, VARIABLE_USE_READ},
    {"lessThanOrEquals lowerThanOrEquals lte", 2, 2, compare, OPERATOR_LESS_OR_EQUAL,
     VARIABLE_USE_READ},
    {"greaterThan gt", 2, 2, compare, OPERATOR_GREATER, VARIABLE_USE_READ},
    {"greaterThanOrEquals gte", 2, 2, compare, OPERATOR_GREATER_OR_EQUAL, VARIABLE_USE_READ},
    {"contains", 2, SIZE_MAX, contains_all, 0, VARIABLE_USE_READ},
    {"containsAny", 2, SIZE_MAX, contains_any, 0, VARIABLE_USE_READ},
    {"base64", 1, 1, base64, 0, VARIABLE_USE_READ},
    {0},
};

static const Callable SCOPE_METHODS[] = {
    {"getVariable getVariableLocal", 1, 1, get, 0, VARIABLE_USE_READ},
    {"hasVariable hasVariableLocal", 1, 1, is_defined, 0, VARIABLE_USE_READ},
    {0},
};

static const Callable GLOBAL_FUNCTIONS[] = {
    {"now dateTime", 0, 0, now, 0, VARIABLE_USE_NONE},
    {"currentUser", 0, 0, current_user, 0, VARIABLE_USE_NONE},
    {0},
};

const Callable *callable_find(const Callable *table, const char *name) {
    for (const Callable *row = table; row->names; row++) {
        g_auto(GStrv) names = g_strsplit(row->names, " ", -1);
        if (g_strv_contains((const char *const *)names, name)) {
            return row;
        }
    }
    return NULL;
}

const Callable *global_function_find(const char *name) {
    return callable_find(GLOBAL_FUNCTIONS, name);
}

const Callable *variable_function_find(const char *name) {
    return callable_find(VARIABLE_FUNCTIONS, name);
}

const Callable *scope_method_find(const char *name) {
    return callable_find(SCOPE_METHODS, name);
}

bool prefix_is_variables(const char *prefix) {
    return g_strv_contains(PARAMS("vars", "var", "variables"), prefix);
}
