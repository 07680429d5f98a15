#include "engine/definition/form/field_rules.h"
#include "engine/definition/form/write.h"
#include "tests/engine/definition/reading.h"

TestSuite(form, .init = begin, .fini = end);

/* Tests write JSON with single quotes. */
static char *quoted(const char *text) {
    return g_strdelimit(arena_copy_string(arena, text), "'", '"');
}

static const Node *step_with(const char *components, const char *settings) {
    return sketched_node(
        arena_printf(arena,
                     "process p(extension=`<bf:form id='f'>{\"components\": [%s]}</bf:form>`)\n"
                     "start > step(form=f %s)",
                     quoted(components), settings),
        "step");
}

/* The error's message, or "" when the input is accepted. */
static const char *verdict(const Node *step, const char *input, const char *current,
                           bool is_complete) {
    Error error = {.arena = arena};
    Bindings bindings = bindings_of_object(json_parse_stored(arena, quoted(current)));
    const Json *sent = json_parse_stored(arena, quoted(input));
    cr_assert(sent, "%s", input);
    Write write = {step->scope->process->record,
                   {bindings.find, .context = bindings.context},
                   sent,
                   .step = step,
                   .is_persons = true,
                   .is_complete = is_complete};
    bool is_accepted = write_settle(arena, &write, &(Written){0}, &error);
    return is_accepted ? "" : error.message.english;
}

