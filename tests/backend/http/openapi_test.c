#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "backend/app/parts.h"
#include "backend/http/contract.h"
#include "backend/http/route.h"
#include "backend/http/schema.h"
#include "tests/backend/harness/harness.h"

static Json *fetch_document(const Site *site) {
    Response response = http_get(site_stranger(site), "/openapi.json");
    expect_status(response, 200);
    /* The strict parser refuses a repeated key: two routes or two shapes of one name. */
    Error error = {.arena = test_arena()};
    Json *document = json_parse(test_arena(), response.body, response.length, &error);
    cr_assert(document, "%s", error.message.english);
    return document;
}

static const char *with_values(const char *path) {
    g_autoptr(GRegex) places = g_regex_new("\\{[^}]*\\}", 0, 0, NULL);
    return arena_own(test_arena(), g_regex_replace_literal(places, path, -1, 0, "1", 0, NULL),
                     g_free);
}

static Response call(Client *client, const Json *path, const Json *operation) {
    g_autofree char *method = g_ascii_strup(operation->string, -1);
    return http_send(client, method, TEXT("/%s", with_values(path->string)), NULL, NULL, 0);
}

static const Shape *read_shape(const char *text) {
    return shape_read(test_arena(), text, contract_shapes(test_arena(), PARTS.routes));
}

static bool ends_the_program(const char *shape) {
    pid_t child = fork();
    if (!child) {
        close(STDERR_FILENO);
        read_shape(shape);
        _exit(0);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFSIGNALED(status);
}

Test(openapi, a_shape_becomes_a_schema) {
    expect_json(shape_to_schema(test_arena(), read_shape("{id, tags?: ['a'|'b'], by: map(User)}")),
                "{'required': ['id', 'by'], 'properties': {'id': {'type': 'string'},"
                " 'tags': {'anyOf': [{'items': {'enum': ['a', 'b']}}, {'type': 'null'}]},"
                " 'by': {'additionalProperties': {'$ref': '#/components/schemas/User'}}}}");
    const char *const faulty[] = {"{id", "{id name}", "{id, id}", "[string", "Nobody", "string x"};
    for (size_t i = 0; i < G_N_ELEMENTS(faulty); i++) {
        cr_expect(ends_the_program(faulty[i]), "%s", faulty[i]);
    }
    cr_expect_not(ends_the_program("{id}"));
}

Test(openapi, every_listed_route_is_in_the_document_with_a_summary) {
    const Json *paths = json_get(fetch_document(site_open()), "paths");
    for (const RouteTable *const *table = PARTS.routes; *table; table++) {
        for (const Route *route = (*table)->routes; route->method; route++) {
            List parts = strings_split(test_arena(), route->path, "*");
            const char *path =
                TEXT("%s%s", (*table)->prefix, strings_join(test_arena(), parts, ""));
            g_autofree char *method = g_ascii_strdown(route->method, -1);
            bool is_listed = !(*table)->is_unlisted && !(route->flags & ROUTE_UNLISTED);
            const char *summary =
                json_get_string(json_get(json_get(paths, path), method), "summary");
            cr_expect_eq(summary != NULL, is_listed, "%s %s", route->method, path);
        }
    }
}

Test(openapi, every_operation_admits_only_those_whom_it_names) {
    Site *site = site_open();
    Client *stranger = site_stranger(site);
    site_user(site, "li", NULL);
    JSON_EACH (path, json_get(fetch_document(site), "paths")) {
        JSON_EACH (operation, path) {
            Response anonymous = call(stranger, path, operation);
            cr_expect_neq(anonymous.status, 500, "%s", anonymous.request);
            if (json_get(operation, "security")) {
                continue;
            }
            expect_error(anonymous, 401, "sign_in_required");
            Response plain = call(site_sign_in(site, "li"), path, operation);
            if (!string_equals(json_get_string(operation, "description"), "Needs a sign-in.")) {
                expect_error(plain, 403, "role_required");
            }
        }
    }
}

Test(openapi, no_operation_fails_on_an_empty_request) {
    Site *site = site_open();
    JSON_EACH (path, json_get(fetch_document(site), "paths")) {
        JSON_EACH (operation, path) {
            Response answer = call(site_sign_in(site, "admin"), path, operation);
            cr_expect(answer.status >= 200 && answer.status < 500 &&
                          !strstr(answer.body, "route_not_found"),
                      "%s gave %d %s", answer.request, answer.status, answer.body);
        }
    }
}
