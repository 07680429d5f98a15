/* A hidden value is found by no search, filter, order, total or group. */
#include "tests/backend/features/records/claims.h"

#define SECRETS                                                                                    \
    "'reason': 'Paper', 'amount': 1, 'salary': 731900, 'lines': [{'item': 'Toner', 'cost': 48151}]"

static void expect_no_secret(Client *client, const char *path) {
    Response response = http_get(client, path);
    expect_status(response, 200);
    cr_expect(!g_regex_match_simple("\\b(731900|1463800|48151)\\b", response.body, 0, 0), "%s: %s",
              path, response.body);
}

Test(record_hiding, a_step_finds_what_it_shows_and_nothing_else) {
    Site *site = claims_open("");
    Client *boss = person(site, "boss");
    Json *claim = claims(site, "li", "A", SECRETS);
    expect_text(found_by(boss, "/tasks?", "toner paper"), "A");
    for (const char *const *word = PARAMS("731900", "1463800", "48151", "toner 48151"); *word;
         word++) {
        expect_text(found_by(boss, "/tasks?", *word), "");
        expect_text(found_by(boss, "/instances?", *word), "");
        expect_text(found_by(site->admin, "/instances?", *word), "A");
    }
    does(site, claim, "boss", "approve", NULL);
    expect_text(found_by(boss, "/tasks/done?", "toner"), "A");
    expect_text(found_by(boss, "/tasks/done?", "731900"), "");
}

static void expect_hidden_from(Client *reader, const Json *claim) {
    for (const char *const *path =
             PARAMS(RECORDS, TEXT("%s/totals?by=status", RECORDS), "/instances?summary=true",
                    at_instance(claim, ""), at_instance(claim, "/audit"),
                    at_instance(claim, "/audit.csv"), at_instance(claim, "/page"));
         *path; path++) {
        expect_no_secret(reader, *path);
    }
    for (const char *const *word = PARAMS("731900", "1463800", "48151"); *word; word++) {
        expect_text(found_by(reader, RECORDS "?", *word), "");
        expect_text(found_by(reader, "/instances?", *word), "");
    }
    for (const char *const *query =
             PARAMS("?where=salary%3E1", "?where=bonus%3Dnull", "?sort=salary",
                    "/totals?field=bonus", ".xlsx?sort=bonus", "?sort=unheardOf");
         *query; query++) {
        expect_error(http_get(reader, TEXT(RECORDS "%s", *query)), 400, "field_not_comparable");
    }
}

Test(record_hiding, what_is_hidden_from_readers_stays_so_in_older_and_newer_versions) {
    Site *site = claims_open("title=`{reason} {salary}`");
    Client *reader = person(site, "reader");
    grant(site, "{'owners': {'users': ['owner']}, 'readers': {'users': ['reader']}}");
    Json *claim = claims(site, "li", "A", SECRETS);
    expect_text(found_where(reader, "salary > 1"), "A");

    claims_publish(site, "hiddenFromReaders=salary,lines.cost");
    expect_hidden_from(reader, claim);
    expect_text(found_by(reader, RECORDS "?", "toner"), "A");
    expect_json(fetched(reader, RECORDS),
                "{'items': [{'variables': {'lines': [{'item': 'Toner'}]}}]}");
    expect_text(found_where(person(site, "owner"), "bonus = 1463800"), "A");

    office_publish(site, "start > boss > end");
    expect_hidden_from(reader, claim);
    claims_publish(site, "");
    expect_text(found_where(reader, "salary > 1"), "A");
}
