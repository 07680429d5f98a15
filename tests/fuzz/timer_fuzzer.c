/* Any text is a timer or an error, and a cycle only moves forward. */
#include "engine/base/time.h"
#include "tests/fuzz/fuzzer.h"

enum {
    FIRINGS = 3
};

static void follow(Arena *arena, TimerKind kind, const char *text, const char *zone) {
    int64_t after_ms = 1800000000000;
    for (int fired = 0; fired < FIRINGS && after_ms != 0; fired++) {
        Error error = {.arena = arena};
        int64_t due_at_ms = 0;
        if (!timer_next_due(kind, text, zone, after_ms, fired, &due_at_ms, &error)) {
            require_explained(&error);
            return;
        }
        g_assert(fired == 0 || due_at_ms == 0 || due_at_ms > after_ms);
        g_assert(due_at_ms == 0 || time_format(arena, due_at_ms));
        after_ms = due_at_ms;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *text = fuzzed_text(arena, data, size);
    for (TimerKind kind = TIMER_DURATION; text && kind <= TIMER_CYCLE; kind++) {
        follow(arena, kind, text, size % 2 ? "Europe/London" : NULL);
    }
    arena_free(arena);
    return 0;
}
