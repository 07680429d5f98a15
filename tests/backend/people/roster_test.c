#include <string.h>

#include "tests/backend/harness/harness.h"

static const char PEOPLE[] = "Id,Name,Email,Department,Manager,Groups,Roles,Head,Status\n"
                             "li,李雷,li@example.com,总部/销售部,wang,\"sales, buyers\",,,active\n"
                             "wang,\"Wang, \"\"Boss\"\"\",,总部/销售部,,,designer;auditor,yes,\n"
                             "007,赵六,,总部,李雷,,,no,left\n";

static const char PEOPLE_AS_STORED[] =
    "{'items': [{'id': '007', 'name': '赵六', 'department': '总部', 'manager': 'li', 'hasLeft': true},"
    " {'id': 'admin'}, {'id': 'li', 'name': '李雷', 'email': 'li@example.com', 'manager': 'wang',"
    "  'department': '总部/销售部', 'groups': ['buyers', 'sales'], 'hasLeft': false},"
    " {'id': 'wang', 'name': 'Wang, \\'Boss\\'', 'roles': ['designer', 'auditor']}]}";

static Response send_csv(Site *site, const char *path, const char *text) {
    return http_send(site->admin, "POST", path, "text/csv", text, strlen(text));
}

static Response import_people(Site *site, const char *text) {
    return send_csv(site, "/users/import?createDepartments=true", text);
}

static void expect_people_stored(Site *site) {
    expect_json(http_get(site->admin, "/users").json, PEOPLE_AS_STORED);
    expect_json(http_get(site->admin, "/departments").json,
                "{'items': [{'name': '总部', 'head': null},"
                " {'name': '销售部', 'parent': '总部', 'head': 'wang'}]}");
}

Test(roster, a_dry_run_tells_what_would_change_and_a_second_import_changes_nothing) {
    Site *site = site_open();
    Response trial = send_csv(site, "/users/import?createDepartments=true&dryRun=true", PEOPLE);
    expect_json(expect_status(trial, 200), "{'valid': true, 'created': 5, 'changed': 0}");
    expect_json(http_get(site->admin, "/users").json, "{'items': [{'id': 'admin'}]}");
    expect_json(import_people(site, PEOPLE).json, "{'created': 5, 'errors': []}");
    expect_people_stored(site);
    expect_json(import_people(site, PEOPLE).json, "{'created': 0, 'changed': 0, 'changes': []}");
    expect_json(http_get(site->admin, "/audit-log?subject=wang").json,
                "{'items': [{'action': 'user.created', 'actor': 'admin',"
                " 'details': {'roles': {'to': ['designer', 'auditor']}}}]}");
}

Test(roster, files_as_excel_saves_them_give_the_same_people) {
    static const char CHINESE[] =
        "员工花名册;;;\r\n;;;\r\n序号;工号*;姓名;邮箱（选填）;部门;直属上级;用户组;角色;部门负责人;状态;\r\n"
        "1;li ;　李雷;li@example.com;总部 / 销售部;WANG;sales、buyers;;否;在职;\r\n;;;;\r\n"
        "2;wang;\"Wang, \"\"Boss\"\"\";;总部/销售部;;;设计者，审计员;是\r\n"
        "3;\"=\"\"007\"\"\";赵六;;总部;li@example.com;;;;离职;";
    const char *const encodings[] = {"UTF-8", "GB18030", "UTF-16"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        Site *site = site_open();
        gsize length = 0;
        g_autofree char *file = g_convert(i ? CHINESE : TEXT("\xEF\xBB\xBF%s", CHINESE), -1,
                                          encodings[i], "UTF-8", NULL, &length, NULL);
        if (i) {
            expect_error(http_send(site->admin, "POST", "/users/import", NULL, file, length), 422,
                         "csv_encoding_wrong");
        }
        const char *path = TEXT("/users/import?createDepartments=true&encoding=%s", encodings[i]);
        expect_json(http_send(site->admin, "POST", path, NULL, file, length).json,
                    "{'valid': true, 'ignoredColumns': ['序号']}");
        expect_people_stored(site);
    }
}

