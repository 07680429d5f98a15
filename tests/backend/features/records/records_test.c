/* The table of records, and the index behind it. */
#include <signal.h>
#include <string.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/features/lists/suppliers.h"
#include "tests/backend/features/records/claims.h"

static Site *open_with_claims(void) {
    Site *site = claims_open("");
    claims(
        site, "li", "A",
        "'amount': 0.1, 'day': '2026-01-31', 'kind': 't', 'urgent': true, 'at': '2026-01-31T23:30:00-02:00'");
    claims(site, "wu", "B", "'amount': -20.5, 'day': '2026-02-01', 'kind': 'm', 'reason': 'Tea'");
    claims(site, "li", "C", "'amount': 1000.20, 'day': '2026-02-28', 'kind': 't'");
    claims(site, "xu", "D", "'reason': 'Tea '");
    claims(site, "xu", "E", "'amount': -3");
    return site;
}

Test(records, where_compares_by_type) {
    Site *site = open_with_claims();
    const char *const CASES[][2] = {
        {"amount > 0.1", "C"},
        {"amount >= 0.10", "A C"},
        {"amount < -3", "B"},
        {"amount < 0", "B E"},
        {"999 < amount", "C"},
        {"amount = 1000.2", "C"},
        {"amount != 0.1", "B C D E"},
        {"amount = null", "D"},
        {"amount != null and kind = 't' and amount between -1 and 1", "A"},
        {"day >= date('2026-02-01') and day < @'2026-02-28'", "B"},
        {"at >= date('2026-02-01')", "A"},
        {"urgent = true", "A"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        cr_expect_str_eq(found_where(site->admin, CASES[i][0]), CASES[i][1], "%s", CASES[i][0]);
    }
    for (const char *const *where =
             PARAMS("amount >", "amount > 1 or urgent = true", "amount = salary", "amount = \"x\"",
                    "reason > 1", "amount > null", "day = date(\"x\")");
         *where; where++) {
        expect_error(http_get(site->admin, TEXT(RECORDS "?where=%s", escaped(*where))), 400,
                     "where_invalid");
    }
}

static const char *in_pages_of_two(Client *client, const char *query) {
    List keys = {0};
    for (const char *after = ""; after;) {
        Json *page = fetched(client, TEXT(RECORDS "?limit=2&%s&after=%s", query, escaped(after)));
        JSON_EACH (item, json_get(page, "items")) {
            list_append(test_arena(), &keys, text_at(item, "businessKey"));
        }
        after = text_at(page, "next");
    }
    return strings_join(test_arena(), keys, " ");
}

Test(records, pages_follow_the_order_with_empty_values_last) {
    Site *site = open_with_claims();
    expect_text(in_pages_of_two(site->admin, ""), "E D C B A");
    expect_text(in_pages_of_two(site->admin, "sort=amount"), "B E A C D");
    expect_text(in_pages_of_two(site->admin, "sort=amount&order=desc"), "C A E B D");
    expect_text(in_pages_of_two(site->admin, "sort=kind&order=desc"), "C A B E D");
    expect_text(in_pages_of_two(site->admin, "sort=day&where=amount%3C1"), "A B E");
    expect_status(http_get(site->admin, RECORDS "?after=x"), 400);
}

Test(records, a_page_of_large_requests_ends_early_and_loses_none) {
    Site *site = claims_open("");
    for (const char *const *key = PARAMS("A", "B", "C"); *key; key++) {
        claims(site, "li", *key, TEXT("'amount': 1, 'reason': '%0600000d'", 7));
    }
    Json *page = fetched(site->admin, RECORDS "?sort=amount");
    expect_json(page, "{'items': [{'businessKey': 'A'}, {'businessKey': 'B'}]}");
    cr_expect_eq(strlen(text_at(page, "items.1.variables.reason")), 600000);
    expect_text(listed(site->admin, TEXT(RECORDS "?sort=amount&after=%s", text_at(page, "next")),
                       "businessKey"),
                "C");
}

Test(records, a_called_process_is_searched_by_its_own_form) {
    Site *site = office_open(
        "start > call:check(calls=inner in=secret:note) > end\n"
        "process inner(extension=`<bf:form id='f'>{\"type\": \"default\", \"components\":"
        " [{\"type\": \"textfield\", \"key\": \"note\"}]}</bf:form>`)\n"
        "start > first(form=f) > second(form=f) > end");
    Client *first = person(site, "first");
    starts(site, "'variables': {'secret': 'Walnut'}");
    const char *task = listed(first, "/tasks?q=walnut", "id");
    expect_status(
        http_post(first, TEXT("/tasks/%s/approve", task), "{'variables': {'note': 'Hazel'}}"), 200);
    expect_text(listed(person(site, "second"), "/tasks?q=hazel", "activityId"), "second");
    expect_text(listed(first, "/instances?q=hazel", "key"), "inner");
    expect_text(listed(first, "/instances?q=walnut", "key"), "");
}

Test(records, a_row_of_a_list_is_found_and_named_as_the_request_keeps_it) {
    Site *site = site_open();
    suppliers_add(site);
    supplier_put(site, "S1", "{'name': '华为技术'}");
    const char *form = "{'type': 'select', 'key': 'supplier', 'list': 'suppliers'}";
    office_publish(site,
                   TEXT("%sstart(form=f) > boss > end", process_with_form("sketch", "", form)));
    starts(site, "'businessKey': 'A', 'variables': {'supplier': 'S1'}");
    supplier_put(site, "S1", "{'name': 'Renamed'}");
    expect_text(found_by(site->admin, RECORDS "?", "华为"), "A");
    expect_json(fetched(site->admin, RECORDS),
                "{'items': [{'labels': {'supplier': {'S1': '华为技术'}}}]}");
}

Test(records, totals_are_exact_and_grouped) {
    Site *site = open_with_claims();
    Client *admin = site->admin;
    expect_json(
        fetched(admin, RECORDS "/totals?field=kind"),
        "{'count': 5, 'sums': {'amount': 976.8}, 'groups': [{'value': 'm', 'count': 1},"
        " {'value': 't', 'count': 2, 'sums': {'amount': 1000.3}}, {'value': null, 'count': 2}]}");
    expect_json(
        fetched(admin, RECORDS "/totals?by=department&where=amount%3C1"),
        "{'count': 3, 'groups': [{'value': 'east'}, {'value': 'legal'}, {'value': 'sales'}]}");
    expect_json(
        fetched(admin, RECORDS "/totals?by=month&field=day"),
        "{'groups': [{'value': '2026-01'}, {'value': '2026-02', 'count': 2}, {'value': null}]}");
    expect_json(fetched(admin, RECORDS "/totals?by=month&field=at"),
                "{'groups': [{'value': '2026-02'}, {'value': null}]}");
    expect_json(fetched(admin, RECORDS "/totals?field=amount&where=amount%3C0"),
                "{'groups': [{'value': -20.5}, {'value': -3}]}");
    const char *started = text_at(fetched(admin, RECORDS), "items.0.startedAt");
    expect_json(fetched(admin, RECORDS "/totals?by=month&where=amount%3D-3"),
                TEXT("{'groups': [{'value': '%.7s'}]}", started));
    expect_status(http_get(admin, RECORDS "/totals?by=field"), 400);
}

Test(records, a_recalled_request_is_not_counted_as_returned) {
    Site *site = claims_open("");
    Json *recalled = claims(site, "li", "A", "'amount': 1");
    expect_status(
        http_post(person(site, "li"), at_instance(recalled, "/recall"), "{'comment': 'A slip'}"),
        200);
    claims(site, "li", "B", "'amount': 2");
    expect_json(fetched(site->admin, RECORDS "?isRecalled=true"),
                "{'items': [{'businessKey': 'A', 'isRecalled': true}]}");
    expect_json(fetched(site->admin, RECORDS "/totals?status=returned&isRecalled=false"),
                "{'count': 0}");
    expect_json(fetched(site->admin, RECORDS "/totals?by=status"),
                "{'groups': [{'value': 'in-review'}, {'value': 'recalled', 'count': 1}]}");
}

Test(records, search_finds_any_part_of_the_form_as_it_is_now) {
    Site *site = claims_open("");
    Json *claim =
        claims(site, "li", "CG-20260042",
               "'reason': '去上海拜访客户 INV778899', 'kind': 't', 'lines': [{'item': 'Crème'}]");
    GString *many_terms = arena_string_buffer(test_arena());
    for (int i = 0; i < 600; i++) {
        g_string_append_printf(many_terms, "%d ", 100 + i);
    }
    claims(site, "wu", "long", TEXT("'reason': '%s tail'", many_terms->str));
    for (const char *const *word =
             PARAMS("上海", "访", "拜访客户 inv", "8899", "v7", "CRÈME", "差旅", "0042", "李雷");
         *word; word++) {
        cr_expect_str_eq(found_by(site->admin, "/instances?", *word), "CG-20260042", "%s", *word);
    }
    expect_text(found_by(site->admin, RECORDS "?", "tail"), "long");
    expect_text(found_by(site->admin, "/instances?", "上客"), "");
    claim =
        does(site, claim, "boss", "approve", "{'variables': {'reason': '去北京', 'kind': null}}");
    does(site, claim, "last", "reject", "{'comment': 'Again'}");
    const char *reason = text_at(fetched(site->admin, at_instance(claim, "")), "variables.reason");
    expect_text(found_where(site->admin, TEXT("reason = '%s'", reason)), "CG-20260042");
    expect_text(found_by(site->admin, "/instances?", "北京"), "CG-20260042");
    expect_text(found_by(site->admin, "/instances?", "上海"), "");
    expect_text(found_where(site->admin, "kind = 't'"), "");
}

Test(records, a_view_is_saved_for_its_owner_alone) {
    Site *site = claims_open("");
    grant(site, "{'readers': {'users': ['reader']}}");
    Client *reader = person(site, "reader");
    expect_status(http_put(reader, "/processes/sketch/views/Big", "{'query': {'sort': 'amount'}}"),
                  204);
    expect_json(fetched(reader, "/processes/sketch/views"),
                "{'items': [{'name': 'Big', 'query': {'sort': 'amount'}}]}");
    expect_text(listed(site->admin, "/processes/sketch/views", "name"), "");
    expect_status(http_delete(reader, "/processes/sketch/views/Big"), 204);
    expect_text(listed(reader, "/processes/sketch/views", "name"), "");
}

static const char *whole_index(Site *site) {
    return site_text(
        site,
        "SELECT CONCAT_WS(' ', (SELECT SUM(CRC32(CONCAT_WS(' ', instance_id, field, value, amount, words))) FROM hi_field),"
        " (SELECT SUM(CRC32(CONCAT(instance_id, field, term, scope))) FROM hi_term),"
        " (SELECT GROUP_CONCAT(department ORDER BY instance_id) FROM hi_process))");
}

Test(records, older_requests_are_indexed_from_where_a_stop_left_off_and_archives_keep_the_index) {
    Site *site = site_open_private(NULL);
    claims_hire(site);
    claims_publish(site, "");
    Json *ended = claims(site, "li", "ended", "'amount': 1, 'reason': '上海'");
    does(site, does(site, ended, "boss", "approve", NULL), "last", "approve", NULL);
    const char *middle =
        text_at(claims(site, "wu", "running", TEXT("'amount': 2, 'reason': '%01100d'", 7)), "id");
    claims(site, "xu", "newest", "'amount': 3");
    const char *index = whole_index(site);

    site_stop(site, SIGTERM);
    site_sql(site, "DELETE FROM hi_field WHERE instance_id <= %s", middle);
    site_sql(site, "DELETE FROM hi_term WHERE instance_id <= %s", middle);
    site_sql(site, "UPDATE hi_process SET department = NULL WHERE instance_id <= %s", middle);
    site_sql(site, "INSERT INTO ge_indexing VALUES (1, %s)", middle);
    site_start(site);
    expect_eventually(!site_count(site, "SELECT COUNT(*) FROM ge_indexing"));
    expect_text(whole_index(site), index);

    const char *folder = temporary_folder();
    expect_exit(run_on(site, PARAMS("archive", "0", folder)), 0, "");
    cr_expect_eq(site_count(site, "SELECT COUNT(*) FROM hi_term WHERE term = '上海'"), 0);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    expect_exit(run_on(site, PARAMS("unarchive", TEXT("%s/%s", folder, g_dir_read_name(files)))), 0,
                "");
    expect_text(whole_index(site), index);
}

Test(records, a_date_that_came_with_a_time_is_of_its_day) {
    Site *site = claims_open("");
    claims(site, "li", "A", "'day': '2026-03-31T10:00:00.000Z'");
    claims(site, "li", "B", "'day': '2026-03-31T00:00+08:00'");
    claims(site, "li", "C", "'day': '2026-03-31'");
    expect_text(found_where(site->admin, "day between date('2026-03-01') and date('2026-03-31')"),
                "A B C");
    expect_json(fetched(site->admin, RECORDS "/totals?field=day"),
                "{'groups': [{'value': '2026-03-31', 'count': 3}]}");
}

Test(records, a_field_that_a_move_has_dropped_still_counts) {
    Site *site = claims_open("");
    Json *claim = claims(site, "li", "A", "'amount': 5, 'lines': [{'item': 'Toner'}]");
    claims(site, "li", "B", "'amount': 7");
    office_publish(site, "start > boss > last > end");
    expect_status(http_post(site->admin, at_instance(claim, "/migrate"), NULL), 200);
    expect_json(fetched(site->admin, RECORDS "/totals"), "{'sums': {'amount': 12}}");
    expect_text(found_where(site->admin, "amount = 5"), "A");
    expect_text(found_by(site->admin, RECORDS "?", "toner"), "A");

    expect_status(
        http_patch(site->admin, at_instance(claim, "/variables"), "{'amount': null, 'lines': []}"),
        200);
    expect_json(fetched(site->admin, RECORDS "/totals"), "{'sums': {'amount': 7}}");
    expect_text(found_by(site->admin, RECORDS "?", "toner"), "");
}
