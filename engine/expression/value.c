#include "engine/expression/value.h"

#include <string.h>

#include "engine/expression/temporal.h"

static const struct {
    ValueType type;
    const char *name;
} KINDS[] = {
    {{.kind = VALUE_NULL}, "null"},
    {{.kind = VALUE_BOOLEAN}, "boolean"},
    {{.kind = VALUE_NUMBER}, "number"},
    {{.kind = VALUE_STRING}, "string"},
    {{.kind = VALUE_DATE}, "date"},
    {{.kind = VALUE_TIME}, "time"},
    {{.kind = VALUE_DATE_TIME}, "date and time"},
    {{.kind = VALUE_DURATION}, "days and time duration"},
    {{.kind = VALUE_MONTHS}, "years and months duration"},
    {{.kind = VALUE_LIST}, "list"},
    {{.kind = VALUE_CONTEXT}, "context"},
    {{.kind = VALUE_RANGE}, "range"},
    {{.kind = VALUE_FUNCTION}, "function"},
    {{.kind = VALUE_ANY}, "Any"},
};

const ValueType *value_type_of(ValueKind kind) {
    return &KINDS[kind].type;
}

const char *value_kind_name(ValueKind kind) {
    return KINDS[kind].name;
}

const ValueType *value_type_list(Arena *arena, const ValueType *item) {
    ValueType *type = ARENA_NEW(arena, ValueType);
    *type = (ValueType){VALUE_LIST, .item = item};
    return type;
}

void value_type_add_member(Arena *arena, ValueType *context, const char *name,
                           const ValueType *type) {
    TypeMember *member = ARENA_NEW(arena, TypeMember);
    *member = (TypeMember){name, type ? type : value_type_of(VALUE_ANY)};
    list_append(arena, &context->members, member);
}

const ValueType *value_type_member(const ValueType *context, const char *name) {
    for (size_t i = 0; context && i < context->members.count; i++) {
        const TypeMember *member = context->members.items[i];
        if (strcmp(member->name, name) == 0) {
            return member->type;
        }
    }
    return NULL;
}

Value value_of_boolean(bool boolean) {
    return (Value){VALUE_BOOLEAN, .boolean = boolean};
}

Value value_of_number(Numeric number) {
    return (Value){VALUE_NUMBER, .number = number};
}

Value value_of_integer(int64_t integer) {
    return value_of_number(numeric_of_integer(integer));
}

Value value_of_string(const char *string) {
    return string ? (Value){VALUE_STRING, .string = string} : NULL_VALUE;
}

Value value_of_list(const Value *items, size_t count) {
    return (Value){VALUE_LIST, .list = {.items = items, .count = count}};
}

Value value_of_context(const char *const *keys, const Value *items, size_t count) {
    return (Value){VALUE_CONTEXT, .context = {.keys = keys, .items = items, .count = count}};
}

static Value read_text(const Json *json, ValueKind wanted) {
    const char *text = json_string(json);
    bool is_temporal = wanted >= VALUE_DATE && wanted <= VALUE_MONTHS;
    Numeric number;
    if (!*text && (is_temporal || wanted == VALUE_NUMBER)) {
        return NULL_VALUE;
    }
    if (wanted == VALUE_NUMBER && numeric_parse(text, &number)) {
        return value_of_number(number);
    }
    Value value = is_temporal ? temporal_parse(text) : NULL_VALUE;
    value = value.kind == VALUE_NULL ? value_of_string(text) : value;
    value.json = json;
    return value;
}

Value value_at_a_glance(const Json *json, const ValueType *type) {
    if (json_string(json)) {
        return read_text(json, type ? type->kind : VALUE_ANY);
    }
    Value value = NULL_VALUE;
    if (cJSON_IsBool(json)) {
        value = value_of_boolean(cJSON_IsTrue(json));
    } else if (json_is_number(json) && numeric_parse(json_number_text(json), &value.number)) {
        value.kind = VALUE_NUMBER;
    } else if (cJSON_IsArray(json)) {
        value = (Value){VALUE_LIST, .list = {.item_type = type ? type->item : NULL}};
    } else if (cJSON_IsObject(json)) {
        value = (Value){VALUE_CONTEXT, .context = {.type = type}};
    }
    value.json = json;
    return value;
}

Value value_of_json(Arena *arena, const Json *json, const ValueType *type) {
    Value value = value_at_a_glance(json, type);
    if (value.kind == VALUE_LIST) {
        Value *items = ARENA_ARRAY(arena, Value, json_count(json));
        JSON_EACH (item, json) {
            items[value.list.count++] = value_of_json(arena, item, value.list.item_type);
        }
        value.list.items = items;
    }
    return value;
}

bool value_member(Arena *arena, Value context, const char *key, Value *member) {
    *member = NULL_VALUE;
    if (context.json) {
        const Json *json = json_get(context.json, key);
        const ValueType *type = value_type_member(context.context.type, key);
        *member = value_of_json(arena, json, type);
        return json || type;
    }
    for (size_t i = 0; i < context.context.count; i++) {
        if (strcmp(context.context.keys[i], key) == 0) {
            *member = context.context.items[i];
            return true;
        }
    }
    return false;
}

static Json *build_json(Arena *arena, Value value) {
    if (value.json) {
        return json_copy(arena, value.json);
    }
    Json *json = NULL;
    switch (value.kind) {
    case VALUE_BOOLEAN:
        return json_new_bool(arena, value.boolean);
    case VALUE_NUMBER:
        /* JSON has no number for Infinity and NaN. */
        return numeric_is_finite(value.number)
                   ? json_new_number(arena, numeric_print(arena, value.number))
                   : json_new_string(arena, numeric_print(arena, value.number));
    case VALUE_STRING:
        return json_new_string(arena, value.string);
    case VALUE_LIST:
        json = json_new_array(arena);
        for (size_t i = 0; i < value.list.count; i++) {
            json_append(arena, json, build_json(arena, value.list.items[i]));
        }
        return json;
    case VALUE_CONTEXT:
        json = json_new_object(arena);
        for (size_t i = 0; i < value.context.count; i++) {
            json_put(arena, json, value.context.keys[i], build_json(arena, value.context.items[i]));
        }
        return json;
    default:
        return json_new_string(arena, value_is_moment(value) || value_is_duration(value)
                                          ? temporal_print(arena, value, false)
                                          : NULL);
    }
}

const Json *value_to_json(Arena *arena, Value value) {
    return value.json ? value.json : build_json(arena, value);
}
