/* Signing in with a directory's password, and the settings of a provider. */
#include <signal.h>
#include <string.h>

#include "tests/backend/providers/ldap_server.h"

static Json *trial(const LdapServer *server) {
    return expect_status(http_post(server->site->admin, TEXT("%s/test", server->route), NULL), 200);
}

static void expect_trial(LdapServer *server, const char *settings, const char *code) {
    ldap_server_connect(server, "ldap", settings);
    expect_json(trial(server), code ? TEXT("{'error': {'code': '%s'}}", code) : "{'error': null}");
}

Test(ldap, a_person_signs_in_with_the_directorys_password_until_they_leave) {
    LdapServer *server = ldap_server_start(site_open(), "");
    Site *site = server->site;
    expect_error(signs_on(server, "li", "li`s password"), 401, "sign_on_refused");
    site_user(site, "Li", NULL);
    Json *session = expect_status(signs_on(server, " LI", "li`s password"), 200);
    expect_json(
        expect_status(http_get(client_new(site->url, text_at(session, "token")), "/me"), 200),
        "{'id': 'Li'}");
    expect_error(signs_on(server, "li", "wang`s password"), 401, "sign_on_refused");
    expect_error(signs_on(server, "l*", "li`s password"), 401, "sign_on_refused");
    expect_error(signs_on(server, "li", ""), 400, "field_missing");

    ldap_server_change(server,
                       "dn: " LI "\nchangetype: modrdn\nnewrdn: uid=ming\ndeleteoldrdn: 1\n");
    expect_json(expect_status(signs_on(server, "ming", "li`s password"), 200),
                "{'user': {'id': 'Li'}}");
    expect_status(http_patch(site->admin, server->route, "{'signsOn': false}"), 200);
    expect_error(signs_on(server, "ming", "li`s password"), 401, "sign_on_refused");
    expect_status(http_patch(site->admin, server->route, "{'signsOn': true}"), 200);
    expect_status(http_put(site->admin, "/users/Li", "{'hasLeft': true}"), 200);
    expect_error(signs_on(server, "ming", "li`s password"), 401, "sign_on_refused");
}

Test(ldap, a_name_alone_gives_nobody_an_admins_account_or_a_predecessors) {
    LdapServer *server =
        ldap_server_start(site_open(), ldif_person("admin", "mail: it@example.com\n"));
    Site *site = server->site;
    site_user(site, "somebody", "{'email': 'wang@example.com'}");
    expect_error(signs_on(server, "wang", "wang`s password"), 401, "sign_on_refused");
    expect_error(signs_on(server, "admin", "admin`s password"), 401, "sign_on_refused");
    expect_status(http_put(site->admin, "/users/admin", "{'email': 'IT@example.com'}"), 200);
    expect_status(signs_on(server, "admin", "admin`s password"), 200);

    site_user(site, "li", NULL);
    expect_status(signs_on(server, "li", "li`s password"), 200);
    ldap_server_change(server, TEXT("dn: " LI "\nchangetype: delete\n\n%s", ldif_person("li", "")));
    expect_error(signs_on(server, "li", "li`s password"), 401, "sign_on_refused");
    const char *link = TEXT("%s/links/li", server->route);
    expect_status(http_delete(site->admin, link), 204);
    expect_error(http_delete(site->admin, link), 404, "not_linked");
    expect_status(signs_on(server, "li", "li`s password"), 200);
}

Test(ldap, wrong_passwords_are_limited_however_the_name_is_spelt) {
    LdapServer *server = ldap_server_start(site_open_private(NULL), "");
    site_user(server->site, "li", NULL);
    for (int i = 0; i < 10; i++) {
        expect_status(signs_on(server, TEXT("%*s", i + 2, i % 2 ? "Li" : "lI"), "a guess"), 401);
    }
    expect_error(signs_on(server, "li", "li`s password"), 429, "too_many_attempts");
}

