#include "backend/platform/support/ticker.h"

#include <glib.h>
#include <stdbool.h>

struct Ticker {
    GThread *thread;
    GMutex lock;
    GCond stop_requested;
    bool is_stopping;
    int pause_ms;
    void (*tick)(void *context);
    void *context;
};

/* False once it is to stop. */
static bool pause_for_next(Ticker *ticker) {
    int64_t due_us = g_get_monotonic_time() + ticker->pause_ms * G_TIME_SPAN_MILLISECOND;
    g_mutex_lock(&ticker->lock);
    while (!ticker->is_stopping &&
           g_cond_wait_until(&ticker->stop_requested, &ticker->lock, due_us)) {
    }
    bool goes_on = !ticker->is_stopping;
    g_mutex_unlock(&ticker->lock);
    return goes_on;
}

static void *run(void *argument) {
    Ticker *ticker = argument;
    while (pause_for_next(ticker)) {
        ticker->tick(ticker->context);
    }
    return NULL;
}

Ticker *ticker_start(const char *name, int pause_ms, void (*tick)(void *context), void *context) {
    Ticker *ticker = g_new(Ticker, 1);
    *ticker = (Ticker){.pause_ms = pause_ms, .tick = tick, .context = context};
    g_mutex_init(&ticker->lock);
    g_cond_init(&ticker->stop_requested);
    ticker->thread = g_thread_new(name, run, ticker);
    return ticker;
}

void ticker_stop(Ticker *ticker) {
    if (!ticker) {
        return;
    }
    g_mutex_lock(&ticker->lock);
    ticker->is_stopping = true;
    g_cond_signal(&ticker->stop_requested);
    g_mutex_unlock(&ticker->lock);
    g_thread_join(ticker->thread);
    g_cond_clear(&ticker->stop_requested);
    g_mutex_clear(&ticker->lock);
    g_free(ticker);
}
