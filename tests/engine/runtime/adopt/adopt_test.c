/* Taking over a request that another engine was running. */
#include "engine/runtime/adopt/adoption.h"
#include "tests/engine/story/story.h"

TestSuite(adopt, .fini = story_end);

#define ALL(...) list_of((const void *[]){__VA_ARGS__, NULL})
#define AT(activity, ...) execution((AdoptedExecution){.activity_id = (activity), __VA_ARGS__})
#define WAITING(activity) AT(activity, .seat = 0)
#define ASKING(activity) AT(activity, .task = task(activity, activity, 0))
#define PARALLEL                                                                                   \
    "start > apply > manager > parallel:fork > legal, fin1; fin1 > fin2;"                          \
    "legal, fin2 > parallel:join > boss(rejectTo=any,initiator) > end"

static List list_of(const void **items) {
    List list = {0};
    for (; *items; items++) {
        list_append(story.arena, &list, *items);
    }
    return list;
}

static int64_t hours_ago(int hours) {
    return story.sandbox->world.now_ms - hours * HOUR_MS;
}

static AdoptedExecution *execution(AdoptedExecution source) {
    AdoptedExecution *copy = ARENA_NEW(story.arena, AdoptedExecution);
    *copy = source;
    return copy;
}

/* An open one with 0 hours. */
static AdoptedTask *task(const char *activity, const char *user, int approved_hours_ago) {
    AdoptedTask *made = ARENA_NEW(story.arena, AdoptedTask);
    made->id = arena_printf(story.arena, "%s-%s-%d", activity, user, approved_hours_ago);
    made->task = (Task){.activity_id = activity,
                        .assignee = user,
                        .created_at_ms = hours_ago(approved_hours_ago + 1),
                        .ended_at_ms = approved_hours_ago ? hours_ago(approved_hours_ago) : 0,
                        .decision = approved_hours_ago ? DECISION_APPROVED : DECISION_OPEN};
    return made;
}

static AdoptedProcess *process(size_t index, List executions, List past_tasks,
                               const char *variables) {
    const Definition *definition = story.sandbox->definitions.items[index];
    AdoptedProcess *made = ARENA_NEW(story.arena, AdoptedProcess);
    *made = (AdoptedProcess){.id = definition->id,
                             .definition = definition,
                             .business_key = "order-1",
                             .start_event = definition->process->scope.start,
                             .started_at_ms = hours_ago(100),
                             .executions = executions,
                             .past_tasks = past_tasks};
    JSON_EACH (member, json_of(variables)) {
        Variable *variable = ARENA_NEW(story.arena, Variable);
        *variable = (Variable){.name = member->string, .value = member};
        list_append(story.arena, &made->variables, variable);
    }
    return made;
}

static const char *adopt_whole(Adoption adoption) {
    adoption.initiator = "alice";
    return give((Command){.kind = COMMAND_START, .adoption = &adoption});
}

static const char *adopt(List executions, List past_tasks, const char *variables) {
    return adopt_whole((Adoption){.process = process(0, executions, past_tasks, variables)});
}

static const char *adopt_at(List executions) {
    return adopt(executions, (List){0}, NULL);
}

Test(adopt, a_task_keeps_its_people_and_times_and_the_request_goes_on) {
    story_model("start > a(assignee=${gone}) > b > end");
    AdoptedTask *source = task("a", NULL, 0);
    source->task.candidate_users = words("li wang");
    source->task.due_at_ms = hours_ago(-5);
    must(adopt(ALL(AT("a", .task = source)), (List){0}, "{'id': 9007199254740993}"));
    expect_text(joined(round_of("a", 1)->snapshot), "li wang");
    cr_assert_eq(task_of("a")->due_at_ms, hours_ago(-5));
    cr_assert_eq(task_of("a")->created_at_ms, hours_ago(1));
    expect_text(variable("id"), "9007199254740993");
    must(on_task("a", (Command){.kind = COMMAND_APPROVE, .actor.user = "li"}));
    must(approve("b"));
    expect_text(status(), "completed");
}

Test(adopt, with_no_history_it_returns_to_the_start) {
    story_model(PARALLEL);
    must(adopt_at(ALL(ASKING("legal"), ASKING("fin2"))));
    must(reject("fin2"));
    expect_open("start#2");
    must(approve("start apply manager"));
    expect_open("fin1 legal#2");
}

