/* Whoever said no is asked again. */
#include "tests/engine/story/story.h"

TestSuite(objection, .fini = story_end);

#define SIGNERS "{'signers': ['li', 'wang'], 'who': 'li', 'skips': false}"

/* The step `s` has these attributes, and a reject from it goes to the initiator. */
static void begin(const char *attributes) {
    story_end();
    g_autofree char *sketch =
        g_strdup_printf("start > s(%s rejectTo=initiator resume=choose) > end", attributes);
    story_model(sketch);
    LIST_EACH (const char, user, words("alice li wang zhao sun")) {
        add_person(user, NULL);
    }
    must(story_start(SIGNERS));
}

static void hand(const char *task, CommandKind kind, SignerPosition position) {
    Command command = {.kind = kind, .people = words("sun")};
    if (kind == COMMAND_ADD_SIGNER) {
        command.position = position;
    }
    command.task = task_of(task)->number;
    must(kind == COMMAND_REASSIGN ? as_admin(command) : on_task(task, command));
}

static void says_no(const char *task, const char *resume) {
    must(
        on_task(task, (Command){.kind = COMMAND_REJECT, .comment = "No", .reject.resume = resume}));
}

static Person *person_of(const char *id) {
    LIST_EACH (Person, person, story.sandbox->people) {
        if (string_equals(person->id, id)) {
            return person;
        }
    }
    return NULL;
}

Test(objection, holder_by_transfer_or_reassignment_keeps_the_seat) {
    for (const char *const *policy = PARAMS("snapshot", "recompute", "choose"); *policy; policy++) {
        for (int i = 0; i < 4; i++) {
            const char *resume = i & 1 ? "carry" : "replay";
            CommandKind kind = i & 2 ? COMMAND_TRANSFER : COMMAND_REASSIGN;
            g_autofree char *plain = g_strdup_printf("assignee=li participants=%s", *policy);
            begin(plain);
            hand("s:li", kind, SIGNER_BESIDE);
            for (int round = 2; round <= 3; round++) {
                says_no("s:sun", resume);
                must(approve("start"));
                expect_open(round == 2 ? "s:sun#2" : "s:sun#3");
            }

            g_autofree char *group =
                g_strdup_printf("each=signers onReject=group participants=%s", *policy);
            begin(group);
            must(approve("s:wang"));
            hand("s:li", kind, SIGNER_BESIDE);
            says_no("s:sun", resume);
            must(approve("start"));
            expect_open(i & 1 ? "s:sun#2" : "s:sun#2 s:wang#2");
        }
    }
}

Test(objection, holder_of_a_task_that_no_candidate_had_claimed_keeps_it) {
    for (const char *const *offer = PARAMS("candidateUsers=li,wang", "candidateGroups=team");
         *offer; offer++) {
        begin(*offer);
        person_of("li")->groups = words("team");
        hand("s", COMMAND_REASSIGN, SIGNER_BESIDE);
        for (int round = 2; round <= 3; round++) {
            says_no("s:sun", "replay");
            must(approve("start"));
            expect_open(round == 2 ? "s:sun#2" : "s:sun#3");
        }
    }
}

Test(objection, stand_in_is_asked_though_the_absent_one_is_back) {
    story_model("start > s(assignee=li resume=carry) > end");
    add_person("sun", NULL);
    add_person("li", NULL)->substitute = "sun";
    must(story_start(NULL));
    must(reject("s:sun"));
    person_of("li")->substitute = NULL;
    must(approve("start"));
    expect_open("s:sun#2");
}

