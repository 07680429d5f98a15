#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

TestSuite(controls, .fini = story_end);

#define BIG "<bf:control id='big' when='=amount > 100' approvedBy='cfo' covers='amount payee'/>"
#define BIG_BEFORE_PAY "<bf:control id='big' when='=amount > 100' approvedBy='cfo' before='pay'/>"
#define TWO "<bf:control id='two' different='manager accounts'/>"
#define WITH(controls) "process p(extension=`" controls "`)\n"

static const Json *state(void) {
    Sandbox *sandbox = story.sandbox;
    const Json *view =
        view_instance(story.arena, &sandbox->world, sandbox->instance, sandbox->instance->root,
                      (List){0}, NULL, &(Error){.arena = story.arena});
    return json_first(json_get(view, "controls"));
}

static const char *waive(const char *control) {
    return as_admin(
        (Command){.kind = COMMAND_WAIVE, .control = control, .comment = "The board agreed"});
}

Test(controls, the_request_and_its_trail_say_how_one_was_met) {
    story_begin(WITH(BIG) "start > cfo > clerk > end", "{'amount': 500, 'payee': 'x'}");
    expect_text(json_get_string(state(), "lacks"), "approval");
    must(approve("cfo"));
    must(approve_with("clerk", "{'amount': 500.00}"));
    expect_text(json_get_string(state(), "state"), "met");
    expect_text(json_get_string(json_first(json_get(state(), "approvals")), "user"), "cfo");
    cr_assert(
        json_equals(json_first(json_get(story.sandbox->changes.details, "controls")), state()));
}

Test(controls, a_change_that_voids_the_approval_is_refused_when_it_is_made) {
    story_begin(WITH(BIG) "start > cfo > clerk > archive > end", "{'amount': 500, 'payee': 'x'}");
    must(approve("cfo"));
    expect_text(approve_with("clerk", "{'payee': 'y'}"), "control_violated");
    expect_text(set_variables("{'amount': 900}"), "control_violated");
    must(approve_with("clerk", "{'amount': 50}"));
    must(approve("archive"));
    expect_text(json_get_string(state(), "state"), "not-applicable");
}

Test(controls, a_step_ahead_may_approve_the_change) {
    story_begin(
        WITH(
            "<bf:control id='c' approvedBy='cfo board' covers='amount'/>") "start > cfo > clerk > board > end",
        "{'amount': 1}");
    must(approve("cfo"));
    must(approve_with("clerk", "{'amount': 2}"));
    must(approve("board"));
    expect_text(json_get_string(json_first(json_get(state(), "approvals")), "user"), "board");
}

Test(controls, a_move_past_the_approver_needs_a_waiver) {
    story_begin(WITH(BIG_BEFORE_PAY) "start > cfo > pay > end", "{'amount': 500}");
    expect_text(move("cfo", "pay"), "control_violated");
    expect_text(give((Command){.kind = COMMAND_WAIVE, .actor.user = "cfo", .control = "big"}),
                "forbidden");
    expect_text(waive("small"), "control_unknown");
    must(waive("big"));
    must(move("cfo", "pay"));
    expect_text(json_get_string(state(), "state"), "waived");
    expect_text(json_get_string(json_get(state(), "waiver"), "reason"), "The board agreed");
}

Test(controls, a_move_back_undoes_the_approvals_that_it_passes) {
    story_begin(WITH(BIG_BEFORE_PAY) "start > manager > cfo > clerk > pay > end",
                "{'amount': 500}");
    must(approve("manager cfo"));
    must(move("clerk", "manager"));
    expect_text(move("manager", "pay"), "control_violated");
}

Test(controls, a_time_limit_gives_no_approval) {
    story_begin(WITH(BIG) "start > cfo(timeLimit=PT1H onTimeLimit=approve) > end",
                "{'amount': 500}");
    expect_text(fire("cfo"), "control_violated");
    must(approve("cfo"));
}

Test(controls, a_carried_approval_is_for_the_values_that_its_person_saw) {
    story_begin(
        WITH(
            BIG) "start > apply > cfo(recheck=amount) > clerk(rejectTo=initiator resume=carry) > end",
        "{'amount': 500, 'payee': 'x'}");
    must(approve("apply cfo"));
    must(reject("clerk"));
    must(approve("apply"));
    cr_assert(json_get_bool(json_first(json_get(state(), "approvals")), "carried"));
    must(reject("clerk"));
    must(approve_with("apply", "{'payee': 'y'}"));
    expect_open("clerk#3");
    expect_text(approve("clerk"), "control_violated");
}

Test(controls, a_transient_variable_does_not_switch_one_off) {
    story_begin(WITH(BIG) "start > clerk > exclusive:x -[default]> end; x -[${false}]> cfo > end",
                "{'amount': 500}");
    expect_text(on_task("clerk", (Command){.kind = COMMAND_APPROVE,
                                           .transient_variables = json_of("{'amount': 1}")}),
                "control_violated");
}

