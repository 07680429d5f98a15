/* Making and reading lists and contexts, within the budget. */
#include <string.h>

#include "engine/expression/feel/running.h"

enum {
    KEYS_IN_A_STEP = 4
};

void collector_add_all(Collector *collector, Values items) {
    if (items.count == 0 || collector->evaluation->has_failed) {
        return;
    }
    if (collector->count + items.count > collector->capacity) {
        size_t capacity = MAX(2 * collector->capacity, collector->count + items.count);
        Value *larger = feel_allocate(collector->evaluation, capacity * sizeof(Value));
        if (!larger) {
            return;
        }
        if (collector->count > 0) {
            memcpy(larger, collector->items, collector->count * sizeof(Value));
        }
        collector->items = larger;
        collector->capacity = capacity;
    }
    memcpy(collector->items + collector->count, items.items, items.count * sizeof(Value));
    collector->count += items.count;
}

void collector_add(Collector *collector, Value item) {
    collector_add_all(collector, (Values){&item, .count = 1});
}

Value collector_list(const Collector *collector) {
    return value_of_list(collector->items, collector->count);
}

/* For comparing a key with so many others. */
static bool spend_on_keys(Evaluation *evaluation, const char *key, size_t count) {
    return feel_spend(evaluation, 1 + count * (1 + strlen(key) / 64) / KEYS_IN_A_STEP);
}

void context_maker_put(ContextMaker *maker, const char *key, Value value) {
    Evaluation *evaluation = maker->values.evaluation;
    if (!spend_on_keys(evaluation, key, maker->keys.count)) {
        return;
    }
    for (size_t i = 0; i < maker->keys.count; i++) {
        if (strcmp(maker->keys.items[i], key) == 0) {
            maker->values.items[i] = value;
            return;
        }
    }
    collector_add(&maker->values, value);
    if (feel_reserve(evaluation, 4 * sizeof key)) {
        list_append(evaluation->arena, &maker->keys, key);
    }
}

Value context_maker_finish(const ContextMaker *maker) {
    return value_of_context((const char *const *)maker->keys.items, maker->values.items,
                            maker->keys.count);
}

Values feel_items(Evaluation *evaluation, Value value) {
    if (value.kind == VALUE_LIST) {
        return value.list;
    }
    Collector one = {.evaluation = evaluation};
    collector_add(&one, value);
    return collector_list(&one).list;
}

Value feel_unfold(Evaluation *evaluation, Value value) {
    if (value.kind == VALUE_NUMBER && value.json) {
        feel_spend_on_text(evaluation, json_number_text(value.json));
    } else if (value_is_moment(value) && value.moment.zone) {
        feel_spend(evaluation, ZONE_STEPS);
    }
    if (value.kind != VALUE_LIST) {
        return value;
    }
    size_t count = evaluation->has_failed ? 0 : json_count(value.json);
    Value *items = feel_allocate(evaluation, count * sizeof(Value));
    if (!items || !feel_spend(evaluation, count)) {
        return NULL_VALUE;
    }
    JSON_EACH (item, value.json) {
        items[value.list.count++] =
            feel_unfold(evaluation, value_at_a_glance(item, value.list.item_type));
    }
    value.list.items = items;
    return value;
}

static Value read_member(Evaluation *evaluation, const Json *json, const ValueType *type) {
    /* Text is read to its end only if it may be something else. */
    if (json_string(json) && type && type->kind != VALUE_STRING && type->kind != VALUE_ANY) {
        feel_spend_on_text(evaluation, json_string(json));
    }
    return feel_unfold(evaluation, value_at_a_glance(json, type));
}

bool feel_entry(Evaluation *evaluation, Value context, const char *key, Value *entry) {
    *entry = NULL_VALUE;
    if (evaluation->has_failed) {
        return false;
    }
    if (!context.json) {
        return spend_on_keys(evaluation, key, context.context.count) &&
               value_member(evaluation->arena, context, key, entry);
    }
    const ValueType *context_type = context.context.type;
    spend_on_keys(evaluation, key,
                  json_count(context.json) + (context_type ? context_type->members.count : 0));
    const Json *json = json_get(context.json, key);
    const ValueType *type = value_type_member(context_type, key);
    *entry = read_member(evaluation, json, type);
    return json || type;
}

Entries feel_entries(Evaluation *evaluation, Value context) {
    if (!context.json) {
        return feel_spend(evaluation, context.context.count) ? context.context : (Entries){0};
    }
    const ValueType *type = context.context.type;
    ContextMaker maker = {.values = {.evaluation = evaluation}};
    JSON_EACH (member, context.json) {
        if (!spend_on_keys(evaluation, member->string, type ? type->members.count : 0)) {
            break;
        }
        collector_add(&maker.values,
                      read_member(evaluation, member, value_type_member(type, member->string)));
        list_append(evaluation->arena, &maker.keys, member->string);
    }
    return evaluation->has_failed ? (Entries){0} : context_maker_finish(&maker).context;
}

Value feel_text(Evaluation *evaluation, const char *text, size_t length) {
    return feel_reserve(evaluation, length + BYTES_IN_A_STEP)
               ? value_of_string(arena_copy_bytes(evaluation->arena, text, length))
               : NULL_VALUE;
}
