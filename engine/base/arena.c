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
    SPARES_MAX = 256,
    SPARE_BUFFER_BYTES_MAX = 4096,
};

typedef struct Block {
    struct Block *older;
    size_t size;
    max_align_t memory[];
} Block;

typedef struct CleanUp {
    struct CleanUp *older;
    void *object;
    GDestroyNotify destroy;
} CleanUp;

/* A command uses some dozens of blocks, maps and buffers, on two threads. Making and freeing them
 * anew took a fifth of the server's time, so small ones are kept for the next. */
typedef struct Shelf {
    GMutex lock;
    size_t count;
    void *spares[SPARES_MAX];
} Shelf;

static Shelf spare_blocks;
static Shelf spare_string_maps;
static Shelf spare_pointer_maps;
static Shelf spare_buffers;

struct Arena {
    Block *blocks;
    CleanUp *clean_ups;
    char *next;
    size_t bytes_left;
    size_t size;
};

/* NULL if there is none. Waiting for the lock would cost more than making a new one. */
static void *take_spare(Shelf *shelf) {
    if (!g_mutex_trylock(&shelf->lock)) {
        return NULL;
    }
    void *spare = shelf->count ? shelf->spares[--shelf->count] : NULL;
    g_mutex_unlock(&shelf->lock);
    return spare;
}

/* Under AddressSanitizer nothing is kept, so that a use after its arena's end is seen. */
static bool keep_spare(Shelf *shelf, void *spare) {
    if (!BLOCK_BYTES || !g_mutex_trylock(&shelf->lock)) {
        return false;
    }
    bool has_room = shelf->count < SPARES_MAX;
    if (has_room) {
        shelf->spares[shelf->count++] = spare;
    }
    g_mutex_unlock(&shelf->lock);
    return has_room;
}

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
        if (block->size != BLOCK_BYTES || !keep_spare(&spare_blocks, block)) {
            g_free(block);
        }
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
    Block *block = size == BLOCK_BYTES ? take_spare(&spare_blocks) : NULL;
    block = block ? block : g_malloc(sizeof(Block) + size);
    block->size = size;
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

static void release_map(Shelf *shelf, GHashTable *map) {
    g_hash_table_remove_all(map); /* which also shrinks it */
    if (!keep_spare(shelf, map)) {
        g_hash_table_unref(map);
    }
}

static void release_string_map(void *map) {
    release_map(&spare_string_maps, map);
}

static void release_pointer_map(void *map) {
    release_map(&spare_pointer_maps, map);
}

GHashTable *arena_string_map(Arena *arena) {
    GHashTable *map = take_spare(&spare_string_maps);
    arena_count(arena, EMPTY_MAP_BYTES);
    return arena_own(arena, map ? map : g_hash_table_new(g_str_hash, g_str_equal),
                     release_string_map);
}

GHashTable *arena_pointer_map(Arena *arena) {
    GHashTable *map = take_spare(&spare_pointer_maps);
    arena_count(arena, EMPTY_MAP_BYTES);
    return arena_own(arena, map ? map : g_hash_table_new(NULL, NULL), release_pointer_map);
}

static void release_string_buffer(void *object) {
    GString *buffer = g_string_truncate(object, 0);
    if (buffer->allocated_len > SPARE_BUFFER_BYTES_MAX || !keep_spare(&spare_buffers, buffer)) {
        g_string_free(buffer, TRUE);
    }
}

GString *arena_string_buffer(Arena *arena) {
    GString *buffer = take_spare(&spare_buffers);
    return arena_own(arena, buffer ? buffer : g_string_new(NULL), release_string_buffer);
}
