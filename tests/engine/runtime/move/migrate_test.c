/* Moving a running request to a newer version. */
#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

TestSuite(migrate, .fini = story_end);

static const char *migrate(const char *sketch, const char *mapping) {
    const Definition *newer =
        sandbox_publish(story.sandbox, sketch_to_process(story.arena, sketch), true);
    return as_admin((Command){
        .kind = COMMAND_MIGRATE, .migrate.definition = newer, .migrate.mapping = json_of(mapping)});
}

Test(migrate, keeps_the_task_and_leaves_only_the_initiator_to_return_to) {
    story_begin("start > apply > a > end", NULL);
    must(approve("apply"));
    Number task = task_of("a")->number;
    must(migrate("start > apply > a > b(rejectTo=any) > end", NULL));
    cr_assert_eq(task_of("a")->number, task);
    expect_text(targets("a"), "apply");
    must(approve("a"));
    expect_text(targets("b"), "a apply");
}

Test(migrate, open_round_follows_the_mapping) {
    story_begin("start > a > b > end", NULL);
    must(approve("a"));
    must(migrate("start > a > check(name=Check assignee=b rejectTo=predecessor) > end",
                 "{'b': 'check'}"));
    const Round *round = round_of("check", 1);
    expect_text(round->name, "Check");
    expect_text(round->definition_id, task_of("check")->definition_id);
    expect_text(joined(round->snapshot), "b");
    expect_text(targets("check"), "start");
    must(reject("check"));
    must(approve("start a"));
    expect_open("check:b#2");
}

Test(migrate, return_to_the_initiator_gathers_all_and_runs_the_new_version) {
    story_begin("start > apply > parallel:fork > a, b; a, b > parallel:join > end", NULL);
    must(approve("apply"));
    must(reject("a"));
    must(approve("apply b"));
#define BRANCHES "parallel:fork > a, b; a, b > parallel:join > end"
    must(migrate("start > ask(assignee=${initiator}) > " BRANCHES, "{'apply': 'ask'}"));
    must(migrate("start > file(assignee=${initiator}) > new > " BRANCHES, "{'ask': 'file'}"));
    must(reject("a"));
    expect_open("file#3");
    expect_text(at_joins(), "");
    must(approve("file new a b"));
    expect_text(status(), "completed");
}

Test(migrate, start_stands_for_a_first_task_that_is_no_longer_the_initiators) {
    story_begin("start > apply > a > end", NULL);
    must(approve("apply"));
    must(migrate("start:begin > apply(assignee=clerk) > a > end", NULL));
    must(as_initiator(COMMAND_RECALL));
    expect_open("begin#2");
    expect_text(story.sandbox->instance->root->process_state->start_activity_id, "begin");
    must(approve("begin"));
    expect_open("apply:clerk#2");
}

Test(migrate, true_barrier_still_holds) {
    story_begin("start > apply > pay(barrier) > a > end", NULL);
    must(approve("apply pay"));
    must(migrate("start > apply > pay > a > b > end", NULL));
    expect_text(reject("a"), "no_target");
    expect_text(as_initiator(COMMAND_RECALL), "cannot_recall");
}

Test(migrate, needs_a_mapping_for_a_step_that_has_gone) {
    story_begin("start > a > end", NULL);
    const char *renamed = "start > first > b > end";
    expect_text(migrate(renamed, NULL), "migration_strands_token");
    expect_text(migrate(renamed, "{'a': 'nowhere'}"), "mapping_invalid");
    expect_text(migrate(renamed, "{'a': 'end'}"), "migration_strands_token");
    must(migrate(renamed, "{'a': 'first'}"));
    must(approve("first"));
    must(reject("b"));
    expect_open("first:a#2");
}

Test(migrate, refuses_to_starve_a_new_join) {
    story_begin("start > parallel:fork > a, b; a, b > parallel:join > end", NULL);
    must(approve("a"));
    expect_text(migrate("start > parallel:fork > a, b, c; a, b, c > parallel:join > end", NULL),
                "move_unsafe");
    must(migrate("start > parallel:fork > a, b; a, b > parallel:join > c > end", NULL));
    must(approve("b"));
    expect_open("c");
}

/* The bytes of the union beyond a migration's members may hold anything. */
Test(migrate, is_never_forced) {
    story_begin("start > parallel:fork > a, b; a, b > parallel:join > end", NULL);
    const char *wider = "start > parallel:fork > a, b, c; a, b, c > parallel:join > end";
    Command command = {.kind = COMMAND_MIGRATE, .move.is_forced = true};
    command.migrate.definition =
        sandbox_publish(story.sandbox, sketch_to_process(story.arena, wider), true);
    command.migrate.mapping = NULL;
    expect_text(as_admin(command), "move_unsafe");
}

