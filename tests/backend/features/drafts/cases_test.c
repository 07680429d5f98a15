#include <string.h>

#include "tests/backend/features/drafts/studio.h"
#include "tests/support/table_sketch.h"

static const char FORM[] =
    "extension=`<bf:form id='f'>{\"components\": ["
    "{\"type\": \"number\", \"key\": \"amount\", \"label\": \"Amount\", \"validate\": {\"min\": 0}},"
    "{\"type\": \"select\", \"key\": \"kind\", \"label\": \"Kind\", \"values\": ["
    "{\"label\": \"Travel\", \"value\": \"t\"}, {\"label\": \"Meals\", \"value\": \"m\"},"
    " {\"label\": \"Gifts\", \"value\": \"g\"}]}]}</bf:form>`";

static const char *with_form(const char *sketch) {
    return model_named(TEXT("p(%s)", FORM), sketch);
}

static const char *committee_if(const char *condition) {
    GString *xml = g_string_append(
        arena_string_buffer(test_arena()),
        with_form("start(form=f) > manager > exclusive:size; size -[default]> accounts > end;"
                  " size -[${it}]> committee(name=Committee) > accounts"));
    g_string_replace(xml, "${it}", condition, 1);
    return xml->str;
}

static const char *cases_of(Client *client, const char *xml) {
    const Json *answer = expect_status(send_model(client, "POST", "/models/cases", xml, "{}"), 200);
    GString *text = arena_string_buffer(test_arena());
    JSON_EACH (item, json_get(answer, "items")) {
        g_string_append_printf(text, "%s%s:", text->len ? "; " : "", json_get_string(item, "when"));
        JSON_EACH (step, json_get(item, "steps")) {
            g_string_append_printf(text, " %s", json_get_string(step, "activityId"));
        }
        if (!string_equals(json_get_string(item, "end"), "completed")) {
            g_string_append_printf(text, " (%s)", json_get_string(item, "end"));
        }
    }
    return text->str;
}

static const char *changes_of(Client *client, const char *before, const char *after) {
    Arena *arena = test_arena();
    const char *body =
        json_print(arena, params_to_json(arena, PARAMS("before", before, "after", after)));
    const Json *answer = expect_status(
        http_send(client, "POST", "/models/compare", "application/json", body, strlen(body)), 200);
    return strings_join(arena, json_strings(arena, json_get(answer, "cases")), " ");
}

Test(cases, are_said_by_the_labels_of_fields_and_options) {
    Site *site = site_open();
    expect_status(http_put(site->admin, "/groups/g1", "{'name': 'Buyers'}"), 200);
    const char *const *rows = PARAMS(
        "=amount &gt; 5000", "Amount is up to 5,000", "Amount is over 5,000",
        "${amount &gt;= 10 and amount &lt; 1000000.5}",
        "Amount is under 10 or at least 1,000,000.5", "Amount is at least 10 and under 1,000,000.5",
        "=kind != \"t\"", "Kind is Travel", "Kind is Meals or Gifts", "=amount != null",
        "Amount is empty", "Amount is filled in", "=city = \"Oslo\" = false",
        "“city = \"Oslo\" = false” does not hold", "“city = \"Oslo\" = false” holds",
        "=city != \"Oslo\"", "city is Oslo", "city is not Oslo",
        "=list contains(applicant().groups, \"g1\")", "The applicant is not in Buyers",
        "The applicant is in Buyers");
    for (; *rows; rows += 3) {
        cr_assert_str_eq(
            cases_of(site->admin, committee_if(rows[0])),
            TEXT("%s: manager accounts; %s: manager committee accounts", rows[1], rows[2]));
    }
}

Test(cases, follow_forks_scopes_and_endings) {
    Client *admin = site_open()->admin;
    cr_assert_str_eq(
        cases_of(
            admin,
            with_form("start > apply > parallel:fork > a, b; a > a2 > parallel:join; b > join >"
                      " sub:inner { start:s > c > end:e } > call:d(calls=x) > end")),
        "Every request: a a2 b c d");
    cr_assert_str_eq(
        cases_of(
            admin,
            with_form("start > inclusive:fork; fork -[${amount > 9}]> a; fork -[${kind == 't'}]> b;"
                      " a, b > inclusive:join > end")),
        "Amount is up to 9, and Kind is Travel: b; Amount is up to 9, and Kind is Meals or Gifts: (stuck);"
        " Amount is over 9, and Kind is Travel: a b; Amount is over 9, and Kind is Meals or Gifts: a");
    cr_assert_str_eq(
        cases_of(
            admin,
            with_form(
                "start > exclusive:x; x -[${kind == 'g'}]> service:note(topic=t) > exclusive:y;"
                " x -[default]> y; y -[${amount > 9}]> end:no(outcome=refused); y -[default]> a > end")),
        "Amount is up to 9: a; Amount is over 9: (refused)");
    expect_error(send_model(admin, "POST", "/models/cases", committee_if("=true"), "{'key': 'q'}"),
                 404, "definition_not_found");
}

