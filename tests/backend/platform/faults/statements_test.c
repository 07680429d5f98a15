/* Each statement of a reject fails in turn. */
#include <stdio.h>

#include "tests/backend/features/requests/office.h"
#include "tests/backend/platform/faults/relay.h"

/* Of every table but that of the servers' leases, which time alone changes. */
static const char *checksums(Site *site) {
    const Result *tables =
        site_sql(site, "SELECT table_name FROM information_schema.tables"
                       " WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'"
                       " AND table_name <> 'ge_server' ORDER BY 1");
    Sql *sql = sql_of(test_arena(), "CHECKSUM TABLE ");
    sql_add_text(sql, (SqlText){strings_join(test_arena(), only_column(tables), ",")});
    return strings_join(test_arena(), result_column(test_arena(), site_run(site, sql), "Checksum"),
                        " ");
}

static const char *as_people_see_it(Site *site, const Json *request) {
    return TEXT("%s %s %s %s %s", http_get(site->admin, at_instance(request, "")).body,
                http_get(site->admin, at_instance(request, "/rounds")).body,
                http_get(site->admin, at_instance(request, "/audit")).body,
                http_get(person(site, "finance"), "/tasks").body,
                http_get(person(site, "manager"), "/tasks").body);
}

Test(faults, a_reject_that_fails_at_any_statement_changes_nothing) {
    Site *site = site_open_private(NULL);
    /* It is paused, so the reject's events stay in the outbox. */
    expect_status(
        http_put(site->admin, "/endpoints/erp",
                 TEXT("{'url': '%s/unused', 'events': ['*'], 'paused': true}", site->url)),
        200);
    office_publish(site, "start > manager > parallel:fork(rejectScope=whole) >"
                         " finance(candidateUsers=finance), sign(each=signers onReject=group)"
                         " > parallel:join > end\n"
                         "boundary:a(on=manager timer=PT1H) > end:late\n"
                         "boundary:b(on=finance timer=PT1H interrupting=false) > end:late");
    Json *request = starts(site, "'variables': {'signers': ['a', 'b']}");
    request = does(site, request, "manager", "approve", NULL);
    Client *finance = client_with(person(site, "finance"), "Idempotency-Key: k");
    const char *reject = at_task(request, "finance", "/reject");
    Relay *relay = relay_insert(site);
    const char *seen_before = as_people_see_it(site, request);
    const char *stored_before = checksums(site);

    List failed = {0};
    for (;;) {
        relay_fail_statement(relay, (int)failed.count + 1);
        Response answer = http_post(finance, reject, "{'comment': 'no'}");
        const char *statement = relay_failed_statement(relay);
        if (!statement) {
            expect_json(expect_status(answer, 200), "{'status': 'returned'}");
            break;
        }
        list_append(test_arena(), &failed, statement);
        expect_error(answer, 500, "database_failed");
        cr_assert_str_eq(checksums(site), stored_before, "%s", statement);
        cr_assert_str_eq(as_people_see_it(site, request), seen_before, "%s", statement);
    }
    expect_text(list_last(failed), "COMMIT");
    cr_assert(strstr(strings_join(test_arena(), failed, "\n"), "ru_outbox"));
    printf("%zu statements of a reject failed in turn; nothing changed\n", failed.count);
}
