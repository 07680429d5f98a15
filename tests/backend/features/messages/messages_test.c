#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"

#define CHECKED_ORDER "start > check > receive:payment(message=paid) > ship > end"

#define expect_outcome(response, status, word)                                                     \
    expect_json(expect_status(response, status), "{'status': '" word "'}")

static Response retries_letter(Site *site) {
    const char *id = listed(site->admin, "/dead-letters", "id");
    return http_post(site->admin, TEXT("/dead-letters/%s/retry", id), NULL);
}

Test(messages, one_moves_its_own_order_once) {
    Site *site = office_open(ORDER);
    Json *order = starts_order(site, "A-1");
    Json *other = starts_order(site, "A-2");
    const char *more = "'messageId': 'm1', 'variables': {'amount': 199.10}";
    expect_outcome(pays(site, "A-1", more), 200, "delivered");
    expect_outcome(pays(site, "A-1", more), 200, "duplicate");
    expect_json(
        as_it_stands(site, order),
        "{'variables': {'amount': 199.10}, 'timers': [], 'tasks': [{'activityId': 'ship'}]}");
    expect_text(open_steps(site, other), "");
    cr_assert_eq(count_moves(site), 1);
}

Test(messages, the_correlation_id_is_in_the_audit_trail_and_the_log) {
    Site *site = office_open(ORDER);
    Json *order = starts_order(site, "42");
    const char *id = TEXT("trace-%s", site->tenant);
    Client *bank = client_with(site->admin, TEXT("X-Correlation-Id: %s", id));
    Response answer =
        http_post(bank, "//process-messages", "{'messageName': 'paid', 'correlationKey': 42}");
    expect_text(text_at(expect_status(answer, 200), "correlationId"), id);
    expect_json(json_at(fetched(site->admin, at_instance(order, "/audit")), "items.1.details"),
                TEXT("{'message': 'paid', 'correlationId': '%s'}", id));
    cr_assert(strstr(read_file(TEXT("%s/log", suite_setting("FOLDER"))), id));
}

Test(messages, an_early_one_waits_for_its_order_and_for_its_step) {
    Site *site = office_open(CHECKED_ORDER);
    expect_outcome(pays(site, "A-1", "'messageId': 'm1'"), 202, "buffered");
    expect_outcome(pays(site, "A-1", "'messageId': 'm1'"), 200, "duplicate");
    Json *orders[] = {starts_order(site, "A-1"), starts_order(site, "A-2")};
    expect_outcome(pays(site, "A-2", ""), 202, "buffered");
    expect_text(listed(site->admin, "/process-messages", "correlationKey"), "A-2 A-1");
    for (int i = 0; i < 2; i++) {
        does(site, orders[i], "check", "approve", NULL);
        expect_eventually(string_equals(open_steps(site, orders[i]), "ship"));
    }
    cr_assert_eq(count_items(site, "/process-messages"), 0);
    expect_outcome(pays(site, "A-1", "'messageId': 'm1'"), 200, "duplicate");
}

Test(messages, early_ones_keep_their_order) {
    Site *site = office_open("start > receive:a(message=paid) > receive:b(message=paid) >"
                             " receive:c(message=paid) > ship > end");
    for (int i = 1; i <= 3; i++) {
        expect_status(pays(site, "A-1", TEXT("'messageId': 'm%d'", i)), 202);
    }
    Json *order = starts_order(site, "A-1");
    expect_eventually(count_moves(site) == 3);
    expect_json(fetched(site->admin, at_instance(order, "/audit")),
                "{'items': [{}, {'details': {'messageId': 'm1'}}, {'details': {'messageId': 'm2'}},"
                " {'details': {'messageId': 'm3'}}]}");
}

Test(messages, one_that_expires_is_a_dead_letter_that_can_be_retried) {
    Site *site = office_open(ORDER);
    expect_status(pays(site, "A-1", "'timeToLive': 'PT0.1S'"), 202);
    expect_eventually(count_items(site, "/dead-letters") == 1);
    expect_json(fetched(site->admin, "/dead-letters?kind=message"),
                "{'items': [{'error': {'code': 'message_expired'}}]}");
    Json *order = starts_order(site, "A-1");
    expect_outcome(retries_letter(site), 200, "delivered");
    expect_text(open_steps(site, order), "ship");
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}

