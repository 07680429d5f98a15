/* flowable:variableAggregation. Under scripts/compare, Flowable must give the same lists. */
#include "tests/flowable/rest.h"

static void complete(Client *client, const char *instance, const char *query,
                     const char *variables) {
    const char *task =
        rest_first_id(client, TEXT("/runtime/tasks?processInstanceId=%s&%s", instance, query));
    expect_status(rest(client, "POST", TEXT("/runtime/tasks/%s", task),
                       TEXT("{'action': 'complete', 'variables': [%s]}", variables)),
                  200);
    /* Flowable leaves a parallel instance in a job, with which the next call would collide. */
    const char *jobs = TEXT("/management/jobs?processInstanceId=%s", instance);
    expect_eventually(!json_at(rest_get(client, jobs), "data.0"));
}

static const char *score(int value) {
    return TEXT("{'name': 'score', 'value': %d}", value);
}

static void expect_value(Client *client, const char *instance, const char *name,
                         const char *value) {
    const Json *variable =
        rest_get(client, TEXT("/runtime/process-instances/%s/variables/%s", instance, name));
    char *found = json_print(test_arena(), json_get(variable, "value"));
    cr_assert_str_eq(g_strdelimit(found, "\"", '\''), value);
}

static const char *begin(Client *client, const char *step, const char *people) {
    expect_status(rest_deploy(client, TEXT("process collecting\nstart > %s > last > end", step)),
                  201);
    return text_at(
        rest_start(client, "collecting",
                   TEXT("'variables': [%s, {'name': 'people', 'value': %s}]", score(0), people)),
        "id");
}

#define PEOPLE "['ann', 'bo', 'cy']"

static void collect_on(Client *client) {
    const char *id =
        begin(client, "vote(each=${people} collect=all:loopCounter,score,note)", PEOPLE);
    complete(client, id, "assignee=cy", TEXT("%s, {'name': 'note', 'value': 'ok'}", score(3)));
    complete(client, id, "assignee=ann", score(1));
    complete(client, id, "assignee=bo", "");
    expect_value(client, id, "all",
                 "[{'loopCounter':0,'score':1},{'loopCounter':1,'score':0},"
                 "{'loopCounter':2,'score':3,'note':'ok'}]");
    expect_value(client, id, "score", "0");

    id = begin(
        client,
        "vote(each=${people} sequential until=${nrOfCompletedInstances == 2} collect=all:score)",
        PEOPLE);
    complete(client, id, "assignee=ann", score(1));
    complete(client, id, "assignee=bo", score(2));
    expect_value(client, id, "all", "[{'score':1},{'score':2}]");

    id = begin(client,
               "sub:each(each=${people} collect=all:score) { start:in > rate(assignee=${signer})"
               " > sign(assignee=${signer}) > end:out }",
               "['ann', 'bo']");
    complete(client, id, "assignee=ann", score(1));
    complete(client, id, "assignee=bo", score(2));
    complete(client, id, "assignee=bo", "");
    complete(client, id, "assignee=ann", "");
    expect_value(client, id, "all", "[{'score':1},{'score':2}]");
    expect_value(client, id, "score", "0");

    expect_value(client, begin(client, "vote(each=${people} collect=all:score)", "[]"), "all",
                 "[]");
}

Test(gathering, lists_are_collected_as_flowable_collects_them) {
    collect_on(rest_client(site_open()));
}

Test(comparison, flowable_collects_the_same_lists) {
    if (!rest_peer()) {
        cr_skip_test("scripts/compare runs this against Flowable.");
    }
    collect_on(rest_peer());
}
