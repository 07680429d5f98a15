#include <string.h>

#include "tests/backend/features/drafts/studio.h"

static const char SHORT[] = "start > apply > manager > end";
static const char LONG[] = "start > apply > manager > hr > end";
static const char NO_POLICY[] =
    "start > apply > parallel:fork > legal, finance > parallel:join > end";

/* Returns its path. */
static const char *begin_draft(Client *designer, const char *key, const char *sketch) {
    Response created = send_model(designer, "POST", "/drafts", model_named(key, sketch), "{}");
    return TEXT("/drafts/%s", text_at(expect_status(created, 201), "id"));
}

static const char *begin_from(Client *designer, const char *body) {
    return TEXT("/drafts/%s",
                text_at(expect_status(http_post(designer, "/drafts", body), 201), "id"));
}

static Response save(Client *designer, const char *draft, int revision, const char *xml) {
    return send_model(designer, "PUT", draft, xml, TEXT("{'revision': %d}", revision));
}

static Response publish(Client *designer, const char *draft, const char *body) {
    return http_post(designer, TEXT("%s/publish", draft), body);
}

Test(drafts, a_draft_is_saved_listed_and_deleted) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    const char *leave = begin_draft(chen, "leave", SHORT);
    begin_draft(chen, "expense(name='100% 报销')", SHORT);
    const char *longer = model_named("leave", LONG);
    expect_json(save(chen, leave, 1, longer).json, "{'revision': 2, 'savedBy': 'chen'}");
    cr_assert_str_eq(text_at(http_get(chen, leave).json, "xml"), longer);

    Json *first = expect_status(http_get(chen, "/drafts?limit=1"), 200);
    expect_json(first, "{'items': [{'key': 'expense', 'name': '100% 报销', 'baseVersion': null}]}");
    expect_json(http_get(chen, TEXT("/drafts?after=%s", text_at(first, "next"))).json,
                "{'items': [{'key': 'leave'}], 'next': null}");
    expect_json(http_get(chen, "/drafts?q=LEA").json, "{'items': [{'key': 'leave'}]}");
    expect_json(http_get(chen, "/drafts?q=%25").json, "{'items': [{'key': 'expense'}]}");

    expect_error(http_delete(chen, TEXT("%s?revision=1", leave)), 409, "draft_changed");
    expect_status(http_delete(chen, TEXT("%s?revision=2", leave)), 204);
    expect_error(http_get(chen, leave), 404, "draft_not_found");
    expect_json(http_get(site->admin, TEXT("/audit-log?subject=%s", strrchr(leave, '/') + 1)).json,
                "{'items': [{'action': 'draft.deleted', 'actor': 'chen'},"
                " {'action': 'draft.created'}]}");
}

Test(drafts, only_the_latest_revision_takes_room) {
    Site *site = site_open();
    const char *draft = begin_draft(site->admin, "leave", SHORT);
    int64_t first =
        site_count(site, "SELECT content FROM re_draft WHERE tenant = %s", site->tenant);
    expect_status(save(site->admin, draft, 1, model_named("leave", LONG)), 200);
    int64_t second =
        site_count(site, "SELECT content FROM re_draft WHERE tenant = %s", site->tenant);
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM ge_content WHERE id IN (%ld, %ld)", first, second),
        1);
    expect_status(publish(site->admin, draft, "{'revision': 2}"), 201);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ge_content WHERE id = %ld", second), 0);
}

Test(drafts, two_designers_cannot_overwrite_each_other_unnoticed) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    Client *wu = designer_named(site, "wu");
    const char *draft = begin_draft(chen, "leave", SHORT);
    const char *chens = model_named("leave", LONG);
    const char *wus = model_named("leave", "start > apply > boss > end");
    expect_status(save(chen, draft, 1, chens), 200);
    expect_json(expect_error(save(wu, draft, 1, wus), 409, "draft_changed"),
                "{'error': {'params': {'user': 'chen', 'name': 'Designer chen', 'revision': 2}}}");
    expect_error(publish(wu, draft, "{'revision': 1}"), 409, "draft_changed");
    cr_assert_str_eq(text_at(http_get(wu, draft).json, "xml"), chens);

    /* As after a lost answer. */
    expect_json(save(chen, draft, 1, chens).json, "{'revision': 2}");
    expect_json(save(wu, draft, 2, wus).json, "{'revision': 3, 'savedBy': 'wu'}");
}

typedef struct Saving {
    Client *client;
    const char *draft;
    const char *body;
    int status;
} Saving;

