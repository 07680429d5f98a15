/* What clients rely on, and what differs from Flowable on purpose. */
#include "tests/backend/harness/codes.h"
#include "tests/flowable/rest.h"
#include "tests/support/model_sketch.h"

#define INSTANCES "/runtime/process-instances"
#define FORKED                                                                                     \
    "process forked\nstart > first > parallel:fork > legal, money; money > audit\n"                \
    "legal, audit > parallel:join > last > end"
#define ORDER "process order\nstart > catch:paid(message=payment) > pack > end"

static const char *start(Client *client, const char *key, const char *more_members) {
    return text_at(rest_start(client, key, more_members), "id");
}

static Response change_state(Client *client, const char *id, const char *from, const char *to) {
    return rest(client, "POST", TEXT(INSTANCES "/%s/change-state", id),
                TEXT("{'cancelActivityIds': [%s], 'startActivityIds': [%s]}", from, to));
}

static Json *steps_of(Client *client, const char *id) {
    const Json *page =
        rest_get(client, TEXT("/runtime/tasks?processInstanceId=%s&sort=createTime", id));
    List steps = {0};
    JSON_EACH (task, json_get(page, "data")) {
        list_append(test_arena(), &steps, text_at(task, "taskDefinitionKey"));
    }
    return json_new_strings(test_arena(), steps);
}

Test(api, a_client_delivers_a_message_in_three_steps) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    const char *other = start(client, "order", "'businessKey': 'O-1'");
    start(client, "order", "'businessKey': 'O-2'");

    const char *id = rest_first_id(client, INSTANCES "?businessKey=O-2");
    const char *execution = rest_first_id(
        client,
        TEXT("/runtime/executions?processInstanceId=%s&messageEventSubscriptionName=payment", id));
    expect_status(rest(client, "PUT", TEXT("/runtime/executions/%s", execution),
                       "{'action': 'messageEventReceived', 'messageName': 'payment',"
                       " 'variables': [{'name': 'paid', 'value': 12.50}]}"),
                  200);

    expect_json(steps_of(client, id), "['pack']");
    expect_json(steps_of(client, other), "[]");
    expect_json(
        http_get(site->admin, TEXT("/instances/%s/audit", id)).json,
        "{'items': [{'actor': 'kermit'}, {'actor': 'kermit', 'variableChanges': [{'name': 'paid'}]}]}");
}

Test(api, each_base_path_links_to_itself_and_needs_a_service) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    Client *person = site_user(site, "li", NULL);
    for (const char *const *base =
             PARAMS("/process-api", "/flowable-rest/service", "/activiti-rest/service");
         *base; base++) {
        const char *path = TEXT("/%s/repository/process-definitions", *base);
        const Json *page = expect_status(http_get(client, path), 200);
        cr_assert(
            g_str_has_prefix(text_at(page, "data.0.url"), TEXT("%s%s/", site->url, path + 1)));
        expect_status(http_get(site_stranger(site), path), 401);
        expect_json(expect_status(http_get(person, path), 403), "{'message': 'Forbidden'}");
    }
}

Test(api, a_change_of_state_that_strands_a_join_is_refused) {
    Site *site = NULL;
    Client *client = rest_open(FORKED, &site);
    const char *id = start(client, "forked", "");
    Response refusal = change_state(client, id, "'first'", "'legal'");
    cr_assert_eq(refusal.status / 100, 4, "%s", refusal.body);
    cr_assert(strstr(text_at(refusal.json, "exception"), "join"), "%s", refusal.body);
    expect_json(steps_of(client, id), "['first']");
}

Test(api, a_change_of_state_takes_several_on_both_sides) {
    Site *site = NULL;
    Client *client = rest_open(FORKED, &site);
    const char *id = start(client, "forked", "");
    rest_complete(client, id, "first");
    expect_status(change_state(client, id, "'legal', 'money'", "'legal', 'audit'"), 200);
    expect_json(steps_of(client, id), "['legal', 'audit']");
}

Test(api, naming_a_join_moves_all_that_wait_there) {
    Site *site = NULL;
    Client *client = rest_open(
        "process wide\nstart > first > parallel:fork > a, b, c > parallel:join > end", &site);
    const char *id = start(client, "wide", "");
    for (const char *const *step = PARAMS("first", "a", "b"); *step; step++) {
        rest_complete(client, id, *step);
    }
    expect_status(change_state(client, id, "'c', 'join'", "'first'"), 200);
    expect_json(rest_get(client, TEXT("/runtime/executions?processInstanceId=%s", id)),
                "{'data': [{'activityId': null}, {'activityId': 'first'}]}");
}

