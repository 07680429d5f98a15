#include "backend/features/actions/input.h"
#include "backend/features/ledgers/ledgers.h"
#include "backend/http/sheet_route.h"
#include "engine/state/holdings.h"

static const Route ROUTES[] = {
    {"GET", "/ledgers", ACCESS_SIGNED_IN, .listing = &LEDGERS, .summary = "The ledgers",
     .reply = "page(Ledger)"},
    {"GET", "/ledgers/{id}", ACCESS_SIGNED_IN, .call = ledger_fetch, .summary = "A ledger",
     .reply = "Ledger"},
    {"PUT", "/ledgers/{id}", MAY_MANAGE_LEDGERS, .call = ledger_save,
     .summary = "Create or rename a ledger", .body = "{name: string(255)}", .reply = "Ledger"},
    {"DELETE", "/ledgers/{id}", MAY_MANAGE_LEDGERS, .act = ledger_delete,
     .summary = "Delete a ledger that has no entries"},
    {"POST", "/ledgers/{id}/entries", MAY_MANAGE_LEDGERS, .call = ledger_grant,
     .summary = "Add to an account, or with a negative amount take from it",
     .body = "{account: " TEXT_UP_TO(ACCOUNT_MAX) ", amount: number, comment?: " COMMENT_TEXT "}",
     .reply = "LedgerAccount", .status = 201},
    {"POST", "/ledgers/{id}/import", MAY_MANAGE_LEDGERS, TAKES_SHEET(grants_import),
     .summary = "Add entries from a CSV or .xlsx file, all or nothing",
     .query = "{" IMPORT_QUERY ", " IMPORT_NUMBER_QUERY "}", .reply = "GrantReport"},
    {"GET", "/ledgers/{id}/accounts", MAY_READ_LEDGERS, .call = ledger_accounts,
     .summary = "The accounts that have entries", .query = "{q?}", .reply = "page(LedgerAccount)"},
    {"GET", "/ledgers/{id}/accounts/{account}", ACCESS_SIGNED_IN, .call = ledger_account,
     .summary = "An account's balance; without a role, only my own", .reply = "LedgerAccount"},
    {"GET", "/ledgers/{id}/accounts/{account}/entries", ACCESS_SIGNED_IN, .call = ledger_entries,
     .summary = "Its grants and draws, newest first", .reply = "page(LedgerEntry)"},
    {0},
};

#define SUMS "granted: number, reserved: number, spent: number"

static const NamedShape SHAPES[] = {
    {"Ledger", "{id, name}"},
    {"LedgerAccount", "{account, name?, " SUMS ", available: number}"},
    {"LedgerEntry", "{id, at: time, actor?, " SUMS ", comment?, requestId?, processName?}"},
    {"GrantReport",
     "{...SheetReport, count: integer, total: number, entries:"
     " [{row: integer, account, name?, isUnknown: boolean, amount: number, comment?}]}"},
    {"PlannedDraw", "{ledger, account, amount: number, available: number}"},
    {0},
};

const RouteTable ledger_routes = {
    .prefix = API_PREFIX, .tag = "Ledgers", .routes = ROUTES, .shapes = SHAPES};
