/* Unchanging values that are loaded from the database, shared by threads, and dropped when their
 * subject changes (revisions.h) or when the cache is full. Only one thread loads a key at a time.
 */
#pragma once

#include "backend/platform/server/revisions.h"

/* A loader fills this in. */
typedef struct Cached {
    Arena *arena; /* holds the rest */
    const void *value;
    const char *tenant;
    const char *subjects[2]; /* whose change makes it stale; either may be NULL */
    size_t weight;           /* 1 unless the loader says otherwise */
} Cached;

/* A failure is not cached. */
typedef bool (*CacheLoader)(const void *context, Cached *cached, Error *error);

typedef struct Cache Cache;

/* Past `weight_max`, what has gone unused for longest is dropped. */
Cache *cache_new(Revisions *revisions, size_t weight_max);
void cache_free(void *state);

/* The value stays valid as long as `arena`. NULL when the loader fails. */
const void *cache_get(Cache *cache, Arena *arena, const char *key, CacheLoader load,
                      const void *context, Error *error);
