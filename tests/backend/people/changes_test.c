/* A change touches only what it names. */
#include "tests/backend/harness/harness.h"

Test(changes, a_list_takes_additions_and_removals) {
    Site *site = site_open();
    site_user(site, "li", "{'roles': ['admin'], 'groups': ['a', 'b']}");
    site_user(site, "wang", NULL);
    expect_json(http_put(site->admin, "/users/li",
                         "{'roles': {'add': ['auditor'], 'remove': ['admin']},"
                         " 'groups': {'add': ['c', 'b'], 'remove': ['a', 'none']}}")
                    .json,
                "{'roles': ['auditor'], 'groups': ['b', 'c']}");
    expect_json(http_patch(site->admin, "/groups/b", "{'members': {'add': ['wang']}}").json,
                "{'members': ['li', 'wang']}");
    expect_error(http_patch(site->admin, "/groups/b", "{'members': {'add': ['zhao']}}"), 422,
                 "user_unknown");
    expect_error(http_patch(site->admin, "/groups/b", "{'members': {'drop': ['li']}}"), 400,
                 "field_unknown");
    expect_json(http_put(site->admin, "/groups/b", "{'members': ['wang']}").json,
                "{'members': ['wang']}");
}

Test(changes, a_patch_brings_nothing_back) {
    Site *site = site_open();
    expect_error(http_patch(site->admin, "/groups/x", "{'name': 'X'}"), 404, "group_not_found");
    expect_error(http_patch(site->admin, "/departments/x", "{'name': 'X'}"), 404,
                 "department_not_found");
    expect_error(http_patch(site->admin, "/endpoints/x", "{'paused': true}"), 404,
                 "endpoint_not_found");
}

Test(changes, a_patch_keeps_the_other_settings_of_an_endpoint_and_a_put_resets_them) {
    Site *site = site_open();
    expect_status(http_put(site->admin, "/endpoints/erp",
                           "{'url': 'https://erp.example.com/a', 'events': ['task.*'],"
                           " 'timeoutMs': 500, 'paused': true,"
                           " 'headers': {'A': '1', 'B': '2', 'C': '3'}}"),
                  200);
    expect_json(http_patch(site->admin, "/endpoints/erp",
                           "{'events': {'add': ['instance.*']}, 'headers': {'a': null, 'b': '4'}}")
                    .json,
                "{'url': 'https://erp.example.com/a', 'events': ['task.*', 'instance.*'],"
                " 'timeoutMs': 500, 'paused': true, 'headerNames': ['C', 'b']}");
    expect_json(http_put(site->admin, "/endpoints/erp", "{'url': 'https://erp.example.com'}").json,
                "{'events': [], 'timeoutMs': 10000, 'paused': false, 'headerNames': ['C', 'b']}");
}

Test(changes, a_fetched_group_or_department_can_be_sent_back) {
    Site *site = site_open();
    site_user(site, "li", "{'groups': ['sales']}");
    expect_status(http_put(site->admin, "/departments/sales", "{'name': 'Sales', 'head': 'li'}"),
                  200);
    for (const char *const *path = PARAMS("/groups/sales", "/departments/sales"); *path; path++) {
        Response fetched = http_get(site->admin, *path);
        expect_status(fetched, 200);
        cr_assert_str_eq(http_put(site->admin, *path, fetched.body).body, fetched.body);
        expect_error(http_put(site->admin, *path, "{'name': null}"), 400, "field_missing");
        expect_error(http_put(site->admin, *path, "{'title': 'Sales'}"), 400, "field_unknown");
    }
}

Test(changes, the_path_says_who_is_changed_and_an_empty_text_clears) {
    Site *site = site_open();
    Client *li = site_user(site, "li", "{'language': 'zh-CN', 'email': 'li@example.com'}");
    expect_json(http_put(site->admin, "/users/li", "{'id': 'wang', 'email': ''}").json,
                "{'id': 'li', 'email': null, 'language': 'zh-CN'}");
    expect_error(http_patch(li, "/me", "{'id': 'admin'}"), 400, "field_unknown");
    expect_error(http_patch(li, "/me", "{'language': 'fr'}"), 400, "field_invalid");
    expect_json(http_patch(li, "/me", "{'language': ''}").json, "{'id': 'li', 'language': null}");
}
