/* `backflow adopt`, from a Backflow that speaks Flowable's API. */
#include "tests/flowable/adopt_script.h"

static Move move_between_tenants(const char *sketch, Site **source) {
    Client *client = rest_open(sketch, source);
    return (Move){client, (*source)->tenant, site_open()};
}

static int64_t count_changes(Site *site) {
    return site_count(
        site, "SELECT (SELECT COUNT(*) FROM hi_operation) + (SELECT COUNT(*) FROM ge_audit_log)");
}

Test(adopt, a_company_moves_and_the_source_stays_as_it_was) {
    Site *source = site_open_private(NULL);
    Move move = {.source = rest_client(source), .target = site_open()};
    move_prepare(&move);
    int64_t before = count_changes(source);
    move_carry_out(&move);
    cr_assert_eq(count_changes(source), before);
}

Test(adopt, a_state_that_was_forced_is_left_alone_until_it_is_mended) {
    Site *source = NULL;
    Move move = move_between_tenants(
        "process order\n start > apply > parallel:fork > a, b; a, b > parallel:join > end",
        &source);
    move_start_order(&move, "good", "apply");
    const char *id = move_start_order(&move, "bad\\nline", "apply");
    expect_status(http_post(source->admin, TEXT("/instances/%s/move", id),
                            "{'from': ['a'], 'to': ['apply'], 'comment': 'Back', 'force': true}"),
                  200);
    Outcome outcome = move_run(&move, NULL);
    cr_assert_eq(outcome.status, 1);
    expect_reported(
        outcome, TEXT("Request %s (bad line): left alone. Its model could not have reached", id));
    expect_reported(outcome, "Requests: 1 adopted, 0 already here, 1 left alone");
    expect_reported(outcome, "but no account here: a, b");

    expect_status(http_post(source->admin, TEXT("/instances/%s/move", id),
                            "{'from': ['apply', 'b'], 'to': ['apply'], 'comment': 'Gather'}"),
                  200);
    g_setenv("LC_ALL", "zh_CN.UTF-8", true);
    outcome = move_run(&move, PARAMS("--drop-variable", "signers"));
    cr_assert_eq(outcome.status, 0);
    expect_reported(outcome, "申请：已接管 1，此前已有 1，未接管 0");
    cr_assert_null(json_at(move_find(&move, "bad\nline"), "variables.signers"));
}

Test(adopt, a_request_is_searched_by_the_time_when_it_started_at_the_source) {
    Site *source = NULL;
    Move move = move_between_tenants("process order\n start > apply > end", &source);
    move_start_order(&move, "old", "");
    const int64_t june_2020_ms = 1590969600000;
    site_sql(source, "UPDATE hi_process SET started_at_ms = %ld WHERE tenant = %s", june_2020_ms,
             source->tenant);
    cr_assert_eq(move_run(&move, NULL).status, 0);
    Client *admin = move.target->admin;
    expect_json(http_get(admin, "/instances?from=2020-01-01&to=2021-01-01").json,
                "{'items': [{'businessKey': 'old'}]}");
    expect_json(http_get(admin, "/instances?to=2020-01-01").json, "{'items': []}");
}

Test(adopt, an_added_signer_is_not_lost) {
    Site *source = site_open();
    move_with_added_signer(&(Move){rest_client(source), source->tenant, site_open()});
}

Test(adopt, a_call_is_reported_only_if_the_source_lacks_its_process) {
    Site *source = NULL;
    Move move = move_between_tenants(
        "process order\n start > call:pay(calls=payment) > call:ship(calls=shipping) > end",
        &source);
    expect_status(rest_deploy(move.source, "process payment\n start > clerk > end"), 201);
    Outcome outcome = move_run(&move, PARAMS("--dry-run"));
    expect_reported(outcome, "calls the process “shipping”");
    cr_assert_null(strstr(outcome.output, "calls the process “payment”"), "%s", outcome.output);
}

