/* Undoing what steps have done outside: by going back, by ending, and by the model's own events. */
#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

TestSuite(compensation, .fini = story_end);

#define BOOK "service:book(topic=book)"
#define RELEASE "service:release(topic=release undoes=book)"
#define ORDER "service:order(topic=order)"
#define UNORDER "service:unorder(topic=unorder undoes=order)"
#define ROOM "start > apply > " BOOK " > boss > end; " RELEASE
#define ROOM_AND_MEAL "start > apply > " BOOK " > " ORDER " > boss > end; " RELEASE "; " UNORDER

static void fire_all(const char *activities) {
    LIST_EACH (const char, activity, words(activities)) {
        must(fire(activity));
    }
}

static const char *given_to(const char *activity, const char *name) {
    Error error = {.arena = story.arena};
    const Json *input =
        view_job_input(story.arena, &story.sandbox->world, sandbox_load(story.sandbox, &error),
                       wait_of(activity)->number, &error);
    cr_assert(input, "%s", error.message.english);
    return json_print(story.arena, json_get(input, name));
}

static const char *previewed(const char *task, const char *key) {
    const Json *target = json_first(json_get(reject_targets(task), "items"));
    return joined(json_strings(story.arena, json_get(json_get(target, "effect"), key)));
}

static Number hold(const char *activity, int64_t for_ms) {
    int64_t *until_ms = ARENA_NEW(story.arena, int64_t);
    *until_ms = story.sandbox->world.now_ms + for_ms;
    Number job = wait_of(activity)->number;
    g_hash_table_insert(story.sandbox->leases, NUMBER_KEY(job), until_ms);
    return job;
}

static const char *answer(Number job, const char *variables) {
    return give((Command){.kind = COMMAND_FIRE, .wait = job, .variables = json_of(variables)});
}

static void let_timer_fire(void) {
    LIST_EACH (const Wait, wait, sandbox_waits(story.sandbox)) {
        if (wait->kind == WAIT_TIMER) {
            story.sandbox->world.now_ms = wait->due_at_ms;
            must(answer(wait->number, NULL));
            return;
        }
    }
    cr_assert_fail("there is no timer");
}

Test(compensation, reject_runs_the_handler_with_the_steps_data_before_the_step_runs_again) {
    story_begin(ROOM, "{'room': 'A'}");
    must(approve("apply"));
    must(fire_with("book", "{'booking': 7}"));
    must(set_variables("{'room': 'B', 'note': 'later'}"));
    expect_text(previewed("boss", "undoes"), "release");
    expect_text(previewed("boss", "repeats"), "");
    must(reject("boss"));
    expect_open("apply#2");
    must(approve_with("apply", "{'room': 'C'}"));
    expect_text(waits(), "release");
    expect_text(given_to("release", "room"), "\"A\"");
    expect_text(given_to("release", "booking"), "7");
    expect_text(given_to("release", "note"), "null");
    must(fire_with("release", "{'room': 'none'}"));
    expect_text(waits(), "book");
    expect_text(given_to("book", "room"), "\"C\"");
    must(fire("book"));
    must(approve("boss"));
    expect_text(status(), "completed");
    expect_text(waits(), "");
}

Test(compensation, later_steps_are_undone_first_and_each_once) {
    story_begin(ROOM_AND_MEAL, NULL);
    must(approve("apply"));
    fire_all("book order");
    expect_text(previewed("boss", "undoes"), "unorder release");
    must(reject("boss"));
    expect_text(waits(), "unorder");
    must(approve("apply"));
    must(as_initiator(COMMAND_RECALL));
    must(as_initiator(COMMAND_CANCEL));
    expect_text(waits(), "unorder");
    must(fire("unorder"));
    expect_text(waits(), "release");
    must(fire("release"));
    expect_text(waits(), "");
    expect_text(status(), "cancelled");
}

Test(compensation, branches_are_undone_side_by_side_and_one_that_stands_is_not) {
    story_begin("start > apply > parallel:fork > a, b; a > " BOOK "; b > " ORDER
                "; book, order > parallel:join > boss(rejectTo=any) > end; " RELEASE "; " UNORDER,
                NULL);
    must(approve("apply a b"));
    fire_all("book order");
    must(reject_to("boss", "a"));
    expect_text(waits(), "release");
    must(fire("release"));
    must(approve("a"));
    must(fire("book"));
    must(reject_to("boss", "a"));
    must(as_initiator(COMMAND_RECALL));
    expect_text(waits(), "release");
    must(fire("release"));
    expect_text(waits(), "unorder");
}