static void expires(Site *site) {
    expect_outcome(pays(site, "A-1", "'messageId': 'm1', 'timeToLive': 'PT0.1S'"), 202, "buffered");
    expect_eventually(count_items(site, "/dead-letters") == 1);
}

Test(messages, one_that_is_sent_again_takes_the_place_of_its_dead_letter) {
    Site *site = office_open(ORDER);
    expires(site);
    const char *longer = "'messageId': 'm1', 'timeToLive': 'P7D', 'variables': {'amount': 5}";
    expect_outcome(pays(site, "A-1", longer), 202, "buffered");
    expect_outcome(pays(site, "A-1", longer), 200, "duplicate");
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
    Json *order = starts_order(site, "A-1");
    expect_eventually(string_equals(open_steps(site, order), "ship"));
    expect_json(as_it_stands(site, order), "{'variables': {'amount': 5}}");
    expect_outcome(pays(site, "A-1", longer), 200, "duplicate");
}

Test(messages, one_that_is_sent_again_while_its_dead_letter_is_retried_counts_once) {
    Site *site = office_open("start > receive:a(message=paid) > receive:b(message=paid) > end");
    expires(site);
    starts_order(site, "A-1");
    const char *again = payment("A-1", "'messageId': 'm1'");
    const char *retry = TEXT("/dead-letters/%s/retry", listed(site->admin, "/dead-letters", "id"));
    Posting calls[] = {
        {site->admin, "/process-messages", .body = again},
        {site->admin, "/process-messages", .body = again},
        {site->admin, retry, .body = NULL},
    };
    send_together(calls, G_N_ELEMENTS(calls));
    cr_assert_eq(count_status(calls, 2, 200), 2);
    cr_assert_eq(count_moves(site), 1);
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}

static void discards_letter(Site *site) {
    const char *id = listed(site->admin, "/dead-letters", "id");
    expect_status(http_delete(site->admin, TEXT("/dead-letters/%s", id)), 204);
}

Test(messages, a_discarded_dead_letter_frees_its_id_unless_it_was_late) {
    Site *site = office_open(ORDER);
    expires(site);
    discards_letter(site);
    starts_order(site, "A-1");
    expect_outcome(pays(site, "A-1", "'messageId': 'm1'"), 200, "delivered");

    expect_error(pays(site, "A-1", "'messageId': 'm2'"), 410, "too_late");
    discards_letter(site);
    expect_outcome(pays(site, "A-1", "'messageId': 'm2'"), 200, "duplicate");
}

Test(messages, a_discarded_one_is_never_delivered) {
    Site *site = office_open(ORDER);
    expect_status(pays(site, "A-1", ""), 202);
    const char *path = TEXT("/process-messages/%s", listed(site->admin, "/process-messages", "id"));
    expect_error(http_delete(site_open()->admin, path), 404, "message_not_found");
    expect_status(http_delete(site->admin, path), 204);
    starts_order(site, "A-1");
    expect_outcome(pays(site, "A-1", ""), 200, "delivered");
    cr_assert(strstr(listed(site->admin, "/audit-log", "action"), "message.discarded"));
}

Test(messages, a_late_one_is_one_dead_letter_for_a_refund_flow) {
    Site *site = office_open(ORDER);
    Json *order = starts_order(site, "A-1");
    time_passes(site);
    expect_eventually(count_moves(site) == 1);
    for (int i = 0; i < 2; i++) {
        expect_error(pays(site, "A-1", "'messageId': 'm1', 'variables': {'amount': 5}"), 410,
                     "too_late");
    }
    expect_json(as_it_stands(site, order), "{'endActivityId': 'dropped'}");
    expect_error(retries_letter(site), 410, "too_late");

    Client *refunds = site_user(site, "refunds", "{'roles': ['service']}");
    Json *letters = fetched(refunds, "/dead-letters");
    expect_json(letters, "{'items': [{'kind': 'message', 'error': {'code': 'too_late'},"
                         " 'content': {'correlationKey': 'A-1', 'variables': {'amount': 5}}}]}");
    expect_status(http_delete(refunds, TEXT("/dead-letters/%s", text_at(letters, "items.0.id"))),
                  204);
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}

