#include "tests/backend/access/strangers/company.h"

#include "tests/backend/features/requests/office.h"
#include "tests/support/model_sketch.h"

#define MODEL                                                                                      \
    "process sketch(name=" INTERNAL_MARK ")\n"                                                     \
    "start > manager > parallel:fork(rejectScope=both) > finance(candidateGroups=team), legal,"    \
    " service:ship(topic=shipping), catch:paid(message=paid), catch:alarm(signal=alarm),"          \
    " catch:late(timer=PT9H), call:review(calls=inner) > parallel:join > end\n"                    \
    "process inner\nstart > reviewer > end"

static const char *keep(List *ids, const char *id) {
    cr_assert_not_null(id);
    list_append(test_arena(), ids, id);
    return id;
}

static void add_organisation(Company *company) {
    Site *site = company->site;
    const char *named = "{'name': '" INTERNAL_MARK "'}";
    expect_status(http_put(site->admin, "/groups/team", named), 200);
    expect_status(http_put(site->admin, "/departments/sales", named), 200);
    person(site, "li");
    site_user(site, "li",
              "{'name': '" INTERNAL_MARK "', 'email': '" SECRET_MARK "@example.com',"
              " 'groups': ['team'], 'department': 'sales'}");
    company->known_ids =
        strings_split(test_arena(), TEXT("li team sales sketch %s", site->tenant), " ");
}

static void add_settings(Company *company) {
    Site *site = company->site;
    Client *admin = site->admin;
    List *ids = &company->secret_ids;
    site_user(site, "robot", "{'serviceAccount': true}");
    expect_status(http_put(admin, TEXT("/lists/%s", keep(ids, "pay-grades")),
                           "{'name': '" SECRET_MARK
                           "', 'columns': [{'id': 'secret', 'type': 'text'}]}"),
                  200);
    expect_status(http_put(admin, "/lists/pay-grades/rows/li", "{'secret': '" SECRET_MARK "'}"),
                  200);
    expect_status(http_put(admin, TEXT("/endpoints/%s", keep(ids, "erp-hook")),
                           TEXT("{'url': '%s/" SECRET_MARK "', 'paused': true}", site->url)),
                  200);
    const char *provider = TEXT("{'kind': 'openid', 'name': '" SECRET_MARK "', 'signsOn': false,"
                                " 'settings': {'issuer': '%s', 'clientId': '" SECRET_MARK "'}}",
                                site->url);
    keep(ids, text_at(expect_status(http_post(admin, "/providers", provider), 201), "id"));
    keep(ids, text_at(expect_status(http_post(admin, "/tokens",
                                              "{'user': 'robot', 'name': '" SECRET_MARK "'}"),
                                    201),
                      "id"));
    expect_status(http_put(admin, "/ledgers/sales", "{'name': '" INTERNAL_MARK "'}"), 200);
    expect_status(http_post(admin, "/ledgers/sales/entries",
                            "{'account': 'li', 'amount': 5, 'comment': '" SECRET_MARK "'}"),
                  201);
    expect_status(http_put(admin, "/processes/sketch/access", "{'readers': {'users': ['robot']}}"),
                  200);
    expect_status(
        http_put(admin, "/processes/sketch/views/legal", "{'query': {'q': '" SECRET_MARK "'}}"),
        204);
    const char *draft =
        sketch_to_xml(test_arena(), "process draft(name=" SECRET_MARK ")\nstart > a > end");
    keep(ids, text_at(expect_status(http_post_xml(admin, "/drafts/import", draft), 201), "id"));
    const char *replacement = "{'call': '" SECRET_MARK ".boss()', 'formula': '${boss}'}";
    keep(ids,
         text_at(expect_status(http_post(admin, "/call-replacements", replacement), 200), "id"));
    expect_status(http_post(admin, "/process-messages",
                            "{'messageName': 'paid', 'correlationKey': '" SECRET_MARK "-later'}"),
                  202);
    keep(ids, text_at(fetched(admin, "/process-messages"), "items.0.id"));
}

static Json *add_request(Company *company) {
    Site *site = company->site;
    Json *request = starts(site, "'businessKey': 'order-1', 'name': '" SECRET_MARK "',"
                                 " 'variables': {'secret': '" SECRET_MARK "'}");
    keep(&company->secret_ids, keep(&company->instance_ids, text_at(request, "id")));
    return request;
}

