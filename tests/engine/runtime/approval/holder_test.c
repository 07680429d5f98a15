/* Who may hold a task: not the initiator, and nobody twice. */
#include "tests/engine/story/story.h"

TestSuite(holder, .fini = story_end);

static const Actor INITIATOR = {.user = "alice"};

static Person *person(const char *id) {
    const Directory *directory = &story.sandbox->world.directory;
    return (Person *)directory->person(directory->context, id);
}

/* alice starts. She reports to li, and li and wang to zhao. */
static void publish(const char *steps) {
    g_autofree char *sketch = g_strdup_printf("start > %s > boss > end", steps);
    story_end();
    story_model(sketch);
    add_person("alice", "li")->groups = words("board solo");
    add_person("li", "zhao");
    add_person("wang", "zhao")->groups = words("board");
    add_person("zhao", NULL)->groups = words("board");
    add_person("sun", NULL);
}

static void begin(const char *steps, const char *signers) {
    g_autofree char *variables = g_strdup_printf("{'signers': [%s]}", signers);
    publish(steps);
    must(story_start(variables));
}

static const char *give_to(const char *task, CommandKind kind, const char *user) {
    return on_task(task, (Command){.kind = kind, .people = words(user)});
}

static Command by_admin(CommandKind kind, const char *user) {
    return (Command){
        .kind = kind, .actor = {.user = "admin", .powers = POWERS_OF_ADMIN}, .people = words(user)};
}

static const char *by_member(const char *task, CommandKind kind, const char *user) {
    return on_task(
        task, (Command){.kind = kind, .actor = {.user = user, .groups = person(user)->groups}});
}

