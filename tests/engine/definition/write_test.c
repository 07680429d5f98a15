/* What a write may change, and the rules that it meets when a step passes by itself. */
#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

TestSuite(writes, .fini = story_end);

#define LOCKED "variable_not_writable"
#define INVALID "field_invalid"
#define COST "{'type':'number','key':'cost','validate':{'max':100}}"
#define LIST(path, more) "{'type':'dynamiclist','path':'" path "'," more "}"
#define LINES                                                                                      \
    LIST("lines", "'components':[" COST ",{'type':'number','key':'paid','disabled':true}]")
#define AMOUNT "{'type':'number','key':'amount','validate':{'required':true,'max':100}}"
#define NOTE "{'type':'textfield','key':'note'}"

/* The forms are called f and g. */
static char *sketch_with(const char *f, const char *g, const char *sketch) {
    g_autofree char *forms =
        g_strdelimit(g_strdup_printf("<bf:form id='f'>{'components':[%s]}</bf:form>"
                                     "<bf:form id='g'>{'components':[%s]}</bf:form>",
                                     f, g),
                     "'", '"');
    return g_strdup_printf("process p(extension=`%s`)\n%s", forms, sketch);
}

static void model_with(const char *f, const char *g, const char *sketch) {
    g_autofree char *whole = sketch_with(f, g, sketch);
    story_model(whole);
}

/* Values that break a rule can only be older than the rule. The request waits at `first`. */
static void begin_before_the_form(const char *f, const char *sketch, const char *first,
                                  const char *variables) {
    g_autofree char *older = g_strdup_printf("process p\nstart > %s > end", first);
    g_autofree char *newer = sketch_with(f, "", sketch);
    story_begin(older, variables);
    must(as_admin((Command){.kind = COMMAND_MIGRATE,
                            .migrate.definition = sandbox_publish(
                                story.sandbox, sketch_to_process(story.arena, newer), true)}));
}

static void review(const char *form, const char *settings, const char *variables) {
    g_autofree char *sketch = g_strdup_printf("start > boss(form=f %s) > next > end", settings);
    begin_before_the_form(form, sketch, "boss", variables);
}

static void expect_stored(const char *name, const char *json) {
    expect_text(variable(name), json_print(story.arena, json_of(json)));
}

Test(writes, members_that_a_form_does_not_draw_cannot_be_changed_or_dropped) {
    review("{'type':'textfield','key':'order.note'}", "writes=order",
           "{'order':{'note':'a','id':7}}");
    expect_text(approve_with("boss", "{'order':{'note':'b'}}"), LOCKED);
    expect_text(approve_with("boss", "{'order':{'note':'b','id':8}}"), LOCKED);
    expect_text(approve_with("boss", "{'order':{'note':'b','id':7,'paid':true}}"), LOCKED);
    expect_text(approve_with("boss", "{'order':null}"), LOCKED);
    must(approve_with("boss", "{'order':{'id':7,'note':'b'}}"));
}

Test(writes, a_line_keeps_its_locked_part_or_goes_whole) {
    review(LINES, "writes=lines",
           "{'lines':[{'cost':1,'sku':'a','paid':5},{'cost':2,'sku':'b'},{'cost':3,'sku':'c'}]}");
    static const char *const REFUSED[] = {
        "{'lines':[{'cost':1},{'cost':2},{'cost':3}]}",
        "{'lines':[{'cost':1,'sku':'a','paid':6}]}",
        "{'lines':[{'cost':1,'sku':'a'}]}",
        "{'lines':[{'cost':1,'sku':null}]}",
        "{'lines':[{'cost':2,'sku':'b'},{'cost':2,'sku':'b'}]}",
        "{'lines':[{'cost':9,'paid':9,'$new':true}]}",
    };
    for (size_t row = 0; row < G_N_ELEMENTS(REFUSED); row++) {
        cr_expect_str_eq(approve_with("boss", REFUSED[row]), LOCKED, "%s", REFUSED[row]);
    }
    must(approve_with("boss", "{'lines':[{'cost':1.50,'sku':'a','paid':5},{'cost':3,'sku':'c'},"
                              "{'cost':9,'$new':true}]}"));
    expect_stored("lines", "[{'cost':1.50,'sku':'a','paid':5},{'cost':3,'sku':'c'},{'cost':9}]");
}

Test(writes, a_line_needs_no_mark_where_none_is_removed_and_a_list_may_be_emptied) {
    model_with(LINES, "", "start > a(form=f) > b(form=f) > c");
    must(story_start("{'lines':[{'cost':1,'sku':'a'}]}"));
    must(approve_with("a", "{'lines':[{'cost':2},{'cost':1,'sku':'a'}]}"));
    must(approve_with("b", "{'lines':[]}"));
    expect_stored("lines", "[]");
}

Test(writes, nested_and_fixed_lists_keep_their_locked_parts) {
    review(LIST("lines", "'components':[" LIST("parts", "'allowAddRemove':false,'components':[" COST
                                                        "]") "]"),
           "", "{'lines':[{'parts':[{'id':1},{'id':2}]},{'parts':[{'id':3}]},{'parts':[]}]}");
    expect_text(approve_with("boss", "{'lines':[{'parts':[{'id':1}]}]}"), LOCKED);
    expect_text(approve_with("boss", "{'lines':[{'parts':[{'cost':1}]}]}"), LOCKED);
    expect_text(approve_with("boss", "{'lines':[{'parts':[]},{'parts':[]}]}"), LOCKED);
    must(approve_with("boss", "{'lines':[{'parts':[{'id':3,'cost':1}]},{'parts':[]}]}"));
}

