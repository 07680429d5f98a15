/* The files in a form's fields. */
#include <string.h>

#include "tests/backend/features/requests/office.h"

#define FORM                                                                                       \
    "process sketch(extension=`<bf:form id=\"f\">{\"type\": \"default\", \"components\": ["        \
    "{\"type\": \"filepicker\", \"key\": \"offer\", \"label\": \"Offer\","                         \
    " \"validate\": {\"required\": true}}, {\"type\": \"textfield\", \"key\": \"note\"},"          \
    "{\"type\": \"dynamiclist\", \"path\": \"lines\", \"components\": ["                           \
    "{\"type\": \"filepicker\", \"key\": \"invoice\", \"label\": \"Invoice\"}]}]}</bf:form>`)\n"
#define MODEL                                                                                      \
    FORM "start(form=f) > manager(form=f hidden=offer writes=lines)"                               \
         " > finance(form=f writes=none) > end"

static Json *uploads(Client *client, const char *name, const char *bytes) {
    return expect_status(
        http_send(client, "POST", TEXT("/files?name=%s", name), "text/html", bytes, strlen(bytes)),
        201);
}

static const char *offer(const Json *file) {
    return TEXT("'variables': {'offer': [%s]}", json_print(test_arena(), file));
}

static Response tries_to_start(Client *client, const char *variables) {
    return http_post(client, "/instances", TEXT("{'key': 'sketch', %s}", variables));
}

static Response download(Client *client, const Json *file) {
    return http_get(client, TEXT("/files/%s", text_at(file, "id")));
}

static void expect_bytes(Client *client, const Json *file, const char *bytes) {
    Response response = download(client, file);
    cr_assert_eq(response.status, 200, "%s", response.body);
    expect_text(response.body, bytes);
}

Test(files, an_upload_is_its_owners_until_one_request_takes_it) {
    Site *site = office_open(MODEL);
    Client *li = person(site, "li");
    Json *file = uploads(li, "offer.html", "<script>1</script>");
    expect_bytes(li, file, "<script>1</script>");
    expect_error(download(person(site, "other"), file), 404, "file_not_found");
    expect_error(download(site->admin, file), 404, "file_not_found");
    expect_error(tries_to_start(person(site, "other"), offer(file)), 422, "file_unknown");
    expect_error(tries_to_start(li, "'variables': {'offer': []}"), 422, "field_invalid");
    Json *renamed = json_copy(test_arena(), file);
    json_set(test_arena(), renamed, "name", json_new_string(test_arena(), "other.pdf"));
    expect_error(tries_to_start(li, offer(renamed)), 422, "file_unknown");

    Json *request = starts(site, offer(file));
    expect_error(tries_to_start(li, offer(file)), 422, "file_unknown");
    expect_bytes(site->admin, file, "<script>1</script>");
    expect_error(download(person(site, "other"), file), 404, "file_not_found");
    expect_error(download(site_open()->admin, file), 404, "file_not_found");
    expect_text(listed(li, at_instance(request, "/attachments"), "name"), "");
}

Test(files, of_two_starts_at_once_one_gets_the_file) {
    Site *site = office_open(MODEL);
    Client *li = person(site, "li");
    const char *body = TEXT("{'key': 'sketch', %s}", offer(uploads(li, "a", "a")));
    Posting calls[6];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        calls[i] = (Posting){.client = li, .path = "/instances", .body = body};
    }
    send_together(calls, G_N_ELEMENTS(calls));
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 201), 1);
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 422), 5);
}

Test(files, a_hidden_fields_file_is_neither_listed_nor_fetched) {
    Site *site = office_open(MODEL);
    Json *secret = uploads(person(site, "li"), "secret.txt", "secret");
    Json *request = starts(site, offer(secret));
    Client *manager = person(site, "manager");
    const char *id = text_at(secret, "id");
    for (const char *const *path = PARAMS("", "/audit", "/attachments", "/page"); *path; path++) {
        Response answer = http_get(manager, at_instance(request, *path));
        cr_assert(answer.status == 200 && !strstr(answer.body, id), "%s", answer.body);
    }
    expect_error(download(manager, secret), 404, "file_not_found");
    expect_status(http_get(manager, at_instance(request, TEXT("/attachments/%s", id))), 404);
    const char *guess = TEXT("{'variables': {'lines': [{'invoice': [{'id': '%s'}]}]}}", id);
    expect_status(http_post(manager, at_task(request, "manager", "/approve"), guess), 422);

    Json *invoice = uploads(manager, "invoice.txt", "invoice");
    does(site, request, "manager", "approve",
         TEXT("{'variables': {'lines': [{'invoice': [%s]}]}}", json_print(test_arena(), invoice)));
    expect_bytes(person(site, "finance"), secret, "secret");
    expect_bytes(person(site, "li"), invoice, "invoice");
    expect_error(download(manager, secret), 404, "file_not_found");
}

