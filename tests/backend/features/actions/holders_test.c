/* Who may hold a task, in the lists and through each kind of route. li starts every request. */
#include "tests/backend/features/requests/office.h"

static void joins_finance(Site *site, const char *user) {
    person(site, user);
    expect_status(http_put(site->admin, TEXT("/users/%s", user), "{'groups': ['finance']}"), 200);
}

static void expect_refused(Response response, const char *code) {
    expect_text(text_at(expect_status(response, 422), "error.code"), code);
}

Test(holders, a_groups_task_is_not_offered_to_the_initiator) {
    Site *site = office_open("start > a(candidateGroups=finance onSelf=leaveOut) > end");
    joins_finance(site, "wang");
    Json *request = starts(site, "");
    joins_finance(site, "li");
    Client *li = person(site, "li");
    expect_text(listed(li, "/tasks", "activityId"), "");
    expect_json(fetched(li, "/tasks/count"), "{'open': 0}");
    expect_json(fetched(person(site, "wang"), "/tasks/count"), "{'open': 1}");
    expect_refused(http_post(li, at_task(request, "a", "/claim"), "{}"), "self_approval");
    expect_refused(http_post(li, at_task(request, "a", "/approve"), "{}"), "self_approval");

    expect_text(listed(site->admin, "/tasks/stuck", "activityId"), "");
    expect_status(http_put(site->admin, "/users/wang", "{'groups': []}"), 200);
    expect_text(listed(site->admin, "/tasks/stuck", "activityId"), "a");
}

Test(holders, a_hand_over_names_what_it_may_not_give) {
    Site *site = office_open("start > a(each=signers onReject=group onSelf=leaveOut) > end");
    person(site, "wang");
    person(site, "zhao");
    starts(site, "'variables': {'signers': ['wang', 'zhao']}");
    const char *const cases[][2] = {
        {"{'to': 'li', 'secondSeat': true}",
         "{'failures': [{'error': {'code': 'self_approval'}}]}"},
        {"{'to': 'zhao'}", "{'failures': [{'error': {'code': 'second_seat'}}]}"},
        {"{'to': 'zhao', 'secondSeat': true}", "{'moved': 1, 'failed': 0}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Response answer = http_post(site->admin, "/users/wang/hand-over", cases[i][0]);
        expect_json(expect_status(answer, 200), cases[i][1]);
    }
}
