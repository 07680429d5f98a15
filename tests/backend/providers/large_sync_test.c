/* BACKFLOW_TEST_PEOPLE sets the size of the directory, and has the figures printed. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/backend/providers/ldap_server.h"

enum {
    PEOPLE = 1200,
    TEAM_SIZE = 50,
    PEAK_KB_MAX = 200 * 1000,
};

static const char MODEL[] =
    "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' targetNamespace='test'"
    " xmlns:flowable='http://flowable.org/bpmn'><process id='claim' isExecutable='true'>"
    "<startEvent id='start'/><userTask id='check' flowable:assignee='boss'/><endEvent id='end'/>"
    "<sequenceFlow id='a' sourceRef='start' targetRef='check'/>"
    "<sequenceFlow id='b' sourceRef='check' targetRef='end'/></process></definitions>";

static const char *company_of(int count) {
    GString *ldif = arena_string_buffer(test_arena());
    for (int i = 0; i < count; i++) {
        int team = i / TEAM_SIZE;
        if (i % TEAM_SIZE == 0) {
            g_string_append_printf(
                ldif, "dn: ou=t%d," STAFF "\nobjectClass: organizationalUnit\n\n", team);
        }
        g_string_append_printf(ldif,
                               "dn: uid=p%d,ou=t%d," STAFF "\nobjectClass: inetOrgPerson\nsn: P\n"
                               "cn: Person number %d\nmail: p%d@example.com\nmobile: 138%08d\n"
                               "title: Engineer\nmanager: uid=p%d,ou=t%d," STAFF "\n\n",
                               i, team, i, i, i, team * TEAM_SIZE, team);
    }
    return ldif->str;
}

static int64_t peak_kb(const Site *site) {
    g_autofree char *status = NULL;
    cr_assert(g_file_get_contents(TEXT("/proc/%d/status", site->process), &status, NULL, NULL));
    return strtol(strstr(status, "VmHWM:") + strlen("VmHWM:"), NULL, 10);
}

/* How long it took, in microseconds. */
static int64_t files_and_approves(Site *site, Client *boss) {
    int64_t began_us = g_get_monotonic_time();
    Json *request = expect_status(http_post(site->admin, "/instances", "{'key': 'claim'}"), 201);
    expect_status(http_post(boss, TEXT("/tasks/%s/approve", text_at(request, "tasks.0.id")), "{}"),
                  200);
    return g_get_monotonic_time() - began_us;
}

static Json *syncs_beside_approvals(const LdapServer *server, Client *boss, bool prints) {
    Site *site = server->site;
    int64_t began_us = g_get_monotonic_time();
    int64_t slowest_us = 0;
    int count = 0;
    expect_status(http_post(site->admin, TEXT("%s/sync", server->route), "{}"), 202);
    do {
        int64_t taken_us = files_and_approves(site, boss);
        slowest_us = MAX(slowest_us, taken_us);
        count++;
        g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    } while (site_count(site, "SELECT COUNT(sync_order) FROM id_provider"));
    if (prints) {
        printf("%ld ms; %d requests approved, the slowest in %ld ms; peak %ld kB\n",
               (g_get_monotonic_time() - began_us) / 1000, count, slowest_us / 1000, peak_kb(site));
        cr_expect_lt(peak_kb(site), PEAK_KB_MAX);
    }
    return json_get(expect_status(http_get(site->admin, server->route), 200), "lastSync");
}

Test(large_sync, it_reads_past_the_servers_limit_and_marks_nobody_when_the_server_is_away) {
    const char *size = g_getenv("BACKFLOW_TEST_PEOPLE");
    int count = size ? (int)strtol(size, NULL, 10) : PEOPLE;
    int entries = count + count / TEAM_SIZE + 4;
    Site *site = site_open_private(NULL);
    LdapServer *server = ldap_server_start(site, company_of(count));
    Client *boss = site_user(site, "boss", NULL);
    site_publish(site, "import", MODEL);
    expect_json(syncs_beside_approvals(server, boss, size), TEXT("{'created': %d}", entries));
    expect_json(syncs_beside_approvals(server, boss, size), TEXT("{'unchanged': %d}", entries));

    kill(server->process, SIGKILL);
    program_wait(server->process);
    expect_json(syncs(server, "{'confirmedLeavers': 100000}"),
                "{'left': 0, 'error': {'code': 'provider_unreachable'}}");
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM id_user WHERE has_left"), 0);
}
