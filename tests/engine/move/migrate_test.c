/* Moving a running request to a newer version. */
#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

TestSuite(migrate, .fini = story_end);

static const char *migrate(const char *sketch, const char *mapping) {
    const Definition *newer =
        sandbox_publish(story.sandbox, sketch_to_process(story.arena, sketch), true);
    return as_admin(
        (Command){.kind = COMMAND_MIGRATE, .definition = newer, .mapping = json_of(mapping)});
}

Test(migrate, keeps_the_task_and_is_a_barrier) {
    story_begin("start > apply > a > end", NULL);
    must(approve("apply"));
    Number task = task_of("a")->number;
    must(migrate("start > apply > a > b(rejectTo=any) > end", NULL));
    cr_assert_eq(task_of("a")->number, task);
    expect_text(targets("a"), "(moved)");
    must(approve("a"));
    expect_text(targets("b"), "a");
}

Test(migrate, needs_a_mapping_for_a_step_that_has_gone) {
    story_begin("start > a > end", NULL);
    const char *renamed = "start > first > b > end";
    expect_text(migrate(renamed, NULL), "migration_strands_token");
    expect_text(migrate(renamed, "{'a': 'nowhere'}"), "mapping_invalid");
    expect_text(migrate(renamed, "{'a': 'end'}"), "migration_strands_token");
    must(migrate(renamed, "{'a': 'first'}"));
    must(approve("first"));
    must(reject("b"));
    expect_open("first:a#2");
}

Test(migrate, refuses_to_starve_a_new_join) {
    story_begin("start > parallel:fork > a, b; a, b > parallel:join > end", NULL);
    must(approve("a"));
    expect_text(migrate("start > parallel:fork > a, b, c; a, b, c > parallel:join > end", NULL),
                "move_unsafe");
    must(migrate("start > parallel:fork > a, b; a, b > parallel:join > c > end", NULL));
    must(approve("b"));
    expect_open("c");
}

Test(migrate, running_event_sub_process_keeps_its_subscriptions_and_timers) {
#define HANDLER                                                                                    \
    "eventSub:notes { start:noted(message=note interrupting=false) > read > end:done\n"            \
    "boundary:slow(on=read timer=PT1H) > done }"
    story_begin("start > a > end; boundary:old(on=a timer=PT2H) > end\n" HANDLER, NULL);
    must(fire("noted"));
    const Wait timer = *wait_of("slow");
    Number subscription = wait_of("noted")->number;
    story.sandbox->world.now_ms += HOUR_MS / 2;
    must(migrate("start > a > b > end; boundary:added(on=a signal=stop) > end\n" HANDLER, NULL));
    expect_text(waits(), "added noted slow");
    cr_assert_eq(wait_of("slow")->due_at_ms, timer.due_at_ms);
    cr_assert_eq(wait_of("noted")->number, subscription);
}

Test(migrate, goes_only_forward) {
    story_begin("start > a > end", NULL);
    expect_text(as_admin((Command){.kind = COMMAND_MIGRATE,
                                   .definition = list_first(story.sandbox->definitions)}),
                "migration_not_newer");
}