Test(holder, initiator_is_left_out_however_the_step_names_them) {
    const char *cases[][3] = {
        {"a(assignee=alice)", "", "li"},
        {"a(approvers=field approverValue=signers)", "'alice'", "li"},
        {"a(approvers=group approverValue=board)", "", "wang zhao"},
        {"a(candidateUsers=alice,sun)", "", "sun"},
        {"a(candidateGroups=board)", "", "wang zhao"},
        {"a(candidateGroups=solo)", "", "li"},
        {"a(each=signers onReject=group)", "'alice', 'sun'", "sun"},
        {"a(each=signers onReject=group)", "'alice', 'alice'", "li"},
        {"a(each=signers onReject=group onSelf=manager)", "'alice', 'sun'", "li sun"},
        {"a(each=signers onReject=group onSelf=ask)", "'alice', 'sun'", "alice sun"},
        {"a(approvers=manager approverLevel=9 onNobody=people fallback=alice)", "", "li"},
        {"a(candidateUsers=alice,sun onSelf=pass)", "", "sun"},
        {"a(each=signers onReject=group onSelf=pass until=${nrOfCompletedInstances > 0})",
         "'alice', 'sun', 'wang'", "sun wang"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        begin(cases[i][0], cases[i][1]);
        expect_text(joined(round_of("a", 1)->snapshot), cases[i][2]);
        cr_assert_eq(round_of("a", 1)->decision, DECISION_OPEN, "%s", cases[i][0]);
    }
}

Test(holder, initiator_who_picks_themselves_gets_their_manager) {
    publish("a(approvers=initiatorChoice)");
    must(give((Command){.kind = COMMAND_START,
                        .actor = INITIATOR,
                        .start.definition = list_first(story.sandbox->definitions),
                        .start.chosen_people = json_of("{'a': ['alice']}")}));
    expect_open("a:li");
}

Test(holder, called_process_leaves_the_initiator_out_too) {
    story_model("start > call:c(calls=sub) > end\nprocess sub\nstart > a(assignee=alice) > end");
    add_person("alice", "li");
    must(story_start(NULL));
    expect_open("a:li");
}

Test(holder, pass_takes_effect_only_where_nobody_else_would_be_asked) {
    begin("a(candidateGroups=solo onSelf=pass)", "");
    expect_open("boss");
    expect_text(task_of("a")->end_reason, "self");
}

Test(holder, leaving_the_initiator_out_never_passes_or_refuses_a_step) {
    for (const char *const *policy = PARAMS("pass", "passEmpty", "refuse"); *policy; policy++) {
        g_autofree char *step =
            g_strdup_printf("a(each=signers onReject=group onNobody=%s)", *policy);
        publish(step);
        person("alice")->manager = NULL;
        must(story_start("{'signers': ['alice']}"));
        expect_open("a:");

        publish(step);
        person("alice")->manager = NULL;
        *person("sun") = (Person){.id = "sun", .manager = "alice", .has_left = true};
        must(story_start("{'signers': ['sun']}"));
        expect_open("a:");
    }
}

Test(holder, pass_empty_skips_an_empty_list_and_nothing_else) {
    begin("a(each=signers onReject=group onNobody=passEmpty)", "");
    expect_open("boss");
    begin("a(each=signers onReject=group onNobody=passEmpty)", "null, null, null");
    expect_open("a: a: a:");
    begin("a(approvers=manager approverLevel=9 onNobody=passEmpty)", "");
    expect_open("a:");
}

Test(holder, no_command_gives_the_initiator_their_own_request) {
    begin("a(assignee=wang)", "");
    expect_text(give_to("a", COMMAND_TRANSFER, "alice"), "self_approval");
    expect_text(give_to("a", COMMAND_ADD_SIGNER, "alice"), "self_approval");
    expect_text(on_task("a", by_admin(COMMAND_REASSIGN, "alice")), "self_approval");
    Command edit = by_admin(COMMAND_EDIT_TASK, "");
    for (const char *const *edits = PARAMS("{'assignee': 'alice'}", "{'candidateUsers': ['alice']}",
                                           "{'owner': 'alice', 'delegated': true}");
         *edits; edits++) {
        edit.edits = json_of(*edits);
        expect_text(on_task("a", edit), "self_approval");
    }
    expect_open("a:wang");
}

Test(holder, initiator_may_be_a_delegate_who_decides_nothing) {
    begin("a(assignee=wang)", "");
    must(give_to("a", COMMAND_DELEGATE, "alice"));
    expect_text(approve("a"), "task_delegated");
    Command hand_over = by_admin(COMMAND_REASSIGN, "alice");
    hand_over.hand_over.leaver = "wang";
    expect_text(on_task("a", hand_over), "self_approval");
    Command edit = by_admin(COMMAND_EDIT_TASK, "");
    edit.edits = json_of("{'delegated': false}");
    expect_text(on_task("a", edit), "self_approval");
    must(on_task("a", (Command){.kind = COMMAND_RESOLVE}));
    expect_open("a:wang");
}

Test(holder, initiator_who_joins_the_group_later_cannot_act) {
    publish("a(candidateGroups=board)");
    person("alice")->groups = (List){0};
    must(story_start(NULL));
    person("alice")->groups = words("board");
    expect_text(by_member("a", COMMAND_CLAIM, "alice"), "self_approval");
    expect_text(by_member("a", COMMAND_APPROVE, "alice"), "self_approval");
    must(by_member("a", COMMAND_APPROVE, "wang"));
}

Test(holder, powers_do_not_let_the_initiator_approve) {
    publish("a(assignee=alice)");
    person("alice")->manager = NULL;
    must(story_start(NULL));
    Command approval = {.kind = COMMAND_APPROVE, .actor = INITIATOR};
    approval.actor.powers = POWERS_OF_ADMIN;
    expect_text(on_task("a", approval), "self_approval");
    approval.actor.powers = POWER_ACT_ON_ANY_TASK;
    expect_text(on_task("a", approval), "self_approval");
    approval.actor.powers = POWERS_OF_PROGRAM;
    must(on_task("a", approval));
}

/* The step allowed it when it opened, as every step did in the first release. */
static void bar_initiator_from_now_on(void) {
    const Definition *definition = list_first(story.sandbox->definitions);
    ((Node *)process_find_node(definition->process, "a"))->assignment.on_self = ON_SELF_LEAVE_OUT;
}

Test(holder, open_task_keeps_its_people_and_the_next_round_does_not) {
    begin("a(candidateGroups=board onSelf=ask)", "");
    bar_initiator_from_now_on();
    must(by_member("a", COMMAND_APPROVE, "alice"));
    must(reject("boss"));
    expect_open("a:li#2");
}

Test(holder, later_turn_is_kept_from_the_initiator) {
    begin("a(each=signers onReject=group onSelf=ask sequential)", "'sun', 'alice'");
    bar_initiator_from_now_on();
    must(approve("a:sun"));
    expect_open("a:li");
}

Test(holder, initiators_earlier_approval_is_not_carried) {
    begin("apply > a(candidateGroups=board onSelf=ask) > b(resume=carry rejectTo=initiator)", "");
    must(approve("apply"));
    must(by_member("a", COMMAND_APPROVE, "alice"));
    bar_initiator_from_now_on();
    must(reject("b"));
    must(approve("apply"));
    cr_assert_eq(round_of("a", 2)->decision, DECISION_OPEN);
}

Test(holder, second_seat_is_given_only_when_accepted) {
    begin("a(each=signers onReject=group)", "'li', 'wang', 'sun'");
    must(approve("a:wang"));
    Command reassign = by_admin(COMMAND_REASSIGN, "wang");
    expect_text(on_task("a:li", reassign), "second_seat");
    reassign.hand_over.accepts_second_seat = true;
    must(on_task("a:li", reassign));
    expect_open("a:sun a:wang");
}

Test(holder, person_who_is_listed_twice_has_one_vote_unless_the_step_keeps_both) {
    begin("a(each=signers onReject=group)", "'li', 'wang', 'li'");
    expect_open("a:li a:wang");
    begin("a(each=signers onReject=group onDuplicate=keep)", "'li', 'li'");
    expect_open("a:li a:li");
}

Test(holder, candidate_takes_one_seat_of_a_countersign) {
    begin("a(each=signers onReject=group candidateGroups=board assignee=${null})", "1, 2");
    must(by_member("a:", COMMAND_APPROVE, "wang"));
    expect_text(by_member("a:", COMMAND_APPROVE, "wang"), "second_seat");
    expect_text(by_member("a:", COMMAND_CLAIM, "wang"), "second_seat");
    must(by_member("a:", COMMAND_APPROVE, "zhao"));
    expect_open("boss");
}

Test(holder, stand_in_who_signs_anyway_is_passed_over) {
    publish("a(each=signers onReject=group)");
    person("li")->substitute = "sun";
    person("wang")->substitute = "sun";
    person("wang")->has_left = true;
    must(story_start("{'signers': ['li', 'wang', 'sun']}"));
    expect_open("a:li a:sun a:zhao");
}

Test(holder, escalation_gives_a_manager_one_vote) {
    begin("a(each=signers onReject=group timeLimit=PT1H onTimeLimit=escalate)", "'li', 'wang'");
    must(fire("a"));
    expect_open("a:wang a:zhao");
}

Test(holder, skip_expression_that_reads_the_element_skips_that_signer) {
    begin("apply > a(each=signers onReject=group skipExpression=${signer == excused})",
          "'li', 'wang'");
    must(give((Command){
        .kind = COMMAND_SET_VARIABLES,
        .actor.powers = POWERS_OF_PROGRAM,
        .variables = json_of("{'excused': 'li', '_FLOWABLE_SKIP_EXPRESSION_ENABLED': true}")}));
    must(approve("apply"));
    expect_open("a:wang");
    expect_text(task_of("a:li")->end_reason, "skipExpression");
    must(approve("a:wang"));
    must(reject("boss"));
    expect_open("a:wang#2");
}

Test(holder, seat_that_was_released_counts_for_whoever_took_it) {
    begin("a(each=signers onReject=group candidateGroups=board assignee=${signer})", "'li', 'sun'");
    must(on_task("a:li", (Command){.kind = COMMAND_RELEASE}));
    must(by_member("a:", COMMAND_APPROVE, "wang"));
    expect_text(give_to("a:sun", COMMAND_TRANSFER, "wang"), "second_seat");
    must(give_to("a:sun", COMMAND_TRANSFER, "li"));
    must(on_task("a:li", (Command){.kind = COMMAND_RELEASE}));
    expect_text(by_member("a:", COMMAND_APPROVE, "wang"), "second_seat");
}

Test(holder, delegate_removes_no_signer) {
    begin("a(assignee=wang)", "");
    must(on_task(
        "a",
        (Command){.kind = COMMAND_ADD_SIGNER, .people = words("sun"), .position = SIGNER_BESIDE}));
    must(give_to("a:wang", COMMAND_DELEGATE, "alice"));
    expect_text(give_to("a:alice", COMMAND_REMOVE_SIGNER, "sun"), "task_delegated");
    must(on_task("a:alice", (Command){.kind = COMMAND_RESOLVE}));
    must(give_to("a:wang", COMMAND_REMOVE_SIGNER, "sun"));
    expect_open("a:wang");
}

Test(holder, delegated_task_escalates_to_its_holders_manager) {
    begin("a(assignee=wang timeLimit=PT1H onTimeLimit=escalate)", "");
    must(give_to("a", COMMAND_DELEGATE, "alice"));
    must(fire("a"));
    expect_open("a:zhao");
}

#define OFFERED_OR_NAMED "each=signers onReject=group candidateGroups=board assignee=${signer}"

Test(holder, stand_in_who_has_voted_as_a_candidate_is_passed_over) {
    begin("a(" OFFERED_OR_NAMED " sequential)", "null, null, 'li', 'sun'");
    person("li")->substitute = "zhao";
    person("sun")->substitute = "wang";
    must(by_member("a:", COMMAND_APPROVE, "wang"));
    must(by_member("a:", COMMAND_APPROVE, "zhao"));
    expect_open("a:li");
    must(approve("a:li"));
    expect_open("a:sun");
}

Test(holder, one_approval_is_carried_into_one_seat) {
    begin("apply > a(" OFFERED_OR_NAMED ") > b(resume=carry rejectTo=initiator)", "'li', null");
    must(approve("apply"));
    must(approve("a:li"));
    must(by_member("a:", COMMAND_APPROVE, "wang"));
    person("li")->substitute = "wang";
    must(reject("b"));
    must(approve("apply"));
    expect_open("a:#2");
}
