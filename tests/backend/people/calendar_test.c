#include <string.h>

#include "engine/base/time.h"
#include "tests/backend/features/requests/office.h"

Test(calendar, an_admin_sets_it_everybody_reads_it_and_each_change_is_recorded) {
    Site *site = site_open();
    expect_json(fetched(person(site, "li"), "/calendar"),
                "{'weekdays': [1, 2, 3, 4, 5], 'hours': [['09:00', '12:00'], ['13:00', '18:00']],"
                " 'timeZone': null, 'serverTimeZone': 'UTC', 'revision': 0}");
    expect_error(http_put(person(site, "li"), "/calendar", "{}"), 403, "role_required");
    expect_status(
        http_put(site->admin, "/calendar",
                 "{'weekdays': [6, 1], 'hours': [['8:30', '24:00']], 'timeZone':"
                 " 'Asia/Shanghai', 'days': {'2026-10-10': 'work', '2026-10-01': 'off'}}"),
        200);
    expect_status(http_patch(site->admin, "/calendar",
                             "{'days': {'2026-10-10': 'usual', '2026-10-02': 'off'}}"),
                  200);
    Response now = http_get(person(site, "li"), "/calendar");
    expect_json(now.json, "{'weekdays': [1, 6], 'hours': [['08:30', '24:00']], 'revision': 2,"
                          " 'timeZone': 'Asia/Shanghai'}");
    expect_text(json_print(test_arena(), json_at(now.json, "days")),
                "{\"2026-10-01\":\"off\",\"2026-10-02\":\"off\"}");
    expect_text(http_put(site->admin, "/calendar", now.body).body, now.body);
    expect_text(site_text(site,
                          "SELECT details FROM ge_audit_log WHERE tenant = %s"
                          " AND action = 'calendar.changed' ORDER BY id DESC",
                          site->tenant),
                json_from_quotes(test_arena(),
                                 "{'2026-10-02':{'from':null,'to':'off'},"
                                 "'2026-10-10':{'from':'work','to':null},'revision':2}"));
    expect_json(fetched(site_open()->admin, "/calendar"), "{'revision': 0}");
}

Test(calendar, what_is_wrong_is_refused_and_changes_nothing) {
    Site *site = site_open();
    for (const char *const *body = PARAMS(
             "{'weekdays': []}", "{'weekdays': [0]}", "{'hours': []}", "{'hours': [['09:00']]}",
             "{'hours': [['22:00', '06:00']]}",
             "{'hours': [['09:00', '12:00'], ['11:00', '18:00']]}", "{'hours': [['9', '17']]}",
             "{'days': {'2026-02-30': 'off'}}", "{'days': {'2026-1-1': 'off'}}",
             "{'days': {'2026-10-01': 'half'}}", "{'timeZone': 'Mars/Olympus'}");
         *body; body++) {
        expect_error(http_put(site->admin, "/calendar", *body), 400, "field_invalid");
    }
    expect_json(fetched(site->admin, "/calendar"), "{'revision': 0}");
}

Test(calendar, it_says_which_years_have_no_holidays) {
    Site *site = site_open();
    const Json *years = json_at(fetched(site->admin, "/calendar"), "yearsWithoutHolidays");
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    cr_assert_eq(json_integer(json_first(years)), g_date_time_get_year(now));
    size_t left = json_count(years);
    JSON_EACH (year, years) {
        for (const char *const *kind = PARAMS("work", "off"); *kind; kind++) {
            left -= string_equals(*kind, "off");
            const char *body = TEXT("{'days': {'%s-05-01': '%s'}}", json_number_text(year), *kind);
            Json *changed = expect_status(http_patch(site->admin, "/calendar", body), 200);
            cr_assert_eq(json_count(json_at(changed, "yearsWithoutHolidays")), left);
        }
    }
}

