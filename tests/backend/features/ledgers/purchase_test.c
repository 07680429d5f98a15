/* Where lists, ledgers, records, files, calls and changes meet. */
#include <string.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/backend/features/ledgers/leave.h"
#include "tests/backend/features/lists/suppliers.h"
#include "tests/support/model_sketch.h"

#define WHY "{'comment': 'No longer needed'}"
#define TOTALS "/processes/sketch/records/totals"
#define FIELDS                                                                                       \
    "{'type': 'number', 'key': 'days'}, {'type': 'select', 'key': 'supplier', 'list': 'suppliers'}," \
    "{'type': 'textfield', 'key': 'invoice', 'unique': true},"                                       \
    "{'type': 'filepicker', 'key': 'offer', 'multiple': true}"
#define STEPS "start(form=f) > manager(form=f) > end"

/* A process with the form of FIELDS, which draws `amount` from the applicant's account. */
static const char *drawing(const char *settings, const char *amount, const char *steps) {
    GString *sketch = g_string_append(arena_string_buffer(test_arena()),
                                      process_with_form("sketch", settings, FIELDS));
    g_string_replace(
        sketch, "</bf:form>",
        TEXT("</bf:form><bf:draw ledger='leave' account='=applicant().id' amount='=%s'/>", amount),
        1);
    return g_string_append(sketch, steps)->str;
}

static Site *open_with(Site *site, const char *sketch) {
    suppliers_add(site);
    supplier_put(site, "S1", "{'name': '华为', 'price': 2}");
    return leave_open(site, sketch);
}

static Response changes(Client *client, const Json *request, const char *variables) {
    return http_post(client, at_instance(request, "/change"),
                     TEXT("{'variables': {%s}}", variables));
}

Test(purchase, totals_count_only_what_stands_and_a_change_once) {
    Site *site = open_with(site_open(), drawing("", "days", STEPS));
    Client *li = person(site, "li");
    does(site, takes(site, "7"), "manager", "refuse", WHY);
    expect_status(http_post(li, at_instance(takes(site, "6"), "/cancel"), WHY), 200);
    takes(site, "1");
    Json *change = expect_status(changes(li, has_taken(site, "4"), "'days': 5"), 201);
    expect_json(fetched(site->admin, TOTALS "?by=month"),
                "{'count': 2, 'sums': {'days': 5}, 'groups': [{'count': 2, 'sums': {'days': 5}}]}");
    does(site, change, "manager", "approve", NULL);
    expect_json(
        fetched(site->admin, TOTALS "?by=status"),
        "{'count': 2, 'sums': {'days': 6}, 'groups': [{'value': 'cancelled'},"
        " {'value': 'completed'}, {'value': 'in-review'}, {'value': 'refused'}, {'value': 'voided'}]}");
    expect_json(fetched(site->admin, TOTALS "?status=refused"), "{'sums': {'days': 7}}");
    expect_text(balance(site), "10 1 5 4");
}

Test(purchase, a_draw_follows_the_row_that_a_new_submission_reads) {
    Site *site =
        open_with(site_open(), drawing("", "days * lookup(\"suppliers\", supplier).price", STEPS));
    Json *request = starts(site, "'variables': {'days': 3, 'supplier': 'S1'}");
    supplier_put(site, "S1", "{'name': '华为', 'price': 3}");
    request = does(site, request, "manager", "reject", "{'comment': 'The price has risen'}");
    expect_text(balance(site), "10 6 0 4");
    does(site, request, "li", "approve", NULL);
    expect_text(balance(site), "10 9 0 1");
}

Test(purchase, each_call_of_a_change_names_the_original) {
    Site *site = open_with(
        site_open(),
        drawing(
            "", "days",
            "start(form=f) > manager > service:pay(endpoint=erp)"
            " > service:book(endpoint=erp body='={sum: days}') > service:ship(topic=ship) > end"));
    Receiver *erp = receiver_register(site, "erp", "");
    Json *request = starts(site, "'businessKey': 'CG-1', 'variables': {'days': 3}");
    const char *id = text_at(does(site, request, "manager", "approve", NULL), "id");
    const char *jobs = "//external-job-api/acquire/jobs";
    const char *claim = "{'topic': 'ship', 'workerId': 'w', 'lockDuration': 'PT5M'}";
    const Json *job = NULL;
    expect_eventually((job = json_first(http_post(site->admin, jobs, claim).json)));
    expect_status(http_post(site->admin, TEXT("%s/%s/complete", jobs, text_at(job, "id")),
                            "{'workerId': 'w'}"),
                  204);
    cr_assert_null(json_get(received(erp, 0)->json, "amends"));
    cr_assert_null(json_get(received(erp, 1)->headers, "backflow-amends"));

    Json *change = expect_status(changes(person(site, "li"), request, "'days': 4"), 201);
    does(site, change, "manager", "approve", NULL);
    expect_json(received(erp, 2)->json,
                TEXT("{'amends': {'id': '%s', 'kind': 'change', 'businessKey': 'CG-1'}}", id));
    expect_text(received(erp, 3)->body, "{\"sum\":4}");
    expect_text(text_at(received(erp, 3)->headers, "backflow-amends"), id);
    expect_eventually((job = json_first(http_post(site->admin, jobs, claim).json)));
    expect_json(cJSON_GetArrayItem(json_get(job, "variables"),
                                   (int)json_count(json_get(job, "variables")) - 1),
                TEXT("{'name': 'backflowAmends', 'value': '%s'}", id));
}

