/* The rule for new passwords, and links that an admin hands out. mail_test.c sends some. */
#include <string.h>

#include "backend/people/sign_in/password.h"
#include "tests/backend/harness/harness.h"

#define GOOD "pear tram lantern"

static const char *token_for(Site *site, const char *user) {
    Response issued = http_post(site->admin, "/password-links", TEXT("{'users': ['%s']}", user));
    return strchr(text_at(expect_status(issued, 200), "items.0.link"), '#') + 1;
}

static Response use(Site *site, const char *token, const char *password) {
    return http_post(site_stranger(site), "/password-links/use",
                     TEXT("{'token': '%s', 'password': '%s'}", token, password));
}

static Response log_in(Site *site, const char *user, const char *password) {
    return http_post(
        site_stranger(site), "/login",
        TEXT("{'tenant': '%s', 'user': '%s', 'password': '%s'}", site->tenant, user, password));
}

Test(password_links, a_new_password_is_long_enough_and_not_common) {
    Site *site = site_open();
    site_user(site, "zhang.wei", NULL);
    const char *token = token_for(site, "zhang.wei");
    const char *const rows[][2] = {
        {"1", "password_too_short"},
        {"xk29fmq", "password_too_short"},
        {"七个汉字的密码", "password_too_short"},
        {"Zhang.Wei", "password_too_common"},
        {"zhang.wei1", "password_too_common"},
        {"12345678", "password_too_common"},
        {"P@ssw0rd", "password_too_common"},
        {"1qaz2wsx", "password_too_common"},
        {"88888888", "password_too_common"},
        {"woaini1314", "password_too_common"},
        {"admin@123", "password_too_common"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *fields = TEXT("{'password': '%s'}", rows[i][0]);
        expect_error(http_put(site->admin, "/users/zhang.wei", fields), 422, rows[i][1]);
        expect_error(use(site, token, rows[i][0]), 422, rows[i][1]);
    }
    expect_status(use(site, token, "xk29fmq1"), 200);
}

Test(password_links, a_short_password_that_exists_keeps_working) {
    Site *site = site_open();
    site_user(site, "li", NULL);
    site_sql(site, "UPDATE id_user SET password_hash = %s WHERE tenant = %s AND id = 'li'",
             password_hash(test_arena(), "1"), site->tenant);
    expect_status(log_in(site, "li", "1"), 200);
}

Test(password_links, a_link_sets_the_password_once_and_signs_in) {
    Site *site = site_open();
    Client *earlier = site_user(site, "li", "{'name': '李娜'}");
    expect_json(http_get(site->admin, "/accounts?canSignIn=false&hasLink=false&ids=li").json,
                "{'items': [{'id': 'li', 'linkExpiresAt': null}]}");
    const char *token = token_for(site, "li");
    expect_json(http_get(site->admin, "/accounts?hasLink=true").json, "{'items': [{'id': 'li'}]}");
    expect_json(http_get(site->admin, "/accounts/count").json, "{'people': 2, 'invited': 1}");
    const char *check = TEXT("{'token': '%s'}", token);
    expect_json(http_post(site_stranger(site), "/password-links/check", check).json,
                "{'user': 'li', 'name': '李娜', 'hasPassword': false}");

    Json *session = expect_status(use(site, token, GOOD), 200);
    expect_json(http_get(client_new(site->url, text_at(session, "token")), "/me").json,
                TEXT("{'id': 'li', 'tenant': '%s'}", site->tenant));
    expect_status(http_get(earlier, "/me"), 401);
    expect_error(use(site, token, GOOD " 2"), 410, "link_invalid");
    expect_status(log_in(site, "li", GOOD), 200);
    expect_json(http_get(site->admin, "/accounts?canSignIn=true&ids=li").json,
                "{'items': [{'id': 'li', 'linkExpiresAt': null}]}");
    Response records = http_get(site->admin, "/audit-log?kind=link");
    expect_json(records.json, "{'items': [{'action': 'link.used', 'actor': 'li'},"
                              " {'action': 'link.issued', 'actor': 'admin', 'subject': 'li'}]}");
    cr_assert_null(strstr(records.body, token));
}

Test(password_links, a_link_ends_with_its_time_a_newer_one_or_a_change_to_the_account) {
    Site *site = site_open();
    site_user(site, "li", NULL);
    const char *token = token_for(site, "li");
    site_sql(site, "UPDATE id_link SET expires_at_ms = 1 WHERE tenant = %s", site->tenant);
    expect_error(use(site, token, GOOD), 410, "link_invalid");
    token = token_for(site, "li");
    token_for(site, "li");
    expect_error(use(site, token, GOOD), 410, "link_invalid");

    const char *const changes[] = {"{'email': 'li@example.com'}", "{'password': '" GOOD "'}",
                                   "{'hasLeft': true}"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        token = token_for(site, "li");
        expect_status(http_put(site->admin, "/users/li", changes[i]), 200);
        expect_error(use(site, token, GOOD), 410, "link_invalid");
    }
    expect_error(http_post(site->admin, "/password-links", "{'users': ['li']}"), 422,
                 "person_required");
    expect_status(http_put(site->admin, "/users/li", "{'hasLeft': false}"), 200);
    expect_error(use(site, token, GOOD), 410, "link_invalid");
}

Test(password_links, only_an_admin_of_that_tenant_gets_links) {
    Site *site = site_open();
    Client *li = site_user(site, "li", "{'roles': ['service', 'auditor']}");
    const char *wish = "{'users': ['li']}";
    expect_error(http_post(li, "/password-links", wish), 403, "role_required");
    expect_error(http_post(site_open()->admin, "/password-links", wish), 404, "user_not_found");
    Client *admin = client_with(site->admin, "Idempotency-Key: once");
    expect_json(http_post(admin, "/password-links", wish).json, "{'items': [{'id': 'li'}]}");
    expect_json(http_post(admin, "/password-links", wish).json, "{'items': []}");
}

Test(password_links, those_with_neither_mail_nor_chat_are_exported) {
    Site *site = site_open();
    expect_status(http_put(site->admin, "/departments/d1", "{'name': '一车间'}"), 200);
    site_user(site, "li", "{'name': '=李娜', 'department': 'd1'}");
    site_user(site, "wang", NULL);
    const char *wish = "{'users': ['li', 'wang']}";
    Response sheet =
        http_post(client_with(site->admin, "Accept-Language: zh"), "/password-links/export", wish);
    cr_assert(strstr(sheet.body, "用户名,姓名,部门,链接"), "%s", sheet.body);
    const char *row = strstr(sheet.body, "'=李娜");
    cr_assert(row && strstr(row, "一车间"), "%s", sheet.body);

    expect_json(http_post(site->admin, "/password-links/send", wish).json,
                "{'sent': [], 'unreachable': ['li', 'wang']}");
    const char *token = strchr(row, '#') + 1;
    token = arena_copy_bytes(test_arena(), token, strcspn(token, "\","));
    expect_json(use(site, token, GOOD).json, "{'user': {'id': 'li'}}");
}

Test(password_links, wrong_passwords_are_counted_over_all_servers) {
    Site *one = site_open_private(NULL);
    Site *other = site_open_beside(one);
    site_user(one, "li", "{'password': '" GOOD "'}");
    expect_status(log_in(one, "li", GOOD), 200);
    for (int i = 0; i < 10; i++) {
        expect_error(log_in(i % 2 ? other : one, "li", "wrong"), 401, "login_failed");
    }
    expect_error(log_in(one, "li", GOOD), 429, "too_many_attempts");
    expect_error(log_in(other, "li", GOOD), 429, "too_many_attempts");
}
