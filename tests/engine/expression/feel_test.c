#include <criterion/criterion.h>
#include <string.h>

#include "engine/expression/feel/tree.h"

static const char VARIABLES[] =
    "{\"yes\":true,\"nothing\":null,\"name\":\"李雷\",\"days\":3,\"price\":199.10,\"金额\":12000,"
    "\"id\":1896543210987654321,\"users\":[\"a\",\"b\",\"c\"],\"none\":[],\"applicant\":\"mallory\","
    "\"start\":\"2026-02-01\",\"blank\":\"\",\"at\":\"2026-02-01T09:30\",\"fee\":\"12.50\","
    "\"lines\":[{\"amount\":\"0.1\",\"on\":\"2026-03-01\"},{\"amount\":0.2}],"
    "\"untyped\":\"2026-02-02\",\"#now\":1769875200000,\"#zone\":\"Asia/Shanghai\"}";

typedef struct Row {
    const char *source;
    const char *expected;
} Row;

#define ROWS(...) ((const Row[]){__VA_ARGS__, {0}})

static Arena *arena;
static Bindings bindings;
static ValueType record;

static const ValueType *type_of(G_GNUC_UNUSED void *context, const char *name) {
    return value_type_member(&record, name);
}

static Value give_applicant(const FeelCall *call) {
    return value_of_json(call->arena, json_parse_stored(call->arena, "{\"id\":\"li\"}"), NULL);
}

static Value count_days(const FeelCall *call) {
    return value_of_integer(call->arguments[1].moment.day - call->arguments[0].moment.day + 1);
}

static const FeelFunction SUPPLIED[] = {
    {"applicant", "", VALUE_CONTEXT, give_applicant, 0},
    {"span", "from:date, to:date", VALUE_NUMBER, count_days, 0},
    {0},
};

static void set_up(void) {
    arena = arena_new();
    record = (ValueType){.kind = VALUE_CONTEXT};
    ValueType *line = ARENA_NEW(arena, ValueType);
    line->kind = VALUE_CONTEXT;
    value_type_add_member(arena, line, "amount", value_type_of(VALUE_NUMBER));
    value_type_add_member(arena, line, "on", value_type_of(VALUE_DATE));
    value_type_add_member(arena, &record, "lines", value_type_list(arena, line));
    value_type_add_member(arena, &record, "start", value_type_of(VALUE_DATE));
    value_type_add_member(arena, &record, "blank", value_type_of(VALUE_DATE));
    value_type_add_member(arena, &record, "at", value_type_of(VALUE_DATE_TIME));
    value_type_add_member(arena, &record, "fee", value_type_of(VALUE_NUMBER));
    value_type_add_member(arena, &record, "left_out", value_type_of(VALUE_NUMBER));
    bindings = bindings_of_object(json_parse_stored(arena, VARIABLES));
    bindings.type_of = type_of;
    bindings.functions = SUPPLIED;
}

static void tear_down(void) {
    arena_free(arena);
}

TestSuite(feel, .init = set_up, .fini = tear_down);

/* Rows write ' for ". */
static char *quoted(const char *text) {
    return g_strdelimit(arena_copy_string(arena, text), "'", '"');
}

static const Expression *parsed(const char *source) {
    return feel_parse(arena, quoted(source), (List){0});
}

/* The value as JSON; or the mistake that made it null; or the failure. */
static const char *outcome_of(const char *source) {
    Error error = {.arena = arena};
    FeelResult result;
    if (!feel_evaluate(arena, parsed(source), bindings, &result, &error)) {
        return arena_printf(arena, "%s: %s", error.type->code, error.message.english);
    }
    return result.value.kind == VALUE_NULL && result.mistake
               ? arena_printf(arena, "mistake: %s", result.mistake->message.english)
               : json_print(arena, value_to_json(arena, result.value));
}

static void expect_values(const Row *rows) {
    for (; rows->source; rows++) {
        const char *outcome = outcome_of(rows->source);
        cr_expect_str_eq(outcome, quoted(rows->expected), "%s gave %s", rows->source, outcome);
    }
}

static void expect_errors(const char *code, const Row *rows) {
    for (; rows->source; rows++) {
        const char *outcome = outcome_of(rows->source);
        cr_expect(g_str_has_prefix(outcome, code) && strstr(outcome, rows->expected),
                  "%.200s gave %s", rows->source, outcome);
    }
}

