/* The queries that clients make all day must not read other instances' rows. */
#include "tests/flowable/rest.h"

enum {
    OTHER_INSTANCES = 400,
    SAMPLES = 10,
};

static void expect_few_rows_read(Site *site, Client *client, const char *path) {
    int64_t before = site_rows_read(site);
    rest_first_id(client, path);
    int64_t read = site_rows_read(site) - before;
    cr_expect(read > 0 && read < OTHER_INSTANCES, "%s read %ld rows.", path, read);
}

static const char *start(Client *client, const char *who) {
    const char *members =
        TEXT("'businessKey': '%s', 'variables': [{'name': 'who', 'value': '%s'}]", who, who);
    return text_at(rest_start(client, "sketch", members), "id");
}

Test(indexes, common_queries_read_only_what_they_find) {
    Site *site = site_open_standalone(NULL);
    Client *client = rest_client(site);
    expect_status(rest_deploy(client, "start > parallel:fork > own(assignee=${who}),"
                                      " pool(candidateUsers=${who} candidateGroups=${who}),"
                                      " catch:paid(message=payment) > parallel:join > end"),
                  201);
    for (int i = 0; i < OTHER_INSTANCES; i++) {
        start(client, "other");
    }
    const char *id = start(client, "li");
    site_user(site, "wang", "{'groups': ['li', 'idle']}");
    const char *task = rest_first_id(client, TEXT("/runtime/tasks?processInstanceId=%s", id));

    const char *const *paths = PARAMS(
        "/runtime/tasks?assignee=li", "/runtime/tasks?assignee=li&sort=createTime&order=desc",
        "/runtime/tasks?candidateUser=li", "/runtime/tasks?candidateGroup=li",
        "/runtime/tasks?candidateUser=wang", "/runtime/tasks?candidateOrAssigned=wang",
        "/runtime/tasks?candidateOrAssigned=li", "/runtime/tasks?processInstanceBusinessKey=li",
        TEXT("/runtime/tasks?taskId=%s&includeProcessVariables=true", task),
        "/runtime/process-instances?businessKey=li", "/runtime/process-instances?involvedUser=li",
        TEXT("/runtime/executions?processInstanceId=%s&messageEventSubscriptionName=payment", id),
        TEXT("/runtime/executions?processInstanceId=%s&activityId=own", id),
        "/runtime/process-instances?businessKey=li&variables=who_eq_li&activeActivityId=own",
        TEXT("/runtime/event-subscriptions?processInstanceId=%s", id),
        "/history/historic-task-instances?taskAssignee=li",
        TEXT("/history/historic-activity-instances?processInstanceId=%s", id),
        TEXT("/history/historic-variable-instances?processInstanceId=%s", id));
    /* InnoDB takes its statistics from random pages, so each ANALYZE may lead to other plans. */
    for (int i = 0; i < SAMPLES; i++) {
        site_sql(site, "ANALYZE TABLE hi_process, hi_participant, ru_instance, ru_task,"
                       " ru_candidate, ru_wait");
        for (const char *const *path = paths; *path; path++) {
            expect_few_rows_read(site, client, *path);
        }
    }
}
