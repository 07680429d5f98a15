/* What large requests cost, and what happens when the memory budget is spent. */
#include <string.h>

#include "tests/backend/http/capped.h"
#include "tests/flowable/rest.h"
#include "tests/support/model_sketch.h"

enum {
    ZEROS_IN_A_MEBIBYTE = 524000
};

static Site *site_with_memory(const char *mebibytes) {
    return site_open_capped_with(site_open_private,
                                 PARAMS("--threads", "32", "--memory", mebibytes));
}

/* `format` has each number from 1 to `count` once. */
static const char *numbered(const char *format, size_t count, const char *separator) {
    GString *text = arena_string_buffer(test_arena());
    for (size_t i = 1; i <= count; i++) {
        g_string_append(text, i > 1 ? separator : "");
        g_string_append_printf(text, format, i);
    }
    return text->str;
}

/* The costliest JSON for its length. */
static const char *zeros_after(int first) {
    return TEXT("[%d,%s]", first, numbered("0", ZEROS_IN_A_MEBIBYTE, ","));
}

static const char *lines(size_t count, int first_cost) {
    return TEXT("[{'cost': %d},%s]", first_cost,
                numbered("{'sku': 'item-%zu', 'cost': 12.5, 'note': 'As agreed'}", count - 1, ","));
}

/* The harness parses each answer and keeps it, which for these would take gigabytes. */
static Response unparsed(Client *client, const char *method, const char *path, const char *body) {
    Client *own = client_with(client, NULL);
    Arena *lasting = own->arena;
    own->arena = arena_new();
    const char *sent = body ? json_from_quotes(own->arena, body) : NULL;
    Response whole =
        http_send(own, method, path, "application/json", sent, sent ? strlen(sent) : 0);
    Response response = {.status = whole.status, .length = whole.length, .request = path};
    response.body = arena_copy_bytes(test_arena(), whole.body, MIN(whole.length, 1000));
    arena_free(own->arena);
    own->arena = lasting;
    return response;
}

static Response set(Site *site, const Json *request, const char *name, const char *value) {
    return unparsed(client_with(site->admin, "Prefer: return=minimal"), "PATCH",
                    at_instance(request, "/variables"), TEXT("{'%s': %s}", name, value));
}

static size_t length_of(Client *client, const char *path) {
    Response response = unparsed(client, "GET", path, NULL);
    expect_status(response, 200);
    return response.length;
}

Test(memory, a_mebibyte_is_parsed_once_and_read_as_text) {
    Site *site = site_with_memory("256");
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    meter_begin(site);
    expect_status(set(site, request, "a", zeros_after(1)), 200);
    expect_growth_below(site, MEBIBYTES(56));

    meter_begin(site);
    cr_assert_gt(length_of(site->admin, at_instance(request, "")), 1000000);
    cr_assert_gt(length_of(site->admin, at_instance(request, "/audit")), 1000000);
    cr_assert_gt(length_of(person(site, "manager"), at_task(request, "manager", "")), 1000000);
    expect_growth_below(site, MEBIBYTES(10));
}

Test(memory, a_request_holds_four_mebibytes_and_can_still_be_decided) {
    Site *site = site_with_memory("256");
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    const char *text = numbered("x", 1048000, "");
    for (int i = 1; i <= 4; i++) {
        expect_status(set(site, request, TEXT("v%d", i), TEXT("'%d%s'", i, text)), 200);
    }
    Response refusal = http_patch(site->admin, at_instance(request, "/variables"),
                                  TEXT("{'v5': '%.5000s'}", text));
    expect_error(refusal, 413, "data_too_large");
    cr_assert(strstr(refusal.body, "4 MiB"));
    expect_status(set(site, request, "v1", TEXT("'5%s'", text)), 200);
    for (int i = 1; i <= 4; i++) {
        expect_status(set(site, request, TEXT("note%d", i), TEXT("'%.900s'", text)), 200);
    }
    expect_json(does(site, request, "manager", "approve", NULL), "{'status': 'completed'}");
}

