#include <signal.h>

#include "tests/backend/features/requests/office.h"
#include "tests/backend/providers/ldap_server.h"

static Json *user(const LdapServer *server, const char *id) {
    return expect_status(http_get(server->site->admin, TEXT("/users/%s", id)), 200);
}

static int64_t records(const LdapServer *server, const char *action) {
    return site_count(server->site,
                      "SELECT COUNT(*) FROM ge_audit_log WHERE tenant = %s AND action LIKE %s",
                      server->site->tenant, action);
}

static const char *crowd(int count) {
    GString *ldif = arena_string_buffer(test_arena());
    for (int i = 0; i < count; i++) {
        g_string_append(ldif, ldif_person(TEXT("p%d", i), ""));
    }
    return ldif->str;
}

static void removes(const LdapServer *server, int from, int until) {
    for (int i = from; i < until; i++) {
        ldap_server_change(server, TEXT("dn: uid=p%d," STAFF "\nchangetype: delete\n", i));
    }
}

Test(sync, a_dry_run_tells_what_the_sync_then_does_and_a_second_sync_does_nothing) {
    LdapServer *server = ldap_server_start(site_open(), "");
    Site *site = server->site;
    expect_status(http_put(site->admin, "/departments/plant", "{'name': 'Plant'}"), 200);
    site_user(site, "wang",
              "{'roles': ['designer'], 'groups': ['finance'], 'mobile': '13900000000'}");
    int64_t before = records(server, "%");
    Json *rehearsal = syncs(server, "{'dryRun': true}");
    expect_json(rehearsal,
                "{'dryRun': true, 'created': 2, 'changed': 2, 'left': 0, 'problems': []}");
    cr_assert_eq(records(server, "%"), before);
    expect_status(http_get(site->admin, "/users/li"), 404);

    cr_assert(
        json_equals(json_get(syncs(server, "{}"), "changes"), json_get(rehearsal, "changes")));
    expect_json(user(server, "li"), "{'name': '李明', 'manager': 'wang', 'mobile': '13800000001',"
                                    " 'department': 'Assembly  north', 'roles': []}");
    expect_json(user(server, "wang"),
                "{'title': 'Plant manager', 'manager': null, 'department': 'plant',"
                " 'roles': ['designer'], 'groups': ['finance'], 'mobile': '13900000000'}");
    expect_json(expect_status(http_get(site->admin, "/departments"), 200),
                "{'items': [{'name': 'Assembly, north', 'parent': 'plant'}, {'head': 'wang'}]}");
    expect_status(signs_on(server, "li", "li`s password"), 200);
    cr_assert_eq(records(server, "provider.synced"), 1);

    before = records(server, "%");
    expect_json(syncs(server, "{}"), "{'created': 0, 'changed': 0, 'unchanged': 4}");
    cr_assert_eq(records(server, "%"), before);
    ldap_server_change(server, "dn: ou=Plant," STAFF "\nchangetype: modrdn\nnewrdn: ou=Works\n"
                               "deleteoldrdn: 1\n");
    syncs(server, "{}");
    expect_json(expect_status(http_get(site->admin, "/departments/plant"), 200),
                "{'name': 'Works'}");
}

Test(sync, it_stops_before_many_leave_until_an_admin_confirms_that_many) {
    LdapServer *server = ldap_server_start(site_open(), crowd(10));
    site_user(server->site, "local", NULL);
    syncs(server, "{}");
    Client *leaver = site_sign_in(server->site, "p0");
    removes(server, 0, 1);
    expect_json(syncs(server, "{}"), "{'stopped': false, 'left': 1}");
    expect_status(http_get(leaver, "/me"), 401);

    removes(server, 1, 6);
    expect_json(syncs(server, "{}"), "{'stopped': true, 'left': 5}");
    expect_json(syncs(server, "{'confirmedLeavers': 4}"), "{'stopped': true}");
    expect_json(user(server, "p1"), "{'hasLeft': false}");
    cr_assert_eq(records(server, "provider.stopped"), 2);
    expect_json(syncs(server, "{'confirmedLeavers': 5}"), "{'stopped': false, 'left': 5}");
    expect_json(user(server, "p1"), "{'hasLeft': true}");
    expect_json(user(server, "local"), "{'hasLeft': false}");
}

static void narrows(const LdapServer *server, const char *filter) {
    expect_status(http_patch(server->site->admin, server->route,
                             TEXT("{'settings': {'filter': '%s'}}", filter)),
                  200);
}

Test(sync, it_brings_back_its_own_leavers_but_not_an_admins_and_keeps_the_last_admin) {
    LdapServer *server =
        ldap_server_start(site_open(), ldif_person("admin", "mail: it@example.com\n"));
    Client *admin = server->site->admin;
    expect_json(syncs(server, "{}"), "{'problems': [{'code': 'id_taken'}]}");
    expect_status(http_put(admin, "/users/admin", "{'email': 'it@example.com'}"), 200);
    expect_json(syncs(server, "{}"), "{'problems': []}");
    narrows(server, "uid=wang");
    expect_json(syncs(server, "{}"), "{'left': 1, 'problems': [{'code': 'last_admin'}]}");
    expect_status(http_put(admin, "/users/wang", "{'hasLeft': true}"), 200);
    narrows(server, "");
    syncs(server, "{}");
    expect_json(user(server, "li"), "{'hasLeft': false}");
    expect_json(user(server, "wang"), "{'hasLeft': true}");
}

