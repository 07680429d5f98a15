/* The cases that the examples of docs/rules.md leave out. Each row has all of a model's faults. */
#include "tests/validator/checking.h"

TestSuite(rules, .init = begin, .fini = end);

typedef struct Row {
    const char *sketch;
    const char *faults;
} Row;

#define expect_rows(...)                                                                           \
    do {                                                                                           \
        const Row rows[] = {__VA_ARGS__};                                                          \
        for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {                                          \
            const char *found = faults_of(check_sketch(rows[i].sketch, PROFILE_STRICT));           \
            cr_expect_str_eq(found, rows[i].faults, "%s\ngave “%s”", rows[i].sketch, found);       \
        }                                                                                          \
    } while (0)

static const char *message_of(const char *sketch, const char *code) {
    const Finding *finding = finding_of(check_sketch(sketch, PROFILE_STRICT), code);
    return finding ? TEXT("%s %s", finding->message.english, finding->hint.english) : NULL;
}

static const char *choice(const char *first, const char *second) {
    return TEXT("start > exclusive:x; x -[${%s}]> a; x -[${%s}]> b; a, b > end", first, second);
}

Test(rules, one_pass_reports_a_policy_and_a_deadlock) {
    expect_rows({"start > parallel:fork > a, b; a > parallel:join > end; b > exclusive:x;"
                 "x -[${ok}]> join; x -[default]> end:no",
                 "fork-policy-missing:fork join-deadlock:join"});
}