Test(adopt, it_returns_to_approvals_that_precede_every_token) {
    story_model(PARALLEL);
    must(adopt(ALL(ASKING("boss")),
               ALL(task("apply", "alice", 9), task("manager", "mia", 8), task("fin1", "fin1", 7),
                   task("legal", "legal", 6), task("fin2", "fin2", 5)),
               NULL));
    expect_text(targets("boss"), "manager apply");
    expect_text(take_back("manager"), "too_late_to_take_back");
    must(reject_to("boss", "manager"));
    expect_open("manager:mia#2");
    must(approve("manager legal fin1 fin2"));
    expect_open("boss#2");
    must(as_initiator(COMMAND_RECALL));
    expect_open("apply#2");
}

Test(adopt, one_that_was_sent_back_by_hand_is_with_its_initiator) {
    story_model("start > apply > a > b(rejectTo=initiator) > end");
    AdoptedTask *moved = task("b", "b", 2);
    moved->task.decision = DECISION_CANCELLED;
    must(adopt(ALL(AT("apply", .task = task("apply", "alice", 0))),
               ALL(task("apply", "alice", 9), task("a", "a", 8), moved), NULL));
    expect_open("apply#2");
    cr_assert_eq(round_of("b", 1)->decision, DECISION_CANCELLED);
    expect_text(as_initiator(COMMAND_RECALL), "cannot_recall");
    must(approve("apply a"));
    expect_text(targets("b"), "apply");
}

Test(adopt, a_message_that_has_come_is_still_a_barrier) {
    story_model("start > apply > catch:paid(message=paid) > a > b(rejectTo=any) > end");
    const AdoptedProcess *source =
        process(0, ALL(ASKING("b")), ALL(task("apply", "alice", 9), task("a", "a", 5)), NULL);
    PassedBarrier paid = {process_find_node(source->definition->process, "paid"), hours_ago(7)};
    must(adopt_whole((Adoption){.process = source, .barriers = ALL(&paid)}));
    expect_text(targets("b"), "a");
    expect_text(as_initiator(COMMAND_RECALL), "cannot_recall");
}

Test(adopt, a_token_at_a_join_came_by_the_branch_that_is_empty) {
    story_model(PARALLEL);
    must(adopt_at(ALL(WAITING("join"), ASKING("fin1"))));
    expect_text(at_joins(), "legal_join");
    must(approve("fin1 fin2"));
    expect_text(targets("boss"), "fin2 fin1 start");
    must(reject_to("boss", "fin2"));
    must(approve("fin2"));
    expect_open("boss#2");
}

Test(adopt, states_that_the_model_cannot_reach_are_refused) {
    story_model(PARALLEL);
    const List unreachable[] = {
        ALL(ASKING("legal")),
        ALL(WAITING("join")),
        ALL(WAITING("join"), WAITING("join")),
        ALL(ASKING("apply"), ASKING("legal")),
        ALL(ASKING("boss"), ASKING("boss")),
        ALL(ASKING("fin1"), ASKING("fin2"), ASKING("legal")),
        ALL(AT("join", .flow_id = "fin2_join"), ASKING("fin1")),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(unreachable); i++) {
        expect_text(adopt_at(unreachable[i]), "state_unreachable");
    }
    expect_text(adopt_at(ALL(ASKING("nowhere"))), "adopted_step_unknown");
    expect_text(adopt_at(ALL(WAITING("boss"))), "adopted_step_idle");
    expect_text(adopt_at((List){0}), "adopted_step_idle");
}

Test(adopt, both_sides_of_a_choice_are_refused_though_each_could_finish) {
    story_model("start > exclusive:size; size -[${big}]> x > end; size -[default]> y > end");
    expect_text(adopt_at(ALL(ASKING("x"), ASKING("y"))), "state_unreachable");
    cr_assert(strstr(story.last_message, "no fork leads to both “x” and “y”"));
}

