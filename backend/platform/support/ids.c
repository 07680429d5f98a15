#include "backend/platform/support/ids.h"

#include "backend/platform/support/clock.h"
#include "engine/base/digits.h"

enum {
    COUNTER_BITS = 12,
    SERVER_BITS = 10,
};

/* 2025-01-01. The 41 bits that are left for the time last until 2094. */
static const int64_t EPOCH_MS = 1735689600000;

static GMutex lock;
static int64_t server_number;
/* The millisecond and the counter of the latest id. It runs on if the clock is set back. */
static int64_t last_tick;

static int64_t tick_at(int64_t instant_ms) {
    const int64_t last_ms = INT64_MAX >> (COUNTER_BITS + SERVER_BITS);
    return CLAMP(instant_ms - EPOCH_MS, 0, last_ms) << COUNTER_BITS;
}

void ids_use_server_number(int number, int64_t not_before_ms) {
    g_mutex_lock(&lock);
    server_number = number;
    last_tick = MAX(last_tick, tick_at(not_before_ms));
    g_mutex_unlock(&lock);
}

int64_t id_new(void) {
    int64_t now = tick_at(clock_now_ms());
    g_mutex_lock(&lock);
    last_tick = MAX(last_tick + 1, now);
    int64_t id = last_tick << SERVER_BITS | server_number;
    g_mutex_unlock(&lock);
    return id;
}

char *id_format(Arena *arena, int64_t id) {
    return arena_copy_string(arena, digits_of(&(Digits){0}, id));
}

int64_t id_parse(const char *text) {
    guint64 id = 0;
    bool is_id =
        text && *text != '0' && g_ascii_string_to_unsigned(text, 10, 1, INT64_MAX, &id, NULL);
    return is_id ? (int64_t)id : 0;
}

int64_t id_lowest_at(int64_t instant_ms) {
    return tick_at(instant_ms) << SERVER_BITS;
}
