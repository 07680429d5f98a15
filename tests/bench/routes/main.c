/* Prints every route as JSON, Flowable's too, with a query and a body that fit its shapes. They are
 * in the notation of demand_rows.c. */
#include <stdio.h>
#include <string.h>

#include "backend/app/parts.h"
#include "backend/http/contract.h"

enum {
    TEXT_LENGTH = 4000
};

static const char *example_of(Arena *arena, const Shape *shape, const char *name);

static const char *example_of_text(Arena *arena, const Shape *shape, const char *name) {
    for (const char *const *pair =
             PARAMS("xml", "$xml", "id", "'{new}'", "key", "'long'", "user", "'outsider'", "userId",
                    "'outsider'", "users", "'outsider'", "to", "'heir'", "workerId", "'p3'");
         *pair; pair += 2) {
        if (string_equals(name, pair[0])) {
            return pair[1];
        }
    }
    int length = shape->is_bounded ? (int)MIN(shape->highest, TEXT_LENGTH) : 1;
    return arena_printf(arena, "'%s'", (char *)arena_own(arena, g_strnfill(length, 'x'), g_free));
}

/* It has what is required, and what is known to be costly. */
static const char *example_of_object(Arena *arena, const Shape *object) {
    List members = {0};
    for (size_t i = 0; i < object->parts.count; i++) {
        const Shape *member = object->parts.items[i];
        const char *name = object->words.items[i];
        bool is_data = string_equals(name, "variables") && shape_resolve(member)->kind == SHAPE_MAP;
        if (is_data || !member->is_optional || string_equals(name, "comment")) {
            const char *value = is_data ? "{'v0':$zeros}" : example_of(arena, member, name);
            list_append(arena, &members, arena_printf(arena, "'%s':%s", name, value));
        }
    }
    return arena_printf(arena, "{%s}", strings_join(arena, members, ","));
}

static const char *example_of(Arena *arena, const Shape *shape, const char *name) {
    shape = shape_resolve(shape);
    switch (shape->kind) {
    case SHAPE_STRING:
        return example_of_text(arena, shape, name);
    case SHAPE_INTEGER:
    case SHAPE_NUMBER:
        return arena_printf(arena, "%ld", MAX(1, shape->lowest));
    case SHAPE_BOOLEAN:
        return "false";
    case SHAPE_TIME:
        return "'2030-01-01T00:00:00Z'";
    case SHAPE_WORDS:
        return arena_printf(arena, "'%s'", (const char *)list_first(shape->words));
    case SHAPE_EITHER:
        return example_of(arena, list_first(shape->parts), name);
    case SHAPE_ARRAY:
        return arena_printf(arena, "[%s]", example_of(arena, shape->content, name));
    case SHAPE_OBJECT:
        return example_of_object(arena, shape);
    default:
        return "{}";
    }
}

static const char *body_of(Arena *arena, GHashTable *shapes, const Route *route) {
    const Shape *shape = contract_read(arena, route, shapes).body;
    if (shape) {
        return example_of(arena, shape, "");
    }
    if (!route->body) {
        return string_equals(route->method, "POST") ? "{}" : NULL;
    }
    return strstr(route->body, "/xml") ? "$model" : "$file";
}

/* Commands are dry runs, or the first would leave the others nothing to do. */
static const char *query_of(Arena *arena, GHashTable *shapes, const RouteTable *table,
                            const Route *route) {
    const Shape *query = contract_read(arena, route, shapes).query;
    List pairs = table->accepts_basic ? list_of_one(arena, "size=1000") : (List){0};
    for (size_t i = 0; i < query->parts.count; i++) {
        const char *name = query->words.items[i];
        const Shape *shape = query->parts.items[i];
        const char *value = shape->is_optional ? NULL : example_of(arena, shape, name);
        for (const char *const *pair =
                 PARAMS("limit", "1000", "summary", "true", "profile", "import", "dryRun", "true");
             *pair; pair += 2) {
            value = string_equals(name, pair[0]) ? pair[1] : value;
        }
        if (value) {
            list_append(arena, &pairs,
                        arena_printf(arena, "%s=%s", name,
                                     strings_join(arena, strings_split(arena, value, "'"), "")));
        }
    }
    return strings_join(arena, pairs, "&");
}

int main(void) {
    Arena *arena = arena_new();
    GHashTable *shapes = contract_shapes(arena, PARTS.routes);
    Json *routes = json_new_array(arena);
    for (const RouteTable *const *table = PARTS.routes; *table; table++) {
        for (const Route *route = (*table)->routes; route->method; route++) {
            const char *const *members = PARAMS(
                "method", route->method, "prefix", (*table)->prefix, "path", route->path, "query",
                query_of(arena, shapes, *table, route), "body", body_of(arena, shapes, route));
            json_append(arena, routes, params_to_json(arena, members));
        }
    }
    puts(json_print(arena, routes));
    arena_free(arena);
    return 0;
}
