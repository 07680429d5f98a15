/* API tokens, tenants and sign-in through a proxy. */
#include <string.h>

#include "tests/backend/harness/harness.h"

static Client *log_in(Site *site, const char *tenant, const char *password) {
    Response login =
        http_post(site_stranger(site), "/login",
                  TEXT("{'tenant': '%s', 'user': 'admin', 'password': '%s'}", tenant, password));
    return client_new(site->url, text_at(expect_status(login, 200), "token"));
}

Test(access, an_api_token_works_until_it_is_revoked) {
    Site *site = site_open();
    site_user(site, "erp", "{'serviceAccount': true, 'roles': ['service']}");
    Client *admin = client_with(site->admin, "Idempotency-Key: once");
    const char *wish = "{'user': 'erp', 'name': 'Orders'}";
    Json *issued = expect_status(http_post(admin, "/tokens", wish), 201);
    Client *erp = client_new(site->url, text_at(issued, "token"));
    expect_json(http_get(erp, "/me").json, "{'id': 'erp', 'roles': ['service']}");

    expect_json(expect_status(http_post(admin, "/tokens", wish), 201), "{'token': null}");
    expect_json(http_get(admin, "/tokens").json, "{'items': [{'name': 'Orders', 'token': null}]}");
    const char *path = TEXT("/tokens/%s", text_at(issued, "id"));
    expect_error(http_delete(site_open()->admin, path), 404, "token_not_found");
    expect_status(http_delete(admin, path), 204);
    expect_error(http_get(erp, "/me"), 401, "credentials_invalid");
    Response records = http_get(admin, "/audit-log?kind=token");
    expect_json(records.json,
                "{'items': [{'action': 'token.revoked'}, {'action': 'token.issued'}]}");
    cr_assert_null(strstr(records.body, erp->token));
}

Test(access, only_a_service_account_in_use_has_api_tokens) {
    Site *site = site_open();
    site_user(site, "erp", "{'serviceAccount': true}");
    expect_error(http_post(site->admin, "/tokens", "{'user': 'admin', 'name': 'x'}"), 422,
                 "service_account_required");
    expect_error(http_post(site->admin, "/tokens",
                           "{'user': 'erp', 'name': 'x', 'expiresAt': '2020-01-01'}"),
                 400, "field_invalid");
    expect_status(http_post(site->admin, "/tokens", "{'user': 'erp', 'name': 'x'}"), 201);
    expect_status(http_put(site->admin, "/users/erp", "{'serviceAccount': false}"), 200);
    expect_json(http_get(site->admin, "/tokens").json, "{'items': []}");
}

Test(access, sign_ins_end_for_good_when_an_admin_says_so_or_the_person_leaves) {
    Site *site = site_open();
    Client *li = site_user(site, "li", NULL);
    expect_status(http_get(li, "/me"), 200);
    expect_status(http_delete(site->admin, "/users/li/sessions"), 204);
    expect_status(http_get(li, "/me"), 401);
    li = site_sign_in(site, "li");
    expect_status(http_put(site->admin, "/users/li", "{'hasLeft': true}"), 200);
    expect_status(http_put(site->admin, "/users/li", "{'hasLeft': false}"), 200);
    expect_status(http_get(li, "/me"), 401);
}

Test(access, a_tenant_has_its_own_people_and_can_be_shut_out) {
    Site *site = site_open();
    site_user(site, "li", "{'groups': ['finance']}");
    Client *operator= log_in(site, "default", ADMIN_PASSWORD);
    const char *id = TEXT("%s-branch", site->tenant);
    const char *wish =
        TEXT("{'id': '%s', 'name': 'Branch', 'adminPassword': 'theirs to keep'}", id);
    expect_error(http_post(site->admin, "/tenants", wish), 403, "default_tenant_required");
    expect_json(expect_status(http_post(operator, "/tenants", wish), 201), "{'userCount': 1}");
    expect_error(http_post(operator, "/tenants", wish), 409, "tenant_exists");

    Client *theirs = log_in(site, id, "theirs to keep");
    expect_json(http_get(theirs, "/people").json, "{'items': [{'id': 'admin'}]}");
    expect_json(http_get(theirs, "/groups").json, "{'items': []}");
    expect_json(http_get(theirs, "/audit-log").json, "{'items': []}");
    expect_error(http_get(client_with(theirs, "Backflow-User: li"), "/me"), 403,
                 "acting_user_unknown");

    expect_status(http_patch(operator, TEXT("/tenants/%s", id), "{'disabled': true}"), 200);
    expect_status(http_get(theirs, "/me"), 401);
    expect_status(http_patch(operator, TEXT("/tenants/%s", id), "{'disabled': false}"), 200);
    expect_status(http_get(theirs, "/me"), 200);
    expect_error(http_patch(operator, "/tenants/default", "{'disabled': true}"), 422,
                 "default_tenant_needed");
}