Test(adopt, a_name_that_will_not_come_over_is_reported_and_refuses_nothing) {
    Site *source = site_open();
    site_user(source, "li", "{'groups': ['finance', 'legal']}");
    Move move = {rest_client(source), source->tenant, site_open()};
    expect_status(rest_deploy(move.source, "process order\n start > li > a(approvers=group"
                                           " approverValue=finance,legal onNobody=pass) > end"),
                  201);
    expect_status(http_delete(source->admin, "/groups/legal"), 204);
    const Outcome outcomes[] = {move_run(&move, PARAMS("--dry-run")), move_run(&move, NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        expect_reported(outcomes[i], "the group “legal”, which does not exist");
        cr_assert(!strstr(outcomes[i].output, "“finance”") &&
                      !strstr(outcomes[i].output, "user “li”"),
                  "%s", outcomes[i].output);
    }
    expect_status(http_get(move.target->admin, "/models/order"), 200);
}

Test(adopt, a_run_that_was_cut_off_adds_the_comments_that_are_missing) {
    Site *source = NULL;
    Move move = move_between_tenants("process order\n start > apply > end", &source);
    move_start_order(&move, "one", "");
    cr_assert_eq(move_run(&move, NULL).status, 0);
    site_sql(
        move.target,
        "UPDATE ge_adoption SET comments = %s, comments_recorded = 1 WHERE tenant = %s AND kind = 'instance'",
        "[{\"message\": \"First\"}, {\"message\": \"Second\"}]", move.target->tenant);
    cr_assert_eq(move_run(&move, NULL).status, 0);
    const char *id = text_at(move_find(&move, "one"), "id");
    expect_json(expect_status(http_get(move.target->admin, TEXT("/instances/%s/audit", id)), 200),
                "{'items': [{'action': 'start'}, {'comment': 'Second'}]}");
    cr_assert_eq(site_count(move.target,
                            "SELECT COUNT(comments) FROM ge_adoption WHERE tenant = %s",
                            move.target->tenant),
                 0);
}

Test(adopt, a_start_timer_keeps_its_time_and_one_that_has_fired_stays_off) {
    Site *source = NULL;
    Move move = move_between_tenants("process once\n start(date=2020-01-01T00:00:00Z) > a > end\n"
                                     "process later\n start:begin(timer=P9D) > b > end:done",
                                     &source);
    expect_eventually(json_at(rest_get(move.source, "/runtime/process-instances"), "data.0"));
    expect_reported(move_run(&move, NULL), "Requests: 1 adopted");
    cr_assert_eq(
        site_count(
            move.target,
            "SELECT COUNT(*) FROM ru_start_timer ours JOIN ru_start_timer theirs USING (process_key, due_at_ms)"
            " WHERE ours.tenant = %s AND theirs.tenant = %s",
            move.target->tenant, source->tenant),
        1);
    cr_assert_eq(
        site_count(
            move.target,
            "SELECT (SELECT COUNT(*) FROM ru_start_timer WHERE tenant = %s) + (SELECT COUNT(*) FROM hi_process WHERE tenant = %s)",
            move.target->tenant, move.target->tenant),
        2);
}

Test(adopt, a_list_is_read_beyond_its_first_page) {
    Site *source = site_open();
    Move move = {rest_client(source), source->tenant, site_open()};
    site_sql(source,
             "INSERT INTO id_user (tenant, id, name, created_at_ms)"
             " SELECT t.id, CONCAT('user', seq), 'A user', 1 FROM seq_1_to_1100, id_tenant t"
             " WHERE t.id = %s OR t.id = %s AND seq <> 999",
             source->tenant, move.target->tenant);
    site_user(move.target, REST_USER, NULL);
    expect_reported(move_run(&move, NULL), "People: 1 adopted, 1101 already here");
    expect_status(http_get(move.target->admin, "/users/user999"), 200);
}

static void expect_failure(Outcome outcome, int status, const char *text) {
    expect_reported(outcome, text);
    cr_assert_eq(outcome.status, status);
}

Test(adopt, a_wrong_call_names_its_cause) {
    Site *source = site_open();
    Move move = {rest_client(source), source->tenant, site_open()};
    const char *data = TEXT("--data=%s/data", suite_setting("FOLDER"));
    expect_failure(run_backflow(PARAMS("adopt", source->url, "kermit", data)), 2,
                   "BACKFLOW_FLOWABLE_PASSWORD");
    expect_failure(run_backflow(PARAMS("adopt", "--help")), 0, "--dry-run");
    expect_failure(move_run(&move, PARAMS("--password=x")), 2, "Unknown option --password");
    expect_failure(move_run(&move, PARAMS("--tenant=nobody")), 1, "no tenant “nobody”");
    expect_failure(
        run_backflow(PARAMS("adopt", "http://a:secret@127.0.0.1/process-api", "a", data)), 2,
        "hold no password");
    expect_failure(run_backflow(PARAMS("adopt", TEXT("%s/api", source->url), "kermit", data)), 1,
                   "lacks /process-api");
    expect_failure(
        run_backflow(PARAMS("adopt", TEXT("http://127.0.0.1:%d", free_port()), "kermit", data)), 1,
        "does not answer");
    g_setenv("BACKFLOW_FLOWABLE_PASSWORD", "wrong", true);
    expect_failure(move_run(&move, NULL), 1, "does not let “kermit” in");
}
