/* Only the first row of a stream can be sent, and the search for such rows passes over all others
 * that are due. So a long stream's rows are parked, and each is woken when it becomes the first. */
#pragma once

#include "backend/platform/server/work.h"

/* For the transaction that records what became of the first rows of `streams`, which are ids as
 * text. It parks and wakes, so no stream is left with a parked first row. */
bool streams_advance(Work *work, const char *endpoint, List streams, Error *error);
/* Rows that have come in behind one that waits out a backoff get its time, so that they are not
 * looked at until then. `count` says of how many streams; there may be more. */
bool streams_postpone(Work *work, const char *endpoint, size_t *count, Error *error);
