/* A decision is for the data that its person saw, and the past reads as it was. */
#include "tests/backend/features/requests/office.h"

#define FORM                                                                                       \
    "process sketch(extension=`<bf:form id=\"f\">{\"type\": \"default\", \"components\": ["        \
    "{\"type\": \"number\", \"key\": \"amount\", \"label\": \"Amount\"}]}</bf:form>`)\n"
#define BRANCHES                                                                                   \
    "start > parallel:fork > legal(hidden=salary), finance > parallel:join > boss > end"

static const char *version_at(Site *site, const Json *request, const char *user) {
    return text_at(fetched(person(site, user), at_task(request, user, "")), "dataVersion");
}

static Response acts_on(Site *site, const Json *request, const char *user, const char *action,
                        const char *version) {
    return http_post(person(site, user), at_task(request, user, action),
                     TEXT("{'dataVersion': '%s'}", version));
}

static void set(Site *site, const Json *request, const char *variables) {
    expect_status(http_patch(site->admin, at_instance(request, "/variables"), variables), 200);
}

static void attach(Site *site, const Json *request) {
    expect_status(http_send(person(site, "li"), "POST",
                            at_instance(request, "/attachments?name=contract.pdf"),
                            "application/octet-stream", "x", 1),
                  201);
}

static const Json *opinion_at(Client *reader, const Json *request, int round) {
    return json_at(fetched(reader, at_instance(request, "/rounds")),
                   TEXT("items.%d.opinions.0", round));
}

Test(data_version, an_approval_of_data_that_another_branch_changed_is_refused) {
    Site *site = office_open(BRANCHES);
    Json *request = starts(site, "'variables': {'amount': 500}");
    const char *seen = version_at(site, request, "legal");
    expect_text(listed(person(site, "legal"), "/tasks", "dataVersion"), seen);
    does(site, request, "finance", "approve", "{'variables': {'amount': 50000}}");
    expect_json(
        expect_error(acts_on(site, request, "legal", "/approve", seen), 409, "data_changed"),
        "{'error': {'message': 'This request has changed since you read it: amount.',"
        " 'params': {'changes': [{'name': 'amount', 'from': 500, 'to': 50000}]}}}");

    const char *fresh = version_at(site, request, "legal");
    expect_status(acts_on(site, request, "legal", "/approve", fresh), 200);
    expect_json(json_at(fetched(site->admin, at_instance(request, "/audit")), "items.2"),
                TEXT("{'actor': 'legal', 'details': {'dataVersion': '%s'}}", fresh));
    expect_error(acts_on(site, request, "legal", "/approve", seen), 409, "task_closed");
}

Test(data_version, what_is_hidden_or_changed_back_leaves_the_version_as_it_is) {
    Site *site = office_open(BRANCHES);
    Json *request = starts(site, "'variables': {'amount': 500, 'salary': 1}");
    const char *seen = version_at(site, request, "legal");
    set(site, request, "{'salary': 2, 'amount': 7, 'blank': null}");
    Response refusal = acts_on(site, request, "legal", "/approve", seen);
    cr_assert(refusal.status == 409 && !strstr(refusal.body, "salary"), "%s", refusal.body);
    set(site, request, "{'amount': 500}");
    expect_text(version_at(site, request, "legal"), seen);
    expect_text(listed(person(site, "legal"), "/tasks", "dataVersion"), seen);
    const char *others = at_task(request, "finance", "");
    expect_text(text_at(fetched(person(site, "legal"), others), "dataVersion"), seen);
    set(site, request, "{'amount': 500.00}");
    expect_status(acts_on(site, request, "legal", "/approve", seen), 200);
}

