/* What a row of a file of departments means. */
#include "backend/people/roster/roster.h"
#include "backend/platform/shape/fields.h"

enum {
    NAME,
    ID,
    PARENT,
    HEAD,
    COLUMN_COUNT
};

static const char *const HEADINGS[COLUMN_COUNT + 1] = {
    [NAME] = "name department departmentname 名称 部门 部门名称",
    [ID] = "id code departmentid departmentcode 编号 编码 标识 部门编号 部门编码 部门id",
    [PARENT] = "parent parentid parentdepartment 上级 上级部门 父部门 上级部门编号 上级部门id",
    [HEAD] = "head headid departmenthead manager leader 负责人 部门负责人 主管 部门主管",
};

/* With no id, a row is about the department of that name, or else a new one with it for an id. */
static Entry *read_identity(Roster *roster, const SheetRow *row) {
    const char *id = row->cells[ID];
    const char *name = NULL;
    Error error = {.arena = roster->arena};
    const char *heading = roster->import.sheet.headings[NAME];
    bool is_named = field_text(params_to_json(roster->arena, PARAMS(heading, row->cells[NAME])),
                               heading, REQUIRED, IDENTITY_NAME_MAX, &name, &error);
    if (is_named && string_is_empty(id)) {
        const Entry *namesake = register_find(&roster->departments, name, &error);
        is_named = namesake || error.type == &DEPARTMENT_UNKNOWN;
        id = namesake ? namesake->id : name;
    }
    if (!is_named) {
        import_add_problem(&roster->import, row->number, NAME, &error);
        return NULL;
    }
    Entry *entry = roster_claim(roster, &roster->departments, row,
                                string_is_empty(row->cells[ID]) ? NAME : ID, id);
    if (entry) {
        roster_edit_department(roster, entry, row->number)->name = name;
        register_name(&roster->departments, name, entry);
    }
    return entry;
}

static void apply(Roster *roster) {
    List rows = roster->import.sheet.rows;
    Entry **entries = ARENA_ARRAY(roster->arena, Entry *, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        entries[i] = read_identity(roster, rows.items[i]);
    }
    for (size_t i = 0; i < rows.count; i++) {
        if (entries[i]) {
            Department *department = entries[i]->after;
            roster_resolve(roster, &roster->departments, rows.items[i], PARENT,
                           &department->parent);
            roster_resolve(roster, &roster->people, rows.items[i], HEAD, &department->head);
            entries[i]->above = department->parent;
        }
    }
    roster_check_cycles(roster, &roster->departments, HIERARCHY_DEPARTMENTS, PARENT);
}

const RosterKind DEPARTMENT_ROSTER = {
    {HEADINGS, {"Id,Name,Parent,Head", "部门编号,部门名称,上级部门,负责人"}}, apply};