Test(adopt, a_model_that_is_not_sound_runs_on_forward) {
    story_model("start > apply > parallel:fork > a, b; b > exclusive:ok; ok -[${again}]> apply;"
                "ok -[default]> parallel:join; a > join > boss > end");
    ((Definition *)list_first(story.sandbox->definitions))->is_sound = false;
    expect_text(adopt_at(ALL(AT("join", .flow_id = "a_join"))), "state_unreachable");
    must(adopt(ALL(AT("join", .flow_id = "a_join"), ASKING("b")), (List){0}, "{'again': false}"));
    must(approve("b"));
    expect_text(targets("boss"), "(not_sound)");
}

Test(adopt, a_parallel_countersign_keeps_its_votes) {
    story_model("start > sign(each=${people} until=${nrOfCompletedInstances==2}) > boss > end");
    List signers = ALL(AT("sign", .seat = 1, .task = task("sign", "li", 3)),
                       AT("sign", .seat = 2, .task = task("sign", "wang", 0)),
                       AT("sign", .seat = 3, .task = task("sign", "chen", 0)));
    expect_text(adopt_at(ALL(AT("sign", .instances = 4, .children = signers))),
                "adopted_signers_unknown");
    must(adopt_at(ALL(AT("sign", .instances = 3, .children = signers))));
    expect_open("sign:chen sign:wang");
    must(approve("sign:chen"));
    must(reject("boss"));
    expect_open("sign:chen#2 sign:li#2 sign:wang#2");
}

Test(adopt, a_list_is_collected_only_if_no_instance_has_finished) {
    story_model("start > sign(each=${people} collect=scores collectValue=${score}) > boss > end");
    AdoptedExecution *open = AT("sign", .seat = 2, .task = task("sign", "wang", 0));
    List signers = ALL(AT("sign", .seat = 1, .task = task("sign", "li", 3)), open);
    expect_text(adopt_at(ALL(AT("sign", .instances = 2, .children = signers))),
                "adopted_list_partial");
    signers = ALL(AT("sign", .seat = 1, .task = task("sign", "li", 0)), open);
    must(adopt_at(ALL(AT("sign", .instances = 2, .children = signers))));
    must(approve_with("sign:wang", "{'score': 2}"));
    must(approve_with("sign:li", "{'score': 1}"));
    expect_text(variable("scores"), "[1,2]");
}

Test(adopt, a_sequence_of_signers_goes_on_with_the_next) {
    story_model("start > sign(each=${people} sequential) > end");
    List group = ALL(AT("sign", .instances = 3,
                        .children = ALL(AT("sign", .seat = 1, .task = task("sign", "li", 3)),
                                        AT("sign", .seat = 2, .task = task("sign", "deputy", 0)))));
    expect_text(adopt(group, (List){0}, "{'people': ['li', 'wang']}"), "adopted_signers_unknown");
    must(adopt(group, (List){0}, "{'people': ['li', 'wang', 'chen']}"));
    must(approve("sign:deputy"));
    must(approve("sign:chen"));
    expect_text(status(), "completed");
}

Test(adopt, timers_keep_their_times_and_one_that_has_fired_stays_off) {
    story_model("start > a > end; boundary:late(on=a timer=PT9H) > boss > end;"
                "boundary:once(on=a timer=PT1H interrupting=false) > end;"
                "boundary:nag(on=a cycle=R3/PT2H interrupting=false) > end");
    must(adopt_at(
        ALL(AT("a", .task = task("a", "a", 0), .entered_at_ms = hours_ago(3),
               .children = ALL(AT("late", .timer_due_at_ms = hours_ago(-6)), WAITING("once"),
                               AT("nag", .timer_due_at_ms = hours_ago(-1)))))));
    expect_text(waits(), "late nag");
    cr_assert_eq(wait_of("late")->due_at_ms, hours_ago(-6));
    must(fire("nag"));
    must(fire("nag"));
    expect_text(waits(), "late");
    must(fire("late"));
    expect_open("boss");
}

Test(adopt, the_events_of_a_gateway_are_one_token) {
    story_model("start > eventGateway:either > catch:paid(message=paid), catch:late(timer=P1D);"
                "paid > ship > end; late > end;"
                "eventSub:stop { start:stopped(message=stop) > tidy }");
    must(adopt_at(
        ALL(WAITING("stopped"), WAITING("paid"), AT("late", .timer_due_at_ms = hours_ago(-2)))));
    expect_text(waits(), "late paid stopped");
    expect_text(wait_of("paid")->correlation_key, "order-1");
    must(fire("paid"));
    expect_open("ship");
    expect_text(waits(), "stopped");
}

