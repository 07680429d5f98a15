#include <string.h>

#include "engine/expression/feel/functions/functions.h"

static Values items_of(const FeelCall *call) {
    return call->arguments[0].list;
}

static Values slice(Values items, size_t from, size_t until) {
    return (Values){from < until ? items.items + from : NULL, .count = until - from};
}

/* The list with `removed` items at `index` replaced by `added`. */
static Value splice(const FeelCall *call, size_t index, size_t removed, Values added) {
    Values items = items_of(call);
    Collector list = {.evaluation = call->evaluation};
    collector_add_all(&list, slice(items, 0, index));
    collector_add_all(&list, added);
    collector_add_all(&list, slice(items, index + removed, items.count));
    return collector_list(&list);
}

static bool holds(Evaluation *evaluation, Values items, Value wanted) {
    for (size_t i = 0; i < items.count && !evaluation->has_failed; i++) {
        if (feel_same(evaluation, items.items[i], wanted)) {
            return true;
        }
    }
    return false;
}

static Value contains(const FeelCall *call) {
    return value_of_boolean(holds(call->evaluation, items_of(call), call->arguments[1]));
}

static Value index_of(const FeelCall *call) {
    Values items = items_of(call);
    Collector positions = {.evaluation = call->evaluation};
    for (size_t i = 0; i < items.count; i++) {
        if (feel_same(call->evaluation, items.items[i], call->arguments[1])) {
            collector_add(&positions, value_of_integer((int64_t)i + 1));
        }
    }
    return collector_list(&positions);
}

static Value sublist(const FeelCall *call) {
    Values items = items_of(call);
    size_t start = 0;
    int64_t length = call_has(call, 2) ? call_integer(call, 2) : INT64_MAX;
    if (!call_position(call, 1, items.count, &start) || length < 0) {
        return call_refuse(call);
    }
    return value_of_list(items.items + start, MIN((size_t)length, items.count - start));
}

static Value append(const FeelCall *call) {
    return splice(call, items_of(call).count, 0, call->arguments[1].list);
}

/* The variant is how many items it takes out. */
static Value edit_at(const FeelCall *call) {
    size_t index = 0;
    if (!call_position(call, 1, items_of(call).count, &index)) {
        return call_refuse(call);
    }
    return splice(call, index, (size_t)call->function->variant,
                  (Values){&call->arguments[2], .count = call->count - 2});
}

static Value replace_matching(const FeelCall *call) {
    Values items = items_of(call);
    Collector list = {.evaluation = call->evaluation};
    for (size_t i = 0; i < items.count; i++) {
        Value pair[] = {items.items[i], call->arguments[2]};
        Value matches =
            feel_apply(call->evaluation, call->arguments[1], (Values){pair, .count = 2});
        if (matches.kind != VALUE_BOOLEAN) {
            return call_refuse(call);
        }
        collector_add(&list, pair[matches.boolean]);
    }
    return collector_list(&list);
}

static Value reverse(const FeelCall *call) {
    Values items = items_of(call);
    Value *reversed = feel_allocate(call->evaluation, items.count * sizeof(Value));
    for (size_t i = 0; reversed && i < items.count; i++) {
        reversed[i] = items.items[items.count - 1 - i];
    }
    return reversed ? value_of_list(reversed, items.count) : NULL_VALUE;
}

static Value concatenate(const FeelCall *call) {
    Values lists = items_of(call);
    Collector joined = {.evaluation = call->evaluation};
    for (size_t i = 0; i < lists.count; i++) {
        collector_add_all(&joined, lists.items[i].list);
    }
    return collector_list(&joined);
}

/* Text and numbers, which fill long lists, are found by a key. NULL for other values. */
static const char *key_of(Evaluation *evaluation, Arena *scratch, Value value) {
    if (value.kind == VALUE_STRING && feel_spend_on_text(evaluation, value.string)) {
        return value.string;
    }
    if (value.kind != VALUE_NUMBER || !feel_spend(evaluation, BYTES_IN_A_STEP)) {
        return NULL;
    }
    Numeric number = numeric_trim(value.number);
    number.is_real = false;
    return numeric_print(scratch, number);
}

static int compare_keys(gconstpointer left, gconstpointer right) {
    return strcmp(left, right);
}

