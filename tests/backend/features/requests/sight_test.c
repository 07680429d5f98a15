/* Hiding follows a value through moves, calls, names and copies. */
#include <string.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/features/requests/office.h"

#define SECRET "Swordfish"
#define WITH_SALARY "'variables': {'salary': '" SECRET "', 'who': 'Ann'}"
#define FORM                                                                                       \
    "process sketch(extension=`<bf:form id=\"f\">{\"type\": \"default\", \"components\": ["        \
    "{\"type\": \"textfield\", \"key\": \"salary\"}]}</bf:form>`)\n"

static void add_answer(GString *all, Client *client, const char *path) {
    Response response = http_get(client, path);
    cr_assert(response.status == 200 || response.status == 404, "%s: %s", path, response.body);
    g_string_append(all, response.body);
}

/* All that a person's lists say, and the routes of each of the request's processes and tasks. */
static const char *read_by(Site *site, const char *user, const Json *request) {
    Client *client = person(site, user);
    GString *all = arena_string_buffer(test_arena());
    for (const char *const *list = PARAMS("/tasks?summary=true", "/tasks/done?summary=true",
                                          "/instances", "/instances?view=started&summary=true",
                                          "/instances?view=copied", "/instances/export.csv");
         *list; list++) {
        add_answer(all, client, *list);
    }
    const char *id = text_at(request, "id");
    LIST_EACH (const Row, row,
               site_sql(site, "SELECT api_id FROM hi_process WHERE instance_id = %s", id)->rows) {
        for (const char *const *rest = PARAMS("", "/audit", "/audit.csv", "/rounds", "/page",
                                              "/progress", "/attachments");
             *rest; rest++) {
            add_answer(all, client, TEXT("/instances/%s%s", row_text(row, "api_id"), *rest));
        }
    }
    const Result *tasks = site_sql(site,
                                   "SELECT number FROM ru_task WHERE instance_id = %s"
                                   " UNION SELECT number FROM hi_task WHERE instance_id = %s",
                                   id, id);
    LIST_EACH (const Row, row, tasks->rows) {
        add_answer(all, client, TEXT("/tasks/%s-%s", id, row_text(row, "number")));
    }
    return all->str;
}

#define expect_reads(site, user, request, text)                                                    \
    cr_assert(strstr(read_by(site, user, request), text), "%s should read %s", user, text)
#define expect_lacks(all, text) cr_assert_null(strstr(all, text), "%s is in %s", text, all)
#define expect_reads_no(site, user, request, text) expect_lacks(read_by(site, user, request), text)

/* The newest task in their inbox. */
static Response approves(Site *site, const char *user, const char *body) {
    Client *client = person(site, user);
    const char *task = text_at(fetched(client, "/tasks"), "items.0.id");
    Response response = http_post(client, TEXT("/tasks/%s/approve", task), body);
    expect_status(response, 200);
    return response;
}

static void copies(Site *site, Client *sender, const char *id, const char *reader) {
    person(site, reader);
    expect_status(
        http_post(sender, TEXT("/instances/%s/copy", id), TEXT("{'users': ['%s']}", reader)), 200);
}

static void moves(Site *site, const Json *request, const char *sketch, const char *body) {
    office_publish(site, sketch);
    expect_status(http_post(site->admin, at_instance(request, "/migrate"), body), 200);
}

Test(sight, a_move_hides_what_the_newer_version_hides) {
    Site *site = office_open(FORM "start(form=f) > lead(form=f) > gone > hr > boss > end");
    Json *request = starts(site, "'variables': {'salary': '" SECRET "'}");
    approves(site, "lead", NULL);
    approves(site, "gone", NULL);
    copies(site, person(site, "lead"), text_at(request, "id"), "reader");
    expect_reads(site, "reader", request, SECRET);

    moves(site, request,
          FORM "start(form=f hidden=salary) > first(form=f hidden=salary) > hr > end",
          "{'mapping': {'lead': 'first'}}");
    for (const char *const *user = PARAMS("li", "lead", "gone", "reader"); *user; user++) {
        expect_reads_no(site, *user, request, SECRET);
    }
    expect_reads(site, "hr", request, SECRET);

    moves(site, request, "start > first > hr(hidden=salary) > end", NULL);
    expect_reads_no(site, "lead", request, SECRET);
    expect_reads_no(site, "hr", request, SECRET);
    moves(site, request, "start > first > hr > end", NULL);
    expect_reads(site, "hr", request, SECRET);
}

