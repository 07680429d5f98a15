#include "tests/backend/delivery/outside.h"
#include "tests/backend/harness/codes.h"

#define JOBS "//external-job-api"
#define SHIPPING "start > service:ship(topic=shipping name=Ship) > check > end"

static Json *acquires(Client *client, const char *worker, int count) {
    const char *body = TEXT("{'topic': 'shipping', 'lockDuration': 'PT10M', 'workerId': '%s',"
                            " 'numberOfTasks': %d, 'scopeType': null}",
                            worker, count);
    return expect_status(http_post(client, JOBS "/acquire/jobs", body), 200);
}

static Json *takes_job(Site *site) {
    Json *jobs = acquires(site->admin, "w", 1);
    cr_assert_eq(json_count(jobs), 1);
    return json_first(jobs);
}

static Response answers(Site *site, const Json *job, const char *action, const char *more) {
    return http_post(site->admin, TEXT(JOBS "/acquire/jobs/%s/%s", text_at(job, "id"), action),
                     TEXT("{'workerId': 'w'%s%s}", *more ? ", " : "", more));
}

Test(workers, one_takes_a_job_and_completes_it) {
    Site *site = office_open(SHIPPING);
    Json *request = starts(site, "'variables': {'price': 199.10, 'order': 9007199254740993}");
    Json *job = takes_job(site);
    expect_json(job, TEXT("{'processInstanceId': '%s', 'elementId': 'ship', 'elementName': 'Ship',"
                          " 'retries': 3, 'lockOwner': 'w', 'scopeType': null}",
                          text_at(request, "id")));
    const char *variables = json_print(test_arena(), json_get(job, "variables"));
    cr_assert(strstr(variables, "{\"name\":\"price\",\"type\":\"double\",\"value\":199.10}"));
    cr_assert(
        strstr(variables, "{\"name\":\"order\",\"type\":\"long\",\"value\":9007199254740993}"));
    expect_json(acquires(site->admin, "other", 1), "[]");
    expect_text(listed(site->admin, "/jobs?state=running", "worker"), "w");

    expect_status(answers(site, job, "complete",
                          "'variables': [{'name': 'parcel', 'value': 'P1', 'valueUrl': null}]"),
                  204);
    expect_json(as_it_stands(site, request),
                "{'variables': {'parcel': 'P1'}, 'tasks': [{'activityId': 'check'}]}");
    expect_json(expect_status(answers(site, job, "complete", ""), 404), "{'message': 'Not found'}");
    expect_json(json_at(fetched(site->admin, at_instance(request, "/audit")), "items.1.details"),
                "{'workerId': 'w', 'topic': 'shipping'}");
}

Test(workers, typed_variables_come_back_as_they_were_typed) {
    Site *site = office_open("start > service:a(topic=shipping) > service:b(topic=shipping) > end");
    starts(site, "");
    expect_status(answers(site, takes_job(site), "complete",
                          "'variables': [{'name': 'a', 'type': 'short', 'value': -7.9},"
                          " {'name': 'b', 'type': 'long', 'value': 9223372036854775807},"
                          " {'name': 'c', 'type': 'bigDecimal', 'value': '0.10'},"
                          " {'name': 'd', 'type': 'date', 'value': '2026-03-01T08:00+08:00'},"
                          " {'name': 'e', 'type': 'json', 'value': [1]},"
                          " {'name': 'f', 'type': 'string', 'value': null}]"),
                  204);
    expect_json(json_get(takes_job(site), "variables"),
                "[{'name': 'initiator'}, {'type': 'short', 'value': -7},"
                " {'type': 'long', 'value': 9223372036854775807},"
                " {'type': 'bigDecimal', 'value': '0.10'},"
                " {'type': 'date', 'value': '2026-03-01T00:00:00Z'},"
                " {'type': 'json', 'value': [1]}, {'name': 'f', 'value': null}]");
}

Test(workers, mistakes_are_refused_and_leave_the_job_held) {
    Site *site = office_open(SHIPPING);
    starts(site, "");
    Json *job = takes_job(site);
    for (const char *const *wrong =
             PARAMS("{'a': 1}", "[1]", "[{'value': 1}]", "[{'name': 'a', 'type': 'blob'}]",
                    "[{'name': 'a', 'type': 'integer', 'value': '1'}]",
                    "[{'name': 'a', 'type': 'short', 'value': 32768}]",
                    "[{'name': 'a', 'type': 'long', 'value': 9223372036854775808}]",
                    "[{'name': 'a', 'type': 'date', 'value': 'soon'}]",
                    "[{'name': 'a', 'scope': 'near'}]");
         *wrong; wrong++) {
        Response answer = answers(site, job, "complete", TEXT("'variables': %s", *wrong));
        expect_json(expect_status(answer, 400), "{'message': 'Bad request'}");
    }
    const char *path = TEXT(JOBS "/acquire/jobs/%s/complete", text_at(job, "id"));
    expect_status(http_post(site->admin, path, "{}"), 400);
    expect_status(http_post(site->admin, path, "{'workerId': 'other'}"), 403);
    expect_status(http_post(person(site, "li"), path, "{'workerId': 'w'}"), 403);
    expect_status(http_post(site_open()->admin, path, "{'workerId': 'w'}"), 404);
    expect_status(http_post(site->admin, JOBS "/acquire/jobs",
                            "{'topic': 'a', 'workerId': 'w', 'lockDuration': '1m'}"),
                  400);
    expect_status(answers(site, job, "complete", "'variables': null"), 204);
}