/* Active Directory takes no notice of accents. */
Test(ldap, accents_do_not_get_round_the_limit) {
    LdapServer *server = ldap_server_start(site_open_private(NULL), "");
    site_user(server->site, "li", NULL);
    for (int i = 0; i < 10; i++) {
        expect_status(signs_on(server, i % 2 ? "lí" : "ļi", "a guess"), 401);
    }
    expect_error(signs_on(server, "li", "li`s password"), 429, "too_many_attempts");
}

Test(ldap, a_letter_that_only_looks_alike_finds_no_account) {
    LdapServer *server = ldap_server_start(site_open(), ldif_person("İvy", ""));
    site_user(server->site, "ivy", NULL);
    expect_error(signs_on(server, "İvy", "İvy`s password"), 401, "sign_on_refused");
}

Test(ldap, a_name_alone_gives_nobody_an_account_that_acts_as_others) {
    LdapServer *server = ldap_server_start(site_open(), "");
    site_user(server->site, "li", "{'roles': ['service']}");
    expect_json(syncs(server, "{}"), "{'problems': [{'code': 'id_taken'}]}");
    expect_error(signs_on(server, "li", "li`s password"), 401, "sign_on_refused");
}

Test(ldap, unlinking_ends_the_sign_ins_and_the_password_links_of_whoever_had_the_account) {
    LdapServer *server = ldap_server_start(site_open(), "");
    Site *site = server->site;
    site_user(site, "li", NULL);
    Json *session = expect_status(signs_on(server, "li", "li`s password"), 200);
    Json *links = http_post(site->admin, "/password-links", "{'users': ['li']}").json;
    const char *link = TEXT("{'token': '%s'}", strchr(text_at(links, "items.0.link"), '#') + 1);
    expect_status(http_delete(site->admin, TEXT("%s/links/li", server->route)), 204);
    expect_status(http_get(client_new(site->url, text_at(session, "token")), "/me"), 401);
    expect_error(http_post(site_stranger(site), "/password-links/check", link), 410,
                 "link_invalid");
}

Test(ldap, the_test_button_names_what_is_wrong) {
    LdapServer *server = ldap_server_start(site_open(), "");
    const char *plain = TEXT("'url': 'ldap://127.0.0.1:%d'", server->plain_port);
    expect_json(trial(server), "{'accepted': true}");
    expect_trial(server, TEXT("{%s}", plain), NULL);
    expect_trial(server, TEXT("{%s, 'certificate': null}", plain), "ldap_tls_failed");
    expect_trial(server, "{'certificate': null}", "ldap_tls_failed");
    expect_trial(server, "{'certificate': 'no certificate'}", "ldap_tls_failed");
    expect_trial(server, "{'bindPassword': 'wrong'}", "provider_refused");
    expect_trial(server, "{'base': 'ou=Nowhere,dc=example'}", "provider_refused");
    expect_trial(server, "{'filter': '((('}", "provider_refused");
    expect_trial(server, "{'idAttribute': 'objectSid'}", "ldap_finds_nobody");
    expect_trial(server, "{'url': 'directory.example'}", "field_invalid");
    expect_trial(server, TEXT("{'url': 'ldaps://127.0.0.1:%d'}", free_port()),
                 "provider_unreachable");
    /* The suite's server lets tenants reach 127.0.0.1 alone. */
    expect_trial(server, TEXT("{'url': 'ldaps://127.0.0.2:%d'}", server->tls_port),
                 "address_not_allowed");
}

Test(ldap, a_certificate_for_another_host_is_refused_and_so_is_a_server_that_stays_silent) {
    LdapServer *server = ldap_server_start(site_open_private(NULL), "");
    expect_trial(server, TEXT("{'url': 'ldaps://127.0.0.2:%d'}", server->tls_port),
                 "ldap_tls_failed");
    cr_assert_eq(kill(server->process, SIGSTOP), 0);
    ldap_server_connect(server, "ldap", "{}");
    Response silent = http_post(server->site->admin, TEXT("%s/test", server->route), NULL);
    kill(server->process, SIGCONT);
    expect_json(expect_status(silent, 200), "{'error': {'code': 'provider_unreachable'}}");
}

