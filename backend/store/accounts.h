/* The one way in which an account of a ledger changes. Under the lock of its row, nothing is booked
 * that would take more than is available. */
#pragma once

#include "backend/platform/server/caller.h"
#include "backend/store/facts.h"
#include "engine/state/holdings.h"

#define AVAILABLE_SQL "(a.granted - a.reserved - a.spent)"

/* What is added to the sums of one account. */
typedef struct Entry {
    Holding holding;
    Numeric granted;
    int64_t request_id; /* 0 for a grant */
    const char *comment;
} Entry;

/* Locks the accounts until the transaction ends, and sees that they cover the entries together.
 * Fails with 422 `balance_insufficient` or `ledger_unknown`. */
bool accounts_check(Arena *arena, Connection *connection, const char *tenant, List entries,
                    Error *error);
/* Writes entries that have passed that. */
bool accounts_book(Arena *arena, Connection *connection, const Caller *caller, List entries,
                   Error *error);

/* 0 for an account with no entries, and nothing for a ledger that does not exist. */
FactReader balance_read;