Test(compensation, take_back_refusal_and_voiding_undo_too) {
    story_begin("start > first > " BOOK " > boss > end; " RELEASE, NULL);
    must(approve("first"));
    must(fire("book"));
    must(take_back("first"));
    must(fire("release"));
    must(approve("first"));
    must(fire("book"));
    must(on_task("boss", (Command){.kind = COMMAND_REFUSE, .comment = "No"}));
    expect_text(status(), "refused");
    must(fire("release"));
    story_end();

    story_begin("start > " BOOK " > end; " RELEASE, NULL);
    must(fire_with("book", "{'booking': 7}"));
    expect_text(status(), "completed");
    const Json *settled = json_of("{'amendment': {'kind': 'void'}, 'outcome': 'completed'}");
    must(give((Command){.kind = COMMAND_SETTLE, .details = settled}));
    expect_text(given_to("release", "booking"), "7");
    must(fire("release"));
    expect_text(status(), "voided");
}

Test(compensation, end_event_that_refuses_undoes_and_a_skipped_step_has_nothing_to_undo) {
    story_model("start > " BOOK " > order(skipExpression=${true})"
                " > end(outcome=refused); " RELEASE "; " UNORDER);
    must(give((Command){.kind = COMMAND_START,
                        .actor.powers = POWERS_OF_PROGRAM,
                        .start.definition = list_first(story.sandbox->definitions),
                        .variables = json_of("{'_FLOWABLE_SKIP_EXPRESSION_ENABLED': true}")}));
    must(fire("book"));
    expect_text(status(), "refused");
    expect_text(waits(), "release");
}

Test(compensation, person_can_undo_also_after_the_end_and_cannot_reject) {
    story_begin("start > apply > keys > boss > end; fetch(undoes=keys)", NULL);
    must(approve("apply keys"));
    must(reject("boss"));
    expect_open("fetch keys#2");
    expect_text(approve("keys"), "not_possible_now");
    expect_text(reject("fetch"), "not_possible_now");
    expect_text(on_task("fetch", (Command){.kind = COMMAND_REFUSE}), "not_possible_now");
    must(approve("fetch keys"));
    must(as_initiator(COMMAND_CANCEL));
    expect_open("fetch");
    must(approve("fetch"));
    expect_open("");
    expect_text(as_initiator(COMMAND_CANCEL), "instance_ended");
}

Test(compensation, handlers_expression_can_name_a_variable_that_was_set_later) {
    story_begin("start > keys > boss > end; fetch(undoes=keys assignee=${porter})", NULL);
    must(approve("keys"));
    must(set_variables("{'porter': 'ann'}"));
    must(as_initiator(COMMAND_CANCEL));
    expect_open("fetch:ann");
}

Test(compensation, undoing_is_no_approval_that_a_later_step_could_repeat) {
    story_begin("start > keys > throw:t(compensate) > check(assignee=fetch onRepeat=pass) > end\n"
                "fetch(undoes=keys)",
                NULL);
    must(approve("keys fetch"));
    expect_open("check:fetch");
}

Test(compensation, job_under_way_that_answers_is_undone_before_what_came_before_it) {
    story_begin(ROOM_AND_MEAL, "{'dish': 'fish'}");
    must(approve("apply"));
    must(fire("book"));
    Number job = hold("order", HOUR_MS);
    must(as_initiator(COMMAND_RECALL));
    must(approve_with("apply", "{'dish': 'rice'}"));
    expect_text(waits(), "order order");
    must(answer(job, "{'ticket': 3}"));
    expect_text(waits(), "unorder");
    expect_text(given_to("unorder", "ticket"), "3");
    expect_text(given_to("unorder", "dish"), "\"fish\"");
    expect_text(variable("ticket"), "null");
    expect_text(answer(job, NULL), "wait_gone");
    fire_all("unorder release");
    expect_text(waits(), "book");
}

Test(compensation, job_that_nobody_holds_or_that_fails_is_not_undone) {
    story_begin(ROOM, NULL);
    must(approve("apply"));
    must(as_initiator(COMMAND_RECALL));
    expect_text(waits(), "");
    must(approve("apply"));
    Number job = hold("book", HOUR_MS);
    must(as_initiator(COMMAND_RECALL));
    must(approve("apply"));
    must(give((Command){.kind = COMMAND_THROW_ERROR, .wait = job, .error_code = "full"}));
    expect_text(waits(), "book");
    cr_assert_neq(wait_of("book")->number, job);
}

