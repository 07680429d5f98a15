#include <string.h>

#include "tests/backend/features/lists/suppliers.h"
#include "tests/support/model_sketch.h"

#define ROWS "/lists/suppliers/rows"
#define PURCHASE                                                                                             \
    "{'type': 'select', 'key': 'supplier', 'label': 'Supplier', 'list': 'suppliers'},"                       \
    " {'type': 'number', 'key': 'count'},"                                                                   \
    " {'type': 'expression', 'key': 'total', 'expression': '=count * lookup(~suppliers~, supplier).price'}," \
    " {'type': 'expression', 'key': 'year', 'expression': '=lookup(~suppliers~, supplier).since.year'}"
#define STEPS                                                                                      \
    "start(form=f) > boss(form=f rejectTo=initiator) >"                                            \
    " check(approvers=people approverValue='=lookup(\"suppliers\", supplier).buyer') > end"

static Site *open_with_purchases(void) {
    Site *site = site_open();
    suppliers_add(site);
    person(site, "wang");
    person(site, "chen");
    supplier_put(site, "S1",
                 "{'name': 'Acme', 'price': 10.10, 'since': '2020-05-01', 'buyer': 'wang'}");
    office_publish(site,
                   TEXT("%s" STEPS, process_with_form("sketch", "title='{supplier}'", PURCHASE)));
    return site;
}

Test(lists, rows_are_checked_against_their_columns_and_each_change_is_on_record) {
    Site *site = site_open();
    Client *admin = site->admin;
    expect_error(http_put(admin, ROWS "/S1", "{}"), 404, "list_not_found");
    suppliers_add(site);
    for (const char *const *values =
             PARAMS("{'price': '1'}", "{'since': '2027-02-30'}", "{'checked': 1}", "{'name': 5}");
         *values; values++) {
        expect_error(http_put(admin, ROWS "/S1", *values), 400, "field_invalid");
    }
    expect_error(http_put(admin, ROWS "/S1", "{'colour': 'red'}"), 400, "field_unknown");
    expect_error(http_put(admin, ROWS "/S1", "{'buyer': 'nobody'}"), 422, "user_unknown");
    expect_error(http_put(admin, ROWS "/%20S1", "{}"), 400, "field_invalid");
    expect_error(http_put(person(site, "li"), ROWS "/S1", "{}"), 403, "role_required");
    supplier_put(site, "S1", "{'name': '华为', 'price': 0.10, 'checked': false}");
    expect_json(supplier_put(site, "a%2Fb,c", "{'price': 2}"),
                "{'key': 'a/b,c', 'label': 'a/b,c'}");
    expect_text(json_print(test_arena(), json_get(fetched(admin, ROWS "/S1"), "values")),
                "{\"name\":\"华为\",\"price\":0.10,\"checked\":false}");
    expect_text(listed(admin, ROWS "?q=%E5%8D%8E", "key"), "S1");
    expect_text(listed(admin, ROWS "?q=price", "key"), "");
    supplier_put(site, "S1", "{'name': '华为', 'price': 3}");
    expect_status(http_delete(admin, ROWS "/S1"), 204);
    expect_error(http_get(admin, ROWS "/S1"), 404, "list_row_not_found");
    expect_json(fetched(admin, "/lists"), "{'items': [{'id': 'suppliers', 'rowCount': 1}]}");
    expect_status(http_delete(admin, "/lists/suppliers"), 204);
    expect_json(fetched(admin, "/audit-log?subject=suppliers"),
                "{'items': [{'action': 'list.deleted'}, {'action': 'list.row-deleted'},"
                " {'details': {'key': 'S1', 'values': {'price': {'from': 0.1, 'to': 3}}}},"
                " {'action': 'list.row-created'}, {}, {'action': 'list.created'}]}");
    suppliers_add(site);
    expect_text(listed(admin, ROWS, "key"), "");
}

