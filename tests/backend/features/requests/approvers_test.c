/* Who is asked, with an organisation that is kept through the API. */
#include "tests/backend/features/requests/office.h"

static void saves(Site *site, const char *path, const char *fields) {
    expect_status(http_put(site->admin, path, fields), 200);
}

/* li reports to wang, and wang to zhao. sun heads li's department. */
static Site *open_company(const char *sketch) {
    Site *site = site_open();
    for (const char *const *user = PARAMS("li", "wang", "zhao", "sun", "qian"); *user; user++) {
        person(site, *user);
    }
    saves(site, "/departments/sales", "{'name': 'Sales', 'head': 'sun'}");
    saves(site, "/users/li", "{'manager': 'wang', 'department': 'sales'}");
    saves(site, "/users/wang", "{'manager': 'zhao'}");
    saves(site, "/users/qian", "{'groups': ['finance']}");
    saves(site, "/groups/none", "{}");
    office_publish(site, sketch);
    return site;
}

static Json *rounds_of(Site *site, const Json *request) {
    return json_get(fetched(site->admin, at_instance(request, "/rounds")), "items");
}

static Json *returns_to_applicant(Site *site, const Json *request, const char *user) {
    Json *targets = fetched(person(site, user), at_task(request, user, "/reject-targets"));
    return does(site, request, user, "reject",
                TEXT("{'comment': 'no', 'targets': ['%s']}", text_at(targets, "items.0.id")));
}

Test(approvers, each_rule_asks_those_whom_the_prediction_named) {
    Site *site = open_company(
        "start > a(approvers=manager approverLevel=2) > b(approvers=departmentHead) >"
        " c(approvers=group approverValue=finance) > d(approvers=field approverValue=owner) >"
        " e(approvers=initiatorChoice) > f(approvers=people approverValue=sun) > end");
    const char *form = "'variables': {'owner': 'wang'}, 'approvers': {'e': ['qian']}";
    Json *route = expect_status(
        http_post(person(site, "li"), "/processes/sketch/predict", TEXT("{%s}", form)), 200);
    Json *request = starts(site, form);
    List asked = {0};
    JSON_EACH (step, json_get(route, "items")) {
        list_append(test_arena(), &asked, text_at(step, "people.0"));
        request = does(site, request, list_last(asked), "approve", NULL);
    }
    expect_text(strings_join(test_arena(), asked, " "), "zhao sun qian wang qian sun");
    expect_json(request, "{'status': 'completed'}");
}

Test(approvers, automatic_passes_are_recorded_and_do_not_outlast_a_reject) {
    Site *site = open_company("start > a(assignee=wang) > own(assignee=li onSelf=pass) >"
                              " empty(approvers=group approverValue=none onNobody=pass) >"
                              " again(assignee=wang onRepeat=pass) > boss > end");
    Json *request = does(site, starts(site, ""), "wang", "approve", NULL);
    expect_json(
        rounds_of(site, request),
        "[{'decision': 'approved'}, {'decision': 'skipped'},"
        " {'decision': 'skipped', 'basis': 'nobody'}, {'decision': 'skipped'}, {'decision': null}]");
    expect_json(does(site, request, "boss", "reject", "{'comment': 'no'}"),
                "{'tasks': [{'activityId': 'a', 'roundNo': 2}]}");
}

Test(approvers, a_substitute_stands_in_and_a_leaver_is_replaced_after_a_reject) {
    Site *site = open_company("start > a(approvers=manager) > boss > end");
    Json *before = does(site, starts(site, ""), "wang", "approve", NULL);
    saves(
        site, "/users/wang",
        "{'substitute': 'sun', 'awayFrom': '2000-01-01T00:00:00Z', 'awayUntil': '2999-01-01T00:00:00Z'}");
    expect_json(
        rounds_of(site, starts(site, "")),
        "[{'participantSnapshot': ['sun'], 'replacements': [{'user': 'wang', 'why': 'away'}]}]");
    saves(site, "/users/wang",
          "{'substitute': null, 'awayFrom': null, 'awayUntil': null, 'hasLeft': true}");
    does(site, before, "boss", "reject", "{'comment': 'no'}");
    expect_json(
        json_at(rounds_of(site, before), "2"),
        "{'added': ['zhao'], 'removed': ['wang'], 'replacements': [{'by': 'zhao', 'why': 'left'}]}");
}