Test(adopt, sub_processes_and_calls_go_on_inside_and_then_outside) {
    story_model("start > sub:each(each=${sites} as=site rejectScope=open) > boss > end\n"
                "each { start:enter > call:visit(calls=visit rejectScope=open) }\n"
                "process visit\n start > look > service:file(topic=archive) > end");
    List inside = ALL(AT("visit", .called = process(1, ALL(ASKING("look")), (List){0}, NULL)));
    List elements =
        ALL(AT("each", .seat = 1, .is_finished = true), AT("each", .seat = 2, .children = inside));
    expect_text(adopt_at(ALL(AT("each", .instances = 1, .children = ALL(WAITING("each"))))),
                "adopted_step_idle");
    must(adopt(ALL(AT("each", .instances = 2, .children = elements)), (List){0},
               "{'sites': [1, 2]}"));
    expect_text(targets("look"), "start");
    must(approve("look"));
    must(fire("file"));
    expect_open("boss");
}

Test(adopt, listeners_are_not_told_again_and_a_suspended_request_takes_its_comments) {
    story_model("start > a(extension=`<bf:listener event=\"create\" topic=\"told\"/>`) > end");
    Adoption adoption = {.process = process(0, ALL(ASKING("a")), (List){0}, NULL),
                         .is_suspended = true};
    must(adopt_whole(adoption));
    expect_text(events("TASK_CREATED LISTENER"), "TASK_CREATED:a");
    must(give((Command){.kind = COMMAND_COMMENT, .comment = "Earlier", .adoption = &adoption}));
    expect_text(approve("a"), "instance_suspended");
}

static FinishedStep *finished(const char *activity, int hours, List inner) {
    const Definition *definition = list_first(story.sandbox->definitions);
    FinishedStep *step = ARENA_NEW(story.arena, FinishedStep);
    *step =
        (FinishedStep){process_find_node(definition->process, activity), hours_ago(hours), inner};
    return step;
}

static void adopt_with_finished(const char *activity, List past_tasks, List steps) {
    AdoptedProcess *source = process(0, ALL(ASKING(activity)), past_tasks, NULL);
    source->finished_steps = steps;
    must(adopt_whole((Adoption){.process = source}));
}

Test(adopt, a_reject_undoes_the_steps_that_finished_after_its_target) {
    story_model(
        "start > apply > service:room(topic=room) > manager > sub:meals(rejectScope=open) > boss > end;"
        "meals { start:in > service:lunch(topic=lunch) > end:out; unlunch(undoes=lunch) };"
        "unroom(undoes=room); unsign(undoes=manager)");
    List none = {0};
    adopt_with_finished("boss", ALL(task("apply", "alice", 9), task("manager", "manager", 7)),
                        ALL(finished("room", 8, none), finished("manager", 7, none),
                            finished("meals", 6, ALL(finished("lunch", 6, none)))));
    must(reject("boss"));
    expect_open("manager#2 unlunch");
    must(approve("unlunch"));
    expect_open("manager#2 unsign");
    must(approve("unsign"));
    expect_open("manager#2");
    must(reject("manager"));
    expect_open("apply#2 unroom");
}

Test(adopt, an_approval_beside_a_later_step_with_a_handler_is_no_target) {
    story_model(
        "start > apply > parallel:fork(rejectScope=both) > manager, service:room(topic=room);"
        "manager > boss > end; room > end; unroom(undoes=room)");
    adopt_with_finished("boss", ALL(task("apply", "alice", 9), task("manager", "manager", 7)),
                        ALL(finished("room", 5, (List){0})));
    must(reject("boss"));
    expect_open("apply#2 unroom");
}

Test(adopt, fires_no_condition_and_does_not_repeat_one_that_may_have_fired) {
    story_model(
        "start > parallel:fork > a, catch:wait(condition=${paid}); wait > b > end; a > end\n"
        "boundary:seen(on=a condition=${paid} interrupting=false) > c > end");
    must(adopt(ALL(ASKING("a"), WAITING("wait")), (List){0}, "{'paid': true}"));
    expect_open("a");
    must(set_variables("{}"));
    expect_open("a b");
}
