/* A spreadsheet of grants: a row for each entry. */
#include <string.h>

#include "backend/features/ledgers/ledgers.h"
#include "backend/people/roster/register.h"
#include "backend/platform/sheet/numbers.h"
#include "engine/base/memory.h"
#include "engine/expression/numeric.h"

enum {
    ACCOUNT,
    AMOUNT,
    COMMENT,
    NAME, /* only for people who read the sheet */
};

enum {
    COMMENT_LENGTH_MAX = 1000,
    ENTRIES_AT_ONCE = 500,
    ENTRIES_SHOWN_MAX = 1000,
};

static const Layout LAYOUT = {
    (const char *const[]){[ACCOUNT] = "account id userid employeeid 账户 账号 工号 编号",
                          [AMOUNT] = "amount days hours budget 数额 金额 额度 天数 数量 预算",
                          [COMMENT] = "comment note notes remark remarks reason 备注 说明 事由",
                          [NAME] = "name 姓名 名称",
                          NULL},
    {"Account,Amount,Note", "账户,数额,备注"}};

typedef struct Grants {
    Import import;
    const char *ledger;
    DecimalMark mark;
    Register holders;   /* people, departments and the accounts that exist; `before` is a name */
    GHashTable *padded; /* their ids that begin with 0, by what is left without the zeros */
    List all;           /* of {row, account, name, isUnknown, amount, comment} */
} Grants;

static bool load_holders(Grants *grants, Error *error) {
    Arena *arena = grants->import.arena;
    const char *tenant = grants->import.work->caller.tenant;
    Sql *sql = sql_of(arena,
                      "SELECT id, name FROM id_user WHERE tenant = %s"
                      " UNION ALL SELECT id, name FROM id_department WHERE tenant = %s"
                      " UNION ALL SELECT account, NULL FROM ge_ledger_account"
                      " WHERE tenant = %s AND ledger = %s",
                      tenant, tenant, tenant, grants->ledger);
    const Result *result = work_read(grants->import.work, sql, error);
    grants->holders = register_new(arena, &USER_UNKNOWN);
    grants->padded = arena_string_map(arena);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        char *id = (char *)row_text(row, "id");
        if (!register_get(&grants->holders, id)) {
            Entry *holder = register_add(&grants->holders, id);
            holder->before = row_text(row, "name");
            register_name(&grants->holders, holder->before, holder);
        }
        if (*id == '0' && !id[strspn(id, G_CSET_DIGITS)]) {
            g_hash_table_insert(grants->padded, id + strspn(id, "0"), id);
        }
    }
    return result;
}

/* An account may be any text, so one that names nobody is new. */
static bool put_account(Grants *grants, const char *text, Json *grant, Error *error) {
    Arena *arena = grants->import.arena;
    const Entry *holder = register_find(&grants->holders, text, error);
    const char *padded = holder ? NULL : g_hash_table_lookup(grants->padded, text);
    error->type = error->type == &USER_UNKNOWN ? NULL : error->type;
    json_put_string(arena, grant, "account", holder ? holder->id : text);
    json_put_string(arena, grant, "name", holder ? holder->before : NULL);
    json_put_bool(arena, grant, "isUnknown", !holder);
    return !error->type && (holder || import_check_no_total(text, error)) &&
           (!padded || import_refuse_lost_zeros(text, padded, error));
}

static void read_row(Grants *grants, const SheetRow *row) {
    Import *import = &grants->import;
    Arena *arena = import->arena;
    if (!import_check_row(import, row) || !import_check_key(import, row, ACCOUNT)) {
        return;
    }
    Error error = {.arena = arena};
    const char *comment = string_is_empty(row->cells[COMMENT]) ? NULL : row->cells[COMMENT];
    Json *grant = params_to_json(arena, PARAMS("comment", comment));
    json_put_integer(arena, grant, "row", row->number);
    if (!put_account(grants, row->cells[ACCOUNT], grant, &error)) {
        import_add_problem(import, row->number, ACCOUNT, &error);
    } else if (!field_text(grant, "comment", OPTIONAL, COMMENT_LENGTH_MAX, &comment, &error)) {
        import_add_problem(import, row->number, COMMENT, &error);
    } else if (!*row->cells[AMOUNT]) {
        import_refuse_empty(import, AMOUNT, &error);
        import_add_problem(import, row->number, AMOUNT, &error);
    } else {
        json_put(arena, grant, "amount",
                 sheet_number_read(arena, row->cells[AMOUNT], grants->mark, &error));
        if (error.type || !grant_check(arena, grant, &error)) {
            import_add_problem(import, row->number, AMOUNT, &error);
        } else {
            list_append(arena, &grants->all, grant);
        }
    }
}

