/* The data that the pages of a task and of a request are drawn from. */
#include "tests/backend/features/requests/office.h"

#define FORM                                                                                       \
    "process sketch(extension=`<bf:form id=\"f\">{\"type\": \"default\", \"components\": ["        \
    "{\"type\": \"number\", \"key\": \"amount\", \"label\": \"Amount\"},"                          \
    "{\"type\": \"textfield\", \"key\": \"account\", \"label\": \"Account\"}]}</bf:form>`)\n"

Test(page_data, a_hidden_variable_is_in_no_reply) {
    Site *site = office_open(FORM "start(form=f) > manager(form=f hidden=account writes=none)"
                                  " > finance(form=f) > end");
    Json *request = starts(site, "'variables': {'amount': 5, 'account': 'SECRET'}");
    Client *manager = person(site, "manager");
    const char *task = at_task(request, "manager", "");
    expect_json(fetched(manager, task),
                "{'step': {'writes': [], 'form': {'components': [{'key': 'amount'}]}}}");
    expect_json(fetched(manager, "/tasks?summary=true"),
                "{'items': [{'summary': [{'label': 'Amount', 'value': 5}]}]}");
    expect_error(http_post(manager, TEXT("%s/approve", task), "{'variables': {'amount': 6}}"), 422,
                 "variable_not_writable");
    Response approval = http_post(manager, TEXT("%s/approve", task), NULL);
    cr_assert(approval.status == 200 && !strstr(approval.body, "SECRET"), "%s", approval.body);
    for (const char *const *view = PARAMS("", "/audit", "/audit.csv", "/rounds", "/page"); *view;
         view++) {
        Response reply = http_get(manager, at_instance(request, *view));
        cr_assert(reply.status == 200 && !strstr(reply.body, "SECRET"), "%s", reply.body);
    }
    expect_json(fetched(person(site, "finance"), at_instance(request, "")),
                "{'variables': {'account': 'SECRET'}}");
}

Test(page_data, a_returned_request_shows_why_and_what_changed) {
    Site *site = office_open("start > manager > finance(rejectTo=initiator) > end");
    Json *request = starts(site, "'variables': {'amount': 5, 'note': 'a'}");
    request = does(site, request, "manager", "approve", NULL);
    Json *targets =
        fetched(person(site, "finance"), at_task(request, "finance", "/reject-targets"));
    request =
        does(site, request, "finance", "reject",
             TEXT("{'comment': 'too low', 'targets': ['%s']}", text_at(targets, "items.0.id")));
    expect_json(fetched(person(site, "li"), at_instance(request, "/page")),
                "{'returned': {'by': 'finance', 'comment': 'too low', 'activityId': 'finance'}}");
    expect_text(listed(site->admin, "/instances", "status"), "returned");

    request = does(site, request, "li", "approve", "{'variables': {'amount': 9, 'note': 'a'}}");
    expect_json(fetched(person(site, "manager"), at_task(request, "manager", "")),
                "{'roundNo': 2, 'changes': [{'name': 'amount', 'from': 5, 'to': 9}]}");
    expect_json(fetched(person(site, "li"), at_instance(request, "/page")), "{'returned': null}");
    expect_json(json_at(fetched(site->admin, at_instance(request, "/rounds")), "items.1"),
                "{'activityId': 'manager', 'opinions': [{'changedSince': ['amount']}]}");
}

Test(page_data, a_model_with_no_form_gets_plain_fields_and_its_drawn_buttons) {
    Site *site = office_open("start > manager > exclusive:verdict\n"
                             "verdict -[${ok == 'yes'} name=Agree]> exclusive:size\n"
                             "verdict -[${ok == 'no'} name=Decline]> end\n"
                             "size -[${days > 3}]> sign(each=signers) > end; size -[default]> end");
    expect_json(fetched(person(site, "li"), "/processes/sketch/start"),
                "{'step': {'form': null, 'writes': null, 'fields': ["
                "{'name': 'days', 'type': 'number'}, {'name': 'signers', 'type': 'list'}]}}");
    Json *request = starts(site, "");
    expect_json(fetched(person(site, "manager"), at_task(request, "manager", "")),
                "{'step': {'decision': {'variable': 'ok', 'options': ["
                "{'name': 'Agree', 'value': 'yes'}, {'name': 'Decline', 'value': 'no'}]}}}");
    expect_json(fetched(person(site, "li"), at_task(request, "manager", "")), "{'actions': []}");
}

