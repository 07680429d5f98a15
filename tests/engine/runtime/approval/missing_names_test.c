/* No step decides by itself because a name that it relies on is gone. */
#include "tests/engine/story/story.h"

TestSuite(missing_names, .fini = story_end);

static void begin(const char *settings) {
    story_end();
    g_autofree char *sketch = g_strdup_printf("start > a(%s) > b > end", settings);
    story_model(sketch);
    add_person("alice", NULL)->groups = words("own");
    add_person("li", NULL)->groups = words("board");
    add_person("gone", NULL)->has_left = true;
    story.sandbox->empty_groups = words("empty");
    must(story_start(NULL));
}

Test(missing_names, only_a_group_that_is_there_and_empty_lets_a_step_pass) {
    const char *cases[][2] = {
        {"approvers=group approverValue=empty onNobody=pass", "b"},
        {"candidateGroups=empty onNobody=pass", "b"},
        {"approvers=group approverValue=own onSelf=pass", "b"},
        {"approvers=group approverValue=empty,deleted onNobody=pass", "a:"},
        {"approvers=group approverValue=deleted onNobody=refuse", "a:"},
        {"approvers=group approverValue=deleted onNobody=pass sequential", "a:"},
        {"approvers=group approverValue=own,deleted onSelf=pass", "a:"},
        {"candidateGroups=deleted onNobody=pass", "a:"},
        {"approvers=departmentHead approverValue=deleted onNobody=pass", "a:"},
        {"approvers=departmentMembers approverValue=deleted onNobody=pass", "a:"},
        {"approvers=departmentHeadChain approverValue=deleted onNobody=pass", "a:"},
        {"assignee=gone onNobody=pass", "a:"},
        {"candidateUsers=gone onNobody=refuse", "a:"},
        {"approvers=group approverValue=deleted onNobody=people fallback=li", "a:li"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        begin(cases[i][0]);
        cr_expect_str_eq(open_tasks(), cases[i][1], "%s gave “%s”", cases[i][0], open_tasks());
    }
}

Test(missing_names, a_countersign_waits_for_the_seat_of_a_deleted_group) {
    begin("approvers=group approverValue=board,deleted sequential");
    must(approve("a:li"));
    expect_open("a:");
}

Test(missing_names, a_time_limit_approves_only_what_somebody_could_have_decided) {
    const char *cases[][2] = {{"candidateGroups=board", "b"},
                              {"candidateGroups=deleted", "a:"},
                              {"approvers=group approverValue=deleted", "a:"},
                              {"assignee=gone", "a:"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *settings =
            g_strdup_printf("%s timeLimit=PT1H onTimeLimit=approve", cases[i][0]);
        begin(settings);
        must(fire("a"));
        expect_open(cases[i][1]);
    }
}
