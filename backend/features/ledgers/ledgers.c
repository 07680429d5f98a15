#include "backend/features/ledgers/ledgers.h"

#include "backend/access/permission.h"
#include "backend/people/directory/organisation.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/shape/fields.h"
#include "backend/store/accounts.h"

static const ErrorType LEDGER_NOT_FOUND = {
    "ledger_not_found",
    ERROR_NOT_FOUND,
    {"There is no ledger “{id}”.", "台账“{id}”不存在。"},
    {"Check its id, or create it first.", "请检查其标识，或先创建该台账。"}};

static const ErrorType LEDGER_IN_USE = {
    "ledger_in_use",
    ERROR_CONFLICT,
    {"The ledger “{id}” has entries, and so cannot be deleted.", "台账“{id}”已有记录，不能删除。"},
    {"Rename it, if it is no longer used.", "若不再使用，可修改其名称。"}};

const Listing LEDGERS = {"ge_ledger",
                         "tenant = @",
                         (const Member[]){{"id", AS_TEXT, "id"}, {"name", AS_TEXT, "name"}, {0}},
                         .key = "id",
                         .order = ALPHABETICAL,
                         .has_id = "id = ?"};

static bool put_amounts(Work *work, const Json *given G_GNUC_UNUSED, List rows G_GNUC_UNUSED,
                        Json *items, Error *error G_GNUC_UNUSED) {
    JSON_EACH (item, items) {
        for (const char *const *sum = PARAMS("granted", "reserved", "spent", "available"); *sum;
             sum++) {
            const char *text = json_get_string(item, *sum);
            if (text) {
                json_set(work->arena, item, *sum, amount_to_json(work->arena, amount_of(text)));
            }
        }
    }
    return true;
}

#define ACCOUNT_NAME                                                                               \
    "COALESCE((SELECT name FROM id_user WHERE tenant = a.tenant AND id = a.account),"              \
    " (SELECT name FROM id_department WHERE tenant = a.tenant AND id = a.account))"

static const Member ACCOUNT_MEMBERS[] = {
    {"account", AS_TEXT, "a.account"},
    {"name", AS_TEXT, ACCOUNT_NAME},
    {"granted", AS_TEXT, "a.granted"},
    {"reserved", AS_TEXT, "a.reserved"},
    {"spent", AS_TEXT, "a.spent"},
    {"available", AS_TEXT, AVAILABLE_SQL},
    {0},
};

static const Filter FILTERS[] = {
    {"id", by_text, "a.ledger = ?"},
    {"account", by_text, "a.account = ?"},
    {"q", by_part, "CONCAT_WS(' ', a.account, " ACCOUNT_NAME ") COLLATE utf8mb4_general_ci LIKE ?"},
    {0},
};

static const Listing ACCOUNTS = {
    "ge_ledger_account a", "a.tenant = @",        ACCOUNT_MEMBERS,      FILTERS,
    .key = "a.account",    .order = ALPHABETICAL, .finish = put_amounts};

static const Member ENTRY_MEMBERS[] = {
    {"id", AS_TEXT, "a.id"},
    {"at", AS_TIME, "a.at_ms"},
    {"actor", AS_TEXT, "a.actor"},
    {"granted", AS_TEXT, "a.granted"},
    {"reserved", AS_TEXT, "a.reserved"},
    {"spent", AS_TEXT, "a.spent"},
    {"comment", AS_TEXT, "a.comment"},
    {"requestId", AS_TEXT, "a.request_id"},
    {"processName", AS_TEXT,
     "(SELECT COALESCE(d.name, d.process_key) FROM hi_process p JOIN re_definition d"
     " ON d.id = p.definition_id WHERE p.instance_id = a.request_id AND p.number = 1)"},
    {0},
};

static const Listing ENTRIES = {"ge_ledger_entry a", "a.tenant = @",       ENTRY_MEMBERS, FILTERS,
                                .key = "a.id",       .finish = put_amounts};

Json *ledger_fetch(Work *work, const Json *input, Error *error) {
    return listing_find(work, &LEDGERS, json_get_string(input, "id"), &LEDGER_NOT_FOUND, error);
}

Json *ledger_save(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    const char *name = json_get_string(input, "name");
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO ge_ledger (tenant, id, name) VALUES (%s, %s, %s)"
                      " ON DUPLICATE KEY UPDATE name = VALUES(name)",
                      work->caller.tenant, id, name);
    return identity_check_id(id, error) && work_write(work, sql, error) &&
                   audit_log_add(work, "ledger.saved", id,
                                 params_to_json(work->arena, PARAMS("name", name)), error)
               ? ledger_fetch(work, input, error)
               : NULL;
}