Test(compensation, request_does_not_wait_beyond_the_lock_but_the_answer_is_still_undone) {
    story_begin(ROOM, NULL);
    must(approve("apply"));
    Number job = hold("book", HOUR_MS);
    must(as_initiator(COMMAND_RECALL));
    must(approve("apply"));
    let_timer_fire();
    must(fire_with("book", "{'booking': 2}"));
    expect_open("boss");
    must(answer(job, "{'booking': 1}"));
    expect_text(given_to("release", "booking"), "1");
    expect_text(variable("booking"), "2");
}

Test(compensation, answer_that_never_comes_is_given_up) {
    story_begin(ROOM, NULL);
    must(approve("apply"));
    hold("book", HOUR_MS);
    must(as_initiator(COMMAND_CANCEL));
    let_timer_fire();
    let_timer_fire();
    expect_text(waits(), "");
}

Test(compensation, each_instance_is_undone_with_its_own_element) {
    story_begin(
        "start > service:book(topic=book each=rooms as=room sequential) > throw:t(compensate)"
        " > after > end; " RELEASE,
        "{'rooms': ['A', 'B']}");
    fire_all("book book");
    expect_text(waits(), "release");
    expect_text(given_to("release", "room"), "\"B\"");
    must(fire_with("release", "{'room': 'x', 'freed': true}"));
    expect_text(given_to("release", "room"), "\"A\"");
    expect_open("");
    must(fire("release"));
    expect_open("after");
    expect_text(variable("freed"), "true");
    expect_text(variable("room"), "null");
    must(as_initiator(COMMAND_CANCEL));
    expect_text(waits(), "");
}

Test(compensation, throw_reaches_finished_sub_processes_or_the_step_that_it_names) {
    story_begin("start > sub:s { start:s0 > " BOOK " > end:s1; " RELEASE " } > " ORDER
                " > throw:one(compensate=s) > middle > end(compensate); " UNORDER,
                NULL);
    fire_all("book order");
    expect_text(waits(), "release");
    must(fire("release"));
    must(approve("middle"));
    expect_text(status(), "in-review");
    must(fire("unorder"));
    expect_text(status(), "completed");
}

Test(compensation, throw_leaves_a_running_sub_process_and_other_instances_alone) {
    story_begin("start > parallel:fork > s, go; go > end:e(compensate)\n"
                "sub:s(times=2) { start:s0 > " BOOK " > check > end:s1(compensate); " RELEASE " }",
                NULL);
    fire_all("book book");
    must(approve("go"));
    expect_text(waits(), "");
    must(approve("check"));
    expect_text(waits(), "release");
    expect_text(given_to("release", "loopCounter"), "0");
}

Test(compensation, handler_of_a_sub_process_takes_the_place_of_those_inside) {
    story_begin("start > apply > sub:s { start:s0 > inner > " BOOK " > end:s1; " RELEASE " }"
                " > boss(rejectTo=any) > end; service:all(topic=all undoes=s)",
                NULL);
    must(approve("apply inner"));
    must(fire("book"));
    expect_text(targets("boss"), "apply");
    expect_text(previewed("boss", "undoes"), "all");
    must(reject("boss"));
    must(approve("apply"));
    expect_open("");
    must(fire("all"));
    expect_text(waits(), "");
    expect_open("inner#2");
}

Test(compensation, handler_of_a_sub_process_that_has_not_finished_undoes_nothing) {
    story_begin("start > sub:s { start:s0 > first > " BOOK " > second > end:s1 } > end\n"
                "service:all(topic=all undoes=s)",
                NULL);
    must(approve("first"));
    must(fire("book"));
    expect_text(previewed("second", "undoes"), "");
    expect_text(previewed("second", "repeats"), "book");
    must(reject("second"));
    expect_text(waits(), "");
}

Test(compensation, reject_cannot_land_between_a_step_and_the_event_that_has_undone_it) {
    story_begin("start > apply > " BOOK
                " > check > throw:t(compensate) > boss(rejectTo=any) > end; " RELEASE,
                NULL);
    must(approve("apply"));
    must(fire("book"));
    must(approve("check"));
    must(fire("release"));
    expect_text(targets("boss"), "apply");
    must(reject("boss"));
    expect_text(waits(), "");
}

