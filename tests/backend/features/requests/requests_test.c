#include "tests/backend/features/requests/office.h"

#define TWO_STEPS "start > manager > finance > end"

Test(requests, run_to_the_end_and_leave_no_runtime_rows) {
    Site *site = office_open("start > manager > finance(candidateUsers=finance) > end\n"
                             "boundary:late(on=finance timer=PT1H) > end");
    Json *request = starts(site, "'businessKey': 'B-1', 'variables': {'amount': 199.10}");
    expect_json(request, "{'key': 'sketch', 'version': 1, 'initiator': 'li', 'status': 'in-review',"
                         " 'tasks': [{'activityId': 'manager', 'roundNo': 1}]}");
    request = does(site, request, "manager", "approve", "{'comment': 'fine'}");
    does(site, request, "finance", "approve", NULL);

    Response ended = http_get(person(site, "li"), at_instance(request, ""));
    expect_json(ended.json, "{'status': 'completed', 'tasks': [], 'endActivityId': 'end'}");
    cr_assert(strstr(ended.body, "199.10"));
    const char *id = text_at(request, "id");
    cr_assert_eq(site_count(site,
                            "SELECT (SELECT COUNT(*) FROM ru_instance WHERE id = %s)"
                            " + (SELECT COUNT(*) FROM ru_task WHERE instance_id = %s)"
                            " + (SELECT COUNT(*) FROM ru_candidate WHERE instance_id = %s)"
                            " + (SELECT COUNT(*) FROM ru_wait WHERE instance_id = %s)"
                            " + (SELECT COUNT(*) FROM ru_business_key WHERE instance_id = %s)",
                            id, id, id, id, id),
                 0);
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"),
                "start approve approve");
    expect_json(
        fetched(site->admin, at_instance(request, "/rounds")),
        "{'items': [{'activityId': 'manager', 'decision': 'approved',"
        " 'opinions': [{'user': 'manager', 'comment': 'fine'}]}, {'decision': 'approved'}]}");
}

Test(requests, a_business_key_is_held_only_while_its_request_runs) {
    Site *site = office_open(TWO_STEPS);
    const char *again = "{'key': 'sketch', 'businessKey': 'B-1'}";
    Json *first = starts(site, "'businessKey': 'B-1'");
    expect_error(http_post(person(site, "li"), "/instances", again), 409, "business_key_in_use");
    starts(site, "'businessKey': 'b-1'");
    expect_status(http_post(person(site, "li"), at_instance(first, "/cancel"), "{'comment': 'x'}"),
                  200);
    expect_status(http_post(person(site, "li"), "/instances", again), 201);
}

Test(requests, only_the_named_starters_may_start) {
    Site *site = office_open("process sketch(candidateStarterGroups=sales)\n" TWO_STEPS);
    Client *seller = site_user(site, "seller", "{'groups': ['sales']}");
    expect_error(http_post(person(site, "li"), "/instances", "{'key': 'sketch'}"), 403,
                 "start_not_allowed");
    expect_status(http_post(seller, "/instances", "{'key': 'sketch'}"), 201);
}

Test(requests, are_seen_only_by_those_who_take_part_and_by_auditors) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    Client *auditor = site_user(site, "checker", "{'roles': ['auditor']}");
    Client *elsewhere = site_open()->admin;
    const char *const *views = PARAMS("", "/rounds", "/audit");
    for (; *views; views++) {
        const char *path = at_instance(request, *views);
        expect_status(http_get(person(site, "manager"), path), 200);
        expect_status(http_get(auditor, path), 200);
        expect_error(http_get(person(site, "finance"), path), 404, "instance_not_found");
        expect_error(http_get(elsewhere, path), 404, "instance_not_found");
    }
    const char *approval = at_task(request, "manager", "/approve");
    expect_error(http_post(person(site, "finance"), approval, NULL), 404, "task_not_found");
    expect_error(http_post(person(site, "li"), approval, NULL), 403, "not_your_task");
    expect_error(http_post(site->admin, approval, NULL), 403, "not_your_task");
    expect_error(http_post(elsewhere, approval, NULL), 404, "task_not_found");
    does(site, request, "manager", "approve", NULL);
    fetched(person(site, "finance"), at_instance(request, ""));
}

