#include <string.h>

#include "tests/backend/features/drafts/studio.h"

static const char NO_POLICIES[] = "start > apply > parallel:fork > legal, board(each=signers);"
                                  " legal, board > parallel:join > end";

static Json *compare(Client *client, const char *before, const char *after) {
    const char *body = json_print(
        test_arena(), params_to_json(test_arena(), PARAMS("before", before, "after", after)));
    return expect_status(
        http_send(client, "POST", "/models/compare", "application/json", body, strlen(body)), 200);
}

static const char *with_form(const char *components) {
    return TEXT("<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'"
                " xmlns:bf='urn:backflow:bpmn:1'><process id='p'><extensionElements>"
                "<bf:form id='request'>{\"components\": [%s]}</bf:form>"
                "</extensionElements></process></definitions>",
                json_from_quotes(test_arena(), components));
}

Test(revise, fixes_write_the_safe_defaults_and_nothing_else) {
    Client *chen = designer_named(site_open(), "chen");
    const char *xml = model_named("contract", NO_POLICIES);
    const char *fixed = http_post_xml(chen, "/models/fix", xml).body;
    expect_json(compare(chen, xml, fixed),
                "{'changes': [{'elementId': 'fork', 'settings': [{'name': 'bf:rejectScope',"
                " 'before': null, 'after': 'both'}]}, {'elementId': 'board', 'settings':"
                " [{'name': 'bf:onReject', 'after': 'group'}]}]}");
    expect_json(http_post_xml(chen, "/models/validate", fixed).json, "{'valid': true}");
    cr_assert_str_eq(http_post_xml(chen, "/models/fix", fixed).body, fixed);

    expect_json(compare(chen, xml, http_post_xml(chen, "/models/fix?elementId=board", xml).body),
                "{'changes': [{'elementId': 'board'}]}");
    expect_json(
        compare(chen, xml, http_post_xml(chen, "/models/fix?code=fork-policy-missing", xml).body),
        "{'changes': [{'elementId': 'fork'}]}");
    expect_status(http_post_xml(chen, "/models/fix", "<definitions"), 400);
}

Test(revise, two_versions_differ_by_elements_and_settings) {
    Site *site = site_open();
    site_publish(site, "strict", model_named("leave", "start > apply > manager > hr > end"));
    site_publish(site, "strict",
                 model_named("leave", "start > apply > manager(rejectTo=any name=Boss) > end"));
    expect_json(http_get(site->admin, "/models/leave/compare?from=1&to=2").json,
                "{'changes': [{'elementId': 'manager', 'change': 'changed', 'name': 'Boss'},"
                " {'elementId': 'manager_end', 'change': 'added', 'element': 'sequenceFlow'},"
                " {'elementId': 'hr', 'change': 'removed'}, {'elementId': 'manager_hr'},"
                " {'elementId': 'hr_end'}]}");
    expect_error(http_get(site->admin, "/models/leave/compare?from=3"), 404,
                 "definition_not_found");
    expect_status(http_get(site->admin, "/models/leave/compare"), 400);
}

Test(revise, a_new_code_or_name_is_a_change_of_the_event) {
    Client *admin = site_open()->admin;
    static const char *const KINDS[][2] = {
        {"escalation", "escalationCode"}, {"error", "errorCode"}, {"signal", "name"}};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        const char *kind = KINDS[i][0];
        const char *versions[2];
        for (int side = 0; side < 2; side++) {
            versions[side] =
                TEXT("<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'>"
                     "<%s id='d' %s='code%d'/><process id='p'><endEvent id='e'>"
                     "<%sEventDefinition %sRef='d'/></endEvent></process></definitions>",
                     kind, KINDS[i][1], side, kind, kind);
        }
        expect_json(compare(admin, versions[0], versions[1]),
                    "{'changes': [{'elementId': 'e', 'settings': [{'after': 'code1'}]}]}");
    }
}

Test(revise, prefixes_order_and_layout_make_no_difference) {
    static const char PLAIN[] =
        "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'"
        " xmlns:bf='urn:backflow:bpmn:1'><process id='p'><userTask id='a' name='A'"
        " bf:rejectTo='any' startQuantity='1'/><endEvent id='z'/></process></definitions>";
    static const char REDRAWN[] =
        "<b:definitions xmlns:b='http://www.omg.org/spec/BPMN/20100524/MODEL'"
        " xmlns:x='urn:backflow:bpmn:1' xmlns:di='http://www.omg.org/spec/BPMN/20100524/DI'>\n"
        "<b:process id='p'>\n<b:endEvent id='z'/>\n<b:userTask x:rejectTo='any' name='A' id='a'>"
        "<b:extensionElements/></b:userTask></b:process><di:BPMNDiagram id='d'/></b:definitions>";
    expect_json(compare(site_open()->admin, PLAIN, REDRAWN), "{'changes': []}");
}

Test(revise, a_form_differs_field_by_field) {
    const char *before =
        with_form("{'key': 'amount', 'type': 'number'}, "
                  " {'key': 'note', 'label': 'Note', 'validate': {'min': 1, 'max': 2}}");
    const char *after =
        with_form("{'key': 'amount', 'type': 'number', 'label': 'Total'},"
                  " {'validate': {'max': 2, 'min': 1}, 'label': 'Note', 'key': 'note',"
                  " 'description': '', 'layout': {'row': 'Row_2'}}");
    expect_json(compare(site_open()->admin, before, after),
                "{'changes': [{'elementId': 'request', 'element': 'form',"
                " 'settings': [{'name': 'field:amount'}]}]}");
}

Test(revise, another_spelling_of_the_same_is_no_change) {
    static const char MODEL[] =
        "start > a(%s) > exclusive:size; size -[%s]> b > end; size -[default]> end";
    const char *before =
        model_named("p", TEXT(MODEL, "rejectTo=previous,initiator onRepeat=ask", "${amount>5}"));
    GString *after = g_string_append(
        arena_string_buffer(test_arena()),
        model_named("p", TEXT(MODEL, "rejectTo='initiator previous'", "${amount > 5}")));
    cr_assert(g_string_replace(after, "size_end", "Flow_1", 0));
    cr_assert(g_string_replace(after, "size_b", "Flow_2", 0));
    Client *admin = site_open()->admin;
    expect_json(compare(admin, before, after->str), "{'changes': []}");
    cr_assert(g_string_replace(after, " 5}", " 6}", 0));
    expect_json(compare(admin, before, after->str),
                "{'changes': [{'elementId': 'Flow_2', 'earlierId': 'size_b'}]}");
}

Test(revise, an_order_changes_only_where_two_swap_places) {
    Client *admin = site_open()->admin;
    const char *two = with_form("{'key': 'a'}, {'key': 'b'}");
    expect_json(compare(admin, two, with_form("{'key': 'a'}, {'key': 'new'}, {'key': 'b'}")),
                "{'changes': [{'settings': [{'name': 'field:new'}]}]}");
    expect_json(compare(admin, two, with_form("{'key': 'b'}, {'key': 'a'}")),
                "{'changes': [{'settings': [{'name': 'fields'}]}]}");
    static const char ROUTES[] = "start > exclusive:size; size -[default]> end; %s; %s; a, b > end";
    static const char TO_A[] = "size -[${amount > 9}]> a";
    static const char TO_B[] = "size -[${amount > 5}]> b";
    expect_json(
        compare(admin, model_named("p", TEXT(ROUTES, TO_A, TO_B)),
                model_named("p", TEXT(ROUTES, TO_B, TO_A))),
        "{'changes': [{'elementId': 'size', 'settings': [{'name': 'routes', 'after': 'size_b, size_a'}]}]}");
}
