/* Flowable's routes give no task to its request's initiator, where the step bars them. */
#include "tests/flowable/rest.h"

Test(holders, no_route_gives_the_initiator_their_own_request) {
    Site *site = NULL;
    Client *client =
        rest_open("process own\nstart > a(candidateUsers=li,wang onSelf=leaveOut) > end", &site);
    const char *id = text_at(rest_start(client, "own", "'businessKey': 'K'"), "id");
    const char *task = rest_first_id(client, "/runtime/tasks");
    const char *const cases[][3] = {
        {"POST", "", "{'action': 'claim', 'assignee': '" REST_USER "'}"},
        {"PUT", "", "{'assignee': '" REST_USER "'}"},
        {"POST", "/identitylinks", "{'type': 'candidate', 'user': '" REST_USER "'}"},
        {"POST", "/identitylinks", "{'type': 'assignee', 'user': '" REST_USER "'}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = TEXT("/runtime/tasks/%s%s", task, cases[i][1]);
        Response answer = rest(client, cases[i][0], path, cases[i][2]);
        cr_assert(g_strrstr(json_print(test_arena(), expect_status(answer, 400)),
                            "started this request"));
    }
    expect_json(rest_get(client, "/runtime/tasks?candidateUser=li"), "{'total': 1}");
    rest_complete(client, id, "a");
}
