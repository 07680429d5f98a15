/* Files that other people saved, as they are. */
#include "tests/validator/checking.h"

TestSuite(corpus, .init = begin, .fini = end);

static const Validation *import_approval(const char *name) {
    corpus_files("approvals");
    return check_source(read_source(TEXT(CORPUS_FOLDER "/approvals/%s.bpmn", name)),
                        PROFILE_IMPORT);
}

Test(corpus, the_purchase_has_no_route_for_10000) {
    const Finding *gap =
        finding_of(import_approval("shenzhanwang-Spring-activiti-purchase"), "condition-gap");
    cr_assert(gap);
    cr_expect_eq(gap->severity, SEVERITY_WARNING);
    expect_contains(gap->message.english, "money = 10000");
    expect_contains(gap->message.english, "(before “总经理审批”)");
    expect_contains(gap->message.chinese, "money = 10000");
}

Test(corpus, votes_that_a_listener_counts_are_refused_with_a_way_out) {
    const Validation *validation =
        import_approval("henryyan-activiti-in-action-codes-leave-countersign");
    cr_assert_not(validation->is_valid);
    const Finding *error = list_first(validation->findings);
    expect_contains(error->message.english, "“approvedCounter”, which only a listener set");
    expect_contains(error->hint.english, "bf:onReject=\"vote\"");
}

Test(corpus, an_accidental_fork_and_a_dead_default_are_found) {
    const Validation *validation =
        import_approval("2929004360-RuoYi-Vue-flowable-hazard-conditional");
    expect_text(finding_of(validation, "implicit-fork")->element_name, "审批4");
    expect_text(finding_of(validation, "default-flow-dead")->element_name, "审批2");
}

Test(corpus, an_end_that_means_no_is_questioned) {
    const Validation *validation =
        import_approval("alfred224-82-ruoyi-flowable-budget-demo-budget");
    expect_text(finding_of(validation, "import-outcome")->element_id, "endEventRejected");
}

Test(corpus, every_miwg_file_gets_a_verdict_in_both_profiles) {
    List paths = corpus_files("miwg/*");
    cr_assert_eq(paths.count, 71);
    LIST_EACH (const char, path, paths) {
        for (Profile profile = PROFILE_STRICT; profile <= PROFILE_IMPORT; profile++) {
            const Validation *validation = check_source(read_source(path), profile);
            cr_expect_gt(validation->verdicts.count, 0, "%s", path);
            LIST_EACH (const ProcessVerdict, verdict, validation->verdicts) {
                cr_expect_neq(verdict->verdict, VERDICT_UNDECIDED, "%s", path);
            }
        }
    }
}

Test(corpus, fixing_leaves_nothing_to_fix_and_only_inserts_settings) {
    g_autoptr(GRegex) inserted =
        g_regex_new(" (xmlns:bf|bf:\\w+)=\"[^\"]*\"", G_REGEX_RAW, 0, NULL);
    List paths = corpus_files("approvals");
    list_append_all(arena, &paths, corpus_files("miwg/*"));
    size_t fix_count = 0;
    LIST_EACH (const char, path, paths) {
        Source source = read_source(path);
        List applied = {0};
        Source fixed =
            validator_fix(arena, source, check_source(source, PROFILE_IMPORT)->findings, &applied);
        if (applied.count == 0) {
            continue;
        }
        fix_count += applied.count;
        g_autofree char *rest = g_regex_replace_literal(inserted, fixed.bytes, -1, 0, "", 0, NULL);
        cr_expect(string_equals(rest, source.bytes), "%s", path);
        LIST_EACH (const Finding, finding, check_source(fixed, PROFILE_IMPORT)->findings) {
            cr_expect_null(finding->fix, "%s: %s", path, finding->code);
        }
    }
    cr_expect_gt(fix_count, 20);
}
