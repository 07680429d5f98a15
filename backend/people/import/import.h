/* Imports people or departments from a spreadsheet. The whole file is first applied in memory, and
 * is written only if no row is wrong. Whoever is not in the file stays as they are. A column that
 * the file lacks is left alone, and an empty cell clears its value, but never brings back a
 * leaver. */
#pragma once

#include "backend/people/directory/user.h"
#include "backend/people/import/register.h"
#include "backend/people/import/sheet.h"

typedef struct Import {
    Work *work;
    Arena *arena;
    Language language;
    bool is_dry_run;
    bool creates_departments; /* those that people are in, and that do not exist */
    Sheet sheet;
    Register people;
    Register departments;
    Register groups;
    List problems;
    size_t problem_count; /* also those past the end of that list */
} Import;

typedef struct ImportKind {
    Layout layout;
    void (*apply)(Import *import);
} ImportKind;

extern const ImportKind PEOPLE_IMPORT;
extern const ImportKind DEPARTMENT_IMPORT;

/* Locks the organisation and fills the registers. */
bool import_load(Import *import, Error *error);
/* Writes the changes, unless there are problems or it is a dry run. Returns the report. */
Json *import_finish(Import *import, Error *error);

/* For the kinds: */

void import_add_problem(Import *import, int row, int column, const Error *error);
/* The entry that this row is about, which is new if need be. NULL after a problem. */
Entry *import_claim(Import *import, Register *entries, const SheetRow *row, int column,
                    const char *id);
/* Sets `id` from the cell, if the file has that column. */
void import_resolve(Import *import, const Register *entries, const SheetRow *row, int column,
                    const char **id);
void import_check_cycles(Import *import, Register *entries, Hierarchy hierarchy, int column);
/* The department as it will be. */
Department *import_edit_department(Import *import, Entry *entry, int row);
/* The name by which a path finds a department directly under `parent`, which may be NULL. */
const char *import_child_key(Import *import, const char *parent, const char *name);
