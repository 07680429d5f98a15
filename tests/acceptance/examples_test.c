/* The examples, published under the strict profile and run as their descriptions promise. */
#include "tests/acceptance/story.h"

static Story *begin_example(const char *key, const char *variables) {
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
    story_start(story, variables);
    return story;
}

Test(examples, none_has_a_finding) {
    Site *site = site_open_private(PARAMS("--demo"));
    static const char *const KEYS[] = {"leave", "expense", "contract", "order"};
    for (size_t row = 0; row < G_N_ELEMENTS(KEYS); row++) {
        const char *xml = read_file(TEXT("examples/%s.bpmn", KEYS[row]));
        expect_json(expect_status(http_post_xml(site->admin, "/models/validate", xml), 200),
                    "{'valid': true, 'findings': []}");
    }
}

Test(examples, leave_is_amended_by_its_initiator_alone) {
    Story *story = begin_example(
        "leave", "{'kind': 'sick', 'from': '2027-02-01', 'days': 5, 'reason': 'Flu'}");
    expect_error(tries(story, "manager", "approve", "{'variables': {'days': 1}}"), 422,
                 "variable_not_writable");
    approves(story, "manager:demo-manager");
    rejects_to(story, "director:demo-director", "start");
    expect_error(tries(story, "start", "approve", "{'variables': {'days': 0}}"), 422,
                 "field_invalid");
    approves_with(story, "start", "{'days': 3}");
    walks_through(story, "manager hr");
    expect_completed(story);
}

Test(examples, an_expense_asks_again_only_those_whose_fields_changed) {
    Story *story =
        begin_example("expense", "{'purpose': 'Fair', 'category': 'other', 'amount': 900}");
    approves(story, "manager");
    rejects_to(story, "accounts", "start");
    approves_with(story, "start", "{'category': 'travel'}");
    expect_open(story, "accounts");

    rejects_to(story, "accounts", "start");
    approves_with(story, "start", "{'amount': 9000.50}");
    walks_through(story, "manager accounts");
    rejects(story, "committee:demo-cfo");
    walks_through(story, "committee committee payment");
    expect_completed(story);
}

Test(examples, a_contract_reopens_one_branch_from_the_board) {
    Story *story = begin_example(
        "contract", "{'title': 'Lease', 'counterparty': 'Demo Ltd', 'amount': 1, 'terms': 'None'}");
    expect_status(http_put(story->site->admin, "/departments/demo-finance",
                           "{'name': 'Finance', 'head': 'demo-cfo'}"),
                  200);
    walks_through(story, "manager accounts budget:demo-cfo legal board");
    rejects_to(story, "board", "legal");
    expect_open(story, "legal");
    walks_through(story, "legal board board board seal");
    expect_completed(story);
}
