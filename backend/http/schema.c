#include "backend/http/schema.h"

static Json *any_of(Arena *arena, List schemas) {
    Json *either = json_new_object(arena);
    Json *choices = json_put(arena, either, "anyOf", json_new_array(arena));
    LIST_EACH (Json, schema, schemas) {
        json_append(arena, choices, schema);
    }
    return either;
}

static void put_members(Arena *arena, Json *schema, const Shape *object) {
    Json *members = json_put(arena, schema, "properties", json_new_object(arena));
    List required = {0};
    for (size_t i = 0; i < object->parts.count; i++) {
        const Shape *member = object->parts.items[i];
        List choices = list_of_one(arena, shape_to_schema(arena, member));
        list_append(arena, &choices, params_to_json(arena, PARAMS("type", "null")));
        json_put(arena, members, object->words.items[i],
                 member->is_optional ? any_of(arena, choices) : list_first(choices));
        if (!member->is_optional) {
            list_append(arena, &required, object->words.items[i]);
        }
    }
    json_put_strings(arena, schema, "required", required);
    if (object->is_open) {
        json_put_bool(arena, schema, "additionalProperties", true);
    }
}

Json *shape_to_schema(Arena *arena, const Shape *shape) {
    static const struct {
        const char *type;
        const char *content;
        const char *lowest;
        const char *highest;
    } KEYWORDS[SHAPE_NAMED] = {
        [SHAPE_STRING] = {"string", NULL, "minLength", "maxLength"},
        [SHAPE_INTEGER] = {"integer", NULL, "minimum", "maximum"},
        [SHAPE_NUMBER] = {.type = "number"},
        [SHAPE_BOOLEAN] = {.type = "boolean"},
        [SHAPE_TIME] = {.type = "string"},
        [SHAPE_WORDS] = {.type = "string"},
        [SHAPE_ARRAY] = {"array", "items", "minItems", "maxItems"},
        [SHAPE_MAP] = {"object", .content = "additionalProperties"},
        [SHAPE_OBJECT] = {.type = "object"},
    };
    if (shape->kind == SHAPE_NAMED) {
        const char *place = arena_printf(arena, "#/components/schemas/%s", shape->name);
        return params_to_json(arena, PARAMS("$ref", place));
    }
    if (shape->kind == SHAPE_EITHER) {
        List choices = {0};
        LIST_EACH (const Shape, part, shape->parts) {
            list_append(arena, &choices, shape_to_schema(arena, part));
        }
        return any_of(arena, choices);
    }
    const char *type = KEYWORDS[shape->kind].type;
    Json *schema = params_to_json(arena, type ? PARAMS("type", type) : NULL);
    if (KEYWORDS[shape->kind].content) {
        json_put(arena, schema, KEYWORDS[shape->kind].content,
                 shape->content ? shape_to_schema(arena, shape->content) : json_new_object(arena));
    }
    if (shape->is_bounded) {
        json_put_integer(arena, schema, KEYWORDS[shape->kind].lowest, shape->lowest);
        json_put_integer(arena, schema, KEYWORDS[shape->kind].highest, shape->highest);
    }
    if (shape->kind == SHAPE_TIME) {
        json_put_string(arena, schema, "format", "date-time");
    } else if (shape->kind == SHAPE_WORDS) {
        json_put_strings(arena, schema, "enum", shape->words);
    } else if (shape->kind == SHAPE_OBJECT) {
        put_members(arena, schema, shape);
    }
    return schema;
}
