/* JUEL's comparisons, arithmetic and member access. */
#include <string.h>

#include "engine/base/time.h"
#include "engine/expression/juel/operand.h"

static const Text NOT_WHOLE = {"the text {detail} is compared with a whole number, but is not one",
                               "文本 {detail} 与整数比较，但它不是整数"};
static const Text NOT_ORDERED = {"{detail} cannot be compared by size", "{detail} 不能比较大小"};
static const Text REMAINDER_BY_ZERO = {"it takes a remainder by zero", "对零取余"};
static const Text NO_MEMBERS = {"{detail} is neither an object nor a list",
                                "{detail} 既不是对象也不是列表"};

static bool either_is(ValueKind kind, Value left, Value right) {
    return left.kind == kind || right.kind == kind;
}

/* Text takes the type of the number that it meets, so "1.5" cannot meet the integer 1. */
static Numeric number_to_meet(Evaluation *evaluation, Value operand, Value other) {
    Numeric number = operand_to_number(evaluation, operand);
    if (operand.kind == VALUE_STRING && !other.number.is_real && number.is_real) {
        evaluation_refuse(evaluation, NOT_WHOLE, operand);
    }
    return number;
}

/* Text that is no date, such as the '' of `${due != ''}`, meets a date as text. */
static bool is_other_text(Evaluation *evaluation, Value operand) {
    Error ignored = {.arena = evaluation->arena};
    return operand.kind == VALUE_STRING &&
           !time_parse(operand.string, NULL, &(int64_t){0}, &ignored);
}

/* Neither is null. False if they have no order. */
static bool find_order(Evaluation *evaluation, bool is_equality, Value left, Value right,
                       int *order) {
    if (either_is(VALUE_NUMBER, left, right)) {
        Numeric first = number_to_meet(evaluation, left, right);
        return numeric_compare(first, number_to_meet(evaluation, right, left), order);
    }
    if (either_is(VALUE_DATE_TIME, left, right) &&
        !(is_equality && (is_other_text(evaluation, left) || is_other_text(evaluation, right)))) {
        int64_t first = operand_to_time(evaluation, left);
        int64_t second = operand_to_time(evaluation, right);
        *order = (first > second) - (first < second);
    } else if (either_is(VALUE_BOOLEAN, left, right) && (is_equality || left.kind == right.kind)) {
        *order = operand_to_boolean(evaluation, left) - operand_to_boolean(evaluation, right);
    } else if (either_is(VALUE_STRING, left, right)) {
        *order = strcmp(operand_to_string(evaluation, left), operand_to_string(evaluation, right));
    } else if (is_equality) {
        *order = !json_equals(left.json, right.json);
    } else {
        evaluation_refuse(evaluation, NOT_ORDERED, left);
        return false;
    }
    return true;
}

static bool relation_holds(Evaluation *evaluation, Operator relation, Value left, Value right) {
    bool is_equality = relation == OPERATOR_EQUAL || relation == OPERATOR_NOT_EQUAL;
    int order = 0;
    bool is_ordered = either_is(VALUE_NULL, left, right)
                          ? left.kind == right.kind
                          : find_order(evaluation, is_equality, left, right, &order);
    if (!is_ordered) {
        return relation == OPERATOR_NOT_EQUAL;
    }
    return relation_allows((Relation)relation, order);
}

Value operand_combine(Evaluation *evaluation, Operator operation, Value left, Value right) {
    if (operator_is_relation(operation)) {
        return value_of_boolean(relation_holds(evaluation, operation, left, right));
    }
    if (left.kind == VALUE_NULL && right.kind == VALUE_NULL) {
        return value_of_integer(0);
    }
    Numeric first = operand_to_number(evaluation, left);
    Numeric second = operand_to_number(evaluation, right);
    switch (operation) {
    case OPERATOR_ADD:
        return value_of_number(numeric_add(first, second));
    case OPERATOR_SUBTRACT:
        return value_of_number(numeric_subtract(first, second));
    case OPERATOR_MULTIPLY:
        return value_of_number(numeric_multiply(first, second));
    case OPERATOR_DIVIDE:
        return value_of_number(numeric_divide(first, second));
    default:
        if (!first.is_real && !second.is_real && numeric_is_zero(second)) {
            return evaluation_fail(evaluation, REMAINDER_BY_ZERO, NULL);
        }
        return value_of_number(numeric_remainder(first, second));
    }
}

bool operand_is_empty(Value operand) {
    switch (operand.kind) {
    case VALUE_STRING:
        return !*operand.string;
    case VALUE_LIST:
    case VALUE_CONTEXT:
        return !json_first(operand.json);
    default:
        return operand.kind == VALUE_NULL;
    }
}

bool operand_is_same(Evaluation *evaluation, Value left, Value right) {
    bool is_date_and_text =
        either_is(VALUE_DATE_TIME, left, right) && either_is(VALUE_STRING, left, right);
    return (left.kind == right.kind || is_date_and_text) &&
           relation_holds(evaluation, OPERATOR_EQUAL, left, right);
}

bool operand_contains(Evaluation *evaluation, Value whole, Value part) {
    if (whole.kind == VALUE_STRING || whole.kind == VALUE_DATE_TIME) {
        return part.kind != VALUE_NULL &&
               strstr(operand_to_string(evaluation, whole), operand_to_string(evaluation, part));
    }
    JSON_EACH (item, whole.kind == VALUE_LIST ? whole.json : NULL) {
        if (operand_is_same(evaluation, operand_of_json(item), part)) {
            return true;
        }
    }
    return false;
}

Value operand_member(Evaluation *evaluation, Value base, Value key) {
    if (either_is(VALUE_NULL, base, key)) {
        return NULL_VALUE;
    }
    if (base.kind == VALUE_CONTEXT) {
        const char *name = operand_to_string(evaluation, key);
        return operand_of(value_at_a_glance(json_get(base.json, name),
                                            value_type_member(base.context.type, name)));
    }
    if (base.kind != VALUE_LIST) {
        return evaluation_refuse(evaluation, NO_MEMBERS, base);
    }
    int64_t count = (int64_t)json_count(base.json);
    int64_t index = operand_to_integer(evaluation, key);
    index += index < 0 ? count : 0;
    const Json *item =
        index >= 0 && index < count ? cJSON_GetArrayItem(base.json, (int)index) : NULL;
    return operand_of(value_at_a_glance(item, base.list.item_type));
}
