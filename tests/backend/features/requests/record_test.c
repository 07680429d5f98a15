/* The record through HTTP: the routes that compute a form, and what they keep hidden. */
#include "tests/backend/features/requests/office.h"

#define FORM                                                                                       \
    "{'type':'default','components':[{'type':'dynamiclist','path':'lines','components':["          \
    "{'type':'textfield','key':'item'},{'type':'number','key':'price'},"                           \
    "{'type':'number','key':'cost'},"                                                              \
    "{'type':'expression','key':'margin','expression':'=price - cost'}]},"                         \
    "{'type':'expression','key':'total','expression':'=sum(lines.price)'},"                        \
    "{'type':'expression','key':'profit','expression':'=sum(lines.margin)'},"                      \
    "{'type':'number','key':'offer','validate':{'max':'=profit'}},"                                \
    "{'type':'textfield','key':'why','conditional':{'hide':'=total < 100'},"                       \
    "'validate':{'required':true}}]}"
#define SECRET ".7319"

static Site *open_shop(void) {
    return office_open(
        TEXT("process sketch(extension=`<bf:form id='f'><![CDATA[%s]]></bf:form>`)\n"
             "start(form=f) > boss(form=f hidden=lines.cost) > last(form=f writes=none) > end",
             json_from_quotes(test_arena(), FORM)));
}

static void expect_no_secret(Response response) {
    cr_assert(response.status == 200 && !strstr(response.body, SECRET) &&
                  !strstr(response.body, "\"margin\":"),
              "%s: %s", response.request, response.body);
}

Test(record, the_start_form_and_a_draft_are_computed_as_the_person_types) {
    Site *site = open_shop();
    Client *li = person(site, "li");
    const char *typed =
        "'variables': {'lines': [{'price': 0.1, 'cost': 0}, {'price': 0.2, 'cost': 0}]}";
    const char *answer = "{'values': {'total': 0.3}, 'errors': [],"
                         " 'states': {'why': {'hidden': true}, 'offer': {'max': 0.3}}}";
    expect_json(expect_status(http_post(li, "/processes/sketch/compute", TEXT("{%s}", typed)), 200),
                answer);
    expect_json(expect_status(http_post(li, "/processes/sketch/compute",
                                        "{'variables': {'lines': [{'price': 100}]}}"),
                              200),
                "{'errors': [{'at': 'why', 'code': 'field_invalid'}]}");
    const char *draft = TEXT("{'form': " FORM ", %s}", typed);
    expect_json(expect_status(http_post(site->admin, "/forms/compute", draft), 200), answer);
    expect_status(http_post(li, "/forms/compute", draft), 403);
    expect_error(http_post(site->admin, "/forms/compute", "{'form': {}}"), 422, "form_invalid");
    expect_json(starts(site, typed), "{'variables': {'total': 0.3}}");
}