Test(rules, a_gap_is_given_by_a_value) {
    const char *const gaps[][3] = {
        {"n > 10000", "n < 10000", "n = 10000"},
        {"n <= 3", "n >= 4", "n = 3.5"},
        {"n > 0 and n < 10", "n <= 0", "n = 10"},
        {"kind == 'sick'", "kind == 'annual'", "any other value of kind"},
        {"trip.days > 2", "trip.days < 2", "trip.days = 2"},
        {"urgent and n > 5", "!urgent", "urgent = true, n = 5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
        expect_contains(message_of(choice(gaps[i][0], gaps[i][1]), "condition-gap"), gaps[i][2]);
    }
    expect_contains(message_of(choice("n >= 5", "n <= 5"), "condition-overlap"), "n = 5");
}

Test(rules, conditions_in_feel_are_tried_too) {
    const char *model = "start > exclusive:x; x -[when=`=%s`]> a; x -[when=`=%s`]> b; a, b > end";
    expect_contains(message_of(TEXT(model, "n > 5", "n < 5"), "condition-gap"), "n = 5");
    expect_contains(
        message_of(TEXT(model, "n between 1 and 5", "n >= 5 or n < 1"), "condition-overlap"),
        "n = 5");
    expect_contains(message_of(TEXT(model, "n == 5", "true"), "expression-invalid"),
                    "FEEL writes this as =");
    expect_rows({TEXT(model, "n > 5", "n <= 5"), ""});
}

Test(rules, conditions_that_cover_everything_once_are_left_alone) {
    expect_rows({choice("ok", "!ok"), ""}, {choice("ok == 'true'", "ok == 'false'"), ""},
                {choice("n > 1", "1 >= n"), ""}, {choice("k == 'a'", "k != 'a'"), ""},
                {TEXT("%s; x -[default]> end", choice("n > 1", "n <= 1")), "default-flow-dead:x"});
}

Test(rules, a_form_rules_values_out) {
    const char *model =
        "<extensionElements><bf:form id=\"f\">{\"components\": [{\"type\": \"number\", \"key\": "
        "\"n\", \"validate\": {\"required\": true}%s}]}</bf:form></extensionElements>\n"
        "<startEvent id=\"apply\" bf:form=\"f\"/><exclusiveGateway id=\"x\"/>\n"
        "<userTask id=\"a\" flowable:assignee=\"a\" bf:writes=\"none\"/>\n"
        "<userTask id=\"b\" flowable:assignee=\"b\" bf:writes=\"none\"/>\n"
        "apply → x\n x → a if ${n <= 3}\n x → b if ${n >= 4}\n a, b → end";
    const char *whole = example_to_xml(TEXT(model, ", \"decimalDigits\": 0"));
    expect_text(faults_of(check_source(source_of(whole), PROFILE_STRICT)), "");
    const char *any = example_to_xml(TEXT(model, ""));
    expect_text(faults_of(check_source(source_of(any), PROFILE_STRICT)), "condition-gap:x");
}

Test(rules, a_slip_gets_the_nearest_name) {
    expect_contains(
        message_of(TEXT("start(writes=amount); %s", choice("amuont > 1", "amuont <= 1")),
                   "variable-unknown"),
        "Did you mean “amount”?");
    expect_contains(
        message_of("start > manager > boss(rejectTargets=manger) > end", "reject-target-unknown"),
        "Did you mean “manager”?");
    expect_contains(
        message_of("start > s(each=people onReject=group until=${nrOfCompleteInstances > 1}) > end",
                   "countersign-condition-invalid"),
        "Did you mean “nrOfCompletedInstances”?");
}

Test(rules, conditions_in_other_languages_are_named) {
    const char *model = example_to_xml("start → end if bpmn:getDataObject('approved')");
    expect_contains(text_of(check_source(source_of(model), PROFILE_STRICT), LANGUAGE_ENGLISH),
                    "is written in XPath");
}

static const char *three_signers(const char *settings) {
    return TEXT("start > s(each=people times=3 %s) > end", settings);
}

Test(rules, tallies_are_tried) {
    const char *const trials[][2] = {
        {"onReject=group until=${nrOfCompletedInstances >= 0}", "holds at once"},
        {"onReject=group until=${nrOfCompletedInstances > nrOfInstances}", "can never hold"},
        {"onReject=group until=${nrOfCompletedInstances + 1}", "fails when it is tried"},
        {"onReject=vote passCondition=${nrOfApproved > 3}", "can never pass"},
        {"onReject=vote passCondition=${nrOfCompletedInstances >= 2}", "always passes"},
        {"onReject=vote passCondition=${nrOfApproved >= 2} until=${nrOfCompletedInstances > 0}",
         "can never pass"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        expect_contains(message_of(three_signers(trials[i][0]), "countersign-condition-invalid"),
                        trials[i][1]);
    }
    expect_rows(
        {three_signers("onReject=group until=${nrOfCompletedInstances/nrOfInstances >= 0.6}"), ""},
        {three_signers("onReject=vote passCondition=${nrOfApproved * 2 > nrOfInstances}"), ""},
        {"start > s(each=people times=1001 onReject=group) > end", "multi-instance-invalid:s"});
}

Test(rules, settings_with_no_effect_are_named) {
    const char *const settings[][2] = {
        {"approvers=manager approverValue=li", "bf:approverValue"},
        {"approverValue=li", "bf:approverValue"},
        {"approvers=group approverValue=hr approverLevel=2", "bf:approverLevel"},
        {"approvers=managerChain approverLevel=2", "managerChain"},
        {"rejectTo=previous,listed", "bf:rejectTargets"},
        {"fallback=li", "bf:fallback"},
        {"recheck=amount", "bf:recheck"},
        {"onDuplicate=keep", "bf:onDuplicate"},
        {"approvers=initiator onSelf=pass", "bf:onSelf"},
        {"approvers=manager assignee=li", "assignee and candidates are ignored"},
        {"each=people onReject=group onFail=refuse", "bf:onFail"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        expect_contains(message_of(TEXT("start > a(%s) > end", settings[i][0]), "setting-ignored"),
                        settings[i][1]);
    }
}

Test(rules, approval_settings) {
    expect_rows(
        {"start > a(approvers=departmentHead approverLevel=2 onSelf=manager) > end", ""},
        {"start > a(onNobody=people) > end", "approver-missing:a"},
        {"start > a(assignee='') > end", "approver-missing:a"},
        {"start > a(disable=forward) > end", "attribute-invalid:a"},
        {"start > a(onReject=group) > end", "attribute-invalid:a"},
        {"start(writes=buyer) > a(approvers=field approverValue=byuer) > end",
         "variable-unknown:a"},
        {"start(writes=readers) > a(writes=none copyTo=${reader}) > end", "variable-unknown:a"},
        {"start(writes=amount) > a(recheck=amonut) > b(resume=carry) > end", "variable-unknown:a"},
        {"start > a(writes=initiator) > end", "field-access-invalid:a"},
        {"start > a(dueDate=tomorrow) > end", "timer-invalid:a"});
}

Test(rules, a_listed_target_across_a_border) {
    const char *block = "start > a > parallel:fork(rejectScope=%s) > b, d; b > c(rejectTargets=%s);"
                        "c, d > parallel:join > end; b(rejectTo=none); d(rejectTo=none)";
    expect_rows({TEXT(block, "both", "a"), ""},
                {TEXT(block, "branch", "a"), "reject-target-cross-scope:c"},
                {TEXT(block, "whole", "b"), "reject-target-cross-scope:c"},
                {"start > a > sub:s { start:in > b > end:out } > c(rejectTargets=b) > end;"
                 "b(rejectTo=none)",
                 "reject-target-cross-scope:c"},
                {"start > a > p(barrier) > b > c(rejectTargets=a) > end; b(rejectTo=none)",
                 "reject-target-cross-scope:c"});
}

Test(rules, a_reject_repeats_a_step_in_the_branch_beside_it) {
    expect_rows({"start > a > parallel:fork(rejectScope=both) > b, service:mail(topic=mail);"
                 "b, mail > parallel:join > end",
                 "automatic-step-repeated:mail"},
                {"start > service:load(topic=load) > a(rejectTo=none) > b > end", ""});
}

Test(rules, events) {
    expect_rows(
        {"start > receive:r(message=done each=parts) > end", "message-ambiguous:r"},
        {"start > sub:s(each=parts) { start:in > catch:c(message=done) > end:out } > end",
         "message-ambiguous:c"},
        {"start > receive:r(message=done each=parts as=part correlateBy=part) > end", ""},
        {"start > receive:r(message=done each=parts sequential) > end", ""},
        {"start(writes=orderId) > catch:c(message=m correlateBy=orderID) > end",
         "variable-unknown:c"},
        {"start > throw:t(message=m endpoint='https://example.com') > end", "service-invalid:t"},
        {"start > throw:t(message=m topic=mail) > end", "service-invalid:t"},
        {"start > service:s(topic=a endpoint=b) > end", "service-invalid:s"},
        {"start > service:s > end", "service-invalid:s"},
        {"start > service:s(endpoint=${target}) > end", "service-invalid:s"},
        {"start > service:s(endpoint=财务.v2) > end", ""},
        {TEXT("start > service:s(topic=%0256d) > catch:c(signal=%0256d) > end", 0, 0),
         "attribute-invalid:c attribute-invalid:s"},
        {TEXT("start > catch:c(message=%0255d) > end", 0), ""},
        {"start(cycle='0 0 9 30 2 ?') > end", "timer-invalid:start"},
        {"start(cycle=R0/PT1H) > end", "timer-invalid:start"},
        {"start(cycle='0 0 9 29 2 ? 2096') > end", ""},
        {"start > a > end; eventSub:h { start:caught(error=E) > end:out }",
         "error-never-thrown:caught"},
        {"start > a > end(error=E); eventSub:h { start:caught(error=E) > end:out }", ""},
        {"start > catch:c(cycle='0 0 25 * * ?') > end", "timer-fires-once:c timer-invalid:c"},
        {"start(timer=${pause}) > end", "timer-invalid:start variable-unknown:start"},
        {"process p(timeZone=Mars/Base)\nstart > end", "attribute-invalid:p"});
}

Test(rules, one_message_for_a_wait_and_for_what_listens_around_it) {
    const char *handler = "start > %s > end; eventSub:h { start:s(message=m %s) > %s > end:out }";
    const char *wait = "receive:r(message=m)";
    expect_rows({"start > receive:r(message=m) > end; boundary:b(on=r message=m) > end",
                 "message-ambiguous:r"},
                {"start > sub:s { start:in > receive:r(message=m) > end:out } > end;"
                 "boundary:b(on=s message=m) > end",
                 "message-ambiguous:r"},
                {"start > a > end; boundary:b(on=a message=m), boundary:c(on=a message=m) > end",
                 "message-ambiguous:c"},
                {TEXT(handler, wait, "", "task:t"), "message-ambiguous:r"},
                {TEXT(handler, "a", "interrupting=false", wait), "message-ambiguous:r"},
                {TEXT(handler, "a", "", wait), ""},
                {TEXT(handler, "receive:r(message=m correlateBy=part)", "", "task:t"), ""},
                {"start(message=m) > receive:r(message=m) > receive:q(message=m) > end", ""});
}

Test(rules, one_message_in_two_branches) {
    const char *fork = "start > %s > task:a, task:b; a > receive:r(message=m);"
                       "b > sub:s { start:in > receive:q(message=m) > end:out }; %s";
    expect_rows({TEXT(fork, "parallel:f(rejectScope=both)", "r, s > parallel:j > end"),
                 "message-ambiguous:q"},
                {TEXT(fork, "exclusive:f", "r, s > end"), "flow-never-taken:f_b"},
                {"start > parallel:f(rejectScope=both) > task:a, receive:r(message=m), task:c;"
                 "a, r > parallel:first > receive:q(message=m); q, c > parallel:last > end",
                 ""});
}

Test(rules, a_step_whose_conditions_exclude_each_other_is_a_choice) {
    const char *model = "start > a; a -[${%s}]> b; a -[${%s}]> c; b, c > d > end";
    expect_rows(
        {TEXT(model, "ok", "!ok"), ""}, {TEXT(model, "ok == 'true'", "ok == 'false'"), ""},
        {TEXT(model, "n > 5 and urgent", "n <= 5 or !urgent"), ""},
        {TEXT(model, "n >= 5", "n <= 5"), "token-duplicate:d"},
        {TEXT(model, "n > limit", "n <= limit"), "default-flow-missing:a token-duplicate:d"},
        {"start > apply > a; a -[${ok}]> end; a -[${!ok}]> apply", ""});
}

Test(rules, calls) {
    const char *two = "process p\nstart > call:c(calls=q %s) > end\n"
                      "process q\nstart > a(writes=paid rejectTo=none) > %s";
    expect_rows(
        {TEXT(two, "out=paid:paid", "end"), ""},
        {TEXT(two, "out=receipt:receipt", "end"), "variable-unknown:c"},
        {TEXT(two, "in=receipt:receipt out=receipt:copy", "end"), ""},
        {TEXT(two, "", "call:back(calls=p) > end"), "call-recursive:back call-recursive:c"});
}

Test(rules, a_drawing_gets_only_its_verdict) {
    const char *drawing = example_to_xml(
        "<collaboration><participant processRef=\"p\"/></collaboration>\n"
        "<process id=\"p\" isExecutable=\"false\"><laneSet><lane id=\"lane\"/></laneSet>\n"
        "<exclusiveGateway id=\"x\"/><parallelGateway id=\"join\"/><task id=\"a\"/>"
        "<scriptTask id=\"b\"/>\nstart → x → a, b → join → end\n</process><process id=\"empty\"/>");
    const Validation *validation = check_source(source_of(drawing), PROFILE_STRICT);
    expect_text(faults_of(validation), "join-deadlock:join");
    cr_expect_not(validation->is_valid);
}

Test(rules, a_link_is_found_whatever_its_line_breaks) {
    const char *model = example_to_xml(
        "<intermediateThrowEvent id=\"go\"><linkEventDefinition name=\"Page &#10;2\"/>"
        "</intermediateThrowEvent><intermediateCatchEvent id=\"on\">"
        "<linkEventDefinition name=\"Page 2\"/></intermediateCatchEvent>\nstart → go\non → end");
    expect_text(faults_of(check_source(source_of(model), PROFILE_STRICT)), "");
}

static const char *two_forms(const char *first, const char *second) {
    char *forms = g_strdelimit(TEXT("<bf:form id='f'>{'components':[{'key':'x',%s}]}</bf:form>"
                                    "<bf:form id='g'>{'components':[{'key':'x',%s}]}</bf:form>",
                                    first, second),
                               "'", '"');
    return TEXT("process p(extension=`%s`)\nstart(form=f) > a(form=g) > end", forms);
}

Test(rules, fields_that_share_a_variable_agree_about_it) {
    const char *limited = "'type':'number','label':'Sum','validate':{'max':9}";
    const char *formula = "'type':'expression','expression':'=1'";
    expect_rows(
        {two_forms(limited, limited), ""},
        {two_forms(limited, "'type':'number','label':'Sum','disabled':true"), ""},
        {two_forms(formula, "'type':'number','label':'Sum','readonly':true"), ""},
        {two_forms(limited, "'type':'number','label':'Sum'"), "field-conflict:p"},
        {two_forms(limited, "'type':'textfield','disabled':true"), "field-conflict:p"},
        {two_forms(limited, "'type':'number','label':'Days','disabled':true"), "field-conflict:p"},
        {two_forms(formula, "'type':'number'"), "field-conflict:p"});
}
