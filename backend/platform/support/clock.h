/* The only place that asks what time it is. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Milliseconds since 1970 in UTC. */
static inline int64_t clock_now_ms(void) {
    return g_get_real_time() / 1000;
}

/* For deadlines and durations: it never goes back. */
static inline int64_t clock_steady_ms(void) {
    return g_get_monotonic_time() / 1000;
}