Test(api, variables_in_the_query_string_filter) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    start(client, "order", "'variables': [{'name': 'orderId', 'value': 'A'}]");
    const char *id = start(client, "order", "'variables': [{'name': 'orderId', 'value': 'B'}]");
    expect_json(rest_get(client, INSTANCES "?variables=orderId_eq_B"),
                TEXT("{'data': [{'id': '%s'}]}", id));
    expect_status(rest(client, "GET", INSTANCES "?variables=orderId", NULL), 400);
}

Test(api, a_value_deeper_than_mariadb_reads_hides_nothing) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    g_autofree char *opening = g_strnfill(50, '[');
    g_autofree char *closing = g_strnfill(50, ']');
    const char *deep = TEXT("{'name': 'deep', 'value': %s%s}", opening, closing);
    const char *id = start(client, "order", TEXT("'variables': [%s]", deep));
    expect_json(rest_get(client, TEXT(INSTANCES "/%s/variables/deep", id)), deep);
    expect_json(rest_get(client, TEXT("/runtime/executions?processInstanceId=%s", id)),
                "{'total': 2}");
}

static int64_t count_logged(Site *site, const char *action, const char *actor, const char *id) {
    return site_count(site,
                      "SELECT COUNT(*) FROM ge_audit_log WHERE tenant = %s"
                      " AND action = %s AND actor = %s AND subject = %s",
                      site->tenant, action, actor, id);
}

static int64_t count_history_rows(Site *site, const char *id) {
    int64_t count = 0;
    for (const char *const *view = PARAMS("PROCINST", "TASKINST", "ACTINST", "VARINST", "DETAIL",
                                          "COMMENT", "IDENTITYLINK", "ATTACHMENT");
         *view; view++) {
        Sql *sql = sql_of(test_arena(), "SELECT COUNT(*) FROM ");
        sql_add_name(sql, TEXT("ACT_HI_%s", *view));
        sql_add(sql, " WHERE PROC_INST_ID_ = %s", id);
        count += only_integer(site_run(site, sql));
    }
    return count;
}

static void expect_only_hidden(Site *site, Client *client, const char *id) {
    const char *historic = TEXT("/history/historic-process-instances/%s", id);
    expect_status(rest(client, "GET", historic, NULL), 404);
    expect_status(rest(client, "DELETE", historic, NULL), 404);
    for (const char *const *kind = PARAMS("process", "task", "activity", "variable"); *kind;
         kind++) {
        expect_json(rest_get(client, TEXT("/history/historic-%s-instances?processInstanceId=%s",
                                          *kind, id)),
                    "{'total': 0}");
    }
    cr_assert_eq(count_history_rows(site, id), 0);
    cr_assert_eq(count_logged(site, "instance.hidden", REST_USER, id), 1);
    for (const char *const *part = PARAMS("", "/audit", "/page", "/audit-pack"); *part; part++) {
        expect_status(http_get(site->admin, TEXT("/instances/%s%s", id, *part)), 200);
    }
}

Test(api, deleting_history_or_a_deployment_leaves_the_audit_trail) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    const char *id = start(client, "order", "'variables': [{'name': 'amount', 'value': 1}]");
    const char *running = start(client, "order", "");
    expect_status(rest(client, "DELETE", TEXT(INSTANCES "/%s", id), NULL), 204);
    cr_assert_gt(count_history_rows(site, id), 3);
    expect_status(rest(client, "DELETE", TEXT("/history/historic-process-instances/%s", id), NULL),
                  204);
    expect_only_hidden(site, client, id);

    const char *deployment = rest_first_id(client, "/repository/deployments");
    expect_status(
        rest(client, "DELETE", TEXT("/repository/deployments/%s?cascade=true", deployment), NULL),
        204);
    expect_only_hidden(site, client, id);
    expect_only_hidden(site, client, running);
}

Test(api, only_an_admin_erases_a_request_and_that_is_recorded) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    const char *id = start(client, "order", "");
    const char *erase = TEXT("/instances/%s/erase", id);
    const char *reason = "{'comment': 'Kept long enough'}";
    expect_error(http_post(site->admin, erase, reason), 409, "not_erasable");
    expect_status(rest(client, "DELETE", TEXT(INSTANCES "/%s", id), NULL), 204);
    Client *other = site_user(site, "other", "{'roles': ['service', 'auditor', 'designer']}");
    expect_error(http_post(other, erase, reason), 403, "role_required");
    expect_error(http_post(site_open()->admin, erase, reason), 404, "instance_not_found");
    expect_status(http_post(site->admin, erase, "{}"), 400);
    expect_status(http_post(site->admin, erase, reason), 204);
    expect_status(http_get(site->admin, TEXT("/instances/%s", id)), 404);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM hi_operation WHERE instance_id = %s", id),
                 0);
    cr_assert_eq(count_logged(site, "instance.erased", "admin", id), 1);
    cr_assert(strstr(http_get(site->admin, "/audit-log").body, "Kept long enough"));
}

