/* Spreadsheets of a list's rows, and workbooks for each kind of import. */
#include <string.h>
#include <zip.h>

#include "tests/backend/features/lists/suppliers.h"

#define IMPORT "/lists/suppliers/import"

static Site *open_with_list(void) {
    Site *site = site_open();
    site_user(site, "wang", "{'name': '王芳'}");
    suppliers_add(site);
    return site;
}

static Response send_csv(Site *site, const char *path, const char *text) {
    return http_send(site->admin, "POST", path, "text/csv", text, strlen(text));
}

static const char *cells_of(Site *site, const char *key) {
    const Json *row = fetched(site->admin, TEXT("/lists/suppliers/rows/%s", key));
    return g_strdelimit(json_print(test_arena(), json_get(row, "values")), "\"", '\'');
}

Test(sheets, rows_are_added_and_changed_after_a_dry_run) {
    Site *site = open_with_list();
    const char *file =
        "Our suppliers\n\n编号,名称,Price,Since,Checked,Buyer,Note\n"
        "007,华为,\"¥1,234.50\",1965/3/1,是,王芳,x\nS2,Bolt,(5),13.10.2026,no,wang,\n";
    expect_json(expect_status(send_csv(site, IMPORT "?dryRun=true", file), 200),
                "{'valid': true, 'created': 2, 'ignoredColumns': ['Note']}");
    expect_error(send_csv(site, IMPORT "?dryrun=true", file), 400, "field_unknown");
    expect_text(listed(site->admin, "/lists/suppliers/rows", "key"), "");
    expect_status(send_csv(site, IMPORT, file), 200);
    expect_text(
        cells_of(site, "007"),
        "{'name':'华为','price':1234.50,'since':'1965-03-01','checked':true,'buyer':'wang'}");
    expect_json(send_csv(site, IMPORT, file).json, "{'created': 0, 'changed': 0, 'unchanged': 2}");
    expect_json(
        send_csv(site, IMPORT, "Key;Price;Buyer\nS2;1.234,5;\n").json,
        "{'changed': 1, 'changes': [{'row': 2, 'values': {'price': {'from': -5, 'to': 1234.5}}}]}");
    expect_text(cells_of(site, "S2"),
                "{'name':'Bolt','price':1234.5,'since':'2026-10-13','checked':false}");
}

Test(sheets, a_remark_tells_two_columns_apart) {
    Site *site = site_open();
    expect_status(http_put(site->admin, "/lists/suppliers",
                           "{'name': 'Goods', 'columns': ["
                           "{'id': 'gross', 'name': '单价（含税）', 'type': 'number'},"
                           "{'id': 'net', 'name': '单价（不含税）', 'type': 'number'},"
                           "{'id': 'since', 'name': 'From (day)', 'type': 'date'}]}"),
                  200);
    expect_status(send_csv(site, IMPORT, "Key,单价(不含税),From\nA,100,1-Oct-85"), 200);
    expect_text(cells_of(site, "A"), "{'net':100,'since':'1985-10-01'}");
    expect_status(send_csv(site, IMPORT, "Key,单价（含税）,单价（不含税）\nB,113,100"), 200);
    expect_text(cells_of(site, "B"), "{'gross':113,'net':100}");
    expect_json(send_csv(site, IMPORT, "Key,单价\nC,1").json, "{'ignoredColumns': ['单价']}");
}

Test(sheets, every_wrong_row_is_named_and_nothing_changes) {
    Site *site = open_with_list();
    supplier_put(site, "007", "{}");
    GString *file =
        g_string_append(arena_string_buffer(test_arena()), "Key;Price;Since;Checked;Buyer\n");
    for (int row = 0; row < 600; row++) {
        g_string_append_printf(file, "K%d;1\n", row);
    }
    g_string_append(
        file, "K0\n7\n1.1E+17\n;1\nA;1.234\nB;ten\nC;;1/2/2026;maybe;nobody\nD;#N/A\nTotal;601\n");
    expect_json(
        expect_error(send_csv(site, IMPORT, file->str), 422, "import_invalid"),
        "{'errors': [{'row': 602, 'code': 'csv_row_repeated'}, {'code': 'csv_id_zeros_lost'},"
        " {'code': 'csv_id_rounded'}, {'code': 'csv_cell_empty'},"
        " {'code': 'sheet_number_invalid', 'column': 'Price'}, {'code': 'sheet_number_invalid'},"
        " {'row': 608, 'code': 'sheet_date_invalid'}, {'code': 'field_invalid'},"
        " {'code': 'user_unknown'}, {'code': 'csv_formula_failed'}, {'code': 'csv_total_row'}]}");
    expect_text(listed(site->admin, "/lists/suppliers/rows", "key"), "007");
    expect_status(send_csv(site, IMPORT "?decimalMark=comma&dateOrder=monthFirst",
                           "Key;Price;Since\nA;1.234;1/2/2026"),
                  200);
    expect_text(cells_of(site, "A"), "{'price':1234,'since':'2026-01-02'}");
    expect_json(expect_status(send_csv(site, "/calendar/import",
                                       "Date,Type\nx,off\n2026-10-01,off\n2026-10-02,y"),
                              422),
                "{'errors': [{'row': 2}, {'row': 4}]}");
}

