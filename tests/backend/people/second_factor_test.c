#include <liboath/oath.h>
#include <string.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/harness/harness.h"

#define GOOD "pear tram lantern"
#define WITH_PASSWORD "{'password': '" GOOD "', 'roles': ['admin', 'service']}"

/* The body with the code of the present time step, or of a later one. */
static const char *code_of(const char *secret, int steps_ahead) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    char code[7];
    cr_assert_eq(oath_base32_decode(secret, strlen(secret), &bytes, &length), OATH_OK);
    oath_totp_generate(bytes, length, time(NULL) + steps_ahead * 30L, 30, 0, 6, code);
    return TEXT("{'code': '%s'}", code);
}

static Client *client_of(Site *site, Response session) {
    return client_new(site->url, text_at(expect_status(session, 200), "token"));
}

static Response log_in(Site *site) {
    return http_post(site_stranger(site), "/login",
                     TEXT("{'tenant': '%s', 'user': 'li', 'password': '" GOOD "'}", site->tenant));
}

static Response give(Client *client, const char *code) {
    return http_post(client, "/me/second-factor/code", code);
}

/* Replaces the client by the sign-in that the code gives, and returns the secret. */
static const char *set_up(Site *site, Client **client) {
    const char *secret =
        text_at(expect_status(http_post(*client, "/me/second-factor", NULL), 200), "secret");
    *client = client_of(site, give(*client, code_of(secret, 0)));
    return secret;
}

Test(second_factor, a_sign_in_opens_nothing_until_a_fresh_code_is_given) {
    Site *site = site_open();
    Client *li = site_user(site, "li", WITH_PASSWORD);
    Client *elsewhere = site_sign_in(site, "li");
    expect_error(give(li, "{'code': '123456'}"), 409, "second_factor_missing");
    const char *secret = set_up(site, &li);
    expect_json(http_get(li, "/me/second-factor").json, "{'isOn': true, 'isRequired': false}");
    expect_error(http_get(elsewhere, "/me"), 401, "credentials_invalid");
    cr_assert_null(strstr(
        site_text(site, "SELECT secret FROM id_second_factor WHERE tenant = %s", site->tenant),
        secret));

    Response login = log_in(site);
    expect_json(login.json, "{'awaits': 'code', 'user': null}");
    Client *owing = client_of(site, login);
    expect_error(http_get(owing, "/tasks"), 401, "second_factor_required");
    expect_error(http_post(owing, "/me/second-factor", NULL), 409, "second_factor_exists");
    expect_error(give(owing, code_of(secret, 5)), 403, "code_wrong");
    const char *next = code_of(secret, 1);
    expect_status(http_get(client_of(site, give(owing, next)), "/tasks"), 200);
    expect_error(http_get(owing, "/tasks"), 401, "credentials_invalid");
    expect_error(give(client_of(site, log_in(site)), next), 403, "code_wrong");
}

Test(second_factor, no_other_way_in_avoids_it) {
    Site *site = site_open_private(
        PARAMS("--trusted-proxy", "127.0.0.1", "--user-header", "X-Forwarded-User"));
    Client *li = site_user(site, "li", WITH_PASSWORD);
    g_autofree char *pair = g_base64_encode((const guchar *)"li:" GOOD, strlen("li:" GOOD));
    Client *basic = client_with(site_stranger(site), TEXT("Authorization: Basic %s", pair));
    const char *flowable = "//process-api/runtime/tasks";
    expect_status(http_get(basic, flowable), 200);
    set_up(site, &li);
    expect_status(http_get(basic, flowable), 401);
    expect_status(http_get(client_of(site, log_in(site)), flowable), 401);

    Client *proxied = client_with(site_stranger(site), "X-Forwarded-User: li");
    expect_error(http_get(proxied, "/me"), 401, "second_factor_required");
    const char *cookie = "Cookie: backflow_session=";
    expect_status(http_get(client_with(proxied, TEXT("%s%s", cookie, site->admin->token)), "/me"),
                  401);
    expect_status(http_get(client_with(proxied, TEXT("%s%s", cookie, li->token)), "/me"), 200);
    expect_error(
        http_post(client_with(site->admin, "Backflow-User: li"), "/me/second-factor", NULL), 403,
        "own_sign_in_required");

    Json *links = http_post(site->admin, "/password-links", "{'users': ['li']}").json;
    Response reset = http_post(site_stranger(site), "/password-links/use",
                               TEXT("{'token': '%s', 'password': 'quite another one'}",
                                    strchr(text_at(links, "items.0.link"), '#') + 1));
    expect_error(http_get(client_of(site, reset), "/me"), 401, "second_factor_required");

    expect_exit(run_backflow(PARAMS("reset-password", "--data", site->folder, "--db",
                                    site->database_url, "li")),
                0, "");
    expect_status(http_get(proxied, "/me"), 200);
}

