/* Flowable's and Camunda 7's decision tasks, deployed with their tables. */
#include "tests/flowable/adopt_script.h"
#include "tests/support/model_sketch.h"
#include "tests/support/table_sketch.h"

#define FIELD(name, value)                                                                         \
    "<flowable:field name='" name "'><flowable:string>" value "</flowable:string></flowable:field>"
#define FLOWABLES(more)                                                                            \
    "service:rate(flowable:type=dmn extension=`" FIELD("decisionTableReferenceKey", "risk") more   \
        "`)"
#define CAMUNDAS(mapper)                                                                           \
    "businessRuleTask:rate(camunda:decisionRef=risk camunda:resultVariable=r " mapper ")"

static Client *deploy(Site *site, const char *task, const char *policy, const char *table) {
    Arena *arena = test_arena();
    Client *client = rest_client(site);
    const char *decision = table_to_decision(arena, "risk", TEXT("hitPolicy='%s'", policy), table);
    GString *typed = g_string_append(arena_string_buffer(arena), decision);
    g_string_replace(typed, "<inputExpression><text>day<",
                     "<inputExpression typeRef='date'><text>day<", 0);
    const GString *archive = zip_of(PARAMS(
        "rules/risk.dmn", TEXT("<?xml version='1.0'?>%s", decisions_to_file(arena, typed->str)),
        "order.bpmn", sketch_to_xml(arena, TEXT("process order\nstart > %s > check > end", task))));
    expect_status(rest_upload(client, "", "all.bar", archive->str, archive->len), 201);
    return client;
}

static Response start(Site *site, const char *variables) {
    return http_post(site->admin, "/instances",
                     TEXT("{'key': 'order', 'variables': %s}", variables));
}

static void expect_sets(Site *site, const char *variables, const char *name, const char *value) {
    const char *id = text_at(expect_status(start(site, variables), 201), "id");
    const Json *request = expect_status(http_get(site->admin, TEXT("/instances/%s", id)), 200);
    cr_assert_str_eq(json_print(test_arena(), json_get(json_get(request, "variables"), name)),
                     value);
}

#define FLOWABLE_TABLE                                                                             \
    "amount | amount | kind => level;"                                                             \
    ">= 0 | < 100 | == 'travel' => 'low';"                                                         \
    "- | - | .startsWith(\"it\") => ${amount * 2};"                                                \
    "!= 7 | - | ${collection:allOf('\"gift\", \"meal\"', kind)} => \"high\";"                      \
    "> limit | - | ${collection:noneOf('gift,meal', kind)} => kind"

Test(decisions, flowables_table_sets_a_variable_for_each_output) {
    Site *site = site_open();
    deploy(site, FLOWABLES(""), "FIRST", FLOWABLE_TABLE);
    expect_sets(site, "{'amount': 99, 'kind': 'travel'}", "level", "\"low\"");
    expect_sets(site, "{'amount': 4, 'kind': 'it-kit'}", "level", "8");
    expect_sets(site, "{'amount': 4, 'kind': 'meal'}", "level", "\"high\"");
    expect_sets(site, "{'amount': 4, 'kind': 'car', 'limit': 3}", "level", "\"car\"");
    expect_sets(site, "{'amount': 7, 'kind': 'meal', 'limit': 3, 'level': 1}", "level", "1");
}

Test(decisions, flowables_lists_dates_and_its_error_on_no_hit) {
    Site *site = site_open();
    deploy(site, FLOWABLES(FIELD("decisionTaskThrowErrorOnNoHits", "true")), "COLLECT",
           "tags => v; ${collection:anyOf(tags, '\"a\", \"b\"')} => 1;"
           "${collection:allOf(tags, '\"a\", \"b\"')} => date:toDate('2026-01-31')");
    expect_sets(site, "{'tags': ['b', 'a']}", "risk", "[{\"v\":1},{\"v\":\"2026-01-31\"}]");
    expect_sets(site, "{'tags': ['b']}", "risk", "[{\"v\":1}]");
    expect_error(start(site, "{'tags': ['c']}"), 422, "decision_no_rule");
}

Test(decisions, camundas_result_takes_the_shape_that_its_task_asks_for) {
    const char *const rows[][3] = {
        {CAMUNDAS("camunda:mapDecisionResult=singleEntry"), "\"sales\"", "null"},
        {CAMUNDAS("camunda:mapDecisionResult=singleResult"), "{\"group\":\"sales\"}", "null"},
        {CAMUNDAS("camunda:mapDecisionResult=collectEntries"), "[\"sales\"]", "[]"},
        {CAMUNDAS(""), "[{\"group\":\"sales\"}]", "[]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Site *site = site_open();
        deploy(site, rows[i][0], "UNIQUE", "amount => group; cellInput > 5 => 'sales'");
        expect_sets(site, "{'amount': 6}", "r", rows[i][1]);
        expect_sets(site, "{'amount': 5}", "r", rows[i][2]);
    }
}

Test(decisions, a_table_comes_along_when_its_model_is_adopted) {
    Site *source = site_open();
    Move move = {deploy(source, FLOWABLES(""), "FIRST", FLOWABLE_TABLE), source->tenant,
                 site_open()};
    cr_assert_eq(move_run(&move, NULL).status, 0);
    expect_sets(move.target, "{'amount': 99, 'kind': 'travel'}", "level", "\"low\"");
}

Test(decisions, flowables_days_are_counted_from_today_or_a_variable) {
    Site *site = site_open();
    deploy(
        site, FLOWABLES(""), "FIRST",
        "day => due; < fn_subtractDate(fn_now(),1,0,0) => date:addDate(day, 0, 1, 2); - => date:toDate('2000-01-01')");
    expect_sets(site, "{'day': '2020-01-31'}", "due", "\"2020-03-02\"");
    expect_sets(site, "{'day': '2999-01-31'}", "due", "\"2000-01-01\"");
}

Test(decisions, in_camunda_8_the_table_gives_the_result_its_shape) {
    const char *const rows[][3] = {
        {"UNIQUE", "amount => group; > 5 => 'sales'", "\"sales\""},
        {"COLLECT", "amount => a | b; > 5 => 1 | 2", "[{\"a\":1,\"b\":2}]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Site *site = site_open();
        deploy(
            site,
            "businessRuleTask:rate(extension=`<z:calledDecision decisionId='risk' resultVariable='r'"
            " xmlns:z='http://camunda.org/schema/zeebe/1.0'/>`)",
            rows[i][0], rows[i][1]);
        expect_sets(site, "{'amount': 6}", "r", rows[i][2]);
    }
}
