/* What must hold of the fault run's requests once all have ended. */
#pragma once

#include "tests/backend/delivery/receiver.h"

/* `rooms` has had the calls that book a room and release it. Prints what was compared. */
void expect_invariants(Site *site, Receiver *rooms);