Test(compensation, cancelled_transaction_is_undone_before_its_boundary_event_goes_on) {
    story_begin("start > transaction:tx { start:t0 > " BOOK " > parallel:fork > " ORDER ", pay\n"
                "pay > end:no(cancel); order > end:t1; " RELEASE "; " UNORDER " } > end\n"
                "boundary:c(on=tx cancel) > sorry > end",
                NULL);
    must(fire("book"));
    Number job = hold("order", HOUR_MS);
    must(approve("pay"));
    must(answer(job, NULL));
    must(fire("unorder"));
    expect_open("");
    must(fire("release"));
    expect_open("sorry");
    must(approve("sorry"));
    expect_text(status(), "completed");
}

Test(compensation, cancelled_transaction_leaves_only_the_wait_that_follows_it) {
    story_begin("start > transaction:tx { start:t0 > " BOOK
                " > parallel:fork > receive:inside, pay\n"
                "pay > end:no(cancel); inside > end:t1; " RELEASE " } > end\n"
                "boundary:c(on=tx cancel) > receive:after > end",
                NULL);
    must(fire("book"));
    must(approve("pay"));
    must(fire("release"));
    expect_open("");
    expect_text(waits(), "after");
    must(fire("after"));
    expect_text(status(), "completed");
}

Test(compensation, cancel_in_one_instance_cancels_all_of_the_transaction) {
    story_begin("start > transaction:tx(times=2) { start:t0 > " BOOK
                " > pay > end:no(cancel); " RELEASE
                " } > end; boundary:c(on=tx cancel) > sorry > end",
                NULL);
    fire_all("book book");
    must(approve("pay"));
    expect_open("");
    expect_text(waits(), "release release");
    fire_all("release release");
    expect_open("sorry");
}

Test(compensation, step_of_a_finished_call_is_undone_in_the_name_of_that_call) {
    story_begin("start > apply > call:c(calls=rooms in=wish:room) > boss > end\n"
                "process rooms\nstart > " BOOK " > end; " RELEASE,
                "{'wish': 'A'}");
    must(approve("apply"));
    Number called = wait_of("book")->process;
    must(fire("book"));
    must(reject("boss"));
    must(approve("apply"));
    expect_text(waits(), "release");
    cr_assert_eq(wait_of("release")->process, called);
    expect_text(given_to("release", "room"), "\"A\"");
    expect_text(given_to("release", "wish"), "null");
    must(fire("release"));
    expect_text(waits(), "book");
}

Test(compensation, effect_keeps_its_handler_over_a_migration_and_a_move) {
    story_begin(ROOM, NULL);
    must(approve("apply"));
    must(fire("book"));
    must(move("boss", "book"));
    must(fire("book"));
    const char *sketch = "start > apply > service:reserve(topic=reserve) > boss > end";
    const Definition *newer =
        sandbox_publish(story.sandbox, sketch_to_process(story.arena, sketch), true);
    must(as_admin((Command){.kind = COMMAND_MIGRATE,
                            .migrate.definition = newer,
                            .migrate.mapping = json_of("{'book': 'reserve'}")}));
    must(reject("boss"));
    must(approve("apply"));
    expect_text(move("release", "boss"), "move_invalid");
    must(fire("release"));
    expect_text(waits(), "release");
    must(fire("release"));
    expect_text(waits(), "reserve");
}

Test(compensation, no_token_is_moved_or_migrated_to_a_handler) {
    story_begin(ROOM, NULL);
    must(approve("apply"));
    expect_text(move("book", "release"), "move_invalid");
    const Definition *newer =
        sandbox_publish(story.sandbox, sketch_to_process(story.arena, ROOM), true);
    expect_text(as_admin((Command){.kind = COMMAND_MIGRATE,
                                   .migrate.definition = newer,
                                   .migrate.mapping = json_of("{'book': 'release'}")}),
                "migration_strands_token");
}

Test(compensation, error_of_a_handler_is_not_the_requests_and_an_admin_can_drop_its_job) {
    story_begin(ROOM "; eventSub:any { start:caught(error) > end:e }", NULL);
    must(approve("apply"));
    must(fire("book"));
    must(reject("boss"));
    must(approve("apply"));
    Number job = wait_of("release")->number;
    expect_text(give((Command){.kind = COMMAND_THROW_ERROR, .wait = job}), "error_not_caught");
    must(as_admin((Command){.kind = COMMAND_DROP_JOB, .wait = job}));
    expect_text(waits(), "book");
}

Test(compensation, number_of_effects_is_bounded) {
    story_model("start > sub:s(times=11) { start:s0 > task:book(times=1000) > end:s1;"
                " task:release(undoes=book) } > end");
    expect_text(story_start(NULL), "too_many_effects");
}