Test(form, each_type_and_rule_is_enforced) {
    static const char *const ROWS[][4] = {
        /* the field, a good value, a bad one, and what is said of it */
        {"'type':'textfield'", "'a'", "1", "must be text"},
        {"'type':'textarea','validate':{'maxLength':2}", "'经理'", "'abc'", "at most 2"},
        {"'type':'textfield','validate':{'minLength':2}", "''", "'a'", "at least 2"},
        {"'type':'textfield','validate':{'pattern':'^[\\\\u4e00-\\\\u9fa5]+$'}", "'李'", "'li'",
         "format"},
        {"'type':'textfield','validate':{'pattern':'^[\\\\w-.]+@'}", "'li.lei-1@x'", "'@x'",
         "format"},
        {"'type':'textfield','validate':{'pattern':'^\\\\d{6}$'}", "'100080'", "'１０００８０'",
         "format"},
        {"'type':'textfield','validate':{'minLength':2,'maxLength':2}", "'ab '", "'a '",
         "at least 2"},
        {"'type':'textfield','validate':{'validationType':'email'}", "'a@b.cn'", "'a'", "format"},
        {"'type':'textfield','validate':{'required':true}", "'a'", "'  '", "required"},
        {"'type':'number'", "199.10", "'199.10'", "must be a number"},
        {"'type':'number'", "null", "1e999", "must be a number"},
        {"'type':'number','serializeToString':true", "'199.10'", "'1x'", "must be a number"},
        {"'type':'number','validate':{'min':0.5}", "0.5", "0.49", "at least 0.5"},
        {"'type':'number','validate':{'max':'10'}", "10", "11", "at most 10"},
        {"'type':'number','decimalDigits':1", "1.500", "15e-2", "1 decimal"},
        {"'type':'number','decimalDigits':0", "100e-2", "0.5", "0 decimal"},
        {"'type':'checkbox'", "false", "'true'", "true or false"},
        {"'type':'checkbox','validate':{'required':true}", "true", "false", "required"},
        {"'type':'datetime','subtype':'date'", "'2027-02-28'", "'2027-02-30'", "2027-01-31"},
        {"'type':'datetime','subtype':'time'", "'09:30'", "'25:00'", "09:30"},
        {"'type':'select','values':[{'value':'a'}]", "'a'", "'b'", "one of: \"a\""},
        {"'type':'checklist','values':[{'value':'a'}]", "['a']", "['a','b']", "one of"},
        {"'type':'taglist'", "['b']", "'b'", "must be a list"},
        {"'type':'dynamiclist','path':'x','components':[{'type':'number','key':'price'}]",
         "[{'price':1}]", "[{'price':1},{'price':'a'}]", "“price” must be a number"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        const Node *step = step_with(arena_printf(arena, "{'key':'x',%s}", ROWS[row][0]), "");
        const char *good = verdict(step, arena_printf(arena, "{'x':%s}", ROWS[row][1]), "{}", true);
        const char *bad = verdict(step, arena_printf(arena, "{'x':%s}", ROWS[row][2]), "{}", true);
        cr_expect_str_empty(good, "%s: %s", ROWS[row][0], good);
        expect_contains(bad, ROWS[row][3]);
    }
}

Test(form, a_text_on_which_its_pattern_would_run_long_is_refused) {
    const Node *step = step_with(
        "{'type':'textarea','key':'x','validate':{'pattern':'\\\\S+@\\\\S+\\\\.\\\\S+'}}", "");
    g_autofree char *letters = g_strnfill(200 * 1000, 'a');
    cr_expect_str_empty(verdict(step, arena_printf(arena, "{'x':'%s@b.cn'}", letters), "{}", true));
    expect_contains(verdict(step, arena_printf(arena, "{'x':'%s@.'}", letters), "{}", true), "too");
}

Test(form, a_required_field_may_keep_its_value_and_counts_only_on_completion) {
    const char *amount =
        "{'type':'number','key':'amount','label':'Sum','validate':{'required':true}}";
    const Node *step = step_with(amount, "");
    cr_expect_str_eq(verdict(step, "{}", "{}", true), "“Sum” is required.");
    cr_expect_str_eq(verdict(step, "{'amount':null}", "{'amount':1}", true), "“Sum” is required.");
    cr_expect_str_empty(verdict(step, "{}", "{'amount':1}", true));
    cr_expect_str_empty(verdict(step, "{}", "{}", false));
    cr_expect_str_empty(verdict(step_with(amount, "writes=none"), "{}", "{}", true));
}

Test(form, a_field_is_required_and_checked_only_while_it_is_shown) {
    const Node *step = step_with("{'type':'group','conditional':{'hide':'=small'},'components':"
                                 "[{'type':'number','key':'tax','validate':{'required':true}}]}",
                                 "");
    cr_expect_str_empty(verdict(step, "{}", "{'small':true}", true));
    cr_expect_str_empty(verdict(step, "{'tax':'none'}", "{'small':true}", true));
    expect_contains(verdict(step, "{}", "{}", true), "required");
    expect_contains(verdict(step, "{'tax':'none'}", "{}", true), "must be a number");
}

Test(form, a_step_writes_its_editable_fields_unless_it_lists_others) {
    const char *fields = "{'type':'number','key':'amount'},{'type':'textfield','key':'note'},"
                         "{'type':'number','key':'limit','readonly':true}";
    const Node *plain = step_with(fields, "hidden=note");
    cr_expect(step_may_write(plain, "amount"));
    cr_expect_not(step_may_write(plain, "limit") || step_may_write(plain, "other"));
    cr_expect_not(step_may_write(plain, "note") || step_may_see(plain, "note"));
    const Node *listed = step_with(fields, "writes=limit,other");
    cr_expect(step_may_write(listed, "limit") && step_may_write(listed, "other"));
    cr_expect_str_eq(verdict(listed, "{'amount':1}", "{}", true),
                     "“amount” cannot be set at “step”.");
}

Test(form, a_read_only_part_of_an_object_cannot_be_changed) {
    const Node *step = step_with("{'type':'group','path':'order','components':["
                                 "{'type':'number','key':'count'},"
                                 "{'type':'number','key':'price','disabled':true}]}",
                                 "");
    const char *current = "{'order':{'count':1,'price':5}}";
    cr_expect_str_empty(verdict(step, "{'order':{'count':2,'price':5.0}}", current, true));
    expect_contains(verdict(step, "{'order':{'price':1}}", current, true), "order.price");
    expect_contains(verdict(step, "{'order':7}", current, true), "object");
}

Test(form, nobody_writes_what_the_engine_sets) {
    const Node *sign = sketched_node("start > sign(each=signers)", "sign");
    cr_expect(step_may_write(sign, "anything"));
    cr_expect_not(step_may_write(sign, "initiator"));
    cr_expect_not(step_may_write(sign, "nrOfApproved"));
    cr_expect_not(step_may_write(sign, "signer"));
}

static const char *buttons(const char *exits) {
    const char *sketch = arena_printf(arena, "a > exclusive:g; %s", exits);
    const DrawnDecision *decision = step_drawn_decision(arena, sketched_node(sketch, "a"));
    GString *text = arena_string_buffer(arena);
    LIST_EACH (const DecisionOption, option, decision ? decision->options : (List){0}) {
        g_string_append_printf(text, "%s=%s>%s ", decision->variable,
                               json_print(arena, option->value), option->flow->target->id);
    }
    return g_strchomp(text->str);
}

Test(form, a_drawn_decision_has_a_value_for_each_flow) {
    cr_expect_str_eq(buttons("g -[${ok}]> y; g -[${!ok}]> n"), "ok=true>y ok=false>n");
    cr_expect_str_eq(buttons("g -[default]> n; g -[${ok == 'true'}]> y"),
                     "ok=\"false\">n ok=\"true\">y");
    cr_expect_str_eq(buttons("g -[${pass == 0}]> y; g -[${pass != 0}]> n"), "pass=0>y pass=1>n");
    cr_expect_str_eq(buttons("g -[${days > 2}]> y; g -[default]> n"), "");
    cr_expect_str_eq(buttons("g -[${one}]> y; g -[${two}]> n"), "");
    cr_expect_str_eq(buttons("g -[${ok}]> y; g -[default]> n; a(writes=none)"), "");
}

/* The error's code, or "" for a form. */
static const char *reading_of(const char *schema) {
    Error error = {.arena = arena};
    bool is_read = form_from_schema(arena, "f", json_parse_stored(arena, quoted(schema)), &error);
    return is_read ? "" : error.type->code;
}

Test(form, one_needs_components_sound_patterns_and_at_most_1000_fields) {
    cr_assert_str_eq(reading_of("{'components': {}}"), "form_invalid");
    cr_assert_str_eq(reading_of("{'components': [{'type': 'textfield', 'key': 'a',"
                                " 'validate': {'pattern': '('}}]}"),
                     "form_invalid");
    GString *fields = g_string_append(arena_string_buffer(arena), "{'key': 'first'}");
    for (int i = 1; i < 1000; i++) {
        g_string_append_printf(fields, ", {'key': 'f%d'}", i);
    }
    cr_assert_str_eq(reading_of(arena_printf(arena, "{'components': [%s]}", fields->str)), "");
    g_string_append(fields, ", {'key': 'more'}");
    cr_assert_str_eq(reading_of(arena_printf(arena, "{'components': [%s]}", fields->str)),
                     "form_invalid");
}

Test(form, a_missing_file_is_to_be_uploaded_and_not_filled_in) {
    const FormField files = {.kind = HOLDS_FILES};
    FieldRules rules = {0};
    rules.values[RULE_REQUIRED] = json_parse_stored(arena, "true");
    cr_expect_str_eq(field_check_is_filled(&files, &rules, NULL).type->message.chinese,
                     "请上传“{label}”。");
}
