#include "tests/flowable/script.h"

Test(recording, the_answers_are_those_that_flowable_gave) {
    List theirs = strings_split(test_arena(), read_file(RECORDING_PATH), " ");
    Client *client = rest_client(site_open_private(NULL));
    List lines = script_run(client, false, RECORDING_SEED, RECORDING_WALKS);
    List ours = script_digests(lines);
    for (size_t i = 0; i < MIN(theirs.count, ours.count); i++) {
        cr_assert_str_eq(ours.items[i], theirs.items[i],
                         "Flowable's answer %zu was not: %s\nscripts/compare shows what it was.",
                         i + 1, (const char *)lines.items[i]);
    }
    cr_assert_eq(ours.count, theirs.count);
}