static Value without_repeats(Evaluation *evaluation, Values items) {
    Arena *scratch = arena_new();
    g_autoptr(GTree) texts = g_tree_new(compare_keys);
    g_autoptr(GTree) numbers = g_tree_new(compare_keys);
    Collector distinct = {.evaluation = evaluation};
    for (size_t i = 0; i < items.count && feel_spend(evaluation, 4); i++) {
        Value item = items.items[i];
        const char *key = key_of(evaluation, scratch, item);
        GTree *seen = item.kind == VALUE_STRING ? texts : numbers;
        if (key ? !g_tree_lookup(seen, key)
                : !holds(evaluation, collector_list(&distinct).list, item)) {
            collector_add(&distinct, item);
        }
        if (key) {
            g_tree_insert(seen, (void *)key, seen);
        }
    }
    arena_free(scratch);
    return collector_list(&distinct);
}

static Value distinct_values(const FeelCall *call) {
    return without_repeats(call->evaluation, items_of(call));
}

static Value unite(const FeelCall *call) {
    return without_repeats(call->evaluation, concatenate(call).list);
}

static void add_flattened(Collector *flat, Value value) {
    Evaluation *evaluation = flat->evaluation;
    if (value.kind != VALUE_LIST) {
        collector_add(flat, value);
    } else if (feel_descend(evaluation)) {
        for (size_t i = 0; i < value.list.count && !evaluation->has_failed; i++) {
            add_flattened(flat, value.list.items[i]);
        }
        evaluation->depth--;
    }
}

static Value flatten(const FeelCall *call) {
    Collector flat = {.evaluation = call->evaluation};
    add_flattened(&flat, call->arguments[0]);
    return collector_list(&flat);
}

typedef struct Sorting {
    Evaluation *evaluation;
    Value precedes;
    bool is_undefined;
} Sorting;

/* Only whether the later one must come first matters to a merge. */
static int compare_items(gconstpointer earlier, gconstpointer later, void *data) {
    Sorting *sorting = data;
    Value pair[] = {*(const Value *)later, *(const Value *)earlier};
    if (sorting->is_undefined || !feel_spend(sorting->evaluation, 1)) {
        return 0;
    }
    Value precedes =
        sorting->precedes.kind == VALUE_NULL
            ? feel_compare(sorting->evaluation, RELATION_LESS, pair[0], pair[1])
            : feel_apply(sorting->evaluation, sorting->precedes, (Values){pair, .count = 2});
    sorting->is_undefined = precedes.kind != VALUE_BOOLEAN;
    return value_is_true(precedes) ? 1 : -1;
}

Values feel_sort(Evaluation *evaluation, Values items, Value precedes) {
    Collector sorted = {.evaluation = evaluation};
    Sorting sorting = {evaluation, .precedes = precedes};
    collector_add_all(&sorted, items);
    if (sorted.count > 1) {
        g_qsort_with_data(sorted.items, (int)sorted.count, sizeof(Value), compare_items, &sorting);
    }
    return sorting.is_undefined ? (Values){0} : collector_list(&sorted).list;
}

static Value sort(const FeelCall *call) {
    Values sorted = feel_sort(call->evaluation, items_of(call), call->arguments[1]);
    return sorted.count == items_of(call).count ? value_of_list(sorted.items, sorted.count)
                                                : call_refuse(call);
}

const FeelFunction LIST_FUNCTIONS[] = {
    {"list contains", "list:list, element:any", VALUE_BOOLEAN, contains, 0},
    {"index of", "list:list, match:any", VALUE_LIST, index_of, 0},
    {"sublist", "list:list, start position:number, length:number?", VALUE_LIST, sublist, 0},
    {"append", "list:list, item:any...", VALUE_LIST, append, 0},
    {"insert before", "list:list, position:number, newItem:any", VALUE_LIST, edit_at, 0},
    {"remove", "list:list, position:number", VALUE_LIST, edit_at, 1},
    {"list replace", "list:list, position:number, newItem:any", VALUE_LIST, edit_at, 1},
    {"list replace", "list:list, match:function, newItem:any", VALUE_LIST, replace_matching, 0},
    {"reverse", "list:list", VALUE_LIST, reverse, 0},
    {"concatenate", "list:list...", VALUE_LIST, concatenate, 0},
    {"union", "list:list...", VALUE_LIST, unite, 0},
    {"distinct values", "list:list", VALUE_LIST, distinct_values, 0},
    {"flatten", "list:list", VALUE_LIST, flatten, 0},
    {"sort", "list:list, precedes:function?", VALUE_LIST, sort, 0},
    {0},
};