Test(writes, a_stored_value_that_is_left_alone_does_not_block) {
    review(LINES ",{'type':'checklist','key':'tags','values':[{'value':'a'}]}", "",
           "{'lines':[{'cost':1},{'cost':500},{'cost':'n/a'},7],'tags':['old']}");
    expect_text(approve_with("boss", "{'lines':[{'cost':500},{'cost':500}]}"), INVALID);
    expect_text(approve_with("boss", "{'tags':['old','older']}"), INVALID);
    must(approve_with("boss", "{'lines':[{'cost':500},{'cost':'n/a'},7],'tags':['old','a']}"));
}

Test(writes, a_required_column_counts_though_the_list_is_not_sent) {
    review(LIST("lines", "'components':[" AMOUNT "]"), "", "{'lines':[{'amount':1},{}]}");
    expect_text(approve("boss"), INVALID);
    expect_text(on_task("boss", (Command){.kind = COMMAND_APPROVE, .approve.is_batch = true}),
                INVALID);
}

Test(writes, a_start_may_bring_more_than_its_form_draws_but_not_another_steps_column) {
    model_with(LINES, LIST("lines", "'components':[{'type':'number','key':'paid'}]"),
               "start(form=f) > boss(form=g) > end");
    expect_text(story_start("{'lines':[{'cost':1,'paid':1}]}"), LOCKED);
    must(story_start("{'lines':[{'cost':1,'sku':'a'}]}"));
}

Test(writes, a_start_meets_the_rules_of_the_task_that_it_passes) {
    model_with(AMOUNT "," NOTE ",{'type':'number','key':'score'}", "",
               "start > apply(passFirstTime form=f writes=amount hidden=score) > boss > end");
    expect_text(story_start("{'amount':500}"), INVALID);
    expect_text(story_start("{}"), INVALID);
    expect_text(story_start("{'amount':5,'note':'x'}"), LOCKED);
    expect_text(story_start("{'amount':5,'score':9}"), LOCKED);
    must(story_start("{'amount':5}"));
    expect_open("boss");
}

Test(writes, a_start_with_a_form_of_its_own_meets_both_steps_rules) {
    model_with(AMOUNT "," NOTE, "",
               "start(form=f) > apply(passFirstTime form=f writes=amount) > boss > end");
    expect_text(story_start("{'amount':5,'note':'x'}"), LOCKED);
    must(story_start("{'amount':5}"));
}

Test(writes, a_first_task_further_on_refuses_a_wrong_value_and_waits_for_a_missing_one) {
    model_with(AMOUNT, "", "start > exclusive:way > apply(passFirstTime form=f) > boss > end");
    expect_text(story_start("{'amount':500}"), INVALID);
    must(story_start("{}"));
    expect_open("apply");
}

Test(writes, a_first_task_that_comes_after_the_start_waits_until_its_rules_are_met) {
    begin_before_the_form(AMOUNT, "start > a > apply(passFirstTime form=f) > boss > end", "a",
                          "{'amount':500}");
    must(approve("a"));
    expect_open("apply");
    expect_text(approve("apply"), INVALID);
    must(approve_with("apply", "{'amount':50}"));
}

static void begin_with_b(const char *settings, const char *variables) {
    g_autofree char *sketch = g_strdup_printf("start > a > b(form=f %s) > c > end", settings);
    begin_before_the_form(AMOUNT, sketch, "a", variables);
    add_person("alice", "mei");
    add_person("mei", NULL);
    must(approve("a"));
}

Test(writes, no_step_passes_by_itself_over_an_empty_required_field) {
    static const char *const ROWS[][2] = {
        {"assignee=a onRepeat=pass", "b:a"},
        {"assignee=alice onSelf=pass", "b:mei"},
        {"assignee='' onNobody=pass", "b:"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        begin_with_b(ROWS[row][0], "{}");
        expect_open(ROWS[row][1]);
        story_end();
        begin_with_b(ROWS[row][0], "{'amount':500}");
        expect_open("c");
        story_end();
    }
    begin_with_b("assignee=a onRepeat=pass writes=none", "{}");
    expect_open("c");
}

Test(writes, a_time_limit_only_reminds_while_a_required_field_is_empty) {
    begin_with_b("timeLimit=PT1H onTimeLimit=approve", "{}");
    must(fire("b"));
    expect_open("b");
    expect_text(events("TASK_REMINDED"), "TASK_REMINDED:b");
}

Test(writes, an_approval_is_not_carried_once_its_required_field_is_emptied) {
    model_with(
        AMOUNT, "",
        "start > apply > a(form=f recheck=other) > b(rejectTo=initiator resume=carry) > end");
    must(story_start("{'amount':5}"));
    must(approve("apply a"));
    must(reject_to("b", "apply"));
    must(approve_with("apply", "{'amount':null}"));
    expect_open("a#2");
}
