/* `for`, `some`, `every` and filters. */
#include "engine/expression/feel/running.h"

static const Text NOT_COUNTABLE = {
    "a loop counts between two whole numbers or two dates, and not these ({detail})",
    "循环只能在两个整数或两个日期之间计数，不能是这些类型（{detail}）"};

typedef struct Looping {
    Evaluation *evaluation;
    const FeelNode *node;
    Collector results;
    Value truth;
    bool is_settled; /* the rest cannot change the result */
    bool is_null;
} Looping;

/* The items of a list, or else `count` numbers or days from `first` on. */
typedef struct Domain {
    const Value *items;
    Value first;
    int direction;
    uint64_t count;
    uint64_t offset; /* 1 if the first is left out */
} Domain;

static bool count_between(Evaluation *evaluation, Value first, Value last, Domain *domain) {
    __int128 distance = 0;
    if (first.kind == VALUE_DATE && last.kind == VALUE_DATE) {
        distance = last.moment.day - first.moment.day;
    } else if (first.kind == VALUE_NUMBER && last.kind == VALUE_NUMBER &&
               numeric_is_whole(first.number) && numeric_is_whole(last.number)) {
        distance = numeric_to_integer(numeric_subtract(last.number, first.number));
    } else {
        feel_mismatch(evaluation, NOT_COUNTABLE, first, last);
        return false;
    }
    *domain = (Domain){NULL, first, distance < 0 ? -1 : 1, (uint64_t)ABS(distance) + 1, 0};
    return true;
}

static bool find_domain(Evaluation *evaluation, const FeelNode *loop, const Scope *scope,
                        Domain *domain) {
    Value first = feel_evaluate_node(evaluation, feel_part(loop, 0), scope);
    if (loop->parts.count == 2) {
        return count_between(evaluation, first,
                             feel_evaluate_node(evaluation, feel_part(loop, 1), scope), domain);
    }
    if (first.kind == VALUE_RANGE) {
        const Interval *range = first.range;
        if (!count_between(evaluation, range->start, range->end, domain) || domain->direction < 0) {
            return false;
        }
        domain->offset = !range->includes_start;
        domain->count -= !range->includes_end;
        return true;
    }
    Values items = feel_items(evaluation, first);
    *domain = (Domain){items.items, .count = items.count};
    return first.kind != VALUE_NULL;
}

static Value domain_item(const Domain *domain, uint64_t index) {
    if (domain->items) {
        return domain->items[index];
    }
    int64_t distance = (int64_t)index * domain->direction;
    if (domain->first.kind == VALUE_DATE) {
        return (Value){VALUE_DATE, .moment = {.day = domain->first.moment.day + distance}};
    }
    Numeric number = numeric_add(domain->first.number, numeric_of_integer(distance));
    return value_of_number(numeric_round(number, 0, ROUND_DOWN));
}

static void run_body(Looping *looping, const FeelNode *body, const Scope *scope) {
    Evaluation *evaluation = looping->evaluation;
    FeelKind kind = looping->node->kind;
    if (kind == FEEL_FOR) {
        Scope partial = {"partial", collector_list(&looping->results), scope};
        collector_add(&looping->results, feel_evaluate_node(evaluation, body, &partial));
        return;
    }
    Value truth = feel_truth(evaluation, feel_evaluate_node(evaluation, body, scope));
    if (kind == FEEL_SOME) {
        looping->truth = feel_either(looping->truth, truth);
        looping->is_settled = value_is_true(truth);
    } else {
        looping->truth = feel_both(looping->truth, truth);
        looping->is_settled = value_is_false(truth);
    }
}

static void run_from(Looping *looping, size_t part_index, const Scope *scope) {
    Evaluation *evaluation = looping->evaluation;
    const FeelNode *part = feel_part(looping->node, part_index);
    if (!feel_descend(evaluation)) {
        return;
    }
    Domain domain = {0};
    if (part->kind != FEEL_LOOP) {
        run_body(looping, part, scope);
    } else if (!find_domain(evaluation, part, scope, &domain)) {
        looping->is_null = looping->is_settled = true;
    }
    for (uint64_t i = domain.offset;
         i < domain.count && !looping->is_settled && !evaluation->has_failed; i++) {
        run_from(looping, part_index + 1, &(Scope){part->name, domain_item(&domain, i), scope});
    }
    evaluation->depth--;
}

Value feel_loop(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Looping looping = {evaluation, node, .results = {.evaluation = evaluation},
                       .truth = value_of_boolean(node->kind == FEEL_EVERY)};
    run_from(&looping, 0, scope);
    if (looping.is_null) {
        return NULL_VALUE;
    }
    return node->kind == FEEL_FOR ? collector_list(&looping.results) : looping.truth;
}

static Value test_item(Evaluation *evaluation, const FeelNode *condition, Value item,
                       const Scope *scope) {
    Scope named = {"item", item, scope};
    Scope entries = {NULL, item, &named};
    return feel_evaluate_node(evaluation, condition,
                              item.kind == VALUE_CONTEXT ? &entries : &named);
}

/* 1 is the first, and -1 the last. */
static Value item_at(Values items, Numeric position) {
    int64_t count = (int64_t)items.count;
    int64_t index = numeric_is_whole(position) ? numeric_to_integer(position) : 0;
    return index == 0 || index > count || index < -count
               ? NULL_VALUE
               : items.items[index > 0 ? index - 1 : count + index];
}

Value feel_filter(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    Value list = feel_evaluate_node(evaluation, feel_part(node, 0), scope);
    const FeelNode *condition = feel_part(node, 1);
    if (list.kind == VALUE_NULL) {
        return list;
    }
    Values items = feel_items(evaluation, list);
    if (items.count == 0) {
        /* Only to tell a position from a condition, which has no item to be mistaken about. */
        static const Error UNHEEDED = {0};
        const Error *mistake = evaluation->mistake;
        evaluation->mistake = &UNHEEDED;
        const Scope *read_variables = evaluation->read_variables;
        bool is_position = test_item(evaluation, condition, NULL_VALUE, scope).kind == VALUE_NUMBER;
        evaluation->mistake = mistake;
        evaluation->read_variables = read_variables;
        return is_position ? NULL_VALUE : list;
    }
    Collector kept = {.evaluation = evaluation};
    for (size_t i = 0; i < items.count && !evaluation->has_failed; i++) {
        Value outcome = test_item(evaluation, condition, items.items[i], scope);
        if (i == 0 && outcome.kind == VALUE_NUMBER) {
            return item_at(items, outcome.number);
        }
        if (value_is_true(feel_truth(evaluation, outcome))) {
            collector_add(&kept, items.items[i]);
        }
    }
    return collector_list(&kept);
}
