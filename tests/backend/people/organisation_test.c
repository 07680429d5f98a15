/* Mobile numbers, titles, several departments and posts. */
#include <string.h>

#include "tests/backend/harness/harness.h"

static const char PEOPLE[] =
    "账号,姓名,手机号,职位,部门,兼任部门,岗位\n"
    "a,张伟,138 0000-0001,会计师,总部/一厂,总部/二厂；总部,会计；出纳@总部/二厂\n"
    "b,张伟,+8613800000002,厂长,总部/一厂,,会计\n"
    "c,张伟,,,总部/二厂,,\n"
    "d,张伟,13800000004,厂长,总部/一厂,,\n"
    "e,张伟,,厂长,总部/一厂,,\n";

static Response import(Site *site, const char *text) {
    return http_send(site->admin, "POST", "/users/import?createDepartments=true", "text/csv", text,
                     strlen(text));
}

static Site *site_with_people(void) {
    Site *site = site_open();
    expect_status(import(site, PEOPLE), 200);
    return site;
}

Test(organisation, a_spreadsheet_brings_numbers_titles_departments_and_posts) {
    Site *site = site_with_people();
    expect_json(http_get(site->admin, "/users/a").json,
                "{'mobile': '13800000001', 'title': '会计师', 'department': '总部/一厂',"
                " 'otherDepartments': ['总部', '总部/二厂']}");
    expect_json(http_get(site->admin, "/departments").json,
                "{'items': [{'memberCount': 1, 'posts': null},"
                " {'memberCount': 4, 'posts': {'会计': ['a', 'b']}},"
                " {'memberCount': 2, 'posts': {'出纳': ['a']}}]}");
    expect_json(http_get(site->admin, "/posts").json,
                "{'items': [{'id': '会计'}, {'id': '出纳'}]}");
    expect_json(import(site, PEOPLE).json, "{'created': 0, 'changed': 0}");

    expect_status(import(site, "Id,Posts\na,\nc,会计\n"), 200);
    expect_json(
        http_get(site->admin, "/departments").json,
        "{'items': [{}, {'posts': {'会计': ['b']}}, {'posts': {'会计': ['c'], '出纳': null}}]}");
    expect_json(http_get(site->admin, "/users/a").json,
                "{'otherDepartments': ['总部', '总部/二厂']}");
    expect_json(import(site, "Id,Name,Mobile,Posts\nf,F,1.38E+10,\ng,G,,会计\n").json,
                "{'errors': [{'row': 2, 'column': 'Mobile'},"
                " {'row': 3, 'code': 'csv_post_without_department'}]}");
}

Test(organisation, equal_names_get_the_first_thing_that_tells_them_apart) {
    Site *site = site_with_people();
    Client *colleague = site_sign_in(site, "c");
    expect_json(http_get(colleague, "/people").json,
                "{'items': [{'distinction': '会计师', 'mobileEnding': '0001', 'mobile': null},"
                " {'id': 'admin', 'distinction': null}, {'distinction': '…0002'},"
                " {'distinction': '二厂'}, {'distinction': '…0004'}, {'distinction': 'e'}]}");
    expect_json(http_get(colleague, "/people?q=13800000004").json, "{'items': [{'id': 'd'}]}");
    expect_json(http_get(colleague, "/people?q=1380000000").json, "{'items': []}");
}

Test(organisation, departments_and_posts_name_only_what_exists) {
    Site *site = site_open();
    Client *admin = site->admin;
    expect_status(http_put(admin, "/departments/one", "{'name': 'One'}"), 200);
    expect_status(http_put(admin, "/departments/two", "{'name': 'Two'}"), 200);
    site_user(site, "li", "{'otherDepartments': ['two', 'one']}");
    expect_json(http_get(admin, "/users?department=two").json,
                "{'items': [{'department': 'one', 'otherDepartments': ['two']}]}");
    expect_error(http_delete(admin, "/departments/two"), 409, "department_in_use");
    expect_error(http_put(admin, "/users/li", "{'otherDepartments': ['x']}"), 422,
                 "department_unknown");
    expect_error(http_put(admin, "/users/li", "{'filesFor': ['x']}"), 422, "user_unknown");
    expect_error(http_patch(admin, "/departments/one", "{'posts': {'clerk': ['x']}}"), 422,
                 "user_unknown");

    expect_status(
        http_patch(admin, "/departments/one", "{'posts': {'clerk': ['li'], 'judge': ['li']}}"),
        200);
    expect_json(
        http_patch(admin, "/departments/one", "{'posts': {'clerk': {'add': ['admin']}}}").json,
        "{'posts': {'clerk': ['admin', 'li'], 'judge': ['li']}}");
    expect_json(http_patch(admin, "/departments/one", "{'posts': {'clerk': [], 'judge': []}}").json,
                "{'posts': null}");
    expect_json(http_get(admin, "/audit-log?limit=1").json,
                "{'items': [{'details': {'posts': {'from': {'judge': ['li']}, 'to': null}}}]}");
}
