#include <string.h>

#include "backend/platform/support/clock.h"
#include "backend/platform/support/secrets.h"
#include "backend/providers/kinds/suites/memo.h"
#include "engine/base/duration.h"

typedef struct Token {
    int64_t expires_at_ms;
    char text[];
} Token;

typedef struct Memo {
    GMutex lock;
    GHashTable *tokens;
    GHashTable *counts;
    int64_t minute; /* of the counts */
} Memo;

extern const ServerService suite_memo_service;

static Memo *lock(const Provider *provider) {
    Memo *memo = server_state(provider->server, &suite_memo_service);
    g_mutex_lock(&memo->lock);
    return memo;
}

static const char *key_of(const Provider *provider, Arena *arena) {
    return digest_of_text(
        arena, arena_printf(arena, "%s\n%s", provider->id, json_print(arena, provider->settings)));
}

const char *memo_token(const Provider *provider, Arena *arena) {
    const char *key = key_of(provider, arena);
    Memo *memo = lock(provider);
    const Token *token = g_hash_table_lookup(memo->tokens, key);
    bool is_fresh = token && clock_steady_ms() < token->expires_at_ms;
    const char *text = is_fresh ? arena_copy_string(arena, token->text) : NULL;
    g_mutex_unlock(&memo->lock);
    return text;
}

static gboolean has_expired(void *key G_GNUC_UNUSED, void *token, void *context G_GNUC_UNUSED) {
    return ((const Token *)token)->expires_at_ms <= clock_steady_ms();
}

void memo_keep_token(const Provider *provider, Arena *arena, const char *token, int64_t seconds) {
    char *key = g_strdup(key_of(provider, arena));
    size_t size = strlen(token) + 1;
    Token *kept = g_malloc(sizeof *kept + size);
    kept->expires_at_ms =
        clock_steady_ms() + CLAMP(seconds, 0, DAY_MS / SECOND_MS) * SECOND_MS - MINUTE_MS;
    memcpy(kept->text, token, size);
    Memo *memo = lock(provider);
    g_hash_table_foreach_remove(memo->tokens, has_expired, NULL);
    g_hash_table_insert(memo->tokens, key, kept);
    g_mutex_unlock(&memo->lock);
}

void memo_drop_token(const Provider *provider, Arena *arena) {
    const char *key = key_of(provider, arena);
    Memo *memo = lock(provider);
    g_hash_table_remove(memo->tokens, key);
    g_mutex_unlock(&memo->lock);
}

int memo_count_notice(const Provider *provider, Arena *arena, const char *subject) {
    const char *key = arena_printf(arena, "%s\n%s", provider->id, subject);
    Memo *memo = lock(provider);
    int64_t minute = clock_steady_ms() / MINUTE_MS;
    if (minute != memo->minute) {
        g_hash_table_remove_all(memo->counts);
        memo->minute = minute;
    }
    int *counter = g_hash_table_lookup(memo->counts, key);
    if (!counter) {
        counter = g_new0(int, 1);
        g_hash_table_insert(memo->counts, g_strdup(key), counter);
    }
    int count = ++*counter;
    g_mutex_unlock(&memo->lock);
    return count;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    Memo *memo = *state = ARENA_NEW(server->arena, Memo);
    g_mutex_init(&memo->lock);
    memo->tokens = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    memo->counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return true;
}

static void stop(void *state) {
    Memo *memo = state;
    g_hash_table_unref(memo->tokens);
    g_hash_table_unref(memo->counts);
    g_mutex_clear(&memo->lock);
}

const ServerService suite_memo_service = {.start = start, .stop = stop};
