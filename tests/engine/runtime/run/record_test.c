/* A process's record is computed, hidden and checked on every write. */
#include "engine/api/view/form_view.h"
#include "engine/api/view/step_view.h"
#include "engine/definition/form/form.h"
#include "engine/sight/quoting.h"
#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

TestSuite(record, .fini = story_end);

#define LINES                                                                                      \
    "{'type':'dynamiclist','path':'lines','components':[{'type':'number','key':'price'},"          \
    "{'type':'number','key':'count','defaultValue':1},"                                            \
    "{'type':'expression','key':'amount','expression':'=this.price * count'}]}"
/* The total comes first, to show that the order of the form does not matter. */
#define EXPENSE "{'type':'expression','key':'total','expression':'=sum(lines.amount)'}," LINES
#define ROUTED                                                                                     \
    "start(form=f) > boss(form=f writes=lines) > exclusive:size -[${total > 1000}]> cfo > end;"    \
    "size -[default]> end"

static const Actor PROGRAM = {.powers = POWERS_OF_PROGRAM};

/* In a schema, ' stands for ", and ~ for the " of a FEEL text. */
static const char *with_form(const char *key, const char *components, const char *checks,
                             const char *flow) {
    GString *schema = g_string_new(NULL);
    g_string_printf(schema, "{'components':[%s],'checks':[%s]}", components, checks);
    g_string_replace(schema, "'", "\"", 0);
    g_string_replace(schema, "~", "\\\"", 0);
    static char sketches[2][8192];
    static int turn;
    char *sketch = sketches[turn++ % 2];
    g_snprintf(sketch, sizeof sketches[0],
               "process %s(extension=`<bf:form id='f'><![CDATA[%s]]></bf:form>`)\n%s\n", key,
               schema->str, flow);
    g_string_free(schema, true);
    return sketch;
}

static void model(const char *components, const char *flow) {
    story_model(with_form("p", components, "", flow));
}

static const Process *process(void) {
    return ((const Definition *)list_first(story.sandbox->definitions))->process;
}

#define expect_value(name, text) expect_text(variable(name), json_print(story.arena, json_of(text)))

Test(record, a_total_that_is_sent_is_replaced_and_routes_the_request) {
    model(EXPENSE, ROUTED);
    must(story_start(
        "{'total':500,'lines':[{'price':30000,'amount':1},{'price':10000,'count':2}]}"));
    expect_value("total", "50000");
    expect_value("lines", "[{'price':30000,'count':1,'amount':30000},"
                          "{'price':10000,'count':2,'amount':20000}]");
    must(approve_with("boss", "{'total':500}"));
    expect_open("cfo");
}

