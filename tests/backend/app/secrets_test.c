#include <string.h>

#include "tests/backend/features/requests/office.h"

static const char *command_line_of(int process) {
    char *words = NULL;
    gsize length = 0;
    cr_assert(g_file_get_contents(TEXT("/proc/%d/cmdline", process), &words, &length, NULL));
    for (size_t i = 0; i < length; i++) {
        words[i] = (char)(words[i] ? words[i] : ' ');
    }
    return arena_own(test_arena(), words, g_free);
}

/* Each secret here holds the word hush, in a request that works and in one that fails. */
Test(secrets, none_is_in_the_log_the_record_of_changes_or_the_list_of_processes) {
    g_setenv("BACKFLOW_ADMIN_PASSWORD", "hush-the-first", true);
    g_setenv("BACKFLOW_AUDIT_KEY", "hush-audit-key-of-more-than-32-characters", true);
    g_setenv("BACKFLOW_LOG_LEVEL", "debug", true);
    Site *site = site_open_on(TEXT("MariaDB://root:hush-db@/secrets?socket=%s/data/mariadb/socket",
                                   suite_setting("FOLDER")));
    Client *admin = site->admin;
    Client *stranger = site_stranger(site);
    site_user(site, "li", "{'password': 'hush-for-li'}");
    expect_status(http_put(admin, "/users/li", "{'password': 'hush-number-2', 'roles': ['king']}"),
                  400);
    expect_status(http_post(stranger, "/login", "{'user': 'hush-typed-here', 'password': 'hush'}"),
                  401);
    expect_status(http_post(stranger, "/login", "{'user': 'li', 'password': 'hush-for-li"), 400);
    Json *session = expect_status(
        http_post(stranger, "/login", "{'user': 'li', 'password': 'hush-for-li'}"), 200);
    expect_status(http_get(client_new(site->url, "hush-token"), "/me?token=hush-query"), 401);
    expect_status(
        http_post(admin, "/tenants", "{'id': 't', 'name': 'T', 'adminPassword': 'hush-tenant'}"),
        201);
    site_user(site, "erp", "{'serviceAccount': true}");
    Json *issued = expect_status(http_post(admin, "/tokens", "{'user': 'erp', 'name': 'a'}"), 201);
    const char *endpoint =
        TEXT("{'url': 'http://127.0.0.1:%d/?key=hush-url', 'events': ['instance.started'],"
             " 'headers': {'Authorization': 'hush-header'}}",
             free_port());
    const char *signing_secret =
        text_at(http_put(admin, "/endpoints/erp", endpoint).json, "secret");
    office_publish(site, "start > manager > end");
    starts(site, "");
    expect_eventually(strstr(site_output(site), "event_delayed"));

    const char *const *secrets = PARAMS("hush", admin->token, text_at(session, "token"),
                                        text_at(issued, "token"), signing_secret);
    const char *const *places = PARAMS(site_output(site), command_line_of(site->process),
                                       http_get(admin, "/audit-log").body);
    cr_assert(signing_secret && strstr(places[1], "--db"));
    for (; *places; places++) {
        for (const char *const *secret = secrets; *secret; secret++) {
            cr_expect_null(strstr(*places, *secret), "%s is in %s", *secret, *places);
        }
    }
}

Test(secrets, guesses_that_are_sent_together_do_not_get_past_the_limit) {
    Site *site = site_open();
    Posting guesses[30];
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++) {
        const char *body =
            TEXT("{'tenant': '%s', 'user': 'admin', 'password': '%zu'}", site->tenant, i);
        guesses[i] = (Posting){site_stranger(site), "/login", .body = body};
    }
    send_together(guesses, G_N_ELEMENTS(guesses));
    size_t tried = count_status(guesses, G_N_ELEMENTS(guesses), 401);
    /* Two hashes run at a time, so one more may be under way when the tenth fails. */
    cr_assert(tried == 10 || tried == 11, "%zu", tried);
    cr_assert_eq(count_status(guesses, G_N_ELEMENTS(guesses), 429), G_N_ELEMENTS(guesses) - tried);
}
