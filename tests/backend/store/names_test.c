/* A server knows whom and what a model may name. */
#include <string.h>

#include "tests/backend/features/drafts/studio.h"
#include "tests/support/model_sketch.h"

static Site *open_company(void) {
    Site *site = site_open();
    expect_status(http_put(site->admin, "/departments/sales", "{'name': 'Sales'}"), 200);
    expect_status(http_put(site->admin, "/groups/empty", "{}"), 200);
    expect_status(http_put(site->admin, "/endpoints/erp", "{'url': 'https://erp.example.com'}"),
                  200);
    site_user(site, "li", "{'groups': ['finance']}");
    expect_status(http_put(site->admin, "/users/gone", "{'name': 'G', 'hasLeft': true}"), 200);
    expect_status(
        http_put(site->admin, "/users/heir", "{'name': 'H', 'hasLeft': true, 'manager': 'li'}"),
        200);
    return site;
}

/* As kind:id, with ! after an error. */
static const char *unknown_in(Site *site, const char *xml) {
    List names = {0};
    JSON_EACH (finding,
               json_get(expect_status(http_post_xml(site->admin, "/models/validate", xml), 200),
                        "findings")) {
        if (string_equals(text_at(finding, "code"), "name-unknown")) {
            list_append(test_arena(), &names,
                        TEXT("%s:%s%s", text_at(finding, "name.kind"), text_at(finding, "name.id"),
                             string_equals(text_at(finding, "severity"), "error") ? "!" : ""));
        }
    }
    return strings_join(test_arena(), names, " ");
}

Test(names, every_place_that_names_somebody_is_looked_up) {
    static const char *const ROWS[][2] = {
        {"a(assignee=li)", ""},
        {"a(assignee=Li)", "user:Li"},
        {"a(assignee='li,li')", "user:li,li"},
        {"a(candidateUsers=li,x,x candidateGroups=finance,empty,li)", "user:x group:li"},
        {"a(approvers=people approverValue=li,x)", "user:x"},
        {"a(approvers=group approverValue=finance,x)", "group:x"},
        {"a(approvers=departmentHead approverValue=sales,x)", "department:x"},
        {"a(approvers=departmentMembers approverValue=x)", "department:x"},
        {"a(approvers=departmentHeadChain approverValue=x)", "department:x"},
        {"a(approvers=field approverValue=x)", ""},
        {"manual:a(copyTo='' approvers=group approverValue=x)", "group:x"},
        {"a(assignee=li onNobody=people fallback=li,x copyTo=y)", "user:y user:x"},
        {"service:a(endpoint=erp) > service:b(endpoint=x)", "endpoint:x"},
        {"a(assignee=`${big ? 'x' : 'li'}`)", "user:x"},
        {"a(candidateUsers=`x,${boss},head-${area},${kind == 'k' ? 'y' : 'li'}`)", "user:x user:y"},
        {"a(each=`${'li,x'.split(',')}`)", "user:x"},
        {"a(each=`${'li,finance'.split(',')}` as=team candidateGroups=${team})", "group:li"},
        {"a(each=${signers})", ""},
        {"a(candidateUsers=gone,heir)", "user:gone user:heir"},
        {"a(candidateUsers=heir,gone,x onNobody=pass copyTo=y)",
         "user:gone! user:x! user:y user:heir"},
        {"a(approvers=group approverValue=empty,x onNobody=pass)", "group:x!"},
        {"a(approvers=group approverValue=x sequential onNobody=passEmpty)", "group:x"},
        {"a(candidateUsers=x candidateGroups=y onSelf=pass)", "group:y! user:x"},
        {"a(assignee=x timeLimit=P1D onTimeLimit=approve)", "user:x!"},
    };
    Site *site = open_company();
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const char *found =
            unknown_in(site, model_named("p", TEXT("start > %s > end", ROWS[i][0])));
        cr_expect_str_eq(found, ROWS[i][1], "%s gave “%s”", ROWS[i][0], found);
    }
    const char *starters = sketch_to_xml(
        test_arena(), "process p(candidateStarterUsers=li,x candidateStarterGroups=y)\n"
                      "start > li > end");
    cr_expect_str_eq(unknown_in(site, starters), "user:x group:y");
    cr_expect_str_eq(unknown_in(site_open(), model_named("p", "start > li > end")), "user:li",
                     "each tenant has its own people");
}

Test(names, a_data_object_that_lists_signers_is_looked_up) {
    GString *xml = g_string_append(arena_string_buffer(test_arena()),
                                   model_named("p", "start > a(each=signers) > end"));
    g_string_replace(
        xml, "<startEvent",
        "<dataObject id='d' name='signers' itemSubjectRef='xsd:json'><extensionElements>"
        "<flowable:value>[\"li\", \"x\"]</flowable:value></extensionElements>"
        "</dataObject><startEvent",
        1);
    cr_expect_str_eq(unknown_in(open_company(), xml->str), "user:x");
}

Test(names, a_step_that_would_pass_for_a_misspelt_name_is_not_published_or_tried) {
    Site *site = open_company();
    Client *admin = site->admin;
    const char *xml =
        model_named("p", "start > a(approvers=group approverValue=legal onNobody=pass) > end");
    const char *draft = text_at(send_model(admin, "POST", "/drafts", xml, "{}").json, "id");
    const char *upload = TEXT("--b\r\nContent-Disposition: form-data; name=\"file\";"
                              " filename=\"p.bpmn\"\r\n\r\n%s\r\n--b--\r\n",
                              xml);
    const Response refusals[] = {
        http_post_xml(admin, "/models/publish", xml),
        http_post_xml(admin, "/models/publish?profile=import", xml),
        http_post(admin, TEXT("/drafts/%s/publish", draft), "{'revision': 1}"),
        send_model(admin, "POST", "/models/trial", xml, "{}"),
        http_send(admin, "POST", "//flowable-rest/service/repository/deployments",
                  "multipart/form-data; boundary=b", upload, strlen(upload)),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        cr_expect(refusals[i].status >= 400 && strstr(refusals[i].body, "“legal”, which does not"),
                  "%s: %s", refusals[i].request, refusals[i].body);
    }
    expect_status(http_put(admin, "/groups/legal", "{}"), 200);
    expect_json(site_publish(site, "strict", xml), "{'definitions': [{'version': 1}]}");
}

Test(names, a_step_whose_group_was_deleted_after_publishing_is_stuck_and_does_not_pass) {
    Site *site = open_company();
    site_publish(
        site, "strict",
        model_named("p", "start > a(approvers=group approverValue=empty onNobody=pass) > end"));
    expect_json(http_post(site->admin, "/instances", "{'key': 'p'}").json,
                "{'status': 'completed'}");
    expect_status(http_delete(site->admin, "/groups/empty"), 204);
    expect_json(http_post(site->admin, "/instances", "{'key': 'p'}").json,
                "{'tasks': [{'activityId': 'a', 'assignee': null}]}");
    expect_json(http_get(site->admin, "/tasks/stuck").json, "{'items': [{'activityId': 'a'}]}");
}
