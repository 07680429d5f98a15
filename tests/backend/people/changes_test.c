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
