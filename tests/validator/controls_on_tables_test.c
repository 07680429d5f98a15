/* The proof of controls, where a decision table or a list has a say in the data. */
#include "tests/support/table_sketch.h"
#include "tests/validator/checking.h"

TestSuite(controls_on_tables, .init = begin, .fini = end);

#define AMOUNT                                                                                     \
    "{\"type\": \"number\", \"key\": \"amount\", \"label\": \"Amount\", \"validate\": {\"required\": true}}"
#define FORM "<bf:form id='f'>{\"components\": [" AMOUNT "]}</bf:form>"
#define BIG "<bf:control id='c' when='=amount > 5000' approvedBy='cfo'/>"
#define RISKY "<bf:control id='c' when='=risk = \"high\"' approvedBy='cfo' covers='risk amount'/>"
#define RISK "amount => risk; <= 5000 => \"low\"; > 5000 => \"high\""
#define RATE "businessRuleTask:rate(decision=t)"
#define CFO "cfo(form=f writes=none)"
#define BY_RISK "exclusive:x -[when=`=risk = \"high\"`]> " CFO " > clerk; x -[default]> "

static const Validation *check_with(const char *extension, const char *table, const char *steps) {
    const char *decisions = table ? table_to_extension(arena, "t", "", table) : "";
    return check_sketch(TEXT("process p(extension=`%s%s`)\n%s", extension, decisions, steps),
                        PROFILE_STRICT);
}

static const char *verdict_of(const Validation *validation) {
    return list_first(((const ProcessVerdict *)list_first(validation->verdicts))->controls);
}

Test(controls_on_tables, a_rule_task_writes_its_outputs_and_no_more) {
    const char *raise = "amount => amount; <= 5000 => 6000; > 5000 => 9000";
    const char *const rows[][3] = {
        {RISK, CFO " > " RATE, "holds"},
        {raise, RATE " > " CFO, "holds"},
        {raise, CFO " > " RATE, "violated"},
        {raise, CFO " > businessRuleTask:rate(decision=t result=offer resultAs=entry)", "holds"},
        {"amount => offer; <= 5000 => 6000; > 5000 => 9000",
         CFO " > businessRuleTask:rate(decision=t result=amount resultAs=entry)", "violated"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Validation *validation =
            check_with(FORM BIG, rows[i][0], TEXT("start(form=f) > %s > end", rows[i][1]));
        cr_expect_str_eq(verdict_of(validation), rows[i][2], "%s is %s: %s", rows[i][1],
                         verdict_of(validation), text_of(validation, LANGUAGE_ENGLISH));
    }
}

Test(controls_on_tables, a_control_may_rest_on_what_a_table_gives) {
    const char *head = "start(form=f) > " RATE " > " BY_RISK;
    expect_text(verdict_of(check_with(FORM RISKY, RISK, TEXT("%sclerk(writes=none) > end", head))),
                "holds");
    cr_expect_str_neq(verdict_of(check_with(FORM RISKY, RISK, TEXT("%sclerk(form=f) > end", head))),
                      "holds");
}

Test(controls_on_tables, a_route_by_a_table_with_another_limit_is_found) {
    const Validation *validation =
        check_with(FORM BIG, "amount => risk; <= 9000 => \"low\"; > 9000 => \"high\"",
                   "start(form=f) > " RATE " > " BY_RISK "clerk(writes=none) > end");
    expect_text(verdict_of(validation), "violated");
}

Test(controls_on_tables, a_field_that_chose_the_approvers_through_a_table_must_not_change_unseen) {
    const char *head = "start(form=f) > " RATE " > " BY_RISK;
    expect_text(faults_of(check_with(FORM, RISK, TEXT("%sclerk(form=f) > end", head))),
                "changed-after-approval:clerk");
    expect_text(faults_of(check_with(FORM, RISK, TEXT("%sclerk(writes=none) > end", head))), "");
}

Test(controls_on_tables, a_step_whose_table_names_nobody_may_pass) {
    const char *table = "amount => who; <= 9000 => null; > 9000 => \"li\"";
    const char *head = "start(form=f) > cfo(form=f writes=none assignee='' decision=t";
    expect_text(verdict_of(check_with(FORM BIG, table, TEXT("%s onNobody=pass) > end", head))),
                "violated");
    expect_text(verdict_of(check_with(FORM BIG, table, TEXT("%s onNobody=admin) > end", head))),
                "holds");
}

#define PRICED                                                                                     \
    "<bf:form id='f'>{\"components\": [{\"type\": \"textfield\", \"key\": \"item\"},"              \
    "{\"type\": \"expression\", \"key\": \"price\","                                               \
    " \"expression\": \"=lookup(\\\"items\\\", item).price\"}]}</bf:form>"                         \
    "<bf:control id='c' approvedBy='cfo' covers='price'/>"

Test(controls_on_tables, a_value_from_a_list_changes_with_its_key_and_with_each_submission) {
    const struct {
        const char *steps;
        bool holds;
    } rows[] = {
        {CFO " > clerk(form=f writes=none rejectTo=initiator)", true},
        {CFO " > clerk(form=f)", false},
        {CFO " > clerk(form=f writes=none rejectTo=initiator resume=carry)", true},
        {"cfo(form=f writes=none recheck=item) > clerk(form=f writes=none rejectTo=initiator resume=carry)",
         false},
        {CFO " > apply(form=f writes=none)", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *verdict =
            verdict_of(check_with(PRICED, NULL, TEXT("start(form=f) > %s > end", rows[i].steps)));
        cr_expect_eq(string_equals(verdict, "holds"), rows[i].holds, "%s is %s", rows[i].steps,
                     verdict);
    }
}

Test(controls_on_tables, a_condition_that_reads_a_list_may_go_either_way) {
    const char *extension =
        "<bf:form id='f'>{\"components\": [{\"type\": \"textfield\", \"key\": \"item\"}]}</bf:form>"
        "<bf:control id='c' when='=lookup(\"items\", item).price > 5' approvedBy='cfo'/>";
    expect_text(verdict_of(check_with(extension, NULL, "start(form=f) > " CFO " > end")), "holds");
    cr_expect_str_neq(
        verdict_of(check_with(extension, NULL, "start(form=f) > " CFO " > clerk(form=f) > end")),
        "holds");
    cr_expect_str_neq(
        verdict_of(check_with(extension, NULL,
                              "start(form=f) > exclusive:x -[when=`=item = \"a\"`]> " CFO
                              " > end; x -[default]> end")),
        "holds");
}
