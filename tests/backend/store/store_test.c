/* Commands at the same moment, repeated, and cut off. */
#include "tests/backend/features/requests/office.h"
#include "tests/backend/platform/faults/relay.h"

#define TWO_STEPS "start > manager > finance > end"

enum {
    CROWD = 12,
    LOCK_TIMEOUT_MS = 10000,
};

static int64_t count_instances(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM hi_process WHERE tenant = %s", site->tenant);
}

Test(store, the_same_key_gets_the_first_answer) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "");
    Client *manager = client_with(person(site, "manager"), "Idempotency-Key: k");
    const char *path = at_task(request, "manager", "/approve");
    Response first = http_post(manager, path, "{'comment': 'a'}");
    Response second = http_post(manager, path, "{'comment': 'a'}");
    expect_status(second, 200);
    expect_text(second.body, first.body);
    expect_error(http_post(manager, path, "{'comment': 'b'}"), 422, "idempotency_key_reused");
    expect_text(listed(manager, at_instance(request, "/audit"), "action"), "start approve");
}

Test(store, a_refusal_does_not_use_up_its_key) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    Client *manager = client_with(person(site, "manager"), "Idempotency-Key: k");
    expect_status(http_post(site->admin, at_instance(request, "/suspend"), NULL), 200);
    expect_status(http_post(manager, at_task(request, "manager", "/approve"), NULL), 409);
    expect_status(http_post(site->admin, at_instance(request, "/resume"), NULL), 200);
    expect_status(http_post(manager, at_task(request, "manager", "/approve"), NULL), 200);
}

Test(store, starts_with_one_key_at_once_make_one_request) {
    Site *site = office_open(TWO_STEPS);
    Posting calls[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        calls[i] = (Posting){client_with(person(site, "li"), "Idempotency-Key: k"), "/instances",
                             .body = "{'key': 'sketch', 'businessKey': 'B'}"};
    }
    send_together(calls, CROWD);
    cr_assert_eq(count_status(calls, CROWD, 201), CROWD);
    expect_text(calls[0].response.body, calls[CROWD - 1].response.body);
    cr_assert_eq(count_instances(site), 1);
}

Test(store, a_conflict_in_a_crowd_fails_only_its_own_command) {
    Site *site = office_open(TWO_STEPS);
    Posting calls[CROWD];
    for (size_t i = 0; i < CROWD; i++) {
        calls[i] = (Posting){person(site, "li"), "/instances",
                             .body = TEXT("{'key': 'sketch', 'businessKey': 'B%zu'}", i / 2)};
    }
    send_together(calls, CROWD);
    cr_assert_eq(count_status(calls, CROWD, 201), CROWD / 2);
    cr_assert_eq(count_status(calls, CROWD, 409), CROWD / 2);
    cr_assert_eq(count_instances(site), CROWD / 2);
}

Test(store, two_servers_take_turns_on_one_request) {
    Site *site = site_open_private(NULL);
    Site *twin = site_open_beside(site);
    office_publish(site, "start > sign(each=signers onReject=group) > boss > end");
    List signers = {0};
    for (size_t i = 0; i < CROWD; i++) {
        list_append(test_arena(), &signers, TEXT("s%zu", i));
    }
    Json *request = starts(site, TEXT("'variables': {'signers': ['%s']}",
                                      strings_join(test_arena(), signers, "', '")));
    Posting calls[2 * CROWD];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        const char *signer = signers.items[i / 2];
        calls[i] = (Posting){client_new((i % 2 ? twin : site)->url, person(site, signer)->token),
                             .path = at_task(request, signer, "/approve")};
    }
    send_together(calls, G_N_ELEMENTS(calls));
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 200), CROWD);
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 409), CROWD);
    expect_json(fetched(twin->admin, at_instance(request, "")),
                "{'tasks': [{'assignee': 'boss'}]}");
}

