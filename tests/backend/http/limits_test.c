/* Each limit of docs/api.md, at it and just past it. A refusal must name the limit. */
#include <string.h>

#include "tests/backend/http/capped.h"
#include "tests/flowable/rest.h"
#include "tests/support/model_sketch.h"

#define MIB ((size_t)1024 * 1024)

#define expect_refusal(response, status, limit)                                                    \
    do {                                                                                           \
        Response refusal = response;                                                               \
        expect_status(refusal, status);                                                            \
        cr_assert(strstr(refusal.body, limit), "%.2000s", refusal.body);                           \
    } while (0)

static char *repeated(const char *piece, size_t count) {
    GString *text = arena_string_buffer(test_arena());
    for (size_t i = 0; i < count; i++) {
        g_string_append(text, piece);
    }
    return text->str;
}

/* `format` has each number from 1 to `count` once. */
static const char *numbered(const char *format, size_t count, const char *separator) {
    List items = {0};
    for (size_t i = 1; i <= count; i++) {
        list_append(test_arena(), &items, TEXT(format, i));
    }
    return strings_join(test_arena(), items, separator);
}

static Response start_with(Site *site, const char *what, const char *variables) {
    const char *body = TEXT("{'key': 'sketch', 'variables': %s}", variables);
    return METERED(site, what, http_post(site->admin, "/instances", body));
}

static Response publish_xml(Site *site, const char *what, const char *xml) {
    return METERED(site, what, http_post_xml(site->admin, "/models/publish?profile=import", xml));
}

static Response publish(Site *site, const char *what, const char *sketch) {
    return publish_xml(site, what, sketch_to_xml(test_arena(), sketch));
}

/* As many values as fit, which costs more than one long text. */
static const char *variables_for_body_of(size_t length) {
    size_t room = length - strlen("{'key': 'sketch', 'variables': {'a': [0]}}");
    return TEXT("{'a': [%s0%s]}", repeated("0,", room / 2), room % 2 ? " " : "");
}

static const char *variables_nested(size_t depth) {
    return TEXT("{'a': %s%s}", repeated("[", depth - 2), repeated("]", depth - 2));
}

Test(limits, json) {
    Site *site = site_open_capped();
    office_publish(site, "start > manager > end");
    expect_refusal(start_with(site, "JSON of 1 MiB and a byte", variables_for_body_of(MIB + 1)),
                   413, "1.0");
    expect_refusal(start_with(site, "JSON nested 65 deep", variables_nested(65)), 400, "64");
    Json *deep = expect_status(start_with(site, "JSON nested 64 deep", variables_nested(64)), 201);
    does(site, deep, "manager", "approve", NULL);
    fetched(site->admin, at_instance(deep, "/audit"));
    expect_status(start_with(site, "JSON of 1 MiB", variables_for_body_of(MIB)), 201);
}

static const char *model_of_size(size_t length) {
    const char *sketch = "start > manager(documentation='%s') > end(documentation='%s')";
    size_t room = length - strlen(sketch_to_xml(test_arena(), TEXT(sketch, "x", "x"))) + 2;
    return sketch_to_xml(test_arena(),
                         TEXT(sketch, repeated("x", room / 2), repeated("x", room - room / 2)));
}

Test(limits, model_file) {
    Site *site = site_open_capped();
    expect_refusal(publish_xml(site, "Model of 10 MiB and a byte", model_of_size(10 * MIB + 1)),
                   413, "10.0");
    const char *largest = model_of_size(10 * MIB);
    expect_refusal(publish_xml(site, "Model that its translation enlarges", largest), 422,
                   "10 MiB");
    expect_status(
        METERED(site, "Model of 10 MiB", http_post_xml(site->admin, "/models/publish", largest)),
        201);
    starts(site, "");
}

/* A line of n steps has n + 2 nodes and n + 1 flows. */
static const char *line_of(size_t step_count) {
    return TEXT("start > %s > end", numbered("s%zu", step_count, " > "));
}

Test(limits, flow_elements) {
    Site *site = site_open_capped();
    expect_refusal(publish(site, "Model of 20,001 elements", line_of(9999)), 422, "20,000");
    expect_status(publish(site, "Model of 19,999 elements", line_of(9998)), 201);
    does(site, starts(site, ""), "s1", "approve", NULL);
}

static const char *sub_processes(int depth) {
    const char *sketch = "manager";
    for (int level = depth; level > 0; level--) {
        sketch = TEXT("sub:s%d { start:b%d > %s > end:e%d }", level, level, sketch, level);
    }
    return TEXT("start > %s > end", sketch);
}

Test(limits, nested_sub_processes) {
    Site *site = site_open_capped();
    expect_refusal(publish(site, "Sub-processes 33 deep", sub_processes(33)), 422, "limit of 32");
    expect_status(publish(site, "Sub-processes 32 deep", sub_processes(32)), 201);
    expect_json(does(site, starts(site, ""), "manager", "approve", NULL),
                "{'status': 'completed'}");
}

static const char *choice_by(const char *condition) {
    return TEXT("start > exclusive:choice -[${%s}]> manager > end; choice -[default]> end",
                condition);
}

