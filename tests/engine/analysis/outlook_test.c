#include "engine/analysis/outlook/outlook.h"

#include <criterion/criterion.h>

#include "tests/support/model_sketch.h"

static Arena *arena;
static const Process *process;
static Outlook *outlook;

static void given(const char *sketch) {
    arena = arena ? arena : arena_new();
    process = sketch_to_process(arena, sketch);
    outlook = outlook_new(arena, process);
}

static void end(void) {
    arena_free(arena);
}

TestSuite(outlook, .fini = end);

static const Node *node(const char *id) {
    return process_find_node(process, id);
}

/* Nearest first: "a" is always offered, "a?obstacle" sometimes and "a!obstacle" never. */
static const char *table_of(const char *task) {
    List rows = {0};
    LIST_EACH (const Prospect, prospect, outlook_of_task(outlook, node(task))->prospects) {
        const char *mark = prospect->offered == OFFERED_NEVER ? "!" : "?";
        list_append(arena, &rows,
                    prospect->offered == OFFERED_ALWAYS
                        ? prospect->target->id
                        : arena_printf(arena, "%s%s%s", prospect->target->id, mark,
                                       obstacle_code(prospect->obstacle)));
    }
    return strings_join(arena, rows, " ");
}

#define EXPECT_TABLE(task, expected)                                                               \
    cr_expect_str_eq(table_of(task), expected, "%s has %s", task, table_of(task))

static void given_block(const char *policy) {
    arena = arena ? arena : arena_new();
    given(arena_printf(arena,
                       "start > apply > parallel:fork(rejectScope=%s) > legal, fin1;"
                       "fin1 > fin2(rejectTo=any); legal, fin2 > parallel:join > boss > end",
                       policy));
}

Test(outlook, previous_skips_a_finished_block) {
    given_block("both");
    EXPECT_TABLE("boss", "legal!kind_not_chosen fin2!kind_not_chosen fin1!kind_not_chosen apply"
                         " start!initiators_task");
    Prospect legal = outlook_of_pair(outlook, node("boss"), node("legal"));
    cr_expect_eq(legal.as_candidate, OFFERED_ALWAYS);
    cr_expect_eq(legal.certain_kinds, REJECT_PREDECESSOR | REJECT_ANY);
    cr_expect_eq(outlook_of_pair(outlook, node("fin2"), node("legal")).obstacle,
                 OBSTACLE_SIBLING_BRANCH);
    cr_expect_eq(outlook_of_pair(outlook, node("fin2"), node("boss")).obstacle,
                 OBSTACLE_NOT_UPSTREAM);
}

Test(outlook, a_fork_keeps_its_branches_in_or_together) {
    given_block("branch");
    EXPECT_TABLE("fin2", "fin1 apply!leaves_branch start!leaves_branch");
    cr_expect_eq(outlook_possible_kinds(outlook, node("fin1")), 0);
    given_block("whole");
    EXPECT_TABLE("fin2", "fin1!inside_fork apply start!initiators_task");
    cr_expect(outlook_certain_kinds(outlook, node("fin2")) & REJECT_PREVIOUS);
}

Test(outlook, after_a_choice_no_step_is_certain_but_some_step_is) {
    given("start > apply > exclusive:size > x, y > exclusive:merge > c > end");
    EXPECT_TABLE("c", "x?not_upstream y?not_upstream apply!kind_not_chosen start!initiators_task");
    cr_expect_eq(outlook_certain_kinds(outlook, node("c")),
                 REJECT_PREVIOUS | REJECT_PREDECESSOR | REJECT_INITIATOR | REJECT_ANY);
}

Test(outlook, a_barrier_hides_all_before_it) {
    given("start > apply > pay(barrier) > check > file(rejectTo=any) > end");
    EXPECT_TABLE("file", "check pay!barrier apply!barrier start!barrier");
    cr_expect_eq(outlook_of_pair(outlook, node("file"), node("apply")).obstacle_node, node("pay"));
    cr_expect_eq(outlook_possible_kinds(outlook, node("check")), 0);
    EXPECT_TABLE("pay", "apply start!initiators_task");
}

Test(outlook, a_barrier_in_the_next_branch_may_or_may_not_hold_yet) {
    given("start > apply > parallel:fork > pay(barrier), a; a > b(rejectTo=any);"
          "pay, b > parallel:join > end");
    EXPECT_TABLE("b", "a apply?barrier start!initiators_task");
    cr_expect_eq(outlook_certain_kinds(outlook, node("a")), 0);
}

Test(outlook, a_barrier_later_in_a_loop_does_not_count) {
    given("start > apply > a > pay(barrier) > exclusive:again > apply, end");
    cr_expect_eq(outlook_of_pair(outlook, node("a"), node("apply")).offered, OFFERED_ALWAYS);
}

