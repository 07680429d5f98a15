/* Handlers as workers and endpoints see them, also after a request's end and across a crash. */
#include <signal.h>

#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/harness/codes.h"

#define JOBS "//external-job-api"
#define RELEASE "service:release(topic=release undoes=book name=Release)"
#define ROOM "start > apply > service:book(topic=book) > boss > end; " RELEASE
#define BY_CALLS                                                                                   \
    "start > apply > service:book(endpoint=rooms) > boss > end\n"                                  \
    "service:release(endpoint=rooms undoes=book)"
#define BOOKING_7 "'variables': [{'name': 'booking', 'value': 7}]"

static Json *acquires(Site *site, const char *topic) {
    const char *body = TEXT(
        "{'topic': '%s', 'lockDuration': 'PT10M', 'workerId': 'w', 'numberOfTasks': 9}", topic);
    return expect_status(http_post(site->admin, JOBS "/acquire/jobs", body), 200);
}

static Json *takes(Site *site, const char *topic) {
    Json *jobs = acquires(site, topic);
    cr_assert_eq(json_count(jobs), 1, "%s", topic);
    return json_first(jobs);
}

static void answers(Site *site, const Json *job, const char *action, const char *more) {
    expect_status(http_post(site->admin,
                            TEXT(JOBS "/acquire/jobs/%s/%s", text_at(job, "id"), action),
                            TEXT("{'workerId': 'w'%s%s}", *more ? ", " : "", more)),
                  204);
}

static const char *given(const Json *job, const char *name) {
    JSON_EACH (variable, json_get(job, "variables")) {
        if (string_equals(json_get_string(variable, "name"), name)) {
            return json_print(test_arena(), json_get(variable, "value"));
        }
    }
    return "";
}

static Json *submits(Site *site, const Json *request) {
    return expect_status(http_post(person(site, "li"), at_task(request, "apply", "/approve"), NULL),
                         200);
}

static Json *initiator(Site *site, const Json *request, const char *action) {
    return expect_status(
        http_post(person(site, "li"), at_instance(request, action), "{'comment': 'Off'}"), 200);
}

static Json *booked(Site *site) {
    Json *request = submits(site, starts(site, "'variables': {'room': 'A'}"));
    answers(site, takes(site, "book"), "complete", BOOKING_7);
    return as_it_stands(site, request);
}

static void expect_verified(Site *site, const Json *request) {
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'problems': []}");
}

Test(handlers, one_that_fails_is_a_dead_job_and_its_step_waits_for_it) {
    Site *site = office_open(ROOM);
    Json *request = booked(site);
    expect_json(
        fetched(person(site, "boss"), at_task(request, "boss", "/reject-targets")),
        "{'items': [{'effect': {'undoes': ['release'], 'names': {'release': 'Release'}}}]}");
    request = submits(site, does(site, request, "boss", "reject", "{'comment': 'No'}"));
    expect_json(request, "{'undoing': [{'activityId': 'book', 'state': 'running'}]}");
    Json *job = takes(site, "release");
    expect_text(text_at(job, "processInstanceId"), text_at(request, "id"));
    expect_text(given(job, "booking"), "7");
    answers(site, job, "fail", "'retries': 0");
    expect_json(fetched(person(site, "li"), at_instance(request, "/page")),
                "{'deadJobsAt': ['release']}");
    expect_json(acquires(site, "book"), "[]");
    expect_verified(site, request);
    expect_status(http_post(site->admin, TEXT("/jobs/%s/retry", text_at(job, "id")), NULL), 204);
    answers(site, takes(site, "release"), "complete", "");
    takes(site, "book");
    cr_assert(!json_get(as_it_stands(site, request), "undoing"));
}

Test(handlers, cancelled_request_is_kept_until_all_is_undone) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, ROOM);
    Json *request = booked(site);
    expect_json(fetched(person(site, "li"), at_instance(request, "/page")),
                "{'undoes': ['Release']}");
    expect_json(initiator(site, request, "/cancel"), "{'status': 'cancelled'}");
    const char *erase = at_instance(request, "/erase");
    expect_error(http_post(site->admin, erase, "{'comment': 'x'}"), 409, "not_erasable");
    expect_verified(site, request);
    Outcome check = run_backflow(PARAMS("check", "--data", site->folder));
    cr_assert_eq(check.status, 0, "%s%s", check.output, check.errors);
    answers(site, takes(site, "release"), "complete", "");
    expect_verified(site, request);
    expect_status(http_post(site->admin, erase, "{'comment': 'x'}"), 204);
}

Test(handlers, voiding_runs_them) {
    Site *site = office_open(ROOM);
    Json *request = does(site, booked(site), "boss", "approve", NULL);
    Json *voiding = expect_status(
        http_post(person(site, "li"), at_instance(request, "/void"), "{'comment': 'Off'}"), 201);
    expect_json(acquires(site, "release"), "[]");
    does(site, voiding, "boss", "approve", NULL);
    Json *job = takes(site, "release");
    expect_text(given(job, "room"), "\"A\"");
    answers(site, job, "complete", "");
    expect_json(as_it_stands(site, request), "{'status': 'voided'}");
    expect_verified(site, request);
}

Test(handlers, late_answer_is_accepted_and_undone) {
    Site *site = office_open(ROOM);
    Json *request = submits(site, starts(site, ""));
    Json *late = takes(site, "book");
    submits(site, initiator(site, request, "/recall"));
    expect_verified(site, request);
    site_sql(site, "UPDATE ru_wait SET due_at_ms = 1 WHERE tenant = %s AND kind = 'worker'",
             site->tenant);
    expect_json(acquires(site, "book"), "[]");
    answers(site, late, "complete", BOOKING_7);
    Json *job = takes(site, "release");
    expect_text(given(job, "booking"), "7");
    expect_text(given(job, "backflowUndoes"), json_print(test_arena(), json_get(late, "id")));
    answers(site, job, "complete", "");
    cr_assert_str_neq(text_at(takes(site, "book"), "id"), text_at(late, "id"));
}

