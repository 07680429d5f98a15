/* What `backflow adopt` says when it cannot read from Flowable. */
#include "tests/backend/app/upkeep.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/harness/codes.h"

Test(adopt_command, it_needs_a_password_and_an_address_without_one) {
    Site *site = site_open();
    site->folder = temporary_folder();
    const char *const *call =
        PARAMS("adopt", TEXT("http://li:hunter2@127.0.0.1:%d", free_port()), "li");
    g_unsetenv("BACKFLOW_FLOWABLE_PASSWORD");
    expect_failure(run_on(site, call), 2, "password_missing");
    g_setenv("BACKFLOW_FLOWABLE_PASSWORD", "any", true);
    Outcome outcome = run_on(site, call);
    expect_failure(outcome, 2, "origin_url_invalid");
    cr_assert_null(strstr(outcome.errors, "hunter2"));
}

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
        expect_failure(run_on(site, PARAMS("adopt", receiver_url(origin), "li")), 1, ROWS[i].code);
    }
}
