/* What is accepted must print, and read back as the same text. */
#include "tests/fuzz/fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Error error = {.arena = arena};
    const Json *value = json_parse(arena, (const char *)data, size, &error);
    if (value) {
        const char *printed = json_print(arena, value);
        const Json *again = json_parse(arena, printed, strlen(printed), &error);
        g_assert(again && json_equals(again, json_copy(arena, value)));
        g_assert(string_equals(json_print(arena, json_parse_stored(arena, printed)), printed));
    } else {
        require_explained(&error);
    }
    arena_free(arena);
    return 0;
}
