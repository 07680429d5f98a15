/* Whoever can write to the database, but has no audit key, is noticed. */
#include <signal.h>
#include <stdio.h>

#include "tests/backend/features/requests/office.h"

#define MODEL                                                                                      \
    "start > manager > finance(candidateGroups=finance) > end\n"                                   \
    "boundary:late(on=finance timer=PT1H) > end"

/* Five operations: start, attach, approve, reject, approve. Then finance's task is open. */
static Json *make_history(Site *site) {
    Json *request = starts(site, TEXT("'variables': {'amount': 100, 'notes': '%02000d'}", 0));
    expect_status(
        http_post(person(site, "li"), at_instance(request, "/attachments?name=a"), "bytes"), 201);
    request = does(site, request, "manager", "approve", "{'comment': 'fine'}");
    Client *clerk = site_user(site, "clerk", "{'groups': ['finance']}");
    request = expect_status(
        http_post(clerk, at_task(request, "finance", "/reject"), "{'comment': 'no'}"), 200);
    return does(site, request, "manager", "approve", NULL);
}

/* @ stands for the request's id. */
static void tamper(Site *site, const Json *request, const char *statements) {
    Sql *sql = sql_new(test_arena());
    g_autoptr(GString) text = g_string_new(statements);
    g_string_replace(text, "@", request ? text_at(request, "id") : "", 0);
    sql_add_text(sql, (SqlText){text->str});
    site_run(site, sql);
}

static Outcome check(const Site *site) {
    return run_backflow(PARAMS("check", "--data", site->folder, "--db", site->database_url));
}

static void expect_line(Outcome outcome, const char *subject, const char *code) {
    cr_expect(outcome.status == 1 && strstr(outcome.output, TEXT("%s: %s: ", subject, code)),
              "no %s of %s in:\n%s%s", code, subject, outcome.output, outcome.errors);
}

#define OPERATION(seq) " WHERE instance_id = @ AND seq = " #seq
#define ATTACHED " WHERE id IN (SELECT id FROM hi_attachment WHERE instance_id = @)"

static const char *const FORGERIES[][2] = {
    {"operation_changed",
     "UPDATE hi_operation SET record = REPLACE(record, 'fine', 'fire')" OPERATION(3)},
    {"operation_changed", "UPDATE hi_operation SET record = 'damaged'" OPERATION(3)},
    {"operation_changed", "UPDATE hi_operation SET trail = NULL" OPERATION(4)},
    {"operation_changed", "UPDATE hi_operation SET action = 'comment'" OPERATION(4)},
    {"operation_changed",
     "UPDATE hi_operation SET seq = seq + 10 WHERE instance_id = @ AND seq IN (2, 3);"
     "UPDATE hi_operation SET seq = 15 - seq WHERE instance_id = @ AND seq > 10"},
    {"operation_missing", "DELETE FROM hi_operation" OPERATION(1)},
    {"operation_missing", "DELETE FROM hi_operation" OPERATION(4)},
    {"key_unknown", "UPDATE hi_operation SET key_id = key_id + 1" OPERATION(3)},
    {"chain_cut", "DELETE FROM hi_operation" OPERATION(
                      5) ";"
                         "UPDATE ru_instance SET seal = (SELECT seal FROM hi_operation" OPERATION(
                             4) ") WHERE id = @"},
    {"row_changed",
     "UPDATE ru_instance SET document = REPLACE(document, ':100', ':900') WHERE id = @"},
    {"row_changed",
     "UPDATE hi_task SET document = REPLACE(document, 'fine', 'fire') WHERE instance_id = @"},
    {"row_changed",
     "UPDATE hi_round SET document = REPLACE(document, 'clerk', 'boss') WHERE instance_id = @"},
    {"row_changed",
     "UPDATE hi_round SET decision = 'approved' WHERE instance_id = @ AND decision = 'rejected'"},
    {"row_changed", "UPDATE hi_value SET value = '1' WHERE instance_id = @"},
    {"row_changed", "UPDATE hi_attachment SET sha256 = SHA2('other', 256) WHERE instance_id = @"},
    {"file_changed", "UPDATE ge_content SET bytes = 'other'" ATTACHED},
    {"file_changed", "DELETE FROM ge_content" ATTACHED},
    {"row_missing", "DELETE FROM hi_task WHERE instance_id = @ AND decision = 'rejected'"},
    {"row_missing", "DELETE FROM hi_attachment WHERE instance_id = @"},
    {"row_missing", "DELETE FROM hi_value WHERE instance_id = @"},
};

