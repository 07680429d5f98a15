#include <string.h>

#include "tests/backend/harness/harness.h"
#include "tests/backend/harness/wire.h"

static const char *filled(size_t length, char byte) {
    return arena_own(test_arena(), g_strnfill(length, byte), g_free);
}

Test(requests, an_unknown_path_or_method_is_named) {
    Site *site = site_open();
    expect_error(http_get(site->admin, "/nothing/here"), 404, "route_not_found");
    Response wrong_method = http_delete(site->admin, "/me");
    expect_error(wrong_method, 405, "method_not_allowed");
    cr_assert_str_eq(response_header(wrong_method, "Allow"), "GET, PATCH");
}

Test(requests, a_url_that_is_not_utf_8_is_refused) {
    Site *site = site_open();
    const char *const paths[] = {"/users/%ff", "/users/a%00b", "/users/%2", "/users?q=%c3",
                                 "/users?q=%00"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        expect_error(http_get(site->admin, paths[i]), 400, "url_invalid");
    }
}

Test(requests, broken_json_is_400) {
    Site *site = site_open();
    const char *const bodies[] = {"{",
                                  "[]",
                                  "null",
                                  "{'name': 'a'} x",
                                  "{'name': '\xff'}",
                                  "{'name': 'a', 'name': 'b'}",
                                  filled(100000, '[')};
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        expect_status(http_put(site->admin, "/users/li", bodies[i]), 400);
    }
}

Test(requests, a_body_may_have_one_mebibyte_and_no_more) {
    Site *site = site_open();
    const char *start = "{'name': 'Li'}";
    const char *largest = TEXT("%s%s", start, filled(1024 * 1024 - strlen(start), ' '));
    const char *const ways[] = {"Expect:", "Expect: 100-continue", "Transfer-Encoding: chunked"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        Client *admin = client_with(site->admin, ways[i]);
        expect_status(http_put(admin, "/users/li", largest), 200);
        expect_error(http_put(admin, "/users/li", TEXT("%s ", largest)), 413, "body_too_large");
        expect_error(http_put(admin, "/users/li", filled(20000000, ' ')), 413, "body_too_large");
    }
}

Test(requests, a_body_that_is_cut_off_changes_nothing) {
    Site *site = site_open();
    const char *answer = wire_exchange(
        site, TEXT("PUT /api/v1/users/li HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n"
                   "Authorization: Bearer %s\r\n\r\n{\"name\": \"Li\"}",
                   site->admin->token));
    cr_assert(strstr(answer, "body_incomplete"), "%s", answer);
    expect_status(http_get(site->admin, "/users/li"), 404);
}

Test(requests, an_error_is_in_the_callers_language) {
    Site *site = site_open();
    Client *li = site_user(site, "li", "{'language': 'zh-CN'}");
    const char *chinese =
        "{'error': {'message': '此操作需要 admin 角色。', 'params': {'roles': 'admin'}}}";
    expect_json(http_get(li, "/users").json, chinese);
    expect_json(http_get(client_with(li, "Accept-Language: en-GB"), "/users").json,
                "{'error': {'message': 'This needs the role admin.'}}");
    Client *wang = client_with(site_user(site, "wang", NULL), "Accept-Language: zh-CN,zh;q=0.9");
    expect_json(http_get(wang, "/users").json, chinese);
}

Test(requests, head_has_the_length_and_no_body) {
    const char *answer = wire_exchange(site_open(), "HEAD /healthz HTTP/1.0\r\n\r\n");
    cr_assert(strstr(answer, "Content-Length: 15\r\n") && g_str_has_suffix(answer, "\r\n\r\n"),
              "%s", answer);
}

Test(requests, no_other_origin_is_allowed_to_read) {
    Client *page = client_with(site_open()->admin, "Origin: http://other.example");
    Client *preflight = client_with(page, "Access-Control-Request-Method: PUT");
    Response answer = http_send(preflight, "OPTIONS", "/users/li", NULL, NULL, 0);
    cr_assert_eq(answer.status, 405);
    cr_assert_null(response_header(answer, "Access-Control-Allow-Origin"));
}

Test(requests, a_plain_request_id_is_kept) {
    Site *site = site_open();
    Response kept = http_get(client_with(site->admin, "X-Request-Id: order-17"), "/me");
    cr_assert_str_eq(response_header(kept, "X-Request-Id"), "order-17");
    Response replaced = http_get(client_with(site->admin, "X-Request-Id: <b>"), "/me");
    cr_assert(g_ascii_isdigit(*response_header(replaced, "X-Request-Id")));
}

Test(requests, what_is_not_http_is_refused_in_json_too) {
    Site *site = site_open();
    const char *const *requests = PARAMS("TRACE /healthz HTTP/1.1\r\nHost: x\r\n\r\n",
                                         "GET /healthz HTTP/1.1\r\nHost: \x01\r\n\r\n");
    for (; *requests; requests++) {
        const char *answer = wire_exchange(site, *requests);
        cr_assert(g_str_has_prefix(answer, "HTTP/1.1 400") &&
                      strstr(answer, "{\"error\":{\"code\":\"request_unreadable\""),
                  "%s", answer);
    }
}

Test(requests, a_body_that_is_no_object_is_told_from_one_that_is_no_json) {
    Site *site = site_open();
    expect_error(http_put(site->admin, "/users/li", "[]"), 400, "body_not_object");
    Response broken = http_put(site->admin, "/users/li", "{\n'name': Li}");
    expect_json(expect_error(broken, 400, "json_invalid"),
                "{'error': {'params': {'line': 2, 'column': 9}}}");
    expect_error(http_get(site->admin, "/users/li"), 404, "user_not_found");
}

Test(requests, a_missing_asset_is_not_cached) {
    Response answer = http_get(site_stranger(site_open()), "//assets/gone.js");
    expect_error(answer, 404, "page_not_found");
    cr_assert_null(strstr(answer.head, "immutable"));
}