Test(workers, failures_use_up_the_retries_and_an_admin_gives_them_back) {
    Site *site = office_open(SHIPPING);
    starts(site, "");
    Json *job = takes_job(site);
    const char *retry = TEXT("/jobs/%s/retry", text_at(job, "id"));
    expect_error(http_post(site->admin, retry, NULL), 409, "job_not_failed");
    expect_status(answers(site, job, "fail", "'errorMessage': 'no van', 'retryTimeout': 'PT1H'"),
                  204);
    expect_json(acquires(site->admin, "w", 1), "[]");
    expect_text(listed(site->admin, "/jobs?state=timer", "lastError"), "no van");
    expect_status(http_post(site->admin, retry, NULL), 204);
    for (int left = 2; left > 0; left--) {
        expect_json(takes_job(site), TEXT("{'retries': %d}", left));
        expect_status(answers(site, job, "fail", ""), 204);
    }
    expect_json(acquires(site->admin, "w", 1), "[]");
    expect_text(listed(site->admin, "/jobs?state=dead", "activityId"), "ship");
    expect_status(http_post(site->admin, retry, NULL), 204);
    expect_json(takes_job(site), "{'retries': 3}");
    expect_status(answers(site, job, "fail", "'retries': 0"), 204);
    expect_text(listed(site->admin, "/jobs", "state"), "dead");
}

Test(workers, an_admin_skips_a_job_and_the_request_goes_on) {
    Site *site = office_open(SHIPPING);
    Json *request = starts(site, "");
    Json *job = takes_job(site);
    const char *skip = TEXT("/jobs/%s/skip", text_at(job, "id"));
    expect_error(http_post(site->admin, skip, "{}"), 400, "field_missing");
    expect_status(http_post(site->admin, skip, "{'comment': 'by hand', 'variables': {'a': 1}}"),
                  204);
    expect_json(as_it_stands(site, request),
                "{'variables': {'a': 1}, 'tasks': [{'activityId': 'check'}]}");
    expect_status(answers(site, job, "complete", ""), 404);
}

Test(workers, a_bpmn_error_takes_its_boundary_and_an_uncaught_one_is_a_dead_letter) {
    Site *site = office_open(SHIPPING "; boundary:empty(on=ship error=NO_STOCK) > buy > end");
    Json *request = starts(site, "");
    expect_status(answers(site, takes_job(site), "bpmnError", "'errorCode': 'NO_STOCK'"), 204);
    expect_json(as_it_stands(site, request), "{'tasks': [{'activityId': 'buy'}]}");
    starts(site, "");
    expect_status(answers(site, takes_job(site), "bpmnError", "'errorCode': 'FLOOD'"), 400);
    cr_assert(strstr(listed(site->admin, "/jobs?state=dead", "lastError"), "FLOOD"));
}

Test(workers, a_lapsed_or_returned_lock_goes_to_another) {
    Site *site = office_open(SHIPPING);
    starts(site, "");
    Json *job = takes_job(site);
    expect_status(http_post(site->admin, TEXT(JOBS "/unacquire/jobs/%s", text_at(job, "id")),
                            "{'workerId': 'w'}"),
                  204);
    takes_job(site);
    expect_status(http_post(site->admin, JOBS "/unacquire/jobs", "{'workerId': 'w'}"), 204);
    expect_json(takes_job(site), "{'retries': 3}");
    site_sql(site, "UPDATE ru_wait SET due_at_ms = 1 WHERE tenant = %s", site->tenant);
    expect_json(acquires(site->admin, "other", 1), "[{'lockOwner': 'other'}]");
    expect_status(answers(site, job, "complete", ""), 403);
}

Test(workers, the_list_is_paged_and_filtered_as_flowable_does) {
    Site *site = office_open(SHIPPING);
    const char *first = text_at(starts(site, ""), "id");
    const char *second = text_at(starts(site, ""), "id");
    Json *job = takes_job(site);
    expect_json(fetched(site->admin, JOBS "/jobs?size=1&order=desc"),
                TEXT("{'total': 2, 'size': 1, 'start': 0, 'sort': 'id', 'order': 'desc',"
                     " 'data': [{'processInstanceId': '%s'}]}",
                     second));
    expect_json(fetched(site->admin, JOBS "/jobs?locked=TRUE"),
                TEXT("{'data': [{'processInstanceId': '%s'}]}", first));
    expect_json(fetched(site->admin, TEXT(JOBS "/jobs?unlocked=true&processInstanceId=%s", first)),
                "{'total': 0}");
    expect_json(fetched(site->admin, TEXT(JOBS "/jobs?processInstanceId=%s", first)),
                "{'total': 1}");
    expect_status(http_get(site->admin, JOBS "/jobs?sort=colour"), 400);
    const char *path = TEXT("/flowable-rest/external-job-api/jobs/%s", text_at(job, "id"));
    cr_assert(g_str_has_suffix(text_at(fetched(site->admin, TEXT("/%s", path)), "url"), path));
}

