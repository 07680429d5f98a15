/* Recall and take-back. */
#include "tests/engine/story/story.h"

TestSuite(recall, .fini = story_end);

Test(recall, gathers_every_branch_whatever_its_policy) {
    story_begin("start > parallel:fork(rejectScope=branch) > a, b; a, b > parallel:join > c > end",
                NULL);
    must(approve("a"));
    expect_text(give((Command){.kind = COMMAND_RECALL, .actor.user = "b"}), "not_initiator");
    must(as_initiator(COMMAND_RECALL));
    expect_open("start#2");
    expect_text(task_of("b")->end_reason, "recall");
    expect_text(as_initiator(COMMAND_RECALL), "cannot_recall");
    must(approve("start a b"));
    must(reject("c"));
    expect_open("start#3");
}

Test(recall, stops_at_a_barrier_and_where_it_is_switched_off) {
    story_begin("start > apply > pay(barrier disable=recall) > a > end", NULL);
    must(approve("apply"));
    expect_text(as_initiator(COMMAND_RECALL), "action_disabled");
    must(approve("pay"));
    expect_text(as_initiator(COMMAND_RECALL), "cannot_recall");
}

Test(recall, take_back_works_until_somebody_after_has_acted) {
    story_begin("start > apply > a > b > c > end", NULL);
    must(approve("apply a"));
    must(take_back("a"));
    expect_open("a#2");
    expect_text(status(), "in-review");
    must(approve("a b"));
    expect_text(take_back("a"), "too_late_to_take_back");
    must(reject("c"));
    expect_text(take_back("a"), "too_late_to_take_back");
    expect_open("b#3");
}

Test(recall, take_back_leaves_the_other_signers_approvals) {
    story_begin("start > apply > sign(each=signers onReject=group) > boss > end",
                "{'signers': ['li', 'wang']}");
    must(approve("apply sign:li sign:wang"));
    must(take_back("sign:li"));
    expect_open("sign:li#2");
    must(approve("sign:li"));
    must(reject("boss"));
    expect_open("sign:li#3 sign:wang#3");
}

Test(recall, take_back_does_not_wipe_out_a_later_no_or_withdrawal) {
    const char *policies[] = {"withdraw", "vote passCondition=${nrOfApproved > 1}"};
    for (size_t i = 0; i < G_N_ELEMENTS(policies); i++) {
        g_autofree char *sketch =
            g_strdup_printf("start > sign(each=signers onReject=%s) > end", policies[i]);
        story_end();
        story_begin(sketch, "{'signers': ['li', 'wang', 'zhao']}");
        must(approve("sign:li"));
        must(reject("sign:wang"));
        must(take_back("sign:li"));
        expect_open("sign:li#2 sign:zhao#2");
        cr_assert_eq(task_of("sign:wang")->decision, i ? DECISION_REJECTED : DECISION_WITHDRAWN);
        must(approve("sign:li sign:zhao"));
        expect_text(status(), "completed");
    }
}

static const char *add_signer(const char *task, const char *user, SignerPosition position) {
    return on_task(
        task, (Command){.kind = COMMAND_ADD_SIGNER, .people = words(user), .position = position});
}

static const char *delegate(const char *task, const char *user) {
    return on_task(task, (Command){.kind = COMMAND_DELEGATE, .people = words(user)});
}

static void add_people(const char *users) {
    LIST_EACH (const char, user, words(users)) {
        add_person(user, NULL);
    }
}

#define FOUR_SIGNERS "{'signers': ['li', 'wang', 'zhao', 'qian']}"

Test(recall, take_back_at_an_open_step_touches_nobody_else) {
    story_begin("start > sign(each=signers onReject=vote timeLimit=PT9H) > end\n"
                "boundary:late(on=sign timer=PT20H) > end",
                FOUR_SIGNERS);
    add_people("sun zhou");
    must(reject("sign:qian"));
    must(approve("sign:li"));
    must(add_signer("sign:wang", "sun", SIGNER_BEFORE));
    must(delegate("sign:zhao", "zhou"));
    const Task *delegated = task_of("sign:zhou");
    story.sandbox->world.now_ms += HOUR_MS;
    must(take_back("sign:li"));
    expect_open("sign:li#2 sign:sun#2 sign:wang#2(paused) sign:zhou#2");
    expect_text(events("TASK_CREATED TASK_CANCELLED JOB_CANCELED"), "TASK_CREATED:sign");
    cr_assert_eq(task_of("sign:zhou")->number, delegated->number);
    cr_assert_eq(task_of("sign:li")->due_at_ms, delegated->due_at_ms);
    must(on_task("sign:zhou", (Command){.kind = COMMAND_RESOLVE}));
    must(approve("sign:sun sign:wang sign:zhao sign:li"));
    expect_open("start#2");
}