static void check_hidden_column(const char *item) {
    Site *site = open_shop();
    Client *boss = person(site, "boss");
    Json *request = starts(
        site,
        TEXT("'variables': {'lines': [{'item': '%s', 'price': 9, 'cost': -8" SECRET "00}]}", item));
    Json *task = fetched(boss, at_task(request, "boss", ""));
    expect_json(task, "{'variables': {'total': 9}, 'states': {'why': {'hidden': true}}}");
    const char *seen = text_at(task, "dataVersion");
    expect_status(
        http_patch(site->admin, at_instance(request, "/variables"),
                   TEXT("{'lines': [{'item': '%s', 'price': 9, 'cost': -8" SECRET "50}]}", item)),
        200);
    expect_text(listed(boss, "/tasks", "dataVersion"), seen);

    expect_no_secret(http_get(boss, at_task(request, "boss", "")));
    for (const char *const *rest = PARAMS("", "/page", "/audit", "/rounds", "/progress"); *rest;
         rest++) {
        expect_no_secret(http_get(boss, at_instance(request, *rest)));
    }
    const char *typed = "'variables': {'offer': 999999, 'lines': [{'$line': 0, 'price': 10}]}";
    Response computed = http_post(boss, at_task(request, "boss", "/compute"), TEXT("{%s}", typed));
    expect_no_secret(computed);
    expect_json(computed.json, "{'values': {'total': 10}, 'errors': []}");
    expect_no_secret(http_post(boss, at_task(request, "boss", "/preview"), TEXT("{%s}", typed)));
    expect_error(http_post(person(site, "li"), at_task(request, "boss", "/compute"), "{}"), 403,
                 "not_your_task");
    Response refusal = http_post(boss, at_task(request, "boss", "/approve"), TEXT("{%s}", typed));
    cr_assert(refusal.status == 422 && !strstr(refusal.body, SECRET), "%s", refusal.body);

    expect_no_secret(http_post(
        boss, at_task(request, "boss", "/approve"),
        TEXT("{'dataVersion': '%s', 'variables': {'lines': [{'$line': 0, 'price': 10}]}}", seen)));
    expect_no_secret(http_get(boss, at_task(request, "boss", "")));
    expect_json(fetched(site->admin, at_instance(request, "")),
                "{'variables': {'total': 10, 'profit': 18" SECRET "50, 'lines': [{'cost': -8" SECRET
                "50}]}}");
}

Test(record, a_hidden_column_and_what_is_made_from_it_reach_no_answer) {
    check_hidden_column("pen");
}

Test(record, nor_do_they_from_a_large_list) {
    g_autofree char *item = g_strnfill(2000, 'a');
    check_hidden_column(item);
}

Test(record, a_recomputed_total_is_changed_data) {
    Site *site = open_shop();
    Json *request = starts(site, "'variables': {'lines': [{'price': 9, 'cost': 1}]}");
    Client *boss = person(site, "boss");
    const char *seen = text_at(fetched(boss, at_task(request, "boss", "")), "dataVersion");
    expect_status(http_patch(site->admin, at_instance(request, "/variables"),
                             "{'lines': [{'price': 90, 'cost': 1}]}"),
                  200);
    expect_json(
        expect_error(http_post(boss, at_task(request, "boss", "/approve"),
                               TEXT("{'dataVersion': '%s'}", seen)),
                     409, "data_changed"),
        "{'error': {'params': {'changes': [{'name': 'total', 'from': 9, 'to': 90}, {'name': 'lines'}]}}}");
}

Test(record, an_approval_is_not_marked_for_a_change_in_a_column_that_it_did_not_see) {
    Site *site = open_shop();
    Json *request = starts(site, "'variables': {'lines': [{'price': 9, 'cost': 1}]}");
    does(site, request, "boss", "approve", NULL);
    const char *const ROWS[][2] = {
        {"{'lines': [{'price': 9, 'cost': 2}]}", "[]"},
        {"{'lines': [{'price': 9, 'cost': 2, 'item': 'a'}]}", "[\"lines\"]"}};
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        expect_status(http_patch(site->admin, at_instance(request, "/variables"), ROWS[row][0]),
                      200);
        const Json *rounds = fetched(site->admin, at_instance(request, "/rounds"));
        expect_text(json_print(test_arena(), json_at(rounds, "items.0.opinions.0.changedSince")),
                    ROWS[row][1]);
    }
}

Test(record, flowables_routes_compute_and_check_too) {
    Site *site = open_shop();
    const char *start =
        "{'processDefinitionKey': 'sketch', 'variables': [{'name': 'total', 'value': 500},"
        " {'name': 'lines', 'type': 'json', 'value': [{'price': %s}, {'price': 20000}]}]}";
    const char *path = "//flowable-rest/service/runtime/process-instances";
    Json *request = expect_status(http_post(site->admin, path, TEXT(start, "30000")), 201);
    expect_json(fetched(site->admin, at_instance(request, "")), "{'variables': {'total': 50000}}");
    expect_status(http_post(site->admin, path, TEXT(start, "'much'")), 400);
}
