/* Ledgers, their accounts and their entries. `id` in an input is the ledger's. */
#pragma once

#include "backend/platform/query/listing.h"
#include "backend/platform/sheet/import.h"

extern const Listing LEDGERS;

Json *ledger_fetch(Work *work, const Json *input, Error *error);
Json *ledger_save(Work *work, const Json *input, Error *error);
/* Only one with no entries. */
bool ledger_delete(Work *work, const Json *input, Error *error);

Json *ledger_accounts(Work *work, const Json *input, Error *error);
/* Everybody may read these two of the account that has their own id. */
Json *ledger_account(Work *work, const Json *input, Error *error);
Json *ledger_entries(Work *work, const Json *input, Error *error);

/* Adds a list of {account, amount, comment?}, all or none. A negative amount takes a grant back. */
bool ledger_grant_all(Work *work, const char *ledger, const Json *grants, Error *error);
/* Adds one, and gives its account. */
Json *ledger_grant(Work *work, const Json *input, Error *error);
/* Whether its account and amount are such as a grant may have. */
bool grant_check(Arena *arena, const Json *grant, Error *error);

/* grant_sheet.c */
Importer grants_import;