static void *save_at_once(void *argument) {
    Saving *saving = argument;
    saving->status = http_send(saving->client, "PUT", saving->draft, "application/json",
                               saving->body, strlen(saving->body))
                         .status;
    return NULL;
}

Test(drafts, of_saves_at_the_same_moment_one_wins) {
    enum {
        SAVERS = 6
    };
    Site *site = site_open();
    const char *draft = begin_draft(site->admin, "leave", SHORT);
    Saving savings[SAVERS];
    GThread *threads[SAVERS];
    for (int i = 0; i < SAVERS; i++) {
        Json *body = params_to_json(
            test_arena(), PARAMS("xml", model_named("leave", TEXT("start > step%d > end", i))));
        json_put_integer(test_arena(), body, "revision", 1);
        savings[i] =
            (Saving){client_with(site->admin, NULL), draft, json_print(test_arena(), body), 0};
    }
    for (int i = 0; i < SAVERS; i++) {
        threads[i] = g_thread_new("saver", save_at_once, &savings[i]);
    }
    int winners = 0;
    for (int i = 0; i < SAVERS; i++) {
        g_thread_join(threads[i]);
        winners += savings[i].status == 200;
        cr_assert(savings[i].status == 200 || savings[i].status == 409, "%d", savings[i].status);
    }
    cr_assert_eq(winners, 1);
}

Test(drafts, errors_block_publishing_and_the_draft_stays) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    const char *draft = begin_draft(chen, "contract", NO_POLICY);
    expect_json(json_at(expect_error(publish(chen, draft, "{'revision': 1}"), 422, "model_invalid"),
                        "findings.0"),
                "{'code': 'fork-policy-missing', 'elementId': 'fork'}");
    expect_status(save(chen, draft, 1, model_named("contract", SHORT)), 200);
    expect_json(expect_status(publish(chen, draft, "{'revision': 2, 'comment': 'First'}"), 201),
                "{'definitions': [{'key': 'contract', 'version': 1, 'comment': 'First'}]}");
    expect_error(http_get(chen, draft), 404, "draft_not_found");
}

Test(drafts, a_version_that_the_designer_has_not_seen_is_not_replaced_unasked) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    site_publish(site, "strict", model_named("leave", SHORT));
    const char *first = begin_from(chen, "{'key': 'leave'}");
    const char *second = begin_from(chen, "{'key': 'leave'}");
    const char *unrelated = begin_draft(chen, "leave", LONG);
    expect_json(http_get(chen, first).json, "{'baseVersion': 1}");
    expect_error(publish(chen, unrelated, "{'revision': 1}"), 409, "draft_outdated");
    expect_status(publish(chen, first, "{'revision': 1}"), 201);

    expect_json(expect_error(publish(chen, second, "{'revision': 1}"), 409, "draft_outdated"),
                "{'error': {'params': {'version': 2}}}");
    expect_error(publish(chen, second, "{'revision': 1, 'replacesVersion': 1}"), 409,
                 "draft_outdated");
    expect_json(http_get(chen, "/models/leave").json, "{'version': 2}");
    expect_json(publish(chen, second, "{'revision': 1, 'replacesVersion': 2}").json,
                "{'definitions': [{'version': 3}]}");
}

Test(drafts, each_process_of_a_file_replaces_only_what_its_designer_has_seen) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    site_publish(site, "strict", model_named("pay", SHORT));
    const char *draft = begin_draft(chen, "buy", TEXT("%s\nprocess pay\n%s", SHORT, LONG));
    expect_json(http_get(chen, TEXT("%s/unseen-versions?keys=buy,pay", draft)).json,
                "{'items': [{'key': 'pay', 'version': 1}]}");
    expect_json(expect_error(publish(chen, draft, "{'revision': 1, 'replacesVersion': 1}"), 409,
                             "draft_outdated"),
                "{'error': {'params': {'key': 'pay', 'version': 1}}}");
    expect_error(http_get(chen, "/models/buy"), 404, "definition_not_found");
    expect_status(publish(chen, draft, "{'revision': 1, 'replaces': {'pay': 1}}"), 201);

    expect_status(publish(chen, begin_from(chen, "{'key': 'pay'}"), "{'revision': 1}"), 201);
    draft = begin_from(chen, "{'key': 'buy'}");
    site_publish(site, "strict", model_named("pay", SHORT));
    expect_json(expect_error(publish(chen, draft, "{'revision': 1}"), 409, "draft_outdated"),
                "{'error': {'params': {'key': 'pay', 'version': 4}}}");
}

