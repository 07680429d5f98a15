/* bf:number and bf:title. */
#include <string.h>

#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"
#include "tests/support/model_sketch.h"

#define NUMBERED(pattern)                                                                          \
    "process sketch(number='" pattern "')\n"                                                       \
    "start > exclusive:size; size -[${amount > 0}]> boss > end; size -[default]> end"
#define ONE "'variables': {'amount': 1}"

static const char *number_of_next(Site *site) {
    return text_at(starts(site, ONE), "businessKey");
}

Test(naming, numbers_have_no_gaps_and_pass_over_those_that_were_brought) {
    Site *site = office_open(NUMBERED("CG-{00}"));
    Client *li = person(site, "li");
    expect_text(number_of_next(site), "CG-01");
    expect_error(http_post(li, "/instances", "{'key': 'sketch'}"), 422, "expression_failed");
    expect_text(text_at(starts(site, ONE ", 'businessKey': 'CG-03'"), "businessKey"), "CG-03");
    expect_text(number_of_next(site), "CG-02");
    office_publish(site, NUMBERED("CG-{00}") "; boss > copy > end");
    expect_text(number_of_next(site), "CG-04");
    expect_text(number_of_next(office_open(NUMBERED("CG-{00}"))), "CG-01");
}

Test(naming, the_count_begins_anew_with_the_date_part_in_the_tenants_zone) {
    Site *site = office_open(NUMBERED("{yyyyMMdd}/{0}"));
    for (const char *const *zone = PARAMS("Pacific/Kiritimati", "Pacific/Pago_Pago"); *zone;
         zone++) {
        expect_status(http_put(site->admin, "/calendar", TEXT("{'timeZone': '%s'}", *zone)), 200);
        Json *request = starts(site, ONE);
        g_autoptr(GTimeZone) clocks = g_time_zone_new_identifier(*zone);
        g_autoptr(GDateTime) at = g_date_time_new_from_iso8601(text_at(request, "startedAt"), NULL);
        g_autoptr(GDateTime) there = g_date_time_to_timezone(at, clocks);
        g_autofree char *number = g_date_time_format(there, "%Y%m%d/1");
        expect_text(text_at(request, "businessKey"), number);
    }
}

Test(naming, starts_at_the_same_moment_get_a_number_each) {
    Site *site = office_open(NUMBERED("{00}"));
    Posting calls[30];
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        calls[i] = (Posting){client_with(person(site, "li"), NULL), "/instances",
                             .body = i % 3 ? "{'key': 'sketch', " ONE "}" : "{'key': 'sketch'}"};
    }
    send_together(calls, G_N_ELEMENTS(calls));
    cr_assert_eq(count_status(calls, G_N_ELEMENTS(calls), 201), 20);
    expect_text(site_text(site,
                          "SELECT CONCAT_WS(' ', COUNT(DISTINCT business_key), MIN(business_key),"
                          " MAX(business_key)) FROM hi_process WHERE tenant = %s",
                          site->tenant),
                "20 01 20");
}

Test(naming, a_pattern_that_cannot_be_read_is_not_published) {
    Site *site = site_open();
    for (const char *const *setting =
             PARAMS("number='CG-{yyyy}'", "number='{0}{00}'", "number='{week}-{00}'",
                    "number='{00'", "title='a}'", "title='{}'");
         *setting; setting++) {
        const char *sketch = TEXT("process sketch(%s)\nstart > boss > end", *setting);
        expect_error(http_post_xml(site->admin, "/models/publish?profile=import",
                                   sketch_to_xml(test_arena(), sketch)),
                     422, "model_invalid");
    }
}

#define TITLED(lead)                                                                                  \
    "process sketch(title='{applicant().name}: {kind} {note} {amount}' extension=`<bf:form id=\"f\">" \
    "{\"type\": \"default\", \"components\": [{\"type\": \"number\", \"key\": \"amount\"},"           \
    " {\"type\": \"textarea\", \"key\": \"note\"}, {\"type\": \"select\", \"key\": \"kind\","         \
    " \"values\": [{\"label\": \"Travel\", \"value\": \"t\"}]}]}</bf:form>`)\n"                       \
    "start(form=f) > boss(form=f) > lead(form=f " lead ") > end"

