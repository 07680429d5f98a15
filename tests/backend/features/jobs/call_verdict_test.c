/* What a call sends, and which answers count as a success. */
#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/harness/codes.h"

static void expect_passes(Site *site, Receiver *erp, const char *answer, const char *step) {
    receiver_answers(erp, 200, answer);
    Json *request = starts(site, "");
    expect_eventually(string_equals(open_steps(site, request), step));
}

static void expect_stops(Site *site, Receiver *erp, const char *answer) {
    size_t dead = count_items(site, "/jobs?state=dead");
    size_t calls = receiver_count(erp);
    receiver_answers(erp, 200, answer);
    Json *request = starts(site, "");
    expect_eventually(count_items(site, "/jobs?state=dead") == dead + 1);
    cr_assert_eq(receiver_count(erp), calls + 1, "%s", answer);
    expect_text(open_steps(site, request), "");
}

Test(call_verdict, code_500_in_the_body_is_retried_and_never_completes_the_request) {
    Site *site = office_open("start > service:pay(endpoint=erp) > end");
    Receiver *erp = receiver_register(site, "erp", "");
    receiver_answers(erp, 200, "{'code': 500, 'msg': 'no such account'}");
    Json *request = starts(site, "");
    expect_eventually((time_passes(site), count_items(site, "/jobs?state=dead") == 1));
    cr_assert_eq(receiver_count(erp), 3);
    const char *cause = listed(site->admin, "/jobs", "lastError");
    expect_code(cause, "answer_negative");
    cr_assert(strstr(cause, "no such account"));
    expect_json(as_it_stands(site, request), "{'status': 'in-review'}");
}

Test(call_verdict, common_signs_of_failure_stop_it_by_default) {
    Site *site = office_open("start > service:pay(endpoint=erp) > check > end");
    Receiver *erp = receiver_register(site, "erp", "");
    for (const char *const *answer =
             PARAMS("{'code': '401'}", "{'code': -1}", "{'errcode': 40001}", "{'Success': false}",
                    "{'status': 'FAILED'}", "{'error': {'message': 'no'}}", "{'error_code': 7}");
         *answer; answer++) {
        expect_stops(site, erp, *answer);
    }
    for (const char *const *answer =
             PARAMS("{'code': 0}", "{'code': '200', 'error': null}", "{'code': 'PO-500'}",
                    "{'success': true, 'errors': [], 'status': 1}", "{'data': {'code': 500}}");
         *answer; answer++) {
        expect_passes(site, erp, *answer, "check");
    }
}

Test(call_verdict, an_answer_that_the_model_routes_on_is_a_result) {
    Site *site = office_open("start > service:pay(endpoint=erp out=ok:paid) > exclusive:x\n"
                             "x -[${paid}]> check > end; x -[default]> mend > end");
    Receiver *erp = receiver_register(site, "erp", "");
    expect_passes(site, erp, "{'ok': false, 'error': 'closed'}", "mend");
    expect_stops(site, erp, "{'code': 403}");
}

Test(call_verdict, a_step_says_what_success_is) {
    Site *site = office_open(
        "start > service:pay(endpoint=erp success='=answer = \"done\" or code = 1') > check > end");
    Receiver *erp = receiver_register(site, "erp", "");
    expect_passes(site, erp, "{'code': 1}", "check");
    expect_passes(site, erp, "done\n", "check");
    expect_stops(site, erp, "{'code': 0}");
    expect_stops(site, erp, "{}");
    expect_stops(site, erp, "");
}

Test(call_verdict, a_step_shapes_its_body_and_sends_none_with_a_mistake) {
    Site *site = office_open("start > service:pay(endpoint=erp body='={head: {total: price * 3},"
                             " \"备注\": note}') > check > end");
    Receiver *erp = receiver_register(site, "erp", "");
    Json *request = starts(site, "'variables': {'price': 199.10, 'note': '急', 'secret': 1}");
    expect_eventually(string_equals(open_steps(site, request), "check"));
    expect_text(json_print(test_arena(), received(erp, 0)->json),
                "{\"head\":{\"total\":597.30},\"备注\":\"急\"}");
    starts(site, "'variables': {'price': 'free', 'note': ''}");
    expect_eventually(count_items(site, "/jobs?state=dead") == 1);
    cr_assert_eq(receiver_count(erp), 1);
}
