#include <criterion/criterion.h>
#include <string.h>

#include "engine/definition/decision/dmn.h"

static Arena *arena;

static void set_up(void) {
    arena = arena_new();
}

static void tear_down(void) {
    arena_free(arena);
}

TestSuite(dmn, .init = set_up, .fini = tear_down);

#define FILE_OF(content)                                                                           \
    "<definitions xmlns='https://www.omg.org/spec/DMN/20191111/MODEL/'>" content "</definitions>"
#define INPUT(name, type)                                                                          \
    "<inputData id='" name "' name='" name "'><variable typeRef='" type "'/></inputData>"
#define NEEDS(id)                                                                                  \
    "<informationRequirement><requiredDecision href='#" id "'/></informationRequirement>"
#define DECISION(name, content) "<decision id='" name "' name='" name "'>" content "</decision>"
#define LITERAL(text) "<literalExpression><text>" text "</text></literalExpression>"
#define RULE(test, output)                                                                         \
    "<rule><inputEntry><text>" test "</text></inputEntry><outputEntry><text>" output               \
    "</text></outputEntry></rule>"
#define COLUMN "<input><inputExpression><text>n</text></inputExpression></input>"

/* Each decision as `name=value`, with its problem's code and message; or the file's error. */
static const char *outcome_of(const char *xml, const char *inputs) {
    Error error = {.arena = arena};
    const DmnFile *file = dmn_read(arena, xml, strlen(xml), &error);
    if (!file) {
        return arena_printf(arena, "%s: %s", error.type->code, error.message.english);
    }
    GString *text = arena_string_buffer(arena);
    LIST_EACH (const DmnResult, result,
               dmn_evaluate(arena, file, json_parse_stored(arena, inputs), 1769875200000,
                            "Asia/Shanghai")) {
        g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", result->element->name,
                               json_print(arena, value_to_json(arena, result->value)));
        if (result->problem) {
            g_string_append_printf(text, " (%s: %s)", result->problem->type->code,
                                   result->problem->message.english);
        }
    }
    return text->str;
}

static void expect_outcome(const char *xml, const char *inputs, const char *pattern) {
    const char *outcome = outcome_of(xml, inputs);
    cr_expect(g_pattern_match_simple(pattern, outcome), "expected %s, and got %s", pattern,
              outcome);
}

static const char *table_with(const char *attributes, const char *output) {
    return arena_printf(
        arena,
        FILE_OF(DECISION("d", "<decisionTable %s>" COLUMN "<output>%s</output>" RULE("&gt; 0", "20")
                                  RULE("&gt; 1", "20") RULE("&gt; 2", "30")
                                      RULE("[4..5]", "10") "</decisionTable>")),
        attributes, output);
}

