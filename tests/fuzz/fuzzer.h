/* A target NAME_fuzzer.c has its first inputs in NAME.seeds, one on each line. */
#pragma once

#include <string.h>

#include "engine/base/base.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Callers pass these parsers only valid UTF-8. NULL for other bytes; a final newline is dropped. */
static inline char *fuzzed_text(Arena *arena, const uint8_t *data, size_t size) {
    bool is_valid = g_utf8_validate_len((const char *)data, size, NULL);
    return is_valid ? g_strchomp(arena_copy_bytes(arena, data, size)) : NULL;
}

/* A refusal always says why, in text that can go into an answer. */
static inline void require_explained(const Error *error) {
    g_assert(error->type);
    g_assert(g_utf8_validate(error->message.english, -1, NULL));
    g_assert(g_utf8_validate(error->message.chinese, -1, NULL));
}
