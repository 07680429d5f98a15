/* Who is asked: rules, stand-ins, automatic passes and time limits. */
#include "tests/engine/story/story.h"

TestSuite(approver, .fini = story_end);

/* alice reports to li, li to wang, wang to zhao. */
static void publish(const char *sketch) {
    static Department sales = {.id = "sales", .parent = "company", .head = "li"};
    static Department company = {.id = "company", .head = "zhao"};
    story_end();
    story_model(sketch);
    add_person("alice", "li")->department = "sales";
    add_person("li", "wang")->groups = words("board");
    add_person("wang", "zhao")->groups = words("board");
    add_person("zhao", NULL);
    sales.members = words("alice li");
    list_append(story.arena, &story.sandbox->departments, &sales);
    list_append(story.arena, &story.sandbox->departments, &company);
}

static Person *person(const char *id) {
    const Directory *directory = &story.sandbox->world.directory;
    return (Person *)directory->person(directory->context, id);
}

Test(approver, each_rule_finds_its_people) {
    const char *cases[][2] = {
        {"people approverValue=wang,zhao", "wang zhao"},
        {"group approverValue=board", "li wang"},
        {"initiator", "alice"},
        {"manager approverLevel=2", "wang"},
        {"manager approverLevel=4", ""},
        {"managerChain approverLevel=9", "li wang zhao"},
        {"departmentHead", "li"},
        {"departmentHead approverLevel=2", "zhao"},
        {"departmentMembers approverValue=sales onSelf=ask", "alice li"},
        {"field approverValue=owner", "zhao"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sketch = g_strdup_printf("start > a(approvers=%s) > end", cases[i][0]);
        publish(sketch);
        must(story_start("{'owner': 'zhao'}"));
        expect_text(joined(round_of("a", 1)->snapshot), cases[i][1]);
    }
}

Test(approver, initiator_chooses_only_where_the_model_says) {
    publish("start > a(approvers=initiatorChoice) > b > end");
    Command start = {.kind = COMMAND_START,
                     .actor.user = "alice",
                     .start.definition = list_first(story.sandbox->definitions),
                     .start.chosen_people = json_of("{'b': ['li']}")};
    expect_text(give(start), "choice_not_offered");
    start.start.chosen_people = json_of("{'a': ['nobody']}");
    expect_text(give(start), "person_unknown");
    start.start.chosen_people = json_of("{'a': ['wang']}");
    must(give(start));
    expect_open("a:wang");
}

Test(approver, nobody_found_follows_the_policy) {
    const char *cases[][3] = {{"pass", "b", "in-review"},
                              {"refuse", "", "refused"},
                              {"people fallback=zhao", "a:zhao", "in-review"},
                              {"admin", "a:", "in-review"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sketch = g_strdup_printf(
            "start > a(approvers=manager approverLevel=9 onNobody=%s) > b > end", cases[i][0]);
        publish(sketch);
        must(story_start(NULL));
        expect_open(cases[i][1]);
        expect_text(status(), cases[i][2]);
    }
}

Test(approver, own_request_passes_or_goes_to_the_manager) {
    publish("start > a(assignee=alice onSelf=pass) > b(assignee=alice onSelf=manager) > end");
    must(story_start(NULL));
    cr_assert_eq(round_of("a", 1)->decision, DECISION_SKIPPED);
    expect_open("b:li");
    must(reject("b"));
    expect_open("start#2");
}

Test(approver, own_request_is_kept_from_the_initiator_in_a_candidate_group) {
    publish("start > a(candidateGroups=board onSelf=manager) > end");
    person("alice")->groups = words("board");
    must(story_start(NULL));
    expect_text(joined(round_of("a", 1)->snapshot), "li wang");
    Actor initiator = {.user = "alice", .groups = words("board")};
    expect_text(on_task("a", (Command){.kind = COMMAND_APPROVE, .actor = initiator}),
                "self_approval");
    Actor member = {.user = "wang", .groups = words("board")};
    must(on_task("a", (Command){.kind = COMMAND_APPROVE, .actor = member}));
}

Test(approver, manager_who_signs_anyway_gets_no_second_vote) {
    publish("start > sign(each=signers onReject=group onSelf=manager) > end");
    must(story_start("{'signers': ['alice', 'li', 'zhao']}"));
    expect_open("sign:li sign:zhao");
    must(approve("sign:li sign:zhao"));
    expect_text(status(), "completed");
}

Test(approver, repeat_never_rests_on_an_approval_from_before_a_reject) {
    publish("start > apply > a(assignee=li) > b > c(assignee=li onRepeat=pass) > d > end");
    must(story_start(NULL));
    must(approve("apply a b"));
    expect_open("d");
    expect_text(task_of("c")->end_reason, "repeat");
    must(reject("d"));
    must(approve("b"));
    expect_open("c:li#2");
}

Test(approver, repeat_does_not_spin_round_a_loop) {
    publish(
        "start > exclusive:merge > a(assignee=li onRepeat=pass) > b(assignee=li onRepeat=pass) > merge");
    must(story_start(NULL));
    must(approve("a"));
    expect_open("a:li#2");
}

Test(approver, substitute_stands_in_between_the_dates) {
    publish("start > a(assignee=li) > b(assignee=li) > end");
    person("li")->substitute = "zhao";
    person("li")->away_until_ms = story.sandbox->world.now_ms + HOUR_MS;
    must(story_start(NULL));
    expect_open("a:zhao");
    story.sandbox->world.now_ms += HOUR_MS;
    must(approve("a"));
    expect_open("b:li");
}

Test(approver, snapshot_that_names_a_leaver_goes_to_their_manager) {
    publish("start > apply > a(assignee=li) > b > end");
    must(story_start(NULL));
    must(approve("apply a"));
    person("li")->has_left = true;
    must(reject("b"));
    expect_open("a:wang#2");
    cr_assert(json_equals(round_of("a", 2)->replacements,
                          json_of("[{'user': 'li', 'by': 'wang', 'why': 'left'}]")));
}

Test(approver, time_limit_acts_as_set) {
    const char *cases[][2] = {
        {"remind", "a:li"}, {"escalate", "a:wang"}, {"approve", "b"}, {"reject", "apply#2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sketch = g_strdup_printf(
            "start > apply > a(assignee=li timeLimit=PT1H onTimeLimit=%s) > b > end", cases[i][0]);
        publish(sketch);
        must(story_start(NULL));
        must(approve("apply"));
        must(fire("a"));
        expect_open(cases[i][1]);
        expect_text(events("TASK_REMINDED"), i == 0 ? "TASK_REMINDED:a" : "");
    }
}

Test(approver, time_limit_never_escalates_to_the_initiator) {
    publish("start > a(assignee=clerk timeLimit=PT1H onTimeLimit=escalate) > end");
    add_person("clerk", "alice");
    must(story_start(NULL));
    must(fire("a"));
    expect_open("a:li");
}

Test(approver, time_limit_is_set_anew_in_each_round) {
    publish("start > apply > a(timeLimit=PT1H) > b > end");
    must(story_start(NULL));
    must(approve("apply"));
    must(fire("a"));
    must(approve("a"));
    must(reject("b"));
    cr_assert_eq(wait_of("a")->due_at_ms, story.sandbox->world.now_ms + HOUR_MS);
}

static const Json *predicted_route(const char *variables) {
    Error error = {.arena = story.arena};
    Command start = {.kind = COMMAND_START,
                     .actor.user = "alice",
                     .start.definition = list_first(story.sandbox->definitions),
                     .variables = json_of(variables)};
    return view_route(story.arena, &story.sandbox->world, instance_new(story.arena, "x"), &start,
                      NULL, LANGUAGE_ENGLISH, &error);
}

Test(approver, predicted_route_says_for_whom_a_stand_in_acts) {
    publish("start > sign(each=signers onReject=group) > end");
    person("li")->substitute = "zhao";
    const Json *step =
        json_first(json_get(predicted_route("{'signers': ['li', 'wang']}"), "items"));
    expect_text(joined(json_strings(story.arena, json_get(step, "people"))), "zhao wang");
    cr_assert(json_equals(json_get(step, "replacements"),
                          json_of("[{'user': 'li', 'by': 'zhao', 'why': 'away'}]")));
}

Test(approver, route_is_predicted_through_a_hundred_paths_and_past_their_join) {
    publish("start > sub:lines(times=100) { start:in > buyer > clerk > end:out } > boss > end");
    const Json *route = predicted_route("{}");
    int counts[2] = {0};
    const char *last = NULL;
    JSON_EACH (item, json_get(route, "items")) {
        last = json_get_string(item, "activityId");
        counts[0] += string_equals(last, "buyer");
        counts[1] += string_equals(last, "clerk");
    }
    cr_assert(counts[0] == 100 && counts[1] == 100 && json_get_bool(route, "complete"));
    expect_text(last, "boss");
}

Test(approver, route_of_a_hundred_paths_ends_where_one_of_them_terminates_it) {
    publish(
        "start > parallel:fork > sub:lines(times=100) { start:in > buyer > end:out } > boss > end;"
        " fork > veto > end:stop(terminate)");
    const Json *route = predicted_route("{}");
    JSON_EACH (item, json_get(route, "items")) {
        cr_assert_str_neq(json_get_string(item, "activityId"), "boss");
    }
    cr_assert(json_get_bool(route, "complete"));
}

Test(approver, route_is_predicted_as_far_as_the_form_allows) {
    publish("start > a(approvers=manager) > exclusive:size; size -[default]> end\n"
            "size -[${amount > 9}]> b(approvers=manager approverLevel=2) > end");
    const char *cases[][2] = {
        {"{}", "li?"}, {"{'amount': 1}", "li."}, {"{'amount': 10}", "li wang."}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Json *route = predicted_route(cases[i][0]);
        List people = {0};
        JSON_EACH (item, json_get(route, "items")) {
            list_append_all(story.arena, &people,
                            json_strings(story.arena, json_get(item, "people")));
        }
        expect_text(arena_printf(story.arena, "%s%s", joined(people),
                                 json_get_bool(route, "complete") ? "." : "?"),
                    cases[i][1]);
    }
}

Test(approver, nobody_stands_in_on_their_own_request) {
    publish("start > apply > a(assignee=li onSelf=pass) > b(assignee=li) > end");
    person("li")->substitute = "alice";
    must(story_start(NULL));
    must(approve("apply"));
    expect_open("a:li");
    person("li")->has_left = true;
    must(approve("a"));
    expect_open("b:wang");
}

Test(approver, later_signer_who_has_gone_meanwhile_gets_a_stand_in) {
    publish("start > apply > a(each=signers sequential onReject=group) > boss > end");
    must(story_start("{'signers': ['zhao', 'li']}"));
    must(approve("apply"));
    person("li")->has_left = true;
    must(approve("a:zhao"));
    expect_open("a:wang");
    cr_assert(json_equals(round_of("a", 1)->replacements,
                          json_of("[{'user': 'li', 'by': 'wang', 'why': 'left'}]")));
    must(approve("a:wang"));
    must(reject("boss"));
    expect_text(joined(round_of("a", 2)->snapshot), "zhao wang");
}
