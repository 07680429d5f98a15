#include "backend/people/roster/roster.h"

#include <string.h>

#include "backend/people/directory/posts.h"

static const ErrorType ID_CASE_DIFFERS = {
    "csv_id_case_differs",
    ERROR_REFUSED,
    {"“{id}” differs from “{other}” only in letter case.", "“{id}”与“{other}”仅大小写不同。"},
    {"Write it in the same way, or choose another id.", "请使用相同的写法，或换一个标识。"}};

enum {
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
                               .head = row_text(row, "head"),
                               .posts = posts_from_row(roster->arena, row)};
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
    Sql *sql = sql_of(
        arena, "SELECT id, name, parent, head, posts FROM id_department WHERE tenant = %s", tenant);
    user_add_select(sql, tenant);
    sql_statement(sql, "SELECT id, name FROM id_group WHERE tenant = %s", tenant);
    const Result *tables = roster->import.is_dry_run || organisation_lock(roster->work, error)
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
        return import_refuse_lost_zeros(id, padded->id, error);
    }
    return identity_check_new_id(id, error) && import_check_unrounded(id, error) &&
           import_check_no_total(id, error);
}

static bool check_claim(const Register *entries, const char *id, Error *error) {
    const Entry *entry = register_get(entries, id);
    if (entry && entry->row) {
        return import_refuse_repeated(id, entry->row, error);
    }
    return entry || check_new_id(entries, id, error);
}

Entry *roster_claim(Roster *roster, Register *entries, const SheetRow *row, int column,
                    const char *id) {
    if (!import_check_row(&roster->import, row)) {
        return NULL;
    }
    Error error = {.arena = arena_new()};
    Entry *entry = NULL;
    if (string_is_empty(id)) {
        import_refuse_empty(&roster->import, column, &error);
    }
    if (!error.type && check_claim(entries, id, &error)) {
        entry = register_get(entries, id);
        entry = entry ? entry : register_add(entries, id);
        entry->row = row->number;
        list_append(roster->arena, &entries->changed, entry);
    } else {
        import_add_problem(&roster->import, row->number, column, &error);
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
        import_add_problem(&roster->import, row->number, column, &error);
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
            import_add_problem(&roster->import, row, column, &error);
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