Test(handlers, late_failure_leaves_nothing_to_undo_or_to_retry) {
    Site *site = office_open(ROOM);
    Json *request = submits(site, starts(site, ""));
    Json *late = takes(site, "book");
    submits(site, initiator(site, request, "/recall"));
    answers(site, late, "fail", "'retryTimeout': 'PT1H'");
    expect_eventually(!json_get(as_it_stands(site, request), "undoing"));
    expect_text(listed(site->admin, "/jobs", "activityId"), "book");
    cr_assert_str_neq(text_at(takes(site, "book"), "id"), text_at(late, "id"));
}

Test(handlers, person_undoes_a_step_of_an_ended_call_and_sees_only_that_call) {
    Site *site = office_open("process rooms\nstart > keys > end; fetch(undoes=keys hidden=price)");
    office_publish(site, "start > call:c(calls=rooms in=room:room in=price:price) > boss > end");
    Json *request = starts(site, "'variables': {'room': 'A', 'price': 4711, 'salary': 9973}");
    does(site, request, "keys", "approve", NULL);
    request = initiator(site, request, "/cancel");
    Client *fetch = person(site, "fetch");
    expect_text(listed(fetch, "/tasks", "activityId"), "fetch");
    const char *task = TEXT("/tasks/%s", listed(fetch, "/tasks", "id"));
    Json *seen = json_new_array(test_arena());
    json_append(test_arena(), seen, fetched(fetch, task));
    json_append(test_arena(), seen, fetched(fetch, "/tasks"));
    expect_json(json_first(seen), "{'variables': {'room': 'A'}}");
    expect_verified(site, request);
    json_append(test_arena(), seen,
                expect_status(http_post(fetch, TEXT("%s/approve", task), NULL), 200));
    const char *all = json_print(test_arena(), seen);
    cr_assert(!strstr(all, ":4711") && !strstr(all, ":9973"), "%s", all);
    expect_verified(site, request);
}

static void crash(Site *site, Receiver *rooms, int next_status) {
    site_stop(site, SIGKILL);
    receiver_answers(rooms, next_status, "{'booking': 7}");
    site_sql(site, "UPDATE ru_wait SET due_at_ms = 1 WHERE kind = 'endpoint'");
    site_start(site);
}

Test(handlers, call_that_a_crash_cuts_off_is_repeated_under_its_id_and_undone_once) {
    Site *site = site_open_private(NULL);
    office_publish(site, BY_CALLS);
    Receiver *rooms = receiver_register(site, "rooms", "'timeoutMs': 120000");
    receiver_answers(rooms, 0, "");
    Json *request = submits(site, starts(site, ""));
    const Received *booking = received(rooms, 0);
    initiator(site, request, "/cancel");
    crash(site, rooms, 200);
    expect_text(received(rooms, 1)->body, booking->body);
    expect_json(received(rooms, 2)->json,
                TEXT("{'activityId': 'release', 'variables': {'booking': 7},"
                     " 'undoes': {'activityId': 'book', 'jobId': '%s'}}",
                     text_at(booking->json, "id")));
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_wait") == 0);
    cr_assert_eq(receiver_count(rooms), 3);
}

Test(handlers, handler_that_a_crash_cuts_off_is_repeated_under_its_id_before_its_step) {
    Site *site = site_open_private(NULL);
    office_publish(site, BY_CALLS);
    Receiver *rooms = receiver_register(site, "rooms", "'timeoutMs': 120000");
    Json *request = submits(site, starts(site, ""));
    expect_eventually(string_equals(open_steps(site, request), "boss"));
    receiver_answers(rooms, 0, "");
    submits(site, does(site, as_it_stands(site, request), "boss", "reject", "{'comment': 'No'}"));
    const Received *release = received(rooms, 1);
    crash(site, rooms, 200);
    expect_eventually(string_equals(open_steps(site, request), "boss"));
    expect_text(received(rooms, 2)->body, release->body);
    expect_json(received(rooms, 3)->json, "{'activityId': 'book'}");
    cr_assert_eq(receiver_count(rooms), 4);
    expect_verified(site, request);
}

static int64_t call_due_at(Site *site) {
    return site_count(site, "SELECT due_at_ms FROM ru_wait WHERE tenant = %s", site->tenant);
}

Test(handlers, call_whose_answer_could_not_be_stored_is_still_undone) {
    Site *site = office_open(BY_CALLS);
    Receiver *rooms = receiver_register(site, "rooms", "'timeoutMs': 120000");
    receiver_answers(rooms, 0, "");
    Json *request = submits(site, starts(site, ""));
    const Received *booking = received(rooms, 0);
    int64_t claimed_until_ms = call_due_at(site);
    expect_status(http_post(site->admin, at_instance(request, "/suspend"), NULL), 200);
    receiver_answers(rooms, 200, "{'booking': 7}");
    expect_eventually(call_due_at(site) != claimed_until_ms);
    expect_status(http_post(site->admin, at_instance(request, "/resume"), NULL), 200);
    initiator(site, request, "/cancel");
    expect_text(received(rooms, 1)->body, booking->body);
    expect_json(received(rooms, 2)->json,
                TEXT("{'undoes': {'jobId': '%s'}}", text_at(booking->json, "id")));
}
