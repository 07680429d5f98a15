/* An admin's move. */
#include "tests/engine/story/story.h"

TestSuite(move, .fini = story_end);

static void begin_in_fork(void) {
    story_begin("process p(rejectTo=any); start > apply > parallel:fork > a, b1; b1 > b2\n"
                "a, b2 > parallel:join > boss > end",
                NULL);
    must(approve("apply"));
}

Test(move, countersign_moves_as_a_whole) {
    story_begin("start > apply > sign(each=signers onReject=group) > boss > end",
                "{'signers': ['li', 'wang', 'zhao']}");
    must(approve("apply sign:li"));
    Number group = task_of("sign:wang")->execution;
    Command command = {.kind = COMMAND_MOVE, .move.to = words("boss")};
    command.move.executions = words(arena_printf(story.arena, "trial-%d.2", group));
    expect_text(as_admin(command), "move_invalid");
    command.move.executions =
        words(arena_printf(story.arena, "trial-%d.2 trial-%d.3", group, group));
    must(as_admin(command));
    expect_open("boss");
    cr_assert_eq(story.sandbox->instance->root->children.count, 1);
    expect_text(targets("boss"), "apply");
}

Test(move, that_starves_a_join_or_doubles_a_token_is_refused) {
    begin_in_fork();
    expect_text(move("a", "boss"), "move_unsafe");
    expect_text(move("a", "b2"), "move_unsafe");
    expect_text(move("a", "apply"), "move_unsafe");
    expect_open("a b1");
}

Test(move, gathers_and_spreads_branches) {
    begin_in_fork();
    must(approve("a"));
    must(move("join b1", "boss"));
    expect_open("boss");
    must(move("boss", "a b2"));
    must(approve("a b2"));
    expect_open("boss#2");
}

Test(move, to_a_join_waits_for_the_rest) {
    begin_in_fork();
    must(move("b1", "join"));
    expect_text(at_joins(), "b2_join");
    must(approve("a"));
    expect_open("boss");
}

Test(move, hides_targets_that_only_some_moved_tokens_came_from) {
    begin_in_fork();
    must(approve("b1"));
    must(move("a b2", "boss"));
    expect_text(targets("boss"), "apply");
}

Test(move, forced_is_a_barrier) {
    begin_in_fork();
    must(as_admin((Command){.kind = COMMAND_MOVE,
                            .move.from = words("a"),
                            .move.to = words("boss"),
                            .move.is_forced = true}));
    expect_text(targets("boss"), "(moved)");
    expect_text(targets("b1"), "(moved)");
}

Test(move, enters_and_leaves_a_sub_process) {
    story_begin("start > apply > sub:part { start:in > a > b > end:out } > c > end\n"
                "boundary:late(on=part timer=PT1H) > end",
                NULL);
    must(move("apply", "b"));
    expect_text(waits(), "late");
    must(move("b", "c"));
    expect_text(waits(), "");
    expect_open("c");
}

Test(move, names_what_is_wrong) {
    begin_in_fork();
    expect_text(move("boss", "a"), "move_source_not_active");
    expect_text(move("a", "nowhere"), "move_invalid");
    expect_text(give((Command){.kind = COMMAND_MOVE,
                               .actor.user = "a",
                               .move.from = words("a"),
                               .move.to = words("join")}),
                "forbidden");
}

Test(move, into_a_loop_whose_only_way_out_has_been_used_is_unsafe) {
    story_begin("start > a > b > a; eventSub:timeout { start:late(timer=PT1H) > tidy > end }",
                NULL);
    must(fire("late"));
    expect_text(move("timeout", "a"), "move_unsafe");
}

Test(move, must_not_starve_a_join_on_a_side_path_that_runs_twice) {
    story_begin(
        "start > a > end; boundary:ask(on=a message=ask interrupting=false) > parallel:fork\n"
        "fork > x, y; x, y > parallel:join > end:answered",
        NULL);
    must(fire("ask"));
    must(fire("ask"));
    expect_text(move("x", "answered"), "move_unsafe");
}

Test(move, other_branch_may_go_back_only_where_that_is_still_safe) {
    story_begin("start > parallel:fork > a, b1; b1 > b2 > end:one; a > a2 > end:two", NULL);
    must(approve("b1"));
    must(move("a", "a2"));
    expect_text(targets("b2"), "b1");
    must(approve("b2"));
    must(move("a2", "b1"));
    expect_text(take_back("b2"), "cannot_take_back");
}

Test(move, onto_an_inclusive_join_is_not_undone_with_another_branch) {
    story_begin("start > parallel:fork > a, c; a > exclusive:way; way -[${false}]> p, q\n"
                "way -[default]> a2 > end:one; p, q > inclusive:join > last > end; c > end:two",
                NULL);
    must(approve("a"));
    must(move("c", "join"));
    expect_text(take_back("a"), "cannot_take_back");
    expect_open("a2 last");
}
