#include "backend/people/roster/roster.h"

#include <string.h>

static const ErrorType ROW_TOO_LONG = {
    "csv_row_too_long",
    ERROR_REFUSED,
    {"This row has more cells than the header.", "该行的单元格比表头多。"},
    {"Put a value that holds the separator in quotation marks.", "含有分隔符的值请加上引号。"}};

static const ErrorType ROW_REPEATED = {
    "csv_row_repeated",
    ERROR_REFUSED,
    {"“{id}” is already in row {first}.", "“{id}”已出现在第 {first} 行。"},
    {"Remove one of the rows, or give each an id of its own.",
     "请删除其中一行，或使用不同的标识。"}};

static const ErrorType ID_ROUNDED = {
    "csv_id_rounded",
    ERROR_REFUSED,
    {"The spreadsheet has rounded a long number to “{id}”.", "表格软件把一个长数字变成了“{id}”。"},
    {"Format the column as text, and enter it again.", "请将该列设为文本格式后重新输入。"}};

static const ErrorType ID_CASE_DIFFERS = {
    "csv_id_case_differs",
    ERROR_REFUSED,
    {"“{id}” differs from “{other}” only in letter case.", "“{id}”与“{other}”仅大小写不同。"},
    {"Write it in the same way, or choose another id.", "请使用相同的写法，或换一个标识。"}};

static const ErrorType ID_ZEROS_LOST = {
    "csv_id_zeros_lost",
    ERROR_REFUSED,
    {"“{id}” looks like “{other}” without its leading zeros.",
     "“{id}”像是丢失了开头的 0 的“{other}”。"},
    {"Format the column as text, and enter it again.", "请将该列设为文本格式后重新输入。"}};

static const ErrorType FORMULA_FAILED = {
    "csv_formula_failed",
    ERROR_REFUSED,
    {"The cell holds “{value}”, the error of a formula.", "该单元格是公式的错误值“{value}”。"},
    {"Mend the formula, or type the value.", "请修正公式，或直接填写内容。"}};

static const ErrorType CELL_EMPTY = {
    "csv_cell_empty",
    ERROR_REFUSED,
    {"The cell under “{column}” is empty.", "“{column}”列的单元格为空。"},
    {"Fill it in, or remove the row.", "请填写，或删除该行。"}};

enum {
    PROBLEMS_MAX = 1000,
    CYCLE_SHOWN_MAX = 20,
    PADDED_ID_MAX = 20,
};

const char *roster_child_key(Roster *roster, const char *parent, const char *name) {
    return arena_printf(roster->arena, "%s\n%s", parent ? parent : "", name);
}

static void add_department(Roster *roster, const Row *row) {
    Department *department = ARENA_NEW(roster->arena, Department);
    *department = (Department){.id = row_text(row, "id"),
                               .name = row_text(row, "name"),
                               .parent = row_text(row, "parent"),
                               .head = row_text(row, "head")};
    Entry *entry = register_add(&roster->departments, department->id);
    entry->before = department;
    entry->above = department->parent;
    register_name(&roster->departments, department->name, entry);
    register_name(&roster->departments,
                  roster_child_key(roster, department->parent, department->name), entry);
}

static void add_person(Roster *roster, const Row *row) {
    const User *user = user_from_row(roster->arena, row);
    Entry *entry = register_add(&roster->people, user->person.id);
    entry->before = user;
    entry->above = user->person.manager;
    register_name(&roster->people, user->person.name, entry);
    register_name(&roster->people, user->email, entry);
}

static void add_group(Roster *roster, const Row *row) {
    register_name(&roster->groups, row_text(row, "name"),
                  register_add(&roster->groups, row_text(row, "id")));
}

bool roster_load(Roster *roster, Error *error) {
    static void (*const ADDERS[])(Roster *, const Row *) = {add_department, add_person, add_group};
    Arena *arena = roster->arena;
    const char *tenant = roster->work->caller.tenant;
    Sql *sql =
        sql_of(arena, "SELECT id, name, parent, head FROM id_department WHERE tenant = %s", tenant);
    user_add_select(sql, tenant);
    sql_statement(sql, "SELECT id, name FROM id_group WHERE tenant = %s", tenant);
    const Result *tables = roster->is_dry_run || organisation_lock(roster->work, error)
                               ? work_read(roster->work, sql, error)
                               : NULL;
    roster->departments = register_new(arena, &DEPARTMENT_UNKNOWN);
    roster->people = register_new(arena, &USER_UNKNOWN);
    roster->groups = register_new(arena, &USER_UNKNOWN);
    for (size_t i = 0; tables && i < G_N_ELEMENTS(ADDERS); i++) {
        LIST_EACH (const Row, row, tables[i].rows) {
            ADDERS[i](roster, row);
        }
    }
    return tables;
}

void roster_add_problem(Roster *roster, int row, int column, const Error *error) {
    if (roster->problem_count++ < PROBLEMS_MAX) {
        /* People know the cell by its heading, not by the API's name for the field. */
        Error empty = {.arena = roster->arena};
        if (error_is(error, "field_missing") && roster->sheet.headings[column]) {
            error_raise(&empty, &CELL_EMPTY, PARAMS("column", roster->sheet.headings[column]));
            error = &empty;
        }
        Json *problem = error_to_json(roster->arena, error, roster->work->language);
        json_put_integer(roster->arena, problem, "row", row);
        json_put_string(roster->arena, problem, "column", roster->sheet.headings[column]);
        list_append(roster->arena, &roster->problems, problem);
    }
}