/* No command stores that much now, so its values are enlarged in the database. */
Test(memory, a_stored_request_of_sixteen_mebibytes_is_read_and_decided) {
    Site *site = site_with_memory("256");
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    for (int i = 1; i <= 16; i++) {
        expect_status(set(site, request, TEXT("v%d", i), lines(50, i)), 200);
    }
    site_sql(site, "UPDATE hi_value SET value = %s", zeros_after(1));
    const char *id = text_at(request, "id");
    meter_begin(site);
    cr_assert_gt(length_of(site->admin, at_instance(request, "")), 16000000);
    cr_assert_gt(length_of(person(site, "manager"), at_task(request, "manager", "")), 16000000);
    cr_assert_gt(length_of(rest_client(site),
                           TEXT("//process-api/runtime/process-instances/%s/variables", id)),
                 16000000);
    expect_status(unparsed(person(site, "manager"), "POST", at_task(request, "manager", "/approve"),
                           "{'variables': {'agreed': true}}"),
                  200);
    expect_growth_below(site, MEBIBYTES(100));
}

Test(memory, a_long_trail_of_large_changes_comes_in_short_pages) {
    Site *site = site_with_memory("64");
    office_publish(site, "start > manager > boss > end");
    Json *request =
        does(site, starts(site, "'variables': {'text': ''}"), "manager", "approve", NULL);
    const char *text = numbered("x", 1000000, "");
    for (int i = 1; i <= 24; i++) {
        expect_status(set(site, request, "text", TEXT("'%d%s'", i, text)), 200);
    }
    meter_begin(site);
    expect_json(json_at(fetched(site->admin, at_instance(request, "/rounds")), "items.0.opinions"),
                "[{'changedSince': ['text']}]");
    size_t count = 0;
    for (const char *after = "0"; after;) {
        Json *page = fetched(site->admin, at_instance(request, TEXT("/audit?after=%s", after)));
        count += json_count(json_get(page, "items"));
        after = text_at(page, "next");
    }
    cr_assert_eq(count, 26);
    expect_growth_below(site, MEBIBYTES(48));
}

Test(memory, rounds_of_many_signers_do_not_repeat_a_changed_table) {
    Site *site = site_with_memory("64");
    office_publish(site, "start > sign(each=signers onReject=group) > boss > end");
    const char *people = TEXT("Id,Name\n%s", numbered("s%zu,Signer", 300, "\n"));
    expect_status(http_post_xml(site->admin, "/users/import", people), 200);
    Json *request = starts(site, TEXT("'variables': {'signers': [%s], 'lines': %s}",
                                      numbered("'s%zu'", 300, ","), lines(1000, 1)));
    Client *brief = client_with(site->admin, "Prefer: return=minimal");
    JSON_EACH (task, json_get(request, "tasks")) {
        Client *signer = client_with(brief, TEXT("Backflow-User: %s", text_at(task, "assignee")));
        expect_status(
            unparsed(signer, "POST", TEXT("/tasks/%s/approve", text_at(task, "id")), "{}"), 200);
    }
    expect_status(set(site, request, "lines", lines(1000, 2)), 200);
    meter_begin(site);
    Json *rounds = fetched(site->admin, at_instance(request, "/rounds"));
    expect_growth_below(site, MEBIBYTES(8));
    expect_json(json_at(rounds, "items.0.opinions.299"), "{'changedSince': ['lines']}");
}

