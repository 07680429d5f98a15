/* Which targets are offered. */
#include "tests/engine/story/story.h"

TestSuite(target, .fini = story_end);

static void begin_with_fork(const char *policy, const char *kinds) {
    g_autofree char *sketch = g_strdup_printf(
        "process p(rejectTo=%s); start > apply > parallel:fork(rejectScope=%s) > legal, fin1\n"
        "fin1 > fin2; legal, fin2 > parallel:join > boss > end",
        kinds, policy);
    story_end();
    story_begin(sketch, NULL);
    must(approve("apply"));
}

Test(target, previous_skips_a_finished_block_whichever_branch_was_quicker) {
    const char *orders[] = {"legal fin1 fin2", "fin1 fin2 legal"};
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        begin_with_fork("both", "previous");
        must(approve(orders[i]));
        expect_text(targets("boss"), "apply");
    }
}

Test(target, predecessors_are_each_branchs_last_task) {
    begin_with_fork("both", "predecessor");
    must(approve("legal fin1 fin2"));
    expect_text(targets("boss"), "fin2 legal");
    expect_text(reject("boss"), "no_target");
}

Test(target, branch_keeps_a_source_inside) {
    begin_with_fork("branch", "any");
    expect_text(targets("fin1"), "(leaves_branch)");
    must(approve("fin1"));
    expect_text(targets("fin2"), "fin1");
    must(approve("legal fin2"));
    expect_text(targets("boss"), "fin2 fin1 legal apply");
}

Test(target, whole_offers_nothing_inside) {
    begin_with_fork("whole", "any");
    must(approve("fin1"));
    expect_text(targets("fin2"), "apply");
    must(approve("legal fin2"));
    expect_text(targets("boss"), "apply");
}

Test(target, preview_names_what_ends_runs_again_and_stands) {
    begin_with_fork("both", "any");
    must(approve("fin1"));
    const Json *items = json_get(reject_targets("fin2"), "items");
    const Json *within = json_get(json_first(items), "effect");
    expect_text(json_print(story.arena, json_get(within, "redoes")), "[\"fin1\"]");
    expect_text(json_print(story.arena, json_get(within, "keeps")), "[\"legal\"]");
    cr_assert_eq(json_count(json_get(within, "cancels")), 0);
    const Json *whole = json_get(json_first(items)->next, "effect");
    expect_text(json_print(story.arena, json_get(whole, "redoes")), "[\"apply\",\"fin1\"]");
    expect_text(json_get_string(json_first(json_get(whole, "cancels")), "activityId"), "legal");
}

Test(target, several_must_not_descend_from_each_other) {
    begin_with_fork("both", "any");
    must(approve("legal fin1 fin2"));
    expect_text(reject_to("boss", "fin1 fin2"), "target_not_allowed");
    must(reject_to("boss", "legal fin2"));
    expect_open("fin2#2 legal#2");
}

Test(target, an_activity_id_is_no_target) {
    begin_with_fork("both", "any");
    expect_text(
        on_task("legal", (Command){.kind = COMMAND_REJECT, .reject.targets = words("apply")}),
        "target_not_allowed");
}

Test(target, loop_offers_each_step_once_and_never_an_open_one) {
    story_begin(
        "process p(rejectTo=any); start > apply > exclusive:merge > a > b > exclusive:again\n"
        "again -[${more}]> merge; again -[default]> end",
        "{'more': true}");
    must(approve("apply a b"));
    expect_text(targets("a"), "b apply");
    must(approve("a"));
    expect_text(targets("b"), "a apply");
}

Test(target, unrejectable_and_automatic_steps_are_passed_over) {
    story_begin(
        "start > apply > a(rejectable=false) > manual:file > b(assignee=alice onSelf=pass) > c > end",
        NULL);
    must(approve("apply a"));
    expect_text(targets("c"), "apply");
}

Test(target, barrier_shields_itself_and_all_before) {
    story_begin("process p(rejectTo=any); start > apply > pay(barrier) > a > b > end", NULL);
    must(approve("apply"));
    expect_text(targets("pay"), "apply");
    must(approve("pay"));
    expect_text(targets("a"), "(barrier)");
    must(approve("a"));
    expect_text(targets("b"), "a");
    expect_text(as_initiator(COMMAND_CANCEL), "past_barrier");
    must(as_admin((Command){.kind = COMMAND_CANCEL}));
}

Test(target, job_in_a_sibling_branch_is_a_barrier_once_committed) {
    story_begin("start > apply > parallel:fork > service:pay(topic=bank barrier), a\n"
                "pay, a > parallel:join > end",
                NULL);
    must(approve("apply"));
    expect_text(targets("a"), "(barrier)");
}

Test(target, received_message_is_a_barrier_unless_it_says_not) {
    story_begin(
        "start > apply > catch:one(message=one barrier=false) > a > catch:two(message=two) > b > end",
        NULL);
    must(approve("apply"));
    must(fire("one"));
    expect_text(targets("a"), "apply");
    must(approve("a"));
    must(fire("two"));
    expect_text(targets("b"), "(barrier)");
}

Test(target, side_path_stays_on_its_side) {
    story_begin("process p(rejectTo=any); start > apply > a > end\n"
                "boundary:nag(on=a timer=PT1H interrupting=false) > x > y > end:aside",
                NULL);
    must(approve("apply"));
    must(fire("nag"));
    expect_text(targets("x"), "(side_path)");
    must(approve("x"));
    expect_text(targets("y"), "x");
    must(reject("a"));
    expect_open("apply#2");
}

Test(target, initiators_task_is_a_target_though_it_passed_itself) {
    story_begin("start > apply(passFirstTime) > boss > end", NULL);
    expect_open("boss");
    must(reject("boss"));
    expect_open("apply#2");
}

Test(target, unproved_import_runs_forward_only) {
    story_model("start > apply > boss > end");
    ((Definition *)list_first(story.sandbox->definitions))->is_sound = false;
    must(story_start(NULL));
    must(approve("apply"));
    expect_text(targets("boss"), "(not_sound)");
    expect_text(as_initiator(COMMAND_RECALL), "cannot_recall");
}

Test(target, none_named_means_previous_under_whichever_kind_it_is_offered) {
    story_begin(
        "start > apply > a > b(rejectTo=any) > c > d(rejectTo=initiator rejectTargets=a) > end",
        NULL);
    must(approve("apply a"));
    must(reject("b"));
    expect_open("a#2");
    must(approve("a b c"));
    expect_text(reject("d"), "no_target");
}