Test(tampering, each_forgery_is_named_and_no_pack_is_signed) {
    Site *site = office_open(MODEL);
    for (size_t i = 0; i < G_N_ELEMENTS(FORGERIES); i++) {
        Json *request = make_history(site);
        const char *verification = at_instance(request, "/verification");
        expect_json(fetched(site->admin, verification), "{'intact': true, 'operations': 5}");
        tamper(site, request, FORGERIES[i][1]);
        Response answer = http_get(site->admin, verification);
        cr_expect(string_equals(text_at(answer.json, "problems.0.code"), FORGERIES[i][0]), "%s\n%s",
                  FORGERIES[i][1], answer.body);
        expect_error(http_get(site->admin, at_instance(request, "/audit-pack")), 409,
                     "audit_trail_broken");
    }
}

Test(tampering, a_later_command_does_not_cover_up_a_changed_amount) {
    Site *site = office_open(MODEL);
    Json *request = make_history(site);
    tamper(site, request,
           "UPDATE ru_instance SET document = REPLACE(document, ':100', ':900') WHERE id = @");
    expect_json(
        http_post(site_sign_in(site, "clerk"), at_task(request, "finance", "/approve"), NULL).json,
        "{'status': 'completed', 'variables': {'amount': 900}}");
    expect_json(fetched(site->admin, at_instance(request, "/verification")),
                "{'intact': false, 'problems': [{'code': 'state_changed'}]}");
}

static const char *const DAMAGES[][2] = {
    {"wait_missing", "DELETE FROM ru_wait WHERE instance_id = @"},
    {"wait_without_token", "UPDATE ru_wait SET number = 999 WHERE instance_id = @"},
    {"wait_disagrees", "UPDATE ru_wait SET is_suspended = 1 WHERE instance_id = @"},
    {"nothing_to_wait_for",
     "DELETE FROM ru_wait WHERE instance_id = @; DELETE FROM ru_task WHERE instance_id = @"},
    {"tasks_miscounted", "DELETE FROM ru_task WHERE instance_id = @"},
    {"task_without_token",
     "UPDATE ru_task SET document = JSON_SET(document, '$.execution', 1) WHERE instance_id = @"},
    {"task_mislisted", "DELETE FROM ru_candidate WHERE instance_id = @"},
    {"task_mislisted", "UPDATE ru_task SET assignee = 'other' WHERE instance_id = @"},
    {"task_mislisted", "UPDATE hi_task SET decided_by = 'other' WHERE instance_id = @"},
    {"task_without_round", "DELETE FROM hi_round WHERE instance_id = @"},
    {"task_unrecorded", "DELETE FROM hi_operation" OPERATION(4)},
    {"round_disagrees", "UPDATE hi_round SET decision = NULL WHERE instance_id = @"},
    {"status_disagrees", "UPDATE hi_process SET status = 'completed' WHERE instance_id = @"},
    {"file_changed", "UPDATE ge_content SET bytes = 'other'" ATTACHED},
    {"instance_unreadable", "UPDATE ru_instance SET document = '{' WHERE id = @"},
};

Test(tampering, check_names_each_kind_of_damage) {
    Site *site = site_open_private(NULL);
    office_publish(site, MODEL);
    /* With a second clerk, finance's task is offered to the group again after the reject. */
    site_user(site, "other-clerk", "{'groups': ['finance']}");
    Json *requests[G_N_ELEMENTS(DAMAGES)];
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGES); i++) {
        requests[i] = make_history(site);
    }
    Json *lost = make_history(site);
    Json *whole = make_history(site);
    expect_status(http_post(site->admin, at_instance(whole, "/cancel"), "{'comment': 'x'}"), 200);
    Outcome outcome = check(site);
    cr_assert(outcome.status == 0 && strstr(outcome.output, "17 requests with 86 operations"),
              "%s%s", outcome.output, outcome.errors);

    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGES); i++) {
        tamper(site, requests[i], DAMAGES[i][1]);
    }
    tamper(site, lost, "DELETE FROM ru_instance WHERE id = @");
    outcome = check(site);
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGES); i++) {
        expect_line(outcome, text_at(requests[i], "id"), DAMAGES[i][0]);
    }
    expect_line(outcome, "", "rows_left");
    expect_line(outcome, "", "instance_missing");
    outcome = run_backflow(
        PARAMS("check", "--data", site->folder, "--db", site->database_url, text_at(whole, "id")));
    cr_assert(outcome.status == 0 && strstr(outcome.output, "Checked 1 requests"), "%s",
              outcome.output);
}