static const char *migrate_to(const char *sketch) {
    const Definition *newer =
        sandbox_publish(story.sandbox, sketch_to_process(story.arena, sketch), true);
    return as_admin((Command){.kind = COMMAND_MIGRATE, .migrate.definition = newer});
}

Test(compensation, task_that_passed_for_want_of_people_has_nothing_to_undo) {
    story_begin("start > keys(assignee='' onNobody=pass) > boss > end; fetch(undoes=keys)", NULL);
    expect_open("boss");
    must(as_admin((Command){.kind = COMMAND_CANCEL}));
    expect_open("");
    expect_text(waits(), "");
}

Test(compensation, task_that_was_undone_is_done_again_and_not_carried) {
    story_begin(
        "start > apply > check > keys > sub:s { start:s0 > badge > end:s1 }"
        " > boss(rejectTo=initiator resume=carry) > end; fetch(undoes=keys); wipe(undoes=s)",
        NULL);
    must(approve("apply check keys badge"));
    must(reject("boss"));
    must(approve("wipe fetch apply"));
    expect_open("keys#2");
    must(approve("keys"));
    expect_open("badge#2");
}

Test(compensation, time_limit_passes_no_step_that_is_still_being_undone) {
    story_begin("start > keys(timeLimit=PT1H onTimeLimit=approve) > boss > end; fetch(undoes=keys)",
                NULL);
    add_person("keys", NULL);
    must(approve("keys"));
    must(reject("boss"));
    must(fire("keys"));
    expect_open("fetch keys#2");
}

Test(compensation, no_vote_or_removal_finishes_a_step_that_is_still_being_undone) {
    story_begin("start > vote(each=people onReject=vote passCondition=${true}) > boss > end\n"
                "service:release(topic=release undoes=vote)",
                "{'people': ['ann', 'bob']}");
    must(approve("vote:ann vote:bob"));
    must(take_back("vote:bob"));
    expect_text(reject("vote:bob"), "not_possible_now");
    must(fire("release"));
    must(reject("vote:bob"));
    expect_open("boss#2");
}

Test(compensation, time_limit_cannot_reject_a_handlers_task) {
    story_begin("start > keys > boss > end; fetch(undoes=keys each=people onReject=vote"
                " timeLimit=PT1H onTimeLimit=reject)",
                "{'people': ['ann']}");
    must(approve("keys"));
    must(as_initiator(COMMAND_CANCEL));
    must(fire("fetch"));
    expect_open("fetch:ann");
}

Test(compensation, terminate_end_that_refuses_withdraws_a_job_under_way) {
    story_begin("start > parallel:fork > " BOOK ", boss; book > end\n"
                "boss > end:no(terminate outcome=refused); " RELEASE,
                NULL);
    Number job = hold("book", HOUR_MS);
    must(approve("boss"));
    expect_text(status(), "refused");
    must(answer(job, NULL));
    expect_text(waits(), "release");
}

Test(compensation, handlers_output_leaves_the_other_members_as_the_request_has_them) {
    story_begin("start > " BOOK " > check > throw:t(compensate) > after > end\n"
                "service:release(topic=release undoes=book output=trip.state:freed)",
                "{'trip': {'days': 1}}");
    must(fire("book"));
    must(approve_with("check", "{'trip': {'days': 2, 'to': 'Oslo'}}"));
    must(fire("release"));
    expect_text(variable("trip"), "{\"days\":2,\"to\":\"Oslo\",\"state\":\"freed\"}");
}

Test(compensation, control_guards_a_step_that_waits_for_its_undoing) {
    story_begin("process p(extension=`<bf:control id='c' approvedBy='cfo' covers='amount'"
                " before='s'/>`)\n"
                "start > cfo > sub:s { start:s0 > pay > end:s1 } > boss(rejectTo=any) > end\n"
                "service:refund(topic=refund undoes=s)",
                "{'amount': 1}");
    must(approve("cfo pay"));
    must(reject("boss"));
    must(approve("cfo"));
    expect_text(set_variables("{'amount': 9}"), "control_violated");
}

#define HELD(step, inside)                                                                         \
    "start > apply > sub:s(" step ") { start:s0 > inner > end:s1; " inside " }"                    \
    " > boss(rejectTo=any) > end; service:all(topic=all undoes=s)"

