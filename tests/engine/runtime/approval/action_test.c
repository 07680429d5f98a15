/* What an approver can do besides approving, each also followed by a reject. */
#include "tests/engine/story/story.h"

TestSuite(action, .fini = story_end);

static void begin(const char *step) {
    g_autofree char *sketch = g_strdup_printf("start > apply > %s > boss > end", step);
    story_model(sketch);
    LIST_EACH (const char, id, words("li wang zhao sun")) {
        add_person(id, NULL)->groups = words("team");
    }
    must(story_start("{'signers': ['li', 'wang']}"));
    must(approve("apply"));
}

static const char *name_people(const char *task, CommandKind kind, const char *people) {
    return on_task(task, (Command){.kind = kind, .people = words(people)});
}

static const char *add_signer(const char *task, const char *people, SignerPosition position) {
    return on_task(
        task, (Command){.kind = COMMAND_ADD_SIGNER, .people = words(people), .position = position});
}

static const char *by(const char *user, CommandKind kind) {
    return on_task("a", (Command){.kind = kind, .actor = sandbox_actor(story.sandbox, user)});
}

Test(action, claim_release_and_return_to_whoever_finished) {
    begin("a(candidateGroups=team)");
    expect_text(by("stranger", COMMAND_CLAIM), "not_your_task");
    must(by("li", COMMAND_CLAIM));
    expect_text(by("wang", COMMAND_APPROVE), "task_claimed");
    must(by("li", COMMAND_RELEASE));
    must(by("wang", COMMAND_APPROVE));
    expect_text(by("li", COMMAND_APPROVE), "task_closed");
    expect_text(by("stranger", COMMAND_APPROVE), "not_your_task");
    must(reject("boss"));
    expect_open("a:wang#2");
}

Test(action, admin_reassigns_but_does_not_approve_for_others) {
    begin("a");
    expect_text(as_admin((Command){.kind = COMMAND_APPROVE, .task = task_of("a")->number}),
                "not_your_task");
    must(as_admin(
        (Command){.kind = COMMAND_REASSIGN, .task = task_of("a")->number, .people = words("li")}));
    expect_open("a:li");
}

Test(action, refuse_ends_the_request_for_good) {
    begin("a(each=signers onReject=group)");
    must(on_task("a:li", (Command){.kind = COMMAND_REFUSE}));
    expect_text(status(), "refused");
    cr_assert_eq(round_of("a", 1)->decision, DECISION_REFUSED);
    expect_text(reject("a:wang"), "task_closed");
}

Test(action, cancel_closes_every_round) {
    begin("a");
    must(as_initiator(COMMAND_CANCEL));
    cr_assert_eq(round_of("a", 1)->decision, DECISION_CANCELLED);
    expect_text(reject("a"), "task_closed");
    expect_text(as_initiator(COMMAND_CANCEL), "instance_ended");
}

Test(action, transfer_moves_the_seat) {
    begin("a(each=signers onReject=group)");
    expect_text(name_people("a:li", COMMAND_TRANSFER, "wang"), "second_seat");
    expect_text(name_people("a:li", COMMAND_TRANSFER, "nobody"), "person_unknown");
    must(name_people("a:li", COMMAND_TRANSFER, "zhao"));
    must(approve("a:wang a:zhao"));
    must(reject("boss"));
    expect_open("a:wang#2 a:zhao#2");
}

Test(action, delegate_hands_it_back) {
    begin("a");
    must(name_people("a", COMMAND_DELEGATE, "li"));
    expect_text(by("li", COMMAND_APPROVE), "task_delegated");
    expect_text(by("a", COMMAND_REJECT), "task_delegated");
    must(by("li", COMMAND_RESOLVE));
    must(approve("a"));
    must(reject("boss"));
    expect_open("a#2");
}

Test(action, a_delegate_passes_it_on_and_it_returns_to_the_owner) {
    begin("a");
    must(name_people("a", COMMAND_DELEGATE, "li"));
    expect_text(name_people("a:li", COMMAND_TRANSFER, "sun"), "task_delegated");
    must(name_people("a:li", COMMAND_DELEGATE, "sun"));
    expect_text(by("sun", COMMAND_APPROVE), "task_delegated");
    must(by("sun", COMMAND_RESOLVE));
    must(approve("a"));
}

Test(action, signer_before_goes_first) {
    begin("a");
    must(add_signer("a", "li", SIGNER_BEFORE));
    expect_open("a(paused) a:li");
    expect_text(approve("a:a"), "task_paused");
    must(add_signer("a:li", "wang", SIGNER_AFTER));
    must(approve("a:li"));
    expect_open("a(paused) a:wang");
    must(approve("a:wang a:a"));
    must(reject("boss"));
    expect_open("a#2");
}