Test(page_data, a_diagram_is_for_those_who_may_start_or_take_part) {
    Site *site = office_open("process sketch(candidateStarterUsers=li)\nstart > manager > end");
    const char *path = TEXT("/definitions/%s/xml", text_at(starts(site, ""), "definitionId"));
    cr_assert(strstr(http_get(person(site, "manager"), path).body, "userTask"));
    expect_error(http_get(person(site, "other"), path), 404, "definition_not_found");
    expect_error(http_get(site_open()->admin, path), 404, "definition_not_found");
}

Test(page_data, the_route_is_predicted_without_starting_anything) {
    Site *site = office_open("start > manager > exclusive:size; size -[${amount > 9}]> boss > end\n"
                             "size -[default]> end");
    expect_json(expect_status(http_post(person(site, "li"), "/processes/sketch/predict",
                                        "{'variables': {'amount': 10}}"),
                              200),
                "{'complete': true, 'items': [{'people': ['manager']}, {'people': ['boss']}]}");
    expect_text(listed(site->admin, "/instances", "id"), "");
}

Test(page_data, an_export_keeps_every_cell_as_text) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "'businessKey': '007', 'name': '=1+1,\\'好\\''");
    does(site, request, "manager", "approve", "{'comment': '@SUM(A1)'}");
    Response all = http_get(site->admin, "/instances/export.csv?timeZone=Asia/Shanghai");
    expect_status(all, 200);
    cr_assert(g_str_has_prefix(all.body, "\xEF\xBB\xBF\"Request\","), "%s", all.body);
    cr_assert(strstr(all.body, TEXT("\r\n\"%s\t\",", text_at(request, "id"))), "%s", all.body);
    cr_assert(strstr(all.body, ",\"'=1+1,\"\"好\"\"\",\"007\t\","), "%s", all.body);
    Response audit = http_get(site->admin, at_instance(request, "/audit.csv"));
    cr_assert(strstr(audit.body, ",\"'@SUM(A1)\","), "%s", audit.body);
    expect_error(http_get(site->admin, "/instances/export.csv?timeZone=Mars"), 400,
                 "field_invalid");
}

Test(page_data, an_export_names_steps_and_statuses_as_the_pages_do) {
    Site *site = office_open("start > manager > end");
    person(site, "expert");
    Json *request = starts(site, "");
    does(site, request, "manager", "add-signer", "{'users': ['expert']}");
    expect_status(http_post(site->admin, at_instance(request, "/cancel"), "{'comment': 'x'}"), 200);
    Response audit = http_get(site->admin, at_instance(request, "/audit.csv"));
    cr_assert(strstr(audit.body, ",\"Added a signer\",\"manager\","), "%s", audit.body);
    Response all =
        http_get(client_with(site->admin, "Accept-Language: zh-CN"), "/instances/export.csv");
    cr_assert(strstr(all.body, ",\"已撤销\","), "%s", all.body);
}

