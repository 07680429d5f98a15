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

static List run_script(Client *client, bool is_flowable) {
    Transcript *transcript = transcript_new(client, is_flowable);
    tour_identity(transcript);
    tour_repository(transcript);
    tour_instances(transcript);
    tour_tasks(transcript);
    tour_events(transcript);
    walk_models(transcript, setting("BACKFLOW_SEED", 1), setting("BACKFLOW_WALKS", 10));
    const char *path =
        is_flowable ? "build-peer/flowable.transcript" : "build-peer/backflow.transcript";
    cr_assert(
        g_file_set_contents(path, strings_join(test_arena(), transcript->lines, "\n"), -1, NULL));
    return transcript->lines;
}

Test(comparison, both_engines_give_the_same_answers) {
    Client *peer = rest_peer();
    if (!peer) {
        cr_skip_test("scripts/compare runs this against Flowable.");
    }
    delete_all(peer, "/repository/deployments", "?cascade=true");
    delete_all(peer, "/runtime/tasks", "");
    delete_all(peer, "/history/historic-task-instances", "");
    delete_all(peer, "/identity/users", "");
    delete_all(peer, "/identity/groups", "");
    List theirs = run_script(peer, true);
    List ours = run_script(rest_client(site_open_private(NULL)), false);
    for (size_t i = 0; i < MIN(theirs.count, ours.count); i++) {
        cr_assert_str_eq(ours.items[i], theirs.items[i],
                         "The transcripts in build-peer differ at line %zu.", i + 1);
    }
    cr_assert_eq(ours.count, theirs.count);
    cr_log_warn("All %zu answers agree.", ours.count);
}
