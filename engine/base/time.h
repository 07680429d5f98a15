/* Reading and writing times. An instant is milliseconds since 1970 in UTC, and 0 means none.
 * Nothing here reads a clock. A `zone` is an IANA name such as Asia/Shanghai; NULL is UTC. */
#pragma once

#include "engine/base/base.h"

typedef enum TimerKind {
    TIMER_DURATION, /* PT5M, P1DT2H */
    TIMER_DATE,     /* an ISO date-time whose last parts may be left out, or a duration from now */
    TIMER_CYCLE,    /* R3/PT10H, with a start or an end if wanted; or cron, seconds first */
} TimerKind;

/* 2026-01-31T08:00:00.000Z. NULL for 0. */
char *time_format(Arena *arena, int64_t instant_ms);
void json_put_time(Arena *arena, Json *object, const char *key, int64_t instant_ms);
/* An ISO date or date-time. With no offset it is read in `zone`. */
bool time_parse(const char *text, const char *zone, int64_t *instant_ms, Error *error);
bool time_zone_exists(const char *zone);

/* When a timer is next due, or 0 if never again. It has fired `fired_count` times, and `after_ms`
 * is when it was set or, once it has fired, when it was last due. Fails with `timer_invalid`. */
bool timer_next_due(TimerKind kind, const char *text, const char *zone, int64_t after_ms,
                    int fired_count, int64_t *due_at_ms, Error *error);
