#include <criterion/criterion.h>
#include <string.h>

#include "engine/expression/expression.h"

static const char VARIABLES[] =
    "{\"yes\":true,\"no\":false,\"nothing\":null,\"blank\":\"\",\"name\":\"李雷\",\"days\":3,"
    "\"price\":199.10,\"id\":1896543210987654321,\"users\":[\"a\",\"b\",\"c\"],\"none\":[],"
    "\"entity\":{\"leaveDays\":5,\"tags\":[1,2]},\"金额\":12000,\"order\":\"7\","
    "\"due\":\"2026-02-01\",\"authenticatedUserId\":\"li\","
    "\"execution\":{\"processInstanceId\":\"p1\"},"
    "\"#now\":1769846400000,\"#zone\":\"Asia/Shanghai\"}";

typedef struct Row {
    const char *source;
    const char *expected;
} Row;

static Arena *arena;
static Bindings bindings;

static void set_up(void) {
    arena = arena_new();
    bindings = bindings_of_object(json_parse_stored(arena, VARIABLES));
}

static void tear_down(void) {
    arena_free(arena);
}

TestSuite(expression, .init = set_up, .fini = tear_down);

/* The value as JSON, or the error's code and message. */
static const char *outcome_of(const char *source) {
    Error error = {.arena = arena};
    const Json *value =
        expression_evaluate(arena, expression_parse(arena, source), bindings, &error);
    return value ? json_print(arena, value)
                 : arena_printf(arena, "%s: %s", error.type->code, error.message.english);
}

static void expect_values(const Row *rows) {
    for (; rows->source; rows++) {
        const char *outcome = outcome_of(rows->source);
        cr_expect_str_eq(outcome, rows->expected, "%s gave %s", rows->source, outcome);
    }
}

static void expect_errors(const char *code, const Row *rows) {
    for (; rows->source; rows++) {
        const char *outcome = outcome_of(rows->source);
        cr_expect(g_str_has_prefix(outcome, code) && strstr(outcome, rows->expected), "%s gave %s",
                  rows->source, outcome);
    }
}

#define ROWS(...) ((const Row[]){__VA_ARGS__, {0}})

Test(expression, a_lone_part_keeps_its_type_and_mixed_text_is_a_string) {
    expect_values(ROWS({"${days}", "3"}, {"#{ yes }", "true"}, {"${price}", "199.10"},
                       {"${none}", "[]"}, {"plain", "\"plain\""}, {"", "\"\""},
                       {"${name}请假${days}天${nothing}", "\"李雷请假3天\""},
                       {"\\${days} $5", "\"${days} $5\""}, {"${'}'}", "\"}\""},
                       {"${'it\\'s'}", "\"it's\""}, {"${金额 > 10000}", "true"}));
}

Test(expression, equality_converts_as_juel_does) {
    expect_values(
        ROWS({"${yes == 'true'}", "true"}, {"${'TRUE' == true}", "true"},
             {"${no == 'anything'}", "true"}, {"${'1' == 1}", "true"}, {"${'1.5' == 1.5}", "true"},
             {"${1 eq 1.0}", "true"}, {"${nothing == null}", "true"}, {"${nothing == 0}", "false"},
             {"${blank == null}", "false"}, {"${blank == 0}", "true"},
             {"${name ne \"李雷\"}", "false"}, {"${users == users}", "true"},
             {"${id == 1896543210987654321}", "true"}, {"${id == 1896543210987654322}", "false"}));
}

Test(expression, order_compares_numbers_by_value_and_strings_as_text) {
    expect_values(
        ROWS({"${'10' < '9'}", "true"}, {"${'10' < 9}", "false"}, {"${nothing < 1}", "false"},
             {"${nothing >= 1}", "false"}, {"${nothing <= null}", "true"},
             {"${nothing < null}", "false"}, {"${price ge 199.1}", "true"},
             {"${3/5 >= 0.60}", "true"}, {"${1/2 >= 0.6}", "false"}, {"${0/0 >= 0}", "false"},
             {"${1e7000 > 1}", "expression_invalid: The expression “${1e7000 > 1}” is not "
                               "valid at character 3: “1e7000” is not a number."}));
}

Test(expression, arithmetic_is_decimal) {
    expect_values(ROWS(
        {"${1/2}", "0.5"}, {"${4 div 2}", "2.0"}, {"${1/0}", "\"Infinity\""}, {"${0/0}", "\"NaN\""},
        {"${0.3/0.1 == 3}", "true"}, {"${2/3}", "0.6666666666666666666666666666666667"},
        {"${'1' + '2'}", "3"}, {"${nothing + blank + 1}", "1"}, {"${null / null}", "0"},
        {"${0.1 + 0.2}", "0.3"}, {"${price * 3}", "597.30"}, {"${id + 1}", "1896543210987654322"},
        {"${id * 10}", "18965432109876543210"}, {"${id * id * id > 1e54}", "true"},
        {"${-7 mod 3}", "-1"}, {"${5.5 % 2}", "1.5"}, {"${-.05}", "-0.05"}, {"${1e3}", "1000.0"},
        {"${25e-3}", "0.025"}, {"${007}", "7"}));
}

