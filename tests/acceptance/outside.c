#include "tests/acceptance/outside.h"

const char *worker_acquires(Story *story) {
    const Result *topics =
        site_sql(story->site, "SELECT name FROM ru_wait WHERE tenant = %s AND kind = 'worker'",
                 story->site->tenant);
    const Row *row = result_row(topics);
    cr_assert(row, "%s waits for no job: %s", story->key, story_snapshot(story));
    const char *body =
        TEXT("{'topic': '%s', 'lockDuration': 'PT10M', 'workerId': 'w'}", row_text(row, "name"));
    const Json *jobs =
        expect_status(http_post(story->site->admin, "//external-job-api/acquire/jobs", body), 200);
    cr_assert_eq(json_count(jobs), 1);
    return text_at(jobs, "0.id");
}

Response worker_completes(Story *story, const char *job_id) {
    return http_post(story->site->admin,
                     TEXT("//external-job-api/acquire/jobs/%s/complete", job_id),
                     "{'workerId': 'w', 'variables': [{'name': 'answer', 'value': 'done'}]}");
}

const char *message_arrives(Story *story, const char *name, const char *message_id) {
    const char *body =
        TEXT("{'messageName': '%s', 'correlationKey': 'o1', 'messageId': '%s'}", name, message_id);
    Response answer = http_post(story->site->admin, "/process-messages", body);
    cr_assert(text_at(answer.json, "status"), "%s", answer.body);
    return text_at(answer.json, "status");
}