Test(page_data, a_trails_export_says_where_it_went_and_to_whom) {
    Site *site =
        office_open("start > manager(name=Lead) > pool(name=Pool candidateGroups=clerks) > end");
    site_user(site, "zhao", "{'groups': ['clerks']}");
    person(site, "sun");
    expect_status(http_put(site->admin, "/groups/clerks", "{'name': 'The clerks'}"), 200);
    Json *request = does(site, starts(site, ""), "manager", "transfer", "{'user': 'sun'}");
    request = does(site, request, "sun", "approve", NULL);
    expect_status(
        http_post(person(site, "zhao"), at_task(request, "pool", "/reject"), "{'comment': 'no'}"),
        200);
    expect_status(http_put(site->admin, "/users/sun", "{'name': 'Sun Li'}"), 200);
    const char *trail = http_get(site->admin, at_instance(request, "/audit.csv")).body;
    for (const char *const *part =
             PARAMS("\"Sun Li\",\"Lead (Sun Li)\",\"transfer\"",
                    "\"Pool (The clerks)\",\"approve\"", "\"Rejected\",\"Pool\"");
         *part; part++) {
        cr_expect(strstr(trail, *part), "%s in %s", *part, trail);
    }
    cr_assert(g_regex_match_simple("\"Lead\",(\"\")?,\"Lead \\(.+\\)\",\"reject\"", trail, 0, 0),
              "%s", trail);
}

Test(page_data, only_the_processes_that_i_may_start_are_offered) {
    Site *site = office_open("process sketch(candidateStarterUsers=seller)\nstart > manager > end");
    expect_error(http_get(person(site, "li"), "/processes/sketch/start"), 403, "start_not_allowed");
    expect_text(listed(person(site, "li"), "/processes", "key"), "");
    expect_text(listed(person(site, "seller"), "/processes", "key"), "sketch");
    expect_status(http_get(person(site, "li"), "/processes?all=true"), 403);
}

Test(page_data, progress_leaves_out_what_was_undone_and_foresees_the_rest) {
    Site *site = office_open("start > manager > finance > boss > end");
    Json *request = does(site, starts(site, ""), "manager", "approve", NULL);
    const char *progress = at_instance(request, "/progress");
    expect_json(fetched(person(site, "li"), progress),
                "{'passed': ['start', 'manager'],"
                " 'ahead': {'items': [{'people': ['boss']}], 'complete': true}}");

    request = does(site, request, "finance", "reject", "{'comment': 'no'}");
    expect_json(fetched(person(site, "li"), progress),
                "{'passed': ['start'],"
                " 'ahead': {'items': [{'activityId': 'finance'}, {'activityId': 'boss'}]}}");

    for (const char *const *user = PARAMS("manager", "finance", "boss"); *user; user++) {
        request = does(site, request, *user, "approve", NULL);
    }
    expect_json(fetched(person(site, "li"), progress),
                "{'passed': ['start', 'manager', 'finance', 'boss', 'end'], 'ahead': null}");
}

Test(page_data, lists_have_the_first_values_and_the_last_urge) {
    Site *site = office_open(FORM "start(form=f) > manager > end");
    Json *request = starts(site, "'variables': {'amount': 5}");
    Client *manager = person(site, "manager");
    expect_json(fetched(person(site, "li"), "/instances?view=started&summary=true"),
                "{'items': [{'summary': [{'label': 'Amount', 'value': 5}], 'urgedAt': null}]}");
    expect_json(fetched(manager, "/instances?summary=true"), "{'items': [{'summary': null}]}");

    expect_status(http_post(person(site, "li"), at_instance(request, "/urge"), NULL), 200);
    cr_assert(text_at(fetched(manager, "/tasks?summary=true"), "items.0.urgedAt"));
}

Test(page_data, a_batch_makes_no_choice_for_its_approver) {
    Site *site =
        office_open("start > manager > exclusive:verdict\n"
                    "verdict -[${ok == 'yes'}]> finance > end; verdict -[${ok == 'no'}]> end");
    const char *task = text_at(starts(site, "'variables': {'ok': 'no'}"), "tasks.0.id");
    Response batch =
        http_post(person(site, "manager"), "/tasks/approve", TEXT("{'tasks': ['%s']}", task));
    expect_json(batch.json, "{'items': [{'error': {'code': 'batch_needs_decision'}}]}");
}