Test(memory, rounds_keep_no_earlier_table) {
    Site *site = site_with_memory("64");
    office_publish(site, "start > apply > manager(rejectTo=initiator) > end");
    Json *request = starts(site, "");
    for (int i = 1; i <= 200; i++) {
        request = does(site, request, "li", "approve",
                       TEXT("{'variables': {'lines': %s}}", lines(200, i)));
        request = does(site, request, "manager", "reject", "{'comment': 'Too dear'}");
    }
    meter_begin(site);
    Json *rounds = fetched(site->admin, at_instance(request, "/rounds?limit=1000"));
    expect_growth_below(site, MEBIBYTES(8));
    cr_assert_geq(json_count(json_get(rounds, "items")), 400);
    Json *page = fetched(person(site, "li"),
                         TEXT("/tasks/%s", text_at(rounds, "items.0.opinions.0.taskId")));
    expect_json(json_at(page, "variables.lines.0"), "{'cost': 1}");
    expect_json(json_at(page, "laterChanges.0.from.0"), "{'cost': 1}");
    expect_json(json_at(page, "laterChanges.0.to.0"), "{'cost': 200}");
}

Test(memory, rounds_that_asked_a_large_group_come_in_short_pages) {
    Site *site = site_with_memory("64");
    const char *people = TEXT("Id,Name,Groups\n%s", numbered("p%zu,Person,all", 5000, "\n"));
    expect_status(http_post_xml(site->admin, "/users/import", people), 200);
    office_publish(site,
                   TEXT("start > %s > end", numbered("s%zu(candidateGroups=all)", 40, " > ")));
    Json *request = starts(site, "");
    Client *member = site_sign_in(site, "p1");
    for (int i = 1; i <= 40; i++) {
        request = expect_status(
            http_post(member, at_task(request, TEXT("s%d", i), "/approve"), NULL), 200);
    }
    meter_begin(site);
    size_t count = 0;
    for (const char *after = "0"; after;) {
        Json *page = fetched(member, at_instance(request, TEXT("/rounds?after=%s", after)));
        count += json_count(json_get(page, "items"));
        after = text_at(page, "next");
    }
    cr_assert_eq(count, 40);
    expect_growth_below(site, MEBIBYTES(16));
}

static void expect_one_list_for_all_calls(const char *handing) {
    Site *site = site_with_memory("128");
    office_publish(site, "process line; start > buyer > end");
    office_publish(site,
                   TEXT("start > call:each(calls=line each=lines as=line %s) > end", handing));
    Client *buyer = person(site, "buyer");
    meter_begin(site);
    Json *request = starts(site, TEXT("'variables': {'lines': %s}", lines(1000, 1)));
    cr_assert_eq(json_count(json_get(request, "tasks")), 1000);
    cr_assert_eq(json_count(json_get(fetched(buyer, "/tasks?limit=100&summary=true"), "items")),
                 100);
    expect_json(fetched(site->admin, at_instance(request, "/progress")),
                "{'ahead': {'complete': true}}");
    const char *last = TEXT("/instances/%s", text_at(request, "tasks.999.instanceId"));
    cr_assert_eq(json_count(json_at(fetched(site->admin, last), "variables.lines")), 1000);
    expect_status(http_post(site->admin, at_instance(request, "/cancel"), "{'comment': 'No need'}"),
                  200);
    cr_assert_eq(json_count(json_at(fetched(site->admin, last), "variables.lines")), 1000);
    expect_growth_below(site, MEBIBYTES(64));
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'intact': true}");
}

Test(memory, a_call_for_each_line_inherits_the_list_without_a_copy) {
    expect_one_list_for_all_calls("inheritVariables");
}

Test(memory, a_call_for_each_line_is_given_the_list_without_a_copy) {
    expect_one_list_for_all_calls("in=lines:lines");
}

static size_t count_startable(Client *client) {
    size_t count = 0;
    for (const char *after = ""; after;) {
        Json *page = fetched(client, TEXT("/processes?limit=1000&after=%s", after));
        count += json_count(json_get(page, "items"));
        after = text_at(page, "next");
    }
    return count;
}

