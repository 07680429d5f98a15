#include <string.h>

#include "tests/backend/harness/harness.h"

static Response log_in(Site *site, const char *user, const char *password) {
    return http_post(
        site_stranger(site), "/login",
        TEXT("{'tenant': '%s', 'user': '%s', 'password': '%s'}", site->tenant, user, password));
}

static Client *browser_of(Site *site, Response login) {
    const char *cookie =
        list_first(strings_split(test_arena(), response_header(login, "Set-Cookie"), ";"));
    return client_with(site_stranger(site), TEXT("Cookie: theme=dark; %s", cookie));
}

Test(sign_in, the_first_admin_has_every_role_and_the_password_from_the_environment) {
    Site *site = site_open();
    Response login = http_post(site_stranger(site), "/login",
                               "{'user': 'admin', 'password': '" ADMIN_PASSWORD "'}");
    Client *admin = client_new(site->url, text_at(expect_status(login, 200), "token"));
    expect_json(expect_status(http_get(admin, "/me"), 200),
                "{'id': 'admin', 'tenant': 'default', 'isOperator': true,"
                " 'roles': ['designer', 'auditor', 'admin', 'service']}");
}

Test(sign_in, a_wrong_password_and_an_unknown_user_get_the_same_answer) {
    Site *site = site_open();
    site_user(site, "li", "{'password': '这才是正确的密码'}");
    site_user(site, "wang", NULL);
    Response wrong = log_in(site, "li", "wrong");
    expect_error(wrong, 401, "login_failed");
    cr_assert_str_eq(log_in(site, "nobody", "wrong").body, wrong.body);
    cr_assert_str_eq(log_in(site, "wang", "wrong").body, wrong.body);
    expect_status(log_in(site, "li", "这才是正确的密码"), 200);
}

Test(sign_in, the_database_holds_neither_the_password_nor_the_token) {
    Site *site = site_open();
    site_user(site, "li", "{'password': 'a long secret'}");
    const char *token = text_at(expect_status(log_in(site, "li", "a long secret"), 200), "token");
    cr_assert_eq(site_count(site,
                            "SELECT COUNT(*) FROM id_user WHERE tenant = %s"
                            " AND password_hash LIKE '$argon2id$%%'",
                            site->tenant),
                 1);
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM id_token WHERE digest = SHA2(%s, 256)", token), 1);
    cr_assert_eq(site_count(site,
                            "SELECT COUNT(*) FROM ge_audit_log WHERE tenant = %s"
                            " AND details RLIKE 'a long secret|argon2'",
                            site->tenant),
                 0);
}

Test(sign_in, a_stranger_and_a_made_up_token_get_401) {
    Site *site = site_open();
    Response anonymous = http_get(site_stranger(site), "/me");
    expect_error(anonymous, 401, "sign_in_required");
    cr_assert_str_eq(response_header(anonymous, "WWW-Authenticate"), "Bearer");
    expect_error(http_get(client_new(site->url, "made-up"), "/me"), 401, "credentials_invalid");
}

Test(sign_in, a_token_ends_with_logout_or_with_its_time) {
    Site *site = site_open();
    Client *li = site_user(site, "li", NULL);
    Client *elsewhere = site_sign_in(site, "li");
    expect_status(http_get(li, "/me"), 200);
    expect_status(http_post(li, "/logout", NULL), 204);
    expect_error(http_get(li, "/me"), 401, "credentials_invalid");
    expect_status(http_get(elsewhere, "/me"), 200);

    Client *wang = site_user(site, "wang", NULL);
    site_sql(site, "UPDATE id_token SET expires_at_ms = 1 WHERE tenant = %s AND user_id = 'wang'",
             site->tenant);
    expect_error(http_get(wang, "/me"), 401, "credentials_invalid");
}

Test(sign_in, a_write_with_the_cookie_needs_our_own_origin) {
    Site *site = site_open();
    site_user(site, "li", "{'password': 'a long secret'}");
    Response login = log_in(site, "li", "a long secret");
    cr_assert(strstr(response_header(login, "Set-Cookie"), "; HttpOnly; SameSite=Lax"));
    Client *browser = browser_of(site, login);
    expect_json(expect_status(http_get(browser, "/me"), 200), "{'id': 'li'}");

    const char *change = "{'language': 'zh-CN'}";
    expect_error(http_patch(browser, "/me", change), 403, "origin_mismatch");
    const char *const strangers[] = {"null", "http://127.0.0.1:1", TEXT("%s.example", site->url)};
    for (size_t i = 0; i < G_N_ELEMENTS(strangers); i++) {
        Client *other_page = client_with(browser, TEXT("Origin: %s", strangers[i]));
        expect_error(http_patch(other_page, "/me", change), 403, "origin_mismatch");
    }
    expect_status(http_patch(client_with(browser, TEXT("Origin: %s", site->url)), "/me", change),
                  200);
}

Test(sign_in, a_new_password_needs_the_old_one_and_ends_the_other_sign_ins) {
    Site *site = site_open();
    Client *li = site_user(site, "li", "{'password': 'the old words'}");
    Client *elsewhere = site_sign_in(site, "li");
    expect_status(log_in(site, "li", "the old words"), 200);
    expect_error(
        http_put(li, "/me/password", "{'currentPassword': 'no', 'password': 'the new words'}"), 403,
        "password_wrong");
    expect_status(http_put(li, "/me/password",
                           "{'currentPassword': 'the old words', 'password': 'the new words'}"),
                  204);
    expect_status(http_get(li, "/me"), 200);
    expect_status(http_get(elsewhere, "/me"), 401);
    expect_status(log_in(site, "li", "the old words"), 401);
    expect_status(log_in(site, "li", "the new words"), 200);
}

Test(sign_in, ten_wrong_passwords_make_even_the_right_one_wait) {
    Site *site = site_open();
    site_user(site, "li", "{'password': 'the right one'}");
    site_user(site, "wang", "{'password': 'the right one'}");
    expect_status(log_in(site, "li", "the right one"), 200);
    for (int i = 0; i < 10; i++) {
        expect_error(log_in(site, "li", "wrong"), 401, "login_failed");
    }
    Response refusal = log_in(site, "li", "the right one");
    expect_error(refusal, 429, "too_many_attempts");
    cr_assert_gt(g_ascii_strtoll(response_header(refusal, "Retry-After"), NULL, 10), 1);
    expect_status(log_in(site, "wang", "the right one"), 200);
}

Test(sign_in, a_service_acts_as_a_user_without_that_users_roles) {
    Site *site = site_open();
    Client *service = site_user(site, "erp", "{'roles': ['service']}");
    Client *li = site_user(site, "li", "{'groups': ['finance'], 'roles': ['admin']}");
    Client *as_li = client_with(service, "Backflow-User: li");
    expect_json(expect_status(http_get(as_li, "/me"), 200),
                "{'id': 'li', 'roles': [], 'groups': ['finance']}");
    expect_error(http_get(as_li, "/users"), 403, "role_required");
    expect_error(http_patch(as_li, "/me", "{'substitute': 'erp'}"), 403, "own_sign_in_required");
    expect_error(http_get(client_with(service, "Backflow-User: nobody"), "/me"), 403,
                 "acting_user_unknown");
    expect_error(http_get(client_with(li, "Backflow-User: erp"), "/me"), 403, "role_required");
}
