#include "tests/backend/delivery/receiver.h"
#include "tests/backend/features/ledgers/leave.h"
#include "tests/backend/platform/cluster/cluster.h"
#include "tests/backend/platform/faults/relay.h"

#define WHY "{'comment': 'The trip is off'}"

static Response asks(Site *site, const Json *request, const char *what, const char *body) {
    return http_post(person(site, "li"), at_instance(request, what), body);
}

static Json *now(Site *site, const Json *request) {
    return fetched(site->admin, at_instance(request, ""));
}

Test(amendments, those_who_approved_a_request_decide_whether_it_is_voided) {
    Site *site = leave_open(site_open(), LEAVE_PROCESS
                            "start > manager > sign(each=signers onReject=group) > end");
    Receiver *hook = receiver_register(site, "hook", "'events': ['instance.voided']");
    Json *request =
        starts(site, "'businessKey': 'L-1', 'variables': {'days': 3, 'signers': ['hr']}");
    expect_error(asks(site, request, "/void", WHY), 409, "not_amendable");
    person(site, "hr");
    request = does(site, does(site, request, "manager", "approve", NULL), "hr", "approve", NULL);
    expect_error(http_post(person(site, "hr"), at_instance(request, "/void"), WHY), 403,
                 "not_initiator");

    Json *refused = expect_status(asks(site, request, "/void", WHY), 201);
    expect_error(asks(site, request, "/void", WHY), 409, "not_amendable");
    expect_json(does(site, refused, "hr", "reject", "{'comment': 'You went'}"),
                "{'status': 'refused'}");
    cr_assert_null(json_get(now(site, request), "amendment"));

    Client *li = client_with(person(site, "li"), "Idempotency-Key: k");
    Json *voiding = expect_status(http_post(li, at_instance(request, "/void"), WHY), 201);
    expect_json(voiding, TEXT("{'name': 'Void: Leave', 'businessKey': 'L-1', 'amends': {'id': '%s',"
                              " 'kind': 'void'}, 'tasks': [{'assignee': 'manager'},"
                              " {'assignee': 'hr'}]}",
                              text_at(request, "id")));
    expect_text(
        text_at(expect_status(http_post(li, at_instance(request, "/void"), WHY), 201), "id"),
        text_at(voiding, "id"));
    does(site, voiding, "manager", "approve", NULL);
    expect_text(balance(site), "10 0 3 7");
    does(site, voiding, "hr", "approve", NULL);

    expect_text(balance(site), "10 0 0 10");
    const char *marked = TEXT("{'status': 'voided', 'amendment': {'id': '%s', 'kind': 'void'}}",
                              text_at(voiding, "id"));
    expect_json(now(site, request), marked);
    expect_text(listed(site->admin, "/instances?status=voided", "id"), text_at(request, "id"));
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"),
                "start approve approve void settle void settle");
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'problems': []}");
    expect_eventually(*accepted(hook, "type"));
    expect_json(json_get(received(hook, 0)->json, "instance"), marked);
    expect_error(asks(site, request, "/void", WHY), 409, "not_amendable");
    expect_error(asks(site, voiding, "/void", WHY), 409, "not_amendable");
    expect_text(listed(person(site, "li"), "/processes", "key"), "sketch");
    expect_text(listed(site->admin, "/models", "key"), "sketch");
}

Test(amendments, of_several_that_are_asked_for_at_once_one_is_made) {
    Cluster cluster = cluster_open();
    Site *site = leave_open(cluster.sites[0], LEAVE);
    Json *request = has_taken(site, "3");
    Posting calls[12];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        const char *what = PARAMS("/void", "/change", "/comments", "/void")[i % 4];
        calls[i] = (Posting){cluster_client(&cluster, i % CLUSTER_SIZE, person(site, "li")),
                             at_instance(request, what),
                             .body = i % 4 == 1 ? "{'variables': {'days': 3}}" : WHY};
    }
    send_together(calls, G_N_ELEMENTS(calls));
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 201), 1);
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 200), 3);
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 409), 8);
    cr_assert_eq(json_count(json_get(fetched(site->admin, "/instances"), "items")), 2);
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'problems': []}");
}

Test(amendments, a_change_needs_only_the_difference_and_replaces_its_original) {
    Site *site = leave_open(site_open(), LEAVE);
    Json *request = has_taken(site, "8");
    expect_error(asks(site, request, "/change", "{'variables': {'days': 11}}"), 422,
                 "balance_insufficient");
    cr_assert_null(json_get(now(site, request), "amendment"));
    Json *dropped =
        expect_status(asks(site, request, "/change", "{'variables': {'days': 2}}"), 201);
    expect_text(balance(site), "10 0 8 2");
    expect_status(asks(site, dropped, "/cancel", WHY), 200);

    /* Whoever asks, it is the applicant's request and the applicant's leave. */
    Json *change = expect_status(
        http_post(site->admin, at_instance(request, "/change"), "{'variables': {'days': 10}}"),
        201);
    expect_json(change, "{'initiator': 'li', 'amends': {'kind': 'change'}}");
    expect_text(balance(site), "10 2 8 0");
    does(site, change, "manager", "approve", NULL);
    expect_text(balance(site), "10 0 10 0");
    expect_json(now(site, request), "{'status': 'voided', 'amendment': {'kind': 'change'}}");

    Client *admin = client_with(site->admin, "Accept-Language: zh-CN");
    Json *voiding = expect_status(http_post(admin, at_instance(change, "/void"), WHY), 201);
    expect_json(fetched(person(site, "li"), at_instance(voiding, "")),
                "{'processName': '作废申请'}");
    does(site, voiding, "manager", "approve", NULL);
    expect_text(balance(site), "10 0 0 10");
}