Test(feel, numbers_are_decimal_to_the_last_digit) {
    expect_values(ROWS(
        {"0.1 + 0.2 = 0.3", "true"}, {"=price * 3", "597.30"}, {"6 / 2", "3"}, {"100 / 0.5", "200"},
        {"2 / 3", "0.6666666666666666666666666666666667"}, {"id + 1", "1896543210987654322"},
        {"1.1 ** 2", "1.21"}, {"2 ** -2", "0.25"}, {"-3 ** 2", "9"}, {"1 + 2 * 3 - 4", "3"},
        {"10 ** 50", "1e+50"}, {"1.5e-60", "1.5e-60"}, {"0 * -1", "0"}, {"-.05", "-0.05"},
        {"0.12345678901234567890123456789012345", "0.1234567890123456789012345678901234"},
        {"0.123456789012345678901234567890123451", "0.1234567890123456789012345678901235"},
        {"sqrt(2)", "1.414213562373095048801688724209698"}, {"exp(0)", "1"}, {"log(1)", "0"},
        {"modulo(-12, 5)", "3"}, {"modulo(10.1, -4.5)", "-3.4"}, {"odd(-3) and even(1e40)", "true"},
        {"number('1.000,5', '.', ',')", "1000.5"}));
}

Test(feel, each_way_of_rounding) {
    expect_values(ROWS(
        {"for n in [1.005, 1.015, -1.005] return decimal(n, 2)", "[1.00,1.02,-1.00]"},
        {"for n in [1.005, -1.005, 5] return round half up(n, 2)", "[1.01,-1.01,5.00]"},
        {"for n in [1.5, -1.5, 1.51] return round half down(n, 0)", "[1,-1,2]"},
        {"[round up(-1.1, 0), round down(-1.9, 0), floor(-1.1), ceiling(-1.9)]", "[-2,-1,-2,-1]"},
        {"floor(1999, -3)", "1000"}, {"decimal(1e40, 2) = 1e40", "true"}));
}

Test(feel, capitals_are_written_as_on_a_voucher) {
    expect_values(ROWS(
        {"capitals(1005.30)", "'壹仟零伍元叁角'"}, {"capitals(0)", "'零元整'"},
        {"capitals(10)", "'壹拾元整'"}, {"capitals(0.05)", "'伍分'"},
        {"capitals(-0.5)", "'负伍角'"}, {"capitals(6007.14)", "'陆仟零柒元壹角肆分'"},
        {"capitals(1680.32)", "'壹仟陆佰捌拾元叁角贰分'"},
        {"capitals(107000.53)", "'壹拾万柒仟元伍角叁分'"},
        {"capitals(16409.02)", "'壹万陆仟肆佰零玖元零贰分'"},
        {"capitals(10010)", "'壹万零壹拾元整'"}, {"capitals(100000001)", "'壹亿零壹元整'"},
        {"capitals(100001000)", "'壹亿零壹仟元整'"}, {"capitals(1e12 + 1e8)", "'壹万零壹亿元整'"},
        {"capitals(9.995)", "'壹拾元整'"}, {"capitals(nothing)", "null"}));
    expect_errors("mistake", ROWS({"capitals(1e16)", "no result"}));
}

Test(feel, logic_has_three_values) {
    expect_values(
        ROWS({"true and null", "null"}, {"false and null", "false"}, {"null or true", "true"},
             {"not(nothing)", "null"}, {"nothing = null", "true"}, {"nothing != 0", "true"},
             {"nothing < 1", "null"}, {"nothing + 1", "null"}, {"if nothing then 1 else 2", "2"},
             {"days between 1 and 3 and yes", "true"}, {"days in (1, > 2)", "true"},
             {"days in ]3..5[", "false"}, {"days in (? * 2 = 6)", "true"}, {"'b' in users", "true"},
             {"every n in none satisfies false", "true"},
             {"some a in users, b in users satisfies a + b = 'cb'", "true"}));
}

