/* More shapes of other engines' faults: with messages, workers, scopes and approvers' actions. */
#include "tests/acceptance/outside.h"

#define ORDER "{'order': 'o1'}"

Test(field, a_join_needs_a_token_on_each_flow) {
    Story *story = story_publish(
        "import",
        sketch_to_xml(
            test_arena(),
            "start > parallel:fork > a, b > parallel:join > c > end\n"
            "boundary:again(on=b message=more correlateBy=order interrupting=false) > a"));
    story_start(story, ORDER);
    expect_words(message_arrives(story, "more", "m1"), "delivered");
    walks_through(story, "a a");
    expect_open(story, "b");
    approves(story, "b");
    expect_open(story, "c");
}

Test(field, readers_keep_their_copy) {
    Story *story = story_begin("start > apply > a(copyTo=reader) > b > end", NULL);
    walks_through(story, "apply a");
    Client *colleague = story_person(story, "colleague");
    expect_status(http_post(story_person(story, "b"), instance_path(story, "/copy"),
                            "{'users': ['colleague']}"),
                  200);
    rejects(story, "b");
    rejects(story, "a");

    Client *readers[] = {story_person(story, "reader"), colleague};
    for (size_t row = 0; row < G_N_ELEMENTS(readers); row++) {
        expect_json(expect_status(http_get(readers[row], "/instances?view=copied"), 200),
                    TEXT("{'items': [{'id': '%s'}]}", story->instance_id));
        expect_status(http_get(readers[row], instance_path(story, "")), 200);
    }
}

Test(field, an_approval_from_before_a_reject_passes_nothing) {
    Story *story = story_begin(
        "start > a(assignee=wang) > b > c(assignee=wang onRepeat=pass) > d > end", NULL);
    walks_through(story, "a b");
    expect_open(story, "d");
    expect_json(story_rounds(story, "c"), "[{'decision': 'skipped'}]");
    rejects(story, "d");
    approves(story, "b");
    expect_open(story, "c");
}

Test(field, one_called_child_returns_all_three) {
    Story *story = story_begin(
        "start > apply > call:review(calls=child each=signers in=signer:who rejectScope=open) > end\n"
        "process child; start > check(assignee=${who}) > end",
        THREE_SIGNERS);
    approves(story, "apply");
    const Json *task =
        json_at(expect_status(http_get(story_person(story, "s2"), "/tasks"), 200), "items.0");
    expect_status(
        http_post(story_person(story, "s2"), task_path(task, "reject"), "{'comment': 'no'}"), 200);

    expect_open(story, "apply");
    expect_executions(story, 2);
    cr_expect_eq(site_count(story->site, "SELECT COUNT(*) FROM ru_task WHERE tenant = %s",
                            story->site->tenant),
                 1);
    const Json *cancelled = expect_status(
        http_get(story->site->admin, "/instances?view=all&key=child&status=cancelled"), 200);
    cr_expect_eq(json_count(json_get(cancelled, "items")), 3);
}

Test(field, taking_back_inside_one_element_leaves_the_others) {
    Story *story = story_begin("start > sub:each(each=signers) {\n"
                               "  start:in > route(assignee=${signer}) > exclusive:way\n"
                               "  way -[${to == 'x'}]> x; way -[default]> y; x, y > end:out\n"
                               "} > end",
                               THREE_SIGNERS);
    const char *other_id = task_id(story, "route:s2");
    static const char *const WAYS[] = {"x", "y"};
    for (size_t row = 0; row < G_N_ELEMENTS(WAYS); row++) {
        const Json *task = story_task(story, "route:s1");
        approves_with(story, "route:s1", TEXT("{'to': '%s'}", WAYS[row]));
        expect_open(story, TEXT("route route %s", WAYS[row]));
        expect_status(http_post(story_person(story, "s1"), task_path(task, "take-back"),
                                "{'comment': 'oops'}"),
                      200);
        expect_open(story, "route route route");
    }
    approves_with(story, "route:s1", "{'to': 'x'}");
    expect_open(story, "route route x");
    expect_words(task_id(story, "route:s2"), other_id);
    walks_through(story, "x route route x x");
    expect_completed(story);
}

Test(field, each_pass_of_a_loop_waits_for_a_new_message) {
    Story *story =
        story_begin("start > catch:wait(message=reply correlateBy=order) > check > exclusive:good\n"
                    "good -[${ok}]> end; good -[default]> wait",
                    ORDER);
    for (int pass = 1; pass <= 2; pass++) {
        expect_words(message_arrives(story, "reply", TEXT("m%d", pass)), "delivered");
        approves_with(story, "check", "{'ok': false}");
        expect_words(message_arrives(story, "reply", TEXT("m%d", pass)), "duplicate");
        expect_open(story, "");
    }
    expect_words(message_arrives(story, "reply", "m3"), "delivered");
    approves_with(story, "check", "{'ok': true}");
    expect_completed(story);
}

Test(field, a_workers_answer_to_an_undone_job_is_refused) {
    Story *story = story_begin(
        "start > apply > parallel:fork(rejectScope=both) > service:score(topic=score), b\n"
        "score, b > parallel:join > end",
        NULL);
    approves(story, "apply");
    const char *undone_job = worker_acquires(story);
    rejects(story, "b");
    walks_through(story, "apply b");

    const char *before = story_snapshot(story);
    expect_status(worker_completes(story, undone_job), 404);
    expect_words(story_snapshot(story), before);
    expect_status(worker_completes(story, worker_acquires(story)), 204);
    expect_completed(story);
}

Test(field, an_inclusive_join_that_stopped_waiting_is_undone_with_its_reason) {
    Story *story = story_begin("start > inclusive:fork(rejectScope=both) > a, b1\n"
                               "b1 > exclusive:way -[${aside}]> b2 > end:own\n"
                               "a > inclusive:join > c > end; way -[default]> join",
                               NULL);
    approves(story, "a");
    approves_with(story, "b1", "{'aside': true}");
    expect_open(story, "b2 c");
    rejects(story, "b2");
    expect_open(story, "b1");
    approves_with(story, "b1", "{'aside': false}");
    expect_open(story, "c");
    approves(story, "c");
    expect_completed(story);
}
