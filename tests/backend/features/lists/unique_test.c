#include <stdio.h>
#include <string.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/features/lists/suppliers.h"
#include "tests/backend/platform/faults/relay.h"

#define FIELDS                                                                                     \
    "{'type': 'textfield', 'key': 'invoice', 'label': 'Invoice', 'unique': true},"                 \
    " {'type': 'dynamiclist', 'path': 'lines', 'components':"                                      \
    " [{'type': 'number', 'key': 'ticket', 'label': 'Ticket', 'unique': true}]}"
#define STEPS "start(form=f) > boss(form=f rejectTo=initiator) > end"

static Site *with_invoices(Site *site) {
    office_publish(site, TEXT("%s" STEPS, process_with_form("sketch", "", FIELDS)));
    return site;
}

static Response claims(Site *site, const char *invoice) {
    return start_with(person(site, "li"), "sketch", TEXT("{'invoice': '%s'}", invoice));
}

static Json *holds(Site *site, const char *invoice) {
    return expect_status(claims(site, invoice), 201);
}

Test(unique, a_value_is_held_while_its_request_runs_or_is_completed) {
    Site *site = with_invoices(site_open());
    Json *first = holds(site, "A");
    expect_json(expect_error(claims(site, " A　"), 409, "value_in_use"),
                "{'error': {'params': {'label': 'Invoice', 'value': 'A'}}}");
    holds(site, "");
    holds(site, "");
    holds(with_invoices(site_open()), "A");
    first = does(site, first, "boss", "reject", "{'comment': 'Wrong one'}");
    expect_error(claims(site, "A"), 409, "value_in_use");

    Json *second = holds(site, "B");
    expect_error(http_post(person(site, "li"), at_task(first, "li", "/approve"),
                           "{'variables': {'invoice': 'B'}}"),
                 409, "value_in_use");
    first = does(site, first, "li", "approve", "{'variables': {'invoice': 'C'}}");
    Json *third = holds(site, "A");
    does(site, first, "boss", "approve", NULL);
    expect_error(claims(with_invoices(site), "C"), 409, "value_in_use");

    does(site, second, "boss", "refuse", "{'comment': 'No'}");
    expect_status(http_post(person(site, "li"), at_instance(third, "/cancel"), "{'comment': 'No'}"),
                  200);
    holds(site, "A");
    holds(site, "B");
    expect_status(http_post(site->admin, at_instance(first, "/erase"), "{'comment': 'Asked for'}"),
                  204);
    holds(site, "C");
}

Test(unique, lines_differ_from_each_other_and_from_those_of_other_requests) {
    Site *site = with_invoices(site_open());
    Client *li = person(site, "li");
    expect_error(start_with(li, "sketch", "{'lines': [{'ticket': 1}, {'ticket': 1.0}]}"), 409,
                 "value_in_use");
    Json *request = expect_status(
        start_with(li, "sketch",
                   "{'invoice': '1', 'lines': [{'ticket': 1}, {'ticket': 20}, {}, {}]}"),
        201);
    expect_error(start_with(li, "sketch", "{'lines': [{'ticket': 3}, {'ticket': 2e1}]}"), 409,
                 "value_in_use");
    does(site, request, "boss", "approve",
         "{'variables': {'lines': [{'ticket': 3}, {'ticket': 1}]}}");
    expect_status(start_with(li, "sketch", "{'lines': [{'ticket': 20}]}"), 201);
    expect_error(start_with(li, "sketch", "{'lines': [{'ticket': 3}]}"), 409, "value_in_use");
}

Test(unique, a_call_that_is_made_again_keeps_its_value_until_the_whole_request_is_refused) {
    Site *site = with_invoices(site_open());
    office_publish(
        site,
        "process outer\nstart > lead > call:pay(calls=sketch in=all) > chief(rejectTo=listed rejectTargets=lead) > end");
    Json *request = expect_status(start_with(person(site, "li"), "outer", "{'invoice': 'A'}"), 201);
    for (int round = 0; round < 2; round++) {
        does(site, request, "lead", "approve", NULL);
        expect_error(claims(site, "A"), 409, "value_in_use");
        Client *boss = person(site, "boss");
        expect_status(
            http_post(boss, TEXT("/tasks/%s/approve", listed(boss, "/tasks", "id")), "{}"), 200);
        request = fetched(site->admin, at_instance(request, ""));
        request = does(site, request, "chief", round ? "refuse" : "reject", "{'comment': 'No'}");
    }
    holds(site, "A");
}

