/* A marker in a hidden field is looked for in the answer of every row of the route table, and in
 * every notice, as each person from whom it is hidden. */
#include <string.h>

#include "backend/app/parts.h"
#include "tests/backend/access/hiding/payroll.h"
#include "tests/backend/access/strangers/attempts.h"
#include "tests/backend/app/upkeep.h"
#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"

#define FIRST_RELEASE "tests/backend/access/hiding/0.1.0"

typedef struct Entry {
    const RouteTable *table;
    const Route *route;
} Entry;

/* What one person's attempts have brought. Both lists are of routes, as "METHOD path". */
typedef struct Findings {
    List answered; /* with success */
    List marked;
    const char *example;
} Findings;

static List entries_that(bool write) {
    List entries = {0};
    for (const RouteTable *const *table = PARTS.routes; *table; table++) {
        for (const Route *route = (*table)->routes; route->method; route++) {
            if (string_equals(route->method, "GET") != write) {
                Entry *entry = ARENA_NEW(test_arena(), Entry);
                *entry = (Entry){*table, route};
                list_append(test_arena(), &entries, entry);
            }
        }
    }
    return entries;
}

static bool has_marker(const char *text) {
    return strcasestr(text, MARKER);
}

static int attempt_once(Client *client, const Route *route, const char *path, const char *body,
                        Findings *findings) {
    Response response =
        http_send(client, route->method, path, "application/json", body, body ? strlen(body) : 0);
    cr_expect(response.status && response.status < 500, "%s: %s", response.request, response.body);
    const char *name = TEXT("%s %s", route->method, route->path);
    if (response.status < 300) {
        strings_add_once(test_arena(), &findings->answered, name);
    }
    if (has_marker(response.body) || has_marker(response.head)) {
        strings_add_once(test_arena(), &findings->marked, name);
        findings->example = TEXT("%s with %s: %.3000s", response.request, body, response.body);
    }
    return response.status;
}

static bool takes(const Route *route, const char *parameter) {
    return route->query &&
           g_regex_match_simple(TEXT("[{ ]%s[?,:}]", parameter), route->query, 0, 0);
}

static const char *const *views_of(const Route *route) {
    static const char *const VIEWS[] = {"", "&view=started", "&view=copied", NULL};
    static const char *const NONE[] = {"", NULL};
    return takes(route, "view") ? VIEWS : NONE;
}

/* A task's id where a request's belongs, or the other way round, only costs time. */
static bool is_misaimed(const Company *target, const Route *route, const Attempt *attempt) {
    bool is_instance = strings_contain(target->instance_ids, attempt->id);
    return g_str_has_prefix(route->path, "/instances/{id}")
               ? !is_instance
               : g_str_has_prefix(route->path, "/tasks/{id}") &&
                     (is_instance || strings_contain(target->known_ids, attempt->id));
}

static void try_route(const Company *target, Client *client, const Entry *entry,
                      Findings *findings) {
    const Route *route = entry->route;
    bool is_open_to_all = route->access == ACCESS_SIGNED_IN || route->access == ACCESS_PUBLIC;
    LIST_EACH (const Attempt, attempt, attempts_on(target, entry->table, route)) {
        if (attempt->id && is_misaimed(target, route, attempt)) {
            continue;
        }
        for (const char *const *view = views_of(route); *view; view++) {
            const char *path = TEXT("%s%s", attempt->path, *view);
            if (attempt_once(client, route, path, attempt->body, findings) == 403 &&
                !is_open_to_all) {
                return;
            }
        }
    }
}

static Findings read_everything(const Company *target, Client *client) {
    Findings findings = {0};
    LIST_EACH (const Entry, entry, entries_that(false)) {
        try_route(target, client, entry, &findings);
    }
    return findings;
}

static void expect_unmarked(const char *user, Findings findings) {
    cr_expect_eq(findings.marked.count, 0, "%s reads it in %s, such as\n%s", user,
                 strings_join(test_arena(), findings.marked, ", "), findings.example);
}

static void expect_among(List routes, const char *const *wanted) {
    for (; *wanted; wanted++) {
        cr_expect(strings_contain(routes, *wanted), "%s is not among %s", *wanted,
                  strings_join(test_arena(), routes, ", "));
    }
}