Test(sync, an_odd_entry_is_reported_and_does_not_stop_the_rest) {
    LdapServer *server = ldap_server_start(
        site_open(), TEXT("%s%s%s", ldif_person("a", "manager: uid=b," STAFF "\n"),
                          ldif_person("b", "manager: uid=a," STAFF "\nmail: none\ntitle: Clerk\n"),
                          ldif_person("..", "")));
    expect_json(syncs(server, "{}"), "{'created': 6, 'problems': [{'code': 'id_invalid'},"
                                     " {'code': 'manager_cycle'}, {'code': 'field_invalid'}]}");
    expect_json(user(server, "b"), "{'email': null, 'title': 'Clerk'}");
    cr_assert_neq(!text_at(user(server, "a"), "manager"), !text_at(user(server, "b"), "manager"));
}

static void restarts(Site *site) {
    cr_assert_eq(site_stop(site, SIGTERM), 0);
    site_start(site);
}

static const char *unit(const char *name) {
    return TEXT("dn: ou=%s," STAFF "\nobjectClass: organizationalUnit\nou: %s\n\n", name, name);
}

Test(sync, a_name_that_cannot_be_a_new_id_does_not_stop_it_and_does_not_become_one) {
    LdapServer *server =
        ldap_server_start(site_open(), TEXT("%s%s%s%s", unit("研发１部"), unit("Sa\u200Bles"),
                                            unit("财务（北京）"), ldif_person("zh\u200Bao", "")));
    Client *admin = server->site->admin;
    expect_json(syncs(server, "{}"), "{'error': null, 'problems': [{'code': 'id_misleading'}]}");
    expect_text(listed(admin, "/departments", "id"),
                "Assembly  north Plant department 研发1部 财务（北京）");
    expect_json(fetched(admin, "/departments?q=%E7%A0%94"), "{'items': [{'name': '研发１部'}]}");
    expect_text(listed(admin, "/users", "id"), "admin li wang");
}

Test(sync, the_schedule_follows_the_first_sync_and_a_crashed_servers_sync_is_taken_over) {
    Site *site = site_open_private(NULL);
    LdapServer *server = ldap_server_start(site, "");
    expect_json(expect_status(http_patch(site->admin, server->route, "{'syncHours': 1}"), 200),
                "{'nextSyncAt': null}");
    syncs(server, "{}");
    ldap_server_change(server, ldif_person("new", ""));
    site_sql(site, "UPDATE id_provider SET synced_at_ms = synced_at_ms - 3600000");
    restarts(site);
    expect_eventually(http_get(site->admin, "/users/new").status == 200);
    expect_eventually(!json_get_bool(http_get(site->admin, server->route).json, "syncing"));

    ldap_server_change(server, ldif_person("newer", ""));
    site_sql(site, "UPDATE id_provider SET sync_order = '{}', sync_held_until_ms = 1");
    expect_error(http_post(site->admin, TEXT("%s/sync", server->route), "{}"), 409,
                 "sync_under_way");
    restarts(site);
    expect_eventually(http_get(site->admin, "/users/newer").status == 200);
}

static void puts_at(const LdapServer *server, const char *route, const char *fields) {
    expect_status(http_put(server->site->admin, route, fields), 200);
}

static Json *department(const LdapServer *server, const char *id) {
    return expect_status(http_get(server->site->admin, TEXT("/departments/%s", id)), 200);
}

Test(sync, it_keeps_the_departments_and_posts_that_were_made_by_hand) {
    LdapServer *server = ldap_server_start(site_open(), "");
    syncs(server, "{}");
    puts_at(server, "/departments/group", "{'name': 'Group'}");
    puts_at(server, "/departments/Plant", "{'parent': 'group', 'posts': {'Cashier': ['li']}}");
    puts_at(server, "/users/li", "{'otherDepartments': ['group', 'Plant']}");
    expect_json(syncs(server, "{}"), "{'changed': 0}");
    ldap_server_change(server, "dn: ou=Plant," STAFF "\nchangetype: modrdn\nnewrdn: ou=Works\n"
                               "deleteoldrdn: 1\n");
    syncs(server, "{}");
    expect_json(department(server, "Plant"),
                "{'name': 'Works', 'parent': 'group', 'posts': {'Cashier': ['li']}}");
    expect_json(user(server, "li"), "{'otherDepartments': ['Plant', 'group']}");
}

Test(sync, a_leavers_reports_and_department_wait_for_the_hand_over_which_then_stands) {
    LdapServer *server = ldap_server_start(site_open(), ldif_person("heir", ""));
    syncs(server, "{}");
    narrows(server, "(&(objectClass=inetOrgPerson)(!(uid=wang)))");
    expect_json(syncs(server, "{}"), "{'left': 1}");
    expect_json(user(server, "li"), "{'manager': 'wang'}");
    expect_json(department(server, "Plant"), "{'head': 'wang'}");
    puts_at(server, "/users/li", "{'manager': 'heir'}");
    puts_at(server, "/departments/Plant", "{'head': 'heir'}");
    expect_json(syncs(server, "{}"), "{'changed': 0}");
}

Test(sync, it_clears_a_manager_whom_it_had_set_itself) {
    LdapServer *server = ldap_server_start(site_open(), "");
    syncs(server, "{}");
    ldap_server_change(server, "dn: " LI "\nchangetype: modify\nreplace: manager\n"
                               "manager: uid=outsider,dc=example\n");
    syncs(server, "{}");
    expect_json(user(server, "li"), "{'manager': null}");
}

Test(sync, a_newcomer_with_a_leavers_user_name_is_reported_and_does_not_rename_them) {
    LdapServer *server = ldap_server_start(site_open(), "");
    puts_at(server, "/users/li", "{'name': 'The former Li', 'hasLeft': true}");
    expect_json(syncs(server, "{}"), "{'problems': [{'code': 'leaver_listed'}]}");
    expect_json(user(server, "li"), "{'name': 'The former Li', 'email': null}");
}