Test(memory, new_request_lists_two_thousand_models_and_parses_none) {
    Site *site = site_with_memory("64");
    const char *model = TEXT("start > %s > end\n", numbered("s%zu", 10, " > "));
    for (int file = 0; file < 20; file++) {
        office_publish(site, numbered(TEXT("process p%d_%%zu\n%s", file, model), 100, ""));
    }
    office_publish(site, TEXT("process theirs(candidateStarterUsers=wang)\n%s"
                              "process timed\nstart(cycle=R/P1D) > manager > end",
                              model));
    site_sql(site, "UPDATE re_definition SET starters = NULL"); /* as release 0.1.0 left them */
    meter_begin(site);
    cr_assert_eq(count_startable(person(site, "li")), 2000);
    expect_growth_below(site, MEBIBYTES(32));

    site_sql(site, "DELETE FROM ge_content");
    meter_begin(site);
    for (int i = 0; i < 7; i++) {
        cr_assert_eq(count_startable(person(site, "li")), 2000);
        cr_assert_eq(count_startable(person(site, "wang")), 2001);
    }
    expect_growth_below(site, MEBIBYTES(8));
}

Test(memory, what_can_never_fit_is_refused_with_the_limit) {
    Site *site = site_with_memory("64");
    const char *file = sketch_to_xml(
        test_arena(), TEXT("start > manager(extension=`%s`) > end", numbered("<a/>", 500000, "")));
    meter_begin(site);
    Response refusal = http_post_xml(site->admin, "/models/validate", file);
    expect_error(refusal, 413, "memory_exceeded");
    cr_assert(strstr(refusal.body, "40 MiB"));
    expect_json(refusal.json, "{'error': {'params': {'limit': '40'}}}");
    expect_growth_below(site, MEBIBYTES(16));
}

Test(memory, a_list_that_would_repeat_a_value_for_each_row_is_refused) {
    Site *site = site_with_memory("64");
    office_publish(site, "start > sub:each(times=500) { start:in > buyer > end:out } > end");
    starts(site, TEXT("'variables': {'text': '%s'}", numbered("x", 1000000, "")));
    Client *service = rest_client(site);
    meter_begin(site);
    expect_status(
        rest(service, "GET", "/runtime/tasks?includeProcessVariables=true&size=500", NULL), 413);
    expect_status(rest(service, "GET", "/runtime/tasks?includeProcessVariables=true&size=5", NULL),
                  200);
    expect_growth_below(site, MEBIBYTES(32));
}

static int64_t held_mebibytes(Site *site) {
    const char *name = "\nbackflow_memory_held_bytes ";
    const char *metrics = http_get(site->admin, "//metrics").body;
    return g_ascii_strtoll(strstr(metrics, name) + strlen(name), NULL, 10) >> 20;
}

static void *send_posting(void *posting) {
    Posting *call = posting;
    call->response = http_post(call->client, call->path, call->body);
    return NULL;
}

/* The first large command waits for a row's lock, and so keeps its memory. */
Test(memory, small_commands_go_on_while_large_ones_are_refused) {
    Site *site = site_with_memory("64");
    office_publish(site, "start > manager > end");
    Json *held = starts(site, "");
    const char *variables = TEXT("'variables': {'a': %s}", zeros_after(1));
    Client *brief = client_with(site->admin, "Prefer: return=minimal");
    Posting first = {client_with(brief, "Backflow-User: manager"),
                     at_task(held, "manager", "/approve"), .body = TEXT("{%s}", variables)};
    person(site, "manager");
    site_sql(site, "BEGIN");
    site_sql(site, "SELECT id FROM ru_instance WHERE id = %s FOR UPDATE", text_at(held, "id"));
    GThread *sender = g_thread_new("large", send_posting, &first);
    expect_eventually(held_mebibytes(site) >= 32);

    meter_begin(site);
    Posting others[6];
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        others[i] = (Posting){client_with(brief, NULL), "/instances",
                              .body = TEXT("{'key': 'sketch', %s}", variables)};
    }
    send_together(others, G_N_ELEMENTS(others));
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        expect_error(others[i].response, 503, "memory_spent");
        expect_text(response_header(others[i].response, "Retry-After"), "1");
    }
    expect_json(does(site, starts(site, ""), "manager", "approve", NULL),
                "{'status': 'completed'}");
    expect_growth_below(site, MEBIBYTES(48));

    site_sql(site, "ROLLBACK");
    g_thread_join(sender);
    expect_status(first.response, 200);
    expect_eventually(held_mebibytes(site) < 4);
    expect_status(http_post(brief, "/instances", others[0].body), 201);
}

