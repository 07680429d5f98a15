/* `backflow adopt` from real Flowable, so these run only under scripts/compare. */
#include "backend/platform/shape/shape.h"
#include "tests/backend/harness/codes.h"
#include "tests/flowable/adopt_script.h"
#include "tests/support/model_sketch.h"

static void delete_all(Client *client, const char *list, const char *query) {
    JSON_EACH (item, json_get(rest_get(client, TEXT("%s?size=1000", list)), "data")) {
        rest(client, "DELETE", TEXT("%s/%s%s", list, text_at(item, "id"), query), NULL);
    }
}

static Move move_from_empty_peer(void) {
    Client *peer = rest_peer();
    if (!peer) {
        cr_skip_test("scripts/compare runs this against Flowable.");
    }
    delete_all(peer, "/repository/deployments", "?cascade=true");
    delete_all(peer, "/identity/users", "");
    delete_all(peer, "/identity/groups", "");
    return (Move){.source = peer, .target = site_open()};
}

Test(comparison_adopt, a_company_moves) {
    Move move = move_from_empty_peer();
    move_prepare(&move);
    move_carry_out(&move);
}

Test(comparison_adopt, an_added_signer_is_not_lost) {
    Move move = move_from_empty_peer();
    move_with_added_signer(&move);
}

static void change_state(const Move *move, const char *id, const char *from, const char *to) {
    const char *body = TEXT("{'cancelActivityIds': ['%s'], 'startActivityIds': ['%s']}", from, to);
    expect_status(
        rest(move->source, "POST", TEXT("/runtime/process-instances/%s/change-state", id), body),
        200);
}

Test(comparison_adopt, what_a_change_of_state_has_broken_is_left_alone) {
    Move move = move_from_empty_peer();
    expect_status(rest_deploy(move.source,
                              "process order\n start > apply > parallel:fork > a, b, c;"
                              "a, b, c > parallel:join > boss > end"),
                  201);
    const char *doubled = move_start_order(&move, "doubled", "apply");
    change_state(&move, doubled, "a", "apply");
    const char *hanging = move_start_order(&move, "hanging", "apply a");
    change_state(&move, hanging, "b", "boss");
    const char *returned = move_start_order(&move, "returned", "apply a b c");
    change_state(&move, returned, "boss", "apply");
    Outcome outcome = move_run(&move, NULL);
    expect_reported(outcome, "(doubled): left alone. Its model could not have reached");
    expect_reported(
        outcome,
        "(hanging): left alone. Its model could not have reached this state: “join” could wait");
    expect_reported(outcome, "Requests: 1 adopted, 0 already here, 2 left alone");
    expect_json(move_find(&move, "returned"), "{'tasks': [{'activityId': 'apply', 'roundNo': 2}]}");
}

Test(comparison_adopt, requests_of_a_model_that_needs_java_go_onto_a_mended_one) {
    Move move = move_from_empty_peer();
    expect_status(
        rest_deploy(
            move.source,
            "process order\n start > apply > boss(assignee=${people.boss(initiator)}) > end"),
        201);
    move_start_order(&move, "one", "");
    Outcome outcome = move_run(&move, NULL);
    expect_reported(outcome, "Model order, version 1: left alone.");
    expect_reported(outcome, "--use-latest");
    site_publish(move.target, "import",
                 sketch_to_xml(test_arena(), "process order\n start > apply > boss > end"));
    expect_reported(move_run(&move, PARAMS("--use-latest")), "Requests: 1 adopted");
}