static Numeric amount_in(const Json *grant) {
    Numeric amount = {0};
    numeric_parse(json_number_text(json_get(grant, "amount")), &amount);
    return amount;
}

/* What adds comes before what takes back, so that the order of the rows does not matter. */
static bool book(Grants *grants, Error *error) {
    Import *import = &grants->import;
    Work *work = import->work;
    Json *batch = json_new_array(import->arena);
    size_t count = 0;
    LIST_EACH (const Json, grant, grants->all) {
        if (!numeric_is_negative(amount_in(grant))) {
            json_append(import->arena, batch, json_share(import->arena, grant));
            count++;
        }
        if (count == ENTRIES_AT_ONCE || (count && grant == list_last(grants->all))) {
            if (!memory_check(error) || !ledger_grant_all(work, grants->ledger, batch, error)) {
                return false;
            }
            batch = json_new_array(import->arena);
            count = 0;
        }
    }
    LIST_EACH (const Json, grant, grants->all) {
        Error refusal = {.arena = import->arena};
        batch = json_new_array(import->arena);
        json_append(import->arena, batch, json_share(import->arena, grant));
        if (numeric_is_negative(amount_in(grant)) &&
            !ledger_grant_all(work, grants->ledger, batch, &refusal)) {
            if (!error_is(&refusal, "balance_insufficient")) {
                error_copy(error, &refusal);
                return false;
            }
            import_add_problem(import, (int)json_get_integer(grant, "row"), AMOUNT, &refusal);
        }
    }
    return true;
}

static Json *report_of(Grants *grants) {
    Arena *arena = grants->import.arena;
    List all = grants->import.problem_count ? (List){0} : grants->all;
    Json *report = import_report(&grants->import);
    Json *entries = json_put(arena, report, "entries", json_new_array(arena));
    Numeric total = numeric_of_integer(0);
    for (size_t i = 0; i < all.count; i++) {
        total = numeric_add(total, amount_in(all.items[i]));
        if (i < ENTRIES_SHOWN_MAX) {
            json_append(arena, entries, json_share(arena, all.items[i]));
        }
    }
    json_put_integer(arena, report, "count", (int64_t)all.count);
    json_put(arena, report, "total", json_new_number(arena, numeric_print(arena, total)));
    return report;
}

/* Only booking shows whether a row takes back too much. So a dry run with such rows books too, and
 * is then rolled back. */
bool grants_import(Work *work, Bytes file, const Json *options, const Json **report, Error *error) {
    Grants grants = {.ledger = json_get_string(options, "id")};
    Import *import = &grants.import;
    if (!ledger_fetch(work, options, error) ||
        !import_open(import, work, file, options, &LAYOUT, error) ||
        !sheet_require_column(&import->sheet, &LAYOUT, AMOUNT, error) ||
        !load_holders(&grants, error)) {
        return false;
    }
    grants.mark = sheet_decimal_mark(import, AMOUNT);
    LIST_EACH (const SheetRow, row, import->sheet.rows) {
        read_row(&grants, row);
    }
    bool takes_back = false;
    LIST_EACH (const Json, grant, grants.all) {
        takes_back |= numeric_is_negative(amount_in(grant));
    }
    if ((takes_back || import_writes(import)) && !book(&grants, error)) {
        return false;
    }
    if (!import_writes(import)) {
        work_roll_back(work);
    }
    *report = report_of(&grants);
    return import_conclude(import, error);
}
