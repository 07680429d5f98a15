/* What an error still says to somebody from whom data is hidden. */
#include "engine/sight/quoting.h"
#include "tests/engine/story/story.h"

static const ErrorType NEVER_DECLARED = {"never_declared",
                                         ERROR_REFUSED,
                                         {"“{variable}” is {reason}.", "“{variable}”是 {reason}。"},
                                         {"Stay below {limit}.", "请勿超过 {limit}。"}};

static const ErrorType ABOUT_TASK = {
    "about_task", ERROR_REFUSED, {"“{task}”", "“{task}”"}, {"", ""}};

TestSuite(quoting, .fini = story_end);

Test(quoting, a_new_error_quotes_nothing_by_default) {
    story_model("start > a > end");
    Arena *arena = story.arena;
    Error error = {.arena = arena};
    error_raise(&error, &NEVER_DECLARED,
                PARAMS("variable", "salary", "reason", "7001", "limit", "7002", "unused", "7003"));
    error_add_context(&error, (Text){"{step}, row {row}: ", "{step}，{row}："},
                      PARAMS("step", "Pay", "row", "7004"));
    error_withhold_data(&error, NULL);
    cr_assert_str_eq(error.message.english, "At “Pay”: “salary” is (hidden).");
    cr_assert_str_eq(error.hint.chinese, "请勿超过 （已隐藏）。");
    for (Language language = LANGUAGE_ENGLISH; language <= LANGUAGE_CHINESE; language++) {
        cr_assert_null(strstr(json_print(arena, error_to_json(arena, &error, language)), "700"));
    }
}

static const char *quoted_task(const char *name) {
    Error error = {.arena = story.arena};
    const Instance *instance = sandbox_load(story.sandbox, &error);
    error_raise(&error, &ABOUT_TASK, PARAMS("task", name));
    error_withhold_data(&error, instance);
    return error.message.english;
}

Test(quoting, a_task_is_named_only_as_its_model_names_it) {
    story_model("start > a(name=Check) > end");
    must(story_start("{}"));
    expect_text(quoted_task("Check"), "“Check”");
    expect_text(quoted_task("Pay 7001"), "“(hidden)”");
}
