#include "backend/access/permission.h"
#include "backend/features/lists/lists.h"
#include "backend/people/directory/organisation.h"
#include "backend/platform/server/audit_log.h"

static const ErrorType ROW_NOT_FOUND = {
    "list_row_not_found",
    ERROR_NOT_FOUND,
    {"The list has no row “{key}”.", "列表中没有“{key}”这一行。"},
    {"Check the key. Letter case counts.", "请检查编号，注意区分大小写。"}};

#define BY_LIST_AND_KEY                                                                            \
    {"id", by_text, "r.list_id = ?"}, {                                                            \
        "key", by_text, "r.row_key = ?"                                                            \
    }

static const Member ROW_MEMBERS[] = {{"key", AS_TEXT, "r.row_key"},
                                     {"label", AS_TEXT, "r.label"},
                                     {"values", AS_JSON, "r.cells"},
                                     {0}};
static const Filter ROW_FILTERS[] = {
    BY_LIST_AND_KEY,
    {"q", by_part,
     "LOWER(CONCAT_WS('\\n', r.row_key, JSON_EXTRACT(r.cells, '$.*'), r.label)) LIKE LOWER(?)"},
    {0}};
static const Listing ROWS = {"ge_list_row r", "r.tenant = @",     ROW_MEMBERS,
                             ROW_FILTERS,     .key = "r.row_key", .order = ALPHABETICAL};

static const Member OPTION_MEMBERS[] = {
    {"key", AS_TEXT, "r.row_key"}, {"label", AS_TEXT, "r.label"}, {0}};
static const Filter OPTION_FILTERS[] = {
    BY_LIST_AND_KEY, {"q", by_part, "LOWER(CONCAT(r.row_key, '\\n', r.label)) LIKE LOWER(?)"}, {0}};
static const Listing OPTIONS = {"ge_list_row r", "r.tenant = @",     OPTION_MEMBERS,
                                OPTION_FILTERS,  .key = "r.row_key", .order = ALPHABETICAL};

Json *list_rows_page(Work *work, const Json *input, Error *error) {
    DataList list;
    return data_list_open(work, json_get_string(input, "id"), false, &list, error)
               ? listing_page(work, &ROWS, input, error)
               : NULL;
}

Json *list_options_page(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    Sql *sql =
        sql_of(work->arena,
               "SELECT 1 FROM ge_list l WHERE l.tenant = %s AND l.id = %s AND (%d OR EXISTS"
               " (SELECT 1 FROM re_offered_list o WHERE o.tenant = l.tenant AND o.list_id = l.id))",
               work->caller.tenant, id, access_allows(&work->caller, MAY_READ_LISTS));
    const Result *open = work_read(work, sql, error);
    return open && (result_row(open) || data_list_refuse(id, error))
               ? listing_page(work, &OPTIONS, input, error)
               : NULL;
}

/* `row` is NULL if there is none. */
static bool find_row(Work *work, const char *id, const char *key, Json **row, Error *error) {
    const Json *page =
        listing_page(work, &ROWS, params_to_json(work->arena, PARAMS("id", id, "key", key)), error);
    *row = json_first(json_get(page, "items"));
    return page;
}

static Json *require_row(Work *work, const Json *input, bool locks, DataList *list, Error *error) {
    const char *id = json_get_string(input, "id");
    const char *key = json_get_string(input, "key");
    Json *row = NULL;
    if (data_list_open(work, id, locks, list, error) && find_row(work, id, key, &row, error) &&
        !row) {
        error_raise(error, &ROW_NOT_FOUND, PARAMS("key", key));
    }
    return row;
}

Json *list_row_fetch(Work *work, const Json *input, Error *error) {
    DataList list;
    return require_row(work, input, false, &list, error);
}

static bool check_cells(Work *work, const DataList *list, const Json *values, const Json *cells,
                        Error *error) {
    List ids = {0};
    JSON_EACH (column, list->columns) {
        const char *id = json_get_string(column, "id");
        const Json *cell = json_get(cells, id);
        list_append(work->arena, &ids, id);
        if (cell && (!cell_check(column, cell, error) ||
                     (column_is(column, "person") &&
                      !organisation_require_user(work, json_string(cell), error)))) {
            return false;
        }
    }
    return fields_only(values, (const char *const *)list_items(ids), error) &&
           row_size_check(work->arena, cells, error);
}

Json *list_row_save(Work *work, const char *id, const char *key, const Json *values, Error *error) {
    Arena *arena = work->arena;
    DataList list;
    Json *row = NULL;
    if (!row_key_check(key, error) || !data_list_open(work, id, true, &list, error) ||
        !find_row(work, id, key, &row, error)) {
        return NULL;
    }
    const Json *cells = row_cells(arena, &list, values);
    if (!check_cells(work, &list, values, cells, error)) {
        return NULL;
    }
    List records = {0};
    row_note_change(arena, &records, &list, key, json_get(row, "values"), cells);
    SqlRows writes = {0};
    row_add_write(work, arena, &writes, &list, key, cells);
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &writes);
    return work_write(work, sql, error) && audit_log_write(work, records, error) &&
                   find_row(work, id, key, &row, error)
               ? row
               : NULL;
}

bool list_row_delete(Work *work, const Json *input, Error *error) {
    DataList list;
    const Json *row = require_row(work, input, true, &list, error);
    if (!row) {
        return false;
    }
    const char *key = json_get_string(row, "key");
    List records = {0};
    row_note_change(work->arena, &records, &list, key, json_get(row, "values"), NULL);
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM ge_list_row WHERE tenant = %s AND list_id = %s AND row_key = %s",
                      work->caller.tenant, list.id, key);
    return work_write(work, sql, error) && audit_log_write(work, records, error);
}