Test(calendar, requests_go_by_it_and_by_its_zone) {
    Site *site = office_open("start > boss(timeLimit=PT1H workingTime) > end\n"
                             "boundary:late(on=boss date=2090-01-01T09:00) > end:dropped");
    expect_status(
        http_put(site->admin, "/calendar",
                 "{'timeZone': 'Asia/Shanghai', 'weekdays': [3], 'hours': [['9:00', '9:01']]}"),
        200);
    Json *request = starts(site, "");
    cr_assert(strstr(text_at(request, "tasks.0.dueAt"), "T01:0"));
    g_autoptr(GDateTime) due =
        g_date_time_new_from_iso8601(text_at(request, "tasks.0.dueAt"), NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    cr_assert_eq(g_date_time_get_day_of_week(due), 3);
    cr_assert_geq(g_date_time_difference(due, now) / G_TIME_SPAN_DAY, 59 * 7);
    cr_assert(strstr(json_print(test_arena(), request), "2090-01-01T01:00:00.000Z"));
    expect_json(fetched(site->admin, at_instance(request, "/audit")),
                "{'items': [{'details': {'calendarRevision': 1}}]}");
}

static Response imports(Site *site, const char *query, const char *file) {
    return http_send(site->admin, "POST", TEXT("/calendar/import?%s", query), "text/csv", file,
                     strlen(file));
}

Test(calendar, a_spreadsheet_is_read_as_people_save_it) {
    static const char *const FILES[][2] = {
        {"", "Date,Until,Type,Name\n2026-10-01,2026-10-02,off,National Day\n2026-10-17,,work,\n"},
        {"", "\xEF\xBB\xBF"
             "2026年放假安排\r\n\r\n日期;班/休\r\n2026/10/1 0:00;休\r\n2026.10.2;放假\r\n"
             "2026年10月17日（周六）;调休上班\r\n;\r\n"},
        {"year=2026", "日期,类型\n10月1日至10月2日,法定节假日\n１０月１７日 星期六,补班\n"},
        {"year=2026", "日期,类型\n10月1日至2日,休\n10月17日,班\n"},
        {"", "date\tisOffDay\n20261001\tTRUE\n46297\ttrue\n2026-10-17T00:00:00\tFALSE\n"},
        {"",
         "Date,Type\n1-Oct-26,Holiday\n\"Friday, October 2nd, 2026\",Off\n17 Oct 2026,Make-up day"},
        {"", "Date,Type\n01/10/2026,off\n02/10/2026,off\n17/10/2026,work\n"},
        {"", "Date,Type\n10/1/2026 12:00:00 AM,off\n10/2/2026,off\n10/17/2026,work\n"},
        {"dateOrder=dayFirst", "Date,Type\n1.10.26,off\n2.10.26,off\n17.10.26,work\n"},
        {"encoding=GB18030",
         "\xC8\xD5\xC6\xDA,Type\n2026-10-01 ~ 2026-10-02,\xD0\xDD\n2026-10-17,work"},
    };
    Site *site = site_open();
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        Json *report =
            expect_status(imports(site, TEXT("dryRun=true&%s", FILES[i][0]), FILES[i][1]), 200);
        cr_expect_str_eq(json_print(test_arena(), json_at(report, "days")),
                         "{\"2026-10-01\":\"off\",\"2026-10-02\":\"off\",\"2026-10-17\":\"work\"}",
                         "file %zu", i);
    }
    expect_json(fetched(site->admin, "/calendar"), "{'revision': 0}");
    expect_status(imports(site, "", FILES[0][1]), 200);
    expect_status(imports(site, "", "Holiday,Date\nWorkers' Day,2027-05-01\n"), 200);
    expect_json(fetched(site->admin, "/calendar"),
                "{'days': {'2026-10-17': 'work', '2027-05-01': 'off'}}");
}

Test(calendar, nothing_in_a_spreadsheet_is_guessed) {
    static const char *const FILES[][3] = {
        {"Date\n2026-05-01\n01/10/2026", "sheet_date_invalid", "Row 3: “01/10/2026” may have"},
        {"Date\n13/10/2026\n10/14/2026\n1/2/2026", "sheet_date_invalid", "Row 2"},
        {"Date\n26/10/01", "sheet_date_invalid", "may have"},
        {"日期\n10月1日", "sheet_date_invalid", "has no year"},
        {"Date\nOct-26", "sheet_date_invalid", "has no year"},
        {"Date\n2026-02-30", "sheet_date_invalid", "is not a date"},
        {"Date\n2026-10", "sheet_date_invalid", "is not a date"},
        {"Date\nOctober 2026", "sheet_date_invalid", "is not a date"},
        {"Date,Type\n2026-10-10,调休", "holiday_invalid", "调休"},
        {"Date,Type\n2026-10-10,", "holiday_invalid", "does not say"},
        {"日期,名称\n2026-10-10,国庆节补班", "holiday_invalid", "国庆节补班"},
        {"Date,Art\n2026-10-10,Arbeit", "holiday_invalid", "Art"},
        {"Date,Type\n2026-10-10,off\n2026-10-10,work", "holiday_invalid", "both"},
        {"Date,Until\n2026-10-10,2026-10-01", "holiday_invalid", "before its first"},
        {"Date\nOct 1, 2026", "holiday_invalid", "more cells"},
    };
    Site *site = site_open();
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        Response refusal = imports(site, "", FILES[i][0]);
        expect_error(refusal, 422, FILES[i][1]);
        cr_expect(strstr(refusal.body, FILES[i][2]), "%s", refusal.body);
    }
    expect_error(imports(site, "dryrun=true", "Date\n2026-10-01"), 400, "field_unknown");
    expect_json(fetched(site->admin, "/calendar"), "{'revision': 0}");
}
