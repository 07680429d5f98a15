/* What reads the surroundings: `vars:…(name)`, the methods of `execution`, the clock. */
#include <string.h>

#include "engine/expression/callable.h"

static const Text NO_CLOCK = {"the time is not known here", "此处无法获取当前时间"};

static const Json *find_named(const Invocation *call) {
    return evaluation_find(call->evaluation,
                           operand_to_string(call->evaluation, call->arguments[0]));
}

static Operand get(const Invocation *call) {
    const Json *value = find_named(call);
    return json_is_null(value) && call->count > 1 ? call->arguments[1] : operand_of_json(value);
}

static Operand exists(const Invocation *call) {
    return operand_of_boolean(!json_is_null(find_named(call)));
}

static Operand is_defined(const Invocation *call) {
    return operand_of_boolean(find_named(call) != NULL);
}

static Operand emptiness_is(const Invocation *call) {
    return operand_of_boolean(operand_is_empty(operand_of_json(find_named(call))) == call->variant);
}

/* Unlike the operators these convert nothing, and a missing variable satisfies none of them. */
static Operand compare(const Invocation *call) {
    Operand value = operand_of_json(find_named(call));
    Operand other = call->arguments[1];
    if (value.kind == OPERAND_NULL) {
        return operand_of_boolean(false);
    }
    if (value.kind != other.kind && other.kind != OPERAND_TIME) {
        return operand_of_boolean(call->variant == OPERATOR_NOT_EQUAL);
    }
    return operand_combine(call->evaluation, call->variant, value, other);
}

static size_t count_contained(const Invocation *call) {
    Operand whole = operand_of_json(find_named(call));
    size_t count = 0;
    for (size_t i = 1; i < call->count; i++) {
        count += operand_contains(call->evaluation, whole, call->arguments[i]);
    }
    return count;
}

static Operand contains_all(const Invocation *call) {
    return operand_of_boolean(count_contained(call) == call->count - 1);
}

static Operand contains_any(const Invocation *call) {
    return operand_of_boolean(count_contained(call) > 0);
}

static Operand base64(const Invocation *call) {
    Evaluation *evaluation = call->evaluation;
    Operand value = operand_of_json(find_named(call));
    const char *text = operand_to_string(evaluation, value);
    size_t length = strlen(text);
    if (value.kind == OPERAND_NULL || !evaluation_reserve(evaluation, 2 * length)) {
        return NULL_OPERAND;
    }
    return operand_of_string(
        arena_own(evaluation->arena, g_base64_encode((const guchar *)text, length), g_free));
}

static Operand now(const Invocation *call) {
    const Json *instant = evaluation_find(call->evaluation, EXPRESSION_NOW);
    return instant ? operand_of_time(json_integer(instant))
                   : evaluation_fail(call->evaluation, NO_CLOCK, NULL);
}

static Operand current_user(const Invocation *call) {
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
