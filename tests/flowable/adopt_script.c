#include "tests/flowable/adopt_script.h"

static const char FIRST_ORDER[] = "process order\n start > apply > clerk > end";

static const char ORDER[] =
    "process order\n"
    "start > apply > manager > parallel:fork > sign(each=${signers}), legal, sub:review, quick\n"
    "sign, legal, review, quick > parallel:join > boss > end\n"
    "legal(assignee='' candidateGroups=lawyers candidateUsers=zhao dueDate=2099-01-02T03:04:05Z)\n"
    "review { start:enter > check > end:leave }\n"
    "boundary:late(on=review timer=P400D) > end:dropped(terminate)";

static const char PAYMENT[] =
    "process payment\n"
    "start > eventGateway:either > catch:paid(message=paid), catch:unpaid(timer=P300D)\n"
    "unpaid > end; paid > call:deliver(calls=delivery in=signers:signers) > end\n"
    "eventSub:query { start:asked(message=asked interrupting=false) > answer > end:answered }\n"
    "process delivery\n"
    "start:begin > inTurn(each=${signers} sequential) > sub:parcels(times=2) > end:delivered\n"
    "parcels { start:open > pack > service:weigh(flowable:type=external-worker"
    " flowable:topic=scales) > end:closed }";

#define SIGNERS "{'name': 'signers', 'value': ['li', 'wang', 'chen']}"

static const char TYPED_VARIABLES[] =
    "{'name': 'big', 'type': 'long', 'value': 9007199254740993},"
    "{'name': 'day', 'type': 'date', 'value': '2027-01-31T08:00:00Z'},"
    "{'name': 'lines', 'type': 'json', 'value': {'sku': '钢笔', 'count': 2}},"
    "{'name': 'nothing', 'value': null},"
    "{'name': 'small', 'type': 'long', 'value': 7}";

bool move_is_from(const Move *move, const char *version) {
    return g_str_has_prefix(text_at(rest_get(move->source, "/management/engine"), "version"),
                            version);
}

/* Flowable 6's API has no bigDecimal. */
static const char *typed_variables(const Move *move) {
    return move_is_from(move, "6.")
               ? TYPED_VARIABLES
               : TEXT("%s, {'name': 'price', 'type': 'bigDecimal', 'value': '199.10'}",
                      TYPED_VARIABLES);
}

Outcome move_run(const Move *move, const char *const *options) {
    Arena *arena = test_arena();
    const char *encoded = strrchr(list_first(move->source->headers), ' ') + 1;
    g_autofree char *pair = (char *)g_base64_decode(encoded, &(gsize){0});
    g_setenv("BACKFLOW_FLOWABLE_PASSWORD", strchr(pair, ':') + 1, false);
    List words =
        strings_split(arena,
                      TEXT("adopt %s/process-api " REST_USER " --data %s/data --tenant %s",
                           move->source->url, suite_setting("FOLDER"), move->target->tenant),
                      " ");
    if (move->source_tenant) {
        list_append(arena, &words, TEXT("--from-tenant=%s", move->source_tenant));
    }
    for (; options && *options; options++) {
        list_append(arena, &words, *options);
    }
    return run_backflow((const char *const *)words.items);
}

void expect_reported(Outcome outcome, const char *text) {
    cr_assert(strstr(outcome.output, text) || strstr(outcome.errors, text), "“%s” is not in:\n%s%s",
              text, outcome.output, outcome.errors);
}

static Json *fetch(const Move *move, const char *id, const char *part) {
    return expect_status(http_get(move->target->admin, TEXT("/instances/%s%s", id, part)), 200);
}

Json *move_find(const Move *move, const char *business_key) {
    const Row *row = result_row(site_sql(
        move->target,
        "SELECT api_id FROM hi_process WHERE tenant = %s AND business_key = %s AND number = 1",
        move->target->tenant, business_key));
    cr_assert(row, "%s was not adopted", business_key);
    return fetch(move, row_text(row, "api_id"), "");
}

static void post(Client *client, const char *path, const char *json) {
    Response response = rest(client, "POST", path, json);
    cr_assert_lt(response.status, 300, "%s: %s", path, response.body);
}

static const char *task_at(Client *client, const char *instance_id, const char *filter) {
    return rest_first_id(client,
                         TEXT("/runtime/tasks?processInstanceId=%s&%s", instance_id, filter));
}

static void complete_by(Client *client, const char *instance_id, const char *user) {
    post(client, TEXT("/runtime/tasks/%s", task_at(client, instance_id, TEXT("assignee=%s", user))),
         "{'action': 'complete'}");
}

