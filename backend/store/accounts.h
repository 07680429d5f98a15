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

/* Sees that the accounts cover the entries together, and keeps that so until the transaction ends.
 * Fails with 422 `balance_insufficient` or `ledger_unknown`. */
bool accounts_check(Arena *arena, Connection *connection, const char *tenant, List entries,
                    Error *error);
/* Adds entries that have passed that to the sums. */
bool accounts_book(Arena *arena, Connection *connection, const char *tenant, List entries,
                   Error *error);
/* The entries' own rows, which the same transaction must write after that. */
void entries_add_rows(Arena *arena, SqlRows *rows, const Caller *caller, List entries);

/* 0 for an account with no entries, and nothing for a ledger that does not exist. */
FactReader balance_read;
