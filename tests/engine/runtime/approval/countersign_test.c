/* Countersigns, and who gets a new round. */
#include "tests/engine/story/story.h"

TestSuite(countersign, .fini = story_end);

static void begin(const char *settings) {
    g_autofree char *sketch =
        g_strdup_printf("start > apply > first > sign(each=signers %s) > boss > end", settings);
    story_begin(sketch, "{'signers': ['li', 'wang', 'zhao']}");
    must(approve("apply first"));
}

Test(countersign, reject_goes_back_though_one_approval_would_do) {
    begin("onReject=group until=${nrOfCompletedInstances >= 1}");
    must(reject("sign:wang"));
    expect_open("first#2");
    expect_text(task_of("sign:li")->end_reason, "reject");
}

Test(countersign, ratio_ends_it_early) {
    begin("onReject=group until=${nrOfCompletedInstances/nrOfInstances >= 0.6}");
    must(approve("sign:li sign:wang"));
    expect_open("boss");
    expect_text(task_of("sign:zhao")->end_reason, "completion-condition");
}

Test(countersign, vote_passes_over_one_no) {
    begin("onReject=vote passCondition=${nrOfApproved >= 2}");
    expect_text(on_task("sign:li", (Command){.kind = COMMAND_REJECT, .people = words("wang")}),
                "participant_not_allowed");
    must(reject("sign:li"));
    must(approve("sign:wang sign:zhao"));
    expect_open("boss");
    cr_assert_eq(round_of("sign", 1)->decision, DECISION_APPROVED);
}

Test(countersign, failed_vote_follows_its_policy_and_counts_afresh) {
    begin("onReject=vote passCondition=${nrOfRejected == 0} onFail=initiator");
    must(reject("sign:li"));
    must(approve("sign:wang sign:zhao"));
    expect_open("apply#2");
    cr_assert_eq(round_of("sign", 1)->decision, DECISION_REJECTED);
    must(approve("apply first sign:li sign:wang sign:zhao"));
    expect_open("boss");
}

Test(countersign, failed_vote_can_refuse) {
    begin(
        "onReject=vote until=${nrOfRejected > 0} passCondition=${nrOfRejected == 0} onFail=refuse");
    must(reject("sign:li"));
    expect_text(status(), "refused");
}

Test(countersign, withdrawal_turns_into_a_return_below_half) {
    begin("onReject=withdraw");
    must(reject("sign:li"));
    expect_open("sign:wang sign:zhao");
    expect_text(json_get_string(reject_targets("sign:wang"), "mode"), "return");
    must(reject("sign:wang"));
    expect_open("first#2");
}

Test(countersign, withdrawal_can_complete_it) {
    begin("onReject=withdraw sequential");
    must(approve("sign:li sign:wang"));
    must(reject("sign:zhao"));
    expect_open("boss");
}

Test(countersign, snapshot_ignores_a_changed_list) {
    begin("onReject=group");
    must(approve("sign:li sign:wang sign:zhao"));
    must(set_variables("{'signers': ['sun']}"));
    must(reject("boss"));
    expect_open("sign:li#2 sign:wang#2 sign:zhao#2");
}

Test(countersign, recompute_records_who_came_and_went) {
    begin("onReject=group participants=recompute");
    must(approve("sign:li sign:wang sign:zhao"));
    must(set_variables("{'signers': 7}"));
    expect_text(reject("boss"), "collection_unusable");
    const char *nameless[] = {"[]", "[null]", "['li', '']", "[{'id': 'li'}]"};
    for (size_t i = 0; i < G_N_ELEMENTS(nameless); i++) {
        must(set_variables(arena_printf(story.arena, "{'signers': %s}", nameless[i])));
        expect_text(reject("boss"), "no_signers");
    }
    must(set_variables(arena_printf(story.arena, "{'signers': ['%0129d']}", 0)));
    expect_text(reject("boss"), "person_unknown");
    must(set_variables("{'signers': ['li', 'sun']}"));
    must(reject("boss"));
    expect_text(joined(round_of("sign", 2)->added), "sun");
    expect_text(joined(round_of("sign", 2)->removed), "wang zhao");
}

Test(countersign, rejecter_chooses_from_the_snapshot) {
    begin("onReject=group participants=choose");
    must(approve("sign:li sign:wang sign:zhao"));
    expect_text(on_task("boss", (Command){.kind = COMMAND_REJECT, .people = words("li sun")}),
                "participant_not_allowed");
    must(on_task("boss", (Command){.kind = COMMAND_REJECT, .people = words("zhao")}));
    expect_open("sign:zhao#2");
}

Test(countersign, has_flowables_execution_tree) {
    begin("onReject=group");
    must(approve("sign:wang"));
    const Instance *instance = story.sandbox->instance;
    GString *flags = arena_string_buffer(story.arena);
    JSON_EACH (item, view_executions(story.arena, instance, instance->root,
                                     sandbox_open_tasks(story.sandbox))) {
        g_string_append_c(flags, json_get_bool(item, "active") ? '1' : '0');
    }
    expect_text(flags->str, "10101");
}

Test(countersign, one_vote_touches_one_task) {
    begin("onReject=group");
    must(approve("sign:wang"));
    cr_assert_eq(story.sandbox->changes.tasks.count, 1);
    cr_assert_eq(story.sandbox->changes.rounds.count, 0);
}

Test(countersign, has_at_most_a_thousand_signers) {
    story_model("start > sign(times=${count} assignee=u${loopCounter} onReject=group) > end");
    expect_text(story_start("{'count': 1001}"), "too_many_signers");
    must(story_start("{'count': 1000}"));
    cr_assert_eq(sandbox_open_tasks(story.sandbox).count, 1000);
}

Test(countersign, failed_vote_that_a_move_has_left_without_a_target_says_what_to_do) {
    begin("onReject=vote until=${nrOfRejected > 0} passCondition=${nrOfRejected == 0}");
    must(as_admin((Command){.kind = COMMAND_MOVE,
                            .move.from = words("sign"),
                            .move.to = words("sign"),
                            .move.is_forced = true}));
    expect_text(reject("sign:li"), "no_target");
    cr_assert(g_str_has_prefix(story.last_message, "With this the vote “sign” would fail"));
    must(on_task("sign:li", (Command){.kind = COMMAND_REFUSE}));
    expect_text(status(), "refused");
}
