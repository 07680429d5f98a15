#include <string.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/features/ledgers/leave.h"
#include "tests/backend/platform/cluster/cluster.h"
#include "tests/support/model_sketch.h"

#define NO "{'comment': 'No'}"

static Response asks_for(Site *site, const char *days) {
    return http_post(person(site, "li"), "/instances",
                     TEXT("{'key': 'sketch', 'variables': {'days': %s}}", days));
}

static Response grants(Site *site, const char *amount) {
    return http_post(site->admin, "/ledgers/leave/entries",
                     TEXT("{'account': 'li', 'amount': %s, 'comment': 'Overtime'}", amount));
}

Test(ledgers, a_draw_follows_its_request) {
    Site *site = leave_open(site_open(), LEAVE);
    Json *request = takes(site, "3.5");
    expect_text(balance(site), "10 3.5 0 6.5");
    request = does(site, request, "manager", "reject", NO);
    expect_text(balance(site), "10 3.5 0 6.5");
    expect_json(expect_error(http_post(person(site, "li"), at_task(request, "li", "/approve"),
                                       "{'variables': {'days': 10.1}}"),
                             422, "balance_insufficient"),
                "{'error': {'params': {'ledger': 'Annual leave', 'available': '6.5',"
                " 'needed': '6.6'}}}");
    request = does(site, request, "li", "approve", "{'variables': {'days': 0.1}}");
    expect_text(balance(site), "10 0.1 0 9.9");
    does(site, request, "manager", "approve", NULL);
    expect_text(balance(site), "10 0 0.1 9.9");
    expect_json(
        json_at(fetched(person(site, "li"), at_instance(request, "/audit")), "items.2.details"),
        "{'draws': [{'ledger': 'leave', 'account': 'li', 'amount': 0.1}]}");

    does(site, takes(site, "9.9"), "manager", "refuse", NO);
    expect_status(http_post(person(site, "li"), at_instance(takes(site, "2"), "/cancel"), NO), 200);
    expect_status(http_post(person(site, "li"), "/instances?dryRun=true",
                            "{'key': 'sketch', 'variables': {'days': 1}}"),
                  201);
    expect_text(balance(site), "10 0 0.1 9.9");
}

Test(ledgers, a_draw_needs_a_ledger_an_account_and_a_sensible_amount) {
    Site *site = office_open(LEAVE);
    expect_error(asks_for(site, "1"), 422, "ledger_unknown");
    const Json *checked = expect_status(
        http_post_xml(site->admin, "/models/validate", sketch_to_xml(test_arena(), LEAVE)), 200);
    cr_assert(strstr(json_print(test_arena(), checked), "\"kind\":\"ledger\",\"id\":\"leave\""));
    leave_open(site, LEAVE);
    for (const char *const *days = PARAMS("-1", "'many'", "1e20", "[1]"); *days; days++) {
        expect_error(asks_for(site, *days), 422, "draw_invalid");
    }
    expect_status(asks_for(site, "null"), 201);
    expect_error(http_post(person(site, "li"), "/instances", "{'key': 'sketch'}"), 422,
                 "draw_invalid");
    office_publish(site, "process sketch(extension=`<bf:draw ledger='leave' account='=whose'"
                         " amount='=days * 2'/>`)\nstart > manager > end");
    expect_error(asks_for(site, "1"), 422, "draw_invalid");
    expect_error(http_post(person(site, "li"), "/instances",
                           "{'key': 'sketch', 'variables': {'days': 'x', 'whose': 'li'}}"),
                 422, "draw_invalid");
    expect_text(balance(site), "10 0 0 10");
}

Test(ledgers, a_called_process_draws_until_a_reject_undoes_it) {
    Site *site =
        leave_open(site_open(), "process sketch(rejectTo=initiator)\n"
                                "start > call:book(calls=inner in=days:days) > boss > end\n"
                                "process inner(extension=`" DRAW_DAYS "`)\n"
                                "start > manager > end");
    Json *request = takes(site, "4");
    does(site, request, "manager", "approve", NULL);
    expect_text(balance(site), "10 4 0 6");
    request = does(site, fetched(site->admin, at_instance(request, "")), "boss", "reject", NO);
    expect_text(balance(site), "10 0 0 10");
    request = does(site, request, "li", "approve", "{'variables': {'days': 7}}");
    does(site, request, "manager", "approve", NULL);
    does(site, fetched(site->admin, at_instance(request, "")), "boss", "approve", NULL);
    expect_text(balance(site), "10 0 7 3");
}

Test(ledgers, a_migration_draws_as_the_new_version_says) {
    Site *site = leave_open(site_open(), "start > manager > end");
    Json *request = takes(site, "4");
    office_publish(site, LEAVE);
    expect_status(http_post(site->admin, at_instance(request, "/migrate"), NULL), 200);
    expect_text(balance(site), "10 4 0 6");
}

Test(ledgers, the_applicant_sees_what_is_available_to_this_request) {
    Site *site = leave_open(
        site_open(),
        "process sketch(rejectTo=initiator extension=`" DRAW_DAYS "<bf:form id='f'>"
        "{\"components\": [{\"type\": \"number\", \"key\": \"days\"}, {\"type\": \"expression\","
        " \"key\": \"left\", \"expression\": \"=balance(\\\"leave\\\", applicant().id) - days\"}]}"
        "</bf:form>`)\nstart(form=f) > manager(form=f) > end");
    Client *li = person(site, "li");
    has_taken(site, "1");
    const char *typed = "{'variables': {'days': 5}}";
    const char *shown = "{'values': {'left': 4}, 'draws': [{'ledger': 'leave', 'account': 'li',"
                        " 'amount': 5, 'available': 9}]}";
    expect_json(expect_status(http_post(li, "/processes/sketch/compute", typed), 200), shown);
    Json *request = takes(site, "3");
    cr_assert_null(json_get(
        expect_status(
            http_post(person(site, "manager"), at_task(request, "manager", "/compute"), "{}"), 200),
        "draws"));
    request = does(site, request, "manager", "reject", NO);
    expect_json(expect_status(http_post(li, at_task(request, "li", "/compute"), typed), 200),
                shown);
}