Test(access, a_trusted_proxy_names_the_user_by_id_or_address) {
    Site *site =
        site_open_private(PARAMS("--trusted-proxy", "10.0.0.1,127.0.0.0/8", "--user-header",
                                 "X-Forwarded-User", "--public-url", "https://flow.example"));
    site_user(site, "li", "{'email': 'Li@example.com'}");
    site_user(site, "erp", "{'serviceAccount': true}");
    Client *stranger = site_stranger(site);
    Client *li = client_with(stranger, "X-Forwarded-User: li");
    expect_json(http_get(li, "/me").json, "{'id': 'li', 'signedInByProxy': true}");
    expect_json(http_get(client_with(stranger, "X-Forwarded-User: li@EXAMPLE.com"), "/me").json,
                "{'id': 'li'}");
    expect_error(http_get(client_with(stranger, "X-Forwarded-User: wang"), "/me"), 401,
                 "proxy_user_unknown");
    expect_error(http_get(client_with(stranger, "X-Forwarded-User: lİ@example.com"), "/me"), 401,
                 "proxy_user_unknown");
    expect_error(http_get(client_with(stranger, "X-Forwarded-User: erp"), "/me"), 401,
                 "proxy_user_unknown");
    expect_error(http_patch(li, "/me", "{}"), 403, "origin_mismatch");
    expect_status(http_patch(client_with(li, "Origin: https://flow.example"), "/me", "{}"), 200);

    Client *far = client_with(stranger, "X-Forwarded-For: 192.0.2.1, 192.0.2.2, 10.0.0.1");
    expect_status(http_post(far, "/login", "{'user': 'li', 'password': 'wrong'}"), 401);
    cr_assert(strstr(site_output(site), "client=\"192.0.2.2\""), "%s", site_output(site));
    Response login =
        http_post(far, "/login", "{'user': 'admin', 'password': '" ADMIN_PASSWORD "'}");
    cr_assert(g_str_has_suffix(response_header(login, "Set-Cookie"), "; Secure"));
}

Test(access, a_line_that_the_proxy_appends_is_read_with_those_of_the_client) {
    Site *site = site_open_private(
        PARAMS("--trusted-proxy", "127.0.0.1", "--user-header", "X-Forwarded-User"));
    Client *far = client_with(client_with(site_stranger(site), "X-Forwarded-For: 192.0.2.1"),
                              "x-forwarded-for: 192.0.2.2");
    expect_status(http_post(far, "/login", "{'user': 'li', 'password': 'wrong'}"), 401);
    cr_assert(strstr(site_output(site), "client=\"192.0.2.2\""), "%s", site_output(site));

    site_user(site, "li", NULL);
    Client *admin = client_with(site_stranger(site), "X-Forwarded-User: admin");
    expect_error(http_get(client_with(admin, "X-Forwarded-User: li"), "/me"), 401,
                 "proxy_user_unknown");
    Client *wordy = admin;
    for (int line = 0; line < 70; line++) {
        wordy = client_with(wordy, TEXT("X-Padding-%d: x", line));
    }
    expect_status(http_get(client_with(wordy, "X-Forwarded-User: li"), "/me"), 401);
}

Test(access, the_user_header_counts_only_when_switched_on_and_from_the_proxy) {
    Site *const sites[] = {site_open(),
                           site_open_private(PARAMS("--trusted-proxy", "10.0.0.0/8",
                                                    "--user-header", "X-Forwarded-User"))};
    for (size_t i = 0; i < G_N_ELEMENTS(sites); i++) {
        Client *client = client_with(site_stranger(sites[i]), "X-Forwarded-User: admin");
        expect_error(http_get(client_with(client, "X-Forwarded-For: 10.0.0.1"), "/me"), 401,
                     "sign_in_required");
    }
}
