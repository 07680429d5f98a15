#include "tests/validator/checking.h"

TestSuite(controls, .init = begin, .fini = end);

#define FORM                                                                                                  \
    "<bf:form id='f'>{\"components\": ["                                                                      \
    "{\"type\": \"number\", \"key\": \"amount\", \"label\": \"Amount\", \"validate\": {\"required\": true}}," \
    "{\"type\": \"textfield\", \"key\": \"payee\", \"label\": \"Payee\", \"validate\": {\"required\": true}}]}</bf:form>"
#define BIG                                                                                        \
    "<bf:control id='big' name='Large payments' when='=amount > 50000' approvedBy='cfo' covers='amount payee' before='pay'/>"
#define LOCKED "form=f readonly=amount,payee"

static const Validation *check_with(const char *extension, const char *steps) {
    return check_sketch(TEXT("process p(extension=`%s`)\n%s", extension, steps), PROFILE_STRICT);
}

static const Validation *check_payment(const char *cfo, const char *clerk) {
    return check_with(FORM BIG, TEXT("start(form=f) > manager(" LOCKED
                                     ") > exclusive:size -[when=`=amount > 50000`]> cfo(" LOCKED
                                     " %s) > clerk;"
                                     "size -[default]> clerk(%s) > service:pay(topic=pay) > end",
                                     cfo, clerk));
}

static const char *verdict_of(const Validation *validation) {
    return list_first(((const ProcessVerdict *)list_first(validation->verdicts))->controls);
}

static const char *story_of(const Validation *validation) {
    const Finding *finding = finding_of(validation, "control-violated");
    return finding ? finding->message.english : text_of(validation, LANGUAGE_ENGLISH);
}

static const char *cure_of(const Validation *validation) {
    const Finding *finding = finding_of(validation, "control-violated");
    const Cure *cure = finding ? list_first(finding->cures) : NULL;
    return cure ? TEXT("%s %s=%s", cure->element_id, cure->attribute, cure->value) : "none";
}

Test(controls, one_that_holds_has_no_finding) {
    const Validation *validation = check_payment("", LOCKED " rejectTo=any resume=carry");
    expect_text(faults_of(validation), "");
    expect_text(verdict_of(validation), "holds");
}

Test(controls, an_input_cannot_show_the_approver_another_value) {
    expect_contains(faults_of(check_payment("input=amount:${1}", LOCKED)),
                    "step-variable-invalid:cfo");
}

Test(controls, outputs_and_loops_never_give_a_wrong_proof) {
    const char *const rows[][2] = {{"output=amount:${amount * 2}", LOCKED},
                                   {"", LOCKED " output=amount:${amount * 2}"},
                                   {"while=${false} testBefore", LOCKED}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        cr_expect_str_neq(verdict_of(check_payment(rows[i][0], rows[i][1])), "holds", "row %zu", i);
    }
    expect_text(verdict_of(check_payment("", LOCKED " atMost=2 output=stage:done")), "holds");
}

Test(controls, a_later_step_raises_the_amount) {
    const Validation *validation = check_payment("", "form=f readonly=payee");
    expect_text(
        story_of(validation),
        "“Large payments” can be broken. A request is made with Amount = 49,999. “clerk” sets Amount = 50,001, "
        "and approves. “pay” is reached with no approval from “cfo”.");
    expect_text(cure_of(validation), "clerk readonly=payee amount");
    expect_text(faults_of(validation), "control-violated:big");
    cr_expect_not(validation->is_valid);
}