Test(feel, lists_contexts_and_functions) {
    expect_values(
        ROWS({"[users[1], users[-1], users[4], none[1], none[x > 1]]", "['a','c',null,null,[]]"},
             {"users[item != 'b']", "['a','c']"}, {"for i in 3..1 return i * i", "[9,4,1]"},
             {"for i in 1..5 return if i = 1 then 1 else i * partial[-1]", "[1,2,6,24,120]"},
             {"{days: days + 1, net pay: days * 2, a-b: net pay, c: a-b}.c", "8"},
             {"{f: function(n) if n = 0 then 1 else n * f(n - 1)}.f(20)", "2432902008176640000"},
             {"for f in (for i in 1..2 return function() i) return f()", "[1,2]"},
             {"(function(a, b) a - b)(b: 1, a: 3)", "2"}, {"{sum: 1, t: sum(sum, 2)}.t", "3"},
             {"sort(users, function(a, b) a > b)", "['c','b','a']"},
             {"distinct values([1, 1.0, '1', [1], [1], 1e1, 10])", "[1,'1',[1],10]"},
             {"union([1], [1, 2])", "[1,2]"}, {"append([1], [2], 3)", "[1,[2],3]"},
             {"flatten([1, [[2], []]])", "[1,2]"}, {"mode(6, 1, 9, 6, 1)", "[1,6]"},
             {"[sum(none), count(none), median(1, 2), max(users)]", "[null,0,1.5,'c']"},
             {"context put({a: {b: 1}}, ['a', 'c'], 2)", "{'a':{'b':1,'c':2}}"},
             {"context merge([{a: 1}, {a: 2, b: 3}])", "{'a':2,'b':3}"},
             {"[1, 2] instance of list<number> and {a: 1} instance of context<a: number>", "true"},
             {"[before(1, (1..2]), meets([1..2], [2..3]), during(2, [1..2))]", "[true,true,false]"},
             {"range('[1..3)').end included", "false"}, {"金额 /* yuan */ > 1 // so", "true"}));
}

Test(feel, text_counts_characters) {
    expect_values(ROWS({"string length(name + '\\U01F600')", "3"}, {"substring(name, -1)", "'雷'"},
                       {"string(2.50) + string([1, null, {a: true}])", "'2.5[1, null, {a: true}]'"},
                       {"string join(['a', null, 'b'], '-')", "'a-b'"},
                       {"replace('a1b22', '(\\d+)', '<$1\\$>')", "'a<1$>b<22$>'"},
                       {"replace('ab', 'x*', '-')", "'-a-b-'"},
                       {"split('a;b;;', ';')", "['a','b','','']"}, {"split('a😀', '')", "['a','😀']"},
                       {"matches('😀', '^.$')", "true"}, {"matches('A\\nb', '^a$', 'im')", "true"},
                       {"matches('１', '\\d')", "false"}));
}

Test(feel, dates_times_and_durations) {
    expect_values(ROWS(
        {"@'2024-01-31' + @'P1M'", "'2024-02-29'"}, {"@'2026-03-01' - @'2026-02-01'", "'P28D'"},
        {"@'2026-03-28T12:00:00@Europe/Berlin' + @'PT24H'", "'2026-03-29T13:00:00+02:00'"},
        {"@'2026-10-25T02:30:00@Europe/Berlin' + @'PT1H'", "'2026-10-25T02:30:00+01:00'"},
        {"@'23:00:00' + @'PT90M'", "'00:30:00'"}, {"@'P1DT12H' / @'PT1H'", "36"},
        {"duration('PT90.5S') * 2", "'PT3M1S'"}, {"-@'P14M'", "'-P1Y2M'"},
        {"years and months duration(@'2020-05-20', @'2026-05-19').years", "5"},
        {"[week of year(@'2027-01-01'), day of year(@'2024-12-31'), @'1969-12-28'.weekday]",
         "[53,366,7]"},
        {"day of week(start) + month of year(start)", "'SundayFebruary'"},
        {"[now(), today()]", "['2026-02-01T00:00:00+08:00','2026-02-01']"}));
}

Test(feel, fields_have_their_types) {
    expect_values(ROWS({"start + duration('P1D')", "'2026-02-02'"}, {"start = today()", "true"},
                       {"at - now()", "'PT9H30M'"}, {"at > start", "true"}, {"fee * 2", "25.00"},
                       {"[blank, left_out, left_out > 1]", "[null,null,null]"},
                       {"sum(lines.amount)", "0.3"}, {"lines[on > start].amount", "[0.1]"}));
}