Test(action, signer_after_is_heard_though_one_approval_would_do) {
    begin("a(each=signers onReject=group until=${nrOfApproved >= 1})");
    must(add_signer("a:li", "zhao", SIGNER_AFTER));
    must(approve("a:li"));
    expect_open("a:wang a:zhao");
    must(reject("a:zhao"));
    expect_open("apply#2");
}

Test(action, signer_beside_counts_and_stays_in_the_snapshot) {
    begin("a(each=signers sequential onReject=group)");
    must(add_signer("a:li", "zhao", SIGNER_BESIDE));
    must(approve("a:li"));
    expect_open("a:zhao");
    must(approve("a:zhao a:wang"));
    must(reject("boss"));
    expect_text(joined(round_of("a", 2)->snapshot), "li zhao wang");
}

Test(action, removing_a_signer_wakes_the_adder) {
    begin("a(each=signers onReject=group)");
    must(add_signer("a:li", "zhao sun", SIGNER_BEFORE));
    expect_text(name_people("a:li", COMMAND_REMOVE_SIGNER, "wang"), "signer_not_removable");
    must(name_people("a:li", COMMAND_REMOVE_SIGNER, "zhao"));
    must(name_people("a:li", COMMAND_REMOVE_SIGNER, "sun"));
    expect_open("a:li a:wang");
    must(approve("a:li a:wang"));
    must(reject("boss"));
    expect_open("a:li#2 a:wang#2");
}

Test(action, copy_comment_and_urge_leave_the_way_back_open) {
    begin("a(copyTo=sun)");
    expect_text(events("COPIED"), "COPIED:sun");
    must(name_people("a", COMMAND_COPY, "li wang"));
    expect_text(events("COPIED"), "COPIED:li COPIED:wang");
    must(as_initiator(COMMAND_COMMENT));
    must(as_initiator(COMMAND_URGE));
    expect_text(events("TASK_REMINDED"), "TASK_REMINDED:a");
    expect_text(as_initiator(COMMAND_URGE), "urged_lately");
    story.sandbox->world.now_ms += HOUR_MS;
    must(as_initiator(COMMAND_URGE));
    must(reject("a"));
    expect_open("apply#2");
}

Test(action, copy_step_sends_its_copies_and_does_not_wait) {
    begin("a > manual:tell(copyTo=sun,li) > b");
    expect_text(events("COPIED"), "");
    must(approve("a"));
    expect_text(events("COPIED"), "COPIED:sun COPIED:li");
    expect_open("b");
    must(reject("b"));
    expect_open("a#2");
}

Test(action, copy_step_finds_its_readers_by_a_rule) {
    begin(
        "a > manual:up(copyTo='' approvers=manager) > manual:stray(approvers=people approverValue=li)"
        " > manual:more(copyTo=sun approvers=people approverValue=sun,wang) > b");
    add_person("boss", NULL);
    add_person("alice", "boss");
    must(approve("a"));
    expect_text(events("COPIED"), "COPIED:boss COPIED:sun COPIED:wang");
}

Test(action, designer_switches_actions_off) {
    begin("a(disable=refuse,transfer,addSigner,batch,urge,cancel)");
    Error error = {.arena = story.arena};
    const World *world = &story.sandbox->world;
    Instance *instance = sandbox_load(story.sandbox, &error);
    const Json *on_own =
        view_actions(story.arena, world, instance, task_of("a")->number, &(Actor){.user = "a"});
    expect_text(joined(json_strings(story.arena, on_own)), "approve reject delegate");
    const Json *on_request =
        view_actions(story.arena, world, instance, 0, &(Actor){.user = "alice"});
    expect_text(joined(json_strings(story.arena, on_request)), "recall copy comment attach");
    expect_text(on_task("a", (Command){.kind = COMMAND_APPROVE, .approve.is_batch = true}),
                "action_disabled");
}

Test(action, one_that_needs_a_person_is_refused_without) {
    story_begin("start > boss > end", NULL);
    const CommandKind kinds[] = {COMMAND_TRANSFER, COMMAND_DELEGATE, COMMAND_ADD_SIGNER,
                                 COMMAND_COPY};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        expect_text(on_task("boss", (Command){.kind = kinds[i], .comment = "Yours"}),
                    "person_missing");
    }
    expect_open("boss");
}
