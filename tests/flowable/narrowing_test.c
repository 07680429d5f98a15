/* A search of the documents' text must lose nothing that parsing them would find. */
#include "tests/flowable/rest.h"

static void start_with(Client *client, const char *json) {
    rest_start(client, "sketch", TEXT("'variables': [{'name': 'v', 'value': %s}]", json));
}

static void expect_found(Client *client, const char *list, const char *json, int count) {
    const char *body =
        TEXT("{'variables': [{'name': 'v', 'operation': 'equals', 'value': %s}]}", json);
    Response answer = rest(client, "POST", TEXT("/query/%s", list), body);
    cr_expect_eq(json_get_integer(expect_status(answer, 200), "total"), count, "%s by %.40s", list,
                 json);
}

Test(narrowing, every_spelling_of_a_value_is_found) {
    Site *site = NULL;
    Client *client = rest_open("start > 审批 > end", &site);
    g_autofree char *letters = g_strnfill((size_t)2 * JSON_LARGE_BYTES, 'x');
    const char *large = TEXT("'%s'", letters);
    const char *odd = "'请假 (a.b*) \\\\ \\n 100% 😀'";
    for (const char *const *value = PARAMS("1000", "1000.00", "1e3", "1.0E3", "10000", "'1000'",
                                           "-0.5", "0.5", odd, large);
         *value; value++) {
        start_with(client, *value);
    }
    for (const char *const *list = PARAMS("process-instances", "historic-process-instances",
                                          "tasks", "historic-task-instances");
         *list; list++) {
        expect_found(client, *list, "1000", 4);
        expect_found(client, *list, "10e2", 4);
        expect_found(client, *list, "'1000'", 1);
        expect_found(client, *list, "-0.50", 1);
        expect_found(client, *list, odd, 1);
        expect_found(client, *list, large, 1);
        expect_found(client, *list, "'absent'", 0);
    }
    cr_expect_eq(json_get_integer(rest_get(client, "/runtime/tasks?variables=v_eq_1000"), "total"),
                 2);
    const char *at_step = "/runtime/executions?activityId=%E5%AE%A1%E6%89%B9";
    cr_expect_eq(json_get_integer(rest_get(client, at_step), "total"), 10);
}

Test(narrowing, ended_and_called_instances_are_found) {
    Site *site = NULL;
    Client *client = rest_open("process inner; start > check > end", &site);
    expect_status(rest_deploy(client, "start > call:sub(calls=inner) > end"), 201);
    start_with(client, "'outer'");
    const char *called =
        rest_first_id(client, "/runtime/process-instances?processDefinitionKey=inner");
    expect_status(rest(client, "PUT", TEXT("/runtime/process-instances/%s/variables", called),
                       "[{'name': 'v', 'value': 'called'}]"),
                  201);
    expect_found(client, "process-instances", "'called'", 1);
    rest_complete(client, called, "check");
    expect_found(client, "process-instances", "'called'", 0);
    expect_found(client, "historic-process-instances", "'called'", 1);
    expect_found(client, "historic-process-instances", "'outer'", 1);
}