Test(data_version, files_and_long_values_are_data) {
    Site *site = office_open("start > manager > end");
    g_autofree char *text = g_strnfill(2000, 'a');
    Json *request = starts(site, TEXT("'variables': {'terms': '%s'}", text));
    const char *seen = version_at(site, request, "manager");
    attach(site, request);
    set(site, request, TEXT("{'terms': '%sb'}", text));
    expect_json(
        acts_on(site, request, "manager", "/approve", seen).json,
        "{'error': {'params': {'changes': [{'name': 'terms'}], 'files': ['contract.pdf']}}}");
    expect_error(acts_on(site, request, "manager", "/approve", "made up"), 409, "data_changed");
    expect_status(http_post(person(site, "li"), at_task(request, "manager", "/approve"),
                            TEXT("{'dataVersion': '%s'}", seen)),
                  403);
    does(site, request, "manager", "approve", NULL);
}

Test(data_version, a_resolve_and_a_resubmission_are_checked_too) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "'variables': {'amount': 1}");
    person(site, "deputy");
    request = does(site, request, "manager", "delegate", "{'user': 'deputy'}");
    const char *seen = version_at(site, request, "deputy");
    set(site, request, "{'amount': 2}");
    expect_error(acts_on(site, request, "deputy", "/resolve", seen), 409, "data_changed");
    request = expect_status(
        acts_on(site, request, "deputy", "/resolve", version_at(site, request, "deputy")), 200);
    request = does(site, request, "manager", "reject", "{'comment': 'no'}");
    seen = version_at(site, request, "li");
    set(site, request, "{'amount': 3}");
    expect_error(acts_on(site, request, "li", "/approve", seen), 409, "data_changed");
}

Test(data_version, a_batch_checks_each_task_against_its_version) {
    Site *site = office_open("start > manager > end");
    Json *kept = starts(site, "'variables': {'amount': 1}");
    Json *moved = starts(site, "'variables': {'amount': 1}");
    const char *ids[] = {text_at(kept, "tasks.0.id"), text_at(moved, "tasks.0.id")};
    const char *body =
        TEXT("{'tasks': ['%s', '%s'], 'dataVersions': {'%s': '%s', '%s': '%s'}}", ids[0], ids[1],
             ids[0], version_at(site, kept, "manager"), ids[1], version_at(site, moved, "manager"));
    set(site, moved, "{'amount': 2}");
    Client *manager = person(site, "manager");
    expect_error(http_post(manager, "/tasks/approve",
                           TEXT("{'tasks': ['%s'], 'dataVersions': {'typo': 'a'}}", ids[1])),
                 400, "field_invalid");
    expect_json(http_post(manager, "/tasks/approve", body).json,
                "{'items': [{'error': null}, {'error': {'code': 'data_changed'}}]}");
}

Test(data_version, an_approval_is_shown_beside_the_values_that_it_was_given_for) {
    Site *site =
        office_open(FORM "start(form=f) > manager(form=f) > boss(rejectTo=initiator) > end");
    Json *first = starts(site, "'variables': {'amount': 400}");
    Json *request = does(site, first, "manager", "approve", "{'variables': {'amount': 500}}");
    request = does(site, request, "boss", "reject", "{'comment': 'more'}");
    does(site, request, "li", "approve", "{'variables': {'amount': 50000}}");
    attach(site, request);

    Client *manager = person(site, "manager");
    expect_json(fetched(manager, "/tasks/done?summary=true"),
                "{'items': [{'summary': [{'value': 500}], 'changedLabels': ['Amount'],"
                " 'attachedSince': 1}]}");
    expect_json(fetched(manager, at_task(first, "manager", "")),
                "{'variables': {'amount': 500}, 'attachmentCount': 0, 'dataVersion': null,"
                " 'laterChanges': [{'name': 'amount', 'from': 500, 'to': 50000}]}");
    expect_json(opinion_at(manager, request, 1), "{'changedSince': ['amount'],"
                                                 " 'approvedValues': {'amount': 500},"
                                                 " 'attachedSince': 1}");
    Response trail = http_get(site->admin, at_instance(request, "/audit.csv"));
    cr_assert(strstr(trail.body, "\"Amount: approved as 500\nFiles attached later: 1\""), "%s",
              trail.body);
    cr_assert(strstr(trail.body, "\"Submitted\",\"start\""), "%s", trail.body);
}

