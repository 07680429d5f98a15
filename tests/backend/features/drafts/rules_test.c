#include <string.h>

#include "tests/backend/features/drafts/studio.h"

/* The answer to one item. */
static const Json *complete(Client *client, const char *route, const char *member,
                            const Json *given) {
    const char *body = TEXT("{\"items\": [{\"%s\": %s}]}", member, json_print(test_arena(), given));
    Response response = http_send(client, "POST", route, "application/json", body, strlen(body));
    return json_first(json_get(expect_status(response, 200), "items"));
}

static const Json *read_condition(Client *client, const char *text) {
    const Json *given = json_new_string(test_arena(), text);
    return json_get(complete(client, "/models/conditions", "text", given), "rule");
}

Test(model_rules, comparisons_are_read_and_written_back_as_they_were) {
    static const char *const TEXTS[] = {
        "",
        "${amount >= 12345678901234567890.10}",
        "${a == 1 && b != -2.5 && c > 3 && d < 4 && e <= 5}",
        "${行程.城市 == 'Bob\\'s \\\\ && }' || vars:contains(tags, 'x') || urgent == true}",
    };
    Client *chen = designer_named(site_open(), "chen");
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        const Json *item =
            complete(chen, "/models/conditions", "rule", read_condition(chen, TEXTS[i]));
        cr_expect_str_eq(json_get_string(item, "text"), TEXTS[i]);
    }
    expect_json(read_condition(chen, " #{days>3||kind==\"sick\"} "),
                "{'match': 'any', 'comparisons': ["
                "{'field': 'days', 'operator': 'over', 'value': '3', 'type': 'number'},"
                "{'field': 'kind', 'operator': 'equal', 'value': 'sick', 'type': 'text'}]}");
}

Test(model_rules, a_formula_is_not_taken_for_comparisons) {
    static const char *const TEXTS[] = {
        "${a > 1 && b > 2 || c > 3}",
        "${a > b}",
        "${a + 1 > 2}",
        "${a == null}",
        "${a > 1e3}",
        "${a != '' && b > 1}",
        "${a > 1} and more",
        "${a == 'open}",
        "${a == -'x'}",
        "${}",
        "yes",
    };
    Client *chen = designer_named(site_open(), "chen");
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        cr_expect(json_is_null(read_condition(chen, TEXTS[i])), "%s", TEXTS[i]);
    }
}

Test(model_rules, unfinished_comparisons_are_left_out) {
    Client *chen = designer_named(site_open(), "chen");
    expect_json(
        expect_status(
            http_post(chen, "/models/conditions",
                      "{'items': [{'rule': {'match': 'all', 'comparisons': ["
                      "{'field': '', 'operator': 'equal', 'value': '', 'type': 'text'},"
                      "{'field': 'a || b', 'operator': 'equal', 'value': '1', 'type': 'number'},"
                      "{'field': 'a', 'operator': 'equal', 'value': '1 || b', 'type': 'number'},"
                      "{'field': 'n', 'operator': 'over', 'value': '2', 'type': 'number'}]}}]}"),
            200),
        "{'items': [{'text': '${n > 2}'}]}");
    expect_status(http_post(chen, "/models/conditions", "{'items': [{'rule': {'match': 'some'}}]}"),
                  400);
}

Test(model_rules, quorums_are_written_and_read_back) {
    static const struct {
        const char *rule;
        const char *text;
    } CASES[] = {
        {"{'kind': 'all', 'amount': 0, 'isVote': false}", "{'completion': '', 'pass': ''}"},
        {"{'kind': 'any', 'amount': 0, 'isVote': false}", "{'completion': '${nrOfApproved > 0}'}"},
        {"{'kind': 'majority', 'amount': 0, 'isVote': true}",
         "{'pass': '${nrOfApproved * 2 > nrOfInstances}'}"},
        {"{'kind': 'ratio', 'amount': 60, 'isVote': true}",
         "{'pass': '${nrOfApproved * 100 >= nrOfInstances * 60}'}"},
        {"{'kind': 'count', 'amount': 2, 'isVote': true}",
         "{'completion': '${nrOfApproved >= 2 || nrOfInstances - nrOfRejected < 2}'}"},
    };
    Client *chen = designer_named(site_open(), "chen");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Response response =
            http_post(chen, "/models/quorums", TEXT("{'items': [{'rule': %s}]}", CASES[i].rule));
        expect_json(expect_status(response, 200),
                    TEXT("{'items': [{'rule': %s, 'text': %s}]}", CASES[i].rule, CASES[i].text));
    }
    expect_json(
        expect_status(
            http_post(
                chen, "/models/quorums",
                "{'items': [{'text': {'completion': '${ nrOfApproved>=3 }', 'isVote': false}},"
                " {'text': {'completion': '${nrOfApproved >= n}', 'isVote': false}}]}"),
            200),
        "{'items': [{'rule': {'kind': 'count', 'amount': 3}}, {'rule': null}]}");
}