Test(cases, a_cancelled_transaction_goes_on_by_its_event) {
    cr_assert_str_eq(
        cases_of(
            site_open()->admin,
            with_form("start > a > transaction:trip > boss > end; trip { start:s > b > exclusive:x;"
                      " x -[${amount > 9}]> end:off(cancel); x -[default]> end:e; u(undoes=b) };"
                      " boundary:cancelled(on=trip cancel) > clerk > end")),
        "Amount is up to 9: a b boss; Amount is over 9: a b clerk");
}

Test(cases, too_many_are_cut_short_and_say_so) {
    GString *sketch = g_string_append(arena_string_buffer(test_arena()), "start > exclusive:x0");
    for (int i = 0; i < 40; i++) {
        g_string_append_printf(sketch, "; x%d -[${v%d}]> a%d > exclusive:x%d; x%d -[default]> x%d",
                               i, i, i, i + 1, i, i + 1);
    }
    const Json *answer =
        expect_status(send_model(site_open()->admin, "POST", "/models/cases",
                                 model_named("p", TEXT("%s > end", sketch->str)), "{}"),
                      200);
    expect_json(answer, "{'complete': false}");
    cr_assert_eq(json_count(json_get(answer, "items")), 200);
}

Test(cases, a_comparison_says_who_approves_what_now) {
    Client *admin = site_open()->admin;
    const char *before = committee_if("=amount &gt; 5000");
    cr_assert_str_eq(
        changes_of(admin, before, committee_if("=amount &gt; 10000")),
        "Requests where Amount is over 5,000 and up to 10,000 no longer reach “Committee”.");
    cr_assert_str_eq(
        changes_of(admin, before, committee_if("=amount &gt;= 5000 or kind = \"g\"")),
        "Requests where Amount is under 5,000, and Kind is Gifts now reach “Committee”."
        " Requests where Amount is 5,000 now reach “Committee”.");
    cr_assert_str_eq(changes_of(admin, before, committee_if("=not(amount &lt;= 5000)")), "");
    cr_assert_str_eq(changes_of(client_with(admin, "Accept-Language: zh-CN"),
                                with_form("start > a > end"), with_form("start > b > end")),
                     "所有申请不再经过“a”，现在要经过“b”。");
}

static const char *with_table(const char *step, const char *table) {
    const char *decisions = table_to_extension(test_arena(), "t", "hitPolicy='FIRST'", table);
    return model_named(TEXT("p(%.*s%s`)", (int)strlen(FORM) - 1, FORM, decisions),
                       TEXT("start(form=f) > %s > end", step));
}

Test(cases, a_comparison_says_whom_a_changed_table_names) {
    Client *admin = site_open()->admin;
    expect_status(http_put(admin, "/users/li", "{'name': 'Li Na'}"), 200);
    const char *step = "review(name=Review assignee='' decision=t)";
    const char *before = with_table(
        step, "amount | kind => who; < 5000 | - => applicant().manager; - | - => \"li\"");
    const char *const rows[][2] = {
        {"amount | kind => who; < 8000 | - => applicant().manager; - | - => \"li\"",
         "Requests where Amount is at least 5,000 and under 8,000 go to the applicant's manager at “Review” in place of Li Na."},
        {"amount | kind => who; < 5000 | - => applicant().manager; - | not(\"g\") => \"li\"",
         "Requests where Amount is at least 5,000, and Kind is Gifts go to nobody at “Review” in place of Li Na."},
        {"amount => who; >= 5000 => [\"li\"]; - => applicant().manager", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        cr_expect_str_eq(changes_of(admin, before, with_table(step, rows[i][0])), rows[i][1]);
    }
    const char *rule = "businessRuleTask:rate(decision=t)";
    cr_expect_str_eq(changes_of(client_with(admin, "Accept-Language: zh-CN"),
                                with_table(rule, "amount => risk; [0..10] => 1; - => 2"),
                                with_table(rule, "amount => risk; [0..10] => 1; - => 3")),
                     "Amount大于 10的申请在“rate”得到3（原为2）。");
}
