/* Named background threads that do their work when they are rung, and also after each pause, which
 * is how they find what another server or a crash has left. */
#pragma once

#include "backend/platform/server/server.h"

/* Does some work, and returns true if there is more. `error` has an arena for this one call. A
 * failure is logged, and the work is tried again after the pause. */
typedef bool (*AlarmWork)(void *context, Error *error);

/* The work is first done at once. The name is copied. */
void alarm_set(Server *server, const char *name, int pause_ms, AlarmWork work, void *context);
/* From any thread. Does nothing if no such alarm is set. */
void alarm_ring(Server *server, const char *name);
/* Waits for a call that is under way. */
void alarm_clear(Server *server, const char *name);
