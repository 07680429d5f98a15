/* The workbook, as LibreOffice reads it. */
#include <string.h>

#include "backend/platform/support/workbook_writer.h"
#include "tests/backend/features/records/claims.h"

/* As flat OpenDocument, which says of each cell its type, its value and any formula. */
static const char *opened_by_libreoffice(Response workbook) {
    const char *folder = temporary_folder();
    const char *path = TEXT("%s/records.xlsx", folder);
    cr_assert(g_file_set_contents(path, workbook.body, (gssize)workbook.length, NULL));
    const char *const *command =
        PARAMS("soffice", TEXT("-env:UserInstallation=file://%s/profile", folder), "--headless",
               "--convert-to", "fods", "--outdir", folder, path);
    char *text = NULL;
    cr_assert(
        g_spawn_sync(NULL, (char **)command, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                     NULL, NULL, NULL, NULL, NULL, NULL),
        "soffice is missing: run scripts/setup test");
    cr_assert(g_file_get_contents(TEXT("%s/records.fods", folder), &text, NULL, NULL));
    return arena_own(test_arena(), text, g_free);
}

Test(record_export, libreoffice_finds_numbers_dates_and_chinese_and_no_formula) {
    Site *site = claims_open("hiddenFromReaders=salary,lines.cost");
    grant(site, "{'readers': {'users': ['reader']}}");
    expect_status(http_patch(site->admin, "/calendar", "{'timeZone': 'Asia/Shanghai'}"), 200);
    Json *claim =
        claims(site, "li", "=1+1",
               "'reason': '=SUM(1;2) 去上海', 'amount': 1234.56, 'day': '2026-02-28', 'kind': 't',"
               " 'at': '2026-01-31T23:30:00Z', 'urgent': true, 'salary': 7319.25,"
               " 'lines': [{'item': '@墨盒', 'cost': 4815.75}, {'item': '<r>007</r>'}]");
    does(site, does(site, claim, "boss", "approve", NULL), "last", "approve", NULL);
    claims(site, "wu", "exact", "'amount': 12345678901234567.89, 'day': '2026-03-31T10:00:00Z'");
    claims(site, "wu", "left out", "'amount': 1");

    Response workbook = http_get(person(site, "reader"), RECORDS ".xlsx?where=amount%3E1");
    expect_status(workbook, 200);
    const char *sheets = opened_by_libreoffice(workbook);
    for (const char *const *part =
             PARAMS("office:value-type=\"float\" office:value=\"1234.56\"",
                    "office:date-value=\"2026-02-28\"", "office:date-value=\"2026-02-01T07:30:00\"",
                    "<text:p>=SUM(1;2) 去上海</text:p>", "<text:p>=1+1</text:p>",
                    "<text:p>差旅费</text:p>", "<text:p>李雷</text:p>", "<text:p>销售部</text:p>",
                    "<text:p>事由</text:p>", "<text:p>12345678901234567.89</text:p>",
                    "table:name=\"明细 Lines\"", "<text:p>@墨盒</text:p>",
                    "<text:p>&lt;r&gt;007&lt;/r&gt;</text:p>", "table:name=\"Approvals\"",
                    "<text:p>boss</text:p>", "office:date-value=\"2026-03-31\"");
         *part; part++) {
        cr_expect(strstr(sheets, *part), "The workbook lacks %s", *part);
    }
    cr_expect(strstr(strstr(sheets, "table:name=\"明细 Lines\""), "<text:p>Completed</text:p>"));
    /* LibreOffice itself writes a truth value as a formula. */
    cr_expect(!g_regex_match_simple("table:formula=\"(?!of:=(TRUE|FALSE)\\(\\))", sheets, 0, 0));
    for (const char *const *part = PARAMS("7319.25", "14638.5", "4815.75", "left out"); *part;
         part++) {
        cr_expect(!strstr(sheets, *part), "The workbook has %s", *part);
    }
    expect_json(fetched(site->admin, "/audit-log?limit=1"),
                "{'items': [{'actor': 'reader', 'details': {'requests': 2}}]}");
}

Test(record_export, a_sheet_that_no_spreadsheet_would_open_is_refused) {
    Error error = {.arena = arena_new()};
    WorkbookWriter *workbook = workbook_begin(error.arena, &error);
    SheetWriter *sheet = workbook_add_sheet(workbook, "Rows", &error);
    for (int row = 0; row < 1048576; row++) {
        sheet_end_row(sheet);
    }
    cr_expect(workbook_check(workbook, &error));
    sheet_end_row(sheet);
    cr_expect(!workbook_check(workbook, &error) && error_is(&error, "export_too_large"));
    arena_free(error.arena);
}

Test(record_export, a_missing_folder_is_named) {
    Error error = {.arena = test_arena()};
    g_setenv("TMPDIR", TEXT("%s/gone", temporary_folder()), true);
    cr_assert(!workbook_begin(error.arena, &error) && error_is(&error, "export_failed"));
    cr_expect(strstr(error.message.english, "/gone"));
}