/* Grants take their turns by this lock, and so cannot meet a deletion. */
static bool lock_ledger(Work *work, const char *id, Error *error) {
    Sql *sql =
        sql_of(work->arena, "SELECT id FROM ge_ledger WHERE tenant = %s AND id = %s FOR UPDATE",
               work->caller.tenant, id);
    const Result *found = work_write(work, sql, error);
    return found && (found->rows.count || error_raise(error, &LEDGER_NOT_FOUND, PARAMS("id", id)));
}

bool ledger_delete(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM ge_ledger WHERE tenant = %s AND id = %s AND NOT EXISTS"
                      " (SELECT 1 FROM ge_ledger_account WHERE tenant = %s AND ledger = %s)",
                      work->caller.tenant, id, work->caller.tenant, id);
    const Result *deleted = lock_ledger(work, id, error) ? work_write(work, sql, error) : NULL;
    return deleted && (deleted->affected || error_raise(error, &LEDGER_IN_USE, PARAMS("id", id))) &&
           audit_log_add(work, "ledger.deleted", id, NULL, error);
}

static Json *page_in_ledger(Work *work, const Listing *listing, const Json *input, Error *error) {
    bool may_read = string_equals(json_get_string(input, "account"), work->caller.user) ||
                    access_require(&work->caller, MAY_READ_LEDGERS, error);
    return may_read && ledger_fetch(work, input, error) ? listing_page(work, listing, input, error)
                                                        : NULL;
}

Json *ledger_accounts(Work *work, const Json *input, Error *error) {
    return page_in_ledger(work, &ACCOUNTS, input, error);
}

Json *ledger_entries(Work *work, const Json *input, Error *error) {
    return page_in_ledger(work, &ENTRIES, input, error);
}

Json *ledger_account(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const Json *page = ledger_accounts(work, input, error);
    Json *found = json_first(json_get(page, "items"));
    if (found || !page) {
        return found;
    }
    Json *empty = params_to_json(arena, PARAMS("account", json_get_string(input, "account")));
    for (const char *const *sum = PARAMS("granted", "reserved", "spent", "available"); *sum;
         sum++) {
        json_put_integer(arena, empty, *sum, 0);
    }
    return empty;
}

static Entry *read_grant(Arena *arena, const char *ledger, const Json *grant, Error *error) {
    Entry *entry = ARENA_NEW(arena, Entry);
    *entry = (Entry){{ledger, NULL, amount_of(NULL), amount_of(NULL)},
                     .comment = json_get_string(grant, "comment")};
    const char *amount = json_number_text(json_get(grant, "amount"));
    if (!amount_parse(amount, &entry->granted) ||
        !numeric_is_zero(numeric_subtract(entry->granted, amount_of(amount)))) {
        field_refuse("amount",
                     (Text){"a number with at most 15 digits before the point and 6 after it",
                            "整数部分至多 15 位、小数部分至多 6 位的数字"},
                     error);
        return NULL;
    }
    return field_text(grant, "account", REQUIRED, ACCOUNT_MAX, &entry->holding.account, error)
               ? entry
               : NULL;
}

bool grant_check(Arena *arena, const Json *grant, Error *error) {
    return read_grant(arena, NULL, grant, error);
}

bool ledger_grant_all(Work *work, const char *ledger, const Json *grants, Error *error) {
    Arena *arena = work->arena;
    List entries = {0};
    List changes = {0};
    JSON_EACH (grant, grants) {
        const Entry *entry = read_grant(arena, ledger, grant, error);
        if (!entry) {
            return false;
        }
        list_append(arena, &entries, entry);
        Json *details = params_to_json(
            arena, PARAMS("account", entry->holding.account, "comment", entry->comment));
        json_put(arena, details, "amount", amount_to_json(arena, entry->granted));
        audit_log_gather(arena, &changes, "ledger.granted", ledger, details);
    }
    if (!lock_ledger(work, ledger, error) ||
        !accounts_check(arena, work->connection, work->caller.tenant, entries, error) ||
        !accounts_book(arena, work->connection, work->caller.tenant, entries, error)) {
        return false;
    }
    SqlRows rows = {0};
    entries_add_rows(arena, &rows, &work->caller, entries);
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &rows);
    return work_write(work, sql, error) && audit_log_write(work, changes, error);
}

Json *ledger_grant(Work *work, const Json *input, Error *error) {
    Json *grants = json_new_array(work->arena);
    json_append(work->arena, grants, json_copy(work->arena, input));
    return ledger_grant_all(work, json_get_string(input, "id"), grants, error)
               ? ledger_account(work, input, error)
               : NULL;
}
