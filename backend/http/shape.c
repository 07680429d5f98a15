#include "backend/http/shape.h"

#include <string.h>

#include "backend/http/route.h"

static const ErrorType SHAPE_INVALID = {
    "shape_invalid",
    ERROR_INTERNAL,
    {"The shape “{shape}” cannot be read from “{rest}” on.", "结构“{shape}”从“{rest}”起无法解析。"},
    {"This is a fault in Backflow.", "这是 Backflow 自身的缺陷。"}};

typedef struct Reader {
    Arena *arena;
    const char *at;
} Reader;

static Json *read_shape(Reader *reader);

static bool take(Reader *reader, const char *token) {
    reader->at += strspn(reader->at, " ");
    bool is_next = g_str_has_prefix(reader->at, token);
    reader->at += is_next ? strlen(token) : 0;
    return is_next;
}

static const char *take_until(Reader *reader, const char *stops) {
    size_t length = strcspn(reader->at, stops);
    reader->at += length;
    return arena_copy_bytes(reader->arena, reader->at - length, length);
}

static const char *take_name(Reader *reader) {
    take(reader, "");
    return take_until(reader, " ,:?|()[]{}");
}

static Json *of_type(Arena *arena, const char *type) {
    return params_to_json(arena, PARAMS("type", type));
}

static Json *or_null(Arena *arena, Json *schema) {
    Json *either = json_new_object(arena);
    Json *choices = json_put(arena, either, "anyOf", json_new_array(arena));
    json_append(arena, choices, schema);
    json_append(arena, choices, of_type(arena, "null"));
    return either;
}

static Json *read_members(Reader *reader) {
    Arena *arena = reader->arena;
    Json *schema = of_type(arena, "object");
    Json *members = json_put(arena, schema, "properties", json_new_object(arena));
    List required = {0};
    while (!take(reader, "}")) {
        const char *name = take_name(reader);
        bool is_optional = take(reader, "?");
        Json *member = take(reader, ":") ? read_shape(reader) : of_type(arena, "string");
        if (!*name || !member || json_get(members, name) ||
            (!take(reader, ",") && *reader->at != '}')) {
            return NULL;
        }
        json_put(arena, members, name, is_optional ? or_null(arena, member) : member);
        if (!is_optional) {
            list_append(arena, &required, name);
        }
    }
    json_put_strings(arena, schema, "required", required);
    return schema;
}

static Json *read_words(Reader *reader) {
    List words = {0};
    do {
        list_append(reader->arena, &words, take_until(reader, "'"));
    } while (take(reader, "'") && take(reader, "|") && take(reader, "'"));
    Json *schema = of_type(reader->arena, "string");
    json_put_strings(reader->arena, schema, "enum", words);
    return schema;
}

static Json *read_container(Reader *reader, const char *type, const char *keyword,
                            const char *end) {
    Json *content = read_shape(reader);
    if (!content || !take(reader, end)) {
        return NULL;
    }
    Json *schema = of_type(reader->arena, type);
    json_put(reader->arena, schema, keyword, content);
    return schema;
}

static Json *read_page(Reader *reader) {
    Json *items = read_container(reader, "array", "items", ")");
    if (!items) {
        return NULL;
    }
    Json *page = read_shape(&(Reader){reader->arena, "{items, next?}"});
    json_set(reader->arena, json_get(page, "properties"), "items", items);
    return page;
}

/* What field_list_change reads. */
static Json *read_list_change(Reader *reader) {
    Arena *arena = reader->arena;
    Json *list = read_container(reader, "array", "items", ")");
    if (!list) {
        return NULL;
    }
    Json *change = read_shape(&(Reader){arena, "{add?, remove?}"});
    json_set(arena, json_get(change, "properties"), "add", json_copy(arena, list));
    json_set(arena, json_get(change, "properties"), "remove", json_copy(arena, list));
    Json *either = json_new_object(arena);
    Json *choices = json_put(arena, either, "anyOf", json_new_array(arena));
    json_append(arena, choices, list);
    json_append(arena, choices, change);
    return either;
}

static bool is_defined(const char *name) {
    for (const RouteTable *const *table = ROUTE_TABLES; *table; table++) {
        for (const NamedShape *shape = (*table)->shapes; shape && shape->name; shape++) {
            if (string_equals(shape->name, name)) {
                return true;
            }
        }
    }
    return false;
}

static Json *read_named(Reader *reader) {
    Arena *arena = reader->arena;
    const char *name = take_name(reader);
    if (g_strv_contains(PARAMS("string", "integer", "number", "boolean", "object"), name)) {
        return of_type(arena, name);
    }
    if (string_equals(name, "time")) {
        return params_to_json(arena, PARAMS("type", "string", "format", "date-time"));
    }
    if (string_equals(name, "any")) {
        return json_new_object(arena);
    }
    if (!is_defined(name)) {
        reader->at -= strlen(name);
        return NULL;
    }
    return params_to_json(arena,
                          PARAMS("$ref", arena_printf(arena, "#/components/schemas/%s", name)));
}

static Json *read_shape(Reader *reader) {
    if (take(reader, "{")) {
        return read_members(reader);
    }
    if (take(reader, "[")) {
        return read_container(reader, "array", "items", "]");
    }
    if (take(reader, "map(")) {
        return read_container(reader, "object", "additionalProperties", ")");
    }
    if (take(reader, "changes(")) {
        return read_list_change(reader);
    }
    if (take(reader, "page(")) {
        return read_page(reader);
    }
    return take(reader, "'") ? read_words(reader) : read_named(reader);
}

Json *shape_to_schema(Arena *arena, const char *shape, Error *error) {
    Reader reader = {arena, shape};
    Json *schema = read_shape(&reader);
    if (!schema || *reader.at) {
        error_raise(error, &SHAPE_INVALID, PARAMS("shape", shape, "rest", reader.at));
        return NULL;
    }
    return schema;
}