Test(roster, every_wrong_row_is_named_and_nothing_changes) {
    Site *site = site_open();
    Response refusal = send_csv(site, "/users/import",
                                "Staff\n\nId,Name,Email,Manager,Department,Status\n"
                                "good,Same\nother,Same\n"
                                "a,,,,,\n"
                                "b,B,not an address\n"
                                "c,C,,nobody\n"
                                "d,D,,Same\n"
                                "e,E,,,Nowhere\n"
                                "f,F,,,,maybe\n"
                                "good,Twice\n"
                                "GOOD,Capitals\n"
                                "1.10101E+17,Rounded\n"
                                "g,Smith, John,,,,,x\n"
                                "h,H,,i\ni,I,,h\n"
                                "admin,Admin,,,,left\n");
    expect_json(
        expect_error(refusal, 422, "import_invalid"),
        "{'errors': [{'row': 6, 'column': 'Name', 'code': 'csv_cell_empty'},"
        " {'row': 7, 'column': 'Email'}, {'row': 8, 'code': 'user_unknown'},"
        " {'row': 9, 'code': 'name_ambiguous'}, {'row': 10, 'code': 'department_unknown'},"
        " {'row': 11, 'column': 'Status'}, {'row': 12, 'code': 'csv_row_repeated'},"
        " {'row': 13, 'code': 'csv_id_case_differs'}, {'row': 14, 'code': 'csv_id_rounded'},"
        " {'row': 15, 'code': 'csv_row_too_long'}, {'row': 17, 'code': 'manager_cycle'},"
        " {'row': 18, 'code': 'last_admin'}]}");
    expect_json(http_get(site->admin, "/users").json, "{'items': [{'id': 'admin'}]}");
}

Test(roster, a_file_that_is_no_table_is_refused_with_the_cause) {
    Site *site = site_open();
    expect_error(import_people(site, ""), 422, "csv_header_missing");
    expect_error(import_people(site, "li,Li Lei\n"), 422, "csv_header_missing");
    expect_error(import_people(site, "Id,工号,Name\n"), 422, "csv_column_repeated");
    expect_error(import_people(site, "Id,Name\nli,\"Li\nwang,Wang\n"), 422, "csv_invalid");
    expect_error(import_people(site, "Id,Name\nli,\"Li\nwang,\"Wang\"\n"), 422, "csv_invalid");
    expect_error(send_csv(site, "/users/import?encoding=runes", PEOPLE), 422, "csv_encoding_wrong");
    expect_error(send_csv(site, "/users/import?dryrun=true", PEOPLE), 400, "field_unknown");
    GString *long_file = g_string_append(arena_string_buffer(test_arena()), "Id,Name\n");
    for (int i = 0; i <= 50000; i++) {
        g_string_append(long_file, "a,b\n");
    }
    expect_error(import_people(site, long_file->str), 413, "csv_too_many_rows");
}

Test(roster, absent_columns_stay_and_empty_cells_clear) {
    Site *site = site_open();
    site_user(site, "wang", NULL);
    site_user(
        site, "li",
        "{'manager': 'wang', 'roles': ['auditor'], 'email': 'a@b', 'password': 'a long secret'}");
    expect_json(import_people(site, "id\temail\nli\t\n").json,
                "{'changes': [{'row': 2, 'details': {'email': {'from': 'a@b', 'to': null}}}]}");
    expect_json(http_get(site->admin, "/users/li").json,
                "{'email': null, 'manager': 'wang', 'roles': ['auditor'], 'hasPassword': true}");
    expect_json(import_people(site, "id,manager\nwang,li\n").json,
                "{'errors': [{'row': 2, 'params': {'path': 'wang → li → wang'}}]}");
}

Test(roster, what_a_spreadsheet_has_spoiled_adds_nobody) {
    Site *site = site_open();
    site_user(site, "007", NULL);
    expect_json(import_people(site, "工号,姓名\n7,赵六\n,李雷\n70,王五\n8,#N/A\n").json,
                "{'errors': [{'row': 2, 'code': 'csv_id_zeros_lost', 'params': {'other': '007'}},"
                " {'row': 3, 'code': 'csv_cell_empty', 'params': {'column': '工号'}},"
                " {'row': 5, 'code': 'csv_formula_failed', 'column': '姓名'}]}");
}

static void expect_head_after(Site *site, const char *file, const char *head) {
    expect_status(import_people(site, file), 200);
    expect_json(http_get(site->admin, "/departments").json,
                TEXT("{'items': [{'id': 'Sales', 'head': %s}]}", head));
}

Test(roster, the_head_column_gives_and_takes_a_headship) {
    Site *site = site_open();
    expect_head_after(site, "Id,Name,Department,Head\nli,Li,Sales,yes\nwu,Wu,Sales,\n", "'li'");
    expect_head_after(site, "Id,Head\nwu,no\n", "'li'");
    expect_head_after(site, "Id,Head\nwu,yes\nli,no\n", "'wu'");
    expect_head_after(site, "Id,Head\nwu,no\n", "null");
    expect_json(import_people(site, "Id,Head\nadmin,yes\nli,yes\nwu,yes\n").json,
                "{'errors': [{'row': 2, 'code': 'csv_head_without_department'},"
                " {'row': 4, 'code': 'csv_head_repeated'}]}");
}