/* As in 1.10101E+17. */
static bool is_rounded_number(const char *id) {
    return g_ascii_isdigit(*id) && g_regex_match_simple("^\\d([.,]\\d+)?E\\+\\d+$", id, 0, 0);
}

/* A spreadsheet that opens a file turns 007 into 7. */
static const Entry *find_with_leading_zeros(const Register *entries, const char *id) {
    bool is_number = !id[strspn(id, "0123456789")];
    g_autoptr(GString) padded = g_string_new(id);
    while (is_number && padded->len < PADDED_ID_MAX) {
        const Entry *entry = register_get(entries, g_string_prepend_c(padded, '0')->str);
        if (entry && entry->before) {
            return entry;
        }
    }
    return NULL;
}

static bool check_new_id(const Register *entries, const char *id, Error *error) {
    const Entry *similar = register_find(entries, id, error);
    if (similar && g_ascii_strcasecmp(similar->id, id) == 0) {
        return error_raise(error, &ID_CASE_DIFFERS, PARAMS("id", id, "other", similar->id));
    }
    const Entry *padded = find_with_leading_zeros(entries, id);
    if (padded) {
        return error_raise(error, &ID_ZEROS_LOST, PARAMS("id", id, "other", padded->id));
    }
    return identity_check_id(id, error) &&
           (!is_rounded_number(id) || error_raise(error, &ID_ROUNDED, PARAMS("id", id)));
}

static bool check_claim(const Register *entries, const SheetRow *row, const char *id,
                        Error *error) {
    const Entry *entry = register_get(entries, id);
    if (row->is_too_long) {
        return error_raise(error, &ROW_TOO_LONG, NULL);
    }
    if (entry && entry->row) {
        return error_raise(error, &ROW_REPEATED,
                           PARAMS("id", id, "first", arena_printf(error->arena, "%d", entry->row)));
    }
    return entry || check_new_id(entries, id, error);
}

/* A look-up that found nothing would otherwise become somebody's name, group or department. */
static bool check_formulas(Roster *roster, const SheetRow *row) {
    const char *const *failures =
        PARAMS("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!");
    for (int column = 0; column < (int)G_N_ELEMENTS(row->cells); column++) {
        if (row->cells[column] && g_strv_contains(failures, row->cells[column])) {
            Error error = {.arena = roster->arena};
            error_raise(&error, &FORMULA_FAILED, PARAMS("value", row->cells[column]));
            roster_add_problem(roster, row->number, column, &error);
            return false;
        }
    }
    return true;
}

Entry *roster_claim(Roster *roster, Register *entries, const SheetRow *row, int column,
                    const char *id) {
    if (!check_formulas(roster, row)) {
        return NULL;
    }
    Error error = {.arena = arena_new()};
    Entry *entry = NULL;
    if (string_is_empty(id)) {
        error_raise(&error, &CELL_EMPTY, PARAMS("column", roster->sheet.headings[column]));
    }
    if (!error.type && check_claim(entries, row, id, &error)) {
        entry = register_get(entries, id);
        entry = entry ? entry : register_add(entries, id);
        entry->row = row->number;
        list_append(roster->arena, &entries->changed, entry);
    } else {
        roster_add_problem(roster, row->number, column, &error);
    }
    arena_free(error.arena);
    return entry;
}

void roster_resolve(Roster *roster, const Register *entries, const SheetRow *row, int column,
                    const char **id) {
    const char *cell = row->cells[column];
    Error error = {.arena = roster->arena};
    const Entry *entry = string_is_empty(cell) ? NULL : register_find(entries, cell, &error);
    if (error.type) {
        roster_add_problem(roster, row->number, column, &error);
    }
    if (cell) {
        *id = entry ? entry->id : NULL;
    }
}

void roster_check_cycles(Roster *roster, Register *entries, Hierarchy hierarchy, int column) {
    LIST_EACH (Entry, entry, entries->changed) {
        List path = register_find_cycle(entries, entry);
        int row = 0;
        LIST_EACH (const char, id, path) {
            row = MAX(row, register_get(entries, id)->row);
        }
        if (path.count > CYCLE_SHOWN_MAX) {
            path.count = CYCLE_SHOWN_MAX - 1;
            list_append(roster->arena, &path, "…");
        }
        if (path.count) {
            Error error = {.arena = roster->arena};
            hierarchy_refuse_cycle(hierarchy, path, &error);
            roster_add_problem(roster, row, column, &error);
        }
    }
}

Department *roster_edit_department(Roster *roster, Entry *entry, int row) {
    if (!entry->after) {
        Department *department = entry->after = ARENA_NEW(roster->arena, Department);
        *department =
            entry->before ? *(const Department *)entry->before : (Department){.id = entry->id};
    }
    if (!entry->row) {
        entry->row = row;
        list_append(roster->arena, &roster->departments.changed, entry);
    }
    return entry->after;
}