Test(migrate, running_event_sub_process_keeps_its_subscriptions_and_timers) {
#define HANDLER                                                                                    \
    "eventSub:notes { start:noted(message=note interrupting=false) > read > end:done\n"            \
    "boundary:slow(on=read timer=PT1H) > done }"
    story_begin("start > a > end; boundary:old(on=a timer=PT2H) > end\n" HANDLER, NULL);
    must(fire("noted"));
    const Wait timer = *wait_of("slow");
    Number subscription = wait_of("noted")->number;
    story.sandbox->world.now_ms += HOUR_MS / 2;
    must(migrate("start > a > b > end; boundary:added(on=a signal=stop) > end\n" HANDLER, NULL));
    expect_text(waits(), "added noted slow");
    cr_assert_eq(wait_of("slow")->due_at_ms, timer.due_at_ms);
    cr_assert_eq(wait_of("noted")->number, subscription);
}

Test(migrate, goes_only_forward) {
    story_begin("start > a > end", NULL);
    expect_text(as_admin((Command){.kind = COMMAND_MIGRATE,
                                   .migrate.definition = list_first(story.sandbox->definitions)}),
                "migration_not_newer");
}

Test(migrate, a_wait_listens_for_the_new_versions_message) {
    story_begin("start > catch:pay(message=paid) > a > end", NULL);
    must(migrate("start > catch:pay(message=settled) > a > end", NULL));
    expect_text(waits(), "pay");
    expect_text(wait_of("pay")->name, "settled");
    must(fire("pay"));
    expect_open("a");
}

Test(migrate, a_mapped_timer_keeps_its_time) {
    story_begin("start > catch:pause(timer=PT1H) > a > end", NULL);
    int64_t due_at_ms = wait_of("pause")->due_at_ms;
    must(migrate("start > catch:rest(timer=PT9H) > a > end", "{'pause': 'rest'}"));
    expect_text(waits(), "rest");
    cr_expect_eq(wait_of("rest")->due_at_ms, due_at_ms);
    must(fire("rest"));
    expect_open("a");
}

Test(migrate, an_event_gateway_waits_for_the_new_versions_events) {
    story_begin("start > eventGateway:g > catch:pay(message=paid), catch:late(timer=PT1H);"
                "pay, late > a > end",
                NULL);
    must(migrate("start > eventGateway:g > catch:pay(message=paid), catch:no(message=refused);"
                 "pay, no > a > end",
                 NULL));
    expect_text(waits(), "no pay");
    must(fire("no"));
    expect_open("a");
    expect_text(waits(), "");
}

Test(migrate, a_made_name_stays_until_its_expression_changes) {
    story_begin("start > catch:wait(message='paid-${kind}') > end", "{'kind': 'tax'}");
    must(set_variables("{'kind': 'rent'}"));
    must(migrate("start > catch:wait(message='paid-${kind}') > a > end", NULL));
    expect_text(wait_of("wait")->name, "paid-tax");
    must(migrate("start > catch:wait(message='due-${kind}') > end", NULL));
    expect_text(wait_of("wait")->name, "due-rent");
}

Test(migrate, the_newer_condition_is_tested_at_once) {
    story_begin("start > catch:wait(condition=${amount > 9}) > a > end", "{'amount': 5}");
    must(migrate("start > catch:wait(condition=${amount > 1}) > a > end", NULL));
    expect_open("a");
}

Test(migrate, a_recall_withdraws_what_an_escalation_has_started) {
    const char *sketch =
        "start > throw:risk(escalation=E) > a > end\n"
        "eventSub:risks { start:heard(escalation interrupting=false) > boss > end:told }";
    story_begin(sketch, NULL);
    must(migrate(sketch, NULL));
    must(as_initiator(COMMAND_RECALL));
    expect_open("start#2");
}

Test(migrate, a_recall_leaves_the_path_from_an_event_sub_process_alone) {
    const char *sketch =
        "start > a > end; boundary:slow(on=aside timer=PT1H) > chase > end\n"
        "eventSub:aside { start:heard(cycle=R/PT9H interrupting=false) > boss > end:told }";
    story_begin(sketch, NULL);
    must(fire("heard"));
    must(fire("slow"));
    must(migrate(sketch, NULL));
    must(as_initiator(COMMAND_RECALL));
    expect_open("chase start#2");
}