/* Java has these methods of a text, so Flowable runs the model with no bean of its own. */
Test(comparison_adopt, requests_go_on_with_the_replacements_of_their_calls) {
    Move move = move_from_empty_peer();
    expect_status(
        rest_deploy(move.source,
                    "process order\n start > apply > exclusive:size;"
                    "size -[${initiator.matches('.+')}]> boss(assignee=${initiator.repeat(2)})"
                    " > clerk(assignee=${initiator.repeat(3)}) > end; size -[default]> end"),
        201);
    move_start_order(&move, "early", "");
    move_start_order(&move, "late", "apply");
    expect_reported(move_run(&move, PARAMS("--dry-run")), "In the designer, replace the call");
    for (const char *const *choice = PARAMS(
             "{'call': 'initiator.matches(\\u0027.+\\u0027)', 'formula': '=true'}",
             "{'call': 'initiator.repeat(2)', 'worker': {'topic': 'staff', 'variable': 'head'}}",
             "{'call': 'initiator.repeat(3)', 'rule': {'approvers': 'people', 'value': 'admin'}}");
         *choice; choice++) {
        expect_status(http_post(move.target->admin, "/call-replacements", *choice), 200);
    }
    expect_reported(move_run(&move, PARAMS("--dry-run")), "Requests: 2 to adopt");
    expect_reported(move_run(&move, NULL), "Requests: 2 adopted, 0 already here, 0 left alone");

    Client *ours = rest_client(move.target);
    rest_complete(ours, text_at(move_find(&move, "late"), "id"), "boss");
    expect_json(move_find(&move, "late"),
                "{'tasks': [{'activityId': 'clerk', 'assignee': 'admin'}]}");
    rest_complete(ours, text_at(move_find(&move, "early"), "id"), "apply");
    expect_json(expect_status(http_get(move.target->admin, "/jobs"), 200),
                "{'items': [{'activityId': 'boss_ask', 'state': 'waiting'}]}");
}

Test(comparison_adopt, requests_whose_later_signers_only_a_worker_knows_are_left_alone) {
    Move move = move_from_empty_peer();
    expect_status(rest_deploy(move.source,
                              "process order\n start >"
                              " sign(each=${execution.getVariableNames()} sequential) > end"),
                  201);
    move_start_order(&move, "one", "");
    expect_status(http_post(move.target->admin, "/call-replacements",
                            "{'call': 'execution.getVariableNames()',"
                            " 'worker': {'topic': 'staff', 'variable': 'board'}}"),
                  200);
    Outcome outcome = move_run(&move, NULL);
    expect_reported(outcome, "Model versions: 1 adopted");
    expect_reported(outcome, "(one): left alone. At “sign”: The expression “${board}”");
}

Test(comparison_adopt, elements_that_have_finished_are_not_waited_for) {
    Move move = move_from_empty_peer();
    expect_status(rest_deploy(move.source,
                              "process order\n start > sub:each(times=2) > boss > end\n"
                              "each { start:enter > pack > end:leave }"),
                  201);
    move_start_order(&move, "one", "pack");
    cr_assert_eq(move_run(&move, NULL).status, 0);
    rest_complete(rest_client(move.target), text_at(move_find(&move, "one"), "id"), "pack");
    expect_json(move_find(&move, "one"), "{'tasks': [{'activityId': 'boss'}]}");
}

static void await_failure(const Move *move, const char *id) {
    const char *path = TEXT("/management/timer-jobs?withException=true&processInstanceId=%s", id);
    expect_eventually(json_at(rest_get(move->source, path), "data.0"));
}

/* Flowable keeps it among the timers until its next attempt. */
Test(comparison_adopt, a_job_that_failed_before_its_work_becomes_a_job_here) {
    Move move = move_from_empty_peer();
    expect_status(
        rest_deploy(move.source,
                    "process order\n start > service:pay(flowable:class=com.example.Pay"
                    " flowable:async=true flowable:failedJobRetryTimeCycle=R3/PT1H) > end"),
        201);
    await_failure(&move, move_start_order(&move, "one", ""));
    expect_reported(move_run(&move, NULL), "Requests: 1 adopted");
    expect_json(expect_status(http_get(move.target->admin, "/jobs"), 200),
                "{'items': [{'activityId': 'pay', 'state': 'waiting'}]}");
}

