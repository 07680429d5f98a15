/* Rejects in and around parallel branches. The numbers are those of the acceptance matrix. */
#include "tests/acceptance/story.h"

enum {
    RACES = 8
};

/* apply, [legal | fin1, fin2], boss */
static Story *begin_with_branches(const char *policy, const char *more) {
    Story *story = story_begin(TEXT("start > apply > parallel:fork(rejectScope=%s) > legal, fin1\n"
                                    "fin1 > fin2; legal, fin2 > parallel:join > boss > end; %s",
                                    policy, more),
                               NULL);
    approves(story, "apply");
    return story;
}

Test(matrix, row_06_a_branch_rejects_within_itself) {
    Story *story = begin_with_branches("branch", "");
    const char *legal_id = task_id(story, "legal");
    approves(story, "fin1");
    rejects(story, "fin2");

    expect_open(story, "fin1 legal");
    expect_words(task_id(story, "legal"), legal_id);
    expect_offered(story, "fin1", "");
    cr_expect_not(string_is_empty(text_at(story_targets(story, "fin1"), "reason")));
    expect_error(tries(story, "fin1", "reject", "{'comment': 'no'}"), 422, "no_target");
    walks_through(story, "fin1 fin2 legal boss");
    expect_completed(story);
}

Test(matrix, row_07_whole_gathers_an_open_branch) {
    Story *story = begin_with_branches("whole", "");
    approves(story, "fin1");
    expect_executions(story, 3);
    expect_json(
        story_targets(story, "fin2"),
        "{'items': [{'activityId': 'apply', 'effect': {'cancels': [{'activityId': 'legal'}]}}]}");
    rejects(story, "fin2");

    expect_open(story, "apply");
    expect_executions(story, 2);
    expect_json(story_rounds(story, "legal"), "[{'decision': 'cancelled'}]");
}

Test(matrix, row_08_whole_gathers_a_token_at_the_join) {
    Story *story = begin_with_branches("whole", "");
    walks_through(story, "legal fin1");
    rejects(story, "fin2");
    expect_open(story, "apply");
    expect_executions(story, 2);

    walks_through(story, "apply fin1 fin2");
    expect_open(story, "legal");
    approves(story, "legal");
    expect_open(story, "boss");
}

Test(matrix, row_09_previous_skips_a_finished_block) {
    Story *story = begin_with_branches("whole", "");
    walks_through(story, "fin1 fin2 legal");
    rejects(story, "boss");
    expect_open(story, "apply");
    approves(story, "apply");
    expect_open(story, "fin1 legal");
    walks_through(story, "legal fin1 fin2");
    expect_open(story, "boss");
    approves(story, "boss");
    expect_completed(story);
}

Test(matrix, row_10_the_same_key_gets_the_same_answer) {
    Story *story = begin_with_branches("whole", "");
    const char *path = task_path(story_task(story, "legal"), "reject");
    Client *legal = story_person(story, "legal");
    Client *keyed = client_with(legal, "Idempotency-Key: once");
    const Json *first = expect_status(http_post(keyed, path, "{'comment': 'no'}"), 200);
    approves(story, "apply");
    const char *before = story_snapshot(story);

    cr_expect(json_equals(expect_status(http_post(keyed, path, "{'comment': 'no'}"), 200), first));
    expect_error(http_post(keyed, path, "{'comment': 'other'}"), 422, "idempotency_key_reused");
    expect_error(http_post(legal, path, "{'comment': 'no'}"), 409, "task_closed");
    expect_words(story_snapshot(story), before);
}

typedef struct Racer {
    Client *client;
    const char *path;
    Response answer;
} Racer;

static Racer racer(Story *story, const char *name, const char *action, const char *header) {
    const Json *task = story_task(story, name);
    return (Racer){client_with(story_owner(story, task), header), task_path(task, action), {0}};
}

static void *run_racer(void *data) {
    Racer *runner = data;
    runner->answer = http_post(runner->client, runner->path, "{'comment': 'now'}");
    return NULL;
}

/* The two statuses, the lower first. */
static const char *race(Racer *one, Racer *other) {
    GThread *threads[] = {g_thread_new("one", run_racer, one),
                          g_thread_new("other", run_racer, other)};
    g_thread_join(threads[0]);
    g_thread_join(threads[1]);
    return TEXT("%d %d", MIN(one->answer.status, other->answer.status),
                MAX(one->answer.status, other->answer.status));
}

