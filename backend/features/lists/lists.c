#include "backend/features/lists/lists.h"

#include "backend/people/directory/organisation.h"
#include "backend/platform/server/audit_log.h"

static const ErrorType LIST_NOT_FOUND = {
    "list_not_found",
    ERROR_NOT_FOUND,
    {"There is no list “{id}”.", "列表“{id}”不存在。"},
    {"Check the id, or ask an admin to add the list.", "请检查列表标识，或请管理员添加该列表。"}};

static const ErrorType COLUMN_REPEATED = {
    "list_column_repeated",
    ERROR_REFUSED,
    {"Two columns are called “{name}”.", "有两列都叫“{name}”。"},
    {"Give each an id and a name of its own.", "请给每一列使用不同的标识和名称。"}};

static const Text IN_ROW = {"The row “{key}” does not fit the new columns. ",
                            "“{key}”这一行不符合新的列设置。"};

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "l.id"},
    {"name", AS_TEXT, "l.name"},
    {"columns", AS_JSON, "l.list_columns"},
    {"rowCount", AS_INTEGER,
     "(SELECT COUNT(*) FROM ge_list_row r WHERE r.tenant = l.tenant AND r.list_id = l.id)"},
    {0},
};
static const Filter FILTERS[] = {BY_ID_OR_NAME("l"), {0}};

const Listing LIST_OF_LISTS = {
    "ge_list l",           "l.tenant = @",      MEMBERS, FILTERS, .key = "l.id",
    .order = ALPHABETICAL, .has_id = "l.id = ?"};

Json *data_list_fetch(Work *work, const Json *input, Error *error) {
    return listing_find(work, &LIST_OF_LISTS, json_get_string(input, "id"), &LIST_NOT_FOUND, error);
}

bool data_list_refuse(const char *id, Error *error) {
    return error_raise(error, &LIST_NOT_FOUND, PARAMS("id", id));
}

/* The lock is a write, since no other kind reaches the other nodes of a cluster. */
bool data_list_open(Work *work, const char *id, bool locks, DataList *list, Error *error) {
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_new(work->arena);
    if (locks) {
        sql_statement(sql,
                      "UPDATE ge_list SET revision = revision + 1 WHERE tenant = %s AND id = %s",
                      tenant, id);
    }
    size_t found = sql_statement(
        sql, "SELECT name, list_columns FROM ge_list WHERE tenant = %s AND id = %s", tenant, id);
    const Result *results = (locks ? work_write : work_read)(work, sql, error);
    const Row *row = results ? result_row(&results[found]) : NULL;
    *list = row ? (DataList){id, row_text(row, "name"), row_json(work->arena, row, "list_columns")}
                : (DataList){0};
    return row || (results && data_list_refuse(id, error));
}

static Json *read_columns(Arena *arena, const Json *sent, Error *error) {
    Json *columns = json_new_array(arena);
    List used = {0};
    JSON_EACH (column, sent) {
        const char *id = json_get_string(column, "id");
        const char *name = json_get_string(column, "name");
        name = string_is_empty(name) ? id : name;
        if (strings_contain(used, id) || strings_contain(used, name)) {
            error_raise(error, &COLUMN_REPEATED,
                        PARAMS("name", strings_contain(used, id) ? id : name));
            return NULL;
        }
        list_append(arena, &used, id);
        list_append(arena, &used, name);
        Json *kept =
            params_to_json(arena, PARAMS("id", id, "type", json_get_string(column, "type")));
        if (name != id) {
            json_put_string(arena, kept, "name", name);
        }
        json_append(arena, columns, kept);
    }
    return columns;
}

static bool had_type(const Json *columns, const Json *column) {
    JSON_EACH (earlier, columns) {
        if (string_equals(json_get_string(earlier, "id"), json_get_string(column, "id"))) {
            return column_is(earlier, json_get_string(column, "type"));
        }
    }
    return false;
}

