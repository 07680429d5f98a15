/* Stories of events, with the tasks that are open after each step. Flowable is held to the same
 * stories where it is running. */
#include "tests/flowable/rest.h"

typedef struct EventStory {
    const char *key;
    const char *sketch;
    /* Pairs of a step and the open tasks. A step is a task to complete, `set NAME`, `message NAME`,
     * `signal NAME`, `fail`, or `begin`, which does nothing. After `?` the engines differ. */
    const char *const *steps;
} EventStory;

#define WORK                                                                                       \
    "start > sub:work { start:in > a > throw:risk(escalation=RISK) > b > end:out } > last > end\n"

static const EventStory STORIES[] = {
    {"escalated", WORK "boundary:heard(on=work escalation=RISK) > boss > end:told",
     PARAMS("a", "boss", "boss", "")},
    {"escalatedAside",
     WORK "boundary:heard(on=work escalation=RISK interrupting=false) > boss > end:told",
     PARAMS("a", "b boss", "b", "boss last", "last", "boss", "boss", "")},
    {"escalatedInVain", WORK "boundary:heard(on=work escalation=OTHER) > boss > end:told",
     PARAMS("a", "b", "b", "last")},
    {"escalatedToHandler",
     WORK "eventSub:risks { start:heard(escalation=RISK interrupting=false) > boss > end:told }",
     PARAMS("a", "b boss", "boss", "b", "b", "last")},
    {"escalatedByEnd",
     "start > sub:work { start:in > a > end:risk(escalation=RISK) } > last > end\n"
     "boundary:heard(on=work escalation) > boss > end:told",
     PARAMS("a", "boss", "boss", "")},
    {"awaited", "start > catch:wait(condition=${paid}) > ship > end",
     PARAMS("begin", "", "set paid", "ship")},
    {"awaitedLast", "start > catch:wait(condition=${paid}) > end", PARAMS("set paid", "")},
    {"watched", "start > a > end; boundary:now(on=a condition=${paid}) > ship > end",
     PARAMS("begin", "a", "set paid", "ship", "ship", "")},
    {"watchedAside",
     "start > a > end; boundary:now(on=a condition=${paid} interrupting=false) > ship > end",
     PARAMS("set paid", "a ship", "ship", "a")},
    {"watchedByHandler",
     "start > a > end; eventSub:watch { start:now(condition=${paid}) > ship > end:out }",
     PARAMS("begin", "a", "set paid", "ship")},
    {"named",
     "start > catch:news(message='news-${kind}') > a > catch:bell(signal='bell-${kind}') > b > end",
     PARAMS("message news-tax", "a", "a", "", "signal bell-tax", "b")},
    {"namedByThrow",
     "start > parallel:fork > a, catch:hear(signal=ring-tax); hear > b > end\n"
     "a > throw:ring(signal='ring-${kind}') > end",
     PARAMS("a", "b")},
    {"firstWins",
     "start > sub:ask(times=3) { start:in > bid > end:won(terminate=group) } > award > end",
     PARAMS("begin", "bid bid bid", "bid", "award", "award", "")},
    /* Flowable takes such a boundary event, but never fires it. */
    {"handlerLeft",
     "start > a > end:bad(error=E); eventSub:stop { start:asked(error=E) > tidy > end:tidied }\n"
     "boundary:enough(on=stop message=enough) > chase > end",
     PARAMS("a", "tidy", "tidy", "")},
    {"mapped",
     "start > a > service:pay(flowable:expression=${bank.pay()} extension=`<flowable:mapException errorCode='E'/>`) > end\n"
     "boundary:failed(on=pay error=E) > mend > end",
     PARAMS("a", "?", "fail", "mend")},
};

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static const char *open_tasks(Client *client, const char *id) {
    List steps = {0};
    JSON_EACH (
        task, json_get(rest_get(client, TEXT("/runtime/tasks?processInstanceId=%s", id)), "data")) {
        list_append(test_arena(), &steps, text_at(task, "taskDefinitionKey"));
    }
    list_sort(&steps, compare_texts);
    return strings_join(test_arena(), steps, " ");
}

static void deliver(Client *client, const char *id, const char *kind, const char *name) {
    const char *execution = rest_first_id(
        client, TEXT("/runtime/executions?processInstanceId=%s&%sEventSubscriptionName=%s", id,
                     kind, name));
    Response answer = rest(client, "PUT", TEXT("/runtime/executions/%s", execution),
                           TEXT("{'action': '%sEventReceived', '%sName': '%s'}", kind, kind, name));
    cr_assert_lt(answer.status, 300, "%s", answer.body);
}

/* Where Flowable runs Java code that throws, Backflow has a job for a worker. */
static void fail_job(Client *client) {
    const char *wish = "{'topic': 'bank.pay', 'workerId': 'w', 'lockDuration': 'PT1M'}";
    const char *job =
        text_at(http_post(client, "//external-job-api/acquire/jobs", wish).json, "0.id");
    expect_status(http_post(client, TEXT("//external-job-api/acquire/jobs/%s/fail", job),
                            "{'workerId': 'w', 'errorMessage': 'No bank'}"),
                  204);
}

static void take_step(Client *client, const char *id, const char *step, bool is_flowable) {
    List words = strings_split(test_arena(), step, " ");
    const char *verb = list_first(words);
    const char *name = list_last(words);
    const char *instance = TEXT("/runtime/process-instances/%s", id);
    if (string_equals(verb, "set")) {
        expect_status(rest(client, "PUT", TEXT("%s/variables/%s", instance, name),
                           TEXT("{'name': '%s', 'value': true}", name)),
                      200);
        expect_status(rest(client, "POST", TEXT("%s/evaluate-conditions", instance), NULL), 200);
    } else if (words.count > 1) {
        deliver(client, id, verb, name);
    } else if (string_equals(verb, "fail") && !is_flowable) {
        fail_job(client);
    } else if (!g_strv_contains(PARAMS("begin", "fail"), verb)) {
        rest_complete(client, id, verb);
    }
}

static void tell_stories(Client *client, bool is_flowable) {
    for (size_t i = 0; i < G_N_ELEMENTS(STORIES); i++) {
        const EventStory *story = &STORIES[i];
        Response deployed = rest_deploy(client, TEXT("process %s\n%s", story->key, story->sketch));
        expect_status(deployed, 201);
        const char *id = text_at(
            rest_start(
                client, story->key,
                "'variables': [{'name': 'paid', 'value': false}, {'name': 'kind', 'value': 'tax'}]"),
            "id");
        for (const char *const *step = story->steps; *step; step += 2) {
            take_step(client, id, step[0], is_flowable);
            const char *open = open_tasks(client, id);
            cr_expect(string_equals(step[1], "?") || string_equals(open, step[1]),
                      "%s, after %s: “%s”", story->key, step[0], open);
        }
        if (is_flowable) {
            rest(client, "DELETE",
                 TEXT("/repository/deployments/%s?cascade=true", text_at(deployed.json, "id")),
                 NULL);
        }
    }
}

Test(event_stories, hold_for_backflow) {
    tell_stories(rest_client(site_open()), false);
}

Test(event_stories, conditions_of_no_instance_are_not_found) {
    expect_status(rest(rest_client(site_open()), "POST",
                       "/runtime/process-instances/12345/evaluate-conditions", NULL),
                  404);
}

Test(comparison, flowable_tells_the_same_event_stories) {
    Client *peer = rest_peer();
    if (!peer) {
        cr_skip_test("scripts/compare runs this against Flowable.");
    }
    tell_stories(peer, true);
}
