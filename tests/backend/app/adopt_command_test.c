/* What `backflow adopt` says when it cannot read from Flowable. */
#include "tests/backend/app/upkeep.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/harness/codes.h"

Test(adopt_command, each_wrong_answer_is_named) {
    static const struct {
        int status;
        const char *code;
    } ROWS[] = {{401, "flowable_sign_in_refused"},
                {404, "flowable_lacks"},
                {503, "flowable_unreachable"},
                {200, "flowable_answer_unusable"}};
    Site *site = site_open();
    site->folder = temporary_folder();
    Receiver *origin = receiver_register(site, "origin", "");
    g_setenv("BACKFLOW_FLOWABLE_PASSWORD", "any", true);
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        receiver_answers(origin, ROWS[i].status, "<html>");
        expect_ending(run_on(site, PARAMS("adopt", receiver_url(origin), "li")), 1, ROWS[i].code);
    }
}

Test(adopt_command, activiti_and_an_old_flowable_are_refused_by_their_version) {
    Site *site = site_open();
    site->folder = temporary_folder();
    Receiver *origin = receiver_register(site, "origin", "");
    g_setenv("BACKFLOW_FLOWABLE_PASSWORD", "any", true);
    for (const char *const *version = PARAMS("\"5.22.0.0\"", "\"6.0.0.4\"", "\"6.6.0\"", "null");
         *version; version++) {
        receiver_answers(origin, 200, TEXT("{\"name\": \"default\", \"version\": %s}", *version));
        expect_ending(run_on(site, PARAMS("adopt", receiver_url(origin), "li")), 1,
                      "flowable_too_old");
    }
    cr_assert_eq(receiver_count(origin), 4);
}