static bool refit_row(Work *work, Arena *arena, const DataList *before, const DataList *list,
                      const Row *row, SqlRows *writes, Error *error) {
    const char *key = row_text(row, "row_key");
    const Json *stored = row_json(arena, row, "cells");
    const Json *cells = row_cells(arena, list, stored);
    JSON_EACH (column, list->columns) {
        const Json *cell = json_get(cells, json_get_string(column, "id"));
        if (cell && !had_type(before->columns, column) &&
            (!cell_check(column, cell, error) ||
             (column_is(column, "person") &&
              !organisation_require_user(work, json_string(cell), error)))) {
            error_add_context(error, IN_ROW, PARAMS("key", key));
            return false;
        }
    }
    if (json_count(cells) != json_count(stored) ||
        !string_equals(row_label_of(list, key, cells), row_text(row, "label"))) {
        row_add_write(work, arena, writes, list, key, cells);
    }
    return true;
}

/* Drops the values of columns that have gone, checks those whose type is new, and renews labels. */
static bool refit_rows(Work *work, const DataList *before, const DataList *list, Error *error) {
    bool is_well = true;
    for (const char *after = ""; after && is_well;) {
        Arena *arena = arena_new();
        Sql *sql = sql_of(arena,
                          "SELECT row_key, label, cells FROM ge_list_row WHERE tenant = %s"
                          " AND list_id = %s AND row_key > %s ORDER BY row_key LIMIT %d",
                          work->caller.tenant, list->id, after, ROWS_AT_ONCE);
        const Result *result = work_write(work, sql, error);
        SqlRows writes = {0};
        is_well = result;
        after = NULL;
        LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
            is_well = is_well && refit_row(work, arena, before, list, row, &writes, error);
        }
        if (is_well && result->rows.count == ROWS_AT_ONCE) {
            after = arena_copy_string(work->arena, row_text(list_last(result->rows), "row_key"));
        }
        sql = sql_new(arena);
        sql_append_rows(sql, &writes);
        is_well = is_well && (!writes.values || work_write(work, sql, error));
        arena_free(arena);
    }
    return is_well;
}

static Json *describe(Arena *arena, const DataList *list) {
    Json *described = params_to_json(arena, PARAMS("name", list->name));
    json_put_copy(arena, described, "columns", list->columns);
    return described;
}

Json *data_list_save(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    DataList list = {json_get_string(input, "id"), json_get_string(input, "name"),
                     read_columns(arena, json_get(input, "columns"), error)};
    Sql *lock =
        sql_of(arena,
               "INSERT INTO ge_list (tenant, id, name, list_columns, revision)"
               " VALUES (%s, %s, '', '[]', 0) ON DUPLICATE KEY UPDATE revision = revision + 1",
               tenant, list.id);
    DataList before;
    if (!list.columns || !identity_check_id(list.id, error) || !work_write(work, lock, error) ||
        !data_list_open(work, list.id, false, &before, error)) {
        return NULL;
    }
    bool is_new = !*before.name;
    const Json *changes =
        changes_between(arena, is_new ? NULL : describe(arena, &before), describe(arena, &list));
    Sql *sql = sql_of(
        arena, "UPDATE ge_list SET name = %s, list_columns = %s WHERE tenant = %s AND id = %s",
        list.name, json_print(arena, list.columns), tenant, list.id);
    bool is_saved =
        !changes ||
        (work_write(work, sql, error) &&
         (!json_get(changes, "columns") || refit_rows(work, &before, &list, error)) &&
         audit_log_add(work, is_new ? "list.created" : "list.changed", list.id, changes, error));
    return is_saved ? data_list_fetch(work, input, error) : NULL;
}

bool data_list_delete(Work *work, const Json *input, Error *error) {
    const char *tenant = work->caller.tenant;
    const char *id = json_get_string(input, "id");
    Sql *sql = sql_of(work->arena, "DELETE FROM ge_list_row WHERE tenant = %s AND list_id = %s",
                      tenant, id);
    sql_statement(sql, "DELETE FROM ge_list WHERE tenant = %s AND id = %s", tenant, id);
    DataList list;
    return data_list_open(work, id, true, &list, error) && work_write(work, sql, error) &&
           audit_log_add(work, "list.deleted", id, describe(work->arena, &list), error);
}
