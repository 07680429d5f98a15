#include <criterion/criterion.h>

#include "engine/expression/pattern.h"

static Arena *arena;

static void set_up(void) {
    arena = arena_new();
}

static void tear_down(void) {
    arena_free(arena);
}

TestSuite(pattern, .init = set_up, .fini = tear_down);

/* Each row is what `new RegExp(source).test(text)` gives. */
static const struct {
    const char *source;
    const char *text;
    bool is_found;
} ROWS[] = {
    {"^[\\w-.]+@", "li.lei-1@x", true},
    {"^[\\w-.]+@", "李@x", false},
    {"^[.-\\d]$", "-", true},
    {"^\\d{6}$", "100080", true},
    {"^\\d{6}$", "１０００８０", false},
    {"^\\d{6}$", "100080\n", false},
    {"^\\s$", "\u3000", true},
    {"^[\\S]$", "\u00a0", false},
    {"^[^\\S]$", "\ufeff", true},
    {"^.$", "\r", false},
    {"^.$", "😀", false},
    {"^.{2}$", "😀", true},
    {"^[\\ud800-\\udbff]", "😀", true},
    {"^[\\u4e00-\\u9fa5]+$", "李雷", true},
    {"^[一-龥]\\b", "李a", true},
    {"^(.|\\n){0,3000}$", "a\nb", true},
    {"^[^]$", "\n", true},
    {"a[]", "a]", false},
    {"^[[:digit:]]$", "d]", true},
    {"^\\A\\z\\p{L}\\h\\/$", "Azp{L}h/", true},
    {"^\\v$", "\n", false},
    {"^\\x4\\u12\\101\\8\\cJ$", "x4u12A8\n", true},
    {"^a{,2}$", "a{,2}", true},
    {"^(a)?\\1b$", "b", true},
    {"^(?<d>\\d)\\k<d>(?<!2)$", "11", true},
    {"^(?=.*\\d)(?!a).+$", "b1", true},
};

Test(pattern, means_what_it_means_in_javascript) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const Pattern *pattern = pattern_compile(arena, ROWS[i].source);
        cr_assert_not_null(pattern, "%s", ROWS[i].source);
        cr_expect_eq(pattern_test(pattern, ROWS[i].text, NULL),
                     ROWS[i].is_found ? PATTERN_FOUND : PATTERN_ABSENT, "%s", ROWS[i].source);
    }
    for (const char *const *source =
             PARAMS("(", "[a", "a\\", "[b-a]", "*", "a{2,1}", "((a|b){999}){999}");
         *source; source++) {
        cr_expect_null(pattern_compile(arena, *source), "%s", *source);
    }
}

static PatternOutcome test_on_letters(const char *source, size_t count) {
    g_autofree char *text = g_strnfill(count, 'a');
    text[count - 1] = '@';
    return pattern_test(pattern_compile(arena, source), text, NULL);
}

Test(pattern, a_match_has_a_budget) {
    cr_expect_eq(test_on_letters("\\S+@\\S+\\.\\S+", 200), PATTERN_ABSENT);
    cr_expect_eq(test_on_letters("^[a-z]+@$", 1000 * 1000), PATTERN_FOUND);
    cr_expect_eq(test_on_letters("^(a+)+$", 50), PATTERN_TOO_COSTLY);
    /* PCRE2's own limit sees no work in these. */
    cr_expect_eq(test_on_letters("\\w+\\s", 200 * 1000), PATTERN_TOO_COSTLY);
    cr_expect_eq(test_on_letters("\\w{60000}\\s", 200 * 1000), PATTERN_TOO_COSTLY);
}

Test(pattern, matches_can_share_a_budget) {
    Budget budget = {.steps = BUDGET_STEPS_MAX};
    cr_expect_eq(pattern_test(pattern_compile(arena, "a"), "a", &budget), PATTERN_TOO_COSTLY);
}

Test(pattern, length_is_measured_as_on_the_page) {
    cr_expect_eq(javascript_trimmed_length("\u3000 a 李😀 \n"), 5);
    cr_expect_eq(javascript_trimmed_length("  "), 0);
}
