/* Books what a command changes in its request's holdings. Private to backend/store. */
#pragma once

#include "backend/store/progress.h"

/* After the engine. It counts the operation's follower too, so that a change can spend what the
 * request that it replaces gives back. */
bool draws_check(Transaction *transaction, Operation *operation, Error *error);
/* Once nothing can refuse it. The next operation of the same transaction sees the new sums. */
bool draws_book(Transaction *transaction, Operation *operation, Error *error);
/* Adds the entries of all that was booked to the transaction's writes. */
void draws_write(Transaction *transaction, List operations);