Test(feel, fields_have_their_types_in_juel_too) {
    for (const Row *row =
             ROWS({"${left_out == null && !(left_out > 1) && empty blank}", "true"},
                  {"${fee > '9' && fee == 12.5 && vars:gt(fee, 9)}", "true"},
                  {"${start < at && start == '2026/2/1' && start != ''}", "true"},
                  {"${start.startsWith('2026') && start.equals('2026-02-01')}", "true"},
                  {"${lines[0].amount < '0.2' && lines[0].on > now()}", "true"},
                  {"From ${start}", "'From 2026-02-01'"});
         row->source; row++) {
        Error error = {.arena = arena};
        const char *outcome =
            json_print(arena, expression_evaluate(arena, expression_parse(arena, row->source),
                                                  bindings, &error));
        cr_expect_str_eq(outcome, quoted(row->expected), "%s gave %s", row->source, outcome);
    }
}

Test(feel, the_caller_supplies_functions_and_no_variable_stands_in_for_one) {
    expect_values(ROWS({"applicant().id + applicant", "'limallory'"},
                       {"span(start, @'2026-02-03T08:00:00')", "3"},
                       {"span(to: start, from: start)", "1"}, {"span(start, untyped)", "2"},
                       {"span(start, blank)", "null"}));
    expect_errors("mistake", ROWS({"span(start, 1)", "do not fit span(from:date, to:date)"}));
}

Test(feel, a_mistake_gives_null_and_is_named) {
    expect_errors("mistake",
                  ROWS({"1 + 'a'", "types (number, string)"}, {"1 / 0", "by zero"},
                       {"typo", "no variable “typo”"}, {"f(1)", "no function “f”"},
                       {"name > 1", "cannot be compared"}, {"10 ** 7000", "too large"},
                       {"date('2026-02-30')", "date() has no result"},
                       {"days.size", "no property “size”"}, {"matches('', '(')", "not a pattern"}));
}

Test(feel, a_condition_does_not_hold_on_an_empty_value_and_fails_on_a_mistake) {
    Error error = {.arena = arena};
    bool holds = false;
    cr_expect(expression_test(arena, expression_parse_either(arena, "=days > 2"), bindings, &holds,
                              &error) &&
              holds);
    cr_expect(expression_test(arena, parsed("left_out > 2"), bindings, &holds, &error) && !holds);
    for (const char *const *source = PARAMS("name > 2", "typo > 2", "days"); *source; source++) {
        cr_expect_not(expression_test(arena, parsed(*source), bindings, &holds, &error));
        cr_expect(error_is(&error, "expression_failed"));
    }
}

Test(feel, bad_syntax_is_found_when_parsing) {
    expect_errors("expression_invalid",
                  ROWS({"=a >", "character 5: a value"}, {"a == 1", "as ="}, {"(a && b)", "as and"},
                       {"'a", "not closed"}, {"a ＞ 1", "full-width"}, {"if a then b", "“else”"},
                       {"{a: 1, a: 2}", "twice"}, {"f(a: 1, 2)", "names"}, {"1 2", "the end"},
                       {"@'soon'", "not a date"}, {"'\\u0000'", "no character"},
                       {"a instance of thing", "not a type"}, {"", "a value"}));
}

static const char *repeated(const char *piece, int count) {
    GString *text = arena_string_buffer(arena);
    for (int i = 0; i < count; i++) {
        g_string_append(text, piece);
    }
    return text->str;
}

Test(feel, text_is_bounded) {
    expect_values(ROWS({arena_printf(arena, "0%s", repeated("+1", 190)), "190"},
                       {arena_printf(arena, "false%s", repeated(" or yes", 2000)), "true"}));
    expect_errors(
        "expression_invalid",
        ROWS({repeated("(", 5000), "200 deep"}, {repeated("-", 5000), "200 deep"},
             {repeated("1+", 5000), "200 deep"}, {repeated(" ", 20000), "16 KiB"},
             {arena_printf(arena, "a instance of %s", repeated("list<", 3000)), "200 deep"}));
}

#define DOUBLED(first, twice) "(for i in 1..30 return if i = 1 then " first " else " twice ")[-1]"
#define HUGE_LIST DOUBLED("1", "[partial[-1], partial[-1]]")

Test(feel, what_would_run_long_or_grow_large_is_refused) {
    expect_errors(
        "expression_failed",
        ROWS({"some i in 1..1e30 satisfies false", "5 million steps"},
             {"for i in 1..1e9 return i", "32 MiB"}, {"{f: function() f()}.f()", "too deep"},
             {DOUBLED("'ab'", "partial[-1] + partial[-1]"), "32 MiB"}, {HUGE_LIST, "32 MiB"},
             {"string(" HUGE_LIST ")", "32 MiB"}, {"flatten(" HUGE_LIST ")", "32 MiB"},
             {HUGE_LIST " = " HUGE_LIST, "5 million steps"},
             {"(for i in 1..99 return [partial[-1]])[-1]", "too deep"},
             {"flatten((for i in 1..9999 return [partial[-1]])[-1])", "too deep"},
             {"matches('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!', '^(a|a)+$')", "too long"}));
}