Test(drafts, an_earlier_version_is_a_way_back) {
    Site *site = site_open();
    site_publish(site, "strict", model_named("leave", LONG));
    site_publish(site, "strict", model_named("leave", SHORT));
    const char *draft = begin_from(site->admin, "{'key': 'leave', 'version': 1}");
    expect_status(publish(site->admin, draft, "{'revision': 1}"), 201);
    expect_json(http_get(site->admin, "/models/leave/compare?from=1").json, "{'changes': []}");
    expect_error(http_post(site->admin, "/drafts", "{'key': 'leave', 'version': 9}"), 404,
                 "definition_not_found");
}

Test(drafts, another_engines_file_is_translated_with_a_report_in_both_languages) {
    static const char FILE_IN_UTF8[] =
        "<?xml version='1.0' encoding='GBK'?>"
        "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'"
        " xmlns:flowable='http://flowable.org/bpmn' xmlns:tool='urn:tool'>"
        "<process id='pay' name='付款'><startEvent id='start'/>"
        "<serviceTask id='book' flowable:class='com.example.Book' tool:colour='red'/>"
        "<endEvent id='end'/><sequenceFlow id='a' sourceRef='start' targetRef='book'/>"
        "<sequenceFlow id='b' sourceRef='book' targetRef='end'/></process></definitions>";
    Client *chen = designer_named(site_open(), "chen");
    g_autofree char *file = g_convert(FILE_IN_UTF8, -1, "GBK", "UTF-8", NULL, NULL, NULL);
    Json *draft = expect_status(http_post_xml(chen, "/drafts/import", file), 201);
    expect_json(draft, "{'name': '付款', 'importReport': [{'elementId': 'book'}]}");
    cr_assert(strstr(text_at(draft, "xml"), "bf:topic="));
    cr_assert(strstr(text_at(draft, "xml"), "tool:colour=\"red\""));

    Client *in_chinese = client_with(chen, "Accept-Language: zh-CN");
    Json *again = http_get(in_chinese, TEXT("/drafts/%s", text_at(draft, "id"))).json;
    cr_assert_str_eq(text_at(again, "importReport.0.code"), text_at(draft, "importReport.0.code"));
    cr_assert_str_neq(text_at(again, "importReport.0.hint"), text_at(draft, "importReport.0.hint"));
}

Test(drafts, what_an_import_assumes_is_written_into_the_draft) {
    Site *site = site_open();
    g_autoptr(GString) foreign = g_string_new(model_named("contract", NO_POLICY));
    cr_assert(g_string_replace(foreign, "urn:backflow:bpmn:1", "urn:another-tool", 0));
    Json *draft = expect_status(http_post_xml(site->admin, "/drafts/import", foreign->str), 201);
    cr_assert(strstr(json_print(test_arena(), json_get(draft, "importReport")), "fork-policy"));
    expect_json(http_post_xml(site->admin, "/models/validate", text_at(draft, "xml")).json,
                "{'valid': true}");
}

Test(drafts, a_report_that_was_stored_without_terms_gets_them) {
    Site *site = site_open();
    g_autoptr(GString) foreign = g_string_new(model_named("contract", NO_POLICY));
    cr_assert(g_string_replace(foreign, "urn:backflow:bpmn:1", "urn:another-tool", 0));
    Json *draft = expect_status(http_post_xml(site->admin, "/drafts/import", foreign->str), 201);
    site_sql(site, "UPDATE ge_content SET bytes = REPLACE(bytes, %s, %s) WHERE tenant = %s",
             "\"terms\"", "\"before\"", site->tenant);
    Json *again = http_get(site->admin, TEXT("/drafts/%s", text_at(draft, "id"))).json;
    const Json *finding = json_first(json_get(again, "importReport"));
    cr_assert(json_first(json_get(finding, "terms")));
    cr_assert(json_equals(json_get(finding, "terms"), json_get(finding, "before")));
}

