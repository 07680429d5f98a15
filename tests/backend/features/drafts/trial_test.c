#include "tests/backend/features/drafts/studio.h"

static const char CONTRACT[] =
    "start > manager(approvers=manager) > parallel:fork(rejectScope=whole) > legal, finance;"
    " legal, finance > parallel:join > end";

/* A run is the steps so far, as the page keeps them. */
typedef struct Rehearsal {
    Client *designer;
    const char *xml;
    const char *steps;
    Json *state;
} Rehearsal;

static Response attempt(const Rehearsal *run, const char *step) {
    return send_model(run->designer, "POST", "/models/trial", run->xml,
                      TEXT("{'startedAt': '2030-01-01T00:00:00Z', 'steps': [%s%s]}",
                           run->steps ? run->steps : "", step));
}

static Json *play(Rehearsal *run, const char *step) {
    run->state = expect_status(attempt(run, step), 200);
    run->steps = TEXT("%s%s, ", run->steps ? run->steps : "", step);
    return run->state;
}

/* On the first open task. */
static const char *step_by(const Rehearsal *run, const char *user, const char *action) {
    return TEXT("{'action': '%s', 'user': '%s', 'task': '%s', 'comment': 'A reason'}", action, user,
                text_at(run->state, "tasks.0.id"));
}

static const char *at_wait(const Rehearsal *run, const char *members) {
    return TEXT("{%s, 'wait': %ld}", members,
                json_get_integer(json_at(run->state, "waits.0"), "number"));
}

static Rehearsal rehearse(Site *site, const char *sketch) {
    site_user(site, "wang", NULL);
    site_user(site, "li", "{'manager': 'wang'}");
    site_user(site, "legal", NULL);
    site_user(site, "finance", NULL);
    return (Rehearsal){designer_named(site, "chen"), model_named("draft", sketch), NULL, NULL};
}

Test(trial, a_draft_runs_as_anybody_with_rejects_and_stores_nothing) {
    Site *site = site_open();
    Rehearsal run = rehearse(site, CONTRACT);
    expect_json(attempt(&run, "").json,
                "{'instance': null, 'starts': [{'activityId': 'start', 'byPerson': true}]}");
    expect_json(play(&run, "{'action': 'start', 'user': 'li', 'variables': {'amount': 199.10}}"),
                "{'tasks': [{'people': ['wang'], 'variables': {'amount': 199.10}}]}");
    expect_json(play(&run, step_by(&run, "wang", "approve")),
                "{'tasks': [{'activityId': 'legal', 'reject': {'items': [{'activityId':"
                " 'manager'}]}}, {'activityId': 'finance'}]}");
    expect_json(play(&run, step_by(&run, "legal", "reject")),
                "{'instance': {'status': 'returned'}, 'passed': ['start'],"
                " 'tasks': [{'activityId': 'manager', 'roundNo': 2}]}");
    play(&run, step_by(&run, "wang", "approve"));
    play(&run, step_by(&run, "legal", "approve"));
    expect_json(play(&run, step_by(&run, "finance", "approve")),
                "{'instance': {'status': 'completed'}, 'tasks': []}");

    expect_json(http_get(site->admin, "/instances").json, "{'items': []}");
    expect_json(http_get(site->admin, "/models").json, "{'items': []}");
}

Test(trial, the_engine_refuses_as_it_would_in_earnest) {
    Rehearsal run = rehearse(site_open(), CONTRACT);
    play(&run, "{'action': 'start', 'user': 'li'}");
    expect_json(expect_status(attempt(&run, step_by(&run, "legal", "approve")), 403),
                "{'error': {'params': {'step': 2}}}");
    expect_json(play(&run, step_by(&run, "wang", "refuse")), "{'instance': {'status': 'refused'}}");
}

Test(trial, timers_messages_and_jobs_are_played_by_hand) {
    Rehearsal run = rehearse(
        site_open(),
        "start > catch:pause(timer=P2D) > catch:paid(message=paid) >"
        " service:ship(topic=ship) > end; boundary:lost(on=ship error=LOST) > legal > end");
    expect_json(play(&run, "{'action': 'start', 'user': 'li'}"), "{'waits': [{'kind': 'timer'}]}");
    play(&run, at_wait(&run, "'action': 'fire'"));
    cr_assert(g_str_has_prefix(text_at(run.state, "now"), "2030-01-03T"));
    expect_json(run.state, "{'waits': [{'kind': 'message', 'name': 'paid'}]}");
    expect_json(play(&run, at_wait(&run, "'action': 'fire', 'variables': {'sum': 5}")),
                "{'instance': {'variables': {'sum': 5}}, 'waits': [{'kind': 'worker'}]}");
    expect_json(attempt(&run, at_wait(&run, "'action': 'fire'")).json,
                "{'instance': {'status': 'completed'}}");
    expect_json(play(&run, at_wait(&run, "'action': 'throw-error', 'errorCode': 'LOST'")),
                "{'tasks': [{'activityId': 'legal'}], 'waits': []}");
}

Test(trial, a_call_reaches_a_published_process) {
    Site *site = site_open();
    Rehearsal run = rehearse(site, "start > call:review(calls=review) > end");
    site_publish(site, "strict", model_named("review", "start > legal > end"));
    expect_json(play(&run, "{'action': 'start', 'user': 'li'}"),
                "{'tasks': [{'activityId': 'legal'}]}");
    expect_json(play(&run, step_by(&run, "legal", "approve")),
                "{'instance': {'status': 'completed'}}");
}

Test(trial, a_task_that_reaches_nobody_can_be_assigned) {
    Rehearsal run = rehearse(site_open(), CONTRACT);
    expect_json(play(&run, "{'action': 'start', 'user': 'wang'}"), "{'tasks': [{'people': []}]}");
    expect_json(play(&run, TEXT("{'action': 'reassign', 'task': '%s', 'people': ['li']}",
                                text_at(run.state, "tasks.0.id"))),
                "{'tasks': [{'people': ['li']}]}");
}

Test(trial, steps_that_do_not_fit_are_refused) {
    Rehearsal run = rehearse(site_open(), CONTRACT);
    expect_error(attempt(&run, "{'action': 'approve'}"), 422, "trial_step_invalid");
    expect_error(attempt(&run, "{'action': 'start', 'startEvent': 'legal'}"), 422,
                 "trial_step_invalid");
    expect_status(attempt(&run, "7"), 400);
    expect_status(attempt(&run, "{'action': 'dance'}"), 400);
    play(&run, "{'action': 'start', 'user': 'li'}");
    const char *const misfits[] = {"{'action': 'start'}", "{'action': 'approve'}",
                                   "{'action': 'reject', 'task': '1'}", "{'action': 'fire'}",
                                   "{'action': 'throw-error', 'wait': 99}"};
    for (size_t i = 0; i < G_N_ELEMENTS(misfits); i++) {
        expect_error(attempt(&run, misfits[i]), 422, "trial_step_invalid");
    }
    run.xml = model_named("draft", "start > parallel:fork > a, b > parallel:join > end");
    expect_error(attempt(&run, "{'action': 'start'}"), 422, "model_invalid");
}
