/* Escalations, conditions, names from variables, mapped failures and ends of repeated steps. */
#include "tests/engine/story/story.h"

TestSuite(escalation, .fini = story_end);
TestSuite(condition, .fini = story_end);
TestSuite(more_events, .fini = story_end);

#define ANY "process p(rejectTo=any)\n"
#define CHECK_WITH(event)                                                                              \
    ANY "start > sub:work { start:in > a > throw:risk(escalation=RISK) > b > end:out } > last > end\n" \
        "boundary:heard(on=work " event ") > boss > end:told"

Test(escalation, runs_beside_its_sub_process) {
    story_begin(CHECK_WITH("escalation=RISK interrupting=false"), NULL);
    must(approve("a"));
    expect_open("b boss");
    must(approve("b last"));
    expect_open("boss");
    must(approve("boss"));
    expect_text(status(), "completed");
}

Test(escalation, interrupts_its_sub_process) {
    story_begin(CHECK_WITH("escalation"), NULL);
    must(approve("a"));
    expect_open("boss");
}

Test(escalation, that_nothing_catches_is_lost) {
    story_begin(CHECK_WITH("escalation=OTHER"), NULL);
    must(approve("a"));
    expect_open("b");
}

Test(escalation, is_withdrawn_with_its_throw_and_raised_anew) {
    story_begin(CHECK_WITH("escalation=RISK interrupting=false"), NULL);
    must(approve("a"));
    must(reject_to("b", "a"));
    expect_open("a#2");
    expect_text(task_of("boss")->end_reason, "reject");
    must(approve("a"));
    expect_open("b#2 boss#2");
}

Test(escalation, is_withdrawn_when_its_approval_is_taken_back) {
    story_begin(CHECK_WITH("escalation=RISK interrupting=false"), NULL);
    must(approve("a"));
    must(take_back("a"));
    expect_open("a#2");
    must(approve("a boss"));
    expect_text(take_back("a"), "too_late_to_take_back");
}

Test(escalation, a_barrier_on_its_side_path_holds) {
    story_begin(CHECK_WITH("escalation=RISK interrupting=false") "; boss(barrier)", NULL);
    must(approve("a boss"));
    expect_text(targets("b"), "(barrier)");
}

Test(escalation, leaves_a_called_process_by_its_end) {
    story_begin(
        "start > call:ask(calls=child) > last > end\n"
        "eventSub:all { start:any(escalation interrupting=false) > clerk > end:noted }\n"
        "eventSub:risks { start:exact(escalation=RISK interrupting=false) > boss > end:told }\n"
        "process child\nstart > a > end:risky(escalation=RISK)",
        NULL);
    must(approve("a"));
    expect_open("boss last");
}

Test(escalation, does_not_start_the_handler_that_raises_it) {
    story_begin(
        "start > sub:work { start:in > throw:first(escalation=E) > a > end:out\n"
        "eventSub:near { start:heard(escalation=E interrupting=false) > end:on(escalation=E) } } > end\n"
        "boundary:far(on=work escalation=E interrupting=false) > boss > end:told",
        NULL);
    expect_open("a boss");
}

Test(condition, waits_for_a_variable_that_does_not_exist_yet) {
    story_begin("start > catch:wait(condition=${paid}) > ship > end", NULL);
    must(set_variables("{'paid': null}"));
    must(set_variables("{'paid': false}"));
    expect_open("");
    must(set_variables("{'paid': true}"));
    expect_open("ship");
}

Test(condition, that_holds_on_arrival_passes) {
    story_begin("start > catch:wait(condition='= amount > 5') > ship > end", "{'amount': 9}");
    expect_open("ship");
}

Test(condition, in_feel_waits_for_its_variable_too) {
    story_begin("start > catch:wait(condition='= amount > 5') > ship > end", NULL);
    must(set_variables("{'amount': 6}"));
    expect_open("ship");
}

Test(condition, refuses_a_value_that_it_cannot_test) {
    story_begin("start > catch:wait(condition=${amount > 5}) > ship > end", NULL);
    expect_text(set_variables("{'amount': 'many'}"), "expression_failed");
}

Test(condition, interrupts_when_another_branch_changes_the_data) {
    story_begin("start > parallel:fork > a, b; a > end; b > end\n"
                "boundary:big(on=b condition=${amount > 100}) > boss > end",
                "{'amount': 1}");
    must(approve_with("a", "{'amount': 500}"));
    expect_open("boss");
}

Test(condition, fires_once_each_time_that_it_comes_true) {
    story_begin(
        "start > a > end\n"
        "eventSub:watch { start:big(condition=${amount > 100} interrupting=false) > boss > end:seen }",
        "{'amount': 500}");
    must(set_variables("{'amount': 600}"));
    expect_open("a boss");
    must(approve("boss"));
    must(set_variables("{'amount': 1}"));
    expect_open("a");
    must(set_variables("{'amount': 700}"));
    expect_open("a boss#2");
}

Test(condition, of_a_rejects_target_sees_the_data_as_it_is_now) {
    story_begin(ANY
                "start > a > b > c > end; boundary:big(on=a condition=${amount > 100}) > boss > b",
                "{'amount': 1}");
    must(approve("a"));
    must(approve_with("b", "{'amount': 500}"));
    must(reject_to("c", "a"));
    expect_open("boss");
}