Test(store, a_command_whose_commit_is_cut_off_takes_effect_once) {
    Site *site = site_open_private(NULL);
    office_publish(site, TWO_STEPS);
    Relay *relay = relay_insert(site);
    for (Cut cut = CUT_BEFORE_COMMIT; cut <= CUT_AFTER_COMMIT; cut++) {
        relay_plan(relay, cut);
        Json *request = starts(site, "'businessKey': 'B'");
        relay_plan(relay, cut);
        expect_status(http_patch(site->admin, at_instance(request, "/variables"), "{'a': 1}"), 200);
        request = does(site, request, "manager", "approve", NULL);
        relay_plan(relay, cut);
        expect_json(does(site, request, "finance", "approve", NULL), "{'status': 'completed'}");
        expect_text(listed(site->admin, at_instance(request, "/audit"), "action"),
                    "start set-variables approve approve");
    }
    cr_assert_eq(relay_cut_count(relay), 6);
    cr_assert_eq(count_instances(site), 2);
}

Test(store, a_deadlock_is_retried) {
    Site *site = site_open_private(NULL);
    office_publish(site, TWO_STEPS);
    Json *request = starts(site, "");
    /* The counter is outside the transaction, so only the first two attempts fail. */
    site_sql(site, "CREATE SEQUENCE attempt");
    site_sql(site, "CREATE TRIGGER fault BEFORE INSERT ON hi_task FOR EACH ROW"
                   " IF NEXTVAL(attempt) <= 2 THEN SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213;"
                   " END IF");
    does(site, request, "manager", "approve", NULL);
    cr_assert_eq(site_count(site, "SELECT NEXTVAL(attempt)"), 4);
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"), "start approve");
}

Test(store, a_group_touches_no_row_of_another_request) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, "start > manager > end");
    const char *other_id = text_at(starts(site, "'businessKey': 'other'"), "id");
    Client *manager = person(site, "manager");
    List task_ids = {0};
    for (int i = 0; i < CROWD; i++) {
        const Json *request = starts(site, TEXT("'businessKey': 'B%d'", i));
        list_append(test_arena(), &task_ids, text_at(request, "tasks.0.id"));
    }
    site_sql(site, "BEGIN");
    site_sql(site, "SELECT 1 FROM ru_instance WHERE id = %s FOR UPDATE", other_id);
    site_sql(site, "SELECT 1 FROM ru_task WHERE instance_id = %s FOR UPDATE", other_id);

    const char *body = TEXT("{'tasks': ['%s']}", strings_join(test_arena(), task_ids, "', '"));
    expect_status(http_post(manager, "/tasks/approve", body), 200);
    site_sql(site, "ROLLBACK");
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_instance"), 1);
    /* Other waits come and go, but one for those rows could end only at the lock timeout. */
    cr_assert_lt(site_count(site, "SELECT variable_value FROM information_schema.global_status"
                                  " WHERE variable_name = 'INNODB_ROW_LOCK_TIME_MAX'"),
                 LOCK_TIMEOUT_MS - 500);
}

Test(store, long_texts_are_stored_as_characters) {
    Site *site = office_open(TWO_STEPS);
    GString *key = arena_string_buffer(test_arena());
    for (int i = 0; i < 255; i++) {
        g_string_append(key, i % 2 ? "合" : "😀");
    }
    const Json *request =
        starts(site, TEXT("'businessKey': '%s', 'variables': {'路径': 'C:\\\\表'}", key->str));
    cr_assert_eq(site_count(site,
                            "SELECT CHAR_LENGTH(business_key) FROM hi_process"
                            " WHERE tenant = %s AND business_key = %s",
                            site->tenant, key->str),
                 255);
    const Json *approved = does(site, request, "manager", "approve", NULL);
    expect_text(text_at(approved, "businessKey"), key->str);
    expect_text(json_get_string(json_get(approved, "variables"), "路径"), "C:\\表");
}