Test(objection, added_signer_comes_back_in_their_place) {
    for (const char *const *resume = PARAMS("carry", "replay"); *resume; resume++) {
        begin("assignee=li");
        hand("s:li", COMMAND_ADD_SIGNER, SIGNER_BEFORE);
        says_no("s:sun", *resume);
        must(approve("start"));
        expect_open("s:li#2(paused) s:sun#2");

        begin("each=signers onReject=group");
        hand("s:li", COMMAND_ADD_SIGNER, SIGNER_AFTER);
        must(approve("s:li"));
        says_no("s:sun", *resume);
        must(approve("start"));
        expect_open("s:li#2 s:sun#2(paused) s:wang#2");

        begin("each=signers sequential onReject=group");
        must(approve("s:li"));
        hand("s:wang", COMMAND_ADD_SIGNER, SIGNER_BEFORE);
        says_no("s:sun", *resume);
        must(approve_with("start", "{'amount': 1}"));
        must(approve("s:li"));
        expect_open("s:sun#2");
        must(approve("s:sun s:wang"));
        expect_text(status(), "completed");
    }
}

Test(objection, lasts_over_a_recall_and_ends_with_an_approval) {
    begin("each=signers onReject=group");
    hand("s:li", COMMAND_ADD_SIGNER, SIGNER_BESIDE);
    says_no("s:sun", "carry");
    must(approve("start"));
    must(as_initiator(COMMAND_RECALL));
    must(approve("start s:sun"));
    says_no("s:wang", "replay");
    must(approve("start"));
    expect_open("s:li#4 s:wang#4");
}

Test(objection, straight_back_waits_for_the_rejecter_where_any_one_would_do) {
    begin("each=signers onReject=group until=${nrOfApproved > 0}");
    says_no("s:wang", "carry");
    must(approve("start s:li"));
    expect_open("s:wang#2");

    begin("each=signers onReject=group until=${nrOfApproved > 0}");
    says_no("s:wang", "replay");
    must(approve("start s:li"));
    expect_text(status(), "completed");
}

Test(objection, straight_back_reaches_the_one_candidate_who_chose_it) {
    for (const char *const *resume = PARAMS("carry", "replay"); *resume; resume++) {
        begin("candidateUsers=li,wang");
        must(on_task(
            "s",
            (Command){.kind = COMMAND_REJECT, .actor.user = "wang", .reject.resume = *resume}));
        must(approve("start"));
        expect_open(string_equals(*resume, "carry") ? "s:wang#2" : "s:#2");
    }
}

Test(objection, amended_data_cannot_take_straight_back_from_the_rejecter) {
    begin("assignee=${who}");
    says_no("s:li", "carry");
    must(approve_with("start", "{'who': 'zhao'}"));
    expect_open("s:li#2 s:zhao#2");

    begin("assignee=${who} onNobody=pass");
    says_no("s:li", "carry");
    must(approve_with("start", "{'who': null}"));
    expect_open("s:li#2");

    begin("assignee=li skipExpression=${skips}");
    says_no("s:li", "carry");
    must(on_task("start", (Command){.kind = COMMAND_APPROVE,
                                    .variables = json_of("{'skips': true}"),
                                    .transient_variables =
                                        json_of("{'_FLOWABLE_SKIP_EXPRESSION_ENABLED': true}")}));
    expect_open("s:li#2");

    begin("assignee=${who}");
    says_no("s:li", "replay");
    must(approve_with("start", "{'who': 'zhao'}"));
    expect_open("s:zhao#2");
}

Test(objection, rejecter_is_never_passed_as_a_repeat) {
    story_begin(
        "start > a(assignee=${who}) > s(assignee=li onRepeat=pass rejectTo=initiator) > end",
        "{'who': 'wang'}");
    must(approve("a"));
    must(reject("s"));
    must(approve_with("start", "{'who': 'li'}"));
    must(approve("a"));
    expect_open("s:li#2");
}

