/* Uploading and deleting deployments. */
#include "tests/flowable/rest.h"
#include "tests/support/model_sketch.h"

#define DEPLOYMENTS "/repository/deployments"
#define PARENT(key, called) "process " key "\nstart > call:check(calls=" called ") > end\n"
#define CHILD(key) "process " key "\nstart > review > end\n"

static Response delete_with_instances(Client *client, const char *id) {
    return rest(client, "DELETE", TEXT(DEPLOYMENTS "/%s?cascade=true", id), NULL);
}

Test(deployments, a_cascade_takes_a_parent_and_its_child_in_either_order) {
    const char *const sketches[] = {CHILD("a") PARENT("b", "a"), PARENT("a", "b") CHILD("b")};
    for (size_t i = 0; i < G_N_ELEMENTS(sketches); i++) {
        Site *site = NULL;
        Client *client = rest_open(sketches[i], &site);
        rest_start(client, "a", "");
        rest_start(client, "b", "");
        const char *suspended = text_at(rest_start(client, "b", ""), "id");
        expect_status(http_post(site->admin, TEXT("/instances/%s/suspend", suspended), NULL), 200);
        expect_status(delete_with_instances(client, rest_first_id(client, DEPLOYMENTS)), 204);
        expect_json(rest_get(client, "/history/historic-process-instances"), "{'total': 0}");
        expect_json(rest_get(client, DEPLOYMENTS), "{'total': 0}");
    }
}

Test(deployments, a_cascade_that_a_caller_from_outside_prevents_erases_nothing) {
    Site *site = NULL;
    Client *client = rest_open(CHILD("child"), &site);
    const char *deployment = rest_first_id(client, DEPLOYMENTS);
    expect_status(rest_deploy(client, PARENT("parent", "child")), 201);
    rest_start(client, "child", "");
    const char *parent = text_at(rest_start(client, "parent", ""), "id");

    Response refusal = delete_with_instances(client, deployment);
    expect_status(refusal, 409);
    expect_json(rest_get(client, "/runtime/process-instances"), "{'total': 3}");
    cr_assert(strstr(refusal.body, parent), "%s", refusal.body);
    expect_status(rest(client, "DELETE", TEXT("/runtime/process-instances/%s", parent), NULL), 204);
    expect_status(delete_with_instances(client, deployment), 204);
}
