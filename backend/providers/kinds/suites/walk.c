#include "backend/providers/kinds/suites/walk.h"

enum {
    /* More than the largest census fills. */
    PAGES_MAX = 10 * 1000
};

Walk walk_begin(const Provider *provider, Census *census, Arena *arena, const char *root) {
    return (Walk){provider, census, arena, root, .seen = arena_string_map(arena)};
}

bool walk_pages(Walk *walk, WalkPage read, const char *id, Error *error) {
    walk->cursor = NULL;
    for (int page = 0; page < PAGES_MAX; page++) {
        Error failure = {.arena = arena_new()};
        walk->next_cursor = NULL;
        bool is_read = read(walk, id, &failure);
        if (!is_read) {
            error_copy(error, &failure);
        }
        arena_free(failure.arena);
        walk->cursor = walk->next_cursor;
        if (!is_read || !walk->cursor) {
            return is_read;
        }
    }
    return provider_fail(walk->provider, "has_more?", error);
}

bool walk_each(Walk *walk, WalkPage read, const List *ids, Error *error) {
    bool is_well = true;
    for (size_t i = 0; is_well && i < ids->count; i++) {
        is_well = walk_pages(walk, read, ids->items[i], error);
    }
    return is_well;
}

bool walk_continue(Walk *walk, const Json *page, const char *cursor_member, Error *error) {
    if (!suite_is_true(page, "has_more")) {
        return suite_require(walk->provider, json_get(page, "has_more"), "has_more", error);
    }
    const char *cursor = suite_get(page, cursor_member);
    if (string_is_empty(cursor) || string_equals(cursor, walk->cursor)) {
        return suite_require(walk->provider, NULL, cursor_member, error);
    }
    walk->next_cursor = arena_copy_string(walk->arena, cursor);
    return true;
}

static bool has_seen(const Walk *walk, const char *kind, const char *id) {
    g_autofree char *key = g_strconcat(kind, id, NULL);
    return g_hash_table_contains(walk->seen, key);
}

static bool find(Walk *walk, const char *kind, const char *id) {
    return id && !has_seen(walk, kind, id) &&
           g_hash_table_add(walk->seen, arena_printf(walk->arena, "%s%s", kind, id));
}

bool walk_find_department(Walk *walk, const char *id) {
    bool is_new = find(walk, "d", id);
    if (is_new) {
        list_append(walk->arena, &walk->departments, arena_copy_string(walk->arena, id));
    }
    return is_new;
}

bool walk_find_person(Walk *walk, const char *id) {
    return find(walk, "p", id);
}

bool walk_sees_root(const Walk *walk) {
    return has_seen(walk, "d", walk->root);
}

bool walk_add_department(Walk *walk, ListedDepartment department, Error *error) {
    if (!string_equals(department.parent, walk->root) && !has_seen(walk, "d", department.parent)) {
        department.parent = NULL;
    }
    return string_equals(department.subject, walk->root) ||
           census_add_department(walk->census, &department, error);
}