Test(unique, two_calls_of_one_request_cannot_share_a_value) {
    Site *site = with_invoices(site_open());
    office_publish(
        site,
        "process outer\nstart > call:pay(calls=sketch each=invoices as=one in=one:invoice) > end");
    Client *li = person(site, "li");
    expect_error(start_with(li, "outer", "{'invoices': ['A', 'A']}"), 409, "value_in_use");
    expect_status(start_with(li, "outer", "{'invoices': ['A', 'B']}"), 201);
    Client *boss = person(site, "boss");
    const char *task = TEXT("/tasks/%s", text_at(fetched(boss, "/tasks"), "items.0.id"));
    const char *own = text_at(fetched(boss, task), "variables.invoice");
    expect_error(
        http_post(boss, TEXT("%s/approve", task),
                  TEXT("{'variables': {'invoice': '%s'}}", string_equals(own, "A") ? "B" : "A")),
        409, "value_in_use");
}

Test(unique, a_change_uses_its_originals_values_and_then_holds_them) {
    Site *site = with_invoices(site_open());
    Client *li = person(site, "li");
    Json *original =
        expect_status(start_with(li, "sketch", "{'invoice': 'A', 'lines': [{'ticket': 1}]}"), 201);
    const char *change = at_instance(does(site, original, "boss", "approve", NULL), "/change");
    Json *refused = expect_status(
        http_post(li, change, "{'variables': {'invoice': 'B', 'lines': [{'ticket': 1}]}}"), 201);
    expect_error(claims(site, "B"), 409, "value_in_use");
    does(site, refused, "boss", "refuse", "{'comment': 'No'}");
    expect_error(start_with(li, "sketch", "{'lines': [{'ticket': 1}]}"), 409, "value_in_use");

    Json *changed = expect_status(http_post(li, change, "{'variables': {'invoice': 'A'}}"), 201);
    does(site, changed, "boss", "approve", NULL);
    expect_error(claims(site, "A"), 409, "value_in_use");
    expect_status(start_with(li, "sketch", "{'invoice': 'B', 'lines': [{'ticket': 1}]}"), 201);
    Json *voiding =
        expect_status(http_post(li, at_instance(changed, "/void"), "{'comment': 'Off'}"), 201);
    does(site, voiding, "boss", "approve", NULL);
    holds(site, "A");
}

Test(unique, requests_from_before_the_field_was_unique_count) {
    Site *site = office_open(TEXT(
        "%s" STEPS, process_with_form("sketch", "", "{'type': 'textfield', 'key': 'invoice'}")));
    holds(site, "A");
    does(site, holds(site, "B"), "boss", "refuse", "{'comment': 'No'}");
    expect_error(claims(with_invoices(site), "A"), 409, "value_in_use");
    holds(site, "B");
}

Test(unique, an_archived_request_still_holds_its_value) {
    Site *site = with_invoices(site_open_private(NULL));
    does(site, holds(site, "A"), "boss", "approve", NULL);
    expect_exit(run_on(site, PARAMS("archive", "0", temporary_folder())), 0, "");
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM hi_instance"), 0);
    expect_error(claims(site, "A"), 409, "value_in_use");
}

Test(unique, a_start_that_is_sent_twice_at_once_does_not_meet_its_own_value) {
    Site *site = with_invoices(site_open());
    Posting calls[6];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        calls[i] = (Posting){client_with(person(site, "li"), "Idempotency-Key: k"), "/instances",
                             .body = "{'key': 'sketch', 'variables': {'invoice': 'A'}}"};
    }
    send_together(calls, G_N_ELEMENTS(calls));
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 201), G_N_ELEMENTS(calls));
    expect_text(listed(site->admin, "/instances?view=all", "id"),
                text_at(calls[0].response.json, "id"));
}

