#include <signal.h>
#include <stdio.h>

#include "tests/backend/platform/cluster/traffic.h"

enum {
    AMPLE_TIMEOUT_MS = 60 * 1000,
    SHORT_TIMEOUT_MS = 5 * 1000,
};

/* A long run is asked for with BACKFLOW_TEST_COMMANDS. */
static int commands_per_phase(void) {
    const char *wanted = g_getenv("BACKFLOW_TEST_COMMANDS");
    return wanted ? (int)g_ascii_strtoll(wanted, NULL, 10) : 100;
}

static void print_tally(const char *run, Tally tally) {
    fprintf(stderr, "%s: %d commands acknowledged, %d tries repeated, %d calls repeated\n", run,
            tally.commands, tally.retries, tally.repeated_calls);
}

static void kill_and_restart(const Cluster *cluster, size_t server, Traffic *traffic) {
    traffic_await(traffic, commands_per_phase());
    site_stop(cluster->sites[server], SIGKILL);
    traffic_await(traffic, commands_per_phase() / 4);
    site_start(cluster->sites[server]);
}

static size_t count_in(const char *text, const char *words) {
    g_auto(GStrv) pieces = g_strsplit(text, words, -1);
    return g_strv_length(pieces) - 1;
}

Test(cluster, servers_that_start_together_migrate_once_and_make_one_admin) {
    g_unsetenv("BACKFLOW_ADMIN_PASSWORD");
    List urls = cluster_database_urls();
    Site sites[CLUSTER_SIZE];
    const char *folder = temporary_folder();
    const char *log = TEXT("%s/log", folder);
    for (size_t i = 0; i < CLUSTER_SIZE; i++) {
        const char *listen = TEXT("127.0.0.1:%d", free_port());
        const char *call = TEXT("serve --threads 8 --log-level debug --listen %s --data %s --db %s",
                                listen, temporary_folder(), (const char *)urls.items[i]);
        sites[i] = (Site){.url = TEXT("http://%s", listen), .folder = folder};
        sites[i].process = program_start(strings_split(test_arena(), call, " "), log);
    }
    for (size_t i = 0; i < CLUSTER_SIZE; i++) {
        site_await(&sites[i]);
    }
    for (size_t i = 0; i < CLUSTER_SIZE; i++) {
        cr_assert_eq(site_stop(&sites[i], SIGTERM), 0);
    }
    cr_assert_eq(count_in(read_file(log), "shown only this once"), 1);
    cr_assert_eq(count_in(read_file(log), "migrated name=\"001"), 1);
}

Test(cluster, a_model_a_role_or_a_revoked_token_counts_everywhere_at_once) {
    Cluster cluster = cluster_open();
    site_user(cluster.sites[0], "erp", "{'serviceAccount': true}");
    for (size_t i = 0; i < CLUSTER_SIZE; i++) {
        Site *here = cluster.sites[i];
        Json *issued = expect_status(
            http_post(here->admin, "/tokens", "{'user': 'erp', 'name': 'Orders'}"), 201);
        Client *there =
            client_new(cluster.sites[(i + 1) % CLUSTER_SIZE]->url, text_at(issued, "token"));
        expect_status(http_post(there, "/instances", "{'key': 'sketch'}"), i ? 201 : 404);

        office_publish(here, "start > manager > end");
        expect_json(expect_status(http_post(there, "/instances", "{'key': 'sketch'}"), 201),
                    TEXT("{'version': %zu}", i + 1));
        expect_status(http_put(here->admin, "/users/erp", "{'roles': ['admin']}"), 200);
        expect_status(http_get(there, "/users"), 200);
        expect_status(http_put(here->admin, "/users/erp", "{'roles': []}"), 200);
        expect_status(http_get(there, "/users"), 403);
        expect_status(http_delete(here->admin, TEXT("/tokens/%s", text_at(issued, "id"))), 204);
        expect_status(http_get(there, "/me"), 401);
    }
}

