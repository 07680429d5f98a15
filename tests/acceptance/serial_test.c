/* Rejects along one path, and in countersigns. The numbers are those of the acceptance matrix. */
#include "engine/base/time.h"
#include "tests/acceptance/story.h"

#define SERIAL "start > apply > manager > finance > end\n"
#define COUNTERSIGN "start > apply > sign(each=signers onReject=group) > boss > end\n"

static const char *event_order(const Json *operation) {
    static const char *const TYPES[] = {"JOB_CANCELED", "ACTIVITY_CANCELLED", "ACTIVITY_STARTED",
                                        "TIMER_SCHEDULED", NULL};
    List events = {0};
    JSON_EACH (event, json_get(operation, "events")) {
        if (g_strv_contains(TYPES, text_at(event, "type"))) {
            list_append(test_arena(), &events,
                        TEXT("%s:%s", text_at(event, "type"), text_at(event, "activityId")));
        }
    }
    return strings_join(test_arena(), events, " ");
}

static int64_t instant_at(const Json *value, const char *path) {
    Error error = {.arena = test_arena()};
    int64_t instant_ms = 0;
    cr_assert(time_parse(text_at(value, path), NULL, &instant_ms, &error));
    return instant_ms;
}

Test(matrix, row_01_a_reject_opens_the_previous_step_afresh) {
    Story *story = story_begin(SERIAL, NULL);
    approves(story, "apply");
    const char *first_id = task_id(story, "manager");
    approves(story, "manager");
    const char *source_id = task_id(story, "finance");
    rejects(story, "finance");

    expect_open(story, "manager");
    expect_state(story, "{'status': 'returned', 'tasks': [{'assignee': 'manager', 'roundNo': 2}]}");
    cr_expect_str_neq(task_id(story, "manager"), first_id);
    expect_words(event_order(last_operation(story)),
                 "ACTIVITY_CANCELLED:finance ACTIVITY_STARTED:manager");
    expect_json(last_operation(story),
                TEXT("{'action': 'reject', 'actor': 'finance', 'comment': 'no', 'taskId': '%s'}",
                     source_id));
    expect_json(story_rounds(story, "manager"),
                TEXT("[{'roundNo': 1, 'decision': 'approved'},"
                     " {'roundNo': 2, 'decision': null, 'sourceTaskId': '%s'}]",
                     source_id));
    expect_json(story_rounds(story, "finance"), "[{'decision': 'rejected'}]");

    expect_json(approves(story, "manager"), "{'status': 'in-review'}");
    approves(story, "finance");
    expect_completed(story);
}

Test(matrix, row_02_timers_follow_the_token) {
    Story *story = story_begin(SERIAL "boundary:slow(on=manager timer=PT1H) > chase > end\n"
                                      "boundary:late(on=finance timer=PT2H) > escalate > end",
                               NULL);
    walks_through(story, "apply manager");
    expect_state(story, "{'timers': [{'activityId': 'late'}]}");
    rejects(story, "finance");

    expect_state(story, "{'timers': [{'activityId': 'slow'}]}");
    const Json *operation = last_operation(story);
    cr_expect_eq(instant_at(story_instance(story), "timers.0.dueAt") - instant_at(operation, "at"),
                 60 * 60 * 1000);
    expect_words(event_order(operation), "JOB_CANCELED:late ACTIVITY_CANCELLED:finance "
                                         "ACTIVITY_STARTED:manager TIMER_SCHEDULED:slow");
    cr_expect_eq(site_count(story->site, "SELECT COUNT(*) FROM ru_wait WHERE tenant = %s",
                            story->site->tenant),
                 1);

    timers_fall_due(story);
    expect_eventually(!json_at(story_instance(story), "timers.0"));
    expect_open(story, "chase");
}

Test(matrix, row_03_one_signer_returns_the_whole_group) {
    Story *story = story_begin(COUNTERSIGN, THREE_SIGNERS);
    approves(story, "apply");
    expect_executions(story, 5);
    const char *third_id = task_id(story, "sign:s3");
    expect_status(tries(story, "sign:s1", "approve", "{'comment': 'fine by me'}"), 200);
    expect_json(story_targets(story, "sign:s2"),
                TEXT("{'mode': 'return', 'items': [{'activityId': 'apply',"
                     " 'effect': {'cancels': [{'id': '%s'}]}}]}",
                     third_id));
    rejects(story, "sign:s2");

    expect_open(story, "apply");
    expect_executions(story, 2);
    const Json *round = json_at(story_rounds(story, "sign"), "0");
    expect_json(round, "{'decision': 'rejected', 'participantSnapshot': ['s1', 's2', 's3']}");
    expect_json(json_at(round, "opinions.0"),
                "{'user': 's1', 'decision': 'approved', 'comment': 'fine by me'}");
    expect_json(json_at(round, "opinions.1"), "{'user': 's2', 'decision': 'rejected'}");
    expect_error(http_post(story_person(story, "s3"), TEXT("/tasks/%s/approve", third_id), "{}"),
                 409, "task_closed");
}