static void add_requests(Company *company) {
    Site *site = company->site;
    List *ids = &company->secret_ids;
    const char *comment = "{'comment': '" SECRET_MARK "'}";
    does(site, add_request(company), "manager", "refuse", comment);

    Json *request = add_request(company);
    keep(ids, text_at(request, "tasks.0.id"));
    request = does(site, request, "manager", "approve", comment);
    JSON_EACH (task, json_get(request, "tasks")) {
        keep(ids, text_at(task, "id"));
    }
    keep(ids, text_at(request, "executions.1.id"));
    const Result *waits = site_sql(site,
                                   "SELECT CONCAT(instance_id, '-', number) FROM ru_wait"
                                   " WHERE tenant = %s AND kind IN ('timer', 'worker')",
                                   site->tenant);
    list_append_all(test_arena(), ids, only_column(waits));
    const Result *called = site_sql(
        site, "SELECT api_id FROM hi_process WHERE tenant = %s AND number > 1", site->tenant);
    cr_assert_eq(called->rows.count, 1);
    keep(ids, list_first(only_column(called)));
    Response file = http_post(person(site, "li"),
                              at_instance(request, "/attachments?name=" SECRET_MARK), SECRET_MARK);
    company->part_ids =
        strings_split(test_arena(), TEXT("%s secret li", keep(ids, text_at(file.json, "id"))), " ");

    const char *definition = keep(&company->known_ids, text_at(request, "definitionId"));
    keep(&company->known_ids, strrchr(definition, ':') + 1);
    const char *id = text_at(request, "id");
    const char *task = text_at(request, "tasks.0.id");
    const char *members = TEXT(
        "{'key': 'sketch', 'processKey': 'sketch', 'processDefinitionKey': 'sketch',"
        " 'processDefinitionId': '%s', 'instanceId': '%s', 'processInstanceId': '%s',"
        " 'instances': ['%s'], 'taskId': '%s', 'tasks': ['%s'], 'tenant': '%s', 'tenantId': '%s',"
        " 'user': 'li', 'users': ['li'], 'assignee': 'legal', 'person': 'li', 'view': 'all',"
        " 'businessKey': 'order-1', 'correlationKey': 'order-1', 'messageName': 'paid',"
        " 'signalName': 'alarm', 'topic': 'shipping', 'workerId': 'w', 'lockDuration': 'PT1M',"
        " 'variables': {'secret': 1}, 'url': '%s/unused'}",
        definition, id, id, id, task, task, site->tenant, site->tenant, site->url);
    company->members = json_parse_stored(test_arena(), json_from_quotes(test_arena(), members));
}

Company *company_open(void) {
    Company *company = ARENA_NEW(test_arena(), Company);
    company->site = office_open(MODEL);
    add_organisation(company);
    add_settings(company);
    add_requests(company);
    return company;
}

static void add_rows(const Company *company, const char *table, const char *column, List values,
                     List *rows) {
    Arena *arena = test_arena();
    Sql *sql = sql_of(arena, "SELECT * FROM ");
    sql_add_text(sql, (SqlText){TEXT("%s WHERE %s IN ", table, column)});
    sql_add_strings(sql, values);
    LIST_EACH (const Row, row, site_run(company->site, sql)->rows) {
        GString *text = g_string_append(arena_string_buffer(arena), TEXT("%s:", table));
        for (size_t i = 0; i < row->count; i++) {
            g_string_append_printf(text, " %s", row->values[i] ? row->values[i] : "NULL");
        }
        list_append(arena, rows, text->str);
    }
}

List company_rows(const Company *company, bool of_requests) {
    const Result *columns = site_sql(
        company->site,
        "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = DATABASE()"
        " AND table_name RLIKE '^(re|ru|id|hi|ge)_' AND (column_name IN ('tenant', 'instance_id')"
        " OR column_name = 'id' AND table_name IN ('ru_instance', 'hi_instance', 'id_tenant'))");
    List rows = {0};
    LIST_EACH (const Row, row, columns->rows) {
        const char *table = row_text(row, "table_name");
        const char *column = row_text(row, "column_name");
        if (!string_equals(column, "tenant") && !string_equals(table, "id_tenant")) {
            add_rows(company, table, column, company->instance_ids, &rows);
        } else if (!of_requests) {
            add_rows(company, table, column, list_of_one(test_arena(), company->site->tenant),
                     &rows);
        }
    }
    return rows;
}
