#include "engine/analysis/soundness/soundness.h"

#include <criterion/criterion.h>

#include "tests/support/model_sketch.h"

static Arena *arena;

static void begin(void) {
    arena = arena_new();
}

static void end(void) {
    arena_free(arena);
}

TestSuite(soundness, .init = begin, .fini = end);

static const Process *find_called(void *model, const char *key) {
    return model_find_process(model, key);
}

static Soundness check(const char *sketch) {
    const Model *model = sketch_to_model(arena, sketch);
    const Process *process = list_first(model->processes);
    CalledProcesses called = {find_called, (void *)model};
    return soundness_of_scope(arena, &process->scope, &called);
}

#define EXPECT_VERDICT(expected, sketch)                                                           \
    cr_expect_eq(check(sketch).verdict, expected, "verdict %d for %s", check(sketch).verdict,      \
                 sketch)

Test(soundness, a_choice_into_a_parallel_join_names_the_empty_flow_and_the_run) {
    Soundness result = check("start > exclusive:x > a, b > parallel:join > end");
    cr_assert_eq(result.verdict, VERDICT_JOIN_DEADLOCK);
    cr_expect_str_eq(result.node->id, "join");
    cr_expect_str_eq(result.flow->id, "b_join");
    cr_expect_str_eq(strings_join(arena, result.trace, " "), "start start_x x x_a a a_join");
}

Test(soundness, a_fork_into_a_merge_doubles_the_token_right_after_it) {
    Soundness result = check("start > parallel:fork > a, b > exclusive:merge > c > d > end");
    cr_assert_eq(result.verdict, VERDICT_TOKEN_DUPLICATE);
    cr_expect_str_eq(result.node->id, "c");
    cr_expect_str_eq(result.flow->id, "merge_c");
}

Test(soundness, branches_may_wait_for_each_other_without_being_nested) {
    EXPECT_VERDICT(VERDICT_SOUND, "start > parallel:f > a, b; a > parallel:g > c, parallel:j;"
                                  "b > j > d; c, d > parallel:k > end");
}

Test(soundness, a_drawn_no_needs_a_terminate_end_inside_a_parallel_block) {
    const char *block = "start > parallel:fork > a, b; a > exclusive:ok > parallel:join > end;"
                        "b > join; ok > ";
    EXPECT_VERDICT(VERDICT_JOIN_DEADLOCK, arena_printf(arena, "%s end:no", block));
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, "%s end:no(terminate)", block));
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, "%s tell > end:no(terminate)", block));
}

Test(soundness, a_task_with_two_exits_forks_and_one_with_two_entries_does_not_join) {
    EXPECT_VERDICT(VERDICT_SOUND, "start > apply > a, b > parallel:join > end");
    EXPECT_VERDICT(VERDICT_SOUND, "start > apply > a, b > end");
    EXPECT_VERDICT(VERDICT_TOKEN_DUPLICATE, "start > apply > a, b > boss");
}

Test(soundness, optional_branches_need_an_inclusive_join) {
    const char *split = "start > inclusive:split; split -[${a}]> a; split -[${b}]> b; a, b >";
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, "%s inclusive:join > end", split));
    EXPECT_VERDICT(VERDICT_JOIN_DEADLOCK, arena_printf(arena, "%s parallel:join > end", split));
    EXPECT_VERDICT(VERDICT_TOKEN_DUPLICATE, arena_printf(arena, "%s exclusive:join > end", split));
}

Test(soundness, a_loop_needs_some_way_out) {
    EXPECT_VERDICT(VERDICT_NO_EXIT, "start > a > b > a");
    EXPECT_VERDICT(VERDICT_SOUND, "start > a > exclusive:x > a, end(terminate)");
    EXPECT_VERDICT(VERDICT_SOUND, "start > parallel:f > a, c; a > b > a; c > end(terminate)");
    EXPECT_VERDICT(VERDICT_SOUND, "start > a > b > a; eventSub:stop { start:s(message=m) > c }");
}

Test(soundness, an_interrupting_event_takes_the_token_from_its_branch) {
    const char *block = "start > parallel:fork > a, b; a > exclusive:m > parallel:join > end;"
                        "b > join; boundary:late(on=a timer=PT1H) >";
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, "%s m", block));
    EXPECT_VERDICT(VERDICT_JOIN_DEADLOCK, arena_printf(arena, "%s end", block));
}

Test(soundness, a_reminder_may_repeat_only_on_a_path_of_its_own) {
    const char *pattern = "start > exclusive:x > a, b > end; boundary:r(on=a interrupting=false";
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, "%s cycle=R3/PT1H) > c > end", pattern));
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, "%s timer=PT1H) > b", pattern));
    EXPECT_VERDICT(VERDICT_TOKEN_DUPLICATE, arena_printf(arena, "%s message=m) > b", pattern));
}

