#include "engine/base/list.h"

#include <string.h>

void **list_items(List list) {
    static void *const no_items[] = {NULL};
    return list.items ? list.items : (void **)no_items;
}

void list_append(Arena *arena, List *list, const void *item) {
    g_assert(item);
    if (list->count + 2 > list->capacity) {
        list->capacity = MAX(4, 2 * list->capacity);
        void **items = ARENA_ARRAY(arena, void *, list->capacity);
        list->items = memcpy(items, list_items(*list), list->count * sizeof(void *));
    }
    list->items[list->count++] = (void *)item;
    list->items[list->count] = NULL;
}

void list_append_all(Arena *arena, List *list, List more) {
    LIST_EACH (void, item, more) {
        list_append(arena, list, item);
    }
}

void list_remove(List *list, const void *item) {
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == item) {
            memmove(&list->items[i], &list->items[i + 1], (list->count - i) * sizeof(void *));
            list->count--;
            return;
        }
    }
}

bool list_contains(List list, const void *item) {
    LIST_EACH (void, other, list) {
        if (other == item) {
            return true;
        }
    }
    return false;
}

List list_copy(Arena *arena, List list) {
    List copy = {0};
    list_append_all(arena, &copy, list);
    return copy;
}

List list_of_one(Arena *arena, const void *item) {
    List list = {0};
    list_append(arena, &list, item);
    return list;
}

void *list_first(List list) {
    return list.count ? list.items[0] : NULL;
}

void *list_last(List list) {
    return list.count ? list.items[list.count - 1] : NULL;
}

static int call_compare(const void *left, const void *right, void *compare) {
    return (*(GCompareFunc *)compare)(left, right);
}

void list_sort(List *list, GCompareFunc compare) {
    if (list->count > 1) {
        g_qsort_with_data(list->items, (int)list->count, sizeof(void *), call_compare, &compare);
    }
}

bool strings_contain(List strings, const char *text) {
    LIST_EACH (const char, other, strings) {
        if (string_equals(other, text)) {
            return true;
        }
    }
    return false;
}

void strings_add_once(Arena *arena, List *strings, const char *text) {
    if (!strings_contain(*strings, text)) {
        list_append(arena, strings, text);
    }
}

List strings_without(Arena *arena, List strings, List others) {
    if (strings.count < 2) {
        return strings_contain(others, list_first(strings)) ? (List){0} : list_copy(arena, strings);
    }
    GHashTable *seen = arena_string_map(arena);
    LIST_EACH (char, other, others) {
        g_hash_table_add(seen, other);
    }
    List rest = {0};
    LIST_EACH (char, text, strings) {
        if (g_hash_table_add(seen, text)) {
            list_append(arena, &rest, text);
        }
    }
    return rest;
}

List strings_split(Arena *arena, const char *text, const char *separators) {
    List pieces = {0};
    char *rest = arena_copy_string(arena, text);
    while (rest) {
        char *piece = g_strchomp(g_strchug(strsep(&rest, separators)));
        if (*piece) {
            list_append(arena, &pieces, piece);
        }
    }
    return pieces;
}

char *strings_join(Arena *arena, List strings, const char *separator) {
    return arena_own(arena, g_strjoinv(separator, (char **)list_items(strings)), g_free);
}
