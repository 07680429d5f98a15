/* Needs real Flowable, so it runs only under scripts/compare. */
#include "tests/flowable/script.h"

static int setting(const char *name, int usual) {
    return g_getenv(name) ? (int)g_ascii_strtoll(g_getenv(name), NULL, 10) : usual;
}

static void delete_all(Client *client, const char *list, const char *query) {
    JSON_EACH (item, json_get(rest_get(client, TEXT("%s?size=1000", list)), "data")) {
        rest(client, "DELETE", TEXT("%s/%s%s", list, text_at(item, "id"), query), NULL);
    }
}

static List run_on_flowable(unsigned seed, int walks_of_each) {
    Client *peer = rest_peer();
    if (!peer) {
        cr_skip_test("scripts/compare runs this against Flowable.");
    }
    delete_all(peer, "/repository/deployments", "?cascade=true");
    delete_all(peer, "/runtime/tasks", "");
    delete_all(peer, "/history/historic-task-instances", "");
    delete_all(peer, "/identity/users", "");
    delete_all(peer, "/identity/groups", "");
    return script_run(peer, true, seed, walks_of_each);
}

/* After a change to the script, the file is written anew, and the test fails once. */
Test(comparison, a_short_run_is_on_record) {
    List digests = script_digests(run_on_flowable(RECORDING_SEED, RECORDING_WALKS));
    const char *recording = strings_join(test_arena(), digests, " ");
    const char *kept = read_file(RECORDING_PATH);
    cr_assert(g_file_set_contents(RECORDING_PATH, recording, -1, NULL));
    cr_assert(string_equals(kept, recording), RECORDING_PATH " was out of date. Commit it.");
}

Test(comparison, both_engines_give_the_same_answers) {
    unsigned seed = setting("BACKFLOW_SEED", 2);
    int walks = setting("BACKFLOW_WALKS", 10);
    List theirs = run_on_flowable(seed, walks);
    List ours = script_run(rest_client(site_open_private(NULL)), false, seed, walks);
    for (size_t i = 0; i < MIN(theirs.count, ours.count); i++) {
        cr_assert_str_eq(ours.items[i], theirs.items[i],
                         "The transcripts in build-peer differ at line %zu.", i + 1);
    }
    cr_assert_eq(ours.count, theirs.count);
    g_printerr("All %zu answers agree.\n", ours.count);
}