Test(requests, bad_input_is_named_and_changes_nothing) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    Client *manager = person(site, "manager");
    const char *reject = at_task(request, "manager", "/reject");
    expect_error(http_post(manager, reject, "{}"), 400, "field_missing");
    expect_error(http_post(manager, reject, "{'comment': 'x', 'activityId': 'start'}"), 400,
                 "field_unknown");
    expect_error(http_post(manager, reject, "{'comment': 'x', 'targets': ['start']}"), 422,
                 "target_not_allowed");
    expect_error(http_post(manager, at_task(request, "manager", "/approve"), "{'variables': 1}"),
                 400, "field_invalid");
    expect_error(http_post(manager, "/instances", "{'key': 'nothing'}"), 404,
                 "definition_not_found");
    for (const char *const *id = PARAMS("x", "0", "1-", "1-0", "99999999999999999999", "7-7"); *id;
         id++) {
        expect_error(http_post(manager, TEXT("/tasks/%s/approve", *id), NULL), 404,
                     "task_not_found");
        expect_error(http_get(site->admin, TEXT("/instances/%s", *id)), 404, "instance_not_found");
    }
    expect_error(http_get(site->admin, TEXT("/instances/%s", text_at(request, "tasks.0.id"))), 404,
                 "instance_not_found");
    expect_status(http_get(manager, "/tasks?after=nonsense"), 400);
    expect_text(listed(manager, at_instance(request, "/audit"), "action"), "start");
}

Test(requests, a_late_command_learns_who_closed_the_task) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "");
    does(site, request, "manager", "approve", NULL);
    Response late =
        http_post(person(site, "manager"), at_task(request, "manager", "/approve"), NULL);
    expect_json(expect_error(late, 409, "task_closed"),
                "{'error': {'params': {'closedBy': 'manager', 'decision': 'approved'}}}");
}

Test(requests, an_admin_sets_variables_suspends_and_moves) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    const char *variables = at_instance(request, "/variables");
    expect_status(http_patch(person(site, "li"), variables, "{'a': 1}"), 403);
    expect_json(expect_status(http_patch(site->admin, variables, "{'a': 1}"), 200),
                "{'variables': {'a': 1}}");
    expect_status(http_post(site->admin, at_instance(request, "/suspend"), NULL), 200);
    expect_text(listed(site->admin, "/instances?status=suspended", "id"), text_at(request, "id"));
    expect_error(http_post(person(site, "manager"), at_task(request, "manager", "/approve"), NULL),
                 409, "instance_suspended");
    expect_status(http_post(site->admin, at_instance(request, "/resume"), NULL), 200);

    const char *move = "{'from': ['manager'], 'to': ['finance'], 'comment': 'skip'}";
    const char *moved = "{'tasks': [{'activityId': 'finance'}]}";
    expect_json(http_post(site->admin, at_instance(request, "/move?dryRun=true"), move).json,
                moved);
    expect_text(listed(person(site, "manager"), "/tasks", "activityId"), "manager");
    expect_json(http_post(site->admin, at_instance(request, "/move"), move).json, moved);
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"),
                "start set-variables suspend resume move");
}

Test(requests, not_even_an_admin_sets_a_counter_or_the_initiator) {
    Site *site = office_open(TWO_STEPS);
    const char *variables = at_instance(starts(site, ""), "/variables");
    expect_error(http_patch(site->admin, variables, "{'initiator': 'x'}"), 422,
                 "variable_not_writable");
    expect_error(http_patch(site->admin, variables, "{'nrOfApproved': 9}"), 422,
                 "variable_not_writable");
    expect_status(http_patch(site->admin, variables, "{'_FLOWABLE_SKIP_EXPRESSION_ENABLED': true}"),
                  200);
    Client *service = site_user(site, "portal", "{'roles': ['service']}");
    expect_status(http_patch(service, variables, "{'a': 1}"), 200);
}

Test(requests, a_dry_run_of_any_command_changes_nothing) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    Client *manager = person(site, "manager");
    expect_json(http_post(manager, at_task(request, "manager", "/approve?dryRun=true"), NULL).json,
                "{'tasks': [{'activityId': 'finance'}]}");
    expect_status(http_post(person(site, "li"), "/instances?dryRun=true",
                            TEXT("{'key': '%s'}", text_at(request, "key"))),
                  201);
    expect_text(listed(manager, "/tasks", "activityId"), "manager");
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"), "start");
}

