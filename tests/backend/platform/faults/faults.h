/* The faults of the fault run. Each returns once it has seen that it struck, and has lifted what it
 * had put in the way. Only a killed Backflow is started again from here, as its service manager
 * would do. */
#pragma once

#include "tests/backend/delivery/receiver.h"
#include "tests/backend/platform/faults/relay.h"
#include "tests/backend/platform/faults/workload.h"

typedef struct Rig {
    /* The first runs the private MariaDB, and the second reaches that through the relay. */
    Site *sites[SERVER_COUNT];
    Relay *relay;
    Receiver *rooms;
    Workload *workload;
    GRand *random;
} Rig;

Rig *rig_open(guint32 seed);
/* A call whose server a fault has struck is made again when its claim runs out. This spares the run
 * that wait. */
void rig_end_claims(const Rig *rig);

typedef struct Fault {
    const char *name;
    void (*strike)(Rig *rig);
} Fault;

enum {
    FAULT_KIND_COUNT = 8
};

extern const Fault FAULTS[FAULT_KIND_COUNT];

/* Like expect_eventually, with time for a recovery on a busy machine. */
#define await_for_long(condition)                                                                  \
    for (int64_t since_us = g_get_monotonic_time(); !(condition);)                                 \
    pause_or_fail(#condition, since_us)

void pause_or_fail(const char *condition, int64_t since_us);