Test(record, a_transient_variable_does_not_stand_in_for_a_field_that_has_a_value) {
    static const char *const ROWS[][4] = {
        /* the start, the approval's variables, its transient ones, and the step that is reached */
        {"{'sum':50000}", "{}", "{'sum':5}", "cfo"},
        {"{'sum':5}", "{'sum':50000}", "{'sum':5,'total':5}", "cfo"},
        {"{}", "{'sum':50000}", "{'sum':5}", "cfo"},
        {"{'sum':5}", "{}", "{'sum':50000}", "clerk"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        model(
            "{'type':'number','key':'sum'},{'type':'expression','key':'total','expression':'=sum'}",
            "start(form=f) > boss(form=f writes=sum) > exclusive:size;"
            "size -[${sum > 1000 && total > 1000}]> cfo > end; size -[default]> clerk > end");
        must(story_start(ROWS[i][0]));
        must(on_task("boss", (Command){.kind = COMMAND_APPROVE,
                                       .variables = json_of(ROWS[i][1]),
                                       .transient_variables = json_of(ROWS[i][2])}));
        expect_open(ROWS[i][3]);
    }
}

#define BLANK_PRICE "{'lines':[{'price':50000},{'count':2}]}"

Test(record, a_blank_cell_does_not_take_a_total_past_its_route) {
    model(EXPENSE, ROUTED);
    expect_text(story_start(BLANK_PRICE), "formula_incomplete");
    expect_text(story.last_message, "Fill in “price” in line 2 of “lines”. Without it “total” has"
                                    " no result, and the route depends on that.");
    must(story_start("{'lines':[{'price':50000}]}"));
    expect_text(approve_with("boss", "{'lines':[{'$line':0,'count':null}]}"), "formula_incomplete");
    must(set_variables(BLANK_PRICE));
    expect_text(approve("boss"), "formula_incomplete");
    must(approve_with("boss", "{'lines':[{'$line':0},{'$line':1,'price':0}]}"));
    expect_open("cfo");
}

Test(record, a_later_step_may_fill_in_what_a_routed_total_lacks) {
    model(EXPENSE, "start(form=f readonly=lines.price) > boss(form=f writes=lines.price)"
                   " > exclusive:size -[${total > 1000}]> cfo > end; size -[default]> end");
    must(story_start("{'lines':[{'count':2}]}"));
    expect_text(approve("boss"), "formula_incomplete");
    must(approve_with("boss", "{'lines':[{'$line':0,'price':600}]}"));
    expect_open("cfo");
}

Test(record, no_route_reads_a_formula_that_is_half_filled_or_fails) {
    static const char *const ROWS[][4] = {
        /* the formula x, the condition, the data, and the error or else the step that is reached */
        {"a * b", "x > 9", "{'a':50}", "formula_incomplete"},
        {"a * b", "x > 9", "{}", "no"},
        {"a / b", "x > 9", "{'a':50,'b':0}", "formula_incomplete"},
        {"a + ~b~", "x > 9", "{'a':50}", "formula_incomplete"},
        {"a +", "x > 9", "{'a':50}", "formula_incomplete"},
        {"x + a", "x > 9", "{'a':50}", "formula_incomplete"},
        {"a + total", "x > 9", "{'a':50}", "formula_incomplete"},
        {"a + get or else(total, 0)", "x > 9", "{'a':50}", "yes"},
        {"total > 9", "x", BLANK_PRICE, "formula_incomplete"},
        {"if total > 9 then 10 else 0", "x > 9", BLANK_PRICE, "formula_incomplete"},
        {"if a / b > 9 then 10 else 0", "x > 9", "{'a':50,'b':0}", "formula_incomplete"},
        {"if a > 9 then b else null", "x > 9", "{'a':1}", "no"},
        {"sum(lines.amount[item != null])", "x > 9", BLANK_PRICE, "yes"},
        {"get or else(sum(lines.amount[item != null]), 0)", "x > 9",
         "{'lines':[{'price':50000,'count':null}]}", "formula_incomplete"},
        {"if sum(lines.price) > 9 then 10 else 0", "x > 9", BLANK_PRICE, "formula_incomplete"},
        {"if b > 0 then a - b else a", "x > 9", "{'a':50}", "yes"},
        {"1", "sum(lines.price) > 9", BLANK_PRICE, "formula_incomplete"},
        {"1", "count(lines[price > 60000]) > 0", BLANK_PRICE, "no"},
        {"1", "total > 9", "{'lines':[]}", "no"},
        {"a / b", "a > 9", "{'a':50,'b':0}", "yes"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        g_autofree char *fields =
            g_strdup_printf(EXPENSE ",{'type':'number','key':'a'},{'type':'number','key':'b'},"
                                    "{'type':'expression','key':'x','expression':'=%s'}",
                            ROWS[row][0]);
        g_autofree char *flow = g_strdup_printf(
            "start(form=f) > exclusive:g -[when=`=%s`]> yes > end; g -[default]> no > end",
            ROWS[row][1]);
        for (int is_program = 0; is_program < 2; is_program++) {
            if (story.arena) {
                story_end();
            }
            model(fields, flow);
            const char *code =
                is_program
                    ? give((Command){.kind = COMMAND_START,
                                     .actor = PROGRAM,
                                     .start.definition = list_first(story.sandbox->definitions),
                                     .variables = json_of(ROWS[row][2])})
                    : story_start(ROWS[row][2]);
            const char *outcome = string_equals(code, "ok") ? open_tasks() : code;
            cr_expect_str_eq(outcome, ROWS[row][3], "row %zu gives %s", row, outcome);
        }
    }
}

Test(record, a_change_in_a_hidden_column_alone_does_not_ask_again) {
    model(EXPENSE, "start(form=f) > boss(form=f writes=none hidden=lines.price)"
                   " > last(rejectTo=initiator resume=carry) > end");
    must(story_start("{'lines':[{'price':4}]}"));
    must(approve("boss"));
    must(reject("last"));
    must(approve_with("start", "{'lines':[{'$line':0,'price':5}]}"));
    expect_open("last#2");
    must(reject("last"));
    must(approve_with("start", "{'lines':[{'$line':0,'count':2}]}"));
    expect_text(joined(task_of("boss")->changed_variables), "lines");
}

Test(record, an_approver_an_admin_and_a_program_all_get_it_computed) {
    model(EXPENSE, ROUTED);
    must(give((Command){.kind = COMMAND_START,
                        .actor = PROGRAM,
                        .start.definition = list_first(story.sandbox->definitions),
                        .variables = json_of("{'total':9,'lines':[{'price':0.1,'count':3}]}")}));
    expect_value("total", "0.3");
    must(set_variables("{'total':7}"));
    expect_value("total", "0.3");
    must(set_variables("{'lines':[{'price':2,'count':3}]}"));
    expect_value("total", "6");
    expect_text(set_variables("{'lines':[{'price':'2'}]}"), "field_invalid");
    must(as_admin((Command){.kind = COMMAND_SET_VARIABLES, .set.removed = words("total")}));
    expect_value("total", "6");
    must(approve_with("boss", "{'lines':[{'$line':0,'count':600}]}"));
    expect_value("total", "1200");
    expect_open("cfo");
}

Test(record, so_do_a_worker_a_message_and_both_sides_of_a_call) {
    const char *twice = "{'type':'number','key':'n','validate':{'max':50}},"
                        "{'type':'expression','key':'twice','expression':'=2 * n'}";
    g_autofree char *both =
        g_strconcat(with_form("p", twice, "",
                              "start(form=f) > service:job(topic=t) > catch:wait(message=m)"
                              " > call:inner(calls=q in=twice:n out=twice:n) > last > end"),
                    with_form("q", twice, "", "start(form=f) > inside > end"), NULL);
    story_begin(both, "{'n':1}");
    expect_text(fire_with("job", "{'n':51}"), "field_invalid");
    must(fire_with("job", "{'n':2,'twice':0}"));
    expect_value("twice", "4");
    must(fire_with("wait", "{'n':3}"));
    expect_value("twice", "6");
    must(approve("inside"));
    expect_value("twice", "24");
}

Test(record, a_move_to_a_newer_version_computes_its_formulas) {
    model(LINES, "start(form=f) > boss > end");
    must(story_start("{'lines':[{'price':4}]}"));
    const Process *newer =
        sketch_to_process(story.arena, with_form("p", EXPENSE, "", "start(form=f) > boss > end"));
    must(as_admin((Command){.kind = COMMAND_MIGRATE,
                            .migrate.definition = sandbox_publish(story.sandbox, newer, true)}));
    expect_value("total", "4");
}

Test(record, a_recomputed_value_asks_its_approver_again) {
    model(EXPENSE, "start(form=f) > boss(form=f writes=none recheck=total)"
                   " > last(rejectTo=initiator resume=carry) > end");
    must(story_start("{'lines':[{'price':4}]}"));
    must(approve("boss"));
    must(reject("last"));
    must(approve_with("start", "{'lines':[{'price':2,'count':2}]}"));
    expect_open("last#2");
    must(reject("last"));
    must(approve_with("start", "{'lines':[{'price':5}]}"));
    expect_text(joined(task_of("boss")->changed_variables), "total");
}

Test(record, an_approval_leaves_what_only_time_has_changed) {
    model("{'type':'expression','key':'day','expression':'=today()'}",
          "start(form=f) > boss(form=f) > last(rejectTo=initiator) > end");
    must(story_start(NULL));
    story.sandbox->world.now_ms += 48 * HOUR_MS;
    must(approve("boss"));
    expect_value("day", "'2027-01-01'");
    must(reject("last"));
    must(approve("start"));
    expect_value("day", "'2027-01-03'");
}

Test(record, a_field_that_its_condition_hides_loses_its_value_and_is_required_when_shown) {
    model("{'type':'checkbox','key':'abroad'},{'type':'textfield','key':'country',"
          "'conditional':{'hide':'=abroad != true'},'validate':{'required':true}},"
          "{'type':'textfield','key':'visa','validate':{'required':'=country = ~US~'}}",
          "start(form=f) > boss(form=f) > last > end");
    expect_text(story_start("{'abroad':true}"), "field_invalid");
    expect_text(story_start("{'abroad':true,'country':'US'}"), "field_invalid");
    must(story_start("{'abroad':true,'country':'JP'}"));
    must(approve_with("boss", "{'abroad':false}"));
    expect_value("country", "null");
}

Test(record, a_total_may_hide_one_of_its_own_inputs) {
    model(
        "{'type':'number','key':'price'},"
        "{'type':'number','key':'tip','conditional':{'hide':'=total < 100'}},"
        "{'type':'expression','key':'total','expression':'=price + (if tip = null then 0 else tip)'},"
        "{'type':'expression','key':'a','expression':'=b + 1'},"
        "{'type':'expression','key':'b','expression':'=if a = null then 1 else a'}",
        "start(form=f) > boss > end");
    must(story_start("{'price':10,'tip':5,'total':1000}"));
    expect_value("tip", "null");
    expect_value("total", "10");
    expect_value("b", "null");
}

Test(record, formulas_may_go_from_lines_to_a_total_and_back) {
    model("{'type':'dynamiclist','path':'lines','components':[{'type':'number','key':'amount'},"
          "{'type':'expression','key':'share','decimalDigits':2,"
          "'expression':'=this.amount / parent.amount'},"
          "{'type':'expression','key':'no','expression':'=i[1]'}]},"
          "{'type':'expression','key':'amount',"
          "'expression':'=sum(for l in lines[amount > 0] return l.amount)'}",
          "start(form=f) > boss > end");
    must(story_start("{'lines':[{'amount':1},{'amount':7},{}]}"));
    expect_value("lines", "[{'amount':1,'share':0.13,'no':1},{'amount':7,'share':0.88,'no':2},"
                          "{'share':null,'no':3}]");
}

Test(record, checks_limits_options_and_locks_may_depend_on_other_fields) {
    story_model(with_form(
        "p",
        "{'type':'datetime','key':'start'},{'type':'datetime','key':'end'},"
        "{'type':'number','key':'budget'},{'type':'number','key':'cost','validate':{'max':'=budget'}},"
        "{'type':'select','key':'seat','valuesExpression':'=if budget > 9 then [1, 2] else [2]'},"
        "{'type':'textfield','key':'note','readonly':'=budget = 0'},"
        "{'type':'dynamiclist','path':'lines','validate':{'minItems':1},"
        "'components':[{'type':'number','key':'n'}],'checks':[{'require':'=n < 5','message':'Few.'}]}",
        "{'require':'=end >= start','message':'It ends before it begins.'}",
        "start(form=f) > boss(form=f writes=budget) > end"));
    expect_text(story_start("{'lines':[]}"), "field_invalid");
    expect_text(story_start(NULL), "field_invalid");
    expect_text(story_start("{'lines':[{'n':1},{'n':5}]}"), "check_failed");
    expect_text(story_start("{'lines':[{}],'start':'2027-02-01','end':'2027-01-31'}"),
                "check_failed");
    expect_text(story.last_message, "It ends before it begins.");
    expect_text(story_start("{'lines':[{}],'budget':9,'cost':9.01}"), "field_invalid");
    expect_text(story_start("{'lines':[{}],'budget':9,'seat':1}"), "field_invalid");
    expect_text(story_start("{'lines':[{}],'budget':0,'note':'x'}"), "variable_not_writable");
    must(story_start("{'lines':[{}],'budget':10,'cost':8,'seat':1,'start':'2027-02-01'}"));
    expect_text(approve_with("boss", "{'budget':9}"), "field_invalid");
    expect_text(set_variables("{'end':'2027-01-01'}"), "check_failed");
    must(approve_with("boss", "{'budget':11}"));
}

Test(record, a_limit_that_is_made_from_data_is_not_quoted_to_all) {
    model(
        "{'type':'number','key':'secret'},{'type':'number','key':'x','validate':{'max':'=secret'}}",
        "start(form=f) > boss > end");
    Error error = {.arena = story.arena};
    Command start = {.kind = COMMAND_START,
                     .start.definition = list_first(story.sandbox->definitions),
                     .variables = json_of("{'secret':77,'x':78}")};
    cr_assert_not(sandbox_run(story.sandbox, &start, &error));
    expect_text(error.message.english, "“x” must be at most 77.");
    error_withhold_data(&error, NULL);
    expect_text(error.message.english, "“x” must be at most (hidden).");
}

Test(record, defaults_fill_what_is_absent_at_the_step_that_asks_for_it) {
    model("{'type':'datetime','key':'day','defaultValue':'=today()'},"
          "{'type':'textfield','key':'unit','properties':{'picker':'department'},"
          "'defaultValue':'=applicant().department'},"
          "{'type':'textfield','key':'note','defaultValue':'none'},"
          "{'type':'datetime','subtype':'datetime','key':'seen','defaultValue':'=now()'}",
          "start(form=f readonly=seen) > boss(form=f writes=seen) > end");
    add_person("alice", NULL)->department = "sales";
    list_append(story.arena, &story.sandbox->departments, &(Department){.id = "sales"});
    expect_text(story_start("{'unit':'moon'}"), "field_invalid");
    expect_text(story_start("{'seen':'2027-01-01T00:00'}"), "variable_not_writable");
    must(story_start("{'note':null}"));
    expect_value("day", "'2027-01-01'");
    expect_value("unit", "'sales'");
    expect_value("note", "null");
    expect_value("seen", "null");
    must(approve("boss"));
    expect_value("seen", "'2027-01-01T00:00:00Z'");
}

Test(record, a_date_range_counts_half_days_across_a_holiday_and_a_make_up_day) {
    model("{'type':'daterange','key':'leave','unit':'halfDay','validate':{'max':9}},"
          "{'type':'expression','key':'whole','expression':'=workdays(leave.start, leave.end)'},"
          "{'type':'expression','key':'hours','expression':'=workhours(leave.end, leave.end)'}",
          "start(form=f) > boss > end");
    const SpecialDay days[] = {
        {day_of(2027, 1, 8), false}, {day_of(2027, 1, 9), true}, {day_of(2027, 1, 11), false}};
    WorkingCalendar calendar = USUAL_CALENDAR;
    calendar.days = days;
    calendar.day_count = G_N_ELEMENTS(days);
    story.sandbox->world.calendar = &calendar;
    expect_text(story_start("{'leave':{'start':'2027-01-07','end':'2027-01-06','days':1}}"),
                "field_invalid");
    expect_text(story_start("{'leave':{'start':'2027-01-07','end':'2027-02-06'}}"),
                "field_invalid");
    must(story_start(
        "{'leave':{'start':'2027-01-07','startHalf':'pm','end':'2027-01-12','days':1}}"));
    expect_text(json_print(story.arena, json_get(json_of(variable("leave")), "days")), "2.5");
    expect_value("whole", "3");
    expect_value("hours", "8");
}

static const char *route_with(const char *condition, const char *variables) {
    if (story.arena) {
        story_end();
    }
    g_autofree char *flow = g_strdup_printf(
        "start(form=f) > exclusive:g -[%s]> yes > end; g -[default]> no > end", condition);
    model("{'type':'number','key':'n','serializeToString':true},{'type':'datetime','key':'day'},"
          "{'type':'select','key':'kind'},{'type':'datetime','subtype':'datetime','key':'a'},"
          "{'type':'datetime','subtype':'datetime','key':'b'}",
          flow);
    must(story_start(variables));
    return open_tasks();
}

Test(record, fields_have_their_types_in_conditions) {
    expect_text(route_with("${n > 100}", NULL), "no");
    expect_text(route_with("${kind == 'x'}", NULL), "no");
    expect_text(route_with("${day > '2027-01-01'}", NULL), "no");
    expect_text(route_with("${n > 100}", "{'n':'99.5'}"), "no");
    expect_text(route_with("${n > '100'}", "{'n':'99.5'}"), "no");
    expect_text(route_with("${n / 1.13 > 1000}", "{'n':'1130'}"), "no");
    const char *zones = "{'a':'2027-01-01T09:00+08:00','b':'2027-01-01T02:00Z'}";
    expect_text(route_with("${a < b}", zones), "yes");
    expect_text(route_with("when=`=a < b`", zones), "yes");
    expect_text(route_with("when=`=n > 100`", NULL), "no");
    expect_text(route_with("when=`=n > 100`", "{'n':'100.01'}"), "yes");
    expect_text(route_with("when=`=day > date(\"2027-12-31\")`", "{'day':'2028-01-01'}"), "yes");
}

Test(record, the_applicant_is_as_at_the_submission_and_no_variable) {
    story_model("start > boss > exclusive:g -[when=`=\"east\" in applicant().departments"
                " and \"staff\" in applicant().groups`]> yes > end; g -[default]> no > end");
    Person *alice = add_person("alice", NULL);
    alice->department = "sales";
    alice->groups = words("staff");
    list_append(story.arena, &story.sandbox->departments, &(Department){"sales", .parent = "east"});
    must(story_start("{'applicant':{'departments':[]}}"));
    alice->department = NULL;
    must(approve("boss"));
    expect_open("yes");
    cr_assert(json_get(story.sandbox->changes.details, "applicant"));
}

#define MARKED                                                                                     \
    "{'type':'dynamiclist','path':'lines','components':[{'type':'textfield','key':'item'},"        \
    "{'type':'number','key':'cost'},{'type':'checkbox','key':'ok'}]}"

Test(record, a_step_may_edit_one_column_alone) {
    model(MARKED, "start(form=f readonly=lines.ok) > boss(form=f writes=lines.ok) > end");
    expect_text(story_start("{'lines':[{'item':'a','ok':true}]}"), "variable_not_writable");
    must(story_start("{'lines':[{'item':'a'},{'item':'b'}]}"));
    expect_text(approve_with("boss", "{'lines':[{'item':'a'},{'item':'c'}]}"),
                "variable_not_writable");
    expect_text(approve_with("boss", "{'lines':[{'item':'a'}]}"), "variable_not_writable");
    must(approve_with("boss", "{'lines':[{'item':'a','ok':true},{'item':'b'}]}"));
}

Test(record, hidden_cells_stay_with_their_lines) {
    model(MARKED, "start(form=f) > a(form=f hidden=lines.cost) > b(form=f hidden=lines.cost)"
                  " > c(form=f hidden=lines.cost) > end");
    must(story_start(
        "{'lines':[{'item':'a','cost':1},{'item':'b','cost':2},{'item':'c','cost':3}]}"));
    expect_text(approve_with("a", "{'lines':[{'item':'a','cost':1}]}"), "variable_not_writable");
    expect_text(approve_with("a", "{'lines':[{'item':'x'}]}"), "variable_not_writable");
    expect_text(approve_with("a", "{'lines':[{'$line':0},{'$line':0}]}"), "variable_not_writable");
    must(approve_with("a", "{'lines':[{'item':'a'},{'item':'B'},{'item':'c'}]}"));
    must(approve_with("b", "{'lines':[{'item':'c'},{'item':'B'}]}"));
    must(approve_with("c", "{'lines':[{'$new':true,'item':'d'},{'$line':1,'item':'b'}]}"));
    expect_value("lines", "[{'item':'d'},{'item':'b','cost':2}]");
}

static const char *drawn(const Json *parent) {
    List words = {0};
    JSON_EACH (part, json_get(parent, "components")) {
        list_append(story.arena, &words,
                    arena_printf(story.arena, "%s%s", json_get_string(part, "id"),
                                 json_get_bool(part, "disabled") ? "!" : ""));
        if (json_get(part, "components")) {
            list_append(story.arena, &words, drawn(part));
        }
    }
    return joined(words);
}

Test(record, a_step_with_a_form_of_its_own_sees_the_whole_record) {
    story_model(
        "process p(extension=`<bf:form id='own'>{\"components\":[{\"type\":\"textfield\",\"key\":\"opinion\"},"
        "{\"type\":\"dynamiclist\",\"path\":\"lines\",\"components\":[{\"type\":\"checkbox\",\"key\":\"ok\"}]}]}</bf:form>"
        "<bf:form id='f'>{\"components\":[{\"type\":\"number\",\"key\":\"amount\"},{\"type\":\"number\",\"key\":\"account\"},"
        "{\"type\":\"dynamiclist\",\"path\":\"lines\",\"components\":[{\"type\":\"textfield\",\"key\":\"item\"}]}]}</bf:form>`)\n"
        "start(form=f) > boss(form=own hidden=account) > last > end");
    const char *expected[][2] = {
        {"start", "amount account lines lines.item lines.ok! opinion!"},
        {"boss", "amount! opinion lines-5 lines.ok lines.item!"},
        {"last", "amount! account! lines! lines.item! lines.ok! opinion!"}};
    for (size_t row = 0; row < G_N_ELEMENTS(expected); row++) {
        const Json *step = view_step(story.arena, process_find_node(process(), expected[row][0]));
        expect_text(drawn(json_get(step, "form")), expected[row][1]);
    }
}

static const Json *tried(const char *components, const char *variables, Error *error) {
    model(components, "start(form=f) > end");
    Filling filling = {.variables = json_of(variables), .user = "alice"};
    return view_tried_form(story.arena, &story.sandbox->world,
                           process()->scope.start->fields.form->schema, &filling, error);
}

Test(record, a_page_is_told_each_state_error_and_problem) {
    Error error = {.arena = arena_new()};
    const Json *report = tried(
        "{'type':'textfield','key':'who'},"
        "{'type':'text','id':'t','text':'Hi {{who}}{{#loop lines}} {{n}}{{/loop}}{{#if false}}!{{/if}}'},"
        "{'type':'number','key':'pay','properties':{'capitals':'true'}},"
        "{'type':'expression','key':'bad','expression':'=1 +'},"
        "{'type':'dynamiclist','path':'lines','components':[{'type':'number','key':'n'},"
        "{'type':'select','key':'s','conditional':{'hide':'=n = 1'},'valuesExpression':'=[n]',"
        "'validate':{'required':'=n = 2'}}]}",
        "{'who':'<b>','pay':1005.30,'lines':[{'n':1,'s':7},{'n':2}]}", &error);
    cr_assert(report, "%s", error.message.english);
    expect_text(
        json_print(story.arena, json_get(report, "states")),
        json_print(story.arena,
                   json_of("{'t':{'texts':{'text':'Hi &#60;b&#62; 1 2'}},"
                           "'pay':{'capitals':'壹仟零伍元叁角'},'lines.s/0':{'hidden':true},"
                           "'lines.s/1':{'required':true,'options':[{'value':2,'label':'2'}]}}")));
    cr_assert_eq(json_count(json_get(report, "errors")), 1);
    expect_text(json_get_string(json_first(json_get(report, "errors")), "at"), "lines.s/1");
    cr_assert_eq(json_count(json_get(report, "problems")), 1);
    expect_text(json_get_string(json_first(json_get(report, "problems")), "at"), "bad");
    arena_free(error.arena);
}

Test(record, a_form_that_would_run_long_is_refused) {
    model(
        "{'type':'expression','key':'x','expression':'=sum(for a in 1..n, b in 1..n return 1)'},"
        "{'type':'number','key':'n'},"
        "{'type':'dynamiclist','path':'lines','components':[{'type':'text'},{'type':'text'},{'type':'text'}]}",
        "start(form=f) > boss > end");
    expect_text(story_start("{'n':100000}"), "expression_failed");
    GString *lines = g_string_append(arena_string_buffer(story.arena), "{'lines':[{}");
    for (int line = 0; line < 2000000; line++) {
        g_string_append(lines, ",{}");
    }
    expect_text(story_start(g_string_append(lines, "]}")->str), "form_too_costly");
}

Test(record, a_pattern_means_what_it_does_in_javascript_and_has_a_budget) {
    model("{'type':'textfield','key':'mail','validate':{'pattern':'^[\\\\w-.]+@'}},"
          "{'type':'textfield','key':'code','validate':{'pattern':'^\\\\d{6}$'}},"
          "{'type':'textfield','key':'word','validate':{'maxLength':2,'pattern':'=~^~ + code'}},"
          "{'type':'textfield','key':'long','validate':{'pattern':'\\\\S+@\\\\S+\\\\.\\\\S+'}}",
          "start(form=f) > boss > end");
    expect_text(story_start("{'code':'１２３４５６'}"), "field_invalid");
    expect_text(story_start("{'code':'123456','word':'ab'}"), "field_invalid");
    g_autofree char *signs = g_strnfill(200000, '@');
    expect_text(story_start(arena_printf(story.arena, "{'long':'%s'}", signs)), "field_invalid");
    must(story_start("{'mail':'a-b.c@d','word':'ab '}"));
}

Test(record, a_hidden_column_stays_hidden_in_a_called_process_and_hides_no_more) {
    story_model(with_form("p", MARKED, "",
                          "start(form=f) > boss(form=f hidden=lines.cost)"
                          " > call:c(calls=q in=lines:items out=items:lines) > end\n"
                          "process q\nstart > inside > end"));
    Sight *sight = sight_new(story.arena, "boss");
    sight_add_process(sight, 1, 0, list_first(story.sandbox->definitions));
    sight_add_process(sight, 2, 1, list_last(story.sandbox->definitions));
    sight_add_involvement(sight, (Involvement){1, .activity_id = "boss"});
    expect_text(joined(sight_hidden(sight, 1)), "lines.cost");
    expect_text(joined(sight_hidden(sight, 2)), "items.cost");
}
