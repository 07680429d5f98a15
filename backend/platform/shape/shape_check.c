#include <string.h>

#include "backend/platform/shape/shape.h"
#include "engine/base/time.h"

static bool check_member(const Json *object, const char *name, const Shape *member, Error *error);

static size_t length_max_of(const Shape *text) {
    return text->is_bounded ? (size_t)text->highest : SIZE_MAX;
}

static const char *const *words_of(const Shape *shape) {
    return (const char *const *)list_items(shape->words);
}

/* Errors name the member that an item or an entry lies in. */
static bool check_inner(const char *name, const Shape *shape, const Json *value, Error *error) {
    Json view = *value;
    view.string = (char *)name;
    view.next = NULL;
    return check_member(&(Json){.type = cJSON_Object, .child = &view}, name, shape, error);
}

static bool check_array(const Json *object, const char *name, const Shape *shape, Error *error) {
    const Json *array = json_get(object, name);
    const Shape *item = shape_resolve(shape->content);
    if (item->kind == SHAPE_STRING
            ? !field_texts(object, name, REQUIRED, length_max_of(item), &(List){0}, error)
            : !field_array(object, name, REQUIRED, &array, error)) {
        return false;
    }
    int64_t count = (int64_t)json_count(array);
    if (shape->is_bounded && (count < shape->lowest || count > shape->highest)) {
        const Text expected = {"a list of {from} to {to} entries", "包含 {from} 至 {to} 项的列表"};
        return field_refuse_range(name, expected, shape->lowest, shape->highest, error);
    }
    JSON_EACH (value, item->kind == SHAPE_STRING ? NULL : array) {
        if (!check_inner(name, item, value, error)) {
            return false;
        }
    }
    return true;
}

/* The error is that of the alternative which the value looks like, or else of the first. */
static bool check_either(const Json *object, const char *name, const Shape *member, Error *error) {
    Error nearest = {0};
    LIST_EACH (const Shape, part, shape_resolve(member)->parts) {
        Shape alternative = *part;
        alternative.is_optional = member->is_optional;
        Error attempt = {.arena = error->arena};
        if (check_member(object, name, &alternative, &attempt)) {
            return true;
        }
        bool is_alike =
            cJSON_IsObject(json_get(object, name)) && shape_resolve(part)->kind == SHAPE_OBJECT;
        nearest = !nearest.type || is_alike ? attempt : nearest;
    }
    *error = nearest;
    return false;
}

static bool check_member(const Json *object, const char *name, const Shape *member, Error *error) {
    const Json *value = json_get(object, name);
    const Shape *shape = shape_resolve(member);
    if (shape->kind == SHAPE_ANY || (member->is_optional && json_is_null(value))) {
        return true;
    }
    switch (shape->kind) {
    case SHAPE_STRING:
        return field_text(object, name, member->is_optional ? OPTIONAL : REQUIRED,
                          length_max_of(shape), &(const char *){NULL}, error);
    case SHAPE_INTEGER:
        return field_integer(object, name, REQUIRED, shape->is_bounded ? shape->lowest : INT64_MIN,
                             shape->is_bounded ? shape->highest : INT64_MAX, &(int64_t){0}, error);
    case SHAPE_NUMBER:
        return json_is_number(value) || field_refuse(name, (Text){"a number", "数字"}, error);
    case SHAPE_BOOLEAN:
        return field_bool(object, name, REQUIRED, &(bool){false}, error);
    case SHAPE_TIME:
        return field_time(object, name, REQUIRED, &(int64_t){0}, error);
    case SHAPE_WORDS:
        return field_choice(object, name, REQUIRED, words_of(shape), &(int){0}, error);
    case SHAPE_EITHER:
        return check_either(object, name, member, error);
    case SHAPE_ARRAY:
        return check_array(object, name, shape, error);
    default:
        return field_object(object, name, REQUIRED, &value, error) &&
               shape_check(shape, value, error);
    }
}

bool shape_check(const Shape *shape, const Json *value, Error *error) {
    shape = shape_resolve(shape);
    if (shape->kind == SHAPE_OBJECT && !shape->is_open &&
        !fields_only(value, words_of(shape), error)) {
        return false;
    }
    for (size_t i = 0; i < shape->parts.count; i++) {
        if (!check_member(value, shape->words.items[i], shape->parts.items[i], error)) {
            return false;
        }
    }
    JSON_EACH (entry, shape->content ? value : NULL) {
        if (!check_inner(entry->string, shape->content, entry, error)) {
            return false;
        }
    }
    return true;
}

bool shape_require(const char *text, const Json *value, Error *error) {
    return shape_check(shape_read(error->arena, text, NULL), value, error);
}

Json *shape_from_texts(Arena *arena, const Shape *shape, const Json *texts) {
    shape = shape_resolve(shape);
    Json *object = json_new_object(arena);
    for (size_t i = 0; i < shape->parts.count; i++) {
        const char *text = json_get_string(texts, shape->words.items[i]);
        if (string_is_empty(text)) {
            continue;
        }
        ShapeKind kind = shape_resolve(shape->parts.items[i])->kind;
        Json *value = kind == SHAPE_INTEGER || kind == SHAPE_BOOLEAN
                          ? json_parse(arena, text, strlen(text), &(Error){.arena = arena})
                          : NULL;
        json_put(arena, object, shape->words.items[i],
                 json_is_null(value) ? json_new_string(arena, text) : value);
    }
    return object;
}

int64_t json_get_time(Arena *arena, const Json *object, const char *name) {
    int64_t instant_ms = 0;
    field_time(object, name, OPTIONAL, &instant_ms, &(Error){.arena = arena});
    return instant_ms;
}