Test(data_version, an_approval_is_marked_when_another_branch_then_changes_what_it_showed) {
    Site *site = office_open(BRANCHES);
    Json *request = starts(site, "'variables': {'amount': 500, 'salary': 1}");
    does(site, request, "legal", "approve", NULL);
    does(site, request, "finance", "approve", "{'variables': {'amount': 50000, 'salary': 2}}");
    expect_json(opinion_at(site->admin, request, 0),
                "{'user': 'legal', 'changedSince': ['amount'], 'approvedValues': {'amount': 500}}");
    expect_json(opinion_at(site->admin, request, 1), "{'user': 'finance', 'changedSince': []}");
    Response page = http_get(person(site, "legal"), at_task(request, "legal", ""));
    cr_assert(!json_at(page.json, "variables.salary"), "%s", page.body);
}

Test(data_version, a_carried_approval_stands_beside_the_values_of_the_first) {
    Site *site = office_open("start > manager(recheck=amount)"
                             " > boss(rejectTo=initiator resume=carry) > end");
    Json *request = starts(site, "'variables': {'amount': 5, 'note': 'a'}");
    request = does(site, request, "manager", "approve", NULL);
    request = does(site, request, "boss", "reject", "{'comment': 'the note'}");
    does(site, request, "li", "approve", "{'variables': {'note': 'b'}}");
    const Json *carried = opinion_at(site->admin, request, 4);
    expect_json(carried, "{'decision': 'carried', 'approvedValues': {'note': 'a'}}");
    expect_json(fetched(site->admin, TEXT("/tasks/%s", text_at(carried, "taskId"))),
                "{'variables': {'note': 'a'}}");
}

Test(data_version, a_called_instance_has_its_own_version_and_past) {
    Site *site = office_open("start > parallel:fork > call:ask(calls=inner in=amount:amount), other"
                             " > parallel:join > end\n"
                             "process inner\nstart > first > second > end");
    Json *request = starts(site, "'variables': {'amount': 5}");
    const char *seen = version_at(site, request, "first");
    set(site, request, "{'amount': 6}");
    Json *called = expect_status(acts_on(site, request, "first", "/approve", seen), 200);
    does(site, called, "second", "approve", "{'variables': {'amount': 7}}");
    expect_json(fetched(person(site, "first"), at_task(request, "first", "")),
                "{'variables': {'amount': 5}, 'laterChanges': [{'from': 5, 'to': 7}]}");
}

Test(data_version, a_batch_does_not_resubmit_my_own_returned_request) {
    Site *site = office_open("start > manager > end");
    Json *request = does(site, starts(site, ""), "manager", "reject", "{'comment': 'amend it'}");
    Client *li = person(site, "li");
    expect_json(fetched(li, "/tasks"), "{'items': [{'isSubmission': true}]}");
    const char *body = TEXT("{'tasks': ['%s']}", text_at(request, "tasks.0.id"));
    expect_json(http_post(li, "/tasks/approve", body).json,
                "{'items': [{'error': {'code': 'batch_own_request'}}]}");
    expect_json(fetched(li, at_instance(request, "")), "{'status': 'returned'}");
}

Test(data_version, a_table_that_changed_is_named_and_not_copied_for_each_signer) {
    Site *site = office_open("start > sign(each=signers) > boss > end");
    Json *request = starts(site, "'variables': {'signers': ['a', 'b'], 'lines': [{'sku': 'OLD'}]}");
    does(site, request, "a", "approve", NULL);
    does(site, request, "b", "approve", NULL);
    set(site, request, "{'lines': [{'sku': 'NEW'}]}");
    Response rounds = http_get(site->admin, at_instance(request, "/rounds"));
    expect_json(json_at(rounds.json, "items.0.opinions"),
                "[{'changedSince': ['lines']}, {'changedSince': ['lines']}]");
    cr_assert(!strstr(rounds.body, "OLD"), "%s", rounds.body);
    expect_json(fetched(person(site, "a"), at_task(request, "a", "")),
                "{'variables': {'lines': [{'sku': 'OLD'}]}}");
}