Test(naming, a_title_follows_the_data_unless_the_request_brings_one) {
    Site *site = office_open(TITLED(""));
    site_user(site, "li", "{'name': 'Li Lei'}");
    Client *li = site_sign_in(site, "li");
    Json *request =
        expect_status(http_post(li, "/instances",
                                "{'key': 'sketch', 'variables': {'kind': 't', 'amount': 19.90}}"),
                      201);
    expect_text(text_at(request, "name"), "Li Lei: Travel 19.90");
    does(site, request, "boss", "approve", "{'variables': {'amount': 15, 'note': 'by\\ntrain'}}");
    expect_text(listed(person(site, "lead"), "/tasks?q=train", "instanceName"),
                "Li Lei: Travel by train 15");
    Json *named = starts(site, "'name': 'Mine'");
    expect_text(
        text_at(does(site, named, "boss", "approve", "{'variables': {'amount': 1}}"), "name"),
        "Mine");
    g_autofree char *note = g_strnfill(5000, 'x');
    cr_assert_eq(
        g_utf8_strlen(text_at(starts(site, TEXT("'variables': {'note': '%s'}", note)), "name"), -1),
        255);
}

Test(naming, a_title_is_withheld_from_whoever_may_not_see_a_part_of_it) {
    Site *site = office_open(TITLED("hidden=note"));
    person(site, "boss");
    Client *lead = person(site, "lead");
    Receiver *chat = receiver_register(site, "chat", "'events': ['notice.*']");
    Json *request = starts(site, "'variables': {'note': 'merger'}");
    cr_assert(strstr(text_at(received(chat, 0)->json, "subject"), "merger"));
    request = does(site, request, "boss", "approve", NULL);
    cr_assert_null(strstr(received(chat, 1)->body, "merger"));
    for (const char *const *path =
             PARAMS("/tasks", at_instance(request, ""), at_instance(request, "/page"),
                    at_task(request, "lead", ""));
         *path; path++) {
        cr_assert_null(strstr(json_print(test_arena(), fetched(lead, *path)), "merger"), "%s",
                       *path);
    }
    expect_text(listed(lead, "/tasks?q=merger", "id"), "");
    expect_text(listed(lead, "/tasks?q=sketch", "name"), listed(lead, "/tasks", "name"));
    expect_text(listed(person(site, "li"), "/instances?q=merger", "name"), "li: merger");
    does(site, request, "lead", "approve", NULL);
    cr_assert(strstr(text_at(received(chat, 2)->json, "subject"), "merger"));
}

Test(naming, a_title_shows_formulas_and_ranges_but_no_total_of_a_hidden_column) {
    Site *site = office_open(
        "process sketch(title='{period} ({period.days}) {total}' extension=`<bf:form id=\"f\">"
        "{\"components\": [{\"type\": \"daterange\", \"key\": \"period\"},"
        " {\"type\": \"dynamiclist\", \"path\": \"lines\", \"components\":"
        " [{\"type\": \"number\", \"key\": \"price\"}]}, {\"type\": \"expression\","
        " \"key\": \"total\", \"expression\": \"=sum(lines.price)\"}]}</bf:form>`)\n"
        "start(form=f) > boss(form=f writes=none hidden=lines.price) > end");
    expect_status(http_put(site->admin, "/calendar", "{'days': {'2026-10-01': 'off'}}"), 200);
    Json *request =
        starts(site, "'variables': {'lines': [{'price': 0.1}, {'price': 0.2}], 'total': 9,"
                     " 'period': {'start': '2026-09-30', 'end': '2026-10-05'}}");
    expect_text(text_at(request, "name"), "2026-09-30 – 2026-10-05 (3) 0.3");
    expect_json(fetched(person(site, "boss"), at_instance(request, "")), "{'name': null}");
}
