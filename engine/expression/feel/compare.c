/* Equality, order and three-valued logic. */
#include <string.h>

#include "engine/expression/feel/running.h"

static const Text NOT_COMPARABLE = {"values of these types cannot be compared ({detail})",
                                    "这些类型的值无法比较（{detail}）"};
static const Text OFFSET_MISSING = {"one time has an offset or a zone, and the other has none",
                                    "一个时间带有时区，另一个却没有"};

#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))

Value feel_both(Value left, Value right) {
    if (value_is_false(left) || value_is_false(right)) {
        return value_of_boolean(false);
    }
    return value_is_true(left) && value_is_true(right) ? value_of_boolean(true) : NULL_VALUE;
}

Value feel_not(Value truth) {
    return truth.kind == VALUE_BOOLEAN ? value_of_boolean(!truth.boolean) : NULL_VALUE;
}

Value feel_either(Value left, Value right) {
    return feel_not(feel_both(feel_not(left), feel_not(right)));
}

/* A process has a zone, in which its fields are read. In a decision, a date begins at midnight in
 * UTC. */
bool feel_align(Evaluation *evaluation, Value *left, Value *right) {
    bool is_mixed = left->kind != right->kind;
    if (!is_mixed && left->moment.has_offset == right->moment.has_offset) {
        return true;
    }
    const char *zone = evaluation->is_decision ? NULL : evaluation_zone(evaluation);
    if (!feel_spend(evaluation, zone ? OWN_ZONE_STEPS : 1)) {
        return false;
    }
    Value *sides[] = {left, right};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        Value *side = sides[i];
        if (zone && !side->moment.has_offset) {
            side->moment.zone = zone;
            *side = value_of_moment(side->kind == VALUE_TIME ? VALUE_TIME : VALUE_DATE_TIME,
                                    side->moment);
        } else if (side->kind == VALUE_DATE || !evaluation->is_decision) {
            side->moment.has_offset = true;
        }
    }
    if (left->moment.has_offset != right->moment.has_offset) {
        feel_mistake(evaluation, OFFSET_MISSING, NULL);
        return false;
    }
    return true;
}

static bool are_alike(Value left, Value right) {
    return left.kind == right.kind || (value_has_day(left) && value_has_day(right));
}

bool feel_order(Evaluation *evaluation, Value left, Value right, int *order) {
    switch (are_alike(left, right) ? left.kind : VALUE_NULL) {
    case VALUE_NUMBER:
        return numeric_compare(left.number, right.number, order);
    case VALUE_STRING:
        *order =
            feel_spend_on_text(evaluation, left.string) ? strcmp(left.string, right.string) : 0;
        return true;
    case VALUE_DATE:
    case VALUE_TIME:
    case VALUE_DATE_TIME: {
        bool is_aligned = feel_align(evaluation, &left, &right);
        *order = ORDER(moment_instant(left.moment), moment_instant(right.moment));
        return is_aligned;
    }
    case VALUE_DURATION:
        *order = ORDER(left.nanoseconds, right.nanoseconds);
        return true;
    case VALUE_MONTHS:
        *order = ORDER(left.months, right.months);
        return true;
    default:
        feel_mismatch(evaluation, NOT_COMPARABLE, left, right);
        return false;
    }
}

static bool lists_equal(Evaluation *evaluation, Values left, Values right) {
    bool is_equal = left.count == right.count;
    for (size_t i = 0; is_equal && i < left.count; i++) {
        is_equal = feel_same(evaluation, left.items[i], right.items[i]);
    }
    return is_equal;
}

static bool contexts_equal(Evaluation *evaluation, Value left, Value right) {
    Entries entries = feel_entries(evaluation, left);
    Entries others = feel_entries(evaluation, right);
    right = value_of_context(others.keys, others.items, others.count);
    bool is_equal = entries.count == others.count;
    for (size_t i = 0; is_equal && i < entries.count; i++) {
        Value other;
        is_equal = feel_entry(evaluation, right, entries.keys[i], &other) &&
                   feel_same(evaluation, entries.items[i], other);
    }
    return is_equal;
}

