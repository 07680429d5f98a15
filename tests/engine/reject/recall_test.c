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
        expect_text(take_back("sign:li"), "too_late_to_take_back");
    }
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
