/* Between instants and GLib's dates, for this folder's own use. */
#pragma once

#include "engine/base/base.h"

/* The years 1 to 9999. */
static const int64_t INSTANT_MIN_MS = -62135596800000;
static const int64_t INSTANT_MAX_MS = 253402300799999;

/* The caller releases the result of these two. NULL for an unknown zone or a time out of range. */
GTimeZone *calendar_zone(const char *name);
GDateTime *calendar_date_of(int64_t instant_ms, GTimeZone *zone);
int64_t calendar_instant_of(GDateTime *date);
/* False for text that is no date, and for an unknown zone. */
bool calendar_parse(const char *text, const char *zone, int64_t *instant_ms);