Test(matrix, row_04_the_snapshot_outlives_a_changed_list) {
    Story *story = story_begin(COUNTERSIGN, THREE_SIGNERS);
    walks_through(story, "apply sign sign sign");
    admin_sets(story, "{'signers': ['s4']}");
    const char *source_id = task_id(story, "boss");
    rejects(story, "boss");

    expect_open(story, "sign sign sign");
    expect_words(members_of(json_get(story_instance(story), "tasks"), "assignee"), "s1 s2 s3");
    expect_json(story_rounds(story, "sign"),
                TEXT("[{'roundNo': 1, 'decision': 'approved'}, {'roundNo': 2, 'sourceTaskId': '%s',"
                     " 'participantSnapshot': ['s1', 's2', 's3'], 'added': [], 'removed': []}]",
                     source_id));
    walks_through(story, "sign sign sign boss");
    expect_completed(story);
}

Test(matrix, row_05_a_half_signed_group_moves_as_one) {
    Story *story = story_begin(COUNTERSIGN, THREE_SIGNERS);
    walks_through(story, "apply sign");
    expect_status(admin_tries(story, "move", "{'from': ['sign'], 'to': ['boss'], 'comment': 'go'}"),
                  200);
    expect_open(story, "boss");
    expect_executions(story, 2);
    approves(story, "boss");
    expect_completed(story);
}

Test(matrix, row_11_three_executions_move_to_one_task) {
    Story *story = story_begin(COUNTERSIGN, THREE_SIGNERS);
    approves(story, "apply");
    List signers = {0};
    JSON_EACH (execution, json_get(story_instance(story), "executions")) {
        if (string_equals(text_at(execution, "activityId"), "sign") &&
            json_get_bool(execution, "active")) {
            list_append(test_arena(), &signers, text_at(execution, "id"));
        }
    }
    cr_assert_eq(signers.count, 3);
    expect_status(admin_tries(story, "move",
                              TEXT("{'executions': ['%s'], 'to': ['apply'], 'comment': 'again'}",
                                   strings_join(test_arena(), signers, "','"))),
                  200);
    expect_open(story, "apply");
    expect_words(members_of(json_get(story_instance(story), "executions"), "activityId"),
                 "apply null");
}

Test(matrix, row_12_a_failed_reject_changes_nothing) {
    Story *story = story_begin(COUNTERSIGN "sign(participants=recompute)", THREE_SIGNERS);
    walks_through(story, "apply sign sign sign");
    static const char *const UNUSABLE[] = {"42", "null", "[]", "'nobody'", "{'a': 1}"};
    for (size_t row = 0; row < G_N_ELEMENTS(UNUSABLE); row++) {
        admin_sets(story, TEXT("{'signers': %s}", UNUSABLE[row]));
        const char *before = story_snapshot(story);
        const Json *answer =
            expect_status(tries(story, "boss", "reject", "{'comment': 'no'}"), 422);
        cr_expect(strstr(text_at(answer, "error.message"), "sign"), "it names the step");
        expect_words(story_snapshot(story), before);
    }
    admin_sets(story, "{'signers': ['s1', 's4']}");
    rejects(story, "boss");
    expect_json(json_at(story_rounds(story, "sign"), "1"),
                "{'participantSnapshot': ['s1', 's4'], 'added': ['s4'], 'removed': ['s2', 's3']}");
}

Test(matrix, row_15_an_undone_visit_is_no_candidate) {
    Story *story = story_begin("start > apply > a > b > c > end", NULL);
    walks_through(story, "apply a b");
    rejects(story, "c");
    expect_offered(story, "b", "a");
    rejects(story, "b");
    expect_open(story, "a");
    walks_through(story, "a b c");
    expect_completed(story);
}

Test(matrix, row_16_previous_is_on_the_route_last_taken) {
    Story *story = story_begin("start > apply > exclusive:size\n"
                               "size -[${amount > 100}]> x; size -[default]> y\n"
                               "x, y > c(rejectTo=previous,any) > end",
                               "{'amount': 500}");
    walks_through(story, "apply x");
    expect_offered(story, "c", "apply x");
    rejects_to(story, "c", "apply");
    approves_with(story, "apply", "{'amount': 5}");
    approves(story, "y");
    expect_offered(story, "c", "apply y");
    rejects(story, "c");
    expect_open(story, "y");
}
