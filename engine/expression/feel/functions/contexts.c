#include "engine/expression/feel/functions/functions.h"

static const char *const PAIR_KEYS[] = {"key", "value"};

static Value get_value(const FeelCall *call) {
    Value entry;
    feel_entry(call->evaluation, call->arguments[0], call->arguments[1].string, &entry);
    return entry;
}

static Value get_entries(const FeelCall *call) {
    Entries entries = feel_entries(call->evaluation, call->arguments[0]);
    Collector pairs = {.evaluation = call->evaluation};
    for (size_t i = 0; i < entries.count; i++) {
        Value *pair = feel_allocate(call->evaluation, 2 * sizeof(Value));
        if (!pair) {
            return NULL_VALUE;
        }
        pair[0] = value_of_string(entries.keys[i]);
        pair[1] = entries.items[i];
        collector_add(&pairs, value_of_context(PAIR_KEYS, pair, 2));
    }
    return collector_list(&pairs);
}

static Value from_entries(const FeelCall *call) {
    Evaluation *evaluation = call->evaluation;
    Values pairs = call->arguments[0].list;
    ContextMaker maker = {.values = {.evaluation = evaluation}};
    for (size_t i = 0; i < pairs.count; i++) {
        Value pair = pairs.items[i];
        Value key;
        Value value;
        if (pair.kind != VALUE_CONTEXT || !feel_entry(evaluation, pair, "key", &key) ||
            key.kind != VALUE_STRING || !feel_entry(evaluation, pair, "value", &value)) {
            return call_refuse(call);
        }
        context_maker_put(&maker, key.string, value);
        if (maker.keys.count != i + 1) {
            return call_refuse(call);
        }
    }
    return context_maker_finish(&maker);
}

static void put_all(ContextMaker *maker, Value context) {
    Entries entries = feel_entries(maker->values.evaluation, context);
    for (size_t i = 0; i < entries.count; i++) {
        context_maker_put(maker, entries.keys[i], entries.items[i]);
    }
}

static Value put_at(const FeelCall *call, Value context, Values path) {
    Evaluation *evaluation = call->evaluation;
    if (context.kind != VALUE_CONTEXT || path.count == 0 || path.items->kind != VALUE_STRING ||
        !feel_descend(evaluation)) {
        return call_refuse(call);
    }
    const char *key = path.items->string;
    Value value = call->arguments[2];
    if (path.count > 1) {
        feel_entry(evaluation, context, key, &value);
        value = put_at(call, value, (Values){path.items + 1, .count = path.count - 1});
    }
    evaluation->depth--;
    if (path.count > 1 && value.kind == VALUE_NULL) {
        return value;
    }
    ContextMaker maker = {.values = {.evaluation = evaluation}};
    put_all(&maker, context);
    context_maker_put(&maker, key, value);
    return context_maker_finish(&maker);
}

static Value put(const FeelCall *call) {
    return put_at(call, call->arguments[0], feel_items(call->evaluation, call->arguments[1]));
}

static Value merge(const FeelCall *call) {
    Values contexts = call->arguments[0].list;
    ContextMaker maker = {.values = {.evaluation = call->evaluation}};
    for (size_t i = 0; i < contexts.count && feel_call_spend(call, 1); i++) {
        if (contexts.items[i].kind != VALUE_CONTEXT) {
            return call_refuse(call);
        }
        put_all(&maker, contexts.items[i]);
    }
    return context_maker_finish(&maker);
}

const FeelFunction CONTEXT_FUNCTIONS[] = {
    {"get value", "m:context, key:string", VALUE_ANY, get_value, 0},
    {"get entries", "m:context", VALUE_LIST, get_entries, 0},
    {"context", "entries:list", VALUE_CONTEXT, from_entries, 0},
    {"context put", "context:context, key:string, value:any", VALUE_CONTEXT, put, 0},
    {"context put", "context:context, keys:list, value:any", VALUE_CONTEXT, put, 0},
    {"context merge", "contexts:list", VALUE_CONTEXT, merge, 0},
    {0},
};