Test(messages, a_second_payment_is_late_while_the_order_still_runs) {
    Site *site = office_open(ORDER);
    starts_order(site, "A-1");
    expect_status(pays(site, "A-1", "'messageId': 'm1'"), 200);
    expect_error(pays(site, "A-1", "'messageId': 'm2'"), 410, "too_late");
}

Test(messages, a_buffered_one_is_late_as_soon_as_its_order_has_ended) {
    Site *site = office_open(CHECKED_ORDER);
    Json *order = starts_order(site, "A-1");
    expect_status(pays(site, "A-1", ""), 202);
    does(site, order, "check", "refuse", "{'comment': 'no'}");
    expect_eventually(count_items(site, "/dead-letters") == 1);
    expect_json(fetched(site->admin, "/dead-letters"),
                "{'items': [{'error': {'code': 'too_late'}}]}");
}

Test(messages, of_several_matches_none_is_picked) {
    Site *site = office_open(ORDER "\nprocess twin\nstart > receive:payment(message=paid) > end");
    Json *order = starts_order(site, "A-1");
    expect_status(http_post(site->admin, "/instances", "{'key': 'twin', 'businessKey': 'A-1'}"),
                  201);
    expect_error(pays(site, "A-1", "'messageId': 'm1'"), 409, "ambiguous_correlation");
    cr_assert_eq(count_moves(site), 0);
    expect_outcome(pays(site, "A-1", "'messageId': 'm1', 'processKey': 'sketch'"), 200,
                   "delivered");
    expect_text(open_steps(site, order), "ship");
}

/* They share their lookups, where one must not get another's wait or outcome. */
Test(messages, each_of_a_crowd_has_its_own_outcome) {
    enum {
        KINDS = 6,
        COUNT = 4 * KINDS
    };
    Site *site = office_open(ORDER "\nprocess twin\nstart > receive:payment(message=paid) > end");
    static const int STATUSES[KINDS] = {200, 200, 200, 409, 202, 202};
    Json *orders[COUNT] = {0};
    Posting calls[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int kind = i % KINDS;
        const char *key = TEXT("A-%d", i);
        orders[i] = kind == 5 ? NULL : starts_order(site, key);
        if (kind == 2 || kind == 3) {
            const char *twin = TEXT("{'key': 'twin', 'businessKey': '%s'}", key);
            expect_status(http_post(site->admin, "/instances", twin), 201);
        } else if (kind == 4) {
            expect_status(http_post(site->admin, at_instance(orders[i], "/suspend"), NULL), 200);
        }
        const char *more = kind == 1   ? TEXT("'messageId': 'm%d'", i)
                           : kind == 2 ? "'processKey': 'sketch'"
                                       : "";
        calls[i] = (Posting){site->admin, "/process-messages", .body = payment(key, more)};
    }
    send_together(calls, COUNT);
    for (int i = 0; i < COUNT; i++) {
        const Json *answer = expect_status(calls[i].response, STATUSES[i % KINDS]);
        if (STATUSES[i % KINDS] == 200) {
            expect_text(text_at(answer, "instanceId"), text_at(orders[i], "id"));
            expect_text(open_steps(site, orders[i]), "ship");
        }
    }
    cr_assert_eq(count_moves(site), COUNT / 2);
}

Test(messages, an_early_one_that_meets_two_waits_is_a_dead_letter) {
    Site *site = office_open("start > parallel:fork(rejectScope=both) > receive:a(message=paid),"
                             " receive:b(message=paid) > parallel:join > end");
    expect_status(pays(site, "A-1", ""), 202);
    starts_order(site, "A-1");
    expect_eventually(count_items(site, "/dead-letters") == 1);
    expect_error(retries_letter(site), 409, "ambiguous_correlation");
    cr_assert_eq(count_moves(site), 0);
}

