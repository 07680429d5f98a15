#include "engine/definition/form/bindings.h"

#include "engine/definition/form/paths.h"

typedef struct Found {
    const Json *value;
    const ValueType *type;
} Found;

/* It shares what `value` holds, so that a line does not cost as much as the whole record. */
static void put_shared(Arena *arena, Json *object, const char *key, const Json *value) {
    if (value && !json_get(object, key)) {
        json_put(arena, object, key, json_share(arena, value));
    }
}

/* `line`, or else the record's top, as `this` or `parent` gives it. */
static Found holder(const Setting *setting, const Line *line, bool is_parent, bool wants_value) {
    Found found = {line ? line->object : NULL, line ? line->type : setting->record->type};
    if (!wants_value || (line && !is_parent)) {
        return found;
    }
    Arena *arena = setting->arena;
    Json *object = json_new_object(arena);
    put_shared(arena, object, "this", found.value);
    JSON_EACH (member, cJSON_IsObject(found.value) ? found.value : NULL) {
        put_shared(arena, object, member->string, member);
    }
    LIST_EACH (const char, read, setting->rule->reads) {
        const char *name = path_variable(arena, read);
        put_shared(arena, object, name, setting->outside->find(setting->outside->context, name));
    }
    found.value = object;
    return found;
}

static Json *line_numbers(Arena *arena, const Line *line) {
    Json *numbers = line->outer ? line_numbers(arena, line->outer) : json_new_array(arena);
    json_append(arena, numbers, json_new_integer(arena, (int64_t)line->place + 1));
    return numbers;
}

/* As in form-js, a field of the record comes before a column and before the special names. */
static Found look_up(const Setting *setting, const char *name, bool wants_value) {
    const ValueType *type = record_type_of(setting->record, name);
    for (const Line *line = setting->line; line; line = line->outer) {
        const ValueType *column = line->type && !type ? value_type_member(line->type, name) : NULL;
        if (column || (!line->type && json_get(line->object, name))) {
            return (Found){json_get(line->object, name), column};
        }
    }
    const Line *line = setting->line;
    if (!type && setting->rule && string_equals(name, "this")) {
        return holder(setting, line, false, wants_value);
    }
    if (!type && line && string_equals(name, "parent")) {
        return holder(setting, line->outer, true, wants_value);
    }
    if (!type && line && string_equals(name, "i")) {
        return (Found){wants_value ? line_numbers(setting->arena, line) : NULL, NULL};
    }
    const Outside *outside = setting->outside;
    return (Found){wants_value ? outside->find(outside->context, name) : NULL, type};
}

static const Json *find(void *setting, const char *name) {
    return look_up(setting, name, true).value;
}

static const ValueType *type_of(void *setting, const char *name) {
    return look_up(setting, name, false).type;
}

Bindings bindings_in(const Setting *setting) {
    return (Bindings){
        .find = find, .context = (void *)setting, .type_of = type_of, .functions = MODEL_FUNCTIONS};
}