static void send_message(Client *client, const char *instance_id, const char *name) {
    const char *execution = rest_first_id(
        client, TEXT("/runtime/executions?processInstanceId=%s&messageEventSubscriptionName=%s",
                     instance_id, name));
    Response response = rest(client, "PUT", TEXT("/runtime/executions/%s", execution),
                             TEXT("{'action': 'messageEventReceived', 'messageName': '%s'}", name));
    cr_assert_lt(response.status, 300, "%s", response.body);
}

static const char *start(const Move *move, const char *process, const char *business_key) {
    const char *members = TEXT("'businessKey': '%s', 'variables': [" SIGNERS ", %s]", business_key,
                               typed_variables(move));
    return text_at(rest_start(move->source, process, members), "id");
}

const char *move_start_order(const Move *move, const char *business_key, const char *steps) {
    const char *id = start(move, "order", business_key);
    LIST_EACH (const char, step, strings_split(test_arena(), steps, " ")) {
        rest_complete(move->source, id, step);
    }
    return id;
}

static void prepare_order_in_review(const Move *move) {
    Client *source = move->source;
    const char *id = move_start_order(move, "in-review", "apply");
    post(source, TEXT("/runtime/tasks/%s/comments", task_at(source, id, "assignee=manager")),
         "{'message': '同意 <b>'}");
    complete_by(source, id, "manager");
    complete_by(source, id, "quick");
    complete_by(source, id, "wang");
    post(source, TEXT("/history/historic-process-instances/%s/comments", id),
         "{'message': 'Urgent'}");
    const char *check = task_at(source, id, "assignee=check");
    post(source, TEXT("/runtime/tasks/%s/variables", check), "[{'name': 'draft', 'value': ['a']}]");
    post(source, TEXT("/runtime/tasks/%s", check), "{'action': 'delegate', 'assignee': 'zhao'}");
}

static const char *called_by(Client *client, const char *id) {
    return rest_first_id(client, TEXT("/runtime/process-instances?superProcessInstanceId=%s", id));
}

static void prepare_payments(const Move *move) {
    Client *source = move->source;
    send_message(source, start(move, "payment", "unpaid"), "asked");
    const char *signing = start(move, "payment", "signing");
    send_message(source, signing, "paid");
    complete_by(source, called_by(source, signing), "li");
    const char *packing = start(move, "payment", "packing");
    send_message(source, packing, "paid");
    for (const char *const *user = PARAMS("li", "wang", "chen", "pack"); *user; user++) {
        complete_by(source, called_by(source, packing), *user);
    }
}

void move_prepare(const Move *move) {
    Client *source = move->source;
    post(source, "/identity/users",
         "{'id': 'li', 'firstName': 'Li', 'lastName': 'Lei', 'email': 'li@example.com'}");
    post(source, "/identity/groups", "{'id': 'lawyers', 'name': 'Legal', 'type': 'assignment'}");
    post(source, "/identity/groups/lawyers/members", "{'userId': 'li'}");
    expect_status(rest_deploy(source, FIRST_ORDER), 201);
    const char *paused = move_start_order(move, "paused", "apply");
    post(source, TEXT("/history/historic-process-instances/%s/comments", paused),
         "{'message': 'On hold'}");
    expect_status(
        rest(source, "PUT", TEXT("/runtime/process-instances/%s", paused), "{'action': 'suspend'}"),
        200);
    expect_status(rest_deploy(source, ORDER), 201);
    expect_status(rest_deploy(source, PAYMENT), 201);
    prepare_order_in_review(move);
    move_start_order(move, "to-return", "apply manager quick");
    prepare_payments(move);
}