Test(ldap, active_directorys_attributes_are_read) {
    LdapServer *server = ldap_server_start(site_open(), "");
    ldap_server_connect(server, "active-directory", "{'filter': 'sAMAccountName=*'}");
    expect_json(syncs(server, "{}"), "{'created': 1}");
    expect_json(expect_status(signs_on(server, "f.wang", "wang`s password"), 200),
                "{'user': {'id': 'F.Wang', 'name': 'Fang Wang'}}");
    cr_assert_str_eq(site_text(server->site, "SELECT subject FROM id_subject WHERE tenant = %s",
                               server->site->tenant),
                     "00ff102030405060708090a0b0c0d0e0");
}

static const char *add_openid(Site *site, const char *issuer) {
    const char *body = TEXT("{'kind': 'openid', 'name': 'Staff', 'settings': {'issuer': '%s',"
                            " 'clientId': 'backflow', 'clientSecret': 'hush-hush'}}",
                            issuer);
    return TEXT("/providers/%s",
                text_at(expect_status(http_post(site->admin, "/providers", body), 201), "id"));
}

Test(providers, a_secret_is_encrypted_never_shown_and_never_sent_to_a_new_address) {
    Site *site = site_open();
    Client *admin = site->admin;
    const char *route = add_openid(site, "https://login.example");
    expect_json(expect_status(http_patch(admin, route, "{'settings': {'clientId': 'b'}}"), 200),
                "{'secrets': ['clientSecret'], 'settings': {'issuer': 'https://login.example'}}");
    cr_assert_null(strstr(http_get(admin, "/providers").body, "hush"));
    cr_assert_eq(site_count(site, "SELECT (SELECT COUNT(*) FROM id_provider WHERE settings RLIKE"
                                  " 'hush|login.example') + COUNT(*) FROM ge_audit_log"
                                  " WHERE details RLIKE 'hush-hush'"),
                 0);
    expect_error(http_patch(admin, route, "{'settings': {'issuer': 'https://other.example'}}"), 422,
                 "secret_needed_again");
    expect_error(http_patch(admin, route, "{'settings': {'clientId': ' '}}"), 400,
                 "setting_missing");
    expect_error(http_patch(admin, route, "{'settings': {'client': 'b'}}"), 400, "field_unknown");
    expect_error(http_patch(admin, route, "{'syncHours': 1}"), 400, "field_invalid");
    expect_error(http_post(admin, TEXT("%s/sync", route), "{}"), 422, "directory_not_offered");
    expect_error(http_get(site_open()->admin, route), 404, "provider_not_found");

    site_sql(site, "UPDATE id_provider SET id = '1' WHERE tenant = %s", site->tenant);
    expect_json(expect_status(http_post(admin, "/providers/1/test", NULL), 200),
                "{'error': {'code': 'provider_unreadable'}}");
    expect_status(http_delete(admin, "/providers/1"), 204);
    expect_json(expect_status(http_get(admin, "/providers"), 200), "{'items': []}");
}

Test(providers, a_tenant_has_at_most_twenty) {
    Site *site = site_open();
    for (int i = 0; i < 20; i++) {
        add_openid(site, "https://login.example");
    }
    expect_error(http_post(site->admin, "/providers", "{'kind': 'openid', 'name': 'One more'}"),
                 422, "too_many_providers");
}

static void expect_call_refused(Site *site, const char *issuer, const char *code) {
    const char *route = TEXT("%s/test", add_openid(site, issuer));
    expect_json(expect_status(http_post(site->admin, route, NULL), 200),
                TEXT("{'error': {'code': '%s'}}", code));
}

Test(providers, a_call_goes_only_where_the_tenant_may_reach_and_is_plain_only_to_loopback) {
    expect_call_refused(site_open(), TEXT("http://127.0.0.2:%d", free_port()),
                        "address_not_allowed");
    /* It means this machine, so nothing would leave it if the check failed. */
    expect_call_refused(site_open_private(NULL), TEXT("http://0.0.0.0:%d", free_port()),
                        "provider_needs_tls");
}
