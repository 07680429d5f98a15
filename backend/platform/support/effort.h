/* What this thread's work has cost so far: its own CPU time, and the time that MariaDB or a writer
 * has spent on large work for it. Waiting for a turn, a commit or a client costs nothing. */
#pragma once

#include <stdint.h>

/* Only the difference between two readings means anything. */
int64_t effort_us(void);
/* For work that was done elsewhere. */
void effort_add(int64_t microseconds);