Test(cluster, signers_who_vote_on_every_server_at_once_each_count_once) {
    enum {
        SIGNERS = 8
    };
    Cluster cluster = cluster_open();
    Site *site = cluster.sites[0];
    office_publish(site, "start > sign(each=signers onReject=group) > boss > end");
    Json *request =
        starts(site, "'variables': {'signers': ['s0', 's1', 's2', 's3', 's4', 's5', 's6', 's7']}");
    Posting calls[SIGNERS * CLUSTER_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        const char *signer = TEXT("s%zu", i / CLUSTER_SIZE);
        calls[i] = (Posting){cluster_client(&cluster, i, person(site, signer)),
                             .path = at_task(request, signer, "/approve")};
    }
    send_together(calls, G_N_ELEMENTS(calls));
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 200), SIGNERS);
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 409), G_N_ELEMENTS(calls) - SIGNERS);
    expect_json(fetched(cluster.sites[1]->admin, at_instance(request, "")),
                "{'tasks': [{'assignee': 'boss'}]}");
    cr_assert_eq(site_count(cluster.sites[2], "SELECT COUNT(*) FROM ACT_RU_TASK"), 1);
}

Test(cluster, one_key_sent_to_every_server_at_once_starts_one_request) {
    Cluster cluster = cluster_open();
    office_publish(cluster.sites[0], "start > manager > end");
    for (int64_t round = 1; round <= 10; round++) {
        Posting calls[CLUSTER_SIZE];
        for (size_t i = 0; i < CLUSTER_SIZE; i++) {
            Client *li = cluster_client(&cluster, i, person(cluster.sites[0], "li"));
            calls[i] = (Posting){client_with(li, TEXT("Idempotency-Key: %ld", round)), "/instances",
                                 .body = "{'key': 'sketch'}"};
        }
        send_together(calls, CLUSTER_SIZE);
        for (size_t i = 0; i < CLUSTER_SIZE; i++) {
            expect_status(calls[i].response, 201);
            expect_text(calls[i].response.body, calls[0].response.body);
        }
        cr_assert_eq(site_count(cluster.sites[0], "SELECT COUNT(*) FROM ru_instance"), round);
    }
}

Test(cluster, each_command_timer_job_and_event_takes_effect_once) {
    Cluster cluster = cluster_open();
    Traffic *traffic = traffic_start(&cluster, AMPLE_TIMEOUT_MS);
    traffic_await(traffic, 2 * commands_per_phase());
    Tally tally = traffic_finish(traffic);
    print_tally("No fault", tally);
    cr_assert_eq(tally.repeated_calls, 0);
}

Test(cluster, nothing_is_lost_or_done_twice_when_servers_are_killed) {
    Cluster cluster = cluster_open();
    Traffic *traffic = traffic_start(&cluster, SHORT_TIMEOUT_MS);
    for (size_t server = 0; server < CLUSTER_SIZE; server++) {
        kill_and_restart(&cluster, server, traffic);
    }
    Tally tally = traffic_finish(traffic);
    print_tally("Each server killed in turn", tally);
    cr_assert_gt(tally.retries, 0);
}

/* A suite of its own, since it leaves a node dead. */
Test(galera, nothing_is_lost_or_done_twice_when_a_server_and_then_a_node_are_killed) {
    if (!galera_folder()) {
        cr_skip_test("scripts/test-galera runs this.");
    }
    Cluster cluster = cluster_open();
    Traffic *traffic = traffic_start(&cluster, SHORT_TIMEOUT_MS);
    kill_and_restart(&cluster, 1, traffic);
    traffic_await(traffic, commands_per_phase());
    galera_kill_node(2);
    traffic_await(traffic, commands_per_phase());
    print_tally("A server and then a node killed", traffic_finish(traffic));

    Response refusal = http_get(cluster.sites[2]->admin, "//readyz");
    expect_status(refusal, 503);
    cr_assert(response_header(refusal, "Retry-After"));
    const char *digests[2];
    for (size_t i = 0; i < G_N_ELEMENTS(digests); i++) {
        expect_status(http_get(cluster.sites[i]->admin, "//readyz"), 200);
        const Result *result = site_sql(
            cluster.sites[i], "SELECT MD5(GROUP_CONCAT(seal ORDER BY id)) FROM hi_instance");
        digests[i] = list_first(only_column(result));
    }
    expect_text(digests[0], digests[1]);
}
