#include "backend/features/audit/agreement.h"
#include "backend/store/accounts.h"

static const ErrorType DRAWS_DISAGREE = PROBLEM(
    "draws_disagree", "The entries of the account {account} in {ledger} are not what it has drawn.",
    "台账 {ledger} 中账户 {account} 的记录与该申请的扣减不符。");
static const ErrorType SUMS_DISAGREE =
    PROBLEM("account_disagrees", "The account {account} in {ledger} is not the sum of its entries.",
            "台账 {ledger} 中账户 {account} 的余额与其记录之和不符。");
static const ErrorType GRANTS_DISAGREE =
    PROBLEM("grants_disagree",
            "The grants to the account {account} in {ledger} are not those in the log of changes.",
            "台账 {ledger} 中账户 {account} 的额度与变更日志不符。");
static const ErrorType OVERDRAWN =
    PROBLEM("account_overdrawn", "The account {account} in {ledger} is overdrawn.",
            "台账 {ledger} 中账户 {account} 已透支。");
static const ErrorType RESERVED_FOR_NOTHING =
    PROBLEM("reservation_left",
            "The account {account} in {ledger} has a reservation for no running request.",
            "台账 {ledger} 中账户 {account} 有预留额度，但对应的申请并未在进行中。");

bool agreement_of_draws(const Dossier *dossier, Problems *problems, Error *error) {
    Arena *arena = dossier->arena;
    Sql *sql = sql_of(arena,
                      "SELECT ledger, account, SUM(reserved) AS reserved, SUM(spent) AS spent"
                      " FROM ge_ledger_entry WHERE request_id = %ld GROUP BY ledger, account",
                      dossier->stored->id);
    const Result *booked = stored_instance_query(dossier->stored, sql, error);
    List differences = instance_holdings(arena, dossier->stored->instance);
    LIST_EACH (const Row, row, booked ? booked->rows : (List){0}) {
        Holding sum = {row_text(row, "ledger"), row_text(row, "account"),
                       amount_of(row_text(row, "reserved")), amount_of(row_text(row, "spent"))};
        holdings_subtract(arena, &differences, list_of_one(arena, &sum));
    }
    LIST_EACH (const Holding, left, booked ? differences : (List){0}) {
        if (!numeric_is_zero(left->reserved) || !numeric_is_zero(left->spent)) {
            problems_add(problems, &DRAWS_DISAGREE,
                         PARAMS("ledger", left->ledger, "account", left->account));
        }
    }
    return booked;
}

#define ACCOUNT "tenant, ledger, account"

/* Each is one statement, and so reads one snapshot. */
static const struct {
    const ErrorType *type;
    const char *source;
} FAULTY_ACCOUNTS[] = {
    {&OVERDRAWN, "ge_ledger_account a WHERE " AVAILABLE_SQL " < 0"},
    {&SUMS_DISAGREE,
     "(SELECT " ACCOUNT ", granted, reserved, spent FROM ge_ledger_account UNION ALL"
     " SELECT " ACCOUNT ", -granted, -reserved, -spent FROM ge_ledger_entry) t GROUP BY " ACCOUNT
     " HAVING SUM(granted) <> 0 OR SUM(reserved) <> 0 OR SUM(spent) <> 0"},
    {&GRANTS_DISAGREE,
     "(SELECT " ACCOUNT ", granted FROM ge_ledger_account UNION ALL"
     " SELECT tenant, subject, JSON_VALUE(details, '$.account'),"
     " -CAST(JSON_VALUE(details, '$.amount') AS DECIMAL(34, 6)) FROM ge_audit_log"
     " WHERE action = 'ledger.granted') t GROUP BY " ACCOUNT " HAVING SUM(granted) <> 0"},
    {&RESERVED_FOR_NOTHING,
     "ge_ledger_entry e WHERE NOT EXISTS (SELECT 1 FROM ru_instance i WHERE i.id = e.request_id)"
     " GROUP BY " ACCOUNT " HAVING SUM(reserved) <> 0"},
};

bool agreement_of_accounts(Connection *connection, Problems *problems, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTY_ACCOUNTS); i++) {
        Sql *sql = sql_of(problems->arena, "SELECT " ACCOUNT " FROM ");
        sql_add_text(sql, (SqlText){FAULTY_ACCOUNTS[i].source});
        const Result *result = connection_run(connection, sql, error);
        if (!result) {
            return false;
        }
        LIST_EACH (const Row, row, result->rows) {
            const char *ledger = arena_printf(problems->arena, "%s/%s", row_text(row, "tenant"),
                                              row_text(row, "ledger"));
            problems_add(problems, FAULTY_ACCOUNTS[i].type,
                         PARAMS("ledger", ledger, "account", row_text(row, "account")));
        }
    }
    return true;
}