Test(matrix, row_10_the_same_key_twice_at_once_acts_once) {
    Story *story = begin_with_branches("whole", "");
    for (size_t round = 1; round <= RACES; round++) {
        const char *header = TEXT("Idempotency-Key: round-%zu", round);
        Racer one = racer(story, "legal", "reject", header);
        Racer other = racer(story, "legal", "reject", header);
        expect_words(race(&one, &other), "200 200");
        cr_expect(json_equals(one.answer.json, other.answer.json));
        cr_expect_eq(json_count(story_rounds(story, "apply")), round + 1);
        approves(story, "apply");
    }
}

Test(matrix, row_10_of_a_reject_and_an_approval_one_wins) {
    Story *story = begin_with_branches("whole", "");
    for (int round = 0; round < RACES; round++) {
        Racer reject = racer(story, "fin1", "reject", NULL);
        Racer approval = racer(story, "fin1", "approve", NULL);
        expect_words(round % 2 ? race(&reject, &approval) : race(&approval, &reject), "200 409");
        if (approval.answer.status == 200) {
            expect_open(story, "fin2 legal");
            rejects(story, "fin2");
        }
        expect_open(story, "apply");
        approves(story, "apply");
    }
}

Test(matrix, row_10_of_two_branches_that_reject_one_wins) {
    Story *story = begin_with_branches("whole", "");
    for (size_t round = 1; round <= RACES; round++) {
        Racer legal = racer(story, "legal", "reject", NULL);
        Racer finance = racer(story, "fin1", "reject", NULL);
        expect_words(race(&legal, &finance), "200 409");
        expect_error(legal.answer.status == 409 ? legal.answer : finance.answer, 409,
                     "task_closed");
        expect_open(story, "apply");
        cr_expect_eq(json_count(story_rounds(story, "apply")), round + 1);
        approves(story, "apply");
    }
}

Test(matrix, row_10_two_branches_that_approve_at_once_both_succeed) {
    Story *story = begin_with_branches("whole", "");
    for (int round = 0; round < RACES; round++) {
        approves(story, "fin1");
        Racer legal = racer(story, "legal", "approve", NULL);
        Racer finance = racer(story, "fin2", "approve", NULL);
        expect_words(race(&legal, &finance), "200 200");
        expect_open(story, "boss");
        rejects(story, "boss");
        approves(story, "apply");
    }
}

Test(matrix, row_13_one_branch_reopens_from_after_the_join) {
    Story *story = begin_with_branches("both", "boss(rejectTo=any)");
    walks_through(story, "legal fin1 fin2");
    expect_offered(story, "boss", "apply fin1 fin2 legal");
    rejects_to(story, "boss", "fin1");

    expect_open(story, "fin1");
    expect_words(members_of(json_get(story_instance(story), "executions"), "activityId"),
                 "fin1 join null");
    walks_through(story, "fin1 fin2");
    expect_open(story, "boss");
    cr_expect_eq(json_count(story_rounds(story, "legal")), 1);
    approves(story, "boss");
    expect_completed(story);
}

Test(matrix, row_14_an_inner_block_is_gathered_and_the_outer_sibling_stands) {
    Story *story = story_begin("start > apply > parallel:outer(rejectScope=both) > a1, d\n"
                               "a1 > parallel:inner(rejectScope=both) > b, c > parallel:innerJoin\n"
                               "innerJoin, d > parallel:outerJoin > end",
                               NULL);
    walks_through(story, "apply a1");
    const char *sibling_id = task_id(story, "d");
    rejects(story, "b");

    expect_open(story, "a1 d");
    expect_words(task_id(story, "d"), sibling_id);
    expect_json(story_rounds(story, "c"), "[{'decision': 'cancelled'}]");
    walks_through(story, "d a1 b c");
    expect_completed(story);
}

Test(targets, two_branches_of_three_reopen_together) {
    Story *story =
        story_begin("start > apply > parallel:fork(rejectScope=both) > a, b, c\n"
                    "a, b, c > parallel:join > boss(rejectTo=predecessor,initiator) > end",
                    NULL);
    walks_through(story, "apply a b c");
    expect_error(tries_to_reject_to(story, "boss", "apply a"), 422, "target_not_allowed");
    rejects_to(story, "boss", "a c");
    expect_open(story, "a c");
    walks_through(story, "c a");
    expect_open(story, "boss");
}
