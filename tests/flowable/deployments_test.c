/* Uploading and deleting deployments. */
#include "tests/backend/harness/codes.h"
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

/* A form of one model, as far as the end of its bytes. */
static const char *open_form(const char *boundary, const char *disposition) {
    return TEXT("--%s\r\nContent-Disposition: form-data; %s\r\n\r\n%s", boundary, disposition,
                sketch_to_xml(test_arena(), CHILD("a")));
}

static Response send_form(Client *client, const char *parameters, const char *form) {
    return http_send(client, "POST", "//process-api" DEPLOYMENTS,
                     TEXT("multipart/form-data%s", parameters), form, strlen(form));
}

Test(deployments, forms_are_read_as_clients_write_them) {
    Client *client = rest_client(site_open());
    const char *form = open_form("cut", "name=\"file\"; filename=\"a.bpmn\"");
    for (const char *const *parameters =
             PARAMS(";charset=UTF-8;boundary=cut", "; boundary=cut; charset=UTF-8",
                    "; note=\"; boundary=no\"; Boundary=\"cut\"");
         *parameters; parameters++) {
        expect_status(send_form(client, *parameters, TEXT("%s\r\n--cut--\r\n", form)), 201);
    }
    expect_status(send_form(client, "; boundary=cut", TEXT("%s\r\n--cut--", form)), 201);
    Response padded =
        send_form(client, "; boundary=cut",
                  TEXT("preamble\r\n%s<?note --cut ?>\r\n--cut-- \r\nepilogue", form));
    const char *id = text_at(expect_status(padded, 201), "id");
    Response file = rest(client, "GET", TEXT(DEPLOYMENTS "/%s/resourcedata/a.bpmn", id), NULL);
    cr_assert(g_str_has_suffix(file.body, "<?note --cut ?>"), "%s", file.body);
}

Test(deployments, a_file_keeps_its_name) {
    Client *client = rest_client(site_open());
    const char *const names[][2] = {
        {"name=\"file\"; filename=\"C++ 100%25.bpmn\"", "C++ 100%25"},
        {"filename=\"请假; \\\"new\\\".bpmn\"; name=file", "请假; \"new\""},
        {"name=file; filename=plain.bpmn; filename*=utf-8''plain.bpmn", "plain"},
        {"name=file; filename=\"=?utf-8?B?6K+35YGHLmJwbW4=?=\";"
         " filename*=utf-8''%E8%AF%B7%E5%81%87.bpmn",
         "请假"},
        {"name=\"field.bpmn\"; filename=\"blob\"", "field"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *form = TEXT("%s\r\n--cut--\r\n", open_form("cut", names[i][0]));
        const Json *deployment = expect_status(send_form(client, "; boundary=cut", form), 201);
        cr_assert_str_eq(text_at(deployment, "name"), names[i][1]);
    }
}

Test(deployments, a_form_that_is_cut_short_or_names_another_tenant_deploys_nothing) {
    Client *client = rest_client(site_open());
    const char *form = open_form("cut", "name=\"file\"; filename=\"a.bpmn\"");
    for (const char *const *end = PARAMS(
             "", "\r\n--cut", "\r\n--cut-", "\r\n--cut\r\n", "\r\n--cut\r\nName: x\r\n--cut--",
             "\r\n--cut\r\nContent-Disposition: form-data; name=tenantId\r\n\r\nother\r\n--cut--");
         *end; end++) {
        Response refusal = send_form(client, "; boundary=cut", TEXT("%s%s", form, *end));
        cr_assert_eq(refusal.status / 100, 4, "%s", *end);
    }
    for (const char *const *parameters = PARAMS("", "; boundary", "; boundary=", "; boundary=\"");
         *parameters; parameters++) {
        expect_status(send_form(client, *parameters, TEXT("%s\r\n--cut--", form)), 400);
    }
    expect_json(rest_get(client, DEPLOYMENTS), "{'total': 0}");
}

Test(deployments, an_upload_with_a_known_key_gets_the_first_answer_whatever_its_boundary) {
    Client *client = client_with(rest_client(site_open()), "Idempotency-Key: k");
    const char *disposition = "name=file; filename=\"a.bpmn\"";
    Response first = send_form(client, "; boundary=one",
                               TEXT("%s\r\n--one--\r\n", open_form("one", disposition)));
    Response second = send_form(client, "; boundary=two",
                                TEXT("%s\r\n--two--\r\n", open_form("two", disposition)));
    expect_status(second, 201);
    cr_assert_str_eq(second.body, first.body);
    expect_status(rest_deploy(client, CHILD("b")), 400);
    expect_json(rest_get(client, DEPLOYMENTS), "{'total': 1}");
}

Test(deployments, an_upload_is_a_model_or_a_whole_archive_of_at_most_1000_files) {
    Client *client = rest_client(site_open());
    const char *xml = sketch_to_xml(test_arena(), CHILD("a"));
    expect_exception(rest_upload(client, "", "a.txt", xml, strlen(xml)), 400, "file_missing");
    expect_exception(rest_upload(client, "", "a.zip", xml, strlen(xml)), 400, "archive_unreadable");
    List files = {0};
    for (int i = 0; i <= 1000; i++) {
        list_append(test_arena(), &files, i ? TEXT("%d.txt", i) : "a.bpmn");
        list_append(test_arena(), &files, i ? "note" : xml);
    }
    const GString *many = zip_of((const char *const *)files.items);
    expect_exception(rest_upload(client, "", "a.zip", many->str, many->len), 413,
                     "archive_too_large");
    expect_json(rest_get(client, DEPLOYMENTS), "{'total': 0}");
}

Test(deployments, a_camunda_8_form_comes_along_with_its_model) {
    Site *site = site_open();
    const char *form =
        "{\"id\": \"check\", \"type\": \"default\", \"components\": [{\"type\": \"number\","
        " \"key\": \"amount\", \"validate\": {\"required\": true}}]}";
    const GString *archive = zip_of(PARAMS(
        "check.form", form, "order.bpmn",
        sketch_to_xml(test_arena(),
                      "process order\nstart > check(extension=`<z:formDefinition formId='check'"
                      " xmlns:z='http://camunda.org/schema/zeebe/1.0'/>`) > end")));
    Client *client = rest_client(site);
    expect_status(rest_upload(client, "", "all.bar", archive->str, archive->len), 201);
    const char *id = text_at(rest_start(client, "order", ""), "id");
    const char *task = rest_first_id(client, TEXT("/runtime/tasks?processInstanceId=%s", id));
    const Json *page = expect_status(http_get(site->admin, TEXT("/tasks/%s", task)), 200);
    const char *shown = json_print(test_arena(), page);
    cr_assert(strstr(shown, "\"key\":\"amount\""), "%s", shown);
}
