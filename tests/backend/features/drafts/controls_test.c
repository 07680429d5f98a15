#include <string.h>

#include "tests/backend/features/drafts/studio.h"
#include "tests/support/model_sketch.h"

static const char *payment(const char *cfo, const char *clerk) {
    return sketch_to_xml(
        test_arena(),
        TEXT(
            "process pay(extension=`<bf:control id='big' name='Large payments' when='=amount > 50000' approvedBy='cfo'/>`)\n"
            "start(writes=amount) > cfo(writes=none %s) > clerk(%s) > books(writes=none rejectTo=initiator resume=carry) > end",
            cfo, clerk));
}

static Client *staff(Site *site) {
    site_user(site, "clerk", NULL);
    site_user(site, "books", NULL);
    site_user(site, "cfo", NULL);
    return site_user(site, "li", NULL);
}

Test(controls, a_counterexample_stops_publishing_and_plays_in_a_trial) {
    Site *site = site_open();
    staff(site);
    const char *const models[] = {payment("", "writes=amount"),
                                  payment("recheck=note", "writes=none"),
                                  payment("approvers=manager onNobody=pass", "writes=none")};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        const Json *answer =
            expect_status(http_post_xml(site->admin, "/models/validate", models[i]), 200);
        expect_json(
            answer,
            "{'valid': false, 'processes': [{'controls': [{'id': 'big', 'verdict': 'violated'}]}]}");
        const Json *finding = json_at(answer, "findings.0");
        expect_json(finding, "{'code': 'control-violated', 'elementId': 'big'}");
        cr_assert(json_first(json_get(finding, "story")) && json_first(json_get(finding, "cures")));
        const Json *run = json_get(finding, "run");
        const Json *error =
            expect_error(send_model(site->admin, "POST", "/models/trial", models[i],
                                    TEXT("{'steps': %s}", json_print(test_arena(), run))),
                         422, "control_violated");
        expect_json(
            error, TEXT("{'error': {'params': {'control': 'big', 'step': %zu}}}", json_count(run)));
    }
    expect_error(http_post_xml(site->admin, "/models/publish", models[0]), 422, "model_invalid");
}

static Response approve_next(Site *site, const char *path, const char *user) {
    const char *task = text_at(expect_status(http_get(site->admin, path), 200), "tasks.0.id");
    return http_post(site_sign_in(site, user), TEXT("/tasks/%s/approve", task), "{}");
}

Test(controls, an_admin_waives_one_and_the_pack_says_so) {
    Site *site = site_open();
    Client *li = staff(site);
    site_publish(site, "strict", payment("", "writes=none"));
    const char *path =
        TEXT("/instances/%s",
             text_at(expect_status(http_post(li, "/instances",
                                             "{'key': 'pay', 'variables': {'amount': 60000}}"),
                                   201),
                     "id"));
    expect_status(http_post(site->admin, TEXT("%s/move", path),
                            "{'from': ['cfo'], 'to': ['books'], 'comment': 'Urgent'}"),
                  200);
    expect_error(approve_next(site, path, "books"), 422, "control_violated");
    expect_json(http_get(li, path).json,
                "{'controls': [{'state': 'pending', 'lacks': 'approval'}]}");

    const char *waive = TEXT("%s/waive", path);
    expect_status(http_post(li, waive, "{'control': 'big', 'comment': 'Mine'}"), 403);
    expect_status(http_post(site->admin, waive, "{'control': 'big'}"), 400);
    expect_error(http_post(site->admin, waive, "{'control': 'small', 'comment': 'Why'}"), 422,
                 "control_unknown");
    expect_status(
        http_post(site->admin, waive, "{'control': 'big', 'comment': 'The board agreed'}"), 200);
    expect_json(expect_status(approve_next(site, path, "books"), 200), "{'status': 'completed'}");
    expect_json(
        json_at(expect_status(http_get(site->admin, TEXT("%s/audit-pack", path)), 200),
                "content.instance"),
        "{'controls': [{'name': 'Large payments', 'state': 'waived', 'waiver': {'reason': 'The board agreed'}}]}");
}

Test(controls, somebody_from_whom_its_field_is_hidden_is_not_shown_it) {
    Site *site = site_open();
    Client *li = staff(site);
    site_publish(site, "strict", payment("", "writes=none hidden=amount"));
    const char *path =
        TEXT("/instances/%s",
             text_at(expect_status(http_post(li, "/instances",
                                             "{'key': 'pay', 'variables': {'amount': 60000}}"),
                                   201),
                     "id"));
    expect_status(approve_next(site, path, "cfo"), 200);
    expect_json(expect_status(approve_next(site, path, "clerk"), 200), "{'controls': []}");
    expect_json(expect_status(approve_next(site, path, "books"), 200),
                "{'controls': [{'state': 'met', 'approvals': [{'user': 'cfo'}]}]}");
    const char *audit = TEXT("%s/audit", path);
    cr_assert(strstr(http_get(li, audit).body, "Large payments"));
    cr_assert_not(strstr(http_get(site_sign_in(site, "clerk"), audit).body, "Large payments"));
}