Test(approvers, a_time_limit_acts_and_is_set_anew_in_the_next_round) {
    const char *const cases[][2] = {
        {"remind", "wang"}, {"escalate", "zhao"}, {"approve", "boss"}, {"reject", "sun"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Site *site = open_company(
            TEXT("start > sun > a(assignee=wang timeLimit=PT1H onTimeLimit=%s) > boss > end",
                 cases[i][0]));
        Json *request = does(site, starts(site, ""), "sun", "approve", NULL);
        const char *first_due = text_at(request, "tasks.0.dueAt");
        site_sql(site, "UPDATE ru_wait SET due_at_ms = 1 WHERE tenant = %s", site->tenant);
        expect_eventually(
            strstr(listed(site->admin, at_instance(request, "/audit"), "action"), "fire"));
        request = fetched(site->admin, at_instance(request, ""));
        expect_json(request, TEXT("{'tasks': [{'assignee': '%s'}], 'timers': []}", cases[i][1]));
        if (!string_equals(cases[i][1], "sun")) {
            request = does(site, request, cases[i][1], "reject", "{'comment': 'no'}");
        }
        request = does(site, request, "sun", "approve", NULL);
        cr_assert_gt(strcmp(text_at(request, "timers.0.dueAt"), first_due), 0);
    }
}

Test(approvers, a_carried_request_comes_straight_back_unless_what_was_approved_has_changed) {
    Site *site = open_company(
        "start > wang(recheck=amount) > zhao > boss(rejectTo=initiator resume=carry) > end");
    Json *request = does(site, starts(site, "'variables': {'amount': 1}"), "wang", "approve", NULL);
    request = returns_to_applicant(site, does(site, request, "zhao", "approve", NULL), "boss");
    request = does(site, request, "li", "approve", NULL);
    expect_json(request, "{'tasks': [{'activityId': 'boss', 'roundNo': 2}]}");

    request = returns_to_applicant(site, request, "boss");
    expect_status(http_post(person(site, "li"), at_instance(request, "/attachments?name=a"), "x"),
                  201);
    request = does(site, request, "li", "approve", NULL);
    expect_json(request, "{'tasks': [{'activityId': 'zhao', 'askedAgainFor': 'attachments'}]}");

    request = returns_to_applicant(site, does(site, request, "zhao", "approve", NULL), "boss");
    expect_json(does(site, request, "li", "approve", "{'variables': {'amount': 2}}"),
                "{'tasks': [{'activityId': 'wang', 'changedVariables': ['amount']}]}");
}

Test(approvers, each_action_can_be_switched_off_for_a_step) {
    Site *site =
        open_company("start > wang(disable=takeBack) > zhao(disable=refuse,cancel,recall,transfer,"
                     "delegate,addSigner,copy,urge,comment,attach,batch) > end");
    Json *started = starts(site, "");
    Json *request = does(site, started, "wang", "approve", NULL);
    const char *const attempts[][3] = {
        {"wang", at_task(started, "wang", "/take-back"), "{}"},
        {"zhao", at_task(request, "zhao", "/refuse"), "{'comment': 'x'}"},
        {"zhao", at_task(request, "zhao", "/transfer"), "{'user': 'sun'}"},
        {"zhao", at_task(request, "zhao", "/delegate"), "{'user': 'sun'}"},
        {"zhao", at_task(request, "zhao", "/add-signer"), "{'users': ['sun']}"},
        {"zhao", at_instance(request, "/copy"), "{'users': ['sun']}"},
        {"li", at_instance(request, "/cancel"), "{'comment': 'x'}"},
        {"li", at_instance(request, "/recall"), "{}"},
        {"li", at_instance(request, "/urge"), "{}"},
        {"li", at_instance(request, "/comments"), "{'comment': 'x'}"},
        {"li", at_instance(request, "/attachments?name=a"), "x"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        expect_error(http_post(person(site, attempts[i][0]), attempts[i][1], attempts[i][2]), 422,
                     "action_disabled");
    }
    expect_json(http_post(person(site, "zhao"), "/tasks/approve",
                          TEXT("{'tasks': ['%s']}", text_at(request, "tasks.0.id")))
                    .json,
                "{'items': [{'error': {'code': 'action_disabled'}}]}");
    expect_json(fetched(person(site, "zhao"), at_task(request, "zhao", "")),
                "{'actions': ['approve', 'reject']}");
}
