#include "tests/backend/features/drafts/studio.h"
#include "tests/backend/features/requests/office.h"

static const char *over(int limit, const char *marks) {
    return TEXT("start(%s) > manager > exclusive:size; size -[${amount > %d}]> cfo > end;"
                " size -[default]> end",
                marks, limit);
}

static Site *office_of(const char *sketch) {
    Site *site = site_open();
    for (const char *const *id = PARAMS("manager", "cfo", "ceo", "accounts"); *id; id++) {
        person(site, *id);
    }
    site_publish(site, "strict", model_named("sketch", sketch));
    return site;
}

static Json *claims(Site *site, int amount) {
    return starts(site, TEXT("'name': 'For %d', 'variables': {'amount': %d}", amount, amount));
}

static Json *replay_as(Client *client, const char *sketch, const char *members) {
    return expect_status(
        send_model(client, "POST", "/models/replay", model_named("sketch", sketch), members), 200);
}

static Json *replay(Site *site, const char *sketch) {
    return replay_as(site->admin, sketch, "{}");
}

Test(replay, lists_those_that_would_go_to_other_people_and_stores_nothing) {
    Site *site = office_of(over(5000, ""));
    does(site, claims(site, 100), "manager", "approve", "{}");
    does(site, does(site, claims(site, 7000), "manager", "approve", "{}"), "cfo", "approve", "{}");
    claims(site, 9000);
    claims(site, 20000);

    expect_json(replay(site, over(5000, "")), "{'total': 4, 'replayed': 4, 'items': []}");
    expect_json(replay(site, over(10000, "")),
                "{'items': [{'name': 'For 9000', 'initiator': 'li', 'outcome': 'rerouted',"
                " 'lost': [{'activityId': 'cfo', 'people': ['cfo']}], 'gained': []},"
                " {'name': 'For 7000'}], 'next': null}");
    expect_json(replay(site, over(0, "")),
                "{'items': [{'name': 'For 100', 'gained': [{'people': ['cfo']}], 'lost': []}]}");
    cr_assert_eq(site_count(site,
                            "SELECT COUNT(*) FROM hi_operation JOIN hi_process USING (instance_id)"
                            " WHERE tenant = %s",
                            site->tenant),
                 7);
}

Test(replay, a_transfer_or_a_renamed_step_is_no_difference) {
    Site *site = office_of("start > manager > end");
    does(site, claims(site, 1), "manager", "transfer", "{'user': 'ceo'}");
    expect_json(replay(site, "start > boss(assignee=manager) > end"),
                "{'replayed': 1, 'items': []}");
    expect_json(
        replay(site, "start > manager(assignee=cfo) > end"),
        "{'items': [{'lost': [{'people': ['manager']}], 'gained': [{'people': ['cfo']}]}]}");
}

Test(replay, lists_those_that_would_get_stuck) {
    Site *site = office_of("start > manager > cfo > end");
    claims(site, 1);
    expect_json(replay(site, "start > manager > cfo(approvers=manager) > end"),
                "{'items': [{'outcome': 'stuck', 'error': null,"
                " 'gained': [{'activityId': 'cfo', 'people': []}]}]}");
    expect_json(replay(site, "start > manager > exclusive:kind; kind -[${cost > 1}]> cfo > end;"
                             " kind -[default]> end"),
                "{'items': [{'outcome': 'stuck', 'lost': [],"
                " 'error': {'code': 'expression_failed'}}]}");
}

Test(replay, a_value_changes_at_the_step_that_changed_it) {
    static const char EARLY[] = "start > exclusive:size; size -[${amount > 5000}]> cfo > accounts;"
                                " size -[default]> accounts; accounts(writes=amount) > end";
    static const char LATE[] = "start > accounts(writes=%s) > exclusive:size;"
                               " size -[${amount > 5000}]> cfo > end; size -[default]> end";
    Site *site = office_of(EARLY);
    does(site, claims(site, 100), "accounts", "approve", "{'variables': {'amount': 9000}}");
    expect_json(replay(site, TEXT(LATE, "amount")), "{'items': [{'gained': [{'name': 'cfo'}]}]}");
    expect_json(replay(site, TEXT(LATE, "none")), "{'replayed': 1, 'items': []}");
}