static void expect_hidden_in_call(const char *passing) {
    Site *site = office_open(
        TEXT("start > lead(hidden=salary) > call:c(calls=inner %s) > boss(hidden=salary) > end\n"
             "process inner\nstart > call:d(calls=deep in=all out=all) > end\n"
             "process deep\nstart > clerk > end",
             passing));
    Json *request = starts(site, WITH_SALARY);
    expect_lacks(approves(site, "lead", NULL).body, SECRET);
    expect_reads(site, "clerk", request, SECRET);
    expect_reads_no(site, "lead", request, SECRET);
    approves(site, "clerk", NULL);
    expect_lacks(approves(site, "boss", NULL).body, SECRET);
    expect_reads_no(site, "lead", request, SECRET);
    expect_reads_no(site, "boss", request, SECRET);
    expect_reads(site, "boss", request, "Ann");
}

Test(sight, hiding_follows_a_value_into_a_call_and_out_again) {
    expect_hidden_in_call("in=salary:amount out=amount:total");
    expect_hidden_in_call("in=${salary}!:amount out=${amount}?:total");
    expect_hidden_in_call("in=all");
    expect_hidden_in_call("inheritVariables in=salary:amount out=all");
}

Test(sight, a_result_is_hidden_where_it_came_from) {
    Site *site = office_open("start > lead(hidden=salary) > call:c(calls=inner out=offer:salary)"
                             " > end\nprocess inner\nstart > clerk > end");
    Json *request = starts(site, "");
    approves(site, "lead", NULL);
    approves(site, "clerk", "{'variables': {'offer': '" SECRET "', 'note': 'Fine'}}");
    expect_reads_no(site, "lead", request, SECRET);
    expect_reads(site, "lead", request, "Fine");
    expect_reads(site, "li", request, SECRET);
}

Test(sight, a_business_key_is_hidden_with_its_source) {
    Site *site = office_open("start > lead(hidden=salary)"
                             " > call:c(calls=inner businessKey=${salary} in=salary:amount) > end\n"
                             "process inner\nstart > clerk(hidden=amount) > end");
    Json *request = starts(site, WITH_SALARY);
    approves(site, "lead", NULL);
    expect_reads(site, "li", request, "\"businessKey\":\"" SECRET);
    expect_reads_no(site, "lead", request, SECRET);
    expect_reads_no(site, "clerk", request, SECRET);
    for (const char *const *search =
             PARAMS("/tasks?q=sword", "/instances?q=sword", "/instances?businessKey=" SECRET);
         *search; search++) {
        expect_json(fetched(person(site, "clerk"), *search), "{'items': []}");
    }
}

Test(sight, an_element_is_hidden_with_its_list) {
    Site *site = office_open("start > sub:s(each=lines as=line) { start:a > clerk(hidden=lines"
                             " name=${line}) > end:z } > end");
    Json *request = starts(site, "'variables': {'lines': ['" SECRET "']}");
    expect_reads_no(site, "clerk", request, SECRET);
    expect_reads(site, "li", request, SECRET);
}

