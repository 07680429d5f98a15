/* The ways in which a value under bf:hidden could show without being listed. */
#include <string.h>

#include "tests/backend/features/requests/office.h"

#define SECRET "Swordfish"
#define BY_SALARY                                                                                  \
    " > manager(hidden=salary) > exclusive:size\n"                                                 \
    "size -[${salary > bonus}]> boss > end\n"                                                      \
    "size -[default]> end"
#define GUESS "{'variables': {'bonus': 5}}"

Test(hidden, a_value_cannot_be_found_by_trying) {
    Site *site = office_open("start" BY_SALARY);
    Json *request = starts(site, "'variables': {'salary': 7}");
    Client *manager = person(site, "manager");
    const char *preview = at_task(request, "manager", "/preview");
    Response low = http_post(manager, preview, GUESS);
    expect_json(low.json, "{'items': [], 'complete': false}");
    cr_assert_str_eq(http_post(manager, preview, "{'variables': {'bonus': 9}}").body, low.body);
    expect_error(http_post(manager, at_task(request, "manager", "/approve?dryRun=true"), GUESS),
                 403, "trial_not_allowed");
    expect_error(http_post(manager, at_instance(request, "/cancel?dryRun=true"), NULL), 403,
                 "trial_not_allowed");
    expect_json(does(site, request, "manager", "approve", GUESS),
                "{'tasks': [{'activityId': 'boss'}]}");
}

Test(hidden, a_route_is_predicted_as_far_as_it_reads_none) {
    Site *site =
        office_open("start > manager(hidden=owner) > finance > boss(assignee=${owner}) > end");
    Json *request = starts(site, "'variables': {'owner': '" SECRET "'}");
    Client *manager = person(site, "manager");
    Response preview = http_post(manager, at_task(request, "manager", "/preview"), "{}");
    expect_json(preview.json, "{'items': [{'activityId': 'finance'}], 'complete': false}");
    cr_assert(strstr(text_at(preview.json, "stoppedBy"), "hidden from you"), "%s", preview.body);
    cr_assert_null(strstr(preview.body, SECRET));
    Response progress = http_get(manager, at_instance(request, "/progress"));
    expect_text(text_at(progress.json, "ahead.items.0.activityId"), "finance");
    cr_assert_null(strstr(progress.body, SECRET));
}

Test(hidden, one_who_sees_it_at_another_step_may_try) {
    Site *site = office_open("start" BY_SALARY "\nmanager(onSelf=ask)");
    Client *manager = person(site, "manager");
    Json *request = expect_status(
        http_post(manager, "/instances", "{'key': 'sketch', 'variables': {'salary': 7}}"), 201);
    expect_json(http_post(manager, at_task(request, "manager", "/preview"), GUESS).json,
                "{'items': [{'activityId': 'boss'}]}");
    expect_json(http_post(manager, at_task(request, "manager", "/approve?dryRun=true"), GUESS).json,
                "{'tasks': [{'activityId': 'boss'}]}");
}

static void expect_unquoted(const char *next_step, const char *code) {
    Site *site = office_open(TEXT("start > manager(hidden=secret) > %s > end", next_step));
    Json *request = starts(site, "'variables': {'secret': '" SECRET "'}");
    const char *approve = at_task(request, "manager", "/approve");
    Client *manager = person(site, "manager");
    Response refusal = http_post(manager, approve, NULL);
    cr_assert(strstr(text_at(expect_error(refusal, 422, code), "error.message"), "next"));

    const char *batch = TEXT("{'tasks': ['%s']}", text_at(request, "tasks.0.id"));
    Response answers[] = {
        refusal,
        http_post(client_with(manager, "Accept-Language: zh-CN"), approve, NULL),
        http_post(manager, "/tasks/approve", batch),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        cr_assert(strstr(answers[i].body, code), "%s", answers[i].body);
        cr_expect_null(strstr(answers[i].body, SECRET), "%s", answers[i].body);
    }
    Client *auditor = site_user(site, "manager", "{'roles': ['auditor']}");
    cr_assert(strstr(http_post(auditor, approve, NULL).body, SECRET));
}

Test(hidden, no_error_quotes_a_value) {
    expect_unquoted("next(assignee=${secret * 2})", "expression_failed");
    expect_unquoted("next(each=secret onReject=group)", "collection_unusable");
    expect_unquoted("task:next(times=${secret})", "cardinality_unusable");
    expect_unquoted("call:next(calls=${secret})", "called_process_missing");
    expect_unquoted("catch:next(timer=${secret})", "timer_invalid");
}
