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
        "=amount >= 12345678901234567890.10",
        "=a = 1 and b != -2.5 and c > 3 and d < 4 and e <= 5",
        "=行程.城市 = \"Bob's \\\"\\\\ and\\n\" or list contains(tags, \"x\") or urgent = true",
        "=list contains(applicant().departments, \"sales\") and applicant().id != \"li\"",
        "=list contains(applicant().groups, \"board\") != true",
        "=day > date(\"2027-12-31\") and at <= date and time(\"2027-12-31T09:00:00+08:00\")",
        "=opens >= time(\"09:00:00\") and end >= start and contains(note, \"urgent\")",
        "=(note = null or note = \"\")",
        "=(tags = null or count(tags) = 0) and amount = null and urgent != true",
        "=(tags != null and count(tags) > 0) or (note != null and note != \"\") or day != null",
        "=this.kind = \"sick\" and leave.days > 2",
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

Test(model_rules, comparisons_from_juel_are_written_in_feel) {
    Client *chen = designer_named(site_open(), "chen");
    const Json *rule = read_condition(chen, "${a == 'Bob\\'s' || vars:contains(tags, 'x') || !b}");
    cr_expect(json_is_null(rule));
    rule = read_condition(chen, "${a == 'Bob\\'s' || vars:contains(tags, 'x') || b == false}");
    cr_expect_str_eq(json_get_string(complete(chen, "/models/conditions", "rule", rule), "text"),
                     "=a = \"Bob's\" or list contains(tags, \"x\") or b != true");
    expect_json(read_condition(chen, "= (day>date( \"2027-01-02\" )) and (n<-1)"),
                "{'match': 'all', 'comparisons': ["
                "{'field': 'day', 'operator': 'over', 'value': '2027-01-02', 'type': 'date'},"
                "{'field': 'n', 'operator': 'under', 'value': '-1', 'type': 'number'}]}");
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
        "=a > 1 and b > 2 or c > 3",
        "=a + 1 > 2",
        "=1 < a",
        "=a > 1e3",
        "=a = \"\"",
        "=a in (1, 2)",
        "=contains(match: a, string: \"b\")",
        "=if a > 1 then true else false",
        "=a >",
        "=",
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
                      "{'field': 'a', 'operator': 'equal', 'value': 'b or c', 'type': 'field'},"
                      "{'field': 'a', 'operator': 'equal', 'value': '12/31', 'type': 'date'},"
                      "{'field': 'n', 'operator': 'over', 'value': '2', 'type': 'number'}]}}]}"),
            200),
        "{'items': [{'text': '=n > 2'}]}");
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
