#include "backend/platform/support/effort.h"

#include <glib.h>
#include <time.h>

static _Thread_local int64_t elsewhere_us;

int64_t effort_us(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return elsewhere_us + used.tv_sec * G_USEC_PER_SEC + used.tv_nsec / 1000;
}

void effort_add(int64_t microseconds) {
    elsewhere_us += MAX(0, microseconds);
}