Test(roster, departments_come_in_any_order_and_form_no_circle) {
    Site *site = site_open();
    site_user(site, "li", "{'name': '李雷'}");
    expect_status(send_csv(site, "/departments/import",
                           "部门编号,部门名称,上级部门,负责人\nD2,销售部,总部,李雷\nD1,总部,,\n"),
                  200);
    expect_status(send_csv(site, "/departments/import", "Name,Parent\nNorth,D2\n销售部,总部\n"),
                  200);
    expect_json(http_get(site->admin, "/departments").json,
                "{'items': [{'id': 'D1'}, {'id': 'D2', 'parent': 'D1', 'head': 'li'},"
                " {'id': 'North', 'parent': 'D2'}]}");
    expect_json(send_csv(site, "/departments/import", "Name,Parent\n总部,north\n").json,
                "{'errors': [{'row': 2, 'code': 'department_cycle'}]}");
    expect_status(send_csv(site, "/users/import", "Id,Department\nli,总部/销售部/North\n"), 200);
    expect_json(http_get(site->admin, "/users/li").json, "{'department': 'North'}");
}

Test(roster, a_name_that_several_share_is_refused_as_such) {
    Site *site = site_open();
    expect_status(http_put(site->admin, "/groups/north", "{'name': 'Sales'}"), 200);
    expect_status(http_put(site->admin, "/groups/south", "{'name': 'Sales'}"), 200);
    expect_json(import_people(site, "Id,Name,Groups\nli,Li,north\nwu,Wu,new;Sales\n").json,
                "{'errors': [{'row': 3, 'column': 'Groups', 'code': 'name_ambiguous',"
                " 'params': {'name': 'Sales'}}]}");
    expect_json(http_get(site->admin, "/groups").json,
                "{'items': [{'id': 'north'}, {'id': 'south'}]}");

    expect_status(send_csv(site, "/departments/import", "Id,Name\nD1,Shop\nD2,Shop\n"), 200);
    expect_json(import_people(site, "Id,Name,Department\nli,Li,Shop/Till\n").json,
                "{'errors': [{'code': 'name_ambiguous', 'params': {'name': 'Shop'}}]}");
}

static const char *repeated(const char *text, size_t byte_count) {
    GString *whole = arena_string_buffer(test_arena());
    while (whole->len < byte_count) {
        g_string_append(whole, text);
    }
    return whole->str;
}

/* Work that grew with the square of a cell's length would take hours on these. */
Test(roster, a_cell_may_be_as_long_as_the_file) {
    Site *site = site_open();
    const size_t byte_count = (size_t)4 * 1024 * 1024;
    const char *accents_out_of_order = repeated("\u0301\u0316", byte_count);
    expect_json(import_people(site, TEXT("%s\nId,Name\nli,Li\n", accents_out_of_order)).json,
                "{'valid': true}");
    for (const char *const *column = PARAMS("Manager", "Groups", "Status"); *column; column++) {
        const char *file = TEXT("Id,%s\nli,a%s\n", *column, accents_out_of_order);
        expect_json(expect_status(import_people(site, file), 422),
                    TEXT("{'errors': [{'column': '%s'}]}", *column));
    }
    const char *commas = repeated("，", byte_count);
    expect_status(import_people(site, TEXT("Id,Groups\nli,a%sb\n", commas)), 200);
    expect_json(http_get(site->admin, "/users/li").json, "{'groups': ['a', 'b']}");
}

Test(roster, an_empty_or_missing_status_brings_no_leaver_back) {
    Site *site = site_open();
    import_people(site, "Id,Name,Status\na,A,left\nb,B,left\nc,C,left\nd,D,left\n");
    expect_json(import_people(site, "Id,Name,Status\na,A,\nb,B\nc,C, \nd,D,active\ne,E,\n").json,
                "{'created': 1, 'changed': 1, 'unchanged': 3}");
    expect_json(http_get(site->admin, "/users?hasLeft=true").json,
                "{'items': [{'id': 'a'}, {'id': 'b'}, {'id': 'c'}]}");
}

Test(roster, a_head_who_moves_no_longer_heads_the_old_department) {
    Site *site = site_open();
    import_people(site, "Id,Name,Department,Head\n"
                        "a,A,1,yes\nb,B,2,yes\nc,C,3,yes\nd,D,4,yes\ne,E,5,yes\n");
    expect_json(import_people(site, "Id,Name,Department,Head\n"
                                    "a,A,6,no\nb,B,4,yes\nc,C,,\nd,D,6,yes\ne,E,5,yes\n")
                    .json,
                "{'valid': true}");
    expect_json(http_get(site->admin, "/departments").json,
                "{'items': [{'head': null}, {'head': null}, {'head': null}, {'head': 'b'},"
                " {'head': 'e'}, {'head': 'd'}]}");
}