static int64_t count_locked_out(Site *site) {
    return site_count(site,
                      "SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE db = DATABASE()"
                      " AND id <> CONNECTION_ID() AND info LIKE '%%INSERT INTO hi_operation%%'");
}

/* Their bodies are short, so only running them shows that they are large. Each then waits for the
 * lock on the record that it is to write. */
Test(memory, long_commands_leave_the_writers_to_others) {
    Site *site = site_with_memory("256");
    office_publish(site, "start > manager > end");
    office_publish(site, "process long; start > manager > sub:pass(times=1000 sequential)"
                         " { start:in > task:a > task:b > task:c > end:out } > boss > end");
    Posting long_ones[10];
    GThread *senders[G_N_ELEMENTS(long_ones)];
    for (size_t i = 0; i < G_N_ELEMENTS(long_ones); i++) {
        Json *request =
            expect_status(http_post(person(site, "li"), "/instances", "{'key': 'long'}"), 201);
        long_ones[i] = (Posting){client_with(person(site, "manager"), NULL),
                                 .path = at_task(request, "manager", "/approve")};
    }
    site_sql(site, "BEGIN");
    site_sql(site, "INSERT INTO hi_operation SELECT instance_id, 2, id, action, changes_variables,"
                   " key_id, seal, record, trail, evidence FROM hi_operation");
    for (size_t i = 0; i < G_N_ELEMENTS(long_ones); i++) {
        senders[i] = g_thread_new("long", send_posting, &long_ones[i]);
    }
    expect_eventually(count_locked_out(site) > 0);
    expect_json(does(site, starts(site, ""), "manager", "approve", NULL),
                "{'status': 'completed'}");
    cr_assert_gt(count_locked_out(site), 0);
    site_sql(site, "ROLLBACK");
    for (size_t i = 0; i < G_N_ELEMENTS(long_ones); i++) {
        g_thread_join(senders[i]);
        expect_json(expect_status(long_ones[i].response, 200), "{'tasks': [{'assignee': 'boss'}]}");
    }
}

static int64_t claimed_bytes(const Site *site) {
    const char *name = "\nbackflow_memory_claimed_bytes_total ";
    const char *line = strstr(http_get(site->admin, "//metrics").body, name);
    return g_ascii_strtoll(line + strlen(name), NULL, 10);
}

Test(memory, an_inbox_row_builds_only_its_own_branch_of_a_wide_request) {
    Site *site = site_with_memory("256");
    office_publish(site, "process line; start > buyer > end");
    office_publish(site, "start > call:each(calls=line each=lines as=line in=line:line) > end");
    Client *buyer = person(site, "buyer");
    starts(site, TEXT("'variables': {'lines': %s}", lines(500, 1)));
    fetched(buyer, "/tasks?summary=true&limit=1");
    int64_t before = claimed_bytes(site);
    const Json *rows = json_get(fetched(buyer, "/tasks?summary=true&limit=2"), "items");
    int64_t claimed = 0;
    expect_eventually((claimed = claimed_bytes(site) - before) > 400 * 1000);
    cr_assert_lt(claimed, 4 * 1000 * 1000);
    JSON_EACH (row, rows) {
        const Json *page = fetched(buyer, TEXT("/tasks/%s", text_at(row, "id")));
        expect_text(text_at(row, "dataVersion"), text_at(page, "dataVersion"));
    }
    cr_assert_str_neq(text_at(rows, "0.dataVersion"), text_at(rows, "1.dataVersion"));
}
