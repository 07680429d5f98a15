/* Memory that is released by lifetime: one arena for a request, another for a cached definition.
 * An arena belongs to one thread at a time. Running out of memory ends the program, as in GLib, so
 * arenas count what they hold, and large work asks the budget first (memory.h). */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Arena Arena;

Arena *arena_new(void) G_GNUC_WARN_UNUSED_RESULT;
/* Runs the clean-ups, newest first, then frees all memory. NULL is allowed. */
void arena_free(Arena *arena);

/* Zeroed, and aligned for any type. */
void *arena_allocate(Arena *arena, size_t size) __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type) ((Type *)arena_allocate((arena), sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_allocate((arena), sizeof(Type) * (count)))

/* A copy of NULL is NULL. */
char *arena_copy_string(Arena *arena, const char *text);
/* The copy ends in a NUL, which `length` does not count. */
char *arena_copy_bytes(Arena *arena, const void *bytes, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Ties a library's object to the arena, and returns the object. NULL is passed through. */
void *arena_own(Arena *arena, void *object, GDestroyNotify destroy);
/* Counts the memory of such an object as the arena's. */
void arena_count(Arena *arena, size_t bytes);
/* All that it has counted. */
size_t arena_size(const Arena *arena);
/* A GLib map that lives as long as the arena, and borrows its keys and values. */
GHashTable *arena_string_map(Arena *arena);
GHashTable *arena_pointer_map(Arena *arena);
GString *arena_string_buffer(Arena *arena);
