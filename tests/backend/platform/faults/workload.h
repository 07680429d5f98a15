/* People who work on a few shared requests through two servers, and send each command again with
 * its idempotency key until it has an answer. Each key is also its command's comment, so the audit
 * trail shows how often it was applied. */
#pragma once

#include <stdatomic.h>

#include "tests/backend/harness/site.h"

enum {
    SERVER_COUNT = 2
};

/* They grow while the people work. */
typedef struct Counts {
    atomic_long acknowledged[SERVER_COUNT];
    atomic_long refused; /* since somebody else was quicker, or the step does not allow it */
    atomic_long retries;
    atomic_long disk_full_answers;
} Counts;

typedef struct Workload Workload;

/* Publishes its model, which calls the endpoint `rooms`, and begins. */
Workload *workload_start(Site *const sites[SERVER_COUNT], guint32 seed);
const Counts *workload_counts(const Workload *workload);
/* Lets each command get its answer, and then approves every request as far as it goes. True once
 * all have ended and no handler is left. */
bool workload_wind_up(Workload *workload);

typedef struct Reckoning {
    long lost;      /* acknowledged, but not in the audit trail */
    long doubled;   /* in it more than once */
    long unasked;   /* in it, though refused */
    List surprises; /* answers that no fault excuses */
} Reckoning;

Reckoning workload_reckon(const Workload *workload);
