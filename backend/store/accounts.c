#include "backend/store/accounts.h"

#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"

static const ErrorType INSUFFICIENT = {
    "balance_insufficient",
    ERROR_REFUSED,
    {"There is not enough in “{ledger}”: {available} is available, and this needs {needed}.",
     "“{ledger}”余额不足：可用 {available}，本次需要 {needed}。"},
    {"Ask for less, or ask an administrator to add to the account.",
     "请减少数额，或请管理员为该账户增加额度。"}};

static const ErrorType LEDGER_UNKNOWN = {
    "ledger_unknown",
    ERROR_REFUSED,
    {"This process draws from the ledger “{ledger}”, which does not exist.",
     "此流程要从台账“{ledger}”扣减，但该台账不存在。"},
    {"Ask an administrator to create it.", "请联系管理员创建该台账。"}};

static int compare_accounts(const Holding *left, const Holding *right) {
    int order = g_strcmp0(left->ledger, right->ledger);
    return order ? order : g_strcmp0(left->account, right->account);
}

static int compare_entries(const void *left, const void *right) {
    return compare_accounts(&(*(const Entry *const *)left)->holding,
                            &(*(const Entry *const *)right)->holding);
}

/* Of Holding, in the order in which accounts are locked: by how much the entries lower what each
 * has available, as `spent`. */
static List needs_of(Arena *arena, List entries) {
    List sorted = list_copy(arena, entries);
    list_sort(&sorted, compare_entries);
    List needs = {0};
    LIST_EACH (const Entry, entry, sorted) {
        const Holding *held = &entry->holding;
        Holding *need = list_last(needs);
        if (!need || compare_accounts(need, held) != 0) {
            need = ARENA_NEW(arena, Holding);
            *need = (Holding){held->ledger, held->account, amount_of(NULL), amount_of(NULL)};
            list_append(arena, &needs, need);
        }
        need->spent =
            numeric_add(need->spent,
                        numeric_subtract(numeric_add(held->reserved, held->spent), entry->granted));
    }
    return needs;
}

static bool takes_anything(const Holding *need) {
    return amount_exceeds(need->spent, amount_of(NULL));
}

static bool refuse(Arena *arena, Connection *connection, const char *tenant, const Holding *need,
                   Numeric available, Error *error) {
    Sql *sql = sql_of(arena, "SELECT name FROM ge_ledger WHERE tenant = %s AND id = %s", tenant,
                      need->ledger);
    const Result *ledger = connection_run(connection, sql, error);
    if (!ledger || !result_row(ledger)) {
        return ledger && error_raise(error, &LEDGER_UNKNOWN, PARAMS("ledger", need->ledger));
    }
    return error_raise(error, &INSUFFICIENT,
                       PARAMS("ledger", row_text(result_row(ledger), "name"), "ledgerId",
                              need->ledger, "account", need->account, "available",
                              amount_print(arena, available), "needed",
                              amount_print(arena, need->spent)));
}

/* An account with no row has nothing available, so it needs no lock. */
bool accounts_check(Arena *arena, Connection *connection, const char *tenant, List entries,
                    Error *error) {
    List needs = needs_of(arena, entries);
    /* As when a reservation is spent. One lock has no order to keep, and the booking takes it. */
    if (needs.count == 1 && !takes_anything(list_first(needs))) {
        return true;
    }
    Sql *sql = sql_new(arena);
    LIST_EACH (const Holding, need, needs) {
        sql_statement(sql,
                      "SELECT " AVAILABLE_SQL " AS available FROM ge_ledger_account a"
                      " WHERE tenant = %s AND ledger = %s AND account = %s FOR UPDATE",
                      tenant, need->ledger, need->account);
    }
    const Result *results = needs.count ? connection_run(connection, sql, error) : NULL;
    for (size_t i = 0; results && i < needs.count; i++) {
        const Holding *need = needs.items[i];
        const Row *row = result_row(&results[i]);
        Numeric available = amount_of(row ? row_text(row, "available") : NULL);
        if (takes_anything(need) && amount_exceeds(need->spent, available)) {
            return refuse(arena, connection, tenant, need, available, error);
        }
    }
    return results || !needs.count;
}

static void add_amounts(Sql *row, const char *tenant, const Entry *entry) {
    Arena *arena = row->arena;
    const Holding *held = &entry->holding;
    sql_add(row, "(%s, %s, %s, %s, %s, %s", tenant, held->ledger, held->account,
            amount_print(arena, entry->granted), amount_print(arena, held->reserved),
            amount_print(arena, held->spent));
}

bool accounts_book(Arena *arena, Connection *connection, const char *tenant, List entries,
                   Error *error) {
    if (!entries.count) {
        return true;
    }
    SqlRows sums = {
        .head = "INSERT INTO ge_ledger_account (tenant, ledger, account, granted, reserved, spent)"
                " VALUES",
        .tail = "ON DUPLICATE KEY UPDATE granted = granted + VALUES(granted),"
                " reserved = reserved + VALUES(reserved), spent = spent + VALUES(spent)"};
    LIST_EACH (const Entry, entry, entries) {
        add_amounts(sql_row(arena, &sums), tenant, entry);
        sql_add(sums.values, ")");
    }
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &sums);
    return connection_run(connection, sql, error);
}

void entries_add_rows(Arena *arena, SqlRows *rows, const Caller *caller, List entries) {
    rows->head = "INSERT INTO ge_ledger_entry (tenant, ledger, account, granted, reserved, spent,"
                 " id, at_ms, actor, comment, request_id) VALUES";
    LIST_EACH (const Entry, entry, entries) {
        Sql *row = sql_row(arena, rows);
        add_amounts(row, caller->tenant, entry);
        sql_add(row, ", %ld, %ld, %s, %s, ", id_new(), clock_now_ms(), caller->user,
                entry->comment);
        sql_add_optional(row, entry->request_id);
        sql_add(row, ")");
    }
}

bool balance_read(const FactReading *reading, FactName name, const Json **value, Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT " AVAILABLE_SQL " AS available FROM ge_ledger l"
                      " LEFT JOIN ge_ledger_account a ON a.tenant = l.tenant AND a.ledger = l.id"
                      " AND a.account = %s WHERE l.tenant = %s AND l.id = %s",
                      name.key, reading->tenant, name.source);
    const Result *result = fact_query(reading, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    *value = row ? amount_to_json(reading->arena, amount_of(row_text(row, "available"))) : NULL;
    return result;
}