Test(controls, a_called_process_keeps_its_own) {
    story_begin("start > call:c(calls=p in=all) > end\n" WITH(
                    BIG) "start > cfo(timeLimit=PT1H onTimeLimit=approve) > end",
                "{'amount': 500}");
    expect_text(fire("cfo"), "control_violated");
    must(approve("cfo"));
    expect_text(status(), "completed");
}

Test(controls, whoever_approved_one_step_is_left_out_of_the_other) {
    story_model(WITH(TWO) "start > manager(assignee=li) > accounts(assignee=li) > end");
    add_person("li", "wang");
    add_person("wang", NULL);
    must(story_start(NULL));
    must(approve("manager:li"));
    expect_open("accounts:wang");
    expect_text(
        on_task("accounts:wang", (Command){.kind = COMMAND_TRANSFER, .people = words("li")}),
        "control_violated");
    must(approve("accounts:wang"));
}

Test(controls, a_group_is_asked_without_them) {
    story_model(WITH(TWO) "start > manager(assignee=li) > accounts(candidateGroups=finance) > end");
    add_person("li", NULL)->groups = words("finance");
    add_person("wang", NULL)->groups = words("finance");
    must(story_start(NULL));
    must(approve("manager:li"));
    const Task *task = list_first(sandbox_open_tasks(story.sandbox));
    expect_text(joined(task->candidate_users), "wang");
    cr_assert_eq(task->candidate_groups.count, 0);
}

Test(controls, their_task_in_another_branch_goes_to_somebody_else) {
    story_model(WITH(
        TWO) "start > parallel:fork > manager(assignee=li), accounts(assignee=li) > parallel:join > end");
    add_person("li", "wang");
    add_person("wang", NULL);
    must(story_start(NULL));
    must(approve("manager:li"));
    expect_open("accounts:wang");
}

Test(controls, a_migration_brings_in_the_approvals_that_were_given) {
    story_begin("process p()\nstart > manager(assignee=li) > clerk > accounts(assignee=li) > end",
                NULL);
    add_person("li", "wang");
    add_person("wang", NULL);
    must(approve("manager:li"));
    const Definition *newer = sandbox_publish(
        story.sandbox,
        sketch_to_process(
            story.arena,
            WITH(
                "<bf:control id='c' approvedBy='boss' different='boss accounts'/>") "start > boss(assignee=li) > clerk > accounts(assignee=li) > end"),
        true);
    must(as_admin(
        (Command){.kind = COMMAND_MIGRATE, .migrate = {newer, json_of("{'manager': 'boss'}")}}));
    must(approve("clerk"));
    must(approve("accounts:wang"));
    expect_text(json_get_string(state(), "state"), "met");
}

Test(controls, a_called_process_that_ends_the_whole_request_is_judged) {
    story_model("start > call:inner(calls=child) > after > end");
    const Process *child = sketch_to_process(
        story.arena, "process child(extension=`<bf:control id='c' approvedBy='cfo'/>`)\n"
                     "start > parallel:fork > clerk, cfo; clerk > end:all(terminate); cfo > end");
    ((Node *)process_find_node(child, "all"))->trigger.terminates_all = true;
    sandbox_publish(story.sandbox, child, true);
    must(story_start(NULL));
    expect_text(approve("clerk"), "control_violated");
    must(approve("cfo"));
    must(approve("clerk"));
    expect_text(status(), "completed");
}

Test(controls, a_migration_that_maps_a_step_onto_the_moment_is_judged) {
    const char *sketch = WITH(BIG_BEFORE_PAY) "start > manager > cfo > clerk > pay > end";
    story_begin(sketch, "{'amount': 500}");
    const Definition *newer =
        sandbox_publish(story.sandbox, sketch_to_process(story.arena, sketch), true);
    Command migration = {.kind = COMMAND_MIGRATE,
                         .migrate = {newer, json_of("{'manager': 'pay', 'clerk': 'pay'}")}};
    expect_text(as_admin(migration), "control_violated");
    must(approve("manager"));
    must(approve("cfo"));
    must(as_admin(migration));
    expect_text(json_get_string(state(), "state"), "met");
}

Test(controls, the_approval_of_whoever_filed_it_does_not_count) {
    story_model(WITH(BIG) "start > cfo(onSelf=ask) > end");
    must(give((Command){.kind = COMMAND_START,
                        .actor.user = "cfo",
                        .start.definition = list_first(story.sandbox->definitions),
                        .start.applicant = "alice",
                        .variables = json_of("{'amount': 500, 'payee': 'x'}")}));
    expect_text(approve("cfo"), "control_violated");
}