Test(controls, each_way_of_passing_unapproved_is_found_and_has_its_cure) {
    const char *const rows[][3] = {
        {"timeLimit=P1D onTimeLimit=approve", "Time runs out", "cfo onTimeLimit=remind"},
        {"onSelf=pass", "its approver is the initiator", "cfo onSelf=leaveOut"},
        {"onSelf=ask", "themselves", "cfo onSelf=leaveOut"},
        {"onRepeat=pass", "an earlier step", "cfo onRepeat=ask"},
        {"candidateGroups=board onNobody=pass", "finds nobody", "cfo onNobody=admin"},
        {"candidateGroups=board onSelf=pass", "its approver is the initiator",
         "cfo onSelf=leaveOut"},
        {"recheck=amount", "is carried over", "cfo recheck=amount payee"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Validation *validation =
            check_payment(rows[i][0], LOCKED " rejectTo=initiator resume=carry");
        expect_contains(story_of(validation), rows[i][1]);
        expect_text(cure_of(validation), rows[i][2]);
    }
}

Test(controls, another_branch_changes_the_payee) {
    const Validation *validation = check_with(
        FORM BIG,
        "start(form=f) > parallel:fork(rejectScope=both) > cfo(" LOCKED
        "), clerk(form=f readonly=amount) > parallel:join > service:pay(topic=pay) > end");
    expect_contains(story_of(validation),
                    "“cfo” approves. “clerk” sets Payee = “Y”, and approves.");
}

#define TAIL " > service:pay(topic=pay) > end"

Test(controls, a_service_a_message_or_a_call_writes_what_it_is_let) {
    const char *const rows[][2] = {
        {"service:check(topic=check)", "violated"},
        {"service:check(topic=check out=sum:amount)", "violated"},
        {"service:check(topic=check out=score:score)", "holds"},
        {"receive:invoice(message=invoice)", "violated"},
        {"catch:later(timer=PT1H)", "holds"},
        {"call:audit(calls=other)", "holds"},
        {"call:audit(calls=other out=amount:amount)", "undecided"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *verdict = verdict_of(
            check_with(FORM BIG, TEXT("start(form=f) > cfo(" LOCKED ") > %s" TAIL, rows[i][0])));
        cr_expect_str_eq(verdict, rows[i][1], "%s is %s", rows[i][0], verdict);
    }
}

Test(controls, a_step_after_the_payment_cannot_have_it_made_again_on_other_values) {
    const char *steps = "start(form=f) > cfo(" LOCKED ") > clerk(" LOCKED
                        ") > service:pay(topic=pay out=ref:ref %s) > books(form=f) > audit(" LOCKED
                        " rejectTo=any) > end";
    g_autoptr(GString) open = g_string_new(steps);
    g_autoptr(GString) barred = g_string_new(steps);
    g_string_replace(open, "%s", "", 1);
    g_string_replace(barred, "%s", "barrier", 1);
    expect_contains(story_of(check_with(FORM BIG, open->str)), "“audit” returns it to “clerk”");
    expect_text(verdict_of(check_with(FORM BIG, barred->str)), "holds");
}

Test(controls, a_signal_from_inside_can_leave_a_sub_process_early) {
    const Validation *validation = check_with(
        FORM BIG,
        "start(form=f) > sub:s { start:in > throw:shout(signal=go) > end:out } > cfo(" LOCKED
        ") > pay;"
        "boundary:heard(on=s signal=go)" TAIL);
    expect_text(verdict_of(validation), "violated");
}

#define LINES                                                                                              \
    "<bf:form id='f'>{\"components\": [{\"type\": \"dynamiclist\", \"path\": \"lines\", \"components\": [" \
    "{\"type\": \"number\", \"key\": \"price\"}, {\"type\": \"number\", \"key\": \"count\"},"              \
    "{\"type\": \"textfield\", \"key\": \"account\"}]},"                                                   \
    "{\"type\": \"expression\", \"key\": \"total\", \"label\": \"Total\", \"decimalDigits\": 2,"           \
    " \"expression\": \"=sum(for line in lines return line.price * line.count)\"}]}</bf:form>"             \
    "<bf:control id='big' when='=total > 50000' approvedBy='cfo'/>"

Test(controls, a_total_changes_with_its_lines) {
    const char *head = "start(form=f) > cfo(form=f readonly=lines) > ";
    expect_contains(story_of(check_with(LINES, TEXT("%sclerk(form=f) > end", head))),
                    "“clerk” sets Total = 50,002");
    expect_text(verdict_of(check_with(LINES, TEXT("%sclerk(form=f readonly=lines) > end", head))),
                "holds");
}

Test(controls, a_choice_from_a_list_has_more_values_than_its_old_options) {
    const char *extension =
        "<bf:form id='f'>{\"components\": [{\"type\": \"select\", \"key\": \"vendor\", \"list\": \"vendors\","
        " \"values\": [{\"value\": \"a\"}], \"validate\": {\"required\": true}}]}</bf:form><bf:control id='c' approvedBy='cfo'/>";
    const char *steps =
        "start(form=f) > exclusive:x -[${vendor == 'a'}]> cfo > end; x -[default]> end";
    cr_expect_str_neq(verdict_of(check_with(extension, steps)), "holds");
}

Test(controls, a_length_of_leave_is_a_field_too) {
    const char *extension =
        "<bf:form id='f'>{\"components\": [{\"type\": \"daterange\", \"key\": \"period\"}]}</bf:form>"
        "<bf:control id='long' when='=period.days > 3' approvedBy='director'/>";
    const char *tail = "director(form=f readonly=period) > end; x -[default]> end";
    expect_text(
        verdict_of(check_with(
            extension, TEXT("start(form=f) > exclusive:x -[when=`=period.days > 3`]> %s", tail))),
        "holds");
    expect_contains(
        story_of(check_with(
            extension, TEXT("start(form=f) > exclusive:x -[when=`=period.days > 5`]> %s", tail))),
        "period.days = 4");
}

Test(controls, a_condition_beyond_the_proof_is_undecided) {
    const Validation *validation = check_with(
        FORM BIG, "start(form=f) > exclusive:x -[when=`=amount * 2 > 100000`]> cfo(" LOCKED
                  ") > pay; x -[default]> service:pay(topic=pay) > end");
    expect_text(faults_of(validation), "control-undecided:big");
}

Test(controls, one_that_cannot_be_read_stops_the_model) {
    const char *const rows[][2] = {
        {"approvedBy='nobody'", "attribute-invalid:c"},
        {"approvedBy='start'", "attribute-invalid:c"},
        {"approvedBy='cfo' before='nowhere'", "attribute-invalid:c"},
        {"different='cfo'", "attribute-invalid:c"},
        {"approvedBy='cfo' cover='amount'", "attribute-invalid:c"},
        {"approvedBy='cfo' when='=amount >'", "expression-invalid:c"},
        {"approvedBy='cfo' when='amount > 5'", "expression-invalid:c"},
        {"approvedBy='cfo' covers='amuont'", "variable-unknown:c"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_text(faults_of(check_with(TEXT(FORM "<bf:control id='c' %s/>", rows[i][0]),
                                         "start(form=f) > cfo(form=f) > end")),
                    rows[i][1]);
    }
}

Test(controls, a_field_that_chose_the_approvers_must_not_change_unseen) {
    const char *head = "start(form=f) > exclusive:x -[when=`=amount > 5`]> cfo(" LOCKED
                       ") > clerk; x -[default]> clerk(form=f) > ";
    expect_text(faults_of(check_with(FORM, TEXT("%send", head))), "changed-after-approval:clerk");
    expect_text(
        faults_of(check_with(
            FORM,
            TEXT("%sexclusive:again -[when=`=payee = \"\"`]> x; again -[default]> end", head))),
        "");
}

Test(controls, a_story_tells_a_formula_as_the_engine_computed_it) {
    const char *extension =
        "<bf:form id='f'>{\"components\": ["
        "{\"type\": \"number\", \"key\": \"fare\", \"validate\": {\"required\": true}},"
        "{\"type\": \"expression\", \"key\": \"total\", \"label\": \"Total\", \"expression\": \"=fare + 7\"}]}</bf:form>"
        "<bf:control id='c' name='Trips' when='=total > 100' approvedBy='cfo'/>";
    expect_text(
        story_of(check_with(extension, "start(form=f) > exclusive:x -[when=`=total > 900`]> "
                                       "cfo(form=f readonly=fare) > end; x -[default]> end")),
        "“Trips” can be broken. A request is made with Total = 108. The request completes with no approval from “cfo”.");
}

Test(controls, a_later_signer_can_make_it_apply_after_one_person_has_approved_both) {
    const Validation *validation =
        check_with(FORM "<bf:control id='c' when='=amount > 5' different='first board'/>",
                   "start(form=f) > first(" LOCKED
                   ") > exclusive:x -[when=`=amount <= 5`]> board(form=f approvers=people "
                   "approverValue='li,pat' times=2 onReject=group) > end; x -[default]> end");
    expect_text(verdict_of(validation), "violated");
}

static const char *verdict_with_escalation(const char *inside, const char *catcher) {
    return verdict_of(
        check_with(FORM BIG, TEXT("start(form=f) > sub:s { start:in > %s } > cfo(" LOCKED
                                  ") > service:pay(topic=pay) > end;"
                                  "boundary:heard(on=s escalation=E %s",
                                  inside, catcher)));
}

Test(controls, an_escalation_that_goes_round_the_approval_is_found) {
    for (const char *const *inside =
             PARAMS("end:up(escalation=E)", "throw:up(escalation=E) > end:out");
         *inside; inside++) {
        expect_text(verdict_with_escalation(*inside, ") > pay"), "violated");
        expect_text(verdict_with_escalation(*inside, ") > cfo"), "holds");
        cr_expect(
            !string_equals(verdict_with_escalation(*inside, "interrupting=false) > pay"), "holds"));
    }
}

Test(controls, a_condition_that_cancels_the_approval_is_found) {
    expect_text(verdict_of(check_with(
                    FORM BIG, "start(form=f) > cfo(" LOCKED ") > service:pay(topic=pay) > end;"
                              "boundary:rush(on=cfo condition=`=amount > 9`) > pay")),
                "violated");
}
