/* Going forward: gateways, forks, loops and ends. */
#include "tests/engine/story/story.h"

TestSuite(flow, .fini = story_end);

Test(flow, runs_tasks_in_order_and_ends) {
    story_begin("start > apply > boss > end", NULL);
    must(approve("apply"));
    expect_open("boss");
    must(approve("boss"));
    expect_text(status(), "completed");
    expect_text(approve("boss"), "task_closed");
}

Test(flow, exclusive_gateway_takes_the_first_fit_or_its_default) {
    const char *model =
        "start > exclusive:size; size -[default]> small > end; "
        "size -[${amount > 100}]> large > end; size -[${amount > 10}]> medium > end";
    const char *cases[][2] = {
        {"{'amount': 500}", "large"}, {"{'amount': 50}", "medium"}, {"{'amount': 5}", "small"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        story_end();
        story_begin(model, cases[i][0]);
        expect_open(cases[i][1]);
    }
}

Test(flow, a_condition_that_begins_with_an_equals_sign_is_feel) {
    const char *model = "start > exclusive:size; size -[default]> large > end; "
                        "size -[when=`=sum(lines.amount) <= 0.3`]> small > end";
    const char *cases[][2] = {{"{'lines': [{'amount': 0.1}, {'amount': 0.2}]}", "small"},
                              {"{'lines': [{'amount': 1}]}", "large"},
                              {"{'lines': null}", "large"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        story_end();
        story_begin(model, cases[i][0]);
        expect_open(cases[i][1]);
    }
    story_end();
    story_model(model);
    expect_text(story_start("{'lines': [{'amount': 'many'}]}"), "expression_failed");
}

Test(flow, a_step_whose_conditions_exclude_each_other_takes_one_flow_whatever_the_data) {
    const char *model = "start > apply; apply -[${kind == 'a'}]> a; apply -[${kind == 'b'}]> b;"
                        "a, b > end";
    /* Beside a boolean, both texts count as false. */
    const char *cases[][2] = {{"{'kind': 'b'}", "b"}, {"{'kind': false}", "a"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        story_end();
        story_begin(model, cases[i][0]);
        must(approve("apply"));
        expect_open(cases[i][1]);
    }
}

Test(flow, data_with_no_way_on_changes_nothing) {
    story_begin(
        "start > apply > exclusive:size; size -[${amount > 1}]> end; size -[${amount < 1}]> end",
        NULL);
    expect_text(approve("apply"), "expression_failed");
    expect_text(approve_with("apply", "{'amount': 1}"), "no_flow");
    expect_open("apply");
    expect_text(variable("amount"), "null");
}

Test(flow, join_needs_one_token_on_each_flow) {
    story_begin(
        "start > parallel:fork > a, b; a > exclusive:merge > parallel:join; b > join > c > end\n"
        "boundary:again(on=a message=again interrupting=false) > merge",
        NULL);
    must(fire("again"));
    must(approve("a"));
    expect_open("b");
    expect_text(at_joins(), "merge_join merge_join");
}

Test(flow, inclusive_join_waits_only_for_branches_that_can_come) {
    story_begin(
        "start > inclusive:fork; fork -[${true}]> a; fork -[${true}]> b; fork -[${false}]> c\n"
        "a, b, c > inclusive:join > d > end",
        NULL);
    must(approve("a"));
    expect_open("b");
    must(approve("b"));
    expect_open("d");
}

Test(flow, terminate_end_cancels_the_other_branches) {
    story_begin("start > parallel:fork > a, b; a > end:stop(terminate outcome=refused); b > end",
                NULL);
    must(approve("a"));
    expect_text(status(), "refused");
    expect_text(task_of("b")->end_reason, "terminate");
}

Test(flow, loop_without_a_wait_is_refused) {
    story_model(
        "start > exclusive:merge > exclusive:again; again -[${true}]> merge; again -[default]> end");
    expect_text(story_start(NULL), "too_many_steps");
}

Test(flow, never_leaves_a_request_with_nothing_to_wait_for) {
    story_begin("start > exclusive:choice; choice -[${true}]> a; choice -[default]> b\n"
                "a, b > parallel:join > end",
                NULL);
    expect_text(approve("a"), "instance_stuck");
    expect_open("a");
}

Test(flow, large_value_is_kept_outside_the_document) {
    story_begin("start > apply > end", NULL);
    g_autofree char *text = g_strnfill(5000, 'x');
    must(set_variables(arena_printf(story.arena, "{'note': '%s'}", text)));
    cr_assert_lt(strlen(story.sandbox->document), 2000);
    cr_assert_eq(strlen(variable("note")), 5002);
}

Test(flow, document_does_not_grow_with_the_trail) {
    story_begin("start > exclusive:merge > a > merge", NULL);
    must(approve("a a"));
    size_t early_size = strlen(story.sandbox->document);
    for (int pass = 0; pass < 60; pass++) {
        must(approve("a"));
    }
    expect_open("a#63");
    cr_assert_lt(strlen(story.sandbox->document), early_size + 30);
}

Test(flow, suspended_request_takes_no_command) {
    story_begin("start > apply > end", NULL);
    must(as_admin((Command){.kind = COMMAND_SUSPEND}));
    expect_text(approve("apply"), "instance_suspended");
    must(as_admin((Command){.kind = COMMAND_RESUME}));
    must(approve("apply"));
}

Test(flow, people_cannot_set_counters_or_the_initiator) {
    story_begin("start > apply > boss(writes=note) > end", NULL);
    expect_text(approve_with("apply", "{'initiator': 'bob'}"), "variable_not_writable");
    expect_text(approve_with("apply", "{'nrOfApproved': 9}"), "variable_not_writable");
    must(approve("apply"));
    expect_text(approve_with("boss", "{'amount': 1}"), "variable_not_writable");
    must(approve_with("boss", "{'note': 'fine'}"));
}

Test(flow, only_a_suspended_request_is_resumed) {
    story_begin("start > apply > end", NULL);
    expect_text(as_admin((Command){.kind = COMMAND_RESUME}), "instance_not_suspended");
    expect_open("apply");
}

Test(flow, request_holds_2000_variables_and_no_more) {
    story_begin("start > apply > end", NULL);
    Json *variables = json_new_object(story.arena);
    for (size_t i = story.sandbox->instance->root->variables.count; i < 2000; i++) {
        json_put_integer(story.arena, variables, arena_printf(story.arena, "v%zu", i), 1);
    }
    must(as_admin((Command){.kind = COMMAND_SET_VARIABLES, .variables = variables}));
    expect_text(set_variables("{'v9': 2, 'more': 1}"), "too_many_variables");
    expect_text(variable("v9"), "1");
    must(set_variables("{'v9': 2}"));
}

Test(flow, large_value_that_the_store_has_lost_is_never_taken_for_empty) {
    story_begin("start > apply > exclusive:x; x -[${empty note}]> a; x -[default]> b", NULL);
    must(set_variables(arena_printf(story.arena, "{'note': '%05000d'}", 0)));
    g_hash_table_remove_all(story.sandbox->large_values);
    expect_text(approve("apply"), "value_missing");
    expect_open("apply");
}

Test(flow, closed_round_that_the_store_has_lost_stops_a_reject) {
    story_begin("start > apply > boss > end", NULL);
    must(approve("apply"));
    g_tree_remove_all(story.sandbox->rounds);
    expect_text(reject("boss"), "round_missing");
    expect_open("boss");
}