Test(expression, precedence_and_short_circuits) {
    expect_values(ROWS({"${1 + 2 * 3 - 4}", "3"}, {"${(1 + 2) * 3}", "9"}, {"${8 - 2 - 1}", "5"},
                       {"${yes || no && no}", "true"}, {"${no && yes || yes}", "true"},
                       {"${1 < 2 == true}", "true"}, {"${no and missing}", "false"},
                       {"${yes or missing}", "true"}, {"${not nothing}", "true"},
                       {"${!'True'}", "false"}, {"${no ? 1 : yes ? 2 : missing}", "2"},
                       {"${yes?days:name}", "3"}, {"${order}", "\"7\""},
                       {"${empty blank && empty nothing && empty none}", "true"},
                       {"${not empty users}", "true"}, {"${empty 0}", "false"}));
}

Test(expression, members_and_methods) {
    expect_values(ROWS(
        {"${entity.leaveDays > 2}", "true"}, {"${entity['tags'][1]}", "2"},
        {"${users[-1]}", "\"c\""}, {"${users[9]}", "null"}, {"${entity.absent.deeper}", "null"},
        {"${nothing.size()}", "null"}, {"${days == users.size()}", "true"},
        {"${users.contains('b')}", "true"}, {"${users.get(0).concat('x').toUpperCase()}", "\"AX\""},
        {"${users.indexOf('c')}", "2"}, {"${order.equals(7)}", "false"},
        {"${days.equals(3)}", "true"}, {"${days.toString()}", "\"3\""},
        {"${name.substring(1)}", "\"雷\""}, {"${name.length()}", "2"},
        {"${name.indexOf('雷')}", "1"}, {"${'a,,b,'.split(',')}", "[\"a\",\"\",\"b\"]"},
        {"${'a|b'.split('\\\\|')[1]}", "\"b\""}, {"${' a-b '.trim().replace('-', '+')}", "\"a+b\""},
        {"${'Ab'.equalsIgnoreCase('aB')}", "true"}, {"${'ab'.startsWith('a')}", "true"},
        {"${'ab'.endsWith('a')}", "false"}, {"${price.intValue()}", "199"},
        {"${price.compareTo(200)}", "-1"}, {"${entity.has('tags')}", "true"},
        {"${entity.path('leaveDays').asText()}", "\"5\""}));
}

Test(expression, functions_over_variables_allow_missing_ones) {
    expect_values(ROWS(
        {"${vars:get(missing)}", "null"}, {"${var:get('days')}", "3"},
        {"${variables:getOrDefault(missing, 4) + 1}", "5"}, {"${vars:exists(nothing)}", "false"},
        {"${vars:empty(none)}", "true"}, {"${vars:isNotEmpty(missing)}", "false"},
        {"${vars:eq(days, 3)}", "true"}, {"${vars:notEquals(missing, 1)}", "false"},
        {"${vars:ne(name, 1)}", "true"}, {"${vars:lt(missing, 1)}", "false"},
        {"${vars:gte(price, 199)}", "true"}, {"${vars:contains(users, 'a', 'z')}", "false"},
        {"${vars:containsAny(users, 'a', 'z')}", "true"}, {"${vars:base64(order)}", "\"Nw==\""},
        {"${execution.getVariable('missing') == null}", "true"},
        {"${task.hasVariable('nothing')}", "true"},
        {"${execution.getProcessInstanceId()}", "\"p1\""}, {"${currentUser()}", "\"li\""}));
}

Test(expression, dates) {
    expect_values(ROWS({"${now()}", "\"2026-01-31T08:00:00.000Z\""},
                       {"${dateTime().plusWeeks(1).toDate()}", "\"2026-02-07T08:00:00.000Z\""},
                       {"${now().plusMonths(1).minusHours(1)}", "\"2026-02-28T07:00:00.000Z\""},
                       {"${due.plusDays(days)}", "\"2026-02-03T16:00:00.000Z\""},
                       {"${due > now()}", "true"}, {"${due.before(now())}", "false"}));
}

Test(expression, failures_name_their_cause) {
    expect_errors(
        "expression_failed",
        ROWS({"${missing == null}", "no variable “missing”"}, {"${empty missing}", "no variable"},
             {"${'abc' == 1}", "\"abc\" is not a number"}, {"${'1.5' == 1}", "whole number"},
             {"${true == 1}", "true is not a number"}, {"${'a' + 'b'}", "not a number"},
             {"${days && yes}", "3 is not true or false"}, {"${1 % 0}", "by zero"},
             {"${name.first}", "neither an object"}, {"${days.trim()}", "no method trim"},
             {"${name.substring(3)}", "outside"}, {"${users < users}", "by size"},
             {"${now().plusYears(id)}", "9999"}, {"${name.plusDays(1)}", "not a date"},
             {"${name.split('.*')}", "pattern"}));
}

