/* Decision tables in a running request. */
#include "engine/sight/derivation.h"
#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"
#include "tests/support/table_sketch.h"

TestSuite(tables, .fini = story_end);

#define MATRIX "amount => first | second; < 1000 => \"li\" | -; >= 1000 => \"wang\" | \"cfo,ceo\""
#define FIRST "hitPolicy='FIRST'"
#define COLLECT "hitPolicy='COLLECT'"

static void model_with(const char *extensions, const char *steps) {
    g_autofree char *sketch = g_strdup_printf("process buy(extension=`%s`)\n%s", extensions, steps);
    story_model(sketch);
}

static void model_of(const char *attributes, const char *table, const char *steps) {
    Arena *arena = arena_new();
    model_with(table_to_extension(arena, "t", attributes, table), steps);
    arena_free(arena);
}

Test(tables, a_step_asks_whom_the_table_names_and_asks_anew_after_a_reject) {
    model_of(
        "", MATRIX,
        "start > apply > one(assignee='' decision=t rejectTo=initiator) > "
        "two(assignee='' decision=t decisionOutput=second onNobody=pass times=1 onReject=group) > end");
    must(story_start("{'amount': 10}"));
    must(approve("apply"));
    expect_open("one:li");
    must(reject("one:li"));
    must(approve_with("apply", "{'amount': 1000}"));
    expect_open("one:wang#2");
    must(approve("one:wang"));
    expect_open("two:ceo two:cfo");
}

Test(tables, an_empty_cell_names_nobody) {
    model_of("", MATRIX,
             "start > two(assignee='' decision=t decisionOutput=second onNobody=pass) > end");
    must(story_start("{'amount': 10}"));
    expect_text(status(), "completed");
}

Test(tables, a_cell_may_ask_about_the_applicant) {
    model_of(FIRST, "amount => who; < 10 => applicant().manager; - => \"cfo\"",
             "start > one(assignee='' decision=t) > end");
    add_person("boss", NULL);
    add_person("alice", "boss");
    must(story_start("{'amount': 1}"));
    expect_open("one:boss");
}

Test(tables, a_rule_task_sets_each_output_and_does_so_again_after_a_reject) {
    model_of("", MATRIX,
             "start > apply > businessRuleTask:rule(decision=t) > check(rejectTo=initiator) > end");
    must(story_start("{'amount': 5000}"));
    must(approve("apply"));
    expect_text(variable("second"), "\"cfo,ceo\"");
    must(reject("check"));
    must(approve_with("apply", "{'amount': 5}"));
    expect_text(variable("first"), "\"li\"");
    expect_text(variable("second"), "null");
}

