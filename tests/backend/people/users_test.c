#include "tests/backend/harness/harness.h"

Test(users, a_put_changes_only_the_fields_that_it_gives) {
    Site *site = site_open();
    site_user(site, "wang", NULL);
    expect_status(http_put(site->admin, "/users/li",
                           "{'name': '李雷', 'roles': ['auditor'], 'groups': ['b', 'a', 'b'],"
                           " 'manager': 'wang', 'email': 'li@example.com'}"),
                  200);
    Response changed = http_put(site->admin, "/users/li", "{'manager': null, 'roles': []}");
    expect_json(expect_status(changed, 200),
                "{'id': 'li', 'name': '李雷', 'roles': [], 'groups': ['a', 'b'], 'manager': null,"
                " 'email': 'li@example.com', 'hasPassword': false}");
    cr_assert_str_eq(http_put(site->admin, "/users/li", changed.body).body, changed.body);
}

Test(users, only_an_admin_manages_them_and_a_role_counts_at_once) {
    Site *site = site_open();
    Client *li = site_user(site, "li", "{'roles': ['designer', 'auditor', 'service']}");
    expect_error(http_get(li, "/users"), 403, "role_required");
    expect_error(http_put(li, "/users/li", "{'roles': ['admin']}"), 403, "role_required");
    expect_error(http_patch(li, "/me", "{'roles': ['admin']}"), 400, "field_unknown");
    expect_status(http_put(site->admin, "/users/li", "{'roles': ['admin']}"), 200);
    expect_status(http_get(li, "/users"), 200);
    expect_status(http_put(site->admin, "/users/li", "{'hasLeft': true}"), 200);
    expect_status(http_get(li, "/me"), 401);
}

Test(users, a_wrong_field_is_named_and_nothing_changes) {
    static const struct {
        const char *body;
        int status;
        const char *code;
    } CASES[] = {
        {"{}", 400, "field_missing"},
        {"{'name': '  '}", 400, "field_missing"},
        {"{'name': 7}", 400, "field_invalid"},
        {"{'name': 'Li', 'password': ''}", 400, "field_missing"},
        {"{'name': 'Li', 'roles': ['king']}", 400, "field_invalid"},
        {"{'name': 'Li', 'roles': 'admin'}", 400, "field_invalid"},
        {"{'name': 'Li', 'groups': ['a,b']}", 400, "id_invalid"},
        {"{'name': 'Li', 'email': 'li@example.com\\nBcc: x'}", 400, "field_invalid"},
        {"{'name': 'Li', 'role': ['admin']}", 400, "field_unknown"},
        {"{'name': 'Li', 'manager': 'nobody'}", 422, "user_unknown"},
        {"{'name': 'Li', 'manager': 'li'}", 422, "manager_cycle"},
        {"{'name': 'Li', 'department': 'none'}", 422, "department_unknown"},
        {"{'name': 'Li', 'awayFrom': 'soon'}", 400, "field_invalid"},
        {"{'name': 'Li', 'serviceAccount': true, 'password': 'a long secret'}", 422,
         "service_account_password"},
    };
    Site *site = site_open();
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        expect_error(http_put(site->admin, "/users/li", CASES[i].body), CASES[i].status,
                     CASES[i].code);
    }
    expect_error(http_get(site->admin, "/users/li"), 404, "user_not_found");
}

Test(users, an_id_is_kept_exactly) {
    Site *site = site_open();
    const char *const ids[] = {"li", "LI", "李雷", "a/b", "j.r.", "50%", "x\\\" OR 1=1 --"};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        Json *me = expect_status(http_get(site_user(site, ids[i], NULL), "/me"), 200);
        cr_assert_str_eq(text_at(me, "id"), ids[i]);
    }
    const char *longest = arena_own(test_arena(), g_strnfill(128, 'a'), g_free);
    site_user(site, longest, NULL);
    expect_error(http_put(site->admin, TEXT("/users/%sa", longest), "{'name': 'A'}"), 400,
                 "id_invalid");
    expect_error(http_put(site->admin, "/users/li%20", "{'name': 'A'}"), 400, "id_invalid");
}

