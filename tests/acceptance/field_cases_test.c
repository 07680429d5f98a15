/* Shapes of faults that users have reported against other engines, with the right result. */
#include "tests/acceptance/story.h"

Test(field, two_exits_with_no_gateway_are_gathered_from_either_side) {
    Story *story = story_begin("start > apply > sign(each=signers onReject=group), plain > end",
                               THREE_SIGNERS);
    static const char *const REJECTERS[] = {"sign:s2", "plain"};
    for (size_t row = 0; row < G_N_ELEMENTS(REJECTERS); row++) {
        approves(story, "apply");
        expect_open(story, "plain sign sign sign");
        rejects(story, REJECTERS[row]);
        expect_open(story, "apply");
        expect_executions(story, 2);
    }
    walks_through(story, "apply plain");
    rejects(story, "sign");
    walks_through(story, "apply sign sign sign");
    expect_open(story, "plain");
    approves(story, "plain");
    expect_completed(story);
}

static int count_events(const Json *operation, const char *type, const char *activity_id) {
    int count = 0;
    JSON_EACH (event, json_get(operation, "events")) {
        count += string_equals(text_at(event, "type"), type) &&
                 string_equals(text_at(event, "activityId"), activity_id);
    }
    return count;
}

Test(field, a_cancel_closes_every_record_also_at_the_join) {
    Story *story =
        story_begin("start > parallel:fork(rejectScope=both) > a, b > parallel:join > end\n"
                    "boundary:late(on=b timer=P1D interrupting=false) > end",
                    NULL);
    approves(story, "a");
    expect_status(admin_tries(story, "cancel", "{'comment': 'not needed'}"), 200);

    expect_state(story, "{'status': 'cancelled', 'tasks': [], 'executions': [], 'timers': []}");
    cr_expect(text_at(story_instance(story), "endedAt"));
    expect_open(story, "");
    expect_json(story_rounds(story, "a"), "[{'decision': 'approved'}]");
    expect_json(story_rounds(story, "b"), "[{'decision': 'cancelled'}]");
    cr_expect_eq(count_events(last_operation(story), "ACTIVITY_CANCELLED", "join"), 1);
    static const char *const TABLES[] = {"ru_instance", "ru_task", "ru_candidate", "ru_wait"};
    for (size_t row = 0; row < G_N_ELEMENTS(TABLES); row++) {
        const char *query = TEXT("SELECT COUNT(*) FROM %s WHERE tenant = %%s", TABLES[row]);
        cr_expect_eq(site_count(story->site, query, story->site->tenant), 0, "%s", TABLES[row]);
    }
}

static Response publish_with_drawn_exits(Site *site, const char *exit_settings) {
    const char *sketch = TEXT("start > parallel:fork(rejectScope=both) > a, b, c\n"
                              "a > exclusive:ga; b > exclusive:gb; c > exclusive:gc\n"
                              "ga, gb, gc -[${approved}]> parallel:join > end\n"
                              "ga, gb, gc -[default]> end:no(%s)",
                              exit_settings);
    return http_post_xml(site->admin, "/models/publish", sketch_to_xml(test_arena(), sketch));
}

Test(field, drawn_exits_that_starve_a_join_are_not_published) {
    Site *site = site_open();
    const Json *deadlock = NULL;
    JSON_EACH (finding,
               json_get(expect_status(publish_with_drawn_exits(site, ""), 422), "findings")) {
        deadlock = string_equals(text_at(finding, "code"), "join-deadlock") ? finding : deadlock;
    }
    expect_json(deadlock, "{'severity': 'error', 'elementId': 'join'}");
    g_autofree char *hint = g_ascii_strdown(text_at(deadlock, "hint"), -1);
    cr_expect(strstr(hint, "reject") && strstr(hint, "terminate"), "%s", hint);
    cr_expect_gt(json_count(json_get(deadlock, "trace")), 0);
    expect_status(publish_with_drawn_exits(site, "terminate"), 201);
}

Test(field, a_reject_into_a_countersign_opens_a_new_group) {
    static const char *const ROWS[][2] = {{"", "sign sign sign"}, {"sequential", "sign"}};
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        Story *story = story_begin(
            TEXT("start > sign(each=signers onReject=group %s) > b > end", ROWS[row][0]),
            THREE_SIGNERS);
        for (int round = 0; round < 2; round++) {
            walks_through(story, "sign:s1 sign:s2 sign:s3");
            rejects(story, "b");
            expect_open(story, ROWS[row][1]);
        }
        walks_through(story, "sign sign sign b");
        expect_completed(story);
    }
}

Test(field, where_one_approval_suffices_a_reject_is_not_that_one) {
    Story *story = story_begin("start > apply > sign(each=signers onReject=group"
                               " until=${nrOfCompletedInstances > 0}) > boss > end",
                               THREE_SIGNERS);
    approves(story, "apply");
    rejects(story, "sign:s2");
    expect_open(story, "apply");
    walks_through(story, "apply sign:s3");
    expect_open(story, "boss");
}

Test(field, each_round_has_a_reminder_of_its_own) {
    Story *story = story_begin("start > apply > a > end\n"
                               "boundary:remind(on=a timer=PT1H interrupting=false) > nudge > end",
                               NULL);
    for (int round = 1; round <= 2; round++) {
        approves(story, "apply");
        expect_state(story, "{'timers': [{'activityId': 'remind'}]}");
        timers_fall_due(story);
        expect_eventually(!json_at(story_instance(story), "timers.0"));
        expect_open(story, "a nudge");
        rejects(story, "a");
        expect_open(story, "apply");
    }
}
