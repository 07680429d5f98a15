/* Carried approvals. */
#include "tests/engine/story/story.h"

TestSuite(carry, .fini = story_end);

#define THREE_STEPS                                                                                \
    "start > apply > a(recheck=amount) > b > c(rejectTo=initiator resume=carry) > end"

static const char *route_after(const char *variables) {
    Error error = {.arena = story.arena};
    Command command = {.kind = COMMAND_APPROVE,
                       .actor.user = "alice",
                       .task = task_of("apply")->number,
                       .variables = json_of(variables)};
    const Json *route =
        view_route(story.arena, &story.sandbox->world, sandbox_load(story.sandbox, &error),
                   &command, NULL, LANGUAGE_ENGLISH, &error);
    List texts = {0};
    JSON_EACH (item, json_get(route, "items")) {
        const char *reason = json_get_string(item, "reason");
        list_append(story.arena, &texts,
                    arena_printf(story.arena, "%s:%s", json_get_string(item, "activityId"),
                                 reason ? reason : json_get_string(item, "outcome")));
    }
    return joined(texts);
}

Test(carry, goes_straight_back_to_the_rejecter) {
    story_begin(THREE_STEPS, "{'amount': 5}");
    must(approve("apply a b"));
    Number approval = task_of("a")->number;
    must(reject("c"));
    must(approve_with("apply", "{'amount': 5.0}"));
    expect_open("c#2");
    cr_assert_eq(round_of("a", 2)->decision, DECISION_CARRIED);
    cr_assert_eq(task_of("a")->carried_from, approval);
}

Test(carry, asks_again_only_those_who_watch_what_changed) {
    story_begin(THREE_STEPS, "{'amount': 5, 'note': 'x'}");
    must(approve("apply a b"));
    must(reject("c"));
    expect_text(route_after("{'amount': 6}"), "a:changed b:changed c:rejecter");
    expect_text(route_after("{'note': 'y'}"), "a:carried b:changed c:rejecter");
    must(approve_with("apply", "{'note': 'y'}"));
    expect_open("b#2");
    expect_text(joined(task_of("b")->changed_variables), "note");
}

Test(carry, new_attachment_counts_as_a_change) {
    story_begin(THREE_STEPS, NULL);
    must(approve("apply a b"));
    must(reject("c"));
    must(as_initiator(COMMAND_ATTACH));
    must(approve("apply"));
    expect_open("b#2");
}

Test(carry, raised_amount_reaches_the_approver_that_it_now_needs) {
    story_begin(
        "start > apply > exclusive:size; size -[${amount > 9}]> boss > c; size -[default]> c\n"
        "c(rejectTo=initiator resume=carry) > end",
        "{'amount': 5}");
    must(approve("apply"));
    must(reject("c"));
    must(approve_with("apply", "{'amount': 50}"));
    expect_open("boss");
}

Test(carry, another_person_is_asked) {
    story_begin(
        "start > apply > a(assignee=${who} recheck=none) > c(rejectTo=initiator resume=carry) > end",
        "{'who': 'li'}");
    must(approve("apply a"));
    must(reject("c"));
    must(approve_with("apply", "{'who': 'wang'}"));
    expect_open("a:wang#2");
}

Test(carry, countersign_carries_signer_by_signer) {
    story_begin("start > apply > sign(each=signers onReject=group resume=carry) > end",
                "{'signers': ['li', 'wang', 'zhao']}");
    must(approve("apply sign:li"));
    must(reject("sign:wang"));
    must(approve("apply"));
    expect_open("sign:wang#2 sign:zhao#2");
}

Test(carry, decision_variable_is_set_again_and_counts_as_no_change) {
    story_begin("start > apply > a > b > exclusive:said; said -[${fine == false}]> end\n"
                "said -[${fine == true}]> c(rejectTo=initiator resume=carry) > end",
                NULL);
    must(approve("apply a"));
    must(approve_with("b", "{'fine': true}"));
    must(reject("c"));
    must(set_variables("{'fine': false}"));
    must(approve("apply"));
    expect_open("c#2");
}

Test(carry, later_replay_voids_what_is_pending) {
    story_begin("start > apply > a > b(recheck=none) > c(rejectTo=initiator resume=carry) > end",
                NULL);
    must(approve("apply a b"));
    must(reject("c"));
    must(approve_with("apply", "{'amount': 1}"));
    must(reject("a"));
    must(approve("apply a"));
    expect_open("b#2");
}

Test(carry, rejecter_picks_only_where_the_step_lets_them) {
    story_begin("start > apply > a > c(rejectTo=initiator resume=choose) > end", NULL);
    must(approve("apply"));
    expect_text(on_task("a", (Command){.kind = COMMAND_REJECT, .reject.resume = "carry"}),
                "resume_not_allowed");
    must(approve("a"));
    must(on_task("c", (Command){.kind = COMMAND_REJECT, .reject.resume = "carry"}));
    must(approve("apply"));
    expect_open("c#2");
}

Test(carry, what_the_initiator_changes_counts_though_a_gateway_routes_by_it) {
    story_begin("start > apply > exclusive:kind; kind -[${leave == 'sick'}]> nurse > hr\n"
                "kind -[default]> hr > c(rejectTo=initiator resume=carry) > end",
                NULL);
    must(approve_with("apply", "{'leave': 'sick'}"));
    must(approve("nurse hr"));
    must(reject("c"));
    must(approve_with("apply", "{'leave': 'annual'}"));
    expect_open("hr#2");
}

Test(carry, decision_variable_counts_where_recheck_names_it) {
    story_begin("start > a > exclusive:said; said -[${risk == 'high'}]> b\n"
                "said -[default]> b(recheck=risk) > c(rejectTo=any resume=carry) > end",
                NULL);
    must(approve_with("a", "{'risk': 'low'}"));
    must(approve("b"));
    must(reject_to("c", "a"));
    must(approve_with("a", "{'risk': 'high'}"));
    expect_open("b#2");
}
