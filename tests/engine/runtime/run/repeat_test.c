/* Standard loops, collected lists, and the variables that a step sets by itself. */
#include <string.h>

#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

TestSuite(repeat, .fini = story_end);

static const char *local_of(const char *task, const char *name) {
    const Execution *step =
        instance_find_execution(story.sandbox->instance, task_of(task)->execution);
    LIST_EACH (const Variable, own, step->variables) {
        if (string_equals(own->name, name)) {
            return json_print(story.arena, own->value);
        }
    }
    return "none";
}

static const char *fire_latest(const char *variables) {
    const Wait *wait = list_last(instance_waits(story.arena, story.sandbox->instance));
    return give((Command){COMMAND_FIRE, .wait = wait->number, .variables = json_of(variables)});
}

Test(repeat, a_step_repeats_while_its_condition_holds) {
    story_begin("start > check(while=${!done}) > pay > end", NULL);
    must(approve_with("check", "{'done': false}"));
    expect_open("check#2");
    expect_text(local_of("check", "loopCounter"), "1");
    must(approve_with("check", "{'done': true}"));
    expect_open("pay");
}

Test(repeat, the_maximum_and_the_counter_end_a_loop) {
    story_begin("start > manual:a(atMost=3 output=n:${n + 1})"
                " > manual:b(while=${loopCounter < 4} output=m:${m + 1})"
                " > manual:c(while=${loopCounter < 2} testBefore output=k:${k + 1}) > pay > end",
                "{'n': 0, 'm': 0, 'k': 0}");
    expect_text(variable("n"), "3");
    expect_text(variable("m"), "4");
    expect_text(variable("k"), "2");
}

Test(repeat, a_test_before_may_leave_the_step_out) {
    story_begin("start > check(while=${faults > 0} testBefore output=seen:yes) > pay > end",
                "{'faults': 0, 'seen': 0}");
    expect_open("pay");
    expect_text(variable("seen"), "0");
}

Test(repeat, a_loop_that_never_waits_is_stopped) {
    story_model("start > manual:spin(while=${true}) > end");
    expect_text(story_start(NULL), "too_many_steps");
}

Test(repeat, a_boundary_timer_spans_all_passes) {
    story_begin("start > service:poll(topic=t while=${true}) > end;"
                "boundary:late(on=poll timer=PT1H) > boss > end",
                NULL);
    Number timer = wait_of("late")->number;
    must(fire("poll"));
    must(fire("poll"));
    cr_assert_eq(wait_of("late")->number, timer);
    must(fire("late"));
    expect_open("boss");
    expect_text(waits(), "");
}

Test(repeat, a_return_enters_the_last_pass_again) {
    story_begin("start > apply > check(atMost=2 rejectTo=predecessor) > pay > end", NULL);
    must(approve("apply check"));
    expect_text(targets("check"), "apply");
    must(approve("check"));
    must(reject("pay"));
    expect_text(local_of("check", "loopCounter"), "1");
    must(approve("check"));
    expect_open("pay#2");
}

Test(repeat, a_return_to_before_a_loop_counts_anew) {
    story_begin("start > apply > check(atMost=2) > pay > end", NULL);
    must(approve("apply check"));
    must(reject("check"));
    must(approve("apply check"));
    expect_open("check#4");
    expect_text(local_of("check", "loopCounter"), "1");
}

Test(repeat, each_pass_is_undone_and_a_loop_with_none_is_not) {
    story_begin("start > apply > service:book(topic=t atMost=2)"
                " > service:never(topic=t while=${false} testBefore) > pay > end;"
                "service:release(topic=u undoes=book); service:idle(topic=u undoes=never)",
                NULL);
    must(approve("apply"));
    must(fire("book"));
    must(fire("book"));
    must(reject("pay"));
    must(approve("apply"));
    for (int pass = 0; pass < 2; pass++) {
        expect_text(waits(), "release");
        must(fire("release"));
    }
    expect_text(waits(), "book");
}

Test(repeat, a_sub_process_repeats) {
    story_begin(
        "start > sub:round(atMost=2 rejectScope=open) { start:s > a > b > end:e } > pay > end",
        NULL);
    must(approve("a b a"));
    expect_text(targets("b"), "a");
    must(approve("b"));
    expect_open("pay");
}

Test(repeat, signers_give_entries_in_the_order_of_their_seats) {
    story_begin("start > vote(each=people onReject=group collect=reviews:signer,score) > pay > end",
                "{'people': ['ann', 'bob', 'cai']}");
    must(approve_with("vote:cai", "{'score': 3}"));
    must(approve_with("vote:ann", "{'score': 1, 'note': 2}"));
    must(approve("vote:bob"));
    expect_text(variable("reviews"), "[{\"signer\":\"ann\",\"score\":1},{\"signer\":\"bob\"},"
                                     "{\"signer\":\"cai\",\"score\":3}]");
    expect_text(variable("note"), "2");
    expect_text(variable("score"), "null");
}

Test(repeat, an_entry_goes_with_an_approval_that_is_taken_back) {
    story_begin("start > vote(each=people onReject=group collect=scores collectValue=${score})"
                " > pay > end",
                "{'people': ['ann', 'bob']}");
    must(approve_with("vote:ann", "{'score': 1}"));
    must(approve_with("vote:bob", "{'score': 2}"));
    must(take_back("vote:bob"));
    must(approve_with("vote:bob", "{'score': 5}"));
    expect_text(variable("scores"), "[1,5]");
    must(reject("pay"));
    must(approve_with("vote:bob", "{'score': 8}"));
    must(approve_with("vote:ann", "{'score': 7}"));
    expect_text(variable("scores"), "[7,8]");
}