Test(lists, new_columns_must_fit_the_rows) {
    Site *site = site_open();
    const char *path = "/lists/codes";
    const char *list = "{'name': 'Codes', 'columns': [%s]}";
    expect_error(
        http_put(
            site->admin, path,
            TEXT(list, "{'id': 'a', 'type': 'text'}, {'id': 'b', 'name': 'a', 'type': 'text'}")),
        422, "list_column_repeated");
    expect_status(
        http_put(
            site->admin, path,
            TEXT(
                list,
                "{'id': 'id', 'type': 'text'}, {'id': 'key', 'type': 'text'}, {'id': 'c', 'type': 'text'}")),
        200);
    g_autofree char *one = g_strnfill(1000, '_');
    GString *wide = g_string_append(arena_string_buffer(test_arena()), one);
    g_string_replace(wide, "_", "字", 0);
    expect_error(
        http_put(site->admin, "/lists/codes/rows/k",
                 TEXT("{'id': '%s', 'key': '%s', 'c': '%s'}", wide->str, wide->str, wide->str)),
        413, "list_row_too_large");
    expect_status(http_put(site->admin, "/lists/codes/rows/k", "{'id': 'one', 'key': 'two'}"), 200);
    expect_json(
        expect_error(http_put(site->admin, path, TEXT(list, "{'id': 'key', 'type': 'number'}")),
                     400, "field_invalid"),
        "{'error': {'params': {'key': 'k'}}}");
    expect_json(fetched(site->admin, "/lists/codes/rows/k"), "{'label': 'one'}");
    expect_status(http_put(site->admin, path, TEXT(list, "{'id': 'key', 'type': 'text'}")), 200);
    expect_text(json_print(test_arena(), fetched(site->admin, "/lists/codes/rows/k")),
                "{\"key\":\"k\",\"label\":\"two\",\"values\":{\"key\":\"two\"}}");
}

Test(lists, a_request_keeps_the_row_that_it_read) {
    Site *site = open_with_purchases();
    Client *li = person(site, "li");
    expect_error(start_with(li, "sketch", "{'supplier': 'S2', 'count': 1}"), 422, "field_invalid");
    Json *request = starts(site, "'variables': {'supplier': 'S1', 'count': 3}");
    expect_json(request, "{'name': 'Acme', 'variables': {'total': 30.3, 'year': 2020}}");
    expect_json(
        fetched(site->admin, at_instance(request, "/audit")),
        "{'items': [{'details': {'read': [{'kind': 'row', 'source': 'suppliers', 'key': 'S1',"
        " 'value': {'values': {'price': 10.1, 'checked': null}}}]}}]}");
    cr_assert_null(strstr(http_get(li, at_instance(request, "/audit")).body, "wang"));

    supplier_put(site, "S1", "{'name': 'Acme Ltd', 'price': 99, 'buyer': 'chen'}");
    expect_json(fetched(person(site, "boss"), "/tasks?summary=true"),
                "{'items': [{'summary': [{'value': 'Acme'}, {}, {}]}]}");
    expect_status(http_delete(site->admin, "/lists/suppliers"), 204);
    request = does(site, request, "boss", "approve", "{'variables': {'count': 2}}");
    expect_json(request,
                "{'name': 'Acme', 'variables': {'total': 20.2}, 'tasks': [{'assignee': 'wang'}]}");
    expect_json(fetched(site->admin, "/processes/sketch/records"),
                "{'items': [{'labels': {'supplier': {'S1': 'Acme'}}}]}");
    cr_assert_not_null(strstr(http_get(li, at_instance(request, "/page")).body,
                              "\"options\":[{\"value\":\"S1\",\"label\":\"Acme\"}]"));
}

Test(lists, a_request_that_is_submitted_again_reads_its_rows_anew) {
    Site *site = open_with_purchases();
    Json *request = starts(site, "'variables': {'supplier': 'S1', 'count': 3}");
    supplier_put(site, "S1", "{'name': 'Acme Ltd', 'price': 99, 'buyer': 'chen'}");
    request = does(site, request, "boss", "reject", "{'comment': 'The price was wrong'}");
    expect_json(request, "{'variables': {'total': 30.3}}");
    request = does(site, request, "li", "approve", NULL);
    expect_json(request, "{'name': 'Acme Ltd', 'variables': {'total': 297}}");

    expect_status(http_delete(site->admin, ROWS "/S1"), 204);
    request = does(site, request, "boss", "reject", "{'comment': 'Once more'}");
    request = does(site, does(site, request, "li", "approve", NULL), "boss", "approve", NULL);
    expect_json(request, "{'variables': {'total': 297}, 'tasks': [{'assignee': 'chen'}]}");
}

