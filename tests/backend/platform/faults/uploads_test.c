#include <signal.h>

#include "backend/platform/support/ids.h"
#include "tests/backend/features/requests/office.h"

Test(faults, an_upload_that_was_never_claimed_is_deleted_after_an_hour) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    expect_status(http_post(person(site, "li"),
                            at_instance(starts(site, ""), "/attachments?name=a"), "claimed"),
                  201);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ge_upload"), 0);
    site_stop(site, SIGKILL);
    int64_t recent = id_new();
    site_sql(site,
             "INSERT INTO ge_content VALUES (1, 0, 'default', 'old'), (1, 1, 'default', 'old'),"
             " (%ld, 0, 'default', 'recent')",
             recent);
    site_sql(site, "INSERT INTO ge_upload VALUES (1), (%ld)", recent);
    site_start(site);
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ge_upload") == 1);
    const Result *left =
        site_sql(site, "SELECT bytes FROM ge_content WHERE LENGTH(bytes) < 9 ORDER BY 1");
    expect_text(strings_join(test_arena(), only_column(left), " "), "claimed recent");
}

Test(faults, a_loose_file_is_deleted_after_thirty_days) {
    Site *site = site_open_private(NULL);
    expect_status(http_post(person(site, "li"), "/files?name=a", "recent"), 201);
    site_stop(site, SIGKILL);
    site_sql(site, "INSERT INTO ge_content VALUES (1, 0, 'default', 'old')");
    site_sql(site, "INSERT INTO ru_loose_file VALUES (1, 'default', 'li', 'b', 3, '')");
    site_start(site);
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_loose_file") == 1);
    expect_text(strings_join(test_arena(), site_texts(site, "SELECT bytes FROM ge_content"), " "),
                "recent");
}