Test(drafts, what_a_file_only_names_is_declared_and_means_the_same) {
    static const char LOOSE[] =
        "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'"
        " xmlns:f='http://flowable.org/bpmn' xmlns:bf='urn:backflow:bpmn:1'><process id='p'>"
        "<dataObject id='d' name='limit' itemSubjectRef='xsd:int'>"
        "<extensionElements><f:value>5</f:value></extensionElements></dataObject>"
        "<startEvent id='start'/><receiveTask id='paid' messageRef='paid'/>"
        "<manualTask id='pack'><multiInstanceLoopCharacteristics>"
        "<loopDataInputRef>boxes</loopDataInputRef></multiInstanceLoopCharacteristics></manualTask>"
        "<endEvent id='end'/><sequenceFlow id='a' sourceRef='start' targetRef='paid'/>"
        "<sequenceFlow id='b' sourceRef='paid' targetRef='pack'/>"
        "<sequenceFlow id='c' sourceRef='pack' targetRef='end'/></process></definitions>";
    Client *chen = designer_named(site_open(), "chen");
    const char *xml = text_at(http_post_xml(chen, "/drafts/import", LOOSE).json, "xml");
    cr_assert(strstr(xml, "<message id=\"message_2\" name=\"paid\"/>"), "%s", xml);
    cr_assert(strstr(xml, "f:collection=\"boxes\"") && !strstr(xml, "loopDataInputRef"));
    cr_assert(strstr(xml, "structureRef=\"xsd:int\""));
    expect_json(
        send_model(chen, "POST", "/models/trial", xml, "{'steps': [{'action': 'start'}]}").json,
        "{'instance': {'variables': {'limit': 5}}, 'waits': [{'name': 'paid'}]}");
}

Test(drafts, a_file_drawn_here_gets_no_defaults_from_the_import) {
    Site *site = site_open();
    const char *xml = model_named("contract(rejectTo=any)", NO_POLICY);
    Json *draft = expect_status(http_post_xml(site->admin, "/drafts/import", xml), 201);
    expect_json(draft, "{'importReport': null}");
    cr_assert_null(strstr(text_at(draft, "xml"), "rejectScope"));
}

Test(drafts, another_engines_file_is_translated_though_it_has_a_setting_of_backflows) {
    static const char MIXED[] =
        "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'"
        " xmlns:z='http://camunda.org/schema/zeebe/1.0' xmlns:bf='urn:backflow:bpmn:1'>"
        "<process id='p'><startEvent id='start'/><userTask id='check' bf:rejectTo='any'>"
        "<extensionElements><z:assignmentDefinition assignee='boss'/></extensionElements>"
        "</userTask><endEvent id='end'/><sequenceFlow id='a' sourceRef='start' targetRef='check'/>"
        "<sequenceFlow id='b' sourceRef='check' targetRef='end'/></process></definitions>";
    Client *admin = site_open()->admin;
    Json *draft = expect_status(http_post_xml(admin, "/drafts/import", MIXED), 201);
    const char *xml = text_at(draft, "xml");
    cr_assert(json_first(json_get(draft, "importReport")));
    expect_json(http_post_xml(admin, "/models/validate", xml).json, "{'valid': true}");
    expect_json(http_post_xml(admin, "/drafts/import", xml).json, "{'importReport': null}");
}

Test(drafts, bad_input_is_refused_and_loses_nothing) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    const char *draft = begin_draft(chen, "leave", SHORT);
    const char *const files[] = {"<definitions", "<html/>", "name,age\nli,30"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        expect_status(http_post_xml(chen, "/drafts/import", files[i]), 400);
        expect_status(send_model(chen, "POST", "/drafts", files[i], "{}"), 400);
        expect_status(save(chen, draft, 1, files[i]), 400);
    }
    expect_status(http_post(chen, "/drafts", "{}"), 400);
    expect_status(send_model(chen, "PUT", draft, model_named("leave", LONG), "{}"), 400);
    expect_status(http_delete(chen, draft), 400);
    expect_status(http_get(chen, "/drafts?after=x"), 400);
    expect_error(http_get(chen, "/drafts/x"), 404, "draft_not_found");
    expect_json(http_get(chen, "/drafts").json, "{'items': [{'key': 'leave', 'revision': 1}]}");
}

Test(drafts, they_are_for_the_designers_of_one_tenant) {
    Site *site = site_open();
    const char *draft = begin_draft(site->admin, "leave", SHORT);
    expect_status(http_get(site_user(site, "li", NULL), draft), 403);
    Client *outsider = site_open()->admin;
    expect_json(http_get(outsider, "/drafts").json, "{'items': []}");
    expect_status(http_get(outsider, draft), 404);
    expect_status(save(outsider, draft, 1, model_named("leave", LONG)), 404);
    expect_status(publish(outsider, draft, "{'revision': 1}"), 404);
    expect_status(http_delete(outsider, TEXT("%s?revision=1", draft)), 404);
    expect_json(http_get(site->admin, draft).json, "{'revision': 1}");
}