Test(users, a_new_id_cannot_pass_for_another) {
    Site *site = site_open();
    const char *const ids[][2] = {{"li%E2%80%8B", "U+200B"}, {"%EF%BB%BFli", "U+FEFF"},
                                  {"jose%CC%81", "U+0301"},  {"%EF%BD%8Ci", "U+FF4C"},
                                  {"li%C2%A0lei", "U+00A0"}, {"%E2%BD%A5", "U+2F65"},
                                  {"li%E3%85%A4", "U+3164"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        for (const char *const *kind = PARAMS("users", "groups", "departments"); *kind; kind++) {
            Response refusal =
                http_put(site->admin, TEXT("/%s/%s", *kind, ids[i][0]), "{'name': 'A'}");
            expect_error(refusal, 400, "id_misleading");
            cr_assert_str_eq(text_at(refusal.json, "error.params.character"), ids[i][1]);
        }
    }
    site_user(site, "josé（销售）", NULL);
}

Test(users, leavers_are_found_by_those_who_ask_for_them) {
    Site *site = site_open();
    site_user(site, "gone", NULL);
    expect_status(http_put(site->admin, "/users/gone", "{'hasLeft': true}"), 200);
    expect_json(http_get(site->admin, "/people?q=gone").json, "{'items': []}");
    expect_json(http_get(site->admin, "/people?q=gone&withLeavers=true").json,
                "{'items': [{'id': 'gone', 'hasLeft': true}]}");
}

Test(users, managers_cannot_form_a_circle) {
    Site *site = site_open();
    site_user(site, "chen", NULL);
    site_user(site, "wang", "{'manager': 'chen'}");
    site_user(site, "li", "{'manager': 'wang'}");
    Json *refusal = expect_error(http_put(site->admin, "/users/chen", "{'manager': 'li'}"), 422,
                                 "manager_cycle");
    cr_assert_str_eq(text_at(refusal, "error.params.path"), "chen → li → wang → chen");
}

Test(users, the_last_admin_stays) {
    Site *site = site_open();
    expect_error(http_put(site->admin, "/users/admin", "{'roles': []}"), 422, "last_admin");
    expect_error(http_put(site->admin, "/users/admin", "{'hasLeft': true}"), 422, "last_admin");
    site_user(site, "li", "{'roles': ['admin']}");
    expect_status(http_put(site->admin, "/users/admin", "{'roles': []}"), 200);
}

Test(users, lists_are_searched_and_paged) {
    Site *site = site_open();
    Client *li = site_user(site, "li", "{'name': 'Li Lei', 'groups': ['sales']}");
    site_user(site, "han", "{'name': 'Han 100% Meimei', 'groups': ['sales']}");
    site_user(site, "old", "{'name': 'Lei Feng', 'hasLeft': true}");
    expect_json(expect_status(http_get(site->admin, "/users?limit=2"), 200),
                "{'items': [{'id': 'admin'}, {'id': 'han'}], 'next': 'han'}");
    expect_json(expect_status(http_get(site->admin, "/users?limit=2&after=han"), 200),
                "{'items': [{'id': 'li'}, {'id': 'old'}], 'next': null}");
    expect_json(http_get(site->admin, "/users?q=LEI").json,
                "{'items': [{'id': 'li'}, {'id': 'old'}]}");
    expect_json(http_get(site->admin, "/users?q=%25").json, "{'items': [{'id': 'han'}]}");
    expect_json(http_get(site->admin, "/users?hasLeft=true").json, "{'items': [{'id': 'old'}]}");
    expect_json(http_get(li, "/people?q=lei").json, "{'items': [{'id': 'li', 'roles': null}]}");
    expect_json(http_get(li, "/people?group=sales").json,
                "{'items': [{'id': 'han'}, {'id': 'li'}]}");
    expect_json(http_get(li, "/people?ids=old,nobody").json, "{'items': [{'hasLeft': true}]}");
    expect_json(http_get(li, "/people?ids=,").json, "{'items': [], 'next': null}");
    expect_error(http_get(li, "/people?limit=1001"), 400, "field_invalid");
}

Test(users, a_group_and_its_members_agree) {
    Site *site = site_open();
    Client *li = site_user(site, "li", NULL);
    site_user(site, "wang", "{'groups': ['finance']}");
    expect_json(http_put(site->admin, "/groups/finance", "{'name': '财务'}").json,
                "{'name': '财务', 'members': ['wang']}");
    expect_error(http_put(site->admin, "/groups/finance", "{'members': ['li', 'nobody']}"), 422,
                 "user_unknown");
    expect_json(http_get(li, "/me").json, "{'groups': []}");
    expect_status(http_put(site->admin, "/groups/finance", "{'members': ['li', 'li']}"), 200);
    expect_json(http_get(li, "/me").json, "{'groups': ['finance']}");
    expect_json(http_get(li, "/groups").json, "{'items': [{'name': '财务', 'memberCount': 1}]}");
    expect_status(http_delete(site->admin, "/groups/finance"), 204);
    expect_json(http_get(li, "/me").json, "{'groups': []}");
    expect_error(http_delete(site->admin, "/groups/finance"), 404, "group_not_found");
}

Test(users, departments_form_a_tree) {
    Site *site = site_open();
    Client *admin = site->admin;
    expect_status(http_put(admin, "/departments/company", "{'name': 'Company'}"), 200);
    expect_status(http_put(admin, "/departments/sales", "{'name': 'Sales', 'parent': 'company'}"),
                  200);
    site_user(site, "li", "{'name': '李雷', 'department': 'sales'}");
    expect_json(http_put(admin, "/departments/sales", "{'head': 'li'}").json,
                "{'name': 'Sales', 'parent': 'company', 'headName': '李雷', 'memberCount': 1}");
    expect_error(http_put(admin, "/departments/company", "{'parent': 'sales'}"), 422,
                 "department_cycle");
    expect_error(http_put(admin, "/departments/company", "{'head': 'nobody'}"), 422,
                 "user_unknown");
    expect_error(http_delete(admin, "/departments/company"), 409, "department_in_use");
    expect_error(http_delete(admin, "/departments/sales"), 409, "department_in_use");
    expect_json(http_put(admin, "/users/li", "{'hasLeft': true}").json, "{'department': 'sales'}");
    expect_status(http_delete(admin, "/departments/sales"), 204);
    expect_json(http_get(admin, "/users/li").json, "{'department': null}");
}

Test(users, people_name_their_own_substitute) {
    Site *site = site_open();
    Client *li = site_user(site, "li", NULL);
    site_user(site, "wang", NULL);
    expect_json(http_patch(li, "/me",
                           "{'substitute': 'wang', 'awayFrom': '2030-01-01T00:00:00+08:00',"
                           " 'awayUntil': '2030-01-08'}")
                    .json,
                "{'substitute': 'wang', 'awayFrom': '2029-12-31T16:00:00.000Z'}");
    expect_error(http_patch(li, "/me", "{'awayUntil': '2029-01-01'}"), 400, "field_invalid");
    expect_error(http_patch(li, "/me", "{'substitute': 'li'}"), 400, "field_invalid");
    expect_error(http_patch(li, "/me", "{'substitute': 'nobody'}"), 422, "user_unknown");
    expect_json(http_patch(li, "/me", "{'substitute': null, 'awayFrom': null}").json,
                "{'substitute': null, 'awayFrom': null}");
}
