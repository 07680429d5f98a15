/* A thread that calls one function again and again, with a pause before each call. */
#pragma once

typedef struct Ticker Ticker;

Ticker *ticker_start(const char *name, int pause_ms, void (*tick)(void *context), void *context);
/* Waits for a call that is under way. NULL is allowed. */
void ticker_stop(Ticker *ticker);
