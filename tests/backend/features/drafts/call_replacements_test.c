#include <string.h>

#include "tests/backend/features/drafts/studio.h"

#define REPLACEMENTS "/call-replacements"

static const char SKETCH[] = "start > boss(assignee=${staff.boss(execution)}) > end";
static const char BY_RULE[] =
    "{'call': 'staff.boss( execution )', 'rule': {'approvers': 'people', 'value': 'wang'}}";

static const char *import_draft(Client *designer, const char *key) {
    Response created = http_post_xml(designer, "/drafts/import", model_named(key, SKETCH));
    return TEXT("/drafts/%s", text_at(expect_status(created, 201), "id"));
}

static Response publish_draft(Client *designer, const char *draft) {
    return http_post(designer, TEXT("%s/publish", draft), "{'revision': 1}");
}

static Response publish_import(Site *site, const char *key) {
    return http_post_xml(site->admin, "/models/publish?profile=import", model_named(key, SKETCH));
}

static void expect_asked(Client *initiator, const char *key, const char *person) {
    expect_json(expect_status(http_post(initiator, "/instances", TEXT("{'key': '%s'}", key)), 201),
                TEXT("{'tasks': [{'assignee': '%s'}]}", person));
}

Test(call_replacements, one_choice_serves_waiting_drafts_and_later_imports) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    site_user(site, "wang", NULL);
    const char *first = import_draft(chen, "first");
    const char *second = import_draft(chen, "second");
    expect_error(publish_draft(chen, first), 422, "model_invalid");
    expect_error(publish_import(site, "third"), 422, "model_invalid");

    const char *id = text_at(expect_status(http_post(chen, REPLACEMENTS, BY_RULE), 200), "id");
    cr_assert(strstr(text_at(http_get(chen, first).json, "xml"), "approverValue=\"wang\""));
    expect_status(publish_draft(chen, second), 201);
    expect_status(publish_import(site, "third"), 201);
    expect_error(publish_import(site_open(), "third"), 422, "model_invalid");

    expect_status(http_delete(chen, TEXT(REPLACEMENTS "/%s", id)), 204);
    expect_error(http_delete(chen, TEXT(REPLACEMENTS "/%s", id)), 404, "replacement_not_found");
    expect_error(publish_draft(chen, first), 422, "model_invalid");
    expect_asked(chen, "second", "wang");
    expect_asked(chen, "third", "wang");
    expect_json(http_get(site->admin, "/audit-log?subject=staff.boss(execution)").json,
                "{'items': [{'action': 'replacement.deleted'}, {'action': 'replacement.saved',"
                " 'actor': 'chen', 'details': {'rule': {'value': 'wang'}}}]}");
}

Test(call_replacements, a_call_has_one_replacement_and_an_answer_one_call) {
    Site *site = site_open();
    Client *chen = designer_named(site, "chen");
    const char *worker = "'worker': {'topic': 'staff', 'variable': 'boss'}";
    expect_error(http_post(site_user(site, "li", NULL), REPLACEMENTS, BY_RULE), 403,
                 "role_required");
    expect_status(http_post(chen, REPLACEMENTS, BY_RULE), 200);
    for (int time = 0; time < 2; time++) {
        expect_status(
            http_post(chen, REPLACEMENTS, TEXT("{'call': 'staff.boss(execution)', %s}", worker)),
            200);
    }
    expect_error(http_post(chen, REPLACEMENTS, TEXT("{'call': 'staff.head()', %s}", worker)), 409,
                 "replacement_variable_taken");
    expect_error(http_post(chen, REPLACEMENTS, "{'call': 'staff.head()', 'formula': 'li'}"), 422,
                 "replacement_invalid");
    expect_json(http_get(chen, REPLACEMENTS).json,
                "{'items': [{'call': 'staff.boss(execution)', 'rule': null, 'savedBy': 'chen',"
                " 'worker': {'topic': 'staff'}}]}");
}