static const char *condition_of_size(size_t length) {
    size_t room = length - strlen("${1 > 0}");
    return choice_by(TEXT("%s1 > 0%s", repeated("1+", room / 2), room % 2 ? " " : ""));
}

static const char *condition_nested(size_t depth) {
    return choice_by(TEXT("%s1 > 0%s", repeated("(", depth), repeated(")", depth)));
}

Test(limits, expressions) {
    Site *site = site_open_capped();
    expect_refusal(publish(site, "Expression of 4 KiB and a byte", condition_of_size(4097)), 422,
                   "4 KiB");
    expect_refusal(publish(site, "Expression nested 65 deep", condition_nested(65)), 422,
                   "64 deep");
    expect_status(publish(site, "Expression of 4 KiB", condition_of_size(4096)), 201);
    expect_json(starts(site, ""), "{'tasks': [{'assignee': 'manager'}]}");
    expect_status(publish(site, "Expression nested 64 deep", condition_nested(64)), 201);
    expect_json(starts(site, ""), "{'tasks': [{'assignee': 'manager'}]}");
}

static const char *signers(size_t count) {
    return TEXT("{'signers': [%s]}", numbered("'s%zu'", count, ","));
}

Test(limits, signers_and_pages) {
    Site *site = site_open_capped();
    office_publish(site, "start > sign(each=signers onReject=group) > end");
    const char *people = TEXT("Id,Name\n%s", numbered("s%zu,Signer", 1001, "\n"));
    expect_status(http_post_xml(site->admin, "/users/import", people), 200);
    expect_refusal(start_with(site, "1,001 signers", signers(1001)), 422, "1,000");
    Json *request = expect_status(start_with(site, "1,000 signers", signers(1000)), 201);
    cr_assert_eq(json_count(json_get(request, "tasks")), 1000);

    expect_refusal(METERED(site, "Page of 1,001 rows", http_get(site->admin, "/users?limit=1001")),
                   400, "1000");
    Response page = METERED(site, "Page of 1,000 rows", http_get(site->admin, "/users?limit=1000"));
    cr_assert_eq(json_count(json_get(expect_status(page, 200), "items")), 1000);
}

/* Each pass is 100 steps, and 3 more lie outside. Well before the limit on steps, the records of
 * such a command pass the limit on what it may store. */
Test(limits, steps_in_one_command) {
    Site *site = site_open_capped();
    office_publish(site, TEXT("start > sub:pass(times=${count} sequential) "
                              "{ start:first > %s > end:last } > manager > end",
                              numbered("task:t%zu", 97, " > ")));
    expect_refusal(start_with(site, "100,003 steps", "{'count': 1000}"), 422, "100,000");
    Json *request = expect_status(start_with(site, "30,003 steps", "{'count': 300}"), 201);
    expect_json(does(site, request, "manager", "approve", NULL), "{'status': 'completed'}");
}

static Response attach(Site *site, const char *what, const Json *request, size_t length) {
    const char *path = at_instance(request, "/attachments?name=zeros");
    const char *zeros = arena_allocate(test_arena(), length);
    return METERED(site, what, http_send(site->admin, "POST", path, "image/png", zeros, length));
}

Test(limits, attachment) {
    Site *site = site_open_capped();
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    expect_refusal(attach(site, "Attachment of 20 MiB and a byte", request, 20 * MIB + 1), 413,
                   "20.0");
    Json *file = expect_status(attach(site, "Attachment of 20 MiB", request, 20 * MIB), 201);
    const char *path = at_instance(request, TEXT("/attachments/%s", text_at(file, "id")));
    cr_assert_eq(METERED(site, "Its download", http_get(site->admin, path)).length, 20 * MIB);
}

static Response deploy_archive(Site *site, Client *service, const char *what, size_t length) {
    const char *model = sketch_to_xml(test_arena(), "start > manager > end");
    const char *padding = arena_own(test_arena(), g_strnfill(length - strlen(model), ' '), g_free);
    const GString *archive = zip_of(PARAMS("model.bpmn", model, "padding.txt", padding));
    return METERED(site, what, rest_upload(service, "", "all.zip", archive->str, archive->len));
}

Test(limits, inflated_archive) {
    Site *site = site_open_capped();
    Client *service = rest_client(site);
    expect_refusal(deploy_archive(site, service, "Archive of 50 MiB and a byte", 50 * MIB + 1), 413,
                   "50 MiB");
    expect_status(deploy_archive(site, service, "Archive of 50 MiB", 50 * MIB), 201);
    starts(site, "");
}

static Response import(Site *site, const char *what, size_t row_count) {
    const char *file = TEXT("Id,Name,Manager\n%s", numbered("p%zu,Person,admin", row_count, "\n"));
    return METERED(site, what, http_post_xml(site->admin, "/users/import", file));
}

Test(limits, rows_of_an_import) {
    Site *site = site_open_capped();
    expect_refusal(import(site, "Import of 50,001 people", 50001), 413, "50,000");
    expect_json(expect_status(import(site, "Import of 50,000 people", 50000), 200),
                "{'created': 50000}");
}