Test(sheets, grants_are_booked_all_or_none) {
    Site *site = open_with_list();
    site_user(site, "007", NULL);
    expect_status(http_put(site->admin, "/ledgers/leave", "{'name': 'Leave'}"), 200);
    const char *file = "账户,天数,备注\nwang,-1,\n王芳,1.05E+01,2027\nP-1,\"1,000\",\n";
    expect_json(
        expect_status(send_csv(site, "/ledgers/leave/import?dryRun=true", file), 200),
        "{'count': 3, 'total': 1009.5, 'entries': [{}, {'account': 'wang', 'isUnknown': false}, {'isUnknown': true}]}");
    expect_json(
        expect_error(send_csv(site, "/ledgers/leave/import",
                              "Account,Amount\nwang,5\nwang,-6\n7,1\nP,0.0000001\nP,\n合 计,1\n"),
                     422, "import_invalid"),
        "{'errors': [{'row': 3, 'code': 'balance_insufficient'}, {'code': 'csv_id_zeros_lost'},"
        " {'code': 'field_invalid'}, {'code': 'csv_cell_empty'}, {'code': 'csv_total_row'}]}");
    expect_error(send_csv(site, "/ledgers/leave/import", "Account,Colour\nwang,5"), 422,
                 "csv_header_missing");
    expect_text(listed(site->admin, "/ledgers/leave/accounts", "account"), "");
    expect_status(send_csv(site, "/ledgers/leave/import", file), 200);
    expect_json(
        fetched(site->admin, "/ledgers/leave/accounts"),
        "{'items': [{'account': 'P-1', 'available': 1000}, {'account': 'wang', 'available': 9.5}]}");
}

#define RELATION(id, type, target)                                                                 \
    "<Relationship Id='" id "' Type='http://example.com/" type "' Target='" target "'/>"
#define TEXT_CELL(at, text) "<c r='" at "' t='inlineStr'><is><t>" text "</t></is></c>"

/* `sheet` is the second, which was open. Its styles are plain, a built-in date, a Chinese date, a
 * code of three digits, and a number with a unit. */
static Response send_workbook(Site *site, const char *path, const char *settings,
                              const char *sheet) {
    const char *const *parts = PARAMS(
        "xl/_rels/workbook.xml.rels",
        ("<Relationships>" RELATION("a", "worksheet", "sheets/a.xml")
             RELATION("b", "worksheet", "/xl/b.xml") RELATION("c", "styles", "styles.xml")
                 RELATION("d", "sharedStrings", "strings.xml") "</Relationships>"),
        "xl/workbook.xml",
        TEXT(
            "<workbook xmlns:r='urn:r'><workbookPr %s/><bookViews><workbookView activeTab='1'/></bookViews><sheets>"
            "<sheet name='R&amp;D' r:id='a'/><sheet name='New' r:id='b'/><sheet name='Old' state='hidden' r:id='a'/>"
            "</sheets></workbook>",
            settings),
        "xl/styles.xml",
        ("<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[$-804]yyyy&quot;年&quot;m&quot;月&quot;'/>"
         "<numFmt numFmtId='165' formatCode='000'/><numFmt numFmtId='166' formatCode='0&quot; days&quot;;[Red]0'/></numFmts>"
         "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/>"
         "<xf numFmtId='164'/><xf numFmtId='165'/><xf numFmtId='166'/></cellXfs></styleSheet>"),
        "xl/strings.xml",
        "<sst><si><t>Key</t></si><si><r><t>A, \"B\"</t></r><r><t> &amp;_x000A_华为</t></r><rPh><t>hua</t></rPh></si></sst>",
        "xl/sheets/a.xml",
        "<worksheet><sheetData><row>" TEXT_CELL("A1", "Key") "</row></sheetData></worksheet>",
        "xl/b.xml", sheet);
    const char *name = TEXT("%s/book.xlsx", temporary_folder());
    zip_t *zip = zip_open(name, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; *parts; parts += 2) {
        zip_file_add(zip, parts[0], zip_source_buffer(zip, parts[1], strlen(parts[1]), 0), 0);
    }
    cr_assert_eq(zip_close(zip), 0);
    g_autofree char *bytes = NULL;
    gsize length = 0;
    cr_assert(g_file_get_contents(name, &bytes, &length, NULL));
    return http_send(site->admin, "POST", path, NULL, bytes, length);
}