Test(repeat, a_carried_approval_brings_its_entry) {
    story_begin("start > apply > vote(each=people onReject=group collect=scores"
                " collectValue=${score}) > pay(resume=carry rejectTo=initiator) > end",
                "{'people': ['ann', 'bob']}");
    must(approve("apply"));
    must(approve_with("vote:ann", "{'score': 1}"));
    must(approve_with("vote:bob", "{'score': 2}"));
    must(reject("pay"));
    must(approve_with("apply", "{'scores': []}"));
    expect_open("pay#2");
    expect_text(variable("scores"), "[1,2]");
}

Test(repeat, a_no_gives_no_entry) {
    story_begin("start > vote(each=people onReject=vote passCondition=${nrOfApproved > 0}"
                " collect=who collectValue=${task.assignee}) > pay > end",
                "{'people': ['ann', 'bob']}");
    must(reject("vote:ann"));
    must(approve("vote:bob"));
    expect_text(variable("who"), "[\"bob\"]");
}

Test(repeat, instances_that_overlap_keep_their_own_values) {
    story_begin("start > sub:each(each=lines as=line collect=rows:line,price) {"
                " start:s > service:quote(topic=t) > catch:pause(timer=PT1H) > end:e } > pay > end",
                "{'lines': ['x', 'y'], 'price': 0}");
    must(fire_with("quote", "{'price': 1}"));
    must(fire_with("quote", "{'price': 2}"));
    must(fire_latest(NULL));
    must(fire_latest(NULL));
    expect_text(variable("rows"), "[{\"line\":\"x\",\"price\":1},{\"line\":\"y\",\"price\":2}]");
    expect_text(variable("price"), "0");
}

Test(repeat, no_instances_give_an_empty_list_and_an_interruption_none) {
    story_begin("start > service:a(topic=t each=none collect=first:x)"
                " > service:b(topic=t times=2 collect=second:x) > end;"
                "boundary:late(on=b timer=PT1H) > boss > end",
                "{'none': []}");
    must(fire_with("b", "{'x': 1}"));
    must(fire("late"));
    expect_text(variable("first"), "[]");
    expect_text(variable("second"), "null");
}

Test(repeat, a_migration_cannot_collect_what_is_past) {
    story_begin("start > service:a(topic=t times=2) > end", NULL);
    must(fire("a"));
    const Definition *newer = sandbox_publish(
        story.sandbox,
        sketch_to_process(story.arena, "start > service:a(topic=t times=2 collect=all:x) > end"),
        true);
    cr_assert_str_neq(as_admin((Command){COMMAND_MIGRATE, .migrate.definition = newer}), "ok");
    cr_assert(strstr(story.last_message, "no such place"), "%s", story.last_message);
}

Test(repeat, inputs_are_the_steps_own_and_outputs_the_requests) {
    story_begin("start > check(input=amount:${amount * 2} input=to.name:${amount}"
                " output=order.checked:${to.name} output=stage:done) > pay > end",
                "{'amount': 4, 'order': {'id': 7}}");
    expect_text(local_of("check", "to"), "{\"name\":8}");
    must(approve("check"));
    expect_text(variable("amount"), "4");
    expect_text(variable("order"), "{\"id\":7,\"checked\":8}");
    expect_text(variable("to"), "null");
    must(set_variables("{'amount': 5}"));
    must(reject("pay"));
    expect_text(local_of("check", "amount"), "10");
}

Test(repeat, an_answer_that_is_kept_reaches_only_the_outputs) {
    story_begin("start > service:a(topic=t keepsAnswer output=paid:${status}) > pay > end",
                "{'status': 1}");
    must(fire_with("a", "{'status': 2}"));
    expect_text(variable("paid"), "2");
    expect_text(variable("status"), "1");
}

Test(repeat, each_signer_has_inputs_of_their_own) {
    story_begin("start > vote(each=lines as=line assignee=${owner} input=owner:${line.by}"
                " onReject=group) > end",
                "{'lines': [{'by': 'ann'}, {'by': 'bob'}]}");
    expect_open("vote:ann vote:bob");
}

Test(repeat, what_is_written_at_a_signers_task_before_their_vote_is_theirs_alone) {
    story_begin("start > vote(each=people onReject=group collect=reviews:score) > pay > end",
                "{'people': ['ann', 'bob', 'cai']}");
    add_person("li", NULL);
    must(on_task("vote:ann", (Command){.kind = COMMAND_DELEGATE, .people = words("li")}));
    must(on_task("vote:li",
                 (Command){.kind = COMMAND_RESOLVE, .variables = json_of("{'score': 1}")}));
    must(as_admin((Command){.kind = COMMAND_SET_VARIABLES,
                            .task = task_of("vote:cai")->number,
                            .variables = json_of("{'score': 3}")}));
    must(approve("vote:bob vote:ann vote:cai"));
    expect_text(variable("reviews"), "[{\"score\":1},{},{\"score\":3}]");
}

Test(repeat, a_required_answer_that_a_delegate_has_given_counts_for_its_signer_only) {
    story_begin("process p(extension=`<bf:form id=\"f\">{\"components\": [{\"type\": \"number\","
                " \"key\": \"score\", \"validate\": {\"required\": true}}]}</bf:form>`)\n"
                "start > vote(form=f each=people onReject=group collect=reviews:score) > pay > end",
                "{'people': ['ann', 'bob']}");
    add_person("li", NULL);
    must(on_task("vote:ann", (Command){.kind = COMMAND_DELEGATE, .people = words("li")}));
    must(on_task("vote:li",
                 (Command){.kind = COMMAND_RESOLVE, .variables = json_of("{'score': 1}")}));
    cr_assert_str_neq(approve("vote:bob"), "ok");
    must(approve("vote:ann"));
}