Test(amendments, nothing_approved_is_taken_back_without_an_approver) {
    Site *site = leave_open(site_open(), LEAVE_PROCESS "start > exclusive:size\n"
                                                       "size -[${days > 1}]> manager > end\n"
                                                       "size -[default]> end");
    Json *request = has_taken(site, "5");
    expect_error(asks(site, request, "/change", "{'variables': {'days': 1}}"), 422,
                 "change_needs_approver");
    Json *change = expect_status(asks(site, request, "/change", "{'variables': {'days': 4}}"), 201);
    change = expect_status(asks(site, change, "/recall", NULL), 200);
    expect_error(http_post(person(site, "li"), at_task(change, "li", "/approve"),
                           "{'variables': {'days': 1}}"),
                 422, "change_needs_approver");
    Json *voiding = expect_status(asks(site, takes(site, "1"), "/void", WHY), 201);
    expect_json(voiding, "{'status': 'in-review', 'tasks': [{'assignee': null}]}");
    expect_status(http_post(site->admin, at_task(voiding, "review", "/approve"), NULL), 200);
    expect_text(balance(site), "10 0 5 5");
}

Test(amendments, a_process_can_forbid_them_and_an_erased_original_stops_them) {
    Site *site =
        leave_open(site_open(), "process sketch(afterApproval=void)\nstart > manager > end");
    Json *request = has_taken(site, "1");
    expect_json(fetched(person(site, "li"), at_instance(request, "/page")),
                "{'actions': ['comment', 'attach', 'void']}");
    expect_error(asks(site, request, "/change", "{}"), 409, "not_amendable");
    Json *voiding = expect_status(asks(site, request, "/void", WHY), 201);
    expect_status(http_post(site->admin, at_instance(request, "/erase"), WHY), 204);
    expect_error(http_post(person(site, "manager"), at_task(voiding, "manager", "/approve"), NULL),
                 409, "original_gone");
    expect_json(does(site, voiding, "manager", "refuse", WHY), "{'status': 'refused'}");
}

Test(amendments, an_owner_may_ask_and_a_reader_may_not) {
    Site *site = leave_open(site_open(), LEAVE);
    Json *request = has_taken(site, "1");
    Client *owner = person(site, "wang");
    Client *reader = person(site, "zhao");
    expect_status(http_put(site->admin, "/processes/sketch/access",
                           "{'owners': {'users': ['wang']}, 'readers': {'users': ['zhao']}}"),
                  200);
    expect_status(http_post(reader, at_instance(request, "/void"), WHY), 403);
    Json *change = expect_status(
        http_post(owner, at_instance(request, "/change"), "{'variables': {'days': 2}}"), 201);
    does(site, change, "manager", "approve", NULL);
    does(site, expect_status(http_post(owner, at_instance(change, "/void"), WHY), 201), "manager",
         "approve", NULL);
    expect_text(balance(site), "10 0 0 10");
}

Test(amendments, an_ended_request_takes_comments_and_files_under_its_seal) {
    Site *site = leave_open(site_open(), LEAVE);
    Json *request = has_taken(site, "1");
    expect_status(asks(site, request, "/comments", "{'comment': 'Paid'}"), 200);
    expect_status(asks(site, request, "/attachments?name=receipt.txt", "Thanks"), 201);
    expect_error(asks(site, request, "/urge", NULL), 409, "instance_ended");
    expect_text(listed(person(site, "manager"), at_instance(request, "/attachments"), "name"),
                "receipt.txt");
    expect_json(now(site, request),
                TEXT("{'status': 'completed', 'endedAt': '%s'}", text_at(request, "endedAt")));
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'problems': []}");
    expect_text(balance(site), "10 0 1 9");
}

Test(amendments, a_fault_at_any_statement_leaves_both_requests_and_the_account_as_they_were) {
    Site *site = leave_open(site_open_private(NULL), LEAVE);
    Json *request = has_taken(site, "3");
    Json *change = expect_status(asks(site, request, "/change", "{'variables': {'days': 4}}"), 201);
    Client *manager = person(site, "manager");
    Relay *relay = relay_insert(site);
    int number = 1;
    for (;; number++) {
        relay_fail_statement(relay, number);
        Response answer = http_post(manager, at_task(change, "manager", "/approve"), NULL);
        if (!relay_failed_statement(relay)) {
            expect_status(answer, 200);
            break;
        }
        expect_error(answer, 500, "database_failed");
        expect_text(balance(site), "10 1 3 6");
        expect_json(now(site, request), "{'status': 'completed'}");
    }
    cr_assert_gt(number, 5);
    expect_text(balance(site), "10 0 4 6");

    Json *voiding = expect_status(asks(site, change, "/void", WHY), 201);
    relay_plan(relay, CUT_AFTER_COMMIT);
    does(site, voiding, "manager", "approve", NULL);
    cr_assert_eq(relay_cut_count(relay), 1);
    expect_text(balance(site), "10 0 0 10");
}