Test(dmn, every_hit_policy) {
    static const char *const ROWS[][4] = {
        /* No rule hits, two that agree, and all four. */
        {"", "d=null", "d=null (decision_failed: *1, 2*UNIQUE*", "d=null (*"},
        {"hitPolicy='ANY'", "d=null", "d=20", "d=null (decision_failed: *1, 3*ANY*"},
        {"hitPolicy='FIRST'", "d=null", "d=20", "d=20"},
        {"hitPolicy='PRIORITY'", "d=null", "d=20", "d=30"},
        {"hitPolicy='RULE ORDER'", "d=[]", "d=[20,20]", "d=[20,20,30,10]"},
        {"hitPolicy='OUTPUT ORDER'", "d=[]", "d=[20,20]", "d=[30,10,20,20]"},
        {"hitPolicy='COLLECT'", "d=[]", "d=[20,20]", "d=[20,20,30,10]"},
        {"hitPolicy='COLLECT' aggregation='SUM'", "d=0", "d=40", "d=80"},
        {"hitPolicy='COLLECT' aggregation='MIN'", "d=null", "d=20", "d=10"},
        {"hitPolicy='COLLECT' aggregation='MAX'", "d=null", "d=20", "d=30"},
        {"hitPolicy='COLLECT' aggregation='COUNT'", "d=0", "d=2", "d=4"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const char *xml =
            table_with(ROWS[i][0], "<outputValues><text>30, 10, 20</text></outputValues>");
        expect_outcome(xml, "{\"n\":0}", ROWS[i][1]);
        expect_outcome(xml, "{\"n\":2}", ROWS[i][2]);
        expect_outcome(xml, "{\"n\":4}", ROWS[i][3]);
    }
}

Test(dmn, defaults_and_allowed_outputs) {
    const char *xml = table_with("", "<defaultOutputEntry><text>n - 1</text></defaultOutputEntry>");
    expect_outcome(xml, "{\"n\":0}", "d=-1");
    expect_outcome(xml, "{\"n\":1}", "d=20");
    expect_outcome(table_with("", "<outputValues><text>10</text></outputValues>"), "{\"n\":1}",
                   "d=null (decision_failed: *allowed, which are 10*");
}

Test(dmn, decisions_follow_those_that_they_require) {
    expect_outcome(
        FILE_OF(DECISION("due", NEEDS("days-off") LITERAL("first day + @\"P1D\" * days-off"))
                    DECISION("days-off", LITERAL("(first day - today()).days"))
                        INPUT("first day", "date")),
        "{\"first day\":\"2026-02-04\"}", "days-off=3 due=\"2026-02-07\"");
}

Test(dmn, a_function_keeps_the_names_of_its_own_decision) {
    expect_outcome(FILE_OF(DECISION("rate", LITERAL("2"))
                               DECISION("tax", NEEDS("rate") LITERAL("function(f, n) f(n) * rate"))
                                   DECISION("d", NEEDS("tax") LITERAL("tax(abs, -4)"))),
                   "{}", "rate=2 tax=null d=8");
}

Test(dmn, values_are_held_to_their_types) {
    const char *xml = FILE_OF(
        "<itemDefinition name='Lines' isCollection='true'><typeRef>Line</typeRef></itemDefinition>"
        "<itemDefinition name='Line'><itemComponent name='on'><typeRef>date</typeRef></itemComponent>"
        "<itemComponent name='n'><typeRef>number</typeRef><allowedValues><text>&gt; 0</text></allowedValues></itemComponent>"
        "</itemDefinition>" INPUT("lines", "Lines")
            DECISION("d", "<variable typeRef='number'/>" NEEDS("lines") LITERAL("lines.on.year")));
    expect_outcome(xml, "{\"lines\":[{\"on\":\"2026-02-04\",\"n\":1}]}", "d=2026");
    expect_outcome(xml, "{\"lines\":[{\"on\":\"soon\"}]}",
                   "d=null (*“lines” does not have the type*");
    expect_outcome(xml, "{\"lines\":[{\"n\":0}]}", "d=null (*allowed, which are > 0*");
    expect_outcome(xml, "{\"lines\":[]}", "d=null (*“d” does not have the type*");
}

Test(dmn, a_failure_stays_with_its_decision_and_those_that_require_it) {
    expect_outcome(FILE_OF(DECISION("a", LITERAL("1 +")) DECISION("b", NEEDS("a") LITERAL("1"))
                               DECISION("c", "<context/>") DECISION("d", NEEDS("gone") LITERAL("1"))
                                   DECISION("e", LITERAL("for i in 1..1e9 return i"))
                                       DECISION("f", LITERAL("[1]"))),
                   "{}",
                   "a=null (expression_invalid*) c=null (decision_invalid*) d=null (*#gone*) "
                   "e=null (*32 MiB*) f=[1] b=null (decision_failed*“a”*)");
    expect_outcome(table_with("hitPolicy='LAST'", ""), "{}", "d=null (decision_invalid*LAST*");
    expect_outcome(table_with("aggregation='SUM'", ""), "{}", "d=null (decision_invalid*COLLECT*");
    expect_outcome(
        FILE_OF(DECISION("d", "<decisionTable><output/>" RULE("1", "1") "</decisionTable>")), "{}",
        "d=null (decision_invalid*one entry for each column*");
}

Test(dmn, a_file_that_makes_no_sense_is_refused) {
    expect_outcome("<definitions", "{}", "xml_invalid*");
    expect_outcome("<!DOCTYPE d []>" FILE_OF(""), "{}", "xml_invalid*DOCTYPE*");
    expect_outcome("<definitions/>", "{}", "decision_invalid*not DMN*");
    expect_outcome(FILE_OF(DECISION("a", "") DECISION("a", "")), "{}",
                   "decision_invalid*named “a”*");
    expect_outcome(FILE_OF(DECISION("a", NEEDS("b")) DECISION("b", NEEDS("a"))), "{}",
                   "decision_invalid*each other*");
    expect_outcome(FILE_OF("<itemDefinition name='T'><typeRef>T</typeRef></itemDefinition>"), "{}",
                   "decision_invalid*by itself*");
}
