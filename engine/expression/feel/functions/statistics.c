/* The functions that make one value of many. Of an empty list most give null. */
#include "engine/expression/feel/functions/functions.h"

static Values items_of(const FeelCall *call) {
    return call->arguments[0].list;
}

static Value count(const FeelCall *call) {
    return value_of_integer((int64_t)items_of(call).count);
}

static Value fold(const FeelCall *call) {
    Values items = items_of(call);
    Value result = items.count > 0 ? items.items[0] : NULL_VALUE;
    for (size_t i = 1; i < items.count; i++) {
        result = feel_arithmetic(call->evaluation, (FeelKind)call->function->variant, result,
                                 items.items[i]);
    }
    return result;
}

static Value mean(const FeelCall *call) {
    return feel_arithmetic(call->evaluation, FEEL_DIVIDE, fold(call), count(call));
}

/* Of a sample, so it divides by one less than their number. */
static Value standard_deviation(const FeelCall *call) {
    Values items = items_of(call);
    Value middle = mean(call);
    if (items.count < 2 || middle.kind == VALUE_NULL) {
        return NULL_VALUE;
    }
    Numeric squares = numeric_of_integer(0);
    for (size_t i = 0; i < items.count; i++) {
        Numeric distance = numeric_subtract(items.items[i].number, middle.number);
        squares = numeric_add(squares, numeric_multiply(distance, distance));
    }
    Numeric variance = numeric_divide(squares, numeric_of_integer((int64_t)items.count - 1));
    return feel_number(call->evaluation, numeric_square_root(variance));
}

static Value extreme(const FeelCall *call) {
    Values items = items_of(call);
    Value best = items.count > 0 ? items.items[0] : NULL_VALUE;
    for (size_t i = 0; i < items.count; i++) {
        int order = 0;
        if (!feel_order(call->evaluation, items.items[i], best, &order)) {
            return NULL_VALUE;
        }
        best = relation_allows((Relation)call->function->variant, order) ? items.items[i] : best;
    }
    return best;
}

static Value median(const FeelCall *call) {
    Values sorted = feel_sort(call->evaluation, items_of(call), NULL_VALUE);
    if (sorted.count == 0) {
        return NULL_VALUE;
    }
    const Value *middle = &sorted.items[sorted.count / 2];
    if (sorted.count % 2 == 1) {
        return *middle;
    }
    Value sum = feel_arithmetic(call->evaluation, FEEL_ADD, middle[-1], *middle);
    return feel_arithmetic(call->evaluation, FEEL_DIVIDE, sum, value_of_integer(2));
}

static Value mode(const FeelCall *call) {
    Values sorted = feel_sort(call->evaluation, items_of(call), NULL_VALUE);
    Collector modes = {.evaluation = call->evaluation};
    size_t longest = 0;
    size_t run = 0;
    for (size_t i = 0; i < sorted.count; i++) {
        bool repeats = i > 0 && feel_same(call->evaluation, sorted.items[i - 1], sorted.items[i]);
        run = repeats ? run + 1 : 1;
        modes.count = run > longest ? 0 : modes.count;
        if (run >= longest) {
            longest = run;
            collector_add(&modes, sorted.items[i]);
        }
    }
    return collector_list(&modes);
}

static Value combine_truths(const FeelCall *call) {
    Values items = items_of(call);
    bool needs_all = call->function->variant;
    Value truth = value_of_boolean(needs_all);
    for (size_t i = 0; i < items.count; i++) {
        Value next = feel_truth(call->evaluation, items.items[i]);
        truth = needs_all ? feel_both(truth, next) : feel_either(truth, next);
    }
    return truth;
}

const FeelFunction STATISTIC_FUNCTIONS[] = {
    {"count", "list:list", VALUE_NUMBER, count, 0},
    {"sum", "list:number...", VALUE_NUMBER, fold, FEEL_ADD},
    {"product", "list:number...", VALUE_NUMBER, fold, FEEL_MULTIPLY},
    {"mean", "list:number...", VALUE_NUMBER, mean, FEEL_ADD},
    {"stddev", "list:number...", VALUE_NUMBER, standard_deviation, FEEL_ADD},
    {"median", "list:number...", VALUE_NUMBER, median, 0},
    {"mode", "list:number...", VALUE_LIST, mode, 0},
    {"min", "list:any...", VALUE_ANY, extreme, RELATION_LESS},
    {"max", "list:any...", VALUE_ANY, extreme, RELATION_GREATER},
    {"all", "list:any...", VALUE_BOOLEAN, combine_truths, true},
    {"any", "list:any...", VALUE_BOOLEAN, combine_truths, false},
    {0},
};
