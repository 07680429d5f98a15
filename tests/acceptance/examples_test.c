/* The examples, published under the strict profile and run as their descriptions promise. */
#include "tests/acceptance/story.h"

static Story *publish_example(const char *key) {
    Story *story = story_publish("strict", read_file(TEXT("examples/%s.bpmn", key)));
    static const char *const PEOPLE[][2] = {
        {"demo-cfo", "{'groups': ['demo-committee']}"},
        {"demo-ceo", "{'groups': ['demo-committee']}"},
        {"demo-director", "{'groups': ['demo-committee']}"},
        {"demo-manager", "{'manager': 'demo-director'}"},
        {INITIATOR, "{'manager': 'demo-manager'}"},
        {"demo-accountant", NULL},
        {"demo-hr", NULL},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(PEOPLE); row++) {
        g_hash_table_insert(story->clients, (char *)PEOPLE[row][0],
                            site_user(story->site, PEOPLE[row][0], PEOPLE[row][1]));
    }
    return story;
}

/* As the member of an object, with an invoice of its own. */
static const char *one_line(Story *story, const char *category, const char *amount) {
    Response upload = http_post(story_person(story, INITIATOR), "/files?name=a.pdf", "%PDF-");
    return TEXT("'lines': [{'category': '%s', 'amount': %s, 'invoice': [%s]}]", category, amount,
                json_print(test_arena(), expect_status(upload, 201)));
}

Test(examples, none_has_a_finding) {
    Site *site = site_open_private(PARAMS("--demo"));
    static const char *const KEYS[] = {"leave", "expense", "contract", "order", "procurement"};
    for (size_t row = 0; row < G_N_ELEMENTS(KEYS); row++) {
        const char *xml = read_file(TEXT("examples/%s.bpmn", KEYS[row]));
        expect_json(expect_status(http_post_xml(site->admin, "/models/validate", xml), 200),
                    "{'valid': true, 'findings': []}");
    }
}

Test(examples, leave_is_amended_by_its_initiator_alone) {
    Story *story = publish_example("leave");
    story_start(story, "{'kind': 'annual', 'reason': 'Rest',"
                       " 'period': {'start': '2027-02-01', 'end': '2027-02-05'}}");
    expect_error(tries(story, "manager", "approve", "{'variables': {'reason': 'None'}}"), 422,
                 "variable_not_writable");
    approves(story, "manager:demo-manager");
    rejects_to(story, "director:demo-director", "start");
    expect_error(tries(story, "start", "approve", "{'variables': {'kind': 'sick'}}"), 422,
                 "field_invalid");
    approves_with(story, "start", "{'period': {'start': '2027-02-04', 'end': '2027-02-08'}}");
    walks_through(story, "manager hr");
    expect_completed(story);
}

Test(examples, an_expense_asks_again_only_those_whose_fields_changed) {
    Story *story = publish_example("expense");
    story_start(story, TEXT("{'purpose': 'Fair', %s}", one_line(story, "other", "900")));
    approves(story, "manager");
    rejects_to(story, "accounts", "start");
    approves_with(story, "start", TEXT("{%s}", one_line(story, "travel", "900")));
    expect_open(story, "accounts");

    rejects_to(story, "accounts", "start");
    approves_with(story, "start", TEXT("{'total': 1, %s}", one_line(story, "travel", "9000.50")));
    walks_through(story, "manager accounts");
    rejects(story, "committee:demo-cfo");
    walks_through(story, "committee committee payment");
    expect_completed(story);
}

Test(examples, a_contract_reopens_one_branch_from_the_board) {
    Story *story = publish_example("contract");
    story_start(story,
                "{'title': 'Lease', 'counterparty': 'Demo Ltd', 'amount': 1, 'terms': 'None'}");
    expect_status(http_put(story->site->admin, "/departments/demo-finance",
                           "{'name': 'Finance', 'head': 'demo-cfo'}"),
                  200);
    walks_through(story, "manager accounts budget:demo-cfo legal board");
    rejects_to(story, "board", "legal");
    expect_open(story, "legal");
    walks_through(story, "legal board board board seal");
    expect_completed(story);
}
