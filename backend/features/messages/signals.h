/* Takes a signal to all who wait for it, a few at a time, so that no transaction is long.
 * It reaches only the waits that were there when it was sent, so sending one again after a crash
 * fires none twice. Suspended instances miss it. */
#pragma once

#include "backend/features/messages/message.h"

typedef struct SignalCounts {
    int64_t delivered; /* waits that fired, and instances that started */
    int64_t failed;    /* each is now a dead letter */
} SignalCounts;

/* A signal for one instance fails as that instance's command does, and leaves no dead letter. A
 * stored one is removed once it has been sent. */
bool signal_send(Server *server, const Message *signal, SignalCounts *counts, Error *error);