Test(ledgers, admins_keep_them_and_everybody_reads_their_own_account) {
    Site *site = leave_open(site_open(), LEAVE);
    Client *li = person(site, "li");
    Json *request = takes(site, "8");
    expect_error(grants(site, "-2.5"), 422, "balance_insufficient");
    expect_error(grants(site, "0.0000001"), 400, "field_invalid");
    expect_json(expect_status(grants(site, "-2"), 201), "{'granted': 8, 'available': 0}");
    expect_json(fetched(li, "/ledgers/leave/accounts/li/entries"),
                TEXT("{'items': [{'granted': -2, 'comment': 'Overtime'}, {'reserved': 8,"
                     " 'requestId': '%s', 'processName': 'Leave'}, {'granted': 10}]}",
                     text_at(request, "id")));
    expect_json(fetched(person(site, "wang"), "/ledgers/leave/accounts/wang"), "{'available': 0}");
    expect_status(http_get(person(site, "wang"), "/ledgers/leave/accounts/li"), 403);
    expect_status(http_get(person(site, "wang"), "/ledgers/leave/accounts/li/entries"), 403);
    expect_text(listed(site->admin, "/ledgers/leave/accounts?q=L", "account"), "li");
    expect_error(http_get(site_open()->admin, "/ledgers/leave/accounts/li"), 404,
                 "ledger_not_found");
    expect_error(http_delete(site->admin, "/ledgers/leave"), 409, "ledger_in_use");
    expect_status(http_put(site->admin, "/ledgers/spare", "{'name': 'Spare'}"), 200);
    expect_status(http_delete(site->admin, "/ledgers/spare"), 204);
    expect_text(listed(li, "/ledgers", "id"), "leave");
}

enum {
    RIVALS = 24
};

Test(ledgers, starts_on_three_servers_at_once_overdraw_nothing) {
    Cluster cluster = cluster_open();
    Site *site = leave_open(cluster.sites[0], LEAVE);
    Client *li = person(site, "li");
    Posting starting[RIVALS];
    for (size_t i = 0; i < RIVALS; i++) {
        starting[i] = (Posting){cluster_client(&cluster, i % CLUSTER_SIZE, li), "/instances",
                                .body = "{'key': 'sketch', 'variables': {'days': 1.5}}"};
    }
    send_together(starting, RIVALS);
    cr_assert_eq(count_status(starting, RIVALS, 201), 6);
    cr_assert_eq(count_status(starting, RIVALS, 422), RIVALS - 6);

    /* Each comes back and asks for half a day more, and there is room for two of those. */
    Posting amending[6];
    for (size_t i = 0, count = 0; i < RIVALS; i++) {
        if (starting[i].response.status == 201) {
            Json *returned = does(site, starting[i].response.json, "manager", "reject", NO);
            amending[count] = (Posting){cluster_client(&cluster, count % CLUSTER_SIZE, li),
                                        at_task(returned, "li", "/approve"),
                                        .body = "{'variables': {'days': 2}}"};
            count++;
        }
    }
    send_together(amending, 6);
    cr_assert_eq(count_status(amending, 6, 200), 2);
    expect_text(balance(site), "10 10 0 0");
}

static void expect_problem(Site *site, const char *code) {
    const char *output = expect_exit(run_on(site, PARAMS("check")), 1, "Problems found");
    cr_assert(strstr(output, code), "%s", output);
}

Test(ledgers, an_archive_and_a_backup_keep_the_balance_and_the_check_confirms_it) {
    Site *site = leave_open(site_open_private(NULL), LEAVE);
    Json *taken = has_taken(site, "3");
    has_taken(site, "1");
    takes(site, "2");
    expect_status(http_post(site->admin, at_instance(taken, "/erase"), NO), 204);
    expect_exit(run_on(site, PARAMS("check")), 0, "");
    expect_exit(run_on(site, PARAMS("archive", "0", temporary_folder())), 0, "");
    const char *folder = temporary_folder();
    expect_exit(run_on(site, PARAMS("backup", folder)), 0, "");
    Site *copy = site_open_blank();
    expect_exit(run_on(copy, PARAMS("restore", folder)), 0, "");
    site_start(copy);
    copy->admin->token = site->admin->token;
    expect_text(balance(copy), "10 2 4 4");
    expect_exit(run_on(copy, PARAMS("check")), 0, "");

    site_sql(site, "UPDATE ge_ledger_account SET spent = 9");
    expect_problem(site, "account_disagrees");
    expect_problem(site, "account_overdrawn");
    site_sql(site, "UPDATE ge_ledger_account SET granted = 20");
    site_sql(site, "UPDATE ge_ledger_entry SET granted = 20 WHERE granted = 10");
    expect_problem(site, "grants_disagree");
    site_sql(site, "UPDATE ge_ledger_entry SET request_id = 1 WHERE reserved = 2");
    expect_problem(site, "draws_disagree");
    expect_problem(site, "reservation_left");
}
