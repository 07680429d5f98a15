/* JUEL's comparisons, arithmetic and member access. */
#include <string.h>

#include "engine/expression/operand.h"

static const Text NOT_WHOLE = {"the text {detail} is compared with a whole number, but is not one",
                               "文本 {detail} 与整数比较，但它不是整数"};
static const Text NOT_ORDERED = {"{detail} cannot be compared by size", "{detail} 不能比较大小"};
static const Text REMAINDER_BY_ZERO = {"it takes a remainder by zero", "对零取余"};
static const Text NO_MEMBERS = {"{detail} is neither an object nor a list",
                                "{detail} 既不是对象也不是列表"};

static bool either_is(OperandKind kind, Operand left, Operand right) {
    return left.kind == kind || right.kind == kind;
}

/* Text takes the type of the number that it meets, so "1.5" cannot meet the integer 1. */
static Numeric number_to_meet(Evaluation *evaluation, Operand operand, Operand other) {
    Numeric number = operand_to_number(evaluation, operand);
    if (operand.kind == OPERAND_STRING && other.number.kind == NUMERIC_INTEGER &&
        number.kind != NUMERIC_INTEGER) {
        evaluation_refuse(evaluation, NOT_WHOLE, operand);
    }
    return number;
}

/* Neither is null. False if they have no order. */
static bool find_order(Evaluation *evaluation, bool is_equality, Operand left, Operand right,
                       int *order) {
    if (either_is(OPERAND_NUMBER, left, right)) {
        Numeric first = number_to_meet(evaluation, left, right);
        return numeric_compare(first, number_to_meet(evaluation, right, left), order);
    }
    if (either_is(OPERAND_TIME, left, right)) {
        int64_t first = operand_to_time(evaluation, left);
        int64_t second = operand_to_time(evaluation, right);
        *order = (first > second) - (first < second);
    } else if (either_is(OPERAND_BOOLEAN, left, right) &&
               (is_equality || left.kind == right.kind)) {
        *order = operand_to_boolean(evaluation, left) - operand_to_boolean(evaluation, right);
    } else if (either_is(OPERAND_STRING, left, right)) {
        *order = strcmp(operand_to_string(evaluation, left), operand_to_string(evaluation, right));
    } else if (is_equality) {
        *order = !json_equals(left.json, right.json);
    } else {
        evaluation_refuse(evaluation, NOT_ORDERED, left);
        return false;
    }
    return true;
}

static bool relation_holds(Evaluation *evaluation, Operator relation, Operand left, Operand right) {
    bool is_equality = relation == OPERATOR_EQUAL || relation == OPERATOR_NOT_EQUAL;
    int order = 0;
    bool is_ordered = either_is(OPERAND_NULL, left, right)
                          ? left.kind == right.kind
                          : find_order(evaluation, is_equality, left, right, &order);
    if (!is_ordered) {
        return relation == OPERATOR_NOT_EQUAL;
    }
    switch (relation) {
    case OPERATOR_EQUAL:
        return order == 0;
    case OPERATOR_NOT_EQUAL:
        return order != 0;
    case OPERATOR_LESS:
        return order < 0;
    case OPERATOR_LESS_OR_EQUAL:
        return order <= 0;
    case OPERATOR_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}

Operand operand_combine(Evaluation *evaluation, Operator operation, Operand left, Operand right) {
    if (operator_is_relation(operation)) {
        return operand_of_boolean(relation_holds(evaluation, operation, left, right));
    }
    if (left.kind == OPERAND_NULL && right.kind == OPERAND_NULL) {
        return operand_of_integer(0);
    }
    Numeric first = operand_to_number(evaluation, left);
    Numeric second = operand_to_number(evaluation, right);
    switch (operation) {
    case OPERATOR_ADD:
        return operand_of_number(numeric_add(first, second));
    case OPERATOR_SUBTRACT:
        return operand_of_number(numeric_add(first, numeric_negate(second)));
    case OPERATOR_MULTIPLY:
        return operand_of_number(numeric_multiply(first, second));
    case OPERATOR_DIVIDE:
        return operand_of_number(
            numeric_of_double(numeric_to_double(first) / numeric_to_double(second)));
    default:
        if (MAX(first.kind, second.kind) == NUMERIC_INTEGER && numeric_is_zero(second)) {
            return evaluation_fail(evaluation, REMAINDER_BY_ZERO, NULL);
        }
        return operand_of_number(numeric_remainder(first, second));
    }
}

bool operand_is_empty(Operand operand) {
    switch (operand.kind) {
    case OPERAND_STRING:
        return !*operand.string;
    case OPERAND_LIST:
    case OPERAND_OBJECT:
        return !json_first(operand.json);
    default:
        return operand.kind == OPERAND_NULL;
    }
}

bool operand_is_same(Evaluation *evaluation, Operand left, Operand right) {
    return left.kind == right.kind && relation_holds(evaluation, OPERATOR_EQUAL, left, right);
}

bool operand_contains(Evaluation *evaluation, Operand whole, Operand part) {
    if (whole.kind == OPERAND_STRING) {
        return part.kind != OPERAND_NULL &&
               strstr(whole.string, operand_to_string(evaluation, part));
    }
    JSON_EACH (item, whole.kind == OPERAND_LIST ? whole.json : NULL) {
        if (operand_is_same(evaluation, operand_of_json(item), part)) {
            return true;
        }
    }
    return false;
}

Operand operand_member(Evaluation *evaluation, Operand base, Operand key) {
    if (either_is(OPERAND_NULL, base, key)) {
        return NULL_OPERAND;
    }
    if (base.kind == OPERAND_OBJECT) {
        return operand_of_json(json_get(base.json, operand_to_string(evaluation, key)));
    }
    if (base.kind != OPERAND_LIST) {
        return evaluation_refuse(evaluation, NO_MEMBERS, base);
    }
    int64_t count = (int64_t)json_count(base.json);
    int64_t index = operand_to_integer(evaluation, key);
    index += index < 0 ? count : 0;
    return operand_of_json(index >= 0 && index < count ? cJSON_GetArrayItem(base.json, (int)index)
                                                       : NULL);
}