Test(requests, a_service_acts_as_a_user_and_both_are_recorded) {
    Site *site = office_open(TWO_STEPS);
    Json *request = starts(site, "");
    person(site, "manager");
    Client *service = site_user(site, "portal", "{'roles': ['service']}");
    expect_status(http_post(client_with(service, "Backflow-User: manager"),
                            at_task(request, "manager", "/approve"), NULL),
                  200);
    expect_json(fetched(service, at_instance(request, "/audit?after=1")),
                "{'items': [{'seq': 2, 'actor': 'manager', 'via': 'portal'}], 'next': null}");
}

Test(requests, a_minimal_answer_has_only_the_new_tasks) {
    Site *site = office_open("start > sign(each=signers onReject=group) > boss > end");
    Json *request = starts(site, "'variables': {'signers': ['s1', 's2']}");
    const char *minimal = "Prefer: return=minimal";
    Response first = http_post(client_with(person(site, "s1"), minimal),
                               at_task(request, "s1", "/approve"), NULL);
    expect_json(first.json, "{'status': 'in-review', 'tasks': []}");
    expect_text(response_header(first, "Preference-Applied"), "return=minimal");
    cr_assert_null(json_get(first.json, "variables"));
    Response second = http_post(client_with(person(site, "s2"), minimal),
                                at_task(request, "s2", "/approve"), NULL);
    expect_json(second.json, "{'tasks': [{'activityId': 'boss'}]}");
}

Test(requests, a_large_value_stays_out_of_the_document_and_comes_back) {
    Site *site = office_open(TWO_STEPS);
    const char *text = arena_own(test_arena(), g_strnfill(200000, 'x'), g_free);
    Json *request = starts(site, TEXT("'variables': {'terms': '%s'}", text));
    cr_assert_lt(site_count(site, "SELECT LENGTH(document) FROM ru_instance WHERE id = %s",
                            text_at(request, "id")),
                 2000);
    expect_text(text_at(does(site, request, "manager", "approve", NULL), "variables.terms"), text);
}

Test(requests, a_called_instance_is_found_while_it_runs_and_after) {
    Site *site = office_open("start > call:check(calls=inner in=all) > boss > end\n"
                             "process inner\nstart > clerk > end");
    Json *request = starts(site, "'variables': {'amount': 5}");
    const char *called = TEXT("/instances/%s", text_at(request, "tasks.0.instanceId"));
    expect_json(fetched(person(site, "li"), called), "{'key': 'inner', 'status': 'in-review'}");
    expect_error(http_post(person(site, "li"), TEXT("%s/cancel", called), "{'comment': 'x'}"), 422,
                 "called_instance");
    expect_json(does(site, request, "clerk", "approve", NULL),
                "{'key': 'inner', 'status': 'completed'}");
    expect_json(fetched(person(site, "clerk"), called),
                "{'status': 'completed', 'variables': {'amount': 5}}");
    expect_text(listed(site->admin, "/instances?key=inner", "status"), "completed");
    expect_text(listed(site->admin, "/instances", "key"), "sketch");
    expect_text(listed(site->admin, TEXT("%s/rounds", called), "activityId"), "clerk");
}

Test(requests, resuming_a_running_one_leaves_no_record) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "");
    expect_error(http_post(site->admin, at_instance(request, "/resume"), NULL), 409,
                 "instance_not_suspended");
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"), "start");
}

Test(requests, a_start_with_too_many_variables_leaves_no_request) {
    Site *site = office_open("start > manager > end");
    GString *variables = arena_string_buffer(test_arena());
    for (int i = 0; i < 2000; i++) {
        g_string_append_printf(variables, "'v%d': 1, ", i);
    }
    const char *body = TEXT("{'key': 'sketch', 'variables': {%s'more': 1}}", variables->str);
    expect_error(http_post(site->admin, "/instances", body), 422, "too_many_variables");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM hi_process WHERE tenant = %s", site->tenant), 0);
}

Test(requests, a_start_that_would_store_over_15_mebibytes_leaves_no_request) {
    Site *site = office_open(
        "start > sub:each(times=20) { start:in > call:copy(calls=child in=${text.concat(loopCounter)}:note) > end:out } > review > end\n"
        "process child\nstart > end");
    const char *body = TEXT("{'key': 'sketch', 'variables': {'text': '%0900000d'}}", 0);
    expect_error(http_post(site->admin, "/instances", body), 413, "too_large_to_store");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM hi_process WHERE tenant = %s", site->tenant), 0);
    starts(site, "'variables': {'text': 'short'}");
}