Test(api, a_long_delete_reason_is_whole_on_the_instance_and_shortened_on_its_tasks) {
    Site *site = NULL;
    Client *client = rest_open(FORKED, &site);
    const char *id = start(client, "forked", "");
    g_autofree char *reason = g_strnfill(301, 'x');
    const char *path = TEXT(INSTANCES "/%s?deleteReason=%s", id, reason);
    expect_status(rest(client, "DELETE", path, NULL), 204);

    const Json *instance = rest_get(client, TEXT("/history/historic-process-instances/%s", id));
    cr_assert_str_eq(text_at(instance, "deleteReason"), reason);
    const Json *tasks =
        rest_get(client, TEXT("/history/historic-task-instances?processInstanceId=%s", id));
    cr_assert_str_eq(text_at(tasks, "data.0.deleteReason"), TEXT("%.300s…", reason));
}

Test(api, a_dead_letter_goes_back_to_its_workers) {
    Site *site = NULL;
    Client *client = rest_open("process work\nstart > service:pay(topic=pay) > end", &site);
    start(client, "work", "");
    const char *wish = "{'topic': 'pay', 'workerId': 'w', 'lockDuration': 'PT1M'}";
    const char *job =
        text_at(http_post(client, "//external-job-api/acquire/jobs", wish).json, "0.id");
    expect_status(http_post(client, TEXT("//external-job-api/acquire/jobs/%s/fail", job),
                            "{'workerId': 'w', 'retries': 0, 'errorMessage': 'No funds'}"),
                  204);
    const char *path = TEXT("/management/deadletter-jobs/%s", job);
    expect_json(rest_get(client, path), "{'exceptionMessage': 'No funds', 'retries': 0}");
    expect_status(rest(client, "POST", path, "{'action': 'move'}"), 204);
    expect_json(http_post(client, "//external-job-api/acquire/jobs", wish).json,
                TEXT("[{'id': '%s', 'retries': 3}]", job));
}

Test(api, a_bad_archive_deploys_nothing) {
    Client *client = rest_client(site_open());
    const char *good = sketch_to_xml(test_arena(), ORDER);
    g_autofree char *large = g_strnfill(50 * 1024 * 1024, ' ');
    const GString *broken = zip_of(PARAMS("good.bpmn", good, "broken.bpmn", "<definitions"));
    const GString *inflating = zip_of(PARAMS("good.bpmn", good, "large.txt", large));

    Response refusal = rest_upload(client, "", "all.zip", broken->str, broken->len);
    cr_assert(strstr(text_at(expect_status(refusal, 400), "exception"), "broken.bpmn"), "%s",
              refusal.body);
    expect_status(rest_upload(client, "", "all.bar", inflating->str, inflating->len), 413);
    expect_status(rest_upload(client, "", "all.zip", broken->str, broken->len / 2), 400);
    expect_json(rest_get(client, "/repository/process-definitions"), "{'total': 0}");
    expect_json(rest_get(client, "/repository/deployments"), "{'total': 0}");
}

Test(api, only_an_admin_ends_the_suspension_of_a_whole_process) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    expect_status(rest_deploy(client, ORDER), 201);
    expect_status(http_post(site->admin, "/models/order/suspend", NULL), 200);
    JSON_EACH (version, json_get(rest_get(client, "/repository/process-definitions"), "data")) {
        const char *path = TEXT("/repository/process-definitions/%s", text_at(version, "id"));
        Response refusal = rest(client, "PUT", path, "{'action': 'activate'}");
        cr_assert(strstr(text_at(expect_status(refusal, 409), "exception"), "admin"));
    }
    expect_error(http_post(site->admin, "/instances", "{'key': 'order'}"), 409,
                 "definition_suspended");
    expect_status(http_post(site->admin, "/models/order/resume", NULL), 200);
    start(client, "order", "");
}