Test(comparison_adopt, a_job_that_failed_after_its_work_is_not_done_again) {
    Move move = move_from_empty_peer();
    if (move_is_from(&move, "6.7")) {
        cr_skip_test("asyncLeave came with 6.8.");
    }
    expect_status(rest_deploy(move.source,
                              "process order\n start > receive:paid(flowable:asyncLeave=true)"
                              " > boss(assignee=${missing}) > end"),
                  201);
    const char *id = move_start_order(&move, "one", "");
    const char *execution = rest_first_id(
        move.source, TEXT("/runtime/executions?activityId=paid&processInstanceId=%s", id));
    expect_status(rest(move.source, "PUT", TEXT("/runtime/executions/%s", execution),
                       "{'action': 'trigger'}"),
                  200);
    await_failure(&move, id);
    expect_reported(move_run(&move, NULL),
                    "(one): left alone. Flowable has yet to finish a job at “paid”");
}

Test(comparison_adopt, a_start_timer_keeps_its_time) {
    Move move = move_from_empty_peer();
    expect_status(rest_deploy(move.source,
                              "process order\n start, start:later(timer=P9D) > a > end\n"
                              "boundary:late(on=a timer=P20D) > end"),
                  201);
    move_start_order(&move, "one", "");
    cr_assert_eq(move_run(&move, NULL).status, 0);
    const char *list = "/management/timer-jobs?sort=dueDate";
    const Json *ours = json_get(rest_get(rest_client(move.target), list), "data");
    const Json *theirs = json_get(rest_get(move.source, list), "data");
    cr_assert_eq(json_count(ours), 2);
    for (const char *const *index = PARAMS("0", "1"); *index; index++) {
        cr_assert_eq(json_get_time(test_arena(), json_at(ours, *index), "dueDate"),
                     json_get_time(test_arena(), json_at(theirs, *index), "dueDate"));
    }
}

Test(comparison_adopt, start_timers_that_cannot_be_told_apart_are_not_guessed) {
    Move move = move_from_empty_peer();
    expect_status(rest_deploy(move.source,
                              "process order\n"
                              "start, start:soon(timer=P2D), start:later(timer=P9D) > a > end"),
                  201);
    move_start_order(&move, "one", "");
    expect_code(move_run(&move, NULL).output, "flowable_start_timers_unclear");
    site_publish(move.target, "import",
                 sketch_to_xml(test_arena(), "process order\n start > a > end"));
    expect_reported(move_run(&move, PARAMS("--use-latest")), "Requests: 1 adopted");
}

static void expect_undone_by(const Move *move, const char *key, const char *const *handlers) {
    Client *ours = rest_client(move->target);
    const char *id = text_at(move_find(move, key), "id");
    for (; *handlers; handlers++) {
        const Json *tasks = json_get(move_find(move, key), "tasks");
        cr_assert_eq(json_count(tasks), 1, "%s", json_print(test_arena(), tasks));
        cr_assert_str_eq(text_at(tasks, "0.activityId"), *handlers);
        rest_complete(ours, id, *handlers);
    }
    expect_json(move_find(move, key), "{'status': 'completed'}");
}

Test(comparison_adopt, what_flowable_has_done_can_be_undone_here) {
    Move move = move_from_empty_peer();
    expect_status(rest_deploy(move.source,
                              "process order\n start > room > sub:meals > transaction:trip > end;"
                              "meals { start:in > lunch > end:out; unlunch(undoes=lunch) }"
                              "; trip { start:go > hotel > flight > end:off(cancel);"
                              "unhotel(undoes=hotel) }; unroom(undoes=room); untrip(undoes=trip);"
                              "boundary:cancelled(on=trip cancel) > throw:all(compensate) > end"),
                  201);
    move_start_order(&move, "early", "room");
    move_start_order(&move, "late", "room lunch hotel");
    expect_status(rest_deploy(move.source, "process order\n start > room > throw:all(compensate)"
                                           " > boss > end; unroom(undoes=room)"),
                  201);
    move_start_order(&move, "undoing", "room");
    Outcome outcome = move_run(&move, NULL);
    expect_reported(outcome, "(undoing): left alone. It has been at “unroom”");
    expect_reported(outcome, "Requests: 2 adopted");
    expect_undone_by(&move, "late", PARAMS("flight", "unhotel", "unlunch", "unroom"));
    expect_undone_by(&move, "early",
                     PARAMS("lunch", "hotel", "flight", "unhotel", "unlunch", "unroom"));
}
