/* Registering endpoints, and service tasks that call them. */
#include "backend/delivery/endpoints/parcel.h"
#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/harness/codes.h"

#define PRICING "start > service:price(endpoint=erp) > check > end"

static bool has_job(Site *site, const char *state) {
    return count_items(site, TEXT("/jobs?state=%s", state)) > 0;
}

Test(endpoints, secrets_are_shown_once_and_kept_out_of_lists_and_the_audit_log) {
    Site *site = site_open();
    Receiver *erp = receiver_register(site, "erp", "'headers': {'Authorization': 'Bearer s3cret'}");
    Response again =
        http_put(site->admin, "/endpoints/erp", TEXT("{'url': '%s'}", receiver_url(erp)));
    expect_json(expect_status(again, 200), "{'headerNames': ['Authorization']}");
    for (const char *const *body = PARAMS(again.body, http_get(site->admin, "/endpoints").body,
                                          http_get(site->admin, "/audit-log").body);
         *body; body++) {
        cr_assert(strstr(*body, "erp") && !strstr(*body, "s3cret") && !strstr(*body, "whsec_"));
    }
    expect_text(http_get(site_user(site, "d", "{'roles': ['designer']}"), "/endpoints").body,
                "{\"items\":[{\"name\":\"erp\"}],\"next\":null}");
    expect_error(http_get(site_open()->admin, "/endpoints/erp"), 404, "endpoint_not_found");
}

Test(endpoints, wrong_settings_are_refused) {
    Site *site = site_open();
    for (const char *const *wrong =
             PARAMS("{}", "{'url': 'ftp://127.0.0.1/'}", "{'url': 'http://a:b@127.0.0.1/'}",
                    "{'url': 'http://127.0.0.1/', 'headers': {'A': 'b\\r\\nC: d'}}",
                    "{'url': 'http://127.0.0.1/', 'secret': 'short'}",
                    "{'url': 'http://127.0.0.1/', 'timeoutMs': 1}",
                    "{'url': 'http://127.0.0.1/', 'event': []}");
         *wrong; wrong++) {
        expect_status(http_put(site->admin, "/endpoints/erp", *wrong), 400);
    }
    expect_status(http_put(site->admin, "/endpoints/%23mail", "{'url': 'http://127.0.0.1/'}"), 400);
    expect_error(http_put(site->admin, "/endpoints/erp",
                          "{'url': 'http://127.0.0.1/', 'events': ['tsk.*']}"),
                 422, "event_unknown");
    expect_error(http_put(site->admin, "/endpoints/erp", "{'broker': 'mq', 'destination': 'q'}"),
                 422, "broker_not_found");
    cr_assert_eq(count_items(site, "/endpoints"), 0);
}

Test(endpoints, the_pause_doubles_up_to_an_hour) {
    for (int failures = 1; failures <= 12; failures++) {
        int64_t pause_ms = parcel_backoff_ms(&(Parcel){0}, 1000, failures);
        cr_assert(pause_ms >= 500L << failures && pause_ms <= 600L << failures);
    }
    cr_assert_eq(parcel_backoff_ms(&(Parcel){0}, 1000, 100), 3600 * 1000L);
}

Test(endpoints, a_trial_says_what_the_receiver_answered) {
    Site *site = site_open();
    Receiver *erp = receiver_register(site, "erp", "");
    expect_json(expect_status(http_post(site->admin, "/endpoints/erp/test", NULL), 200),
                "{'accepted': true}");
    receiver_answers(erp, 302, "");
    receiver_adds_header(erp, TEXT("Location: %s", receiver_url(erp)));
    expect_json(expect_status(http_post(site->admin, "/endpoints/erp/test", NULL), 200),
                "{'accepted': false, 'error': {'code': 'delivery_refused'}}");
    cr_assert_eq(receiver_count(erp), 2);
}

Test(calls, the_answer_sets_variables_or_raises_a_bpmn_error) {
    Site *site = office_open(PRICING "; boundary:none(on=price error=SOLD_OUT) > buy > end");
    Receiver *erp = receiver_register(site, "erp", "");
    receiver_answers(erp, 200, "\xEF\xBB\xBF{'price': 199.10}");
    Json *request = starts(site, "'businessKey': 'A-1', 'variables': {'item': 'desk'}");
    expect_eventually(string_equals(open_steps(site, request), "check"));
    expect_json(as_it_stands(site, request), "{'variables': {'price': 199.10}}");
    expect_json(received(erp, 0)->json,
                "{'businessKey': 'A-1', 'activityId': 'price', 'variables': {'item': 'desk'}}");

    receiver_answers(erp, 200, "{'bpmnError': 'SOLD_OUT'}");
    request = starts(site, "");
    expect_eventually(string_equals(open_steps(site, request), "buy"));
    receiver_answers(erp, 200, "OK");
    request = starts(site, "");
    expect_eventually(string_equals(open_steps(site, request), "check"));
}

Test(calls, three_failures_make_a_dead_job_and_each_has_the_same_key) {
    Site *site = office_open(PRICING);
    Receiver *erp = receiver_register(site, "erp", "");
    receiver_answers(erp, 503, "down");
    Json *request = starts(site, "");
    expect_eventually(has_job(site, "timer"));
    expect_eventually((time_passes(site), has_job(site, "dead")));
    cr_assert_eq(receiver_count(erp), 3);
    const char *job = listed(site->admin, "/jobs", "id");
    cr_assert(strstr(listed(site->admin, "/jobs", "lastError"), "HTTP 503 down"));
    receiver_answers(erp, 200, "");
    expect_status(http_post(site->admin, TEXT("/jobs/%s/retry", job), NULL), 204);
    expect_eventually(string_equals(open_steps(site, request), "check"));
    for (size_t i = 0; i < 4; i++) {
        expect_text(text_at(received(erp, i)->headers, "idempotency-key"), job);
    }
}

