/* What a reject leaves behind. */
#include "tests/engine/story/story.h"

TestSuite(undo, .fini = story_end);

Test(undo, replaces_timers_and_records_events_in_order) {
    story_begin(
        "start > apply > manager > finance > end\n"
        "boundary:slow(on=manager timer=PT1H) > end; boundary:late(on=finance timer=PT1H) > end",
        NULL);
    must(approve("apply manager"));
    story.sandbox->world.now_ms += HOUR_MS / 2;
    must(reject("finance"));
    expect_text(events("JOB_CANCELED ACTIVITY_CANCELLED ACTIVITY_STARTED TIMER_SCHEDULED"),
                "JOB_CANCELED:late ACTIVITY_CANCELLED:finance ACTIVITY_STARTED:manager "
                "TIMER_SCHEDULED:slow");
    cr_assert_eq(wait_of("slow")->due_at_ms, story.sandbox->world.now_ms + HOUR_MS);
    expect_text(status(), "returned");
    cr_assert_eq(round_of("manager", 2)->source_task, task_of("finance")->number);
    cr_assert_eq(round_of("manager", 1)->decision, DECISION_APPROVED);
    cr_assert_eq(round_of("finance", 1)->decision, DECISION_REJECTED);
    must(approve("manager"));
    expect_text(status(), "in-review");
}

Test(undo, start_event_gives_the_initiator_a_task) {
    story_begin(
        "start > exclusive:size; size -[${amount > 9}]> boss > end; size -[default]> clerk > end",
        "{'amount': 10}");
    must(reject("boss"));
    expect_open("start#2");
    expect_text(joined(round_of("start", 1)->snapshot), "alice");
    must(approve_with("start", "{'amount': 5}"));
    must(reject("clerk"));
    expect_open("start#3");
}

Test(undo, token_of_another_branch_waits_at_the_join_again) {
    story_begin(
        "start > apply > parallel:fork > a, b; a, b > parallel:join > boss(rejectTo=any) > end",
        NULL);
    must(approve("apply a b"));
    must(reject_to("boss", "a"));
    expect_open("a#2");
    expect_text(at_joins(), "b_join");
    must(approve("a"));
    expect_open("boss#2");
    expect_text(targets("boss"), "a b apply");
}

Test(undo, crossed_branches_need_no_nesting) {
    story_begin(
        "process p(rejectTo=any); start > apply > parallel:fork > a, b; a > parallel:split > c\n"
        "split, b > parallel:meet > d; c, d > parallel:join > end",
        NULL);
    must(approve("apply a b"));
    must(reject_to("c", "a"));
    expect_open("a#2");
    expect_text(at_joins(), "b_meet");
    must(approve("a c d"));
    expect_text(status(), "completed");
}

Test(undo, inclusive_join_waits_again_for_a_token_that_comes_back) {
    story_begin("start > apply > inclusive:fork > a, b1; a > inclusive:join > c > end\n"
                "b1 > exclusive:way; way -[${direct}]> join; way -[default]> b2 > end:own",
                "{'direct': false}");
    must(approve("apply a b1"));
    expect_open("b2 c");
    must(reject("b2"));
    expect_open("b1#2");
    must(approve_with("b1", "{'direct': true}"));
    expect_open("c#2");
}

Test(undo, workers_late_answer_is_refused) {
    story_begin(
        "start > apply > parallel:fork > service:book(topic=hotel), a; book, a > parallel:join > end",
        NULL);
    must(approve("apply"));
    Command answer = {.kind = COMMAND_FIRE, .wait = wait_of("book")->number};
    must(reject("a"));
    must(approve("apply"));
    expect_text(give(answer), "wait_gone");
    expect_text(waits(), "book");
}

Test(undo, refused_end_that_is_undone_does_not_decide_the_outcome) {
    story_begin("start > apply > parallel:fork > a, b; b > end; a > exclusive:way\n"
                "way -[${fine}]> end; way -[default]> end:no(outcome=refused)",
                "{'fine': false}");
    must(approve("apply a"));
    must(reject("b"));
    must(approve_with("apply", "{'fine': true}"));
    must(approve("a b"));
    expect_text(status(), "completed");
}

Test(undo, closed_sub_process_is_neither_left_nor_entered) {
    story_begin(
        "process p(rejectTo=any); start > apply > sub:part { start:in > a > b > end:out } > c > end",
        NULL);
    must(approve("apply"));
    expect_text(targets("a"), "(closed_scope)");
    must(approve("a b"));
    expect_text(targets("c"), "apply");
}

Test(undo, open_sub_process_is_entered_again_with_its_locals_and_new_timers) {
    story_begin(
        "start > apply > sub:part(rejectScope=open) { start:in > parallel:fork > a, b\n"
        "a > end:one; b > end:two } > c(rejectTo=any) > end; boundary:late(on=part timer=PT1H) > end",
        NULL);
    must(approve("apply"));
    must(as_admin((Command){
        .kind = COMMAND_SET_VARIABLES,
        .execution = instance_find_execution(story.sandbox->instance, task_of("a")->execution)
                         ->parent->number,
        .set.is_local = true,
        .variables = json_of("{'note': 'kept'}")}));
    must(approve("a b"));
    must(reject_to("c", "a"));
    expect_open("a#2");
    expect_text(waits(), "late");
    cr_assert(strstr(story.sandbox->document, "kept"));
    must(approve("a"));
    expect_text(targets("c"), "a b apply");
}

Test(undo, scope_that_was_cut_short_is_not_entered) {
    story_begin("start > apply > sub:part(rejectScope=open) { start:in > parallel:fork > a, b\n"
                "a > end:stop(terminate); b > end:out } > c(rejectTo=any) > end",
                NULL);
    must(approve("apply a"));
    expect_text(targets("c"), "apply");
}

Test(undo, leaving_a_multi_instance_call_cancels_every_child) {
    story_begin(
        "process main; start > apply > call:each(calls=child times=3 rejectScope=open) > end\n"
        "process child; start > look > end",
        NULL);
    must(approve("apply"));
    expect_open("look look look");
    must(reject("look"));
    expect_open("apply#2");
    cr_assert_eq(story.sandbox->changes.processes.count, 3);
    must(approve("apply"));
    expect_open("look#2 look#2 look#2");
}

Test(undo, element_of_a_multi_instance_scope_has_rounds_of_its_own) {
    story_begin(
        "start > sub:all(each=items as=item) { start:in > a(assignee=${item}) > b(assignee=${item}) > end:out } > end",
        "{'items': ['x', 'y']}");
    must(approve("a:x a:y"));
    must(reject("b:x"));
    expect_open("a:x#2 b:y");
}

Test(undo, fork_ends_with_its_scope_though_a_branch_was_cut_off) {
    story_begin("start > apply > sub:part { start:in > parallel:fork(rejectScope=branch) > a, b\n"
                "a > end:stop(terminate); b > end:out } > c > end",
                NULL);
    must(approve("apply a"));
    expect_text(targets("c"), "apply");
}

Test(undo, scope_that_is_entered_again_hears_a_message_whose_side_path_is_under_way) {
    story_begin("start > sub:part(rejectScope=open) { start:in > a > end:out } > c > end\n"
                "boundary:ask(on=part message=ask interrupting=false) > answer > end:answered\n"
                "boundary:late(on=part timer=PT1H interrupting=false) > chase > end:chased",
                NULL);
    must(fire("ask"));
    must(fire("late"));
    must(approve("a"));
    must(reject("c"));
    expect_text(waits(), "ask");
}