Test(tables, what_a_rule_task_writes) {
    static const char *const ROWS[][5] = {
        {COLLECT, "", "{'n': 9}", "v", "[1,2]"},
        {COLLECT, "", "{'n': 0}", "v", "[]"},
        {"hitPolicy='COLLECT' aggregation='SUM'", "", "{'n': 9}", "v", "3"},
        {COLLECT, "result=r resultAs=rows", "{'n': 9}", "r", "[{\"v\":1},{\"v\":2}]"},
        {COLLECT, "result=r resultAs=entries", "{'n': 2}", "r", "[1]"},
        {COLLECT, "result=r resultAs=entry", "{'n': 9}", NULL, "decision_ambiguous"},
        {COLLECT, "onNoRule=fail", "{'n': 0}", NULL, "decision_no_rule"},
        {FIRST, "result=r resultAs=row", "{'n': 9}", "r", "{\"v\":1}"},
        {FIRST, "result=r", "{'n': 9}", "r", "1"},
        {FIRST, "", "{'n': 0}", NULL, "decision_no_rule"},
        {FIRST, "", "{'n': null}", NULL, "decision_no_rule"},
        {FIRST, "onNoRule=empty", "{'n': 0, 'v': 7}", "v", "null"},
        {FIRST, "onNoRule=keep", "{'n': 0, 'v': 7}", "v", "7"},
        {FIRST, "onNoRule=keep", "{'n': '9'}", NULL, "expression_failed"},
        {FIRST, "onNoRule=keep", "{}", NULL, "expression_failed"},
        {"", "", "{'n': 9}", NULL, "decision_failed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const char *const *row = ROWS[i];
        g_autofree char *steps =
            g_strdup_printf("start > businessRuleTask:rule(decision=t %s) > check > end", row[1]);
        model_of(row[0], "n => v; > 1 => 1; > 5 => 2", steps);
        expect_text(story_start(row[2]), row[3] ? "ok" : row[4]);
        if (row[3]) {
            expect_text(variable(row[3]), row[4]);
        }
        story_end();
    }
}

Test(tables, a_decision_may_rest_on_another) {
    model_with(
        "<bf:decisions><![CDATA[<definitions xmlns='https://www.omg.org/spec/DMN/20191111/MODEL/'>"
        "<decision id='t' name='gross'><informationRequirement><requiredDecision href='#x'/>"
        "</informationRequirement><literalExpression><text>net + tax</text></literalExpression></decision>"
        "<decision id='x' name='tax'><literalExpression><text>net * 0.1</text></literalExpression></decision>"
        "</definitions>]]></bf:decisions>",
        "start > businessRuleTask:rule(decision=t) > check > end");
    must(story_start("{'net': 20, 'tax': 0}"));
    expect_text(variable("gross"), "22.0");
}

Test(tables, a_blank_cell_does_not_take_a_total_to_the_last_rule) {
    Arena *arena = arena_new();
    model_with(
        arena_printf(
            arena, "%s%s",
            "<bf:form id='f'>{\"components\": [{\"type\": \"number\", \"key\": \"a\"},"
            "{\"type\": \"number\", \"key\": \"b\"}, {\"type\": \"expression\","
            "\"key\": \"total\", \"expression\": \"=a + b\"}]}</bf:form>",
            table_to_extension(arena, "t", FIRST, "total => who; > 100 => \"cfo\"; - => \"li\"")),
        "start(form=f) > one(assignee='' decision=t) > end");
    arena_free(arena);
    expect_text(story_start("{'a': 9000}"), "formula_incomplete");
    must(story_start("{'a': 9000, 'b': 0}"));
    expect_open("one:cfo");
}

Test(tables, an_approval_is_not_carried_to_somebody_whom_the_table_now_names) {
    model_of(
        "", MATRIX,
        "start > apply > one(assignee='' decision=t recheck=none) > check(rejectTo=initiator resume=carry) > end");
    must(story_start("{'amount': 10}"));
    must(approve("apply one:li"));
    must(reject("check"));
    must(approve_with("apply", "{'amount': 20}"));
    expect_open("check#2");
    must(reject("check"));
    must(approve_with("apply", "{'amount': 9000}"));
    expect_open("one:wang#3");
}

Test(tables, what_is_made_from_a_hidden_value_is_hidden) {
    Arena *arena = arena_new();
    const Process *process = sketch_to_process(
        arena,
        arena_printf(
            arena,
            "process p(extension=`%s`)\nstart > businessRuleTask:r(decision=t) > check(hidden=amount) > end",
            table_to_extension(arena, "t", "", MATRIX)));
    List withheld = step_withheld(arena, process_find_node(process, "check"));
    cr_expect_str_eq(strings_join(arena, withheld, " "), "amount first second");
    arena_free(arena);
}

Test(tables, a_required_tables_output_is_known_by_its_name_whatever_the_caller_sends) {
    Arena *arena = arena_new();
    GString *second = g_string_append(
        arena_string_buffer(arena),
        table_to_decision(arena, "t", FIRST, "size => who; \"big\" => \"cfo\"; - => \"li\""));
    g_string_replace(
        second, "<decisionTable",
        "<informationRequirement><requiredDecision href='#x'/></informationRequirement><decisionTable",
        1);
    g_string_append(
        second, table_to_decision(arena, "x", FIRST,
                                  "amount => size | note; > 9 => \"big\" | 1; - => \"small\" | 2"));
    model_with(arena_printf(arena, "<bf:decisions><![CDATA[%s]]></bf:decisions>",
                            decisions_to_file(arena, second->str)),
               "start > one(assignee='' decision=t) > end");
    arena_free(arena);
    must(story_start("{'amount': 10, 'size': 'small'}"));
    expect_open("one:cfo");
}
