/* Filing for one of several departments, and in somebody else's name. */
#include "tests/backend/features/requests/office.h"
#include "tests/support/model_sketch.h"

#define FOR_LI "{'key': 'sketch', 'applicant': 'li', 'variables': {'amount': 5}}"
#define NO "{'comment': 'No'}"

/* li is in `shop`, below plant `one`, and also in plant `two`. `aide` files for li. */
static Site *company(const char *sketch) {
    Site *site = site_open();
    for (const char *const *id = PARAMS("top", "clerk", "clerk1", "head1", "head2", "other"); *id;
         id++) {
        person(site, *id);
    }
    const char *const departments[][2] = {
        {"hq", "'posts': {'Plant accountant': ['clerk']}"},
        {"one", "'parent': 'hq', 'posts': {'Plant accountant': ['clerk1']}"},
        {"shop", "'parent': 'one', 'head': 'head1'"},
        {"two", "'parent': 'hq', 'head': 'head2'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(departments); i++) {
        const char *id = departments[i][0];
        expect_status(http_put(site->admin, TEXT("/departments/%s", id),
                               TEXT("{'name': '%s', %s}", id, departments[i][1])),
                      200);
    }
    site_user(
        site, "li",
        "{'department': 'shop', 'otherDepartments': ['two'], 'manager': 'top', 'groups': ['desk']}");
    site_user(site, "aide",
              "{'department': 'hq', 'filesFor': ['li'], 'manager': 'li', 'groups': ['desk']}");
    office_publish(site, sketch);
    return site;
}

static Response files(Site *site, const char *user, const char *body) {
    return http_post(site_sign_in(site, user), "/instances", body);
}

static Json *filed(Site *site, const char *user, const char *body) {
    return expect_status(files(site, user, body), 201);
}

static Response acts(Site *site, const Json *request, const char *user, const char *step,
                     const char *action, const char *body) {
    return http_post(site_sign_in(site, user), at_task(request, step, action), body);
}

Test(filing, heads_and_posts_follow_the_department_that_was_picked) {
    Site *site = company(
        "start > a(approvers=departmentHead) > b(approvers=post approverValue='Plant accountant') > end");
    expect_json(
        fetched(site_sign_in(site, "li"), "/processes/sketch/start"),
        "{'filings': [{'department': 'shop', 'departmentName': 'one / shop'}, {'department': 'two'}]}");
    Json *usual = filed(site, "li", "{'key': 'sketch'}");
    Json *picked = filed(site, "li", "{'key': 'sketch', 'department': 'two'}");
    expect_json(does(site, usual, "head1", "approve", NULL), "{'tasks': [{'assignee': 'clerk1'}]}");
    expect_json(does(site, picked, "head2", "approve", NULL), "{'tasks': [{'assignee': 'clerk'}]}");
    expect_error(files(site, "li", "{'key': 'sketch', 'department': 'hq'}"), 422,
                 "department_not_theirs");

    expect_status(http_put(site->admin, "/users/clerk1", "{'hasLeft': true}"), 200);
    expect_json(http_post(site_sign_in(site, "aide"), "/processes/sketch/predict", FOR_LI).json,
                "{'items': [{'people': ['head1']}, {'people': ['clerk']}]}");
}

Test(filing, a_department_starts_a_process_with_those_below_it) {
    Site *site = company("process sketch(starterDepartments=one); start > top > end");
    expect_text(listed(site_sign_in(site, "other"), "/processes", "key"), "");
    expect_text(listed(site_sign_in(site, "aide"), "/processes", "key"), "sketch");
    expect_json(fetched(site_sign_in(site, "aide"), "/processes/sketch/start"),
                "{'filings': [{'applicant': 'li', 'department': 'shop'}]}");
    filed(site, "li", "{'key': 'sketch'}");
    filed(site, "aide", FOR_LI);
    expect_error(files(site, "li", "{'key': 'sketch', 'department': 'two'}"), 403,
                 "start_not_allowed");
    expect_error(files(site, "aide", "{'key': 'sketch'}"), 403, "start_not_allowed");
}

Test(filing, the_validator_knows_which_posts_and_departments_exist) {
    Site *site = company("start > top > end");
    const char *sketch =
        "process sketch(starterDepartments=one,three);"
        " start > a(approvers=post approverValue='Plant accountant,Cashier') > end";
    const Json *findings = json_get(
        http_post_xml(site->admin, "/models/validate", sketch_to_xml(test_arena(), sketch)).json,
        "findings");
    List unknown = {0};
    JSON_EACH (finding, findings) {
        if (text_at(finding, "name.id")) {
            list_append(test_arena(), &unknown,
                        TEXT("%s %s", text_at(finding, "name.kind"), text_at(finding, "name.id")));
        }
    }
    expect_text(strings_join(test_arena(), unknown, "; "), "department three; post Cashier");
}

Test(filing, both_names_are_on_record_and_the_rest_follows_the_applicant) {
    Site *site = company(
        "process sketch(extension=`<bf:draw ledger='budget' account='=applicant().department' amount='=amount'/>"
        "<bf:draw ledger='budget' account='=applicant().id' amount='=amount'/>`); start > top > end");
    expect_status(http_put(site->admin, "/ledgers/budget", "{'name': 'Budget'}"), 200);
    expect_status(
        http_post(site->admin, "/ledgers/budget/entries", "{'account': 'two', 'amount': 9}"), 201);
    expect_status(
        http_post(site->admin, "/ledgers/budget/entries", "{'account': 'li', 'amount': 9}"), 201);
    expect_status(http_put(site->admin, "/processes/sketch/access",
                           "{'readers': {'users': ['head1'], 'departments': ['one']},"
                           " 'owners': {'users': ['head2'], 'departments': ['two']}}"),
                  200);
    Client *aide = site_sign_in(site, "aide");
    expect_json(http_post(aide, "/processes/sketch/compute?applicant=li&department=two",
                          "{'variables': {'amount': 5}}")
                    .json,
                "{'draws': [{'account': 'two'}, {'account': 'li'}]}");
    Json *request = filed(
        site, "aide",
        "{'key': 'sketch', 'applicant': 'li', 'department': 'two', 'variables': {'amount': 5}}");
    expect_json(request,
                "{'initiator': 'li', 'filedBy': 'aide', 'variables': {'initiator': 'li'}}");
    expect_json(
        fetched(site->admin, at_instance(request, "/audit")),
        "{'items': [{'actor': 'aide', 'details': {'filedFor': 'li', 'department': 'two'}}]}");
    expect_json(fetched(site->admin, "/ledgers/budget/accounts/two"), "{'reserved': 5}");
    expect_json(fetched(site->admin, "/ledgers/budget/accounts/li"), "{'reserved': 5}");
    expect_status(http_get(site_sign_in(site, "head1"), at_instance(request, "")), 404);
    expect_json(fetched(site_sign_in(site, "head2"), at_instance(request, "/page")),
                "{'department': 'two'}");
    expect_text(listed(aide, "/instances?view=started", "initiator"), "li");
    expect_text(listed(site_sign_in(site, "li"), "/instances?view=started", "initiator"), "li");

    does(site, request, "top", "approve", NULL);
    const char *change = "{'variables': {'amount': 6}}";
    expect_error(http_post(aide, at_instance(request, "/change"), change), 403, "not_initiator");
    request = expect_status(
        http_post(site_sign_in(site, "li"), at_instance(request, "/change"), change), 201);
    expect_json(fetched(site->admin, at_instance(request, "/page")), "{'department': 'two'}");
}

Test(filing, an_admin_who_asks_for_a_change_does_not_approve_it) {
    Site *site = company("start > a(assignee=admin onSelf=leaveOut) > end");
    Json *request = filed(site, "li", "{'key': 'sketch'}");
    expect_status(acts(site, request, "admin", "a", "/approve", NULL), 200);
    request = expect_status(http_post(site->admin, at_instance(request, "/change"), "{}"), 201);
    expect_json(request, "{'initiator': 'li', 'filedBy': 'admin', 'tasks': [{'assignee': null}]}");
    expect_error(acts(site, request, "admin", "a", "/approve", NULL), 422, "self_approval");
}

Test(filing, only_an_assistant_files_for_somebody) {
    Site *site = company("start > top > end");
    expect_error(files(site, "other", FOR_LI), 403, "filing_not_allowed");
    expect_error(http_post(site->admin, "/instances", FOR_LI), 403, "filing_not_allowed");
    expect_error(
        http_post(site_sign_in(site, "other"), "/processes/sketch/compute?applicant=li", "{}"), 403,
        "filing_not_allowed");
    expect_status(http_put(site->admin, "/users/li", "{'hasLeft': true}"), 200);
    expect_error(files(site, "aide", FOR_LI), 403, "filing_not_allowed");
}

Test(filing, neither_of_the_two_approves) {
    Site *site = company(
        "start > a(assignee=aide) > b(assignee='' candidateGroups=desk)"
        " > c(approvers=people approverValue=li,aide,other each=x) > d(assignee=head1) > end");
    site_user(site, "peer", "{'groups': ['desk']}");
    Json *request = filed(site, "aide", FOR_LI);
    expect_json(request, "{'tasks': [{'assignee': 'top'}]}");
    for (const char *const *user = PARAMS("aide", "li"); *user; user++) {
        expect_error(acts(site, request, "top", "a", "/transfer", TEXT("{'user': '%s'}", *user)),
                     422, "self_approval");
    }
    request = does(site, request, "top", "approve", NULL);
    for (const char *const *user = PARAMS("aide", "li"); *user; user++) {
        expect_text(listed(site_sign_in(site, *user), "/tasks", "id"), "");
        expect_status(acts(site, request, *user, "b", "/approve", NULL), 403);
    }
    request = expect_status(acts(site, request, "peer", "b", "/approve", NULL), 200);
    expect_json(request, "{'tasks': [{'assignee': 'other'}]}");
    expect_status(http_put(site->admin, "/users/head1", "{'substitute': 'aide'}"), 200);
    expect_json(does(site, request, "other", "approve", NULL),
                "{'tasks': [{'assignee': 'head1'}]}");
}

Test(filing, an_assistant_who_joins_the_group_later_is_refused) {
    Site *site = company("start > a(assignee='' candidateGroups=late onSelf=leaveOut) > end");
    site_user(site, "peer", "{'groups': ['late']}");
    Json *request = filed(site, "aide", FOR_LI);
    expect_status(http_put(site->admin, "/users/aide", "{'groups': ['late']}"), 200);
    expect_error(acts(site, request, "aide", "a", "/approve", NULL), 422, "self_approval");
}

Test(filing, a_returned_request_goes_to_whoever_filed_it) {
    Site *site = company("start > top > receipt(approvers=initiator) > end");
    Json *request = does(site, filed(site, "aide", FOR_LI), "top", "reject", NO);
    expect_json(request, "{'status': 'returned', 'tasks': [{'assignee': 'aide'}]}");
    request = does(site, request, "aide", "approve", NULL);
    request = expect_status(
        http_post(site_sign_in(site, "li"), at_instance(request, "/recall"), NO), 200);
    request = does(site, does(site, request, "li", "approve", NULL), "top", "approve", NULL);
    expect_json(request, "{'tasks': [{'activityId': 'receipt', 'assignee': 'li'}]}");

    request = filed(site, "aide", FOR_LI);
    expect_status(http_put(site->admin, "/users/aide", "{'filesFor': []}"), 200);
    expect_json(does(site, request, "top", "reject", NO), "{'tasks': [{'assignee': 'li'}]}");
}

Test(filing, an_assistant_who_submitted_it_again_is_not_asked_to_agree_to_its_voiding) {
    Site *site = company("start > top > end");
    Json *request = does(site, filed(site, "aide", FOR_LI), "top", "reject", NO);
    does(site, does(site, request, "aide", "approve", NULL), "top", "approve", NULL);
    Response voiding = http_post(site_sign_in(site, "li"), at_instance(request, "/void"), NO);
    expect_json(expect_status(voiding, 201), "{'tasks': [{'assignee': 'top'}]}");
}