static bool ranges_equal(Evaluation *evaluation, const Interval *left, const Interval *right) {
    return left->is_bound == right->is_bound && left->includes_start == right->includes_start &&
           left->includes_end == right->includes_end &&
           feel_same(evaluation, left->start, right->start) &&
           feel_same(evaluation, left->end, right->end);
}

static Value alike_equal(Evaluation *evaluation, Value left, Value right) {
    int order = 0;
    switch (left.kind) {
    case VALUE_NULL:
        return value_of_boolean(true);
    case VALUE_BOOLEAN:
        return value_of_boolean(left.boolean == right.boolean);
    case VALUE_LIST:
        return value_of_boolean(lists_equal(evaluation, left.list, right.list));
    case VALUE_CONTEXT:
        return value_of_boolean(contexts_equal(evaluation, left, right));
    case VALUE_RANGE:
        return value_of_boolean(ranges_equal(evaluation, left.range, right.range));
    case VALUE_FUNCTION:
        return value_of_boolean(left.function == right.function);
    default:
        return feel_order(evaluation, left, right, &order) ? value_of_boolean(order == 0)
                                                           : NULL_VALUE;
    }
}

Value feel_equal(Evaluation *evaluation, Value left, Value right) {
    if (!are_alike(left, right)) {
        return left.kind == VALUE_NULL || right.kind == VALUE_NULL
                   ? value_of_boolean(false)
                   : feel_mismatch(evaluation, NOT_COMPARABLE, left, right);
    }
    if (!feel_descend(evaluation)) {
        return NULL_VALUE;
    }
    Value truth = alike_equal(evaluation, left, right);
    evaluation->depth--;
    return truth;
}

bool feel_same(Evaluation *evaluation, Value left, Value right) {
    return feel_spend(evaluation, 1) && are_alike(left, right) &&
           value_is_true(feel_equal(evaluation, left, right));
}

Value feel_compare(Evaluation *evaluation, Relation relation, Value left, Value right) {
    if (relation == RELATION_EQUAL || relation == RELATION_NOT_EQUAL) {
        Value is_equal = feel_equal(evaluation, left, right);
        return relation == RELATION_EQUAL ? is_equal : feel_not(is_equal);
    }
    int order = 0;
    return feel_order(evaluation, left, right, &order)
               ? value_of_boolean(relation_allows(relation, order))
               : NULL_VALUE;
}

static Value range_includes(Evaluation *evaluation, const Interval *range, Value input) {
    if (range->is_bound) {
        return feel_compare(evaluation, range->relation, input,
                            range->start.kind == VALUE_NULL ? range->end : range->start);
    }
    Value above = feel_compare(evaluation,
                               range->includes_start ? RELATION_GREATER_OR_EQUAL : RELATION_GREATER,
                               input, range->start);
    Value below =
        feel_compare(evaluation, range->includes_end ? RELATION_LESS_OR_EQUAL : RELATION_LESS,
                     input, range->end);
    return feel_both(above, below);
}

Value feel_is_in(Evaluation *evaluation, Value input, Value test) {
    if (test.kind == VALUE_RANGE) {
        return range_includes(evaluation, test.range, input);
    }
    if (test.kind != VALUE_LIST) {
        return feel_equal(evaluation, input, test);
    }
    bool is_in = feel_same(evaluation, input, test);
    for (size_t i = 0; !is_in && i < test.list.count && !evaluation->has_failed; i++) {
        Value item = test.list.items[i];
        is_in = feel_same(evaluation, input, item) ||
                (item.kind == VALUE_RANGE &&
                 value_is_true(range_includes(evaluation, item.range, input)));
    }
    return value_of_boolean(is_in);
}