Test(workers, the_jobs_of_a_suspended_request_wait) {
    Site *site = office_open(SHIPPING);
    Json *request = starts(site, "");
    expect_status(http_post(site->admin, at_instance(request, "/suspend"), NULL), 200);
    expect_json(acquires(site->admin, "w", 1), "[]");
    expect_text(listed(site->admin, "/jobs?state=suspended", "activityId"), "ship");
    expect_status(http_post(site->admin, at_instance(request, "/resume"), NULL), 200);
    Json *job = takes_job(site);
    expect_status(http_post(site->admin, at_instance(request, "/suspend"), NULL), 200);
    expect_status(answers(site, job, "complete", ""), 409);
    expect_status(http_post(site->admin, at_instance(request, "/resume"), NULL), 200);
    expect_status(answers(site, job, "complete", ""), 204);
}

Test(workers, an_answer_from_before_a_reject_changes_nothing_in_round_two) {
    Site *site = office_open("start > apply > parallel:fork(rejectScope=whole) >"
                             " service:ship(topic=shipping), legal > parallel:join > end");
    Json *request = does(site, starts(site, ""), "li", "approve", NULL);
    Json *stale = takes_job(site);
    request = does(site, request, "legal", "reject", "{'comment': 'no'}");
    does(site, request, "li", "approve", NULL);
    Json *fresh = takes_job(site);
    for (const char *const *action = PARAMS("complete", "bpmnError", "fail"); *action; action++) {
        expect_status(answers(site, stale, *action, "'variables': [{'name': 'a', 'value': 1}]"),
                      404);
    }
    cr_assert_null(json_at(as_it_stands(site, request), "variables.a"));
    expect_json(fetched(site->admin, "/jobs"),
                "{'items': [{'state': 'running', 'attemptsLeft': 3}]}");
    expect_status(answers(site, fresh, "complete", ""), 204);
}

Test(workers, no_job_goes_to_two_of_them_across_two_servers) {
    enum {
        JOB_COUNT = 40,
        WORKER_COUNT = 8
    };
    Site *sites[2] = {site_open_private(NULL)};
    sites[1] = site_open_beside(sites[0]);
    office_publish(sites[0], SHIPPING);
    for (int i = 0; i < JOB_COUNT; i++) {
        starts(sites[0], "");
    }
    Posting calls[WORKER_COUNT];
    for (int i = 0; i < WORKER_COUNT; i++) {
        calls[i] = (Posting){sites[i % 2]->admin, JOBS "/acquire/jobs",
                             .body = TEXT("{'topic': 'shipping', 'lockDuration': 'PT10M',"
                                          " 'workerId': 'w%d', 'numberOfTasks': 7}",
                                          i)};
    }
    send_together(calls, WORKER_COUNT);
    GHashTable *taken = arena_string_map(test_arena());
    for (int i = 0; i < WORKER_COUNT; i++) {
        Json *jobs = expect_status(calls[i].response, 200);
        JSON_EACH (job, jobs) {
            cr_assert(g_hash_table_add(taken, (char *)text_at(job, "id")));
        }
    }
    cr_assert_eq(g_hash_table_size(taken), JOB_COUNT);
}

Test(workers, a_job_that_is_finished_or_another_tenants_is_not_found) {
    Site *site = office_open(SHIPPING);
    starts(site, "");
    Json *job = takes_job(site);
    const char *skip = TEXT("/jobs/%s/skip", text_at(job, "id"));
    expect_error(http_post(site_open()->admin, skip, "{'comment': 'a'}"), 404, "job_not_found");
    expect_status(answers(site, job, "complete", ""), 204);
    expect_error(http_post(site->admin, skip, "{'comment': 'a'}"), 404, "job_not_found");
    expect_error(http_post(site->admin, "/jobs/nonsense/retry", NULL), 404, "job_not_found");
}

Test(workers, a_refusal_names_its_cause) {
    Site *site = office_open(SHIPPING);
    starts(site, "");
    Json *job = takes_job(site);
    const char *path = TEXT(JOBS "/acquire/jobs/%s/complete", text_at(job, "id"));
    expect_exception(http_post(site->admin, path, "{'workerId': 'other'}"), 403, "job_not_held");
    expect_exception(answers(site, job, "complete", "'variables': [{'name': 'a', 'type': 'blob'}]"),
                     400, "variable_type_unknown");
    expect_exception(answers(site, job, "complete",
                             "'variables': [{'name': 'a', 'type': 'date', 'value': 'soon'}]"),
                     400, "variable_value_invalid");
    expect_text(listed(site->admin, "/jobs?state=running", "worker"), "w");
}
