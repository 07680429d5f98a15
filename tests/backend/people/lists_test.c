#include "tests/backend/harness/harness.h"

Test(people_lists, users_are_found_by_what_they_are) {
    Site *site = site_open();
    Client *admin = site->admin;
    expect_status(http_put(admin, "/departments/sales", "{'name': 'Sales'}"), 200);
    expect_status(http_put(admin, "/users/erp", "{'name': 'ERP', 'serviceAccount': true}"), 200);
    site_user(site, "li", "{'department': 'sales', 'substitute': 'admin'}");
    expect_json(http_get(admin, "/users?serviceAccount=true").json, "{'items': [{'id': 'erp'}]}");
    expect_json(http_get(admin, "/users?hasSubstitute=true").json, "{'items': [{'id': 'li'}]}");
    expect_json(http_get(admin, "/users?hasSubstitute=false&serviceAccount=false").json,
                "{'items': [{'id': 'admin'}]}");
    expect_error(http_get(admin, "/users?hasLeft=perhaps"), 400, "field_invalid");
    expect_json(http_get(admin, "/people").json, "{'items': [{'id': 'admin'}, {'id': 'li'}]}");
    expect_json(http_get(admin, "/people?department=sales").json,
                "{'items': [{'id': 'li', 'departmentName': 'Sales'}]}");
}

Test(people_lists, api_tokens_come_oldest_first_and_without_sign_ins) {
    Site *site = site_open();
    Client *admin = site->admin;
    for (const char *const *id = PARAMS("erp", "crm"); *id; id++) {
        expect_status(
            http_put(admin, TEXT("/users/%s", *id), "{'name': 'A', 'serviceAccount': true}"), 200);
        expect_status(http_post(admin, "/tokens", TEXT("{'user': '%s', 'name': 'A'}", *id)), 201);
    }
    const Json *first = http_get(admin, "/tokens?limit=1").json;
    expect_json(first, "{'items': [{'user': 'erp', 'token': null}]}");
    expect_json(http_get(admin, TEXT("/tokens?after=%s", text_at(first, "next"))).json,
                "{'items': [{'user': 'crm'}], 'next': null}");
    expect_json(http_get(admin, "/tokens?user=crm").json, "{'items': [{'user': 'crm'}]}");

    const char *path = TEXT("/tokens/%s", text_at(first, "items.0.id"));
    expect_error(http_delete(site_open()->admin, path), 404, "token_not_found");
    expect_status(http_delete(admin, path), 204);
    expect_error(http_delete(admin, path), 404, "token_not_found");
}

Test(people_lists, a_tenant_is_found_and_renamed) {
    Client *admin = site_open_private(NULL)->admin;
    expect_status(http_post(admin, "/tenants",
                            "{'id': 'north', 'name': 'North', 'adminPassword': 'north by west'}"),
                  201);
    expect_json(http_patch(admin, "/tenants/north", "{'disabled': true}").json,
                "{'name': 'North', 'disabled': true}");
    expect_status(http_patch(admin, "/tenants/north", "{'name': 'Arctic'}"), 200);
    expect_json(http_get(admin, "/tenants?q=arc").json,
                "{'items': [{'id': 'north', 'disabled': true, 'userCount': 1}]}");
    expect_error(http_patch(admin, "/tenants/south", "{'name': 'South'}"), 404, "tenant_not_found");
}
