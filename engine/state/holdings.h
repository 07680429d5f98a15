/* What a request holds in ledgers. It follows from its `draws` and its status alone, so a store
 * books the difference between the holdings before and after a command. */
#pragma once

#include "engine/expression/numeric.h"
#include "engine/state/instance.h"

#define ACCOUNT_MAX 200

enum {
    AMOUNT_PLACES = 6,
};

typedef struct Holding {
    const char *ledger;
    const char *account;
    Numeric reserved;
    Numeric spent;
} Holding;

/* Of Holding, one for each account. A running change reserves only what it needs beyond the request
 * that it is to replace. */
List instance_holdings(Arena *arena, const Instance *instance);
/* Of Holding: the sums of a list of {ledger, account, amount}. */
List draws_as_spent(Arena *arena, const Json *draws);
/* Account by account. */
void holdings_subtract(Arena *arena, List *total, List less);
/* How much of an account a running request counts as its own: what it holds, and what it will
 * replace. */
Numeric instance_own_amount(Arena *arena, const Instance *instance, const char *ledger,
                            const char *account);

/* Rounds to AMOUNT_PLACES. False unless `text` is a number of at most 15 digits before the point.
 */
bool amount_parse(const char *text, Numeric *amount);
/* Of a text that is known to be a number. NULL is 0. */
Numeric amount_of(const char *text);
const char *amount_print(Arena *arena, Numeric amount);
Json *amount_to_json(Arena *arena, Numeric amount);
bool amount_exceeds(Numeric amount, Numeric limit);
