#include "backend/support/ticker.h"

#include <glib.h>

struct Ticker {
    GThread *thread;
    GAsyncQueue *stop_requests;
    int pause_ms;
    void (*tick)(void *context);
    void *context;
};

static void *run(void *argument) {
    Ticker *ticker = argument;
    while (!g_async_queue_timeout_pop(ticker->stop_requests, (guint64)ticker->pause_ms * 1000)) {
        ticker->tick(ticker->context);
    }
    return NULL;
}

Ticker *ticker_start(const char *name, int pause_ms, void (*tick)(void *context), void *context) {
    Ticker *ticker = g_new(Ticker, 1);
    *ticker = (Ticker){NULL, g_async_queue_new(), pause_ms, tick, context};
    ticker->thread = g_thread_new(name, run, ticker);
    return ticker;
}

void ticker_stop(Ticker *ticker) {
    if (!ticker) {
        return;
    }
    g_async_queue_push(ticker->stop_requests, ticker);
    g_thread_join(ticker->thread);
    g_async_queue_unref(ticker->stop_requests);
    g_free(ticker);
}
