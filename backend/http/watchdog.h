/* Cuts off a client that sends or reads too slowly. civetweb's own timeout begins anew with each
 * byte of a body, so a trickle could hold a thread for ever. */
#pragma once

#include "engine/base/base.h"

struct mg_connection;

typedef struct Watch {
    const struct mg_connection *connection;
    int64_t deadline_ms;
    GList place;
} Watch;

void watchdog_start(void);

/* Allows ten seconds, and one more for each 32 KiB. Every watch must be ended. */
void watch_begin(Watch *watch, const struct mg_connection *connection, size_t byte_count);
void watch_end(Watch *watch);