Test(tampering, changes_to_settings_are_recorded_and_sealed) {
    Site *site = site_open_private(NULL);
    site_user(site, "li", NULL);
    site_user(site, "li", "{'roles': ['admin']}");
    office_publish(site, MODEL);
    expect_status(http_put(site->admin, "/endpoints/erp", TEXT("{'url': '%s/unused'}", site->url)),
                  200);
    expect_status(http_delete(site->admin, "/endpoints/erp"), 204);
    expect_text(
        listed(site->admin, "/audit-log", "action"),
        "endpoint.deleted endpoint.saved model.published user.changed user.created tenant.created");
    expect_json(
        fetched(site->admin, "/audit-log?subject=li&limit=1"),
        "{'items': [{'actor': 'admin', 'details': {'roles': {'from': [], 'to': ['admin']}}}]}");
    Json *request = starts(site, "");
    cr_assert_eq(check(site).status, 0);

    tamper(
        site, NULL,
        "UPDATE ge_audit_log SET actor = 'li' WHERE action = 'user.changed';"
        "DELETE FROM ge_audit_log WHERE action IN ('tenant.created', 'endpoint.deleted') OR seq = 7;"
        "UPDATE ge_audit_head SET seq = 5, seal = (SELECT seal FROM ge_audit_log WHERE seq = 5);"
        "UPDATE ge_content SET bytes = REPLACE(bytes, 'PT1H', 'PT9H')");
    Outcome outcome = check(site);
    for (const char *const *code =
             PARAMS("change_changed", "change_missing", "chain_cut", "model_changed");
         *code; code++) {
        expect_line(outcome, "default", *code);
    }
    expect_error(http_get(site->admin, at_instance(request, "/audit-pack")), 409,
                 "audit_trail_broken");
}

Test(tampering, a_change_to_an_endpoints_secrets_is_recorded_without_them) {
    Site *site = site_open();
    const char *url = TEXT("'url': '%s/unused'", site->url);
    expect_status(http_put(site->admin, "/endpoints/erp", TEXT("{%s}", url)), 200);
    const char *const changes[][2] = {
        {TEXT("{%s, 'timeoutMs': 500}", url), ""},
        {TEXT("{%s, 'newSecret': true}", url), "secretChanged"},
        {TEXT("{%s, 'headers': {'Key': 'hush-1'}}", url), "headersChanged"},
        {TEXT("{%s, 'headers': {'Key': 'hush-2'}}", url), "headersChanged"},
        {TEXT("{'url': '%s/hush'}", site->url), "urlChanged"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        expect_status(http_put(site->admin, "/endpoints/erp", changes[i][0]), 200);
        Response log = http_get(site->admin, "/audit-log?limit=1");
        List noted = {0};
        JSON_EACH (detail, json_at(log.json, "items.0.details")) {
            if (g_str_has_suffix(detail->string, "Changed")) {
                list_append(test_arena(), &noted, detail->string);
            }
        }
        expect_text(strings_join(test_arena(), noted, " "), changes[i][1]);
        cr_assert(!strstr(log.body, "hush") && !strstr(log.body, "whsec_"), "%s", log.body);
    }
}

Test(tampering, a_former_key_still_verifies_and_a_missing_one_is_said) {
    Site *site = site_open_private(NULL);
    office_publish(site, MODEL);
    Json *request = starts(site, "");
    const char *path = TEXT("%s/audit.key", site->folder);
    const char *former = read_file(path);
    const char *newer = TEXT("%040d\n", 1);
    site_stop(site, SIGTERM);
    g_file_set_contents(path, TEXT("%s%s", newer, former), -1, NULL);
    site_start(site);
    does(site, request, "manager", "approve", NULL);
    cr_assert_eq(site_count(site, "SELECT COUNT(DISTINCT key_id) FROM hi_operation"), 2);
    cr_assert_eq(check(site).status, 0);

    g_file_set_contents(path, newer, -1, NULL);
    expect_line(check(site), text_at(request, "id"), "key_unknown");
    remove(path);
    cr_assert(strstr(check(site).output, "The seals were NOT checked"));
    cr_assert_not(g_file_test(path, G_FILE_TEST_EXISTS));
}
