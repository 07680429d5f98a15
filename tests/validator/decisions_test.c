/* Gaps, overlaps and dead rules, with their examples. */
#include "engine/definition/model/decisions.h"
#include "tests/support/table_sketch.h"
#include "tests/validator/checking.h"

TestSuite(decisions, .init = begin, .fini = end);

#define FIRST "hitPolicy='FIRST'"
#define AMOUNT(more) "{\"type\": \"number\", \"key\": \"n\", \"label\": \"Amount\", " more "}"
#define REQUIRED "\"validate\": {\"required\": true, \"min\": 0}"
#define KIND                                                                                          \
    "{\"type\": \"select\", \"key\": \"k\", \"label\": \"Kind\", \"validate\": {\"required\": true}," \
    "\"values\": [{\"label\": \"Travel\", \"value\": \"t\"}, {\"label\": \"Meals\", \"value\": \"m\"}]}"

static const Validation *check_table(const char *fields, const char *attributes,
                                     const char *table) {
    const char *form =
        fields ? TEXT("<bf:form id='f'>{\"components\": [%s]}</bf:form>", fields) : "";
    return check_sketch(
        TEXT("process p(extension=`%s%s`)\nstart%s > businessRuleTask:r(decision=t) > end", form,
             table_to_extension(arena, "t", attributes, table), fields ? "(form=f)" : ""),
        PROFILE_STRICT);
}

static const char *summary_of(const Validation *validation) {
    List lines = {0};
    LIST_EACH (const Finding, finding, validation->findings) {
        const Json *params = finding->params;
        list_append(arena, &lines,
                    TEXT("%s %ld/%ld %s", finding->code, json_get_integer(params, "rule"),
                         json_get_integer(params, "other"),
                         json_print(arena, json_get(params, "inputs"))));
    }
    return g_strdelimit(strings_join(arena, lines, "; "), "\"", '\'');
}