Test(outlook, a_long_row_with_a_loop_and_a_barrier_is_judged_like_a_short_one) {
    enum {
        LENGTH = 300,
        LOOP_FIRST = 100,
        LOOP_LAST = 140,
        BARRIER_AFTER = 200,
    };
    arena = arena_new();
    GString *sketch = g_string_append(arena_string_buffer(arena), "start");
    for (int i = 0; i < LENGTH; i++) {
        g_string_append_printf(sketch, " > t%d", i);
        g_string_append(sketch, i == LOOP_LAST ? " > exclusive:again" : "");
        g_string_append(sketch, i == BARRIER_AFTER ? " > service:pay(barrier=true)" : "");
    }
    g_string_append_printf(sketch, " > end; again -[${more}]> t%d", LOOP_FIRST);
    given(sketch->str);

    for (int source = 0; source < LENGTH; source += 7) {
        for (int target = 0; target < LENGTH; target += 3) {
            bool is_barred = target <= BARRIER_AFTER && source > BARRIER_AFTER;
            bool is_in_loop = source >= LOOP_FIRST && target <= LOOP_LAST;
            Availability expected = target < source && !is_barred   ? OFFERED_ALWAYS
                                    : target > source && is_in_loop ? OFFERED_SOMETIMES
                                                                    : OFFERED_NEVER;
            Prospect prospect = outlook_of_pair(outlook, node(arena_printf(arena, "t%d", source)),
                                                node(arena_printf(arena, "t%d", target)));
            cr_assert_eq(prospect.as_candidate, expected, "t%d to t%d", source, target);
        }
    }
}

Test(outlook, a_countersign_right_after_the_start_returns_to_it) {
    given("start > sign(each=signers onReject=vote) > end");
    EXPECT_TABLE("sign", "start");
    given("start > manager > sign(each=signers onReject=vote) > end");
    cr_expect(outlook_certain_kinds(outlook, node("sign")) & REJECT_INITIATOR);
}

Test(outlook, a_step_that_can_pass_itself_is_not_always_there) {
    given("start > apply > a(onSelf=pass) > b > end");
    EXPECT_TABLE("b", "a?passed_itself apply?not_always_nearest start!initiators_task");
    cr_expect(outlook_certain_kinds(outlook, node("b")) & REJECT_PREVIOUS);
}

Test(outlook, a_closed_sub_process_is_neither_left_nor_entered) {
    given("start > apply > sub:s { start:in > a > end:out } > b > end");
    EXPECT_TABLE("a", "apply!closed_scope start!closed_scope");
    EXPECT_TABLE("b", "a!closed_scope apply start!initiators_task");
    given("start > apply > sub:s(rejectScope=open) { start:in > a > end:out } > b > end");
    EXPECT_TABLE("b", "a apply!kind_not_chosen start!initiators_task");
}

Test(outlook, a_side_path_stays_within_itself) {
    given("start > apply > a > end; boundary:late(on=a timer=PT1H interrupting=false) > chase");
    cr_expect_eq(outlook_possible_kinds(outlook, node("chase")), 0);
    cr_expect_eq(outlook_of_pair(outlook, node("chase"), node("apply")).obstacle,
                 OBSTACLE_SIDE_PATH);
}

Test(outlook, every_obstacle_is_told_with_no_place_left_unfilled) {
    given("start > a > end");
    for (Obstacle obstacle = OBSTACLE_NOT_UPSTREAM; obstacle <= OBSTACLE_NOT_ALWAYS_NEAREST;
         obstacle++) {
        Text text = obstacle_text(arena, obstacle, node("a"));
        cr_expect(!strchr(text.english, '{') && !strchr(text.chinese, '{'), "%s", text.english);
    }
}

Test(outlook, a_finished_sub_process_with_a_handler_is_undone_whole) {
    given("start > a > sub:trip(rejectScope=open) { start:in > book > end:out } > b(rejectTo=any)"
          " > end; service:release(topic=release undoes=trip)");
    cr_expect_eq(outlook_of_pair(outlook, node("b"), node("a")).offered, OFFERED_ALWAYS);
    Prospect book = outlook_of_pair(outlook, node("b"), node("book"));
    cr_expect_eq(book.offered, OFFERED_NEVER);
    cr_expect_eq(book.obstacle, OBSTACLE_FINISHED_SCOPE);
}

Test(outlook, a_compensation_event_may_bar_the_way) {
    given("start > service:book(topic=book) > a > throw:undo(compensate) > b > c(rejectTo=any)"
          " > end; service:release(topic=release undoes=book)");
    EXPECT_TABLE("c", "b a?barrier start?barrier");
}
