/* Counts for bf:number. A count is taken in the transaction of its start, under a lock on its row,
 * so none is given twice and a start that fails leaves no gap. */
#pragma once

#include "backend/store/store.h"

/* Before the engine decides: for a start that needs a number, sets its World's `serial_count`. */
bool serial_number_reserve(Transaction *transaction, Operation *operation, Error *error);
/* Once nothing can refuse it. The next start of the same transaction sees the count. */
bool serial_number_use(Transaction *transaction, Operation *operation, Error *error);