Test(sight, a_name_made_from_a_hidden_value_is_not_shown_told_or_found) {
    Site *site = office_open("start > lead(hidden=salary) > check(name='Check ${salary} soon'"
                             " hidden=salary) > end");
    Receiver *chat = receiver_register(site, "chat", "'events': ['notice.task']");
    Client *check = person(site, "check");
    person(site, "lead");
    Json *request = NULL;
    for (int i = 0; i < 3; i++) {
        request = starts(site, WITH_SALARY);
        Response brief =
            http_post(client_with(site_user(site, "lead", NULL), "Prefer: return=minimal"),
                      at_task(request, "lead", "/approve"), NULL);
        expect_json(brief.json, "{'tasks': [{'name': 'Check … soon'}]}");
    }
    expect_reads_no(site, "check", request, SECRET);
    expect_reads_no(site, "lead", request, SECRET);
    expect_reads(site, "li", request, "Check " SECRET " soon");
    expect_json(fetched(check, "/tasks?q=sword&limit=1"), "{'items': [], 'next': null}");
    expect_json(fetched(check, "/tasks?q=check+soon"), "{'items': [{}, {}, {}]}");

    bool is_told = false;
    for (size_t i = 0; i < 6; i++) {
        expect_lacks(received(chat, i)->body, SECRET);
        is_told |= strstr(received(chat, i)->body, "Check … soon") != NULL;
    }
    cr_assert(is_told);
    approves(site, "check", NULL);
    expect_json(fetched(check, "/tasks/done?q=sword"), "{'items': []}");
}

Test(sight, a_search_fills_its_pages_past_what_only_a_hidden_value_matches) {
    Site *site = office_open("start > check(name=${salary} hidden=salary) > end");
    Client *check = person(site, "check");
    for (int i = 1; i <= 8; i++) {
        starts(site, TEXT("'name': '%s %d', " WITH_SALARY, i % 4 ? "shield" : "sword", i));
    }
    const Json *first = fetched(check, "/tasks?q=sword&limit=1");
    expect_json(first, "{'items': [{'instanceName': 'sword 8'}]}");
    expect_json(fetched(check, TEXT("/tasks?q=sword&limit=1&after=%s", text_at(first, "next"))),
                "{'items': [{'instanceName': 'sword 4'}], 'next': null}");
    expect_text(listed(site->admin, "/tasks?assignee=check&q=sword&limit=2", "instanceName"),
                "sword 8 shield 7");
}

Test(sight, a_data_version_agrees_for_one_with_two_steps) {
    Site *site = office_open("start > a(assignee=wang hidden=who) > sub:s(each=lines as=line)"
                             " { start:x > b(assignee=wang hidden=lines) > end:z } > end");
    Json *request = starts(site, "'variables': {'who': 'Ann', 'lines': ['" SECRET "']}");
    expect_lacks(approves(site, "wang", NULL).body, "Ann");
    Client *wang = person(site, "wang");
    expect_json(fetched(wang, at_instance(request, "")), "{'variables': {'who': 'Ann'}}");
    Json *row = json_at(fetched(wang, "/tasks"), "items.0");
    Response page = http_get(wang, TEXT("/tasks/%s", text_at(row, "id")));
    expect_lacks(page.body, SECRET);
    expect_text(text_at(page.json, "dataVersion"), text_at(row, "dataVersion"));
    approves(site, "wang", TEXT("{'dataVersion': '%s'}", text_at(row, "dataVersion")));
}

static const char *attaches(Client *client, const char *id, const char *name) {
    const char *path = TEXT("/instances/%s/attachments?name=%s", id, name);
    return text_at(expect_status(http_send(client, "POST", path, "text/plain", "x", 1), 201), "id");
}

#define CALLS_WITH(passing)                                                                        \
    "start > lead > call:c(calls=inner " passing ") > boss > end\n"                                \
    "process inner\nstart > clerk > second > end"