Test(expression, bad_syntax_is_found_when_parsing) {
    expect_errors("expression_invalid",
                  ROWS({"${a > }", "character 7: a value"}, {"${a", "“}”"}, {"${}", "a value"},
                       {"${a = 1}", "=="}, {"${'a}", "not closed"}, {"${(a}", "“)”"},
                       {"${a ? b}", "“:”"}, {"${a.}", "a name"}, {"${a && and}", "a value"},
                       {"${a ＞ 1}", "full-width"}, {"${a == ‘是’}", "full-width"},
                       {"${1.2.3}", "not a number"}, {"${vars:get()}", "arguments"},
                       {"${'\\", "backslash"}));
}

Test(expression, what_needs_java_is_found_when_parsing) {
    expect_errors("expression_unsupported",
                  ROWS({"${service.canComplete(execution)}", "canComplete()"},
                       {"${bean.getManager()}", "getManager()"}, {"${fn:length(a)}", "fn:length"},
                       {"${(x -> x)(1)}", "->"}, {"${execution.getVariables()}", "getVariables"},
                       {"${execution.setVariable('a', 1)}", "setVariable"}));
}

static const char *repeated(const char *piece, int count) {
    GString *text = arena_string_buffer(arena);
    for (int i = 0; i < count; i++) {
        g_string_append(text, piece);
    }
    return text->str;
}

Test(expression, limits) {
    const char *deepest = arena_printf(arena, "%s1%s", repeated("(", 64), repeated(")", 64));
    expect_values(ROWS({arena_printf(arena, "${%s}", deepest), "1"},
                       {arena_printf(arena, "${0%s}", repeated("+1", 2000)), "2000"}));
    expect_errors("expression_invalid",
                  ROWS({arena_printf(arena, "${(%s)}", deepest), "64 deep"},
                       {arena_printf(arena, "${%syes}", repeated("!", 65)), "64 deep"},
                       {arena_printf(arena, "${0%s}", repeated("+1", 2100)), "4 KiB"}));
    const char *growth = repeated(arena_printf(arena, ".replace('a','%s')", repeated("a", 999)), 3);
    expect_errors("expression_failed", ROWS({arena_printf(arena, "${'a'%s}", growth), "8 MiB"}));
}

Test(expression, every_prefix_of_an_expression_gives_a_value_or_an_error) {
    const char *source = "x${vars:eq(days, 3) && !(users[0].concat('\\'') == \"a\") ? -1.5e2 : "
                         "execution.getId()}#{empty entity.tags}";
    for (size_t length = 0; length <= strlen(source); length++) {
        Error error = {.arena = arena};
        const Expression *cut = expression_parse(arena, arena_copy_bytes(arena, source, length));
        cr_expect_neq(expression_evaluate(arena, cut, bindings, &error) != NULL,
                      error.type != NULL);
    }
}

Test(expression, a_condition_must_give_a_real_boolean) {
    Error error = {.arena = arena};
    bool holds = false;
    cr_expect(expression_test(arena, expression_parse(arena, ""), bindings, &holds, &error));
    cr_expect(holds);
    for (const char *const *source = PARAMS("true", "${'true'}", "${nothing}", "${1}"); *source;
         source++) {
        cr_expect_not(
            expression_test(arena, expression_parse(arena, *source), bindings, &holds, &error));
        cr_expect(error_is(&error, "expression_failed"));
    }
}

Test(expression, tells_which_variables_it_reads) {
    const Expression *expression =
        expression_parse(arena, "${a.x > b[a] && vars:exists(c) && execution.getVariable('d')}");
    cr_expect_str_eq(strings_join(arena, expression_variables(arena, expression), " "), "a b c d");
    cr_expect_str_eq(strings_join(arena, expression_required_variables(arena, expression), " "),
                     "a b");
    cr_expect_null(expression_lone_variable(expression));
    cr_expect_str_eq(expression_lone_variable(expression_parse(arena, "${ a }")), "a");
    cr_expect(expression_is_plain_text(expression_parse(arena, "a, b")));
    cr_expect_not(expression_is_plain_text(expression_parse(arena, "${'a'}")));
}

static const char *comparisons_of(const char *source) {
    static const char *const signs[] = {"==", "!=", "<", "<=", ">", ">="};
    List comparisons = {0};
    if (!expression_comparisons(arena, expression_parse(arena, source), &comparisons)) {
        return "other";
    }
    GString *text = arena_string_buffer(arena);
    LIST_EACH (const Comparison, comparison, comparisons) {
        g_string_append_printf(text, "%s[%s]%s%s ", comparison->variable,
                               strings_join(arena, comparison->members, "."),
                               signs[comparison->relation],
                               json_print(arena, comparison->constant));
    }
    return text->str;
}

Test(expression, tells_its_comparisons) {
    cr_expect_str_eq(comparisons_of("${a > 1 && !b || -2 <= c.d}"), "a[]>1 b[]==false c[d]>=-2 ");
    cr_expect_str_eq(comparisons_of("${!(a == 'x') and b}"), "a[]==\"x\" b[]==true ");
    cr_expect_str_eq(comparisons_of("${a + 1 > 2}"), "other");
    cr_expect_str_eq(comparisons_of("${a > b}"), "other");
    cr_expect_str_eq(comparisons_of("${a.size() > 1}"), "other");
}
