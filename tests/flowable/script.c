#include "tests/flowable/script.h"

enum {
    DIGEST_LENGTH = 6
};

List script_run(Client *client, bool is_flowable, unsigned seed, int walks_of_each) {
    Transcript *transcript = transcript_new(client, is_flowable);
    tour_identity(transcript);
    tour_repository(transcript);
    tour_instances(transcript);
    tour_tasks(transcript);
    tour_events(transcript);
    walk_models(transcript, seed, walks_of_each);
    if (g_file_test("build-peer", G_FILE_TEST_IS_DIR)) {
        const char *path = TEXT("build-peer/%s.transcript", is_flowable ? "flowable" : "backflow");
        const char *text = strings_join(test_arena(), transcript->lines, "\n");
        cr_assert(g_file_set_contents(path, text, -1, NULL));
    }
    return transcript->lines;
}

List script_digests(List lines) {
    List digests = {0};
    LIST_EACH (const char, line, lines) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, line, -1);
        list_append(test_arena(), &digests, TEXT("%.*s", DIGEST_LENGTH, digest));
    }
    return digests;
}
