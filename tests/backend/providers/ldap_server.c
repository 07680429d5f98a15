#include "tests/backend/providers/ldap_server.h"

#define HERE "tests/backend/providers/"

static const char *path_of(const char *file) {
    g_autofree char *folder = g_path_get_dirname(__FILE__);
    return TEXT("%s/%s", folder, file);
}

static const char *write_file(const char *folder, const char *text) {
    const char *path = TEXT("%s/entries.ldif", folder);
    cr_assert(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static bool runs(const char *const *arguments) {
    int status = 0;
    cr_assert(
        g_spawn_sync(NULL, (char **)arguments, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                     NULL, NULL, NULL, NULL, &status, NULL));
    return status == 0;
}

static const char *plain_url(const LdapServer *server) {
    return TEXT("ldap://127.0.0.1:%d", server->plain_port);
}

LdapServer *ldap_server_start(Site *site, const char *more) {
    const char *folder = temporary_folder();
    LdapServer *server = ARENA_NEW(test_arena(), LdapServer);
    *server = (LdapServer){free_port(), free_port(), .site = site};
    const char *entries = write_file(folder, TEXT("%s%s", read_file(HERE "company.ldif"), more));
    cr_assert(g_spawn_async(NULL,
                            (char **)PARAMS(path_of("slapd"), folder, TEXT("%d", server->tls_port),
                                            TEXT("%d", server->plain_port), entries),
                            NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &server->process, NULL));
    expect_eventually(g_file_test(TEXT("%s/pid", folder), G_FILE_TEST_EXISTS) &&
                      runs(PARAMS("ldapwhoami", "-x", "-H", plain_url(server))));
    g_autofree char *certificate = NULL;
    cr_assert(g_file_get_contents(TEXT("%s/certificate.pem", folder), &certificate, NULL, NULL));
    server->certificate = TEXT("%s", certificate);
    ldap_server_connect(server, "ldap", "{'unitsAreDepartments': true}");
    return server;
}

void ldap_server_connect(LdapServer *server, const char *kind, const char *settings) {
    Arena *arena = test_arena();
    Json *all = params_to_json(arena, PARAMS("url", TEXT("ldaps://127.0.0.1:%d", server->tls_port),
                                             "bindName", "cn=reader,dc=example", "bindPassword",
                                             "what the reader knows", "base", STAFF, "certificate",
                                             server->certificate));
    JSON_EACH (setting, json_parse_stored(arena, json_from_quotes(arena, settings))) {
        json_set(arena, all, setting->string, json_copy(arena, setting));
    }
    const char *body =
        TEXT("{'kind': '%s', 'name': 'Head office', 'settings': %s}", kind, json_print(arena, all));
    server->id =
        text_at(expect_status(http_post(server->site->admin, "/providers", body), 201), "id");
    server->route = TEXT("/providers/%s", server->id);
}

void ldap_server_change(const LdapServer *server, const char *ldif) {
    cr_assert(
        runs(PARAMS("ldapmodify", "-a", "-x", "-H", plain_url(server), "-D", "cn=root,dc=example",
                    "-w", "root", "-f", write_file(temporary_folder(), ldif))),
        "slapd refused %s", ldif);
}

const char *ldif_person(const char *id, const char *lines) {
    return TEXT("dn: uid=%s," STAFF "\nobjectClass: inetOrgPerson\ncn: %s\nsn: %s\n"
                "userPassword: %s's password\n%s\n",
                id, id, id, id, lines);
}

Response signs_on(const LdapServer *server, const char *user, const char *password) {
    return http_post(site_stranger(server->site), "/sign-on/password",
                     TEXT("{'tenant': '%s', 'provider': '%s', 'user': '%s', 'password': '%s'}",
                          server->site->tenant, server->id, user, password));
}

Json *syncs(const LdapServer *server, const char *order) {
    Client *admin = server->site->admin;
    expect_status(http_post(admin, TEXT("%s/sync", server->route), order), 202);
    Json *provider = NULL;
    expect_eventually(
        !json_get_bool(provider = expect_status(http_get(admin, server->route), 200), "syncing"));
    return json_get(provider, "lastSync");
}