Test(soundness, an_error_event_fires_only_if_the_called_model_can_raise_it) {
    const char *caller = "start > parallel:f > call:c(calls=child), b > parallel:j > end;"
                         "boundary:e(on=c error=BAD) > end:failed\n";
    EXPECT_VERDICT(VERDICT_JOIN_DEADLOCK, caller);
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, "%sprocess child\nstart > a > end", caller));
    EXPECT_VERDICT(VERDICT_JOIN_DEADLOCK,
                   arena_printf(arena, "%sprocess child\nstart > a > end(error=BAD)", caller));
}

/* `branch` has # for the branch's number, and leads from `fork` to `join`. */
static const char *wide_block(const char *fork, const char *join, const char *branch) {
    GString *sketch = arena_string_buffer(arena);
    g_string_printf(sketch, "start > %s:fork; %s:join > end; end:no(terminate)\n", fork, join);
    for (int i = 0; i < 30; i++) {
        GString *copy = arena_string_buffer(arena);
        g_string_replace(g_string_assign(copy, branch), "#", arena_printf(arena, "%d", i), 0);
        g_string_append_printf(sketch, "fork -[${go%d}]> %s\n", i, copy->str);
    }
    return sketch->str;
}

Test(soundness, thirty_branches_of_any_usual_shape_are_decided) {
    const char *const branches[] = {
        "a# > b# > c# > join",
        "a# > b# > exclusive:x# > c# > exclusive:y# > join; x# > a#; y# > b#",
        "exclusive:x# > a# > exclusive:y# > b# > c# > join; x# > b#; y# > c#",
        "a# > exclusive:x# > join; x# > no",
        "a# > exclusive:x# > b# > exclusive:y# > join; x# > c# > no; y# > d# > no",
        "a# > parallel:f# > b#, c# > parallel:j# > exclusive:x# > join, a#",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(branches); i++) {
        EXPECT_VERDICT(VERDICT_SOUND, wide_block("parallel", "parallel", branches[i]));
        EXPECT_VERDICT(VERDICT_SOUND, wide_block("parallel", "inclusive", branches[i]));
        EXPECT_VERDICT(VERDICT_SOUND, wide_block("inclusive", "inclusive", branches[i]));
        EXPECT_VERDICT(VERDICT_JOIN_DEADLOCK, wide_block("inclusive", "parallel", branches[i]));
        EXPECT_VERDICT(VERDICT_TOKEN_DUPLICATE, wide_block("inclusive", "exclusive", branches[i]));
    }
    EXPECT_VERDICT(VERDICT_SOUND, wide_block("inclusive", "inclusive", "exclusive:x# > join, end"));
}

Test(soundness, a_search_that_is_too_large_says_so) {
    const char *tangled = "a# > parallel:f# > b#, c#; b# > parallel:g# > d#, parallel:j#;"
                          "c# > j#; d#, j# > parallel:k# > join";
    EXPECT_VERDICT(VERDICT_SOUND, wide_block("parallel", "parallel", tangled));
    EXPECT_VERDICT(VERDICT_UNDECIDED, wide_block("inclusive", "inclusive", tangled));
}

Test(soundness, a_marking_is_judged_from_where_its_tokens_stand) {
    const Process *process =
        sketch_to_process(arena, "start > parallel:fork > a, b > parallel:join > boss > end");
    Marking marking = {.nodes = list_of_one(arena, process_find_node(process, "a"))};
    cr_expect_eq(soundness_of_marking(arena, &process->scope, marking).verdict,
                 VERDICT_JOIN_DEADLOCK);
    marking.flows = list_of_one(arena, process_find_flow(process, "b_join"));
    cr_expect_eq(soundness_of_marking(arena, &process->scope, marking).verdict, VERDICT_SOUND);
    list_append(arena, &marking.nodes, process_find_node(process, "boss"));
    cr_expect_eq(soundness_of_marking(arena, &process->scope, marking).verdict,
                 VERDICT_TOKEN_DUPLICATE);
}

Test(soundness, an_escalation_ends_a_scope_only_if_its_catcher_interrupts) {
    const char *pattern =
        "start > parallel:f > a, b; a > exclusive:x > parallel:j, end:up(escalation=E);"
        "b > j > end; eventSub:h { start:s(escalation=E %s) > c }";
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, pattern, ""));
    EXPECT_VERDICT(VERDICT_JOIN_DEADLOCK, arena_printf(arena, pattern, "interrupting=false"));
    EXPECT_VERDICT(VERDICT_NO_EXIT, "start > a > b > a; eventSub:h { start:s(escalation=E) > c }");
}

Test(soundness, a_path_from_an_event_sub_process_is_checked_too) {
    const char *pattern = "start > a > b > end; eventSub:h { start:s(message=m %s) > c }\n"
                          "boundary:late(on=h timer=PT1H) > %s";
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, pattern, "", "b"));
    EXPECT_VERDICT(VERDICT_SOUND, arena_printf(arena, pattern, "interrupting=false", "d > end"));
    EXPECT_VERDICT(VERDICT_TOKEN_DUPLICATE,
                   arena_printf(arena, pattern, "interrupting=false", "b"));
    EXPECT_VERDICT(VERDICT_NO_EXIT,
                   "start > a > end; eventSub:h { start:s(error) > end:bad(error=E) }\n"
                   "boundary:late(on=h error) > d > e > d");
}