Test(condition, races_at_an_event_gateway) {
    story_begin(
        "start > eventGateway:race > catch:paid(condition=${paid}), catch:late(timer=PT1H)\n"
        "paid > ship > end; late > end",
        NULL);
    must(set_variables("{'paid': true}"));
    expect_open("ship");
    expect_text(waits(), "");
}

Test(condition, a_trigger_brings_data_but_does_not_pass_it) {
    story_begin("start > catch:wait(condition=${paid}) > ship > end", NULL);
    Command trigger = {.kind = COMMAND_TRIGGER, .execution = wait_of("wait")->execution};
    must(as_admin(trigger));
    expect_open("");
    trigger.variables = json_of("{'paid': true}");
    must(as_admin(trigger));
    expect_open("ship");
}

Test(more_events, a_name_is_made_when_the_wait_begins) {
    story_begin("start > a > end\n"
                "boundary:news(on=a message='news-${kind}' interrupting=false) > end:read",
                "{'kind': 'tax'}");
    must(fire_with("news", "{'kind': 'rent'}"));
    expect_text(wait_of("news")->name, "news-tax");
}

Test(more_events, a_signal_is_thrown_and_caught_by_its_made_name) {
    story_begin("start > parallel:fork > a, catch:hear(signal=${wanted}); hear > b > end\n"
                "a > throw:ring(signal='bell${floor}') > end",
                "{'wanted': 'bell2', 'floor': 2}");
    must(approve("a"));
    expect_open("b");
}

Test(more_events, an_empty_name_is_refused) {
    story_model("start > receive:wait(message=${kind}) > end");
    expect_text(story_start("{'kind': ''}"), "event_name_unusable");
}

Test(more_events, a_start_has_its_name_from_the_process) {
    story_model("process order\nstart(message='${variableContainer.definitionKey}Placed') > end");
    const Definition *order = list_first(story.sandbox->definitions);
    expect_text(order->process->scope.start->trigger.name, "orderPlaced");
}

Test(more_events, a_terminate_end_finishes_all_instances_and_goes_on) {
    story_begin(
        "start > parallel:fork > other, sub:ask(each=people as=who) {\n"
        "start:in > sub:deep { start:inner > bid(assignee=${who}) > end:won(terminate=group) } > late > end:out }\n"
        "ask > award > end; other > end",
        "{'people': ['ann', 'bob', 'cai']}");
    must(approve("bid:bob"));
    expect_open("award other");
    expect_text(task_of("bid:ann")->end_reason, "terminate");
}

Test(more_events, a_called_process_ends_the_calls_beside_it) {
    story_begin("start > call:ask(calls=child times=3 sequential) > award > end\n"
                "process child\nstart > bid > end:won(terminate=group)",
                NULL);
    must(approve("bid"));
    expect_open("award");
}

Test(more_events, a_path_from_an_event_sub_process_can_reject_within_itself) {
    story_begin(ANY "start > a > end\n"
                    "eventSub:stop { start:asked(message=stop) > tidy > end:tidied }\n"
                    "boundary:slow(on=stop timer=PT1H) > chase > sign > end",
                NULL);
    must(fire("asked"));
    must(fire("slow"));
    must(approve("chase"));
    expect_text(targets("sign"), "chase");
    must(reject("sign"));
    must(approve("chase sign"));
    expect_text(status(), "completed");
}

static const char *fail_job(const char *failure) {
    return give(
        (Command){.kind = COMMAND_THROW_ERROR, .wait = wait_of("pay")->number, .failure = failure});
}

#define MAPPED_PAYMENT                                                                             \
    "start > service:pay(topic=bank extension=`<flowable:mapException errorCode=\"ANY\"/>"         \
    "<flowable:mapException errorCode=\"DEEP\" rootCause=\"a.Io\">a.Broke</flowable:mapException>" \
    "<flowable:mapException errorCode=\"BROKE\">a.Broke</flowable:mapException>`) > end\n"         \
    "boundary:e1(on=pay error=ANY) > any > end; boundary:e2(on=pay error=DEEP) > deep > end\n"     \
    "boundary:e3(on=pay error=BROKE) > broke > end"

Test(more_events, a_failure_is_mapped_by_the_exception_that_it_names) {
    static const char *const rows[][2] = {{"a.Broke: no funds", "broke"},
                                          {"Failed with a.Broke.", "broke"},
                                          {"a.Broke\nCaused by: a.Io: closed", "deep"},
                                          {"a.BrokeDown\n at a.Broke.run", "any"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        story_begin(MAPPED_PAYMENT, NULL);
        must(fail_job(rows[i][0]));
        expect_open(rows[i][1]);
        story_end();
    }
}

Test(more_events, a_call_maps_the_failures_of_its_process) {
    story_begin(
        "start > call:ask(calls=child extension=`<flowable:mapException errorCode=\"E\"/>`) > end\n"
        "boundary:failed(on=ask error=E) > mend > end\n"
        "process child\nstart > service:pay(topic=bank) > end; boundary:own(on=pay error) > inner > end",
        NULL);
    must(fail_job("anything"));
    expect_open("mend");
}
