/* Events, sub-processes, calls and jobs. */
#include "tests/engine/story/story.h"

TestSuite(event, .fini = story_end);

Test(event, exactly_one_of_message_and_timer_wins) {
    story_begin("start > receive:pay(message=paid) > ship > end\n"
                "boundary:late(on=pay timer=PT1H) > apologise > end",
                NULL);
    const Wait *message = wait_of("pay");
    expect_text(message->correlation_key, "order-1");
    must(fire("late"));
    expect_text(give((Command){.kind = COMMAND_FIRE, .wait = message->number}), "wait_gone");
    expect_open("apologise");
}

Test(event, reminder_repeats_as_often_as_its_cycle_says) {
    story_begin("start > a > end; boundary:nag(on=a cycle=R2/PT1H interrupting=false) > end:sent",
                NULL);
    must(fire("nag"));
    must(fire("nag"));
    expect_text(waits(), "");
    expect_open("a");
}

Test(event, each_pass_of_a_loop_waits_for_a_new_message) {
    story_begin("start > exclusive:merge > catch:wait(message=ping) > check > merge", NULL);
    Number first = wait_of("wait")->number;
    must(fire("wait"));
    must(approve("check"));
    cr_assert_neq(wait_of("wait")->number, first);
    expect_open("");
}

Test(event, subscription_follows_its_key_variable) {
    story_begin("start > catch:wait(message=paid correlateBy=invoice) > end", "{'invoice': 'A'}");
    must(set_variables("{'invoice': 'B'}"));
    expect_text(wait_of("wait")->correlation_key, "B");
}

Test(event, event_gateway_takes_the_first_event) {
    story_begin("start > eventGateway:race > catch:paid(message=paid), catch:late(timer=PT1H)\n"
                "paid > ship > end; late > end",
                NULL);
    must(fire_with("paid", "{'sum': 199.10}"));
    expect_open("ship");
    expect_text(waits(), "");
    expect_text(variable("sum"), "199.10");
}

Test(event, error_end_reaches_the_boundary_of_its_scope) {
    story_begin(
        "start > sub:work { start:in > parallel:fork > a, b; a > end:bad(error=E1); b > end:out } > end\n"
        "boundary:other(on=work error=E2) > end; boundary:caught(on=work error=E1) > mend > end",
        NULL);
    must(approve("a"));
    expect_open("mend");
    expect_text(task_of("b")->end_reason, "error");
}

Test(event, worker_can_finish_or_raise_an_error) {
    story_begin("start > service:pay(topic=bank) > end; boundary:failed(on=pay error) > mend > end",
                NULL);
    Command failure = {
        .kind = COMMAND_THROW_ERROR, .wait = wait_of("pay")->number, .error_code = "X"};
    must(give(failure));
    expect_open("mend");
    expect_text(give(failure), "wait_gone");
}

Test(event, event_sub_process_interrupts_or_runs_beside) {
    story_begin(
        "start > a > end\n"
        "eventSub:notes { start:noted(message=note interrupting=false) > read > end:done }\n"
        "eventSub:stops { start:stopped(signal=stop) > tidy > end:over }",
        NULL);
    must(fire("noted"));
    expect_open("a read");
    must(fire("stopped"));
    expect_open("tidy");
    must(approve("tidy"));
    expect_text(status(), "completed");
}

Test(event, signal_reaches_its_own_instance_and_goes_out) {
    story_begin("start > parallel:fork > a, catch:hear(signal=go); a > throw:say(signal=go) > end\n"
                "hear > b > end",
                NULL);
    must(approve("a"));
    expect_open("b");
    cr_assert_eq(story.sandbox->changes.outgoing.count, 1);
}

Test(event, call_maps_variables_in_and_out) {
    story_begin(
        "process main; start > call:check(calls=child in=amount:sum out=verdict:result) > boss > end\n"
        "process child; start > judge(assignee=${'judge'.concat(sum)}) > end",
        "{'amount': 7}");
    must(approve_with("judge:judge7", "{'verdict': 'fine', 'private': 1}"));
    expect_open("boss");
    expect_text(variable("result"), "\"fine\"");
    expect_text(variable("private"), "null");
}

Test(event, call_that_never_ends_is_refused) {
    story_model("process main; start > call:again(calls=main) > end");
    expect_text(story_start(NULL), "calls_too_deep");
}

Test(event, multi_instance_sub_process_runs_in_turn_until_its_condition_holds) {
    story_begin(
        "start > sub:all(each=items as=item sequential until=${nrOfCompletedInstances == 2}) {\n"
        "start:in > look(assignee=${item}) > end:out } > boss > end",
        "{'items': ['x', 'y', 'z']}");
    must(approve("look:x"));
    expect_open("look:y");
    must(approve("look:y"));
    expect_open("boss");
}

Test(event, only_a_waiting_execution_is_triggered) {
    story_begin("start > receive:pause(message=go) > apply > end", NULL);
    const Execution *root = story.sandbox->instance->root;
    Command trigger = {.kind = COMMAND_TRIGGER, .execution = root->number};
    Number waiting = ((const Execution *)list_first(root->children))->number;
    expect_text(as_admin(trigger), "execution_not_waiting");
    trigger.execution = 999;
    expect_text(as_admin(trigger), "execution_not_found");
    expect_text(waits(), "pause");
    trigger.execution = waiting;
    must(as_admin(trigger));
    expect_open("apply");
}

Test(event, service_task_whose_topic_comes_out_as_nothing_changes_nothing) {
    story_begin("start > apply > service:ship(topic=${carrier}) > end", NULL);
    expect_text(approve_with("apply", "{'carrier': null}"), "topic_missing");
    expect_open("apply");
    must(approve_with("apply", "{'carrier': 'post'}"));
    expect_text(waits(), "ship");
}

Test(event, process_that_only_events_start_cannot_be_called) {
    story_begin("process parent\nstart > apply > call:check(calls=child) > end\n"
                "process child\nstart:a(message=a), start:b(message=b) > review > end",
                NULL);
    expect_text(approve("apply"), "no_start_event");
    expect_open("apply");
}
