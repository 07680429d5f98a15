/* Quartz's cron: second, minute, hour, day of month, month, day of week and, if wanted, year. */
#pragma once

#include "engine/base/base.h"

/* The first match after `after_ms`, or 0 if there is none. False if `text` is not cron. */
bool cron_next(const char *text, GTimeZone *zone, int64_t after_ms, int64_t *due_at_ms);
