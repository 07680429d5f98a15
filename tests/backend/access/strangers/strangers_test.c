/* Every route is aimed at a company's things by those who have no business with them. */
#include <stdio.h>

#include "backend/app/parts.h"
#include "backend/people/directory/roles.h"
#include "tests/backend/access/strangers/attempts.h"
#include "tests/backend/harness/harness.h"

typedef struct Visitor {
    const Company *company;
    Site *home; /* where they have an account; NULL for none */
    Client *client;
    unsigned roles;
    size_t route_count;
    size_t request_count;
} Visitor;

static bool is_colleague(const Visitor *visitor) {
    return visitor->home == visitor->company->site;
}

static bool is_admitted(const Visitor *visitor, const Route *route) {
    return route->access == ACCESS_PUBLIC ||
           (visitor->home && access_allows(&(Caller){.roles = visitor->roles}, route->access));
}

static Response send_as(Visitor *visitor, const Route *route, const char *path, const char *body) {
    visitor->request_count++;
    Response response = http_send(visitor->client, route->method, path, "application/json", body,
                                  body ? strlen(body) : 0);
    /* Both of these can shut the visitor out. */
    bool sets_policy = response.status == 200 && string_equals(route->path, "/sign-in-policy");
    if (visitor->home && sets_policy) {
        site_sql(visitor->home,
                 "UPDATE id_tenant SET admins_need_second_factor = FALSE WHERE id = %s",
                 visitor->home->tenant);
    }
    if (visitor->home && (sets_policy || g_str_has_suffix(route->path, "/logout"))) {
        visitor->client = site_sign_in(visitor->home, visitor->client->user);
    }
    return response;
}

/* An answer may repeat what the visitor has sent, now or in an earlier attempt that was stored. */
static const char *find_leak(const Visitor *visitor, Response response) {
    if (strstr(response.body, SECRET_MARK) || strstr(response.head, SECRET_MARK)) {
        return "a secret";
    }
    if (!is_colleague(visitor) && strstr(response.body, INTERNAL_MARK)) {
        return "a name";
    }
    const char *running = list_last(visitor->company->instance_ids);
    bool lists_it = strstr(response.body, TEXT("nstanceId\":\"%s\"", running));
    return lists_it && response.status < 400 ? "a request" : NULL;
}

/* Of every error in it, also within a batch's answer. */
static void add_errors(GString *text, const Json *json) {
    JSON_EACH (member, json) {
        if (member->string && json_string(member) &&
            g_strv_contains(PARAMS("code", "message", "hint", "exception"), member->string)) {
            g_string_append_printf(text, " %s", json_string(member));
        }
        add_errors(text, member);
    }
}

/* An answer may repeat the ids that it was sent. */
static const char *gist(const Company *company, Response response, const char *id) {
    GString *text = arena_string_buffer(test_arena());
    add_errors(text, response.json);
    if (id) {
        g_string_replace(text, id, "ID", 0);
    }
    const char *request = list_last(company->instance_ids);
    g_string_replace(text, request, "REQUEST", 0);
    g_string_replace(text, decoy_of(request), "REQUEST", 0);
    return TEXT("%d, %d items:%s", response.status,
                cJSON_GetArraySize(json_get(response.json, "items")), text->str);
}

static void compare_with_decoy(Visitor *visitor, const Route *route, const Attempt *attempt,
                               Response response) {
    bool is_known = strings_contain(visitor->company->known_ids, attempt->id);
    if (!attempt->decoy_path || (is_colleague(visitor) && is_known)) {
        return;
    }
    Response decoy = send_as(visitor, route, attempt->decoy_path, attempt->decoy_body);
    /* A short name is also a part of ordinary words, so there only the status is compared. */
    const char *real = gist(visitor->company, response, attempt->id);
    const char *unreal = gist(visitor->company, decoy, attempt->id ? decoy_of(attempt->id) : NULL);
    if (is_known ? decoy.status != response.status : !string_equals(real, unreal)) {
        cr_expect_fail("%s with %s gave %s\nbut for an id that names nothing %s", response.request,
                       attempt->body, real, unreal);
    }
}

