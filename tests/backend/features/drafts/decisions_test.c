#include "tests/backend/features/drafts/studio.h"
#include "tests/support/model_sketch.h"
#include "tests/support/table_sketch.h"

#define FILE_OF(content)                                                                           \
    "<?xml version=`1.0` encoding=`GBK`?>"                                                         \
    "<definitions xmlns=`https://www.omg.org/spec/DMN/20191111/MODEL/`>" content "</definitions>"
#define DECISION(name, text)                                                                       \
    "<decision name=`" name "`><literalExpression><text>" text                                     \
    "</text></literalExpression></decision>"

Test(decisions, a_designer_tries_every_decision_of_a_file) {
    Site *site = site_open();
    const char *body = "{'xml': '" FILE_OF(
        "<inputData name=`day`><variable typeRef=`date`/></inputData>" DECISION(
            "金额", "price * 3 + 0.1") DECISION("since", "day - date(2026, 1, 1)")
            DECISION("broken", "1 / 0")) "', 'inputs': {'price': 199.10, 'day': '2026-01-31'}}";
    Client *chen = designer_named(site, "chen");
    const Json *answer = expect_status(http_post(chen, "/decisions/try", body), 200);
    cr_expect_str_eq(json_print(test_arena(), json_get(answer, "results")),
                     "{\"金额\":597.40,\"since\":\"P30D\",\"broken\":null}");
    expect_json(answer, "{'messages': [{'decision': 'broken', 'code': 'expression_failed'}]}");
    expect_error(http_post(chen, "/decisions/try", "{'xml': '<a>'}"), 400, "xml_invalid");
    expect_error(http_post(chen, "/decisions/try", "{'xml': '<a/>'}"), 422, "decision_invalid");
    expect_error(http_post(site_user(site, "li", "{}"), "/decisions/try", body), 403,
                 "role_required");
}

static const char *with_table(const char *table) {
    return sketch_to_xml(test_arena(),
                         TEXT("process p(extension=`%s`)\nstart > t(assignee='' decision=t) > end",
                              table_to_extension(test_arena(), "t", "", table)));
}

Test(decisions, two_versions_of_a_table_are_compared_rule_by_rule) {
    const char *body = json_print(
        test_arena(),
        params_to_json(test_arena(), PARAMS("before", with_table("n => who; < 5 => a; >= 5 => b"),
                                            "after", with_table("n => who; < 5 => a; >= 5 => c"))));
    const Json *answer = expect_status(http_send(site_open()->admin, "POST", "/models/compare",
                                                 "application/json", body, strlen(body)),
                                       200);
    expect_json(answer, "{'changes': [{'elementId': 'decision:t', 'change': 'changed', 'settings':"
                        " [{'name': 'rule:2', 'before': '>= 5 → b', 'after': '>= 5 → c'}]}]}");
}
