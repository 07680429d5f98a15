#include "backend/store/draws.h"

#include "backend/store/accounts.h"

static List entries_of(const Operation *leader) {
    Arena *arena = leader->arena;
    List entries = {0};
    for (const Operation *each = leader; each; each = each->progress->follower) {
        List changes = instance_holdings(arena, each->stored->instance);
        holdings_subtract(arena, &changes, each->progress->holdings);
        LIST_EACH (const Holding, change, changes) {
            if (!numeric_is_zero(change->reserved) || !numeric_is_zero(change->spent)) {
                Entry *entry = ARENA_NEW(arena, Entry);
                *entry = (Entry){*change, amount_of(NULL), .request_id = each->instance_id};
                list_append(arena, &entries, entry);
            }
        }
    }
    return entries;
}

bool draws_check(Transaction *transaction, Operation *operation, Error *error) {
    Progress *progress = operation->progress;
    progress->entries = progress->is_follower ? (List){0} : entries_of(operation);
    return accounts_check(operation->arena, transaction->connection, operation->caller.tenant,
                          progress->entries, error);
}

bool draws_book(Transaction *transaction, Operation *operation, Error *error) {
    return operation->is_trial ||
           accounts_book(operation->arena, transaction->connection, operation->caller.tenant,
                         operation->progress->entries, error);
}

void draws_write(Transaction *transaction, List operations) {
    SqlRows rows = {0};
    LIST_EACH (const Operation, operation, operations) {
        entries_add_rows(transaction->arena, &rows, &operation->caller,
                         operation->progress->entries);
    }
    sql_append_rows(transaction->writes, &rows);
}
