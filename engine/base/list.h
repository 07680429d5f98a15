/* A growing list of pointers in an arena. `List list = {0}` is empty. No item is NULL. */
#pragma once

#include "engine/base/arena.h"

typedef struct List {
    void **items; /* ends in NULL, when there is any */
    size_t count;
    size_t capacity;
} List;

/* To add or remove items inside the loop, walk a list_copy. */
#define LIST_EACH(Type, item, list)                                                                \
    for (Type * item, **item##_cursor = (Type **)list_items(list); (item = *item##_cursor);        \
         item##_cursor++)

void **list_items(List list);
void list_append(Arena *arena, List *list, const void *item);
void list_append_all(Arena *arena, List *list, List more);
void list_remove(List *list, const void *item);
bool list_contains(List list, const void *item);
List list_copy(Arena *arena, List list);
List list_of_one(Arena *arena, const void *item);
/* NULL for an empty list. */
void *list_first(List list);
void *list_last(List list);
/* Stable. `compare` gets pointers to two slots, as with qsort. */
void list_sort(List *list, GCompareFunc compare);

/* Lists of strings. */
bool strings_contain(List strings, const char *text);
void strings_add_once(Arena *arena, List *strings, const char *text);
/* Those of `strings` that are not in `others`, in order and once each. */
List strings_without(Arena *arena, List strings, List others);
/* Splits at any of the `separators`, trims each piece, and leaves out empty ones. */
List strings_split(Arena *arena, const char *text, const char *separators);
char *strings_join(Arena *arena, List strings, const char *separator);

/* Two NULLs are equal. */
static inline bool string_equals(const char *left, const char *right) {
    return g_strcmp0(left, right) == 0;
}

static inline bool string_is_empty(const char *text) {
    return !text || !*text;
}