Test(sight, a_called_process_does_not_show_its_caller) {
    Site *site = office_open(CALLS_WITH("in=who:who"));
    Receiver *chat = receiver_register(site, "chat", "'events': ['notice.task']");
    Client *clerk = person(site, "clerk");
    Json *request = starts(site, "'name': '" SECRET "', 'businessKey': '" SECRET "', " WITH_SALARY);
    const char *file = attaches(person(site, "li"), text_at(request, "id"), SECRET);
    approves(site, "lead", "{'comment': '" SECRET "'}");
    expect_json(received(chat, 0)->json,
                "{'recipient': {'id': 'clerk'}, 'instance': {'key': 'inner'}}");
    expect_lacks(received(chat, 0)->body, SECRET);

    const char *called = listed(clerk, "/tasks", "instanceId");
    expect_text(listed(clerk, "/instances", "id"), called);
    expect_json(fetched(clerk, "/instances?q=sword"), "{'items': []}");
    expect_error(http_get(clerk, at_instance(request, "")), 404, "instance_not_found");
    expect_error(http_post(clerk, at_instance(request, "/comments"), "{'comment': 'x'}"), 404,
                 "instance_not_found");
    expect_error(http_get(clerk, at_task(request, "lead", "")), 404, "task_not_found");
    expect_error(http_get(clerk, TEXT("/instances/%s/attachments/%s", called, file)), 404,
                 "attachment_not_found");
    const char *task = TEXT("/tasks/%s", listed(clerk, "/tasks", "id"));
    expect_json(fetched(clerk, task), "{'variables': {'who': 'Ann'}, 'attachmentCount': 0}");
    expect_json(http_post(clerk, TEXT("%s/preview", task), "{}").json,
                "{'items': [{'activityId': 'second'}], 'complete': false}");

    attaches(clerk, called, "opinion.txt");
    copies(site, clerk, called, "reader");
    expect_text(listed(person(site, "reader"), "/instances?view=copied", "id"), called);
    approves(site, "clerk", "{'comment': 'Lawful', 'variables': {'grade': 'Tenth'}}");
    expect_lacks(approves(site, "second", NULL).body, "boss");
    approves(site, "boss", "{'comment': '" SECRET "'}");
    for (const char *const *user = PARAMS("clerk", "second", "reader"); *user; user++) {
        for (const char *const *text = PARAMS(SECRET, "lead", "boss"); *text; text++) {
            expect_reads_no(site, *user, request, *text);
        }
        expect_text(listed(person(site, *user), TEXT("/instances/%s/attachments", called), "name"),
                    "opinion.txt");
        const char *trail = http_get(person(site, *user), TEXT("/instances/%s/audit", called)).body;
        cr_assert(strstr(trail, "Lawful") && strstr(trail, "Tenth"), "%s", trail);
    }
    expect_reads(site, "lead", request, "Lawful");
}

Test(sight, a_call_that_passes_everything_passes_the_files) {
    Site *site = office_open(CALLS_WITH("inheritVariables"));
    Json *request = starts(site, "");
    const char *file = attaches(person(site, "li"), text_at(request, "id"), "contract.pdf");
    approves(site, "lead", NULL);
    Client *clerk = person(site, "clerk");
    const char *called = listed(clerk, "/tasks", "instanceId");
    expect_status(http_get(clerk, TEXT("/instances/%s/attachments/%s", called, file)), 200);
}

#define COPYING                                                                                    \
    "start > lead(hidden=salary copyTo=watcher) > hr(copyTo=lead)"                                 \
    " > call:c(calls=inner in=salary:amount) > end\n"                                              \
    "process inner\nstart > clerk(hidden=amount) > end"

static Json *copy_around(Site *site) {
    person(site, "watcher");
    Json *request = starts(site, WITH_SALARY);
    const char *id = text_at(request, "id");
    copies(site, person(site, "li"), id, "lead");
    copies(site, person(site, "lead"), id, "reader");
    copies(site, person(site, "reader"), id, "third");
    copies(site, person(site, "li"), id, "friend");
    approves(site, "lead", NULL);
    approves(site, "hr", NULL);
    copies(site, site->admin, id, "clerk");
    return request;
}

static void expect_copies_lift_nothing(Site *site, const Json *request) {
    for (const char *const *user = PARAMS("lead", "watcher", "reader", "third", "clerk"); *user;
         user++) {
        expect_json(fetched(person(site, *user), at_instance(request, "")),
                    "{'variables': {'who': 'Ann'}}");
        expect_reads_no(site, *user, request, SECRET);
    }
    expect_reads(site, "friend", request, SECRET);
    expect_reads(site, "hr", request, SECRET);
}

Test(sight, a_copy_lifts_nothing_and_shows_no_more_than_its_sender_saw) {
    Site *site = office_open(COPYING);
    expect_copies_lift_nothing(site, copy_around(site));
}

