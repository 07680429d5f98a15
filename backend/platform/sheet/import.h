/* What every import of a spreadsheet has in common. The whole file is checked first, and is written
 * only if it is no dry run and no row is wrong:
 *
 *     Import import;
 *     if (!import_open(&import, work, file, options, &LAYOUT, error)) …
 *     LIST_EACH (const SheetRow, row, import.sheet.rows) { … import_add_problem(…) … }
 *     if (import_writes(&import)) …
 *     *report = import_report(&import);
 *     return import_conclude(&import, error); */
#pragma once

#include "backend/platform/sheet/sheet.h"

/* For the shapes of a route. */
#define IMPORT_QUERY "dryRun?: boolean, encoding?"
#define IMPORT_DATE_QUERY "dateOrder?: 'dayFirst'|'monthFirst'"
#define IMPORT_NUMBER_QUERY "decimalMark?: 'point'|'comma'"

typedef struct Import {
    Work *work;
    Arena *arena;
    const Json *options;
    bool is_dry_run;
    Sheet sheet;
    List problems;
    size_t problem_count; /* also those past the end of that list */
    Error first_error;
} Import;

/* One kind of import. It gives its report also when it fails because rows are wrong. */
typedef bool Importer(Work *work, Bytes file, const Json *options, const Json **report,
                      Error *error);

bool import_open(Import *import, Work *work, Bytes file, const Json *options, const Layout *layout,
                 Error *error);
void import_add_problem(Import *import, int row, int column, const Error *error);
/* False, with a problem, for a row that is too long or holds the error of a formula. */
bool import_check_row(Import *import, const SheetRow *row);
/* The same for an empty cell, and for a long number that the spreadsheet has rounded. */
bool import_check_key(Import *import, const SheetRow *row, int column);
bool import_writes(const Import *import);
/* {valid, dryRun, ignoredColumns, ignoredSheets, errorCount, errors}, the shape SheetReport. */
Json *import_report(Import *import);
/* Fails with `import_invalid` if rows are wrong, and it is no dry run. */
bool import_conclude(const Import *import, Error *error);

/* These raise the errors of keys, and return false. */
bool import_refuse_empty(const Import *import, int column, Error *error);
bool import_refuse_repeated(const char *key, int first_row, Error *error);
bool import_refuse_lost_zeros(const char *key, const char *stored, Error *error);
/* Fails for what is like 1.10101E+17. */
bool import_check_unrounded(const char *key, Error *error);
/* For a key that is new. Fails for what is like “Total”. */
bool import_check_no_total(const char *key, Error *error);