Test(recall, take_back_of_the_deciding_vote_restores_the_others_as_they_were) {
    story_begin("start > sign(each=signers onReject=group until=${nrOfApproved > 0}) > boss > end",
                FOUR_SIGNERS);
    add_people("sun zhou");
    must(add_signer("sign:wang", "sun", SIGNER_BEFORE));
    must(delegate("sign:zhao", "zhou"));
    must(approve("sign:li"));
    must(take_back("sign:li"));
    expect_open("sign:li#2 sign:qian#2 sign:sun#2 sign:wang#2(paused) sign:zhou#2");
    expect_text(task_of("sign:zhou")->owner, "zhao");
    must(approve("sign:sun"));
    expect_open("sign:li#2 sign:qian#2 sign:wang#2 sign:zhou#2");
}

Test(recall, take_back_keeps_the_signer_added_after_oneself) {
    story_begin("start > a > end", NULL);
    add_people("sun");
    must(add_signer("a", "sun", SIGNER_AFTER));
    must(approve("a:a"));
    must(take_back("a:a"));
    expect_open("a#2 a:sun#2(paused)");
    must(approve("a:a"));
    expect_open("a:sun#2");
}

Test(recall, take_back_keeps_the_order_around_a_signer_added_before) {
    story_begin("start > a > b > end", NULL);
    add_people("sun");
    must(add_signer("a", "sun", SIGNER_BEFORE));
    must(approve("a:sun"));
    must(take_back("a:sun"));
    expect_open("a#2(paused) a:sun#2");
    must(approve("a:sun a:a"));
    expect_text(take_back("a:sun"), "too_late_to_take_back");
    must(take_back("a:a"));
    expect_open("a#3");
    cr_assert_eq(task_of("a:sun")->decision, DECISION_CARRIED);
}

Test(recall, take_back_leaves_others_their_votes_and_their_own_take_back) {
    story_begin("start > sign(each=signers onReject=group) > boss > end",
                "{'signers': ['li', 'wang']}");
    must(approve("sign:li"));
    Command by_li = {
        .kind = COMMAND_TAKE_BACK, .actor.user = "li", .task = task_of("sign:li")->number};
    must(approve_with("sign:wang", "{'note': 'fine'}"));
    must(take_back("sign:wang"));
    expect_open("sign:wang#2");
    must(give(by_li));
    expect_open("sign:li#3 sign:wang#3");
    expect_text(give(by_li), "too_late_to_take_back");
}

Test(recall, take_back_does_not_cancel_a_turn_that_has_begun) {
    story_begin("start > sign(each=signers sequential onReject=group) > end", FOUR_SIGNERS);
    add_people("sun");
    must(approve("sign:li"));
    must(add_signer("sign:wang", "sun", SIGNER_BEFORE));
    expect_text(take_back("sign:li"), "too_late_to_take_back");
}

Test(recall, take_back_leaves_approvals_that_wait_to_be_carried) {
    story_begin(
        "start > apply > a > b > c(recheck=none) > d(rejectTo=initiator resume=carry) > end", NULL);
    must(approve("apply a b c"));
    must(reject("d"));
    must(approve_with("apply", "{'amount': 1}"));
    must(approve("a"));
    must(take_back("a"));
    must(approve("a b"));
    expect_open("d#2");
}

Test(recall, take_back_in_a_sequence_respects_the_order) {
    story_begin("start > apply > sign(each=signers sequential onReject=group) > end",
                "{'signers': ['li', 'wang', 'zhao']}");
    must(approve("apply sign:li sign:wang"));
    expect_text(take_back("sign:li"), "too_late_to_take_back");
    must(take_back("sign:wang"));
    expect_open("sign:wang#2");
}

Test(recall, take_back_in_one_element_behaves_alike_each_time) {
    story_begin(
        "start > sub:all(each=items as=item) { start:in > a(assignee=${item}) > exclusive:way\n"
        "way -[${to == 'x'}]> x > end:out; way -[default]> y > out } > end",
        "{'items': ['li', 'wang']}");
    must(approve_with("a:li", "{'to': 'x'}"));
    must(take_back("a:li"));
    must(approve_with("a:li", "{'to': 'y'}"));
    expect_open("a:wang y");
    must(take_back("a:li"));
    must(approve_with("a:li", "{'to': 'x'}"));
    expect_open("a:wang x#2");
}