enum {
    ROUNDS = 24,
    CALLS = 12,
};

typedef struct Race {
    Site *sites[2];
    Client *applicants[CALLS];
    Client *bosses[CALLS];
    GRand *random;
    int value_count;
} Race;

static const char *some_values(const Race *race) {
    int ticket = g_rand_int_range(race->random, 0, race->value_count);
    return TEXT("'variables': {'invoice': 'I%d', 'lines': [{'ticket': %d}]}",
                g_rand_int_range(race->random, 0, race->value_count), ticket);
}

/* A start, or what the holder of an open task may do with it. */
static Posting some_call(const Race *race, size_t i, const Row *task) {
    if (!task) {
        return (Posting){race->applicants[i], "/instances",
                         .body = TEXT("{'key': 'sketch', %s}", some_values(race))};
    }
    bool is_returned = string_equals(row_text(task, "assignee"), "li");
    const char *action = is_returned ? "approve"
                                     : PARAMS("reject", "reject", "refuse",
                                              "approve")[g_rand_int_range(race->random, 0, 4)];
    return (Posting){(is_returned ? race->applicants : race->bosses)[i],
                     TEXT("/tasks/%s/%s", row_text(task, "id"), action),
                     .body = string_equals(action, "approve") ? TEXT("{%s}", some_values(race))
                                                              : "{'comment': 'No'}"};
}

/* Goes by the requests' own documents, and not by the table that is under test. */
static void expect_each_value_once(Site *site) {
    GHashTable *seen = arena_string_map(test_arena());
    JSON_EACH (item, json_get(fetched(site->admin, "/instances?view=all&limit=1000"), "items")) {
        if (!g_strv_contains(PARAMS("refused", "cancelled"), text_at(item, "status"))) {
            const Json *variables =
                json_get(fetched(site->admin, at_instance(item, "")), "variables");
            cr_assert(g_hash_table_add(seen, (char *)text_at(variables, "invoice")));
            cr_assert(g_hash_table_add(
                seen, json_print(test_arena(), json_at(variables, "lines.0.ticket"))));
        }
    }
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ge_unique_value"), g_hash_table_size(seen));
}

Test(unique, no_value_is_used_twice_by_racing_commands_on_two_servers_with_faults) {
    Site *first = with_invoices(site_open_private(NULL));
    const char *applicant = person(first, "li")->token;
    const char *boss = person(first, "boss")->token;
    Race race = {{first, site_open_beside(first)}, .random = g_rand_new_with_seed(16)};
    Relay *relay = relay_insert(race.sites[1]);
    for (size_t i = 0; i < CALLS; i++) {
        race.applicants[i] = client_new(race.sites[i % 2]->url, applicant);
        race.bosses[i] = client_new(race.sites[i % 2]->url, boss);
    }
    size_t refused = 0;
    size_t accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
        race.value_count = 4 + round;
        List tasks =
            site_sql(
                first,
                "SELECT CONCAT(instance_id, '-', number) AS id, assignee FROM ru_task LIMIT %d",
                CALLS / 2)
                ->rows;
        Posting calls[CALLS];
        for (size_t i = 0; i < CALLS; i++) {
            calls[i] = some_call(&race, i, i < tasks.count ? tasks.items[i] : NULL);
        }
        if (round % 3 == 2) {
            relay_fail_statement(relay, g_rand_int_range(race.random, 1, 12));
        } else {
            relay_plan(relay, round % 3 ? CUT_AFTER_COMMIT : CUT_BEFORE_COMMIT);
        }
        send_together(calls, CALLS);
        refused += count_status(calls, CALLS, 409);
        accepted += count_status(calls, CALLS, 200) + count_status(calls, CALLS, 201);
        expect_each_value_once(first);
    }
    g_rand_free(race.random);
    printf("%zu accepted, %zu refused, %d links cut\n", accepted, refused, relay_cut_count(relay));
    cr_assert(accepted > ROUNDS && refused > ROUNDS && relay_cut_count(relay) > 2);
    cr_assert_geq(accepted + refused, (size_t)ROUNDS * (CALLS - 1));
}