Test(files, a_hidden_columns_file_is_not_fetched_and_survives_an_edit_of_its_line) {
    Site *site = office_open(FORM "start(form=f) > manager(form=f hidden=lines.invoice)"
                                  " > finance(form=f writes=none) > end");
    Client *li = person(site, "li");
    Json *shown = uploads(li, "a", "shown");
    Json *secret = uploads(li, "b", "secret");
    Json *request =
        starts(site, TEXT("'variables': {'offer': [%s], 'lines': [{}, {'invoice': [%s]}]}",
                          json_print(test_arena(), shown), json_print(test_arena(), secret)));
    does(site, request, "manager", "approve", "{'variables': {'lines': [{'$line': 1}]}}");
    expect_bytes(person(site, "manager"), shown, "shown");
    expect_error(download(person(site, "manager"), secret), 404, "file_not_found");
    expect_json(
        json_at(fetched(person(site, "finance"), at_instance(request, "")), "variables.lines"),
        "[{'invoice': [{'name': 'b'}]}]");
}

Test(files, a_replaced_file_stays_sealed_in_the_trail_and_is_erased_with_it) {
    Site *site = office_open(MODEL);
    Client *li = person(site, "li");
    Json *first = uploads(li, "offer.txt", "first");
    Json *request = starts(site, offer(first));
    request = does(site, request, "manager", "reject", "{'comment': 'No'}");
    Json *second = uploads(li, "offer.txt", "second");
    request = does(site, request, "li", "approve", TEXT("{%s}", offer(second)));
    request = does(site, request, "manager", "approve", NULL);
    Client *finance = person(site, "finance");
    expect_error(http_post(finance, at_task(request, "finance", "/approve"),
                           TEXT("{%s}", offer(uploads(finance, "mine.txt", "mine")))),
                 422, "variable_not_writable");
    does(site, request, "finance", "approve", NULL);
    expect_bytes(finance, first, "first");
    expect_bytes(finance, second, "second");

    const char *verification = at_instance(request, "/verification");
    expect_json(fetched(site->admin, verification), "{'intact': true}");
    site_sql(site, "UPDATE ge_content SET bytes = 'forged' WHERE id = %s", text_at(first, "id"));
    expect_json(fetched(site->admin, verification), "{'problems': [{'code': 'file_changed'}]}");
    site_sql(site, "UPDATE hi_attachment SET name = 'x' WHERE id = %s", text_at(second, "id"));
    expect_text(text_at(fetched(site->admin, verification), "problems.0.code"), "row_changed");

    expect_status(http_post(site->admin, at_instance(request, "/erase"), "{'comment': 'x'}"), 204);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ge_content WHERE id IN (%s, %s)",
                            text_at(first, "id"), text_at(second, "id")),
                 0);
}

Test(files, a_called_step_reads_only_the_files_that_are_passed_to_it) {
    Site *site = office_open(FORM "start(form=f) > call:vet(calls=vetting in=lines:lines) > end\n"
                                  "process vetting\nstart > lawyer > end");
    Client *li = person(site, "li");
    Json *kept = uploads(li, "a", "kept");
    Json *passed = uploads(li, "b", "passed");
    starts(site, TEXT("'variables': {'offer': [%s], 'lines': [{'invoice': [%s]}]}",
                      json_print(test_arena(), kept), json_print(test_arena(), passed)));
    expect_bytes(person(site, "lawyer"), passed, "passed");
    expect_error(download(person(site, "lawyer"), kept), 404, "file_not_found");
}

Test(files, only_a_pdf_is_shown_in_the_browser) {
    Site *site = office_open(MODEL);
    Client *li = person(site, "li");
    const char *const rows[][3] = {{"%PDF-1.7 <script>", "application/pdf", "inline"},
                                   {"<script>%PDF-", "application/octet-stream", "attachment"},
                                   {"<svg onload='1'/>", "application/octet-stream", "attachment"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *id = text_at(uploads(li, "a.pdf", rows[i][0]), "id");
        Response shown = http_get(li, TEXT("/files/%s?preview=true", id));
        expect_text(shown.body, rows[i][0]);
        expect_text(response_header(shown, "Content-Type"), rows[i][1]);
        cr_assert(g_str_has_prefix(response_header(shown, "Content-Disposition"), rows[i][2]));
        expect_text(response_header(shown, "X-Content-Type-Options"), "nosniff");
        cr_assert(strstr(response_header(shown, "Content-Security-Policy"), "default-src 'none'"));
    }
}

Test(files, loose_files_have_a_limit) {
    Site *site = office_open(MODEL);
    Client *li = person(site, "li");
    site_sql(site, "UPDATE ru_loose_file SET size = 1 << 30 WHERE id = %s",
             text_at(uploads(li, "a", "a"), "id"));
    expect_error(http_send(li, "POST", "/files?name=b", NULL, "b", 1), 413,
                 "too_many_unsent_files");
    uploads(person(site, "other"), "a", "a");
}

Test(files, those_of_a_long_table_are_checked_kept_and_served_too) {
    Site *site = office_open(MODEL);
    Client *li = person(site, "li");
    g_autofree char *padding = g_strnfill(100000, 'a');
    const char *with = "'variables': {'offer': [%s], 'lines': [{'more': '%s', 'invoice': [%s]}]}";
    const char *first = json_print(test_arena(), uploads(li, "offer.txt", "offer"));
    const char *others = json_print(test_arena(), uploads(person(site, "other"), "b.txt", "b"));
    expect_error(tries_to_start(li, TEXT(with, first, padding, others)), 422, "file_unknown");
    Json *invoice = uploads(li, "invoice.txt", "invoice");
    starts(site, TEXT(with, first, padding, json_print(test_arena(), invoice)));
    expect_bytes(person(site, "manager"), invoice, "invoice");
}