#define SHEET(rows, more) "<worksheet><sheetData>" rows "</sheetData>" more "</worksheet>"
#define HEADER                                                                                     \
    "<row r='3'><c r='B3' t='s'><v>0</v></c>" TEXT_CELL("C3", "名称") TEXT_CELL("D3", "price")     \
        TEXT_CELL("E3", "since") TEXT_CELL("F3", "checked") TEXT_CELL("G3", "buyer") "</row>"

Test(sheets, a_workbook_gives_what_its_cells_show) {
    Site *site = open_with_list();
    const char *sheet = SHEET(
        HEADER
        "<row r='4'><c r='B4' s='3'><v>7</v></c><c t='s'><v>1</v></c><c><f>0.1+0.2</f><v>0.30000000000000004</v></c>"
        "<c s='1'><v>46296</v></c><c t='b'><v>1</v></c>" TEXT_CELL("G4", "王芳") TEXT_CELL(
            "J4",
            "a note") "</row>"
                      "<row><c r='B5'><v>12</v></c><c t='str'><f>\"\"</f><v></v></c><c s='4'><v>1.234</v></c><c s='2'><v>23802.5</v></c></row>",
        "<mergeCells><mergeCell ref='G4:G5'/></mergeCells>");
    expect_json(expect_status(send_workbook(site, IMPORT, "", sheet), 200),
                "{'created': 2, 'ignoredSheets': ['R&D']}");
    expect_text(
        cells_of(site, "007"),
        "{'name':'A, \\'B\\' &\\n华为','price':0.3,'since':'2026-10-01','checked':true,'buyer':'wang'}");
    expect_text(cells_of(site, "12"), "{'price':1.234,'since':'1965-03-01','buyer':'wang'}");
    expect_status(send_workbook(site, IMPORT, "date1904='1'", sheet), 200);
    expect_text(cells_of(site, "12"), "{'price':1.234,'since':'1969-03-02','buyer':'wang'}");
}

Test(sheets, a_workbook_that_has_lost_something_is_refused) {
    Site *site = open_with_list();
    const char *sheet =
        SHEET(HEADER "<row r='7'><c r='B7'><v>110101199003074000</v></c></row>"
                     "<row>" TEXT_CELL("B8", "a") "<c t='e'><v>#REF!</v></c></row><row>" TEXT_CELL(
                         "B9", "b") "<c><f>1+1</f></c></row>",
              "");
    expect_json(
        expect_status(send_workbook(site, IMPORT "?dryRun=true", "", sheet), 200),
        "{'valid': false, 'errors': [{'row': 7, 'code': 'csv_id_rounded'},"
        " {'row': 8, 'code': 'csv_formula_failed'}, {'row': 9, 'code': 'csv_formula_failed'}]}");
    for (const char *const *broken =
             PARAMS("<worksheet><sheetData>" HEADER, "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>");
         *broken; broken++) {
        expect_error(send_workbook(site, IMPORT, "", *broken), 422, "workbook_unreadable");
    }
    expect_error(send_csv(site, IMPORT, "\xD0\xCF\x11\xE0"), 422, "workbook_unreadable");
    g_autofree char *endless = g_strnfill(300000, 'a');
    expect_error(send_workbook(site, IMPORT, "", TEXT("<a>%s</a>", endless)), 413,
                 "workbook_too_large");
}

Test(sheets, people_departments_and_holidays_come_from_workbooks_too) {
    Site *site = site_open();
    const char *sheet =
        SHEET("<row>" TEXT_CELL("A1", "Id") TEXT_CELL(
                  "B1", "Name") "</row><row><c s='3'><v>7</v></c>" TEXT_CELL("B2", "赵六") "</row>",
              "");
    expect_status(send_workbook(site, "/users/import", "", sheet), 200);
    expect_json(fetched(site->admin, "/users/007"), "{'name': '赵六'}");
    expect_status(send_workbook(site, "/departments/import", "", sheet), 200);
    expect_json(fetched(site->admin, "/departments/007"), "{'name': '赵六'}");
    expect_status(
        send_workbook(
            site, "/calendar/import", "",
            SHEET("<row>" TEXT_CELL("A1", "日期") "</row><row><c s='1'><v>46296</v></c></row>",
                  "")),
        200);
    expect_json(fetched(site->admin, "/calendar"), "{'days': {'2026-10-01': 'off'}}");
}