Test(messages, a_variable_can_be_the_key) {
    Site *site =
        office_open("start > receive:payment(message=paid correlateBy=invoice) > ship > end");
    Json *order = starts(site, "'businessKey': 'A-1', 'variables': {'invoice': 9007199254740993}");
    expect_status(pays(site, "A-1", ""), 202);
    expect_outcome(pays(site, "9007199254740993", ""), 200, "delivered");
    expect_text(open_steps(site, order), "ship");
    expect_error(pays(site, "9007199254740993", ""), 410, "too_late");
}

Test(messages, a_suspended_order_gets_its_message_once_it_is_resumed) {
    Site *site = office_open(ORDER);
    Json *order = starts_order(site, "A-1");
    expect_json(expect_status(http_post(site->admin, at_instance(order, "/suspend"), NULL), 200),
                "{'status': 'suspended'}");
    expect_outcome(pays(site, "A-1", ""), 202, "buffered");
    expect_status(http_post(person(site, "li"), at_instance(order, "/cancel"), "{'comment': 'x'}"),
                  409);
    expect_status(http_post(site->admin, at_instance(order, "/resume"), NULL), 200);
    expect_eventually(string_equals(open_steps(site, order), "ship"));
}

Test(messages, one_starts_a_process_unless_that_is_suspended) {
    Site *site = office_open("start(message=paid) > ship > end");
    Json *answer = expect_status(pays(site, "A-1", "'messageId': 'm1'"), 200);
    expect_outcome(pays(site, "A-1", "'messageId': 'm1'"), 200, "duplicate");
    Json *order = fetched(site->admin, TEXT("/instances/%s", text_at(answer, "instanceId")));
    expect_json(order, "{'businessKey': 'A-1'}");
    expect_error(pays(site, "A-1", ""), 409, "business_key_in_use");

    cr_assert_lt(http_post(site->admin, "/models/sketch/suspend", NULL).status, 300);
    expect_error(pays(site, "A-2", "'messageId': 'm2'"), 409, "definition_suspended");
    expect_json(does(site, order, "ship", "approve", NULL), "{'status': 'completed'}");
    cr_assert_lt(http_post(site->admin, "/models/sketch/resume", NULL).status, 300);
    expect_outcome(pays(site, "A-2", "'messageId': 'm2'"), 200, "delivered");
}

Test(messages, one_process_sends_to_another) {
    Site *site = office_open(ORDER "\nprocess bank\nstart > throw:tell(message=paid) > end");
    Json *order = starts_order(site, "A-1");
    expect_status(http_post(site->admin, "/instances", "{'key': 'bank', 'businessKey': 'A-1'}"),
                  201);
    expect_eventually(string_equals(open_steps(site, order), "ship"));
}

Test(messages, a_failing_expression_loses_neither_the_wait_nor_the_message_id) {
    Site *site =
        office_open("start > receive:payment(message=paid) > ship(assignee=${clerk}) > end");
    starts_order(site, "A-1");
    expect_status(pays(site, "A-1", "'messageId': 'm1'"), 422);
    expect_outcome(pays(site, "A-1", "'messageId': 'm1', 'variables': {'clerk': 'li'}"), 200,
                   "delivered");
}

Test(messages, bad_ones_are_refused_and_other_tenants_are_not_reached) {
    Site *site = office_open(ORDER);
    starts_order(site, "A-1");
    for (const char *const *wrong =
             PARAMS("'timeToLive': 'soon'", "'timeToLive': 'P2Y'", "'variables': []",
                    "'businessKey': 'A-1'", "'messageId': {}");
         *wrong; wrong++) {
        expect_status(pays(site, "A-1", *wrong), 400);
    }
    expect_error(http_post(site->admin, "/process-messages", "{'messageName': 'paid'}"), 400,
                 "field_missing");
    expect_status(http_post(person(site, "li"), "/process-messages", payment("A-1", "")), 403);
    expect_outcome(pays(site_open(), "A-1", ""), 202, "buffered");
    cr_assert_eq(count_moves(site), 0);
}