Test(compensation, migration_begins_nothing_of_a_step_that_waits_for_its_undoing) {
    story_begin(HELD("name=s", ""), "{'n': 1}");
    must(approve("apply inner"));
    must(reject("boss"));
    must(approve("apply"));
    must(migrate_to(HELD("input=own:${n} output=seen:${own}",
                         "eventSub:h { start:call(message=m) > end:h1 }")));
    expect_text(waits(), "all");
    must(set_variables("{'n': 2}"));
    must(fire("all"));
    expect_text(waits(), "call");
    must(approve("inner"));
    expect_text(variable("seen"), "2");
}

#define NEEDS_A_PORTER                                                                             \
    "start > keys > " BOOK " > boss > end; fetch(undoes=keys assignee=${porter}); " RELEASE

Test(compensation, handler_that_cannot_start_holds_up_no_command_and_is_tried_again) {
    story_begin(NEEDS_A_PORTER, NULL);
    must(approve("keys"));
    must(fire("book"));
    must(reject("boss"));
    must(fire("release"));
    expect_open("keys#2");
    expect_text(approve("keys"), "not_possible_now");
    expect_text(fire("fetch"), "expression_failed");
    must(set_variables("{'porter': 'ann'}"));
    must(fire("fetch"));
    expect_open("fetch:ann keys#2");
}

Test(compensation, handler_that_cannot_start_after_the_end_can_be_skipped) {
    story_begin(NEEDS_A_PORTER, NULL);
    must(approve("keys"));
    must(fire("book"));
    must(as_initiator(COMMAND_CANCEL));
    must(fire("release"));
    must(as_admin((Command){.kind = COMMAND_FIRE,
                            .wait = wait_of("fetch")->number,
                            .details = json_of("{'skipped': true}")}));
    expect_text(waits(), "");
    expect_open("");
}

Test(compensation, handler_that_cannot_start_blocks_no_cancel_and_can_be_dropped) {
    const char *const handlers[] = {
        "service:fetch(topic=${porter} undoes=keys)",
        "service:fetch(topic=t input=who:${porter} undoes=keys)",
        "fetch(each=porters undoes=keys)",
        "call:fetch(calls=unknown undoes=keys)",
        "sub:fetch(undoes=keys) { start:s0 > parallel:fork > a, b(assignee=${porter}) }",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(handlers); i++) {
        g_autofree char *sketch = g_strconcat("start > keys > boss > end; ", handlers[i], NULL);
        story_begin(sketch, NULL);
        must(approve("keys"));
        must(as_initiator(COMMAND_CANCEL));
        expect_open("");
        expect_text(waits(), "fetch");
        cr_assert_str_neq(fire("fetch"), "ok");
        must(as_admin((Command){.kind = COMMAND_DROP_JOB, .wait = wait_of("fetch")->number}));
        cr_assert_eq(story.sandbox->instance->root->undoings.count, 0);
        story_end();
    }
}

Test(compensation, failure_that_a_handlers_signal_causes_outside_it_fails_the_command) {
    story_begin("start > parallel:fork > keys, heard; keys > boss > end\n"
                "catch:heard(signal=s) -[${missing}]> end\n"
                "sub:fetch(undoes=keys) { start:s0 > end:s1(signal=s) }",
                NULL);
    must(approve("keys"));
    expect_text(take_back("keys"), "expression_failed");
}

Test(compensation, request_lists_the_task_that_undoes_a_step_of_an_ended_call) {
    story_begin("start > call:c(calls=rooms) > boss > end\n"
                "process rooms\nstart > keys > end; fetch(undoes=keys)",
                NULL);
    must(approve("keys"));
    must(as_initiator(COMMAND_CANCEL));
    Sandbox *sandbox = story.sandbox;
    const Json *view =
        view_instance(story.arena, &sandbox->world, sandbox->instance, sandbox->instance->root,
                      sandbox_open_tasks(sandbox), NULL, &(Error){.arena = story.arena});
    expect_text(json_get_string(json_first(json_get(view, "tasks")), "activityId"), "fetch");
}

Test(compensation, handler_leaves_the_draws_of_a_completed_request_alone) {
    story_begin("process p(extension=`<bf:draw ledger='days' account='${initiator}'"
                " amount='${authenticatedUserId == null ? 0 : 1}'/>`)\n" ROOM,
                NULL);
    must(approve("apply"));
    Number job = hold("book", HOUR_MS);
    must(move("book", "boss"));
    must(approve_with("boss", "{'note': 1}"));
    must(answer(job, "{'booking': 7}"));
    cr_assert_eq(json_count(story.sandbox->instance->draws), 1);
}