Test(second_factor, five_wrong_codes_make_the_right_one_wait_even_after_a_new_sign_in) {
    Site *site = site_open();
    Client *li = site_user(site, "li", WITH_PASSWORD);
    const char *secret = set_up(site, &li);
    Client *owing = client_of(site, log_in(site));
    for (int i = 0; i < 5; i++) {
        expect_error(give(owing, code_of(secret, 10 + i)), 403, "code_wrong");
    }
    expect_error(give(client_of(site, log_in(site)), code_of(secret, 1)), 429, "too_many_attempts");
}

Test(second_factor, it_goes_with_a_code_or_by_another_admin) {
    Site *site = site_open();
    Client *li = site_user(site, "li", WITH_PASSWORD);
    const char *secret = set_up(site, &li);
    const char *removal = "/me/second-factor/remove";
    expect_error(http_delete(li, "/users/li/second-factor"), 422, "second_factor_own");
    expect_error(http_post(li, removal, "{'code': 'abc'}"), 403, "code_wrong");
    Client *owing = client_of(site, log_in(site));
    expect_status(http_post(li, removal, code_of(secret, 1)), 204);
    expect_error(http_get(owing, "/me"), 401, "credentials_invalid");

    set_up(site, &li);
    expect_status(http_delete(site->admin, "/users/li/second-factor"), 204);
    expect_status(http_get(li, "/me"), 401);
    expect_json(log_in(site).json, "{'awaits': null, 'user': {'id': 'li'}}");
    expect_json(http_get(site->admin, "/audit-log?kind=second-factor&limit=2").json,
                "{'items': [{'action': 'second-factor.deleted', 'actor': 'admin'},"
                " {'action': 'second-factor.created', 'actor': 'li'}]}");
}

Test(second_factor, a_tenant_requires_it_of_people_who_are_admins) {
    Site *site = site_open();
    Client *wang = site_user(site, "wang", NULL);
    site_user(site, "erp", "{'serviceAccount': true, 'roles': ['admin']}");
    Json *token = http_post(site->admin, "/tokens", "{'user': 'erp', 'name': 'x'}").json;
    Client *erp = client_new(site->url, text_at(token, "token"));
    Client *admin = site->admin;
    expect_status(http_put(admin, "/sign-in-policy", "{'adminsNeedSecondFactor': true}"), 200);
    expect_error(http_get(admin, "/users"), 401, "second_factor_setup_required");
    expect_status(http_get(wang, "/me"), 200);
    expect_status(http_get(erp, "/users"), 200);
    expect_error(http_post(erp, "/me/second-factor", NULL), 422, "person_required");
    expect_status(http_get(site_open()->admin, "/users"), 200);

    set_up(site, &admin);
    expect_status(http_put(admin, "/users/wang", "{'roles': ['admin']}"), 200);
    expect_error(http_get(wang, "/me"), 401, "second_factor_setup_required");
}
