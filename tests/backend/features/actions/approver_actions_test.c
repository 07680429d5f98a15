#include "tests/backend/features/requests/office.h"

#define TWO_STEPS "start > manager > finance > end"

static const char *inbox(Site *site, const char *user) {
    return listed(person(site, user), "/tasks", "activityId");
}

Test(approver_actions, an_approval_is_taken_back_and_a_request_recalled) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    does(site, request, "manager", "approve", NULL);
    expect_json(fetched(person(site, "manager"), at_instance(request, "/page")),
                TEXT("{'takeBack': ['%s']}", text_at(request, "tasks.0.id")));
    does(site, request, "manager", "take-back", NULL);
    expect_text(inbox(site, "finance"), "");
    expect_text(inbox(site, "manager"), "manager");
    expect_status(http_post(person(site, "manager"), at_instance(request, "/recall"), NULL), 403);
    expect_status(http_post(person(site, "li"), at_instance(request, "/recall"), NULL), 200);
    expect_text(inbox(site, "li"), "start");
    expect_json(fetched(person(site, "li"), at_instance(request, "/page")),
                "{'returned': {'by': 'li', 'action': 'recall'}}");
}

Test(approver_actions, a_task_is_transferred_delegated_and_resolved) {
    Site *site = office_open(TWO_STEPS);
    person(site, "deputy");
    person(site, "expert");
    Json *request = does(site, starts(site, ""), "manager", "transfer", "{'user': 'deputy'}");
    expect_text(inbox(site, "manager"), "");
    request = does(site, request, "deputy", "delegate", "{'user': 'expert'}");
    expect_text(inbox(site, "expert"), "manager");
    fetched(person(site, "expert"), at_instance(request, ""));
    request = does(site, request, "expert", "resolve", "{'comment': 'looks right'}");
    request = does(site, request, "deputy", "approve", NULL);
    does(site, request, "finance", "reject", "{'comment': 'no'}");
    expect_text(inbox(site, "deputy"), "manager");
}

Test(approver_actions, a_signer_added_before_me_takes_the_task_out_of_my_inbox) {
    Site *site = office_open(TWO_STEPS);
    person(site, "expert");
    Json *request = starts(site, "");
    const char *own = at_task(request, "manager", "");
    does(site, request, "manager", "add-signer", "{'users': ['expert'], 'position': 'before'}");
    expect_text(inbox(site, "manager"), "");
    expect_text(inbox(site, "expert"), "manager");
    expect_json(fetched(person(site, "manager"), own), "{'removableSigners': ['expert']}");
    does(site, request, "manager", "remove-signer", "{'user': 'expert'}");
    expect_text(inbox(site, "manager"), "manager");
    expect_text(inbox(site, "expert"), "");
}

Test(approver_actions, a_copy_shows_no_more_than_its_sender_sees) {
    Site *site = office_open("start > manager(hidden=account) > end");
    Client *reader = person(site, "reader");
    Json *request = starts(site, "'variables': {'account': 'x'}");
    const char *copy = at_instance(request, "/copy");
    expect_error(http_post(reader, copy, "{'users': ['reader']}"), 404, "instance_not_found");
    expect_status(http_post(person(site, "manager"), copy, "{'users': ['reader', 'manager']}"),
                  200);
    expect_text(listed(reader, "/instances?view=copied", "id"), text_at(request, "id"));
    cr_assert_null(json_at(fetched(reader, at_instance(request, "")), "variables.account"));
    cr_assert_null(
        json_at(fetched(person(site, "manager"), at_instance(request, "")), "variables.account"));
}

Test(approver_actions, comments_come_from_participants_and_urging_is_limited) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    const char *comments = at_instance(request, "/comments");
    Client *auditor = site_user(site, "checker", "{'roles': ['auditor']}");
    expect_error(http_post(auditor, comments, "{'comment': 'x'}"), 403, "not_a_participant");
    expect_json(fetched(auditor, at_instance(request, "/page")), "{'actions': []}");
    expect_status(http_post(person(site, "manager"), comments, "{'comment': 'why?'}"), 200);
    expect_status(http_post(person(site, "li"), at_instance(request, "/urge"), NULL), 200);
    Response again = http_post(person(site, "li"), at_instance(request, "/urge"), NULL);
    expect_error(again, 429, "urged_lately");
    cr_assert_gt(g_ascii_strtoll(response_header(again, "Retry-After"), NULL, 10), 400);
    expect_text(listed(auditor, at_instance(request, "/audit"), "comment"), "- why? -");
}