static const char *source_id_of(const Move *move, const char *business_key) {
    return rest_first_id(move->source,
                         TEXT("/runtime/process-instances?businessKey=%s", business_key));
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* One line for each row, with these members. Flowable 7 and 8 write a whole second differently. */
static const char *summary(Client *client, const char *path, const char *members) {
    Arena *arena = test_arena();
    const Json *answer = rest_get(client, path);
    List lines = {0};
    JSON_EACH (row, cJSON_IsArray(answer) ? answer : json_get(answer, "data")) {
        GString *line = arena_string_buffer(arena);
        LIST_EACH (const char, member, strings_split(arena, members, " ")) {
            g_string_append_printf(line, "%s ", json_print(arena, json_get(row, member)));
        }
        g_string_replace(line, ".000Z", "Z", 0);
        list_append(arena, &lines, line->str);
    }
    list_sort(&lines, compare_texts);
    return strings_join(arena, lines, "\n");
}

static void expect_same_instance(const Move *move, Client *ours, const char *their_id,
                                 const char *our_id) {
    static const char *const LISTS[][2] = {
        {"/runtime/process-instances?id=", "businessKey startTime suspended"},
        {"/runtime/tasks?size=99&processInstanceId=",
         "taskDefinitionKey name assignee owner delegationState createTime dueDate priority"},
        {"/history/historic-task-instances?size=99&processInstanceId=",
         "taskDefinitionKey assignee endTime"},
        {"/runtime/event-subscriptions?processInstanceId=", "activityId eventName"},
        {"/management/timer-jobs?processInstanceId=", "elementId dueDate"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        const char *expected =
            summary(move->source, TEXT("%s%s", LISTS[i][0], their_id), LISTS[i][1]);
        const char *found = summary(ours, TEXT("%s%s", LISTS[i][0], our_id), LISTS[i][1]);
        cr_assert_str_eq(found, expected, "%s\n%s\nbut the source has\n%s", LISTS[i][0], found,
                         expected);
    }
}

static const char *expect_same(const Move *move, Client *ours, const char *business_key) {
    const char *id = text_at(move_find(move, business_key), "id");
    expect_same_instance(move, ours, source_id_of(move, business_key), id);
    return id;
}

static void expect_variables(const Move *move, Client *ours, const char *id) {
    JSON_EACH (sent, json_parse_stored(
                         test_arena(),
                         json_from_quotes(test_arena(), TEXT("[%s]", typed_variables(move))))) {
        Json *kept = rest_get(
            ours, TEXT("/runtime/process-instances/%s/variables/%s", id, text_at(sent, "name")));
        json_remove(kept, "scope");
        cr_assert_str_eq(json_print(test_arena(), kept), json_print(test_arena(), sent));
    }
}

static void expect_comments(const Move *move, Client *ours, const char *id) {
    const char *their_id = source_id_of(move, "in-review");
    const char *list =
        "/history/historic-task-instances?taskDefinitionKey=manager&processInstanceId=";
    const char *members = "author message time";
    cr_assert_str_eq(
        summary(ours,
                TEXT("/runtime/tasks/%s/comments", rest_first_id(ours, TEXT("%s%s", list, id))),
                members),
        summary(move->source,
                TEXT("/runtime/tasks/%s/comments",
                     rest_first_id(move->source, TEXT("%s%s", list, their_id))),
                members));
    expect_json(
        fetch(move, id, "/audit"),
        TEXT(
            "{'items': [{'action': 'start', 'actor': null, 'details': {'adoptedFrom': {'id': '%s'}}},"
            " {'comment': '同意 <b>', 'details': {'author': 'kermit'}}, {'comment': 'Urgent'}]}",
            their_id));
}

static void finish_order_in_review(const Move *move, Client *ours) {
    const char *id = expect_same(move, ours, "in-review");
    expect_variables(move, ours, id);
    expect_comments(move, ours, id);
    const char *check = task_at(ours, id, "assignee=zhao");
    expect_json(rest_get(ours, TEXT("/runtime/tasks/%s/variables/draft", check)),
                "{'value': ['a'], 'scope': 'local'}");
    post(ours, TEXT("/runtime/tasks/%s", check), "{'action': 'resolve'}");
    cr_assert_str_eq(task_at(ours, id, "candidateUser=li"),
                     task_at(ours, id, "candidateUser=zhao"));
    for (const char *const *step = PARAMS("check", "legal", "sign", "sign"); *step; step++) {
        rest_complete(ours, id, *step);
    }
    expect_json(move_find(move, "in-review"), "{'version': 2, 'tasks': [{'activityId': 'boss'}]}");
    complete_by(ours, id, "boss");
    expect_json(move_find(move, "in-review"), "{'status': 'completed'}");
}

static void reject_as(const Move *move, Client *ours, const char *id, const char *user) {
    Client *person = site_user(move->target, user, NULL);
    const char *task = task_at(ours, id, TEXT("assignee=%s", user));
    expect_status(http_post(person, TEXT("/tasks/%s/reject", task), "{'comment': 'No'}"), 200);
}

static void return_order(const Move *move, Client *ours) {
    const char *id = expect_same(move, ours, "to-return");
    reject_as(move, ours, id, "check");
    expect_json(move_find(move, "to-return"),
                "{'tasks': [{'activityId': 'manager', 'roundNo': 2}]}");
    reject_as(move, ours, id, "manager");
    expect_json(move_find(move, "to-return"),
                "{'status': 'returned', 'tasks': [{'activityId': 'apply', 'assignee': 'kermit'}]}");
    rest_complete(ours, id, "apply");
    rest_complete(ours, id, "manager");
    cr_assert_eq(json_count(json_get(move_find(move, "to-return"), "tasks")), 6);
}

static void weigh_one(Client *ours) {
    const char *job =
        text_at(http_post(ours, "//external-job-api/acquire/jobs",
                          "{'topic': 'scales', 'lockDuration': 'PT9M', 'workerId': 'w'}")
                    .json,
                "0.id");
    expect_status(http_post(ours, TEXT("//external-job-api/acquire/jobs/%s/complete", job),
                            "{'workerId': 'w'}"),
                  204);
}

static void finish_payments(const Move *move, Client *ours) {
    const char *unpaid = expect_same(move, ours, "unpaid");
    complete_by(ours, unpaid, "answer");
    send_message(ours, unpaid, "paid");
    task_at(ours, called_by(ours, unpaid), "assignee=li");

    const char *signing = called_by(ours, expect_same(move, ours, "signing"));
    expect_same_instance(move, ours, called_by(move->source, source_id_of(move, "signing")),
                         signing);
    complete_by(ours, signing, "wang");
    complete_by(ours, signing, "chen");
    task_at(ours, signing, "assignee=pack");

    const char *packing = called_by(ours, expect_same(move, ours, "packing"));
    weigh_one(ours);
    complete_by(ours, packing, "pack");
    expect_json(move_find(move, "packing"), "{'status': 'in-review'}");
    weigh_one(ours);
    expect_json(move_find(move, "packing"), "{'status': 'completed'}");
}

void move_with_added_signer(const Move *move) {
    Client *source = move->source;
    expect_status(rest_deploy(source, FIRST_ORDER), 201);
    const char *clerk = task_at(source, move_start_order(move, "one", "apply"), "assignee=clerk");
    const char *fields =
        TEXT("{'name': 'Sign too', 'assignee': 'li', 'parentTaskId': '%s'}", clerk);
    const char *added =
        text_at(expect_status(rest(source, "POST", "/runtime/tasks", fields), 201), "id");
    expect_reported(move_run(move, NULL),
                    TEXT("(one): left alone. Its task “Sign too” (%s) belongs to no step", added));

    post(source, TEXT("/runtime/tasks/%s", added), "{'action': 'complete'}");
    expect_reported(move_run(move, NULL), "Requests: 1 adopted, 0 already here, 0 left alone");
    expect_json(move_find(move, "one"), "{'tasks': [{'activityId': 'clerk'}]}");
}

static int64_t count_rows(Site *site) {
    return site_count(
        site,
        "SELECT (SELECT COUNT(*) FROM ge_audit_log WHERE tenant = %s)"
        " + (SELECT COUNT(*) FROM id_user WHERE tenant = %s)"
        " + (SELECT COUNT(*) FROM ge_adoption WHERE tenant = %s)"
        " + (SELECT COUNT(*) FROM hi_process JOIN hi_operation USING (instance_id) WHERE tenant = %s)",
        site->tenant, site->tenant, site->tenant, site->tenant);
}

void move_carry_out(const Move *move) {
    Client *ours = rest_client(move->target);
    int64_t rows = count_rows(move->target);
    Outcome dry = move_run(move, PARAMS("--dry-run"));
    expect_reported(dry, "Model versions: 4 to adopt, 0 already here, 0 left alone");
    expect_reported(dry, "Requests: 6 to adopt, 0 already here, 0 left alone");
    expect_reported(dry, "past a barrier, or their model is not sound: 2");
    cr_assert_eq(dry.status, 0);
    cr_assert_eq(count_rows(move->target), rows);

    Outcome first = move_run(move, NULL);
    expect_reported(first, "Requests: 6 adopted, 0 already here, 0 left alone");
    expect_reported(first, "Requests 6/6");
    rows = count_rows(move->target);
    expect_reported(move_run(move, NULL), "Requests: 0 adopted, 6 already here, 0 left alone");
    cr_assert_eq(count_rows(move->target), rows);

    expect_json(
        expect_status(http_get(move->target->admin, "/users/li"), 200),
        "{'name': 'Li Lei', 'email': 'li@example.com', 'groups': ['lawyers'], 'hasPassword': false}");
    const char *paused = expect_same(move, ours, "paused");
    expect_json(fetch(move, paused, ""), "{'status': 'suspended', 'version': 1}");
    expect_json(fetch(move, paused, "/audit"), "{'items': [{}, {'comment': 'On hold'}]}");
    List ids = site_texts(move->target, "SELECT id FROM ru_instance WHERE tenant = %s",
                          move->target->tenant);
    List check =
        strings_split(test_arena(), TEXT("check --data %s/data", suite_setting("FOLDER")), " ");
    list_append_all(test_arena(), &check, ids);
    Outcome checked = run_backflow((const char *const *)check.items);
    cr_assert_eq(checked.status, 0, "%s%s", checked.output, checked.errors);

    finish_order_in_review(move, ours);
    return_order(move, ours);
    finish_payments(move, ours);
}
