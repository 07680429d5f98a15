#include <string.h>

#include "engine/definition/model/model.h"
#include "tests/backend/harness/harness.h"
#include "tests/support/model_sketch.h"

static const char SERIAL[] = "start > apply > manager > hr > end";
static const char DEADLOCK[] = "start > apply > exclusive:choice; choice -[${x}]> legal;"
                               " choice -[default]> finance; legal, finance > parallel:join > end";

static const char *with_key(const char *sketch, const char *key) {
    return sketch_to_xml(test_arena(), TEXT("process %s; %s", key, sketch));
}

static bool has_finding(const Json *answer, const char *code) {
    JSON_EACH (finding, json_get(answer, "findings")) {
        if (string_equals(json_get_string(finding, "code"), code)) {
            return true;
        }
    }
    return false;
}

Test(models, each_publication_is_the_next_version_and_keeps_its_file) {
    Site *site = site_open();
    Client *designer = site_user(site, "chen", "{'roles': ['designer']}");
    const char *first = with_key(SERIAL, "leave");
    const char *second = with_key("start > apply > manager > end", "leave");
    expect_json(expect_status(http_post_xml(designer, "/models/publish", first), 201),
                "{'definitions': [{'key': 'leave', 'version': 1, 'sound': true}]}");
    expect_json(http_post_xml(designer, "/models/publish?comment=No+HR", second).json,
                "{'definitions': [{'version': 2, 'comment': 'No HR', 'publishedBy': 'chen'}]}");
    site_publish(site, "strict", with_key(SERIAL, "expense"));

    expect_json(http_get(designer, "/models").json,
                "{'items': [{'key': 'expense', 'version': 1}, {'key': 'leave', 'version': 2}]}");
    expect_json(http_get(designer, "/models?q=LEA").json, "{'items': [{'key': 'leave'}]}");
    expect_json(http_get(designer, "/models/leave/versions?limit=1").json,
                "{'items': [{'version': 2}], 'next': '2'}");
    expect_json(http_get(designer, "/models/leave/versions?limit=1&after=2").json,
                "{'items': [{'version': 1}], 'next': null}");
    cr_assert_str_eq(http_get(designer, "/models/leave/xml").body, second);
    cr_assert_str_eq(http_get(designer, "/models/leave/xml?version=1").body, first);
    expect_error(http_get(designer, "/models/leave?version=3"), 404, "definition_not_found");
    expect_error(http_get(site_open()->admin, "/models/leave"), 404, "definition_not_found");
    expect_json(
        http_get(site->admin, "/audit-log?kind=model&subject=leave").json,
        "{'items': [{'action': 'model.published', 'actor': 'chen', 'details': {'version': 2}},"
        " {'details': {'version': 1}}]}");
}

Test(models, an_unsound_model_is_refused_with_its_findings) {
    Site *site = site_open();
    const char *xml = with_key(DEADLOCK, "stuck");
    Json *verdict = expect_status(http_post_xml(site->admin, "/models/validate", xml), 200);
    expect_json(verdict, "{'valid': false}");
    cr_assert(has_finding(verdict, "join-deadlock"));
    Response refusal = http_post_xml(site->admin, "/models/publish", xml);
    cr_assert(has_finding(expect_error(refusal, 422, "model_invalid"), "join-deadlock"));
    expect_json(http_get(site->admin, "/models").json, "{'items': []}");
    expect_json(site_publish(site, "import", xml), "{'definitions': [{'sound': false}]}");
}

Test(models, what_is_not_bpmn_is_a_finding) {
    Site *site = site_open();
    const char *const files[] = {
        "",        "{}",           "<a>",
        "<html/>", "\xff\xfe\xfd", "<!DOCTYPE a [<!ENTITY b 'c'>]><definitions>&b;</definitions>"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        Response refusal = http_post_xml(site->admin, "/models/publish", files[i]);
        cr_assert(has_finding(expect_error(refusal, 422, "model_invalid"), "xml-invalid"));
        expect_json(http_post_xml(site->admin, "/models/validate", files[i]).json,
                    "{'valid': false}");
        cr_assert_str_eq(
            text_at(http_post_xml(site->admin, "/models/reject-targets", files[i]).json,
                    "error.code"),
            "xml_invalid");
    }
}

