#include "backend/platform/server/cache.h"

#include "engine/base/memory.h"

/* Counted: the cache holds one reference, and each arena that was given the value another. */
typedef struct Entry {
    Cached cached;
    const char *key;
    int64_t mark;
    GList place; /* in `by_use` */
} Entry;

struct Cache {
    Revisions *revisions;
    GMutex lock;
    GCond load_ended;
    GHashTable *entries;
    GHashTable *loading; /* the keys that some thread is loading */
    GQueue by_use;       /* the latest first */
    size_t weight;
    size_t weight_max;
};

static void clear_entry(void *entry) {
    arena_free(((Entry *)entry)->cached.arena);
}

static void release_entry(void *entry) {
    g_atomic_rc_box_release_full(entry, clear_entry);
}

Cache *cache_new(Revisions *revisions, size_t weight_max) {
    Cache *cache = g_new0(Cache, 1);
    cache->revisions = revisions;
    cache->weight_max = weight_max;
    cache->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_entry);
    cache->loading = g_hash_table_new(g_str_hash, g_str_equal);
    g_mutex_init(&cache->lock);
    g_cond_init(&cache->load_ended);
    return cache;
}

void cache_free(void *state) {
    Cache *cache = state;
    g_hash_table_unref(cache->entries);
    g_hash_table_unref(cache->loading);
    g_mutex_clear(&cache->lock);
    g_cond_clear(&cache->load_ended);
    g_free(cache);
}

static void drop(Cache *cache, Entry *entry) {
    cache->weight -= entry->cached.weight;
    g_queue_unlink(&cache->by_use, &entry->place);
    g_hash_table_remove(cache->entries, entry->key);
}

static void keep(Cache *cache, Entry *entry) {
    g_hash_table_insert(cache->entries, (char *)entry->key, g_atomic_rc_box_acquire(entry));
    g_queue_push_head_link(&cache->by_use, &entry->place);
    cache->weight += entry->cached.weight;
    while (cache->weight > cache->weight_max && cache->by_use.length > 1) {
        drop(cache, g_queue_peek_tail(&cache->by_use));
    }
}

/* An entry that is still good takes the newer mark, which makes the next check quicker. */
static bool confirm(const Cache *cache, Entry *entry, int64_t mark) {
    if (entry->mark >= mark) {
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(entry->cached.subjects); i++) {
        const char *subject = entry->cached.subjects[i];
        if (subject &&
            revisions_changed_since(cache->revisions, entry->cached.tenant, subject, entry->mark)) {
            return false;
        }
    }
    entry->mark = mark;
    return true;
}

/* Returns a reference, or else NULL and leaves it to this thread to load the key. */
static Entry *find_or_claim(Cache *cache, const char *key, int64_t mark) {
    g_mutex_lock(&cache->lock);
    while (g_hash_table_contains(cache->loading, key)) {
        g_cond_wait(&cache->load_ended, &cache->lock);
    }
    Entry *entry = g_hash_table_lookup(cache->entries, key);
    if (entry && !confirm(cache, entry, mark)) {
        drop(cache, entry);
        entry = NULL;
    }
    if (entry) {
        g_queue_unlink(&cache->by_use, &entry->place);
        g_queue_push_head_link(&cache->by_use, &entry->place);
        entry = g_atomic_rc_box_acquire(entry);
    } else {
        g_hash_table_add(cache->loading, (char *)key);
    }
    g_mutex_unlock(&cache->lock);
    return entry;
}

static void end_load(Cache *cache, const char *key, Entry *entry) {
    g_mutex_lock(&cache->lock);
    if (entry) {
        keep(cache, entry);
    }
    g_hash_table_remove(cache->loading, key);
    g_cond_broadcast(&cache->load_ended);
    g_mutex_unlock(&cache->lock);
}

const void *cache_get(Cache *cache, Arena *arena, const char *key, CacheLoader load,
                      const void *context, Error *error) {
    int64_t mark = 0;
    if (!revisions_mark(cache->revisions, &mark, error)) {
        return NULL;
    }
    Entry *entry = find_or_claim(cache, key, mark);
    if (!entry) {
        entry = g_atomic_rc_box_new0(Entry);
        entry->cached = (Cached){.arena = arena_new(), .weight = 1};
        entry->key = arena_copy_string(entry->cached.arena, key);
        entry->mark = mark;
        entry->place.data = entry;
        if (!load(context, &entry->cached, error) || !memory_check(error)) {
            g_clear_pointer(&entry, release_entry);
        }
        end_load(cache, key, entry);
    }
    arena_own(arena, entry, release_entry);
    return entry ? entry->cached.value : NULL;
}