Test(api, the_process_of_stand_alone_tasks_is_neither_published_nor_started_by_others) {
    Site *site = site_open();
    Client *client = rest_client(site);
    const char *impostor = "process backflow-task\nstart > end";
    expect_status(rest_deploy(client, impostor), 400);
    expect_status(rest(client, "POST", "/runtime/tasks", "{'name': 'Sweep'}"), 201);
    expect_error(http_post_xml(site->admin, "/models/publish?profile=import",
                               sketch_to_xml(test_arena(), impostor)),
                 422, "process_key_reserved");

    expect_status(rest(client, "POST", INSTANCES, "{'processDefinitionKey': 'backflow-task'}"),
                  400);
    expect_error(http_post(site->admin, "/instances", "{'key': 'backflow-task'}"), 422,
                 "process_key_reserved");
    expect_error(http_post(site->admin, "/process-messages", "{'messageName': 'backflow-task'}"),
                 422, "process_key_reserved");
    expect_status(rest(client, "POST", "/runtime/tasks", "{'name': 'Dust'}"), 201);
    expect_json(rest_get(client, "/runtime/tasks?sort=name"),
                "{'data': [{'name': 'Dust'}, {'name': 'Sweep'}]}");
    expect_json(http_get(site->admin, "/processes").json, "{'items': []}");
}

Test(api, a_user_keeps_the_name_that_an_admin_gave_until_a_client_changes_it) {
    Site *site = site_open();
    Client *client = rest_client(site);
    const char *li = "{'id': 'li', 'firstName': 'Lei', 'lastName': 'Li'}";
    expect_status(rest(client, "POST", "/identity/users", li), 201);
    expect_status(http_put(site->admin, "/users/li", "{'name': '李雷'}"), 200);

    expect_status(rest(client, "PUT", "/identity/users/li", "{'email': 'li@example.com'}"), 200);
    expect_status(rest(client, "PUT", "/identity/users/li", li), 200);
    expect_json(http_get(site->admin, "/users/li").json,
                "{'name': '李雷', 'email': 'li@example.com'}");
    expect_status(rest(client, "PUT", "/identity/users/li", "{'firstName': 'Ray'}"), 200);
    expect_json(http_get(site->admin, "/users/li").json, "{'name': 'Ray Li'}");
    expect_status(http_put(site->admin, "/users/li", "{'name': '李雷'}"), 200);
    expect_json(rest(client, "PUT", "/identity/users/li", "{'displayName': 'Ray Li'}").json,
                "{'displayName': 'Ray Li'}");
}

Test(api, a_start_names_exactly_one_definition_that_exists) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    const char *const rows[][2] = {
        {"{}", "start_unclear"},
        {"{'processDefinitionKey': 'order', 'message': 'payment'}", "start_unclear"},
        {"{'processDefinitionKey': 'other'}", "nothing_to_start"},
        {"{'processDefinitionId': 'order:9:1'}", "nothing_to_start"},
        {"{'message': 'payment'}", "nothing_to_start"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_exception(rest(client, "POST", INSTANCES, rows[i][0]), 400, rows[i][1]);
    }
    expect_json(rest_get(client, INSTANCES), "{'total': 0}");
    expect_exception(rest(client, "GET", "/repository/deployments/1", NULL), 404, "not_found");
}

Test(api, an_execution_takes_only_the_event_that_it_waits_for) {
    Site *site = NULL;
    Client *client = rest_open(ORDER, &site);
    start(client, "order", "");
    const char *waiting = "/runtime/executions?messageEventSubscriptionName=payment";
    const char *path = TEXT("/runtime/executions/%s", rest_first_id(client, waiting));
    for (const char *const *body =
             PARAMS("{'action': 'messageEventReceived', 'messageName': 'refund'}",
                    "{'action': 'signalEventReceived', 'signalName': 'payment'}");
         *body; body++) {
        expect_exception(rest(client, "PUT", path, *body), 409, "not_subscribed");
    }
    expect_json(rest_get(client, waiting), "{'total': 1}");
}

Test(api, a_task_of_a_process_cannot_be_deleted) {
    Site *site = NULL;
    Client *client = rest_open(FORKED, &site);
    const char *id = start(client, "forked", "");
    const char *path = TEXT("/runtime/tasks/%s", rest_first_id(client, "/runtime/tasks"));
    expect_exception(rest(client, "DELETE", path, NULL), 403, "task_of_process");
    expect_json(steps_of(client, id), "['first']");
}

Test(api, a_page_is_refused_rather_than_cut_at_1000_rows) {
    Site *site = NULL;
    Client *client = rest_open("process many\nstart > sign(times=1000 assignee=li) > end", &site);
    start(client, "many", "");
    expect_json(rest_get(client, "/runtime/tasks?size=5000"), "{'size': 1000, 'total': 1000}");
    start(client, "many", "");
    expect_exception(rest(client, "GET", "/runtime/tasks?size=5000", NULL), 400, "page_too_large");
}
