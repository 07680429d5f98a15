#include "backend/http/contract.h"

#include <string.h>

GHashTable *contract_shapes(Arena *arena, const RouteTable *const *tables) {
    List named = {0};
    for (; *tables; tables++) {
        for (const NamedShape *shape = (*tables)->shapes; shape && shape->name; shape++) {
            list_append(arena, &named, shape);
        }
    }
    return shapes_read(arena, named);
}

const char *contract_file_type(Arena *arena, const char *shape) {
    const char *type = shape && g_str_has_prefix(shape, "file(") ? shape + strlen("file(") : NULL;
    return type ? arena_copy_bytes(arena, type, strcspn(type, ")")) : NULL;
}

static const Shape *read_json(Arena *arena, const char *shape, GHashTable *named) {
    return shape && !contract_file_type(arena, shape) ? shape_read(arena, shape, named) : NULL;
}

Contract contract_read(Arena *arena, const Route *route, GHashTable *named) {
    bool is_paged = route->reply && g_str_has_prefix(route->reply, "page(");
    const char *const parts[] = {route->query, is_paged ? PAGE_QUERY : NULL};
    Shape *query = ARENA_NEW(arena, Shape);
    query->kind = SHAPE_OBJECT;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const Shape *part = shape_resolve(shape_read(arena, parts[i] ? parts[i] : "{}", named));
        list_append_all(arena, &query->words, part->words);
        list_append_all(arena, &query->parts, part->parts);
    }
    return (Contract){query, read_json(arena, route->body, named),
                      read_json(arena, route->reply, named)};
}