Test(lists, people_search_only_the_labels_of_a_list_that_a_form_offers) {
    Site *site = open_with_purchases();
    Client *li = person(site, "li");
    supplier_put(site, "S2", "{'name': 'Bolt'}");
    expect_text(http_get(li, "/lists/suppliers/options?q=ACM").body,
                "{\"items\":[{\"key\":\"S1\",\"label\":\"Acme\"}],\"next\":null}");
    expect_text(listed(li, "/lists/suppliers/options?q=wang", "key"), "");
    expect_error(http_get(li, ROWS), 403, "role_required");
    expect_status(http_put(site->admin, "/lists/pay", "{'name': 'Pay', 'columns': []}"), 200);
    expect_error(http_get(li, "/lists/pay/options"), 404, "list_not_found");

    Site *other = site_open();
    const char *xml =
        sketch_to_xml(test_arena(), TEXT("%s" STEPS, process_with_form("sketch", "", PURCHASE)));
    cr_assert_not_null(strstr(json_print(test_arena(), site_publish(other, "import", xml)),
                              "\"name\":{\"kind\":\"list\",\"id\":\"suppliers\""));
    expect_error(start_with(other->admin, "sketch", "{'supplier': 'S1'}"), 422, "field_invalid");
}

Test(lists, a_search_finds_a_request_by_the_label_of_its_row) {
    Site *site = open_with_purchases();
    Json *request = starts(site, "'name': 'Paper', 'variables': {'supplier': 'S1', 'count': 3}");
    expect_text(listed(person(site, "li"), "/instances?q=acme", "id"), text_at(request, "id"));
}

Test(lists, a_request_may_read_only_so_many_rows) {
    Site *site = office_open(
        TEXT("%sstart(form=f) > boss > end",
             process_with_form("sketch", "",
                               "{'type': 'expression', 'key': 'all', 'expression':"
                               " '=count(for n in 0..5000 return lookup(~none~, n))'}")));
    expect_error(start_with(person(site, "li"), "sketch", "{}"), 422, "too_many_lookups");
}

Test(lists, a_link_leads_only_to_an_approved_request_of_the_applicant) {
    Site *site = office_open("process sketch(name=Trip number='T-{00}')\nstart > boss > end");
    office_publish(
        site, TEXT("%sstart(form=f) > boss > end",
                   process_with_form(
                       "expense", "",
                       "{'type': 'select', 'key': 'trip', 'request': 'sketch', 'unique': true}")));
    Client *li = person(site, "li");
    const char *approved = text_at(does(site, starts(site, ""), "boss", "approve", NULL), "id");
    const char *refused =
        text_at(does(site, starts(site, ""), "boss", "refuse", "{'comment': 'No'}"), "id");
    for (const char *const *id =
             PARAMS(refused, text_at(starts(site, ""), "id"), TEXT("0%s", approved), "x");
         *id; id++) {
        expect_error(start_with(li, "expense", TEXT("{'trip': '%s'}", *id)), 422, "field_invalid");
    }
    const char *linked = TEXT("{'trip': '%s'}", approved);
    Client *zhao = person(site, "zhao");
    expect_error(start_with(zhao, "expense", linked), 422, "field_invalid");
    Response form =
        http_post(zhao, "/processes/expense/compute", TEXT("{'variables': %s}", linked));
    expect_status(form, 200);
    cr_assert_null(strstr(form.body, "T-01"));
    Json *expense = expect_status(start_with(li, "expense", linked), 201);
    cr_assert_not_null(
        strstr(http_get(person(site, "boss"), at_instance(expense, "/page")).body, "Trip · T-01"));
    expect_error(start_with(li, "expense", linked), 409, "value_in_use");
}