Test(replay, passes_countersigns_waits_and_large_values) {
    static const char BOARD[] = "start > board(each=signers onReject=group %s) >"
                                " service:pay(topic=pay) > catch:paid(message=paid) > %s > end";
    Site *site = office_of(TEXT(BOARD, "sequential", "accounts"));
    starts(site, TEXT("'variables': {'signers': ['cfo', 'ceo'], 'note': '%02000d'}", 0));
    expect_json(replay(site, TEXT(BOARD, "", "accounts")), "{'replayed': 1, 'items': []}");
    expect_json(replay(site, TEXT(BOARD, "sequential until=${nrOfApproved > 0}", "manager")),
                "{'items': [{'lost': [{'people': ['cfo', 'ceo']}, {'name': 'accounts'}],"
                " 'gained': [{'people': ['cfo']}, {'name': 'manager'}]}]}");
}

Test(replay, a_designer_gets_only_requests_that_they_see_whole) {
    static const char START[] = "{'key': 'sketch', 'variables': {'amount': 7000}}";
    Site *site = office_of(over(5000, ""));
    Client *chen = designer_named(site, "chen");
    claims(site, 7000);
    const Json *own = expect_status(http_post(chen, "/instances", START), 201);
    site_publish(site, "strict",
                 model_named("sketch", "start > manager(assignee=chen hidden=amount) > cfo > end"));
    claims(site, 8000);
    expect_json(
        replay_as(chen, over(10000, ""), "{}"),
        TEXT("{'replayed': 1, 'withheld': 2, 'items': [{'id': '%s'}]}", text_at(own, "id")));
    expect_status(
        http_put(site->admin, "/processes/sketch/access", "{'owners': {'users': ['chen']}}"), 200);
    expect_json(replay_as(chen, over(10000, ""), "{}"), "{'replayed': 3, 'withheld': 0}");
    expect_status(send_model(person(site, "li"), "POST", "/models/replay",
                             model_named("sketch", over(1, "")), "{}"),
                  403);
}

Test(replay, goes_page_by_page) {
    Site *site = office_of(over(5000, ""));
    for (int amount = 1; amount <= 3; amount++) {
        claims(site, amount);
    }
    const Json *first = replay_as(site->admin, over(0, ""), "{'limit': 2}");
    expect_json(first, "{'total': 3, 'items': [{'name': 'For 3'}, {'name': 'For 2'}]}");
    expect_json(
        replay_as(site->admin, over(0, ""), TEXT("{'after': '%s'}", text_at(first, "next"))),
        "{'replayed': 1, 'items': [{'name': 'For 1'}], 'next': null}");
    const char *xml = model_named("sketch", over(0, ""));
    expect_status(send_model(site->admin, "POST", "/models/replay", xml, "{'after': 'z'}"), 400);
    expect_error(send_model(site->admin, "POST", "/models/replay", "<nothing/>", "{}"), 422,
                 "model_invalid");
}

Test(replay, lists_those_that_would_break_a_control) {
    static const char EDITS[] = "start > cfo > accounts(writes=%s) > end";
    static const char KEY[] =
        "sketch(extension=`<bf:control id='big' name='Large' when='=amount > 5000' approvedBy='cfo'/>`)";
    Site *site = office_of(TEXT(EDITS, "amount"));
    for (int last = 8000; last <= 9000; last += 1000) {
        does(site, does(site, claims(site, 8000), "cfo", "approve", "{}"), "accounts", "approve",
             TEXT("{'variables': {'amount': %d}}", last));
    }
    const char *xml = model_named(KEY, TEXT(EDITS, "amount"));
    expect_json(
        send_model(site->admin, "POST", "/models/replay", xml, "{}").json,
        "{'replayed': 2, 'items': [{'outcome': 'control', 'error': {'params': {'control': 'big'}}}]}");
    xml = model_named(KEY, TEXT(EDITS, "none"));
    expect_json(send_model(site->admin, "POST", "/models/replay", xml, "{}").json,
                "{'replayed': 2, 'items': []}");
}
