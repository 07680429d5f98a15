#include "engine/base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "engine/base/memory.h"

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are seen. */
#ifdef __SANITIZE_ADDRESS__
static const size_t BLOCK_BYTES = 0;
#else
static const size_t BLOCK_BYTES = 16 * 1024;
#endif

enum {
    SHORT_TEXT_BYTES = 512,
    BLOCK_BYTES_MAX = 1024 * 1024,
    EMPTY_MAP_BYTES = 256,
};

typedef struct Block {
    struct Block *older;
    max_align_t memory[];
} Block;

typedef struct CleanUp {
    struct CleanUp *older;
    void *object;
    GDestroyNotify destroy;
} CleanUp;

struct Arena {
    Block *blocks;
    CleanUp *clean_ups;
    char *next;
    size_t bytes_left;
    size_t size;
};

Arena *arena_new(void) {
    return g_new0(Arena, 1);
}

void arena_free(Arena *arena) {
    if (!arena) {
        return;
    }
    for (CleanUp *clean_up = arena->clean_ups; clean_up; clean_up = clean_up->older) {
        clean_up->destroy(clean_up->object);
    }
    while (arena->blocks) {
        Block *block = arena->blocks;
        arena->blocks = block->older;
        g_free(block);
    }
    memory_count(-(ptrdiff_t)arena->size);
    g_free(arena);
}

void arena_count(Arena *arena, size_t bytes) {
    arena->size += bytes;
    memory_count((ptrdiff_t)bytes);
}

size_t arena_size(const Arena *arena) {
    return arena->size;
}

static void *add_block(Arena *arena, size_t size) {
    Block *block = g_malloc(sizeof(Block) + size);
    block->older = arena->blocks;
    arena->blocks = block;
    arena_count(arena, size);
    return block->memory;
}

/* Blocks grow with the arena, so that a large one is a few mappings which the system gets back. */
static void make_room(Arena *arena, size_t size) {
    if (!arena->next || size > arena->bytes_left) {
        arena->bytes_left = CLAMP(arena->size / 4, BLOCK_BYTES, BLOCK_BYTES_MAX);
        arena->next = add_block(arena, arena->bytes_left);
    }
    arena->bytes_left -= size;
}

void *arena_allocate(Arena *arena, size_t size) {
    if (size >= BLOCK_BYTES / 4) {
        return memset(add_block(arena, size), 0, size);
    }
    size_t aligned_size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    make_room(arena, aligned_size);
    void *memory = arena->next;
    arena->next += aligned_size;
    return memset(memory, 0, size);
}

/* Texts need no alignment, so they fill a block from its end. */
static char *allocate_text(Arena *arena, size_t size) {
    if (size >= BLOCK_BYTES / 4) {
        return add_block(arena, size);
    }
    make_room(arena, size);
    return arena->next + arena->bytes_left;
}

char *arena_copy_string(Arena *arena, const char *text) {
    return text ? arena_copy_bytes(arena, text, strlen(text)) : NULL;
}

char *arena_copy_bytes(Arena *arena, const void *bytes, size_t length) {
    char *copy = allocate_text(arena, length + 1);
    copy[length] = '\0';
    return length ? memcpy(copy, bytes, length) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    char start[SHORT_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(start, sizeof start, format, arguments);
    va_end(arguments);
    if (length < sizeof start) {
        return arena_copy_bytes(arena, start, length);
    }
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    arena_count(arena, length);
    return arena_own(arena, text, g_free);
}

void *arena_own(Arena *arena, void *object, GDestroyNotify destroy) {
    if (object) {
        CleanUp *clean_up = ARENA_NEW(arena, CleanUp);
        *clean_up = (CleanUp){arena->clean_ups, object, destroy};
        arena->clean_ups = clean_up;
    }
    return object;
}

static void free_map(void *map) {
    g_hash_table_unref(map);
}

GHashTable *arena_string_map(Arena *arena) {
    arena_count(arena, EMPTY_MAP_BYTES);
    return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal), free_map);
}

GHashTable *arena_pointer_map(Arena *arena) {
    arena_count(arena, EMPTY_MAP_BYTES);
    return arena_own(arena, g_hash_table_new(NULL, NULL), free_map);
}

static void free_string_buffer(void *buffer) {
    g_string_free(buffer, TRUE);
}

GString *arena_string_buffer(Arena *arena) {
    return arena_own(arena, g_string_new(NULL), free_string_buffer);
}