/* The searches whose answer for the marker is not the one for a word that stands nowhere. */
static List searches_that_find(Client *client) {
    List finding = {0};
    LIST_EACH (const Entry, entry, entries_that(false)) {
        const Route *route = entry->route;
        for (const char *const *name = PARAMS("q", "businessKey"); *name; name++) {
            for (const char *const *view = views_of(route); *view && takes(route, *name); view++) {
                const char *path =
                    TEXT("/%s%s?%s&%s=", entry->table->prefix, route->path, *view, *name);
                Response found = http_get(client, TEXT("%s" MARKER, path));
                if (found.status == 200 &&
                    !string_equals(found.body, http_get(client, TEXT("%sNowhere", path)).body)) {
                    strings_add_once(test_arena(), &finding, route->path);
                }
            }
        }
    }
    return finding;
}

static void expect_hidden_from_readers(Site *site, const char *id) {
    const Company *target = payroll_target(site, id);
    for (const char *const *user = UNINFORMED; *user; user++) {
        Client *client = site_sign_in(site, *user);
        Findings findings = read_everything(target, client);
        expect_unmarked(*user, findings);
        if (!string_equals(*user, "outsider")) {
            expect_among(findings.answered,
                         PARAMS("GET /instances/{id}", "GET /instances/{id}/page",
                                "GET /instances/{id}/audit.csv"));
        }
        List finding = searches_that_find(client);
        cr_expect_eq(finding.count, 0, "%s finds it by %s", *user,
                     strings_join(test_arena(), finding, ", "));
    }
    expect_among(read_everything(target, site->admin).marked,
                 PARAMS("GET /instances/{id}", "GET /instances/{id}/audit.csv",
                        "GET /instances/{id}/rounds", "GET /instances/export.csv",
                        "GET /tasks/{id}", "GET /history/historic-variable-instances"));
    expect_among(searches_that_find(site_sign_in(site, "hr")), PARAMS("/tasks"));
}

static Site *open_payroll(void) {
    Site *site = site_open();
    payroll_staff(site);
    return site;
}

Test(marker, no_page_list_search_or_export_has_it) {
    Site *site = open_payroll();
    Json *request = payroll_request(site);
    expect_hidden_from_readers(site, text_at(request, "id"));
}

static void expect_hidden_in_notices(Site *site, Receiver *chat) {
    expect_eventually(
        !site_count(site, "SELECT COUNT(*) FROM ru_outbox WHERE tenant = %s", site->tenant));
    List types = {0};
    bool tells_hr = false;
    for (size_t i = 0; i < receiver_count(chat); i++) {
        const Received *notice = received(chat, i);
        const char *recipient = text_at(notice->json, "recipient.id");
        bool is_before_move = json_integer(json_at(notice->json, "seq")) == 2;
        if (string_equals(recipient, "hr")) {
            tells_hr |= has_marker(notice->body);
        } else if (!string_equals(recipient, "early") || !is_before_move) {
            cr_expect(!has_marker(notice->body), "%s", notice->body);
            strings_add_once(test_arena(), &types, text_at(notice->json, "type"));
        }
    }
    cr_expect(tells_hr);
    expect_among(types, PARAMS("notice.task", "notice.copy", "notice.returned", "notice.reminder",
                               "notice.ended"));
}

/* Signed in afresh, since one of the routes signs out. A public route is the same for all. */
static void try_as_each(const Company *target, const Entry *entry, List *answered) {
    for (const char *const *user = UNINFORMED; *user; user++) {
        Findings findings = {0};
        try_route(target, site_sign_in(target->site, *user), entry, &findings);
        expect_unmarked(*user, findings);
        list_append_all(test_arena(), answered, findings.answered);
        if (entry->route->access == ACCESS_PUBLIC) {
            return;
        }
    }
}

static int64_t count_operations(Site *site, const Json *request) {
    return site_count(site, "SELECT COUNT(*) FROM hi_operation WHERE instance_id = %s",
                      text_at(request, "id"));
}

