/* Lets other parts write in a command's transaction, and act once it has committed. Hooks run on
 * the store's threads, so they must be quick and must not call store_run. */
#pragma once

#include "backend/store/store.h"

/* Both get the transaction's accepted operations, each on another instance, of any tenants. Either
 * may be NULL. */
typedef struct StoreHooks {
    /* Adds to `transaction->writes`, after the store's own statements. If it fails, all is rolled
     * back, and the operations run again one by one. */
    bool (*write)(Transaction *transaction, List operations, Error *error);
    /* Only to wake a thread: after a crash it is never called. */
    void (*committed)(Server *server, List operations);
} StoreHooks;