Test(sight, rows_of_the_first_release_are_read_by_the_same_rule) {
    Site *site = site_open_private(NULL);
    office_publish(site, COPYING);
    Json *request = copy_around(site);
    approves(site, "clerk", NULL);
    /* As release 0.1.0 wrote them. */
    site_sql(site, "CREATE TEMPORARY TABLE old AS SELECT tenant, principal, instance_id,"
                   " IF(hidden IS NULL, 0, number) number, hidden FROM (SELECT tenant, principal,"
                   " instance_id, number, CASE activity_id WHEN 'lead' THEN '[\"salary\"]'"
                   " WHEN 'clerk' THEN '[\"amount\"]' END hidden FROM hi_participant) x");
    site_sql(site, "DELETE FROM hi_participant");
    site_sql(site, "INSERT IGNORE INTO hi_participant (tenant, principal, instance_id, number,"
                   " hidden, is_group) SELECT *, 0 FROM old");

    const char *folder = TEXT("%s/archive", site->folder);
    expect_exit(run_on(site, PARAMS("archive", "0", folder)), 0, "");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    expect_exit(run_on(site, PARAMS("unarchive", TEXT("%s/%s", folder, g_dir_read_name(files)))), 0,
                "");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM hi_participant WHERE definition_id IS NULL"), 0);
    expect_copies_lift_nothing(site, request);
}

Test(sight, a_job_tells_of_it_neither_by_its_topic_nor_by_its_failure) {
    Site *site = office_open("start > lead(hidden=salary) > service:pay(topic=${salary}) > end");
    Json *request = starts(site, WITH_SALARY);
    approves(site, "lead", NULL);
    const char *failure = "{'workerId': 'w', 'retryTimeout': 'PT0S', 'errorMessage': '" SECRET "'}";
    for (const char *const *end = PARAMS("fail", failure, "complete", "{'workerId': 'w'}"); *end;
         end += 2) {
        const char *jobs = "//external-job-api/acquire/jobs";
        Response taken = http_post(
            site->admin, jobs, "{'topic': '" SECRET "', 'lockDuration': 'PT1M', 'workerId': 'w'}");
        const char *job = text_at(expect_status(taken, 200), "0.id");
        expect_status(http_post(site->admin, TEXT("%s/%s/%s", jobs, job, end[0]), end[1]), 204);
        expect_reads_no(site, "lead", request, SECRET);
    }
    expect_reads(site, "li", request, "\"topic\":\"" SECRET);
}

Test(sight, the_notice_of_a_copy_lifts_nothing) {
    Site *site = office_open("start > lead(hidden=salary)"
                             " > call:c(calls=inner businessKey=${salary}) > end\n"
                             "process inner\nstart > clerk(copyTo=lead) > end");
    Receiver *chat = receiver_register(site, "chat", "'events': ['notice.copy']");
    Json *request = starts(site, WITH_SALARY);
    person(site, "lead");
    expect_status(http_post(site->admin, at_instance(request, "/move"),
                            "{'from': ['lead'], 'to': ['c'], 'comment': 'Urgent'}"),
                  200);
    Client *clerk = person(site, "clerk");
    copies(site, clerk, listed(clerk, "/tasks", "instanceId"), "lead");
    expect_reads_no(site, "lead", request, SECRET);
    expect_lacks(received(chat, 0)->body, SECRET);
    expect_lacks(received(chat, 1)->body, SECRET);
}

Test(sight, a_body_that_comes_back_is_hidden_with_its_sources) {
    for (const char *const *outputs = PARAMS("", "out=pay:paid out=again:twice out=name:name");
         *outputs; outputs++) {
        Site *site = office_open(
            TEXT("start > service:send(endpoint=erp body='={pay: salary, again: [pay], name: who}'"
                 " %s) > boss(hidden=salary) > end",
                 *outputs));
        receiver_answers(receiver_register(site, "erp", ""), 200,
                         "{'pay': '" SECRET "', 'again': ['" SECRET "'], 'name': 'Annie'}");
        Json *request = starts(site, WITH_SALARY);
        expect_eventually(json_first(json_get(fetched(person(site, "boss"), "/tasks"), "items")));
        expect_reads(site, "boss", request, "Annie");
        expect_reads_no(site, "boss", request, SECRET);
    }
}