Test(approver_actions, an_attachment_is_stored_once_and_only_downloads) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    const char *upload = at_instance(request, "/attachments?name=%E5%8F%91%E7%A5%A8.html");
    static const char bytes[] = "<script>\0\xFF</script>";
    Client *li = client_with(person(site, "li"), "Idempotency-Key: one");
    Json *file = NULL;
    for (int i = 0; i < 2; i++) {
        file = expect_status(http_send(li, "POST", upload, "text/html", bytes, sizeof bytes), 201);
    }
    expect_status(http_send(person(site, "other"), "POST", upload, "text/html", "x", 1), 404);
    expect_text(listed(li, at_instance(request, "/attachments"), "name"), "发票.html");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM ge_content WHERE tenant = %s AND LENGTH(bytes) < 99",
                   site->tenant),
        1);

    const char *path = TEXT("/attachments/%s", text_at(file, "id"));
    Response download = http_get(person(site, "manager"), at_instance(request, path));
    cr_assert(download.length == sizeof bytes && memcmp(download.body, bytes, sizeof bytes) == 0);
    expect_text(response_header(download, "Content-Type"), "application/octet-stream");
    cr_assert(g_str_has_prefix(response_header(download, "Content-Disposition"), "attachment"));
    expect_text(response_header(download, "X-Content-Type-Options"), "nosniff");
    cr_assert(g_str_has_prefix(response_header(download, "Content-Security-Policy"), "sandbox"));
    expect_status(http_get(person(site, "other"), at_instance(request, path)), 404);
    expect_error(http_get(li, at_instance(starts(site, ""), path)), 404, "attachment_not_found");
}

Test(approver_actions, a_batch_has_a_result_for_each_task) {
    Site *site = office_open(TWO_STEPS);
    const char *mine = text_at(starts(site, ""), "tasks.0.id");
    const char *theirs =
        text_at(does(site, starts(site, ""), "manager", "approve", NULL), "tasks.0.id");
    Response batch = http_post(person(site, "manager"), "/tasks/approve",
                               TEXT("{'tasks': ['x', '%s', '%s']}", mine, theirs));
    expect_json(expect_status(batch, 200), "{'items': [{'error': {'code': 'task_not_found'}}, {},"
                                           " {'error': {'code': 'not_your_task'}}]}");
    cr_assert_null(json_at(batch.json, "items.1.error"));
    expect_text(inbox(site, "finance"), "finance finance");
}

Test(approver_actions, all_of_a_leavers_tasks_are_handed_over) {
    Site *site = office_open("start > parallel:fork > manager, alone(candidateUsers=manager),"
                             " shared(candidateUsers=manager,other) > parallel:join > end");
    person(site, "heir");
    starts(site, "");
    starts(site, "");
    expect_json(http_post(site->admin, "/users/manager/hand-over", "{'to': 'heir'}").json,
                "{'moved': 4, 'failed': 0}");
    expect_text(inbox(site, "heir"), "alone manager alone manager");
    expect_text(inbox(site, "manager"), "shared shared");
    expect_status(http_post(site->admin, "/users/heir/hand-over", "{'to': 'nobody'}"), 404);
}

Test(approver_actions, a_hand_over_keeps_the_two_parts_of_a_delegation_apart) {
    Site *site = office_open(TWO_STEPS);
    for (const char *const *user = PARAMS("expert", "heir", "successor"); *user; user++) {
        person(site, *user);
    }
    Json *request = does(site, starts(site, ""), "manager", "delegate", "{'user': 'expert'}");
    expect_json(http_post(site->admin, "/users/expert/hand-over", "{'to': 'heir'}").json,
                "{'moved': 1}");
    expect_json(fetched(site->admin, at_instance(request, "")),
                "{'tasks': [{'assignee': 'heir', 'owner': 'manager'}]}");
    expect_json(http_post(site->admin, "/users/manager/hand-over", "{'to': 'successor'}").json,
                "{'moved': 1}");
    request = fetched(person(site, "successor"), at_instance(request, ""));
    request =
        does(site, does(site, request, "heir", "resolve", NULL), "successor", "approve", NULL);
    does(site, request, "finance", "reject", "{'comment': 'no'}");
    expect_text(inbox(site, "successor"), "manager");
}

Test(approver_actions, the_applicant_sees_who_will_be_asked_again) {
    Site *site = office_open("start > manager(recheck=amount) > finance(rejectTo=initiator"
                             " resume=carry) > end");
    Json *request =
        does(site, starts(site, "'variables': {'amount': 1}"), "manager", "approve", NULL);
    Json *targets =
        fetched(person(site, "finance"), at_task(request, "finance", "/reject-targets"));
    request = does(site, request, "finance", "reject",
                   TEXT("{'comment': 'no', 'targets': ['%s']}", text_at(targets, "items.0.id")));
    const char *preview = at_task(request, "li", "/preview");
    expect_json(http_post(person(site, "li"), preview, "{'variables': {'note': 'x'}}").json,
                "{'items': [{'outcome': 'carried'}, {'outcome': 'asked', 'reason': 'rejecter'}]}");
    expect_json(http_post(person(site, "li"), preview, "{'variables': {'amount': 2}}").json,
                "{'items': [{'outcome': 'asked', 'changed': ['amount']}, {}]}");
    expect_text(inbox(site, "li"), "start");
}