Test(decisions, each_fault_comes_with_values_that_the_form_allows) {
    static const char *const ROWS[][4] = {
        {AMOUNT(REQUIRED), "", "n => v; [0..1000] => 1; >= 1001 => 2",
         "decision-gap 0/0 {'n':1000.5}"},
        {AMOUNT(REQUIRED ", \"decimalDigits\": 0"), "", "n => v; [0..1000] => 1; >= 1001 => 2", ""},
        {AMOUNT(REQUIRED ", \"decimalDigits\": 2"), "", "n => v; <= 1000 => 1; >= 1001 => 2",
         "decision-gap 0/0 {'n':1000.01}"},
        {AMOUNT("\"id\": \"a\""), "", "n => v; < 5 => 1; >= 5 => 2", "decision-gap 0/0 {'n':null}"},
        {AMOUNT(REQUIRED), "", "n => v; < -1 => 1; >= 0 => 2", "decision-rule-dead 1/0 null"},
        {AMOUNT(REQUIRED), "", "n => v; \"5\" => 1", "type-mismatch 1/0 null"},
        {KIND, "", "k => v; \"t\" => 1; \"meals\" => 2",
         "decision-rule-dead 2/0 null; decision-gap 0/0 {'k':'m'}"},
        {NULL, "", "k => v; \"t\" => 1; not(\"t\", \"m\") => 2; \"m\" => 3", ""},
        {NULL, "", "k => v; \"t\" => 1", "decision-gap 0/0 {}"},
        {NULL, "", "n | n => v; - | < 5 => 1; >= 5 | < 9 => 2; >= 9 | - => 3", ""},
        {NULL, "", "d => v; <= date(\"2026-01-31\") => 1; >= date(\"2026-02-01\") => 2", ""},
        {NULL, "", "d => v; < date(\"2026-01-31\") => 1; >= date(\"2026-02-01\") => 2",
         "decision-gap 0/0 {'d':'2026-01-31'}"},
        {NULL, "hitPolicy='ANY'", "n => v; <= 5 => 1; >= 5 => 1", ""},
        {NULL, "hitPolicy='ANY'", "n => v; <= 5 => 1; >= 5 => 2", "decision-overlap 2/1 {'n':5}"},
        {NULL, FIRST, "b => v; true => 1; false => 2; true, false => 3",
         "decision-rule-dead 3/1 {'b':true}"},
        {NULL, FIRST, "b => v; true => 1; false => 2; - => 3", ""},
        {AMOUNT("\"id\": \"a\""), FIRST, "n => v; > 5 => 1; - => 2",
         "route-on-optional-field 1/0 null"},
        {AMOUNT("\"id\": \"a\""), FIRST, "n => v; > 5, null => 1; - => 2", ""},
        {NULL, "", "n => v; < limit => 1; >= limit => 2", ""},
        {NULL, "hitPolicy='COLLECT'", "n => v; < 5 => 1; < 3 => 2", ""},
        {NULL, "", "n => v; - => twice(n)", "decision-invalid 0/0 null"},
        {KIND, "", "k => v; travel => 1", "variable-unknown 0/0 null"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        expect_text(summary_of(check_table(ROWS[i][0], ROWS[i][1], ROWS[i][2])), ROWS[i][3]);
    }
}

Test(decisions, an_example_is_given_in_the_forms_words) {
    const Finding *gap = finding_of(
        check_table(AMOUNT(REQUIRED) "," KIND, "", "n | k => v; - | \"t\" => 1; > 0 | \"m\" => 2"),
        "decision-gap");
    expect_text(gap->message.english,
                "No rule of the table “t” fits when “Amount” is 0, “Kind” is “Meals”.");
    expect_contains(gap->message.chinese, "“Kind”为“Meals”");
}

static const char *random_cell(GRand *random) {
    int low = 2 * g_rand_int_range(random, 0, 3);
    int high = low + 2 * g_rand_int_range(random, 1, 3);
    const char *const cells[] = {"-",
                                 "-",
                                 TEXT("< %d", low),
                                 TEXT(">= %d", low),
                                 TEXT("not(%d)", low),
                                 TEXT("(%d..%d]", low, high),
                                 TEXT("%d, > %d", low, high)};
    return cells[g_rand_int_range(random, 0, G_N_ELEMENTS(cells))];
}

/* The numbers of the rules that hit, as bits, from the same table under COLLECT. */
static unsigned hits_at(const DmnFile *file, const Json *inputs) {
    const DmnResult *result = list_first(dmn_evaluate(arena, file, inputs, 0, NULL));
    cr_assert_not(result->has_failed);
    unsigned hits = 0;
    JSON_EACH (rule, value_to_json(arena, result->value)) {
        hits |= 1U << json_integer(rule);
    }
    return hits;
}

typedef struct Truth {
    bool has_gap;
    unsigned overlapping; /* the rules that hit together with an earlier one */
    unsigned first;       /* those that are the first to hit somewhere */
} Truth;

/* The constants are even, so these numbers reach every piece. The last stands for null. */
static Truth try_all(const DmnFile *file) {
    Truth truth = {0};
    for (int point = 0; point < 12 * 12; point++) {
        int a = point / 12 - 1;
        int b = point % 12 - 1;
        unsigned hits =
            hits_at(file, json_parse_stored(arena, TEXT("{\"a\": %s, \"b\": %s}",
                                                        a == 10 ? "null" : TEXT("%d", a),
                                                        b == 10 ? "null" : TEXT("%d", b))));
        truth.has_gap |= !hits && a < 10 && b < 10;
        truth.overlapping |= hits & (hits - 1);
        truth.first |= hits & -hits;
    }
    return truth;
}

static unsigned rules_reported(const Validation *validation, const char *code,
                               const DmnFile *file) {
    unsigned rules = 0;
    LIST_EACH (const Finding, finding, validation->findings) {
        const Json *params = finding->params;
        if (string_equals(finding->code, code)) {
            unsigned named =
                (1U << json_get_integer(params, "rule") | 1U << json_get_integer(params, "other")) &
                ~1U;
            unsigned hits = hits_at(file, json_get(params, "inputs"));
            cr_expect(named ? (hits & named) == named : !hits, "%s", finding->message.english);
            rules |= 1U << json_get_integer(params, "rule");
        }
    }
    return rules;
}

Test(decisions, random_tables_are_judged_as_by_trying_every_value) {
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    int gaps = 0;
    int dead = 0;
    for (int round = 0; round < 150; round++) {
        /* The first rule gives each column a constant, and so a type. */
        const char *table = "a | b => v; 0 | 0 => 1";
        int count = g_rand_int_range(random, 2, 9);
        for (int rule = 2; rule <= count; rule++) {
            const char *cell = random_cell(random);
            table = TEXT("%s; %s | %s => %d", table, cell, random_cell(random), rule);
        }
        const DmnFile *file = dmn_read_text(
            arena,
            decisions_to_file(arena, table_to_decision(arena, "t", "hitPolicy='COLLECT'", table)),
            &(Error){.arena = arena});
        Truth truth = try_all(file);
        const Validation *first = check_table(NULL, FIRST, table);
        unsigned never_first = ((2U << count) - 2) & ~truth.first;
        cr_expect_eq(rules_reported(first, "decision-gap", file), truth.has_gap, "%s", table);
        cr_expect_eq(rules_reported(first, "decision-rule-dead", file), never_first, "%s", table);
        cr_expect_eq(rules_reported(check_table(NULL, "", table), "decision-overlap", file),
                     truth.overlapping, "%s", table);
        gaps += truth.has_gap;
        dead += never_first != 0;
    }
    cr_expect(gaps > 20 && gaps < 130 && dead > 20 && dead < 130, "%d, %d", gaps, dead);
}

Test(decisions, a_table_of_1500_rules_and_7_columns_is_decided_within_the_budget) {
    expect_text(faults_of(check_table(NULL, FIRST, table_of_cases(arena, 1500, 7, false))), "");
    const Validation *flawed = check_table(NULL, "", table_of_cases(arena, 1500, 7, true));
    cr_expect(finding_of(flawed, "decision-gap") && finding_of(flawed, "decision-overlap"));
    cr_expect_null(finding_of(flawed, "decision-undecided"));
}

Test(decisions, a_calls_body_and_test_of_success_are_checked) {
    static const char *const ROWS[][2] = {
        {"body='={total: amount}' success='=code = 0'", ""},
        {"body='={total: amuont}'", "variable-unknown:pay"},
        {"body='={total: n'", "expression-invalid:pay"},
        {"success='=code =='", "expression-invalid:pay"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const char *sketch =
            TEXT("start(writes=amount) > service:pay(endpoint=erp %s) > end", ROWS[i][0]);
        expect_text(faults_of(check_sketch(sketch, PROFILE_STRICT)), ROWS[i][1]);
    }
}

Test(decisions, at_most_200_steps_use_them) {
    const char *sketch = TEXT("process p(extension=`%s`)\nstart",
                              table_to_extension(arena, "t", "", "n => v; - => 1"));
    for (int i = 1; i <= 200; i++) {
        sketch = TEXT("%s > businessRuleTask:r%d(decision=t)", sketch, i);
    }
    expect_text(faults_of(check_sketch(TEXT("%s > end", sketch), PROFILE_STRICT)), "");
    expect_text(faults_of(check_sketch(TEXT("%s > businessRuleTask:more(decision=t) > end", sketch),
                                       PROFILE_STRICT)),
                "decision-invalid:more");
}
