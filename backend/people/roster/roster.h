/* A roster is a spreadsheet of people or departments. The whole file is first applied in memory,
 * and is written only if no row is wrong. Whoever is not in the file stays as they are. A column
 * that the file lacks is left alone, and an empty cell clears its value, but never brings back a
 * leaver. */
#pragma once

#include "backend/people/directory/user.h"
#include "backend/people/roster/register.h"
#include "backend/platform/sheet/import.h"

typedef struct Roster {
    Work *work;
    Arena *arena;
    bool creates_departments; /* those that people are in, and that do not exist */
    Import import;
    Register people;
    Register departments;
    Register groups;
} Roster;

typedef struct RosterKind {
    Layout layout;
    void (*apply)(Roster *roster);
} RosterKind;

extern const RosterKind PEOPLE_ROSTER;
extern const RosterKind DEPARTMENT_ROSTER;

/* `options` is {dryRun?, encoding?, createDepartments?}. */
Importer people_import;
Importer departments_import;

/* For this folder: */

/* Fills the registers, and locks the organisation unless it is a dry run. */
bool roster_load(Roster *roster, Error *error);
/* The entry that this row is about, which is new if need be. NULL after a problem. */
Entry *roster_claim(Roster *roster, Register *entries, const SheetRow *row, int column,
                    const char *id);
/* Sets `id` from the cell, if the file has that column. */
void roster_resolve(Roster *roster, const Register *entries, const SheetRow *row, int column,
                    const char **id);
void roster_check_cycles(Roster *roster, Register *entries, Hierarchy hierarchy, int column);
/* The department as it will be. */
Department *roster_edit_department(Roster *roster, Entry *entry, int row);
/* The name by which a path finds a department directly under `parent`, which may be NULL. */
const char *roster_child_key(Roster *roster, const char *parent, const char *name);