/* A request that one route has changed is read once more, and the next route gets a new one. */
Test(marker, no_answer_to_a_command_and_no_notice_has_it) {
    Site *site = open_payroll();
    Receiver *chat = receiver_register(site, "chat", "'events': ['notice.*']");
    Json *request = payroll_request(site);
    List answered = {0};
    LIST_EACH (const Entry, entry, entries_that(true)) {
        int64_t before = count_operations(site, request);
        try_as_each(payroll_target(site, text_at(request, "id")), entry, &answered);
        if (count_operations(site, request) == before) {
            continue;
        }
        for (const char *const *user = UNINFORMED; *user; user++) {
            Client *client = site_sign_in(site, *user);
            for (const char *const *rest = PARAMS("/page", "/rounds", "/audit"); *rest; rest++) {
                Response page = http_get(client, at_instance(request, *rest));
                cr_expect(!has_marker(page.body), "%s reads %s after %s: %s", *user, *rest,
                          entry->route->path, page.body);
            }
        }
        request = payroll_request(site);
    }
    expect_among(answered, PARAMS("POST /tasks/{id}/approve", "POST /tasks/approve",
                                  "POST /tasks/{id}/reject", "POST /tasks/{id}/transfer",
                                  "POST /tasks/{id}/claim", "POST /tasks/{id}/compute",
                                  "POST /instances/{id}/copy", "POST /instances/{id}/recall"));
    expect_hidden_in_notices(site, chat);
}

static Response acts(Site *site, const Json *request, const char *user, const char *action) {
    return http_post(site_sign_in(site, user), at_task(request, user, action),
                     "{'comment': 'Seen'}");
}

static void expect_hidden_in_error(Site *site, const Json *request) {
    Response told = acts(site, request, "hr", "/approve");
    Response untold = acts(site, request, "check", "/approve");
    cr_assert(told.status == 422 && has_marker(told.body), "%s", told.body);
    expect_error(untold, 422, text_at(told.json, "error.code"));
    cr_assert(!has_marker(untold.body), "%s", untold.body);
}

Test(marker, an_error_quotes_it_only_to_those_who_see_it) {
    Site *site = open_payroll();
    expect_hidden_in_error(site, payroll_request(site));
}

/* Run with the program of release 0.1.0, this wrote FIRST_RELEASE. */
Test(marker, a_backup_and_an_archive_are_stored) {
    const char *folder = g_getenv("BACKFLOW_TEST_MARKER_FIXTURE");
    if (!folder) {
        cr_skip_test("BACKFLOW_TEST_MARKER_FIXTURE names no folder to write.");
    }
    Site *site = site_open_private(NULL);
    payroll_staff(site);
    payroll_request(site);
    expect_status(http_post(person(site, "li"), at_instance(payroll_request(site), "/cancel"),
                            "{'comment': 'Filed twice'}"),
                  200);
    const char *archives = TEXT("%s/archive", site->folder);
    expect_exit(run_on(site, PARAMS("archive", "0", archives)), 0, "");
    expect_exit(run_on(site, PARAMS("backup", folder)), 0, "");
    g_autoptr(GDir) files = g_dir_open(archives, 0, NULL);
    cr_assert(g_file_set_contents(TEXT("%s/archive.sql", folder),
                                  read_file(TEXT("%s/%s", archives, g_dir_read_name(files))), -1,
                                  NULL));
}

Test(marker, what_the_first_release_stored_opens_and_hides_it) {
    Site *site = site_open_blank();
    expect_exit(run_on(site, PARAMS("restore", FIRST_RELEASE)), 0, "");
    site_start(site);
    site->admin = site_sign_in(site, "admin");
    expect_exit(run_on(site, PARAMS("unarchive", FIRST_RELEASE "/archive.sql")), 0, "");
    const Json *requests = json_get(fetched(site->admin, "/instances"), "items");
    expect_json(requests, "[{'status': 'cancelled'}, {'status': 'in-review'}]");
    JSON_EACH (request, requests) {
        expect_hidden_from_readers(site, text_at(request, "id"));
    }
    const Json *running = fetched(site->admin, at_instance(json_at(requests, "1"), ""));
    expect_hidden_in_error(site, running);
    for (const char *const *step = PARAMS("lawyer", "/approve", "check", "/refuse"); *step;
         step += 2) {
        Response answer = acts(site, running, step[0], step[1]);
        cr_assert(answer.status == 200 && !has_marker(answer.body), "%s", answer.body);
    }
    expect_exit(run_on(site, PARAMS("check")), 0, "");
}