Test(messages, an_empty_id_counts_as_absent_and_a_long_number_is_refused) {
    Site *site = office_open(ORDER);
    for (int i = 0; i < 2; i++) {
        expect_outcome(pays(site, "A-1", "'messageId': '', 'correlationId': ''"), 202, "buffered");
    }
    expect_error(pays(site, "A-1", TEXT("'messageId': 1%0255d", 0)), 400, "field_invalid");
}

Test(messages, dead_letters_in_both_directions_are_paged_as_one_list) {
    Site *site = office_open(ORDER);
    receiver_answers(receiver_register(site, "hook", "'events': ['message.dead']"), 404, "");
    starts_order(site, "A-1");
    expect_outcome(pays(site, "A-1", ""), 200, "delivered");
    for (int i = 0; i < 2; i++) {
        expect_error(pays(site, "A-1", ""), 410, "too_late");
    }
    expect_eventually(count_items(site, "/dead-letters?kind=event") == 2);
    const Json *first = fetched(site->admin, "/dead-letters?limit=3");
    expect_json(first, "{'items': [{'kind': 'event', 'endpoint': 'hook'}, {'kind': 'message'},"
                       " {'kind': 'event'}]}");
    expect_json(fetched(site->admin, TEXT("/dead-letters?after=%s", text_at(first, "next"))),
                "{'items': [{'kind': 'message', 'error': {'code': 'too_late'}}], 'next': null}");
}

Test(messages, a_dead_letter_that_is_gone_or_another_tenants_is_not_found) {
    Site *site = office_open(ORDER);
    expires(site);
    const char *letter = TEXT("/dead-letters/%s", listed(site->admin, "/dead-letters", "id"));
    const char *retry = TEXT("%s/retry", letter);
    Client *other = site_open()->admin;
    expect_error(http_post(other, retry, NULL), 404, "dead_letter_not_found");
    expect_error(http_delete(other, letter), 404, "dead_letter_not_found");
    expect_status(http_delete(site->admin, letter), 204);
    expect_error(http_post(site->admin, retry, NULL), 404, "dead_letter_not_found");
    expect_error(http_delete(site->admin, letter), 404, "dead_letter_not_found");
}

Test(messages, a_dead_letter_that_a_broker_left_unread_can_only_be_discarded) {
    Site *site = office_open(ORDER);
    expires(site);
    site_sql(site, "UPDATE ru_message SET kind = 'unreadable' WHERE tenant = %s", site->tenant);
    expect_error(retries_letter(site), 422, "dead_letter_unreadable");
    discards_letter(site);
    cr_assert_eq(count_items(site, "/dead-letters"), 0);
}

Test(messages, one_with_a_made_name_waits_for_its_step_and_gives_no_hidden_value_away) {
    Site *site = office_open("start > check(hidden=bank) > receive:payment(message='paid-${bank}')"
                             " > catch:cleared(condition=${cleared}) > ship > end");
    Json *order = starts(site, "'businessKey': 'A-1', 'variables': {'bank': 'Swordfish'}");
    expect_outcome(http_post(site->admin, "/process-messages",
                             "{'messageName': 'paid-Swordfish', 'correlationKey': 'A-1'}"),
                   202, "buffered");
    does(site, order, "check", "approve", NULL);
    const char *audit = at_instance(order, "/audit");
    expect_eventually(strstr(http_get(site->admin, audit).body, "paid-Swordfish"));
    Response seen = http_get(person(site, "check"), audit);
    expect_status(seen, 200);
    cr_assert_null(strstr(seen.body, "Swordfish"), "%s", seen.body);
    /* The condition that it now waits for has no row among the waits. */
    expect_json(fetched(site->admin, at_instance(order, "/verification")), "{'intact': true}");
}
