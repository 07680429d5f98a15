/* The URLs, secrets and headers of endpoints, as the database holds them. */
#include <signal.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/features/requests/office.h"

#define FIRST_KEY "the first audit key of this database"
#define SECOND_KEY "the key that replaces the first one"
#define SECRET "whsec_MDEyMzQ1Njc4OTAxMjM0NTY3ODkwMTIz"
#define HEADERS "'headers': {'Authorization': 'Bearer s3cret'}"

static void restart_with(Site *site, const char *keys) {
    site_stop(site, SIGTERM);
    g_setenv("BACKFLOW_AUDIT_KEY", keys, true);
    site_start(site);
}

static bool is_stored_plain(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM re_endpoint WHERE CONCAT(url, secret, headers)"
                            " RLIKE 'http:|whsec_|Bearer '");
}

static Json *trial(Site *site) {
    return expect_status(http_post(site->admin, "/endpoints/erp/test", NULL), 200);
}

static void expect_whole_call(Site *site, Receiver *erp) {
    expect_json(trial(site), "{'accepted': true}");
    expect_json(received(erp, receiver_count(erp) - 1)->headers,
                "{'authorization': 'Bearer s3cret'}");
}

static void expect_no_call(Site *site, Receiver *erp) {
    size_t count = receiver_count(erp);
    expect_json(trial(site), "{'accepted': false, 'error': {'code': 'endpoint_unreadable'}}");
    cr_assert_eq(receiver_count(erp), count);
}

Test(vault, servers_that_share_the_key_read_them_and_a_new_key_takes_over) {
    g_setenv("BACKFLOW_AUDIT_KEY", FIRST_KEY, true);
    Site *site = site_open_private(NULL);
    office_publish(site, "start > service:price(endpoint=erp) > end");
    Receiver *erp = receiver_register(site, "erp", HEADERS);
    cr_assert_not(is_stored_plain(site));
    Site *twin = site_open_beside(site);
    expect_whole_call(twin, erp);
    site_stop(twin, SIGTERM);

    restart_with(site, SECOND_KEY);
    const Json *waiting = starts(site, "");
    expect_no_call(site, erp);
    expect_json(expect_status(http_get(site->admin, "/endpoints/erp"), 200),
                "{'url': null, 'error': {'code': 'endpoint_unreadable'}}");
    expect_error(http_put(site->admin, "/endpoints/erp", TEXT("{'url': '%s'}", receiver_url(erp))),
                 409, "endpoint_unreadable");

    restart_with(site, SECOND_KEY "\n" FIRST_KEY);
    expect_eventually(json_get_string(fetched(site->admin, at_instance(waiting, "")), "endedAt"));
    restart_with(site, SECOND_KEY);
    expect_whole_call(site, erp);

    /* A writer of the table cannot have them sent to an address of their choice. */
    site_sql(site, "UPDATE re_endpoint SET url = %s", TEXT("%s?elsewhere", receiver_url(erp)));
    expect_no_call(site, erp);
    const char *whole = TEXT("{'url': '%s', 'newSecret': true, " HEADERS "}", receiver_url(erp));
    expect_status(http_put(site->admin, "/endpoints/erp", whole), 200);
    expect_whole_call(site, erp);
}

Test(vault, plain_values_are_encrypted_at_the_start_and_survive_a_backup) {
    Site *site = site_open_private(NULL);
    Receiver *erp = receiver_register(site, "erp", "");
    site_sql(site, "UPDATE re_endpoint SET url = %s, secret = %s, headers = %s", receiver_url(erp),
             SECRET, "{\"Authorization\":\"Bearer s3cret\"}");

    /* This one has made a key of its own, which may not outlive it. */
    Site *stray = site_open_on(site->database_url);
    cr_assert(is_stored_plain(site));
    site_stop(stray, SIGTERM);

    restart_with(site, "");
    cr_assert_not(is_stored_plain(site));
    const char *backup = TEXT("%s/backup", site->folder);
    expect_exit(run_on(site, PARAMS("backup", backup)), 0, "");
    cr_assert_null(strstr(read_file(TEXT("%s/database.sql", backup)), "s3cret"));

    Site *restored = site_open_blank();
    expect_exit(run_on(restored, PARAMS("restore", backup)), 0, "");
    site_start(restored);
    restored->admin->token = site->admin->token;
    expect_whole_call(restored, erp);
    /* Only a secret that differs from the stored one is shown. */
    const char *same = TEXT("{'url': '%s', 'secret': '" SECRET "'}", receiver_url(erp));
    cr_assert_null(
        json_get(expect_status(http_put(restored->admin, "/endpoints/erp", same), 200), "secret"));
}