Test(models, a_file_may_have_ten_mebibytes_and_no_more) {
    Site *site = site_open();
    GString *xml = g_string_append(arena_string_buffer(test_arena()), with_key(SERIAL, "large"));
    while (xml->len < MODEL_BYTES_MAX - 100) {
        g_string_append(xml,
                        "<!-- ''''''''''''''''''''''''''''''''''''''''''''''''''''''''''''' -->");
    }
    while (xml->len < MODEL_BYTES_MAX) {
        g_string_append_c(xml, '\n');
    }
    site_publish(site, "strict", xml->str);
    cr_assert(string_equals(http_get(site->admin, "/models/large/xml").body, xml->str));
    expect_error(http_post_xml(site->admin, "/models/publish", g_string_append_c(xml, '\n')->str),
                 413, "body_too_large");
}

Test(models, strict_needs_a_designer_and_import_an_admin) {
    Site *site = site_open();
    const char *xml = with_key(SERIAL, "leave");
    Client *designer = site_user(site, "chen", "{'roles': ['designer']}");
    Client *admin = site_user(site, "root", "{'roles': ['admin']}");
    expect_error(http_post_xml(designer, "/models/publish?profile=import", xml), 403,
                 "role_required");
    expect_error(http_post_xml(admin, "/models/publish?profile=", xml), 403, "role_required");
    expect_error(http_post_xml(admin, "/models/publish?profile=loose", xml), 400, "field_invalid");
    expect_status(http_post_xml(admin, "/models/publish?profile=import", xml), 201);
}

Test(models, each_task_lists_the_targets_that_its_policy_allows) {
    Site *site = site_open();
    const char *xml =
        with_key("start > apply > manager > parallel:fork(rejectScope=branch) > legal, fin1;"
                 " fin1 > fin2; legal, fin2 > parallel:join > end",
                 "contract");
    site_publish(site, "strict", xml);
    Response published = http_get(site->admin, "/models/contract/reject-targets?task=fin2");
    expect_json(json_at(published.json, "items.0.targets.0"),
                "{'activityId': 'fin1', 'offered': 'always', 'obstacle': null}");
    expect_json(json_at(published.json, "items.0.targets.1"),
                "{'activityId': 'manager', 'offered': 'never',"
                " 'obstacle': {'code': 'leaves_branch', 'elementId': 'fork'}}");
    cr_assert_str_eq(http_post_xml(site->admin, "/models/reject-targets?task=fin2", xml).body,
                     published.body);
    expect_json(http_get(site->admin, "/models/contract/reject-targets?limit=1&after=apply").json,
                "{'items': [{'activityId': 'manager'}], 'next': 'manager'}");
}

Test(models, a_repeated_key_gets_the_first_answer) {
    Site *site = site_open();
    const char *xml = with_key(SERIAL, "leave");
    Client *admin = client_with(site->admin, "Idempotency-Key: first");
    expect_status(http_post_xml(admin, "/models/publish", "<broken"), 422);
    Response first = http_post_xml(admin, "/models/publish", xml);
    Response again = http_post_xml(admin, "/models/publish", xml);
    expect_status(again, 201);
    cr_assert_str_eq(again.body, first.body);
    expect_error(http_post_xml(admin, "/models/publish", with_key(SERIAL, "other")), 422,
                 "idempotency_key_reused");
    expect_error(http_post_xml(admin, "/models/publish?profile=import", xml), 422,
                 "idempotency_key_reused");
    Client *chen =
        client_with(site_user(site, "chen", "{'roles': ['designer']}"), "Idempotency-Key: first");
    expect_json(http_post_xml(chen, "/models/publish", xml).json,
                "{'definitions': [{'version': 2}]}");
}

typedef struct Publisher {
    Client *client;
    const char *xml;
    Response response;
} Publisher;

static void *publish(void *argument) {
    Publisher *publisher = argument;
    publisher->response = http_post_xml(publisher->client, "/models/publish", publisher->xml);
    return NULL;
}

Test(models, those_who_publish_at_once_get_one_version_for_each_key) {
    enum {
        COUNT = 12
    };
    Site *site = site_open();
    Publisher publishers[COUNT];
    GThread *threads[COUNT];
    for (int i = 0; i < COUNT; i++) {
        publishers[i] = (Publisher){client_with(site->admin, TEXT("Idempotency-Key: %d", i % 4)),
                                    .xml = with_key(SERIAL, "leave")};
        threads[i] = g_thread_new("publisher", publish, &publishers[i]);
    }
    for (int i = 0; i < COUNT; i++) {
        g_thread_join(threads[i]);
    }
    for (int i = 0; i < COUNT; i++) {
        expect_status(publishers[i].response, 201);
        cr_assert_str_eq(publishers[i].response.body, publishers[i % 4].response.body);
    }
    expect_json(http_get(site->admin, "/models/leave/versions").json,
                "{'items': [{'version': 4}, {'version': 3}, {'version': 2}, {'version': 1}]}");
}