Test(feel, evaluations_can_share_a_budget) {
    Budget budget = {.steps = BUDGET_STEPS_MAX - 5};
    bindings.budget = &budget;
    expect_values(ROWS({"1 + 1", "2"}));
    expect_errors("expression_failed", ROWS({"1 + 1", "steps"}));
}

Test(feel, unary_tests) {
    for (const Row *row = ROWS({"-", "true"}, {"", "true"}, {"-3", "false"}, {"< 3, > 3", "false"},
                               {"[1..3]", "true"}, {"[1..3[", "false"}, {"not(1, 2)", "true"},
                               {"days", "true"}, {"not(odd(?)) or ? > 2", "true"},
                               {"!= 3", "false"}, {"[2, 3]", "true"}, {"'3'", "null"});
         row->source; row++) {
        Error error = {.arena = arena};
        FeelResult result;
        cr_assert(feel_evaluate_tests(arena,
                                      feel_parse_tests(arena, quoted(row->source), (List){0}),
                                      value_of_integer(3), bindings, &result, &error),
                  "%s", row->source);
        cr_expect_str_eq(json_print(arena, value_to_json(arena, result.value)), row->expected, "%s",
                         row->source);
    }
}

Test(feel, tells_what_it_reads) {
    const Expression *expression = parsed(
        "sum(lines[amount > cap].tax) + a.b.c + count(for x in xs return x.y) + lookup({k: 1, l: k})");
    cr_expect_str_eq(strings_join(arena, expression_variables(arena, expression), " "),
                     "lines amount cap a xs");
    cr_expect_str_eq(strings_join(arena, expression_required_variables(arena, expression), " "),
                     "lines a xs");
    cr_expect_str_eq(strings_join(arena, feel_paths(arena, expression), " "),
                     "lines.tax lines amount lines.amount cap lines.cap a.b.c xs");
    cr_expect_str_eq(strings_join(arena, feel_supplied_functions(arena, expression), " "),
                     "lookup");
    cr_expect_str_eq(expression_lone_variable(parsed("= a")), "a");
}

static const char *comparisons_of(const char *source) {
    static const char *const SIGNS[] = {"=", "!=", "<", "<=", ">", ">="};
    List comparisons = {0};
    if (!expression_comparisons(arena, parsed(source), &comparisons)) {
        return "other";
    }
    GString *text = arena_string_buffer(arena);
    LIST_EACH (const Comparison, comparison, comparisons) {
        g_string_append_printf(text, "%s[%s]%s%s ", comparison->variable,
                               strings_join(arena, comparison->members, "."),
                               SIGNS[comparison->relation],
                               json_print(arena, comparison->constant));
    }
    return text->str;
}

Test(feel, tells_its_comparisons) {
    cr_expect_str_eq(comparisons_of("a > 1 and not(b) or -2 <= c.d"), "a[]>1 b[]=false c[d]>=-2 ");
    cr_expect_str_eq(comparisons_of("a in ([1..2), 5) or b between 1 and 2"),
                     "a[]>=1 a[]<2 a[]=5 b[]>=1 b[]<=2 ");
    cr_expect_str_eq(comparisons_of("a + 1 > 2"), "other");
    cr_expect_str_eq(comparisons_of("applicant().id = 'li'"), "other");
}

Test(feel, every_prefix_of_an_expression_gives_a_value_or_an_error) {
    const char *source =
        "{f: function(a: list<number>, b) for i in 1..2 return a[item in (<2, ]1..3[)], "
        "'k\\u00e9': if `days` instance of number then @'P1D'.days else -1.5e2 /* c */}.f(b: 1, a: [1])";
    cr_expect_str_eq(outcome_of(source), "[[1],[1]]");
    for (size_t length = 0; length < strlen(source); length++) {
        Error error = {.arena = arena};
        const Expression *cut = parsed(arena_copy_bytes(arena, source, length));
        cr_expect_neq(expression_evaluate(arena, cut, bindings, &error) != NULL,
                      error.type != NULL);
    }
}
