/* An Idempotency-Key on Flowable's routes. */
#include "tests/flowable/rest.h"

#define INSTANCES "/runtime/process-instances"
#define START "{'processDefinitionKey': 'order'}"
#define ORDER "process order\nstart > pack > ship > end"
#define ON_ALARM "process alarm\nstart(signal=fire) > leave > end"

enum {
    TWIN_COUNT = 8
};

typedef struct Twin {
    Client *client;
    const char *path;
    const char *json;
    Response response;
} Twin;

static void *send_twin(void *context) {
    Twin *twin = context;
    twin->response = http_post(twin->client, twin->path, twin->json);
    return NULL;
}

/* Sends one request several times at once. All must get the same answer. */
static Json *post_together(Client *client, const char *path, const char *json, int status) {
    Twin twins[TWIN_COUNT];
    GThread *threads[TWIN_COUNT];
    for (size_t i = 0; i < TWIN_COUNT; i++) {
        twins[i] = (Twin){client_with(client, TEXT("Idempotency-Key: %s", path)), path, json, {0}};
    }
    for (size_t i = 0; i < TWIN_COUNT; i++) {
        threads[i] = g_thread_new("twin", send_twin, &twins[i]);
    }
    for (size_t i = 0; i < TWIN_COUNT; i++) {
        g_thread_join(threads[i]);
    }
    for (size_t i = 0; i < TWIN_COUNT; i++) {
        expect_status(twins[i].response, status);
        cr_assert_str_eq(twins[i].response.body, twins[0].response.body);
    }
    return twins[0].response.json;
}

/* Sends the request again, as after a server that died between the command and its answer. */
static Json *post_twice(Site *site, Client *client, const char *path, const char *json,
                        int status) {
    Client *keyed = client_with(client, TEXT("Idempotency-Key: %s", path));
    Response first = rest(keyed, "POST", path, json);
    expect_status(first, status);
    site_sql(site, "DELETE FROM ge_idempotency WHERE tenant = %s AND status = %d", site->tenant,
             status);
    Response second = rest(keyed, "POST", path, json);
    expect_status(second, status);
    cr_assert_str_eq(second.body, first.body);
    return second.json;
}

static int64_t count_instances(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM hi_process WHERE tenant = %s", site->tenant);
}

Test(idempotency, twins_run_their_command_once) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    const char *id = text_at(post_together(client, "//process-api" INSTANCES, START, 201), "id");
    cr_assert_eq(count_instances(site), 1);

    const char *task =
        TEXT("//process-api/runtime/tasks/%s", rest_first_id(client, "/runtime/tasks"));
    post_together(client, TEXT("%s/comments", task), "{'message': 'Fragile'}", 201);
    post_together(client, TEXT("%s/variables", task), "[{'name': 'boxes', 'value': 2}]", 201);
    post_together(client, TEXT("%s/identitylinks", task), "{'user': 'li', 'type': 'candidate'}",
                  201);
    post_together(client, task, "{'action': 'complete'}", 200);
    post_together(client, TEXT("//process-api" INSTANCES "/%s/change-state", id),
                  "{'cancelActivityIds': ['ship'], 'startActivityIds': ['ship']}", 200);
    const char *execution = rest_first_id(client, "/runtime/executions?activityId=ship");
    post_together(client, TEXT("//process-api/runtime/executions/%s/change-state", execution),
                  "{'startActivityIds': ['pack']}", 200);
    expect_json(http_get(site->admin, TEXT("/instances/%s/audit", id)).json,
                "{'items': [{}, {}, {}, {}, {}, {}, {}]}");
}

Test(idempotency, twins_end_a_job_once) {
    Site *site = NULL;
    Client *client = rest_open(
        "process order\nstart > catch:wait(timer=P1D) > service:pay(topic=pay) > end", &site);
    const char *id = text_at(rest_start(client, "order", ""), "id");
    const char *timer = rest_first_id(client, "/management/timer-jobs");
    post_together(client, TEXT("//process-api/management/timer-jobs/%s", timer),
                  "{'action': 'reschedule', 'dueDate': '2099-01-01T00:00:00Z'}", 204);
    post_together(client, TEXT("//process-api/management/jobs/%s", timer), "{'action': 'execute'}",
                  204);
    Response acquired = http_post(client, "//external-job-api/acquire/jobs",
                                  "{'topic': 'pay', 'workerId': 'w', 'lockDuration': 'PT1H'}");
    post_together(
        client, TEXT("//external-job-api/acquire/jobs/%s/complete", text_at(acquired.json, "0.id")),
        "{'workerId': 'w'}", 204);
    expect_json(http_get(site->admin, TEXT("/instances/%s/audit", id)).json,
                "{'items': [{}, {}, {}, {}]}");
}

Test(idempotency, a_command_whose_answer_was_not_saved_is_not_run_again) {
    Site *site = NULL;
    Client *client = rest_open(ORDER "\n" ON_ALARM, &site);
    const char *id = text_at(post_twice(site, client, INSTANCES, START, 201), "id");
    post_twice(site, client, TEXT("/history/historic-process-instances/%s/comments", id),
               "{'message': 'Fragile'}", 201);
    post_twice(site, client, "/runtime/tasks", "{'name': 'Sweep', 'assignee': 'li'}", 201);
    post_twice(site, client, "/runtime/signals", "{'signalName': 'fire'}", 204);
    cr_assert_eq(count_instances(site), 3);
}

Test(idempotency, a_refusal_does_not_use_up_the_key) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    Client *keyed = client_with(client, "Idempotency-Key: k");
    expect_status(rest(keyed, "POST", "/runtime/tasks/1-2", "{'action': 'complete'}"), 404);
    expect_status(rest(keyed, "POST", INSTANCES, START), 201);
    expect_status(rest(keyed, "POST", INSTANCES, "{'processDefinitionKey': 'order', 'name': 'B'}"),
                  400);
    cr_assert_eq(count_instances(site), 1);
}