Test(calls, what_cannot_get_better_is_dead_at_once) {
    Site *site = office_open(PRICING);
    starts(site, "");
    expect_eventually(count_items(site, "/jobs?state=dead") == 1);
    cr_assert(strstr(listed(site->admin, "/jobs", "lastError"), "no endpoint “erp”"));
    const char *cause =
        listed(client_with(site->admin, "Accept-Language: zh-CN"), "/jobs", "lastError");
    cr_assert(strstr(cause, "“erp”") && !strstr(cause, "no endpoint"), "%s", cause);
    Receiver *erp = receiver_register(site, "erp", "");
    const struct {
        int status;
        const char *body;
    } answers[] = {{400, ""},
                   {200, "{'broken"},
                   {200, "{'bpmnError': 'UNCAUGHT'}"},
                   {200, "{'bpmnError': 404}"},
                   {200, "{'bpmnError': {'code': 'SOLD_OUT'}}"},
                   {200, TEXT("{'a': '%2000000s'}", "")}};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        receiver_answers(erp, answers[i].status, answers[i].body);
        starts(site, "");
        expect_eventually(count_items(site, "/jobs?state=dead") == i + 2);
        cr_assert_eq(receiver_count(erp), i + 1);
    }
}

Test(calls, an_answer_that_comes_while_suspended_costs_no_attempt) {
    Site *site = office_open(PRICING);
    Receiver *erp = receiver_register(site, "erp", "'timeoutMs': 120000");
    receiver_answers(erp, 0, "");
    Json *request = starts(site, "");
    received(erp, 0);
    int64_t claimed_until_ms =
        site_count(site, "SELECT due_at_ms FROM ru_wait WHERE tenant = %s", site->tenant);
    expect_status(http_post(site->admin, at_instance(request, "/suspend"), NULL), 200);
    receiver_answers(erp, 200, "");
    expect_eventually(site_count(site,
                                 "SELECT COUNT(*) FROM ru_wait WHERE tenant = %s"
                                 " AND due_at_ms < %ld AND attempts_left = 3",
                                 site->tenant, claimed_until_ms));
    expect_status(http_post(site->admin, at_instance(request, "/resume"), NULL), 200);
    expect_eventually(string_equals(open_steps(site, request), "check"));
}

Test(calls, two_servers_make_each_call_once) {
    enum {
        COUNT = 60
    };
    Site *sites[2] = {site_open_private(NULL)};
    sites[1] = site_open_beside(sites[0]);
    office_publish(sites[0], PRICING);
    Receiver *erp = receiver_register(sites[0], "erp", "");
    for (int i = 0; i < COUNT; i++) {
        starts(sites[i % 2], "");
    }
    expect_eventually(count_moves(sites[0]) == COUNT);
    cr_assert_eq(receiver_count(erp), COUNT);
}

Test(calls, an_answer_that_cannot_be_used_is_named_and_moves_nothing) {
    const char *const rows[][2] = {{"{'bpmnError': true}", "error_code_invalid"},
                                   {TEXT("{'a': '%2000000s'}", ""), "answer_too_large"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Site *site = office_open(PRICING);
        receiver_answers(receiver_register(site, "erp", ""), 200, rows[i][0]);
        Json *request = starts(site, "");
        expect_eventually(has_job(site, "dead"));
        expect_code(listed(site->admin, "/jobs", "lastError"), rows[i][1]);
        expect_text(open_steps(site, request), "");
    }
}

Test(calls, one_that_a_flowable_client_runs_reports_its_failure) {
    Site *site = office_open(PRICING);
    receiver_answers(receiver_register(site, "erp", ""), 503, "down");
    starts(site, "");
    expect_eventually(has_job(site, "timer"));
    const char *path = TEXT("//process-api/management/jobs/%s", listed(site->admin, "/jobs", "id"));
    Response answer = http_post(site->admin, path, "{'action': 'execute'}");
    expect_exception(answer, 400, "job_failed");
    cr_assert(strstr(answer.body, "HTTP 503 down"), "%s", answer.body);
}

#define MAPPED_PRICING(failure)                                                                    \
    "start > service:price(endpoint=erp"                                                           \
    " extension=`<flowable:mapException errorCode='E'>" failure                                    \
    "</flowable:mapException>`) > end\n"                                                           \
    "boundary:failed(on=price error=E) > buy > end"

Test(calls, a_failure_that_the_model_maps_becomes_its_error) {
    const struct {
        int status;
        const char *answer;
    } rows[] = {{503, "SOLD_OUT"}, {200, "{\"success\": false, \"why\": \"SOLD_OUT\"}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Site *site = office_open(MAPPED_PRICING("SOLD_OUT"));
        receiver_answers(receiver_register(site, "erp", ""), rows[i].status, rows[i].answer);
        Json *request = starts(site, "");
        expect_eventually(string_equals(open_steps(site, request), "buy"));
    }
}

Test(calls, a_failure_that_is_not_mapped_is_tried_again) {
    Site *site = office_open(MAPPED_PRICING("SOLD_OUT"));
    receiver_answers(receiver_register(site, "erp", ""), 503, "down");
    starts(site, "");
    expect_eventually(has_job(site, "timer"));
}