static const char *offer_of(Client *client, const char *bytes) {
    Json *file = expect_status(http_post(client, "/files?name=offer.txt", bytes), 201);
    return TEXT("'days': 1, 'offer': [%s]", json_print(test_arena(), file));
}

Test(purchase, a_change_gets_copies_of_its_originals_files_and_of_no_others) {
    Site *site = open_with(site_open(), drawing("", "days", STEPS));
    Client *li = person(site, "li");
    const char *offer = offer_of(li, "Offer");
    const char *other = offer_of(li, "Other");
    Json *request =
        does(site, starts(site, TEXT("'variables': {%s}", offer)), "manager", "approve", NULL);
    starts(site, TEXT("'variables': {%s}", other));
    expect_error(changes(li, request, other), 422, "file_unknown");

    Json *change =
        does(site, expect_status(changes(li, request, offer), 201), "manager", "approve", NULL);
    expect_status(http_post(site->admin, at_instance(request, "/erase"), WHY), 204);
    expect_text(http_get(li, TEXT("/files/%s", text_at(change, "variables.offer.0.id"))).body,
                "Offer");
    expect_json(fetched(site->admin, at_instance(change, "/verification")), "{'problems': []}");
}

Test(purchase, a_file_that_is_hidden_from_the_applicant_is_not_copied_for_them) {
    Site *site = open_with(
        site_open(), drawing("", "days", "start(form=f hidden=offer) > manager(form=f) > end"));
    const char *offer = offer_of(person(site, "manager"), "Secret");
    Json *request =
        does(site, takes(site, "1"), "manager", "approve", TEXT("{'variables': {%s}}", offer));
    expect_error(changes(person(site, "li"), request, offer), 404, "file_not_found");
    cr_assert_eq(
        site_count(site, "SELECT COUNT(*) FROM ru_loose_file WHERE sha256 = SHA2('Secret', 256)"),
        0);
}

Test(purchase, an_owner_who_may_not_start_it_gets_the_form_of_a_change) {
    Site *site = open_with(site_open(), drawing("candidateStarterUsers=li", "days", STEPS));
    Client *owner = person(site, "wang");
    const char *form =
        TEXT("/processes/sketch/start?changes=%s", text_at(has_taken(site, "1"), "id"));
    expect_status(http_get(owner, form), 404);
    expect_status(
        http_put(site->admin, "/processes/sketch/access", "{'owners': {'users': ['wang']}}"), 200);
    expect_status(http_get(owner, "/processes/sketch/start"), 403);
    expect_json(fetched(owner, form), "{'key': 'sketch'}");
}

static const char *findings_of(Site *site, const char *sketch, const char *code) {
    const Json *answer = expect_status(
        http_post_xml(site->admin, "/models/validate", sketch_to_xml(test_arena(), sketch)), 200);
    List names = {0};
    JSON_EACH (finding, json_get(answer, "findings")) {
        if (string_equals(text_at(finding, "code"), code)) {
            list_append(test_arena(), &names, text_at(finding, "params.name"));
        }
    }
    return strings_join(test_arena(), names, " ");
}

Test(purchase, columns_and_linked_processes_must_exist) {
    Site *site = open_with(site_open(), drawing("", "days", STEPS));
    const char *model = process_with_form(
        "claim", "",
        "{'type': 'select', 'key': 'a', 'request': 'sketch'}, {'type': 'select', 'key': 'b', 'request': 'claim'},"
        "{'type': 'select', 'key': 'c', 'request': 'trip'}, {'type': 'expression', 'key': 'd', 'expression':"
        " '=lookup(~suppliers~, a).price + lookup(~suppliers~, a).Price + lookup(~gone~, a).price'}");
    expect_text(findings_of(site, TEXT("%sstart(form=f) > end", model), "name-unknown"),
                "trip suppliers.Price gone");
}

Test(purchase, an_applicants_own_account_would_show_a_hidden_amount) {
    Site *site = site_open();
    expect_text(findings_of(site,
                            drawing("", "days", "start(form=f hidden=days) > a(form=f) > end"),
                            "hidden-value-shown"),
                "days");
    expect_text(findings_of(site,
                            drawing("", "days", "start(form=f) > a(form=f hidden=days) > end"),
                            "hidden-value-shown"),
                "");
}

Test(purchase, a_backup_has_the_lists_accounts_index_readers_and_unique_values) {
    Site *site = open_with(site_open_private(NULL), drawing("", "days", STEPS));
    person(site, "fang");
    expect_status(
        http_put(site->admin, "/processes/sketch/access", "{'readers': {'users': ['fang']}}"), 200);
    Json *request = starts(site, "'variables': {'days': 3, 'supplier': 'S1', 'invoice': 'INV-7'}");
    const char *folder = temporary_folder();
    expect_exit(run_on(site, PARAMS("backup", folder)), 0, "");

    Site *copy = site_open_blank();
    expect_exit(run_on(copy, PARAMS("restore", folder)), 0, "");
    site_start(copy);
    copy->admin->token = site->admin->token;
    expect_text(listed(person(copy, "li"), "/lists/suppliers/options", "label"), "华为");
    expect_text(
        listed(person(copy, "fang"), "/processes/sketch/records?where=days%3E2&q=%E5%8D%8E", "id"),
        text_at(request, "id"));
    expect_error(start_with(person(copy, "li"), "sketch", "{'invoice': 'INV-7'}"), 409,
                 "value_in_use");
    does(copy, request, "manager", "approve", NULL);
    expect_text(balance(copy), "10 0 3 7");
    expect_exit(run_on(copy, PARAMS("check")), 0, "");
}