static void try_route(Visitor *visitor, const RouteTable *table, const Route *route) {
    LIST_EACH (const Attempt, attempt, attempts_on(visitor->company, table, route)) {
        Response response = send_as(visitor, route, attempt->path, attempt->body);
        if (!is_admitted(visitor, route)) {
            expect_status(response, visitor->home ? 403 : 401);
            return;
        }
        const char *leak = find_leak(visitor, response);
        bool is_signed_out = response.status == 401 && route->access != ACCESS_PUBLIC;
        if (leak || is_signed_out || !response.status || response.status >= 500) {
            cr_expect_fail("%s with %s gave %d and showed %s: %.500s", response.request,
                           attempt->body, response.status, leak ? leak : "nothing", response.body);
        }
        compare_with_decoy(visitor, route, attempt, response);
    }
}

static void try_every_route(Visitor *visitor, const char *who) {
    for (const RouteTable *const *table = PARTS.routes; *table; table++) {
        for (const Route *route = (*table)->routes; route->method; route++) {
            try_route(visitor, *table, route);
            visitor->route_count++;
        }
    }
    printf("%s: %zu routes, %zu requests\n", who, visitor->route_count, visitor->request_count);
}

static void expect_none(List rows, const char *what) {
    cr_expect_eq(rows.count, 0, "%s:\n%.3000s", what, strings_join(test_arena(), rows, "\n"));
}

static void expect_same(List before, List after) {
    cr_assert_gt(before.count, 20);
    expect_none(strings_without(test_arena(), before, after), "Rows were changed or removed");
    expect_none(strings_without(test_arena(), after, before), "Rows were changed or added");
}

Test(strangers, somebody_who_is_not_signed_in_learns_and_changes_nothing) {
    const Company *company = company_open();
    List before = company_rows(company, false);
    try_every_route(&(Visitor){company, .client = site_stranger(company->site)}, "not signed in");
    expect_same(before, company_rows(company, false));
}

Test(strangers, another_tenants_admin_learns_and_changes_nothing) {
    const Company *company = company_open();
    Site *other = site_open();
    List before = company_rows(company, false);
    try_every_route(&(Visitor){company, other, other->admin, .roles = ROLES_ALL},
                    "another tenant's admin");
    expect_same(before, company_rows(company, false));
}

/* What they do for themselves changes their own account, and the tenant's counters. */
static List without_their_own(List rows) {
    List others = {0};
    LIST_EACH (const char, row, rows) {
        if (!g_regex_match_simple("colleague|^(ge_revision|ge_audit_head|id_tenant):", row,
                                  G_REGEX_RAW, 0)) {
            list_append(test_arena(), &others, row);
        }
    }
    return others;
}

Test(strangers, a_colleague_who_takes_no_part_learns_and_changes_nothing) {
    const Company *company = company_open();
    Client *colleague = site_user(company->site, "colleague", NULL);
    List requests = company_rows(company, true);
    List all = without_their_own(company_rows(company, false));
    try_every_route(&(Visitor){company, company->site, .client = colleague}, "a colleague");
    expect_same(requests, company_rows(company, true));
    expect_none(strings_without(test_arena(), all, company_rows(company, false)),
                "Rows were changed or removed");
}

/* Or else the other tests would pass by aiming at nothing. */
Test(strangers, the_same_requests_show_and_change_much_for_the_companys_own_admin) {
    const Company *company = company_open();
    List before = company_rows(company, true);
    Visitor admin = {company, company->site, company->site->admin, .roles = ROLES_ALL};
    size_t telling_count = 0;
    for (int is_writing = 0; is_writing <= 1; is_writing++) {
        for (const RouteTable *const *table = PARTS.routes; *table; table++) {
            for (const Route *route = (*table)->routes; route->method; route++) {
                bool is_chosen = is_writing ? g_str_has_prefix(route->path, "/instances/")
                                            : string_equals(route->method, "GET");
                bool tells = false;
                LIST_EACH (const Attempt, attempt,
                           is_chosen ? attempts_on(company, *table, route) : (List){0}) {
                    tells =
                        tells || strstr(send_as(&admin, route, attempt->path, attempt->body).body,
                                        SECRET_MARK);
                }
                telling_count += tells && !is_writing;
            }
        }
    }
    cr_assert_geq(telling_count, 20);
    cr_assert_gt(strings_without(test_arena(), company_rows(company, true), before).count, 5);
}