Test(objection, last_candidate_gets_one_task_and_no_second_that_nobody_could_take) {
    begin("candidateUsers=li,wang");
    must(on_task("s",
                 (Command){.kind = COMMAND_REJECT, .actor.user = "li", .reject.resume = "carry"}));
    person_of("li")->substitute = person_of("wang")->substitute = "sun";
    must(approve("start"));
    expect_open("s:sun#2");

    begin("candidateUsers=li,sun");
    must(on_task("s", (Command){.kind = COMMAND_ADD_SIGNER,
                                .actor.user = "li",
                                .people = words("sun"),
                                .position = SIGNER_BEFORE}));
    says_no("s:sun", "replay");
    person_of("li")->has_left = true;
    must(approve("start"));
    expect_open("s:sun#2");
}

Test(objection, leaver_gives_the_seat_back) {
    begin("assignee=li");
    hand("s:li", COMMAND_TRANSFER, SIGNER_BESIDE);
    says_no("s:sun", "carry");
    person_of("sun")->has_left = true;
    must(approve("start"));
    expect_open("s:li#2");
}

Test(objection, failed_vote_records_the_reasons_against_and_asks_those_voters_again) {
    begin("each=signers onReject=vote");
    hand("s:li", COMMAND_TRANSFER, SIGNER_BESIDE);
    says_no("s:sun", NULL);
    must(on_task("s:wang", (Command){.kind = COMMAND_APPROVE, .comment = "Splendid"}));
    expect_text(
        json_print(story.arena,
                   json_get(json_get(story.sandbox->changes.details, "failedVote"), "against")),
        "[{\"user\":\"sun\",\"comment\":\"No\"}]");
    must(approve("start"));
    expect_open("s:sun#2 s:wang#2");
}

Test(objection, refusal_by_the_model_does_not_give_an_approval_as_its_reason) {
    begin("each=signers onReject=vote onFail=refuse");
    says_no("s:li", NULL);
    must(on_task("s:wang", (Command){.kind = COMMAND_APPROVE, .comment = "Splendid"}));
    expect_text(story.sandbox->instance->root->process_state->end_reason, "The vote failed: No");

    story_end();
    story_begin("start > a > b(assignee='' onNobody=refuse) > end", NULL);
    must(on_task("a", (Command){.kind = COMMAND_APPROVE, .comment = "Splendid"}));
    expect_text(status(), "refused");
    cr_assert_null(story.sandbox->instance->root->process_state->end_reason);
}

Test(objection, no_on_a_side_path_is_not_taken_up_by_its_second_run) {
    story_begin(
        "start > a > end; boundary:tick(on=a cycle=R2/PT1H interrupting=false) > pre"
        " > s(each=signers onReject=vote onFail=refuse passCondition=${nrOfApproved > 0}) > end:done",
        SIGNERS);
    LIST_EACH (const char, user, words("alice a pre li wang sun")) {
        add_person(user, NULL);
    }
    must(fire("tick"));
    must(approve("pre"));
    hand("s:li", COMMAND_TRANSFER, SIGNER_BESIDE);
    says_no("s:sun", NULL);
    must(fire("tick"));
    must(approve("pre"));
    expect_open("a s:li#2 s:wang s:wang#2");
}

Test(objection, no_at_the_initiators_own_step_is_asked_again_beside_them) {
    story_begin("start > a > own(assignee=${initiator} rejectTo=previous resume=carry) > end",
                NULL);
    LIST_EACH (const char, user, words("alice a sun")) {
        add_person(user, NULL);
    }
    must(approve("a"));
    hand("own", COMMAND_TRANSFER, SIGNER_BESIDE);
    must(reject("own:sun"));
    must(approve("a"));
    expect_open("own#2 own:sun#2");
}

Test(objection, rejecter_takes_the_seat_of_a_group_that_has_only_the_initiator) {
    story_model("start > s(candidateGroups=solo resume=carry participants=recompute) > end");
    add_person("alice", NULL)->groups = words("solo");
    add_person("sun", NULL);
    must(story_start(NULL));
    hand("s", COMMAND_REASSIGN, SIGNER_BESIDE);
    must(reject("s:sun"));
    must(approve("start"));
    expect_open("s:sun#2");
}
