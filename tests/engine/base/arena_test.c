#include <criterion/criterion.h>

#include "engine/base/base.h"

Test(arena, nothing_of_an_earlier_arena_shows_in_the_next) {
    for (int round = 0; round < 3; round++) {
        Arena *arena = arena_new();
        unsigned char *bytes = arena_allocate(arena, 1000);
        GHashTable *by_name = arena_string_map(arena);
        GHashTable *by_address = arena_pointer_map(arena);
        GString *buffer = arena_string_buffer(arena);
        cr_assert_arr_eq(bytes, (unsigned char[1000]){0}, 1000);
        cr_assert_eq(g_hash_table_size(by_name) + g_hash_table_size(by_address), 0);
        cr_assert_str_eq(buffer->str, "");

        memset(bytes, 'x', 1000);
        g_string_append(buffer, "secret");
        for (int i = 0; i < 100; i++) {
            g_hash_table_add(by_name, arena_printf(arena, "%d", i % 50));
            g_hash_table_add(by_address, arena_printf(arena, "%d", i % 50));
        }
        cr_assert_eq(g_hash_table_size(by_name), 50);
        cr_assert_eq(g_hash_table_size(by_address), 100);
        arena_free(arena);
    }
}
