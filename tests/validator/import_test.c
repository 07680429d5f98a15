/* What the import makes of other engines' conventions. */
#include "engine/definition/form/form.h"
#include "engine/definition/model/reader.h"
#include "tests/validator/checking.h"

TestSuite(import, .init = begin, .fini = end);

typedef struct Imported {
    const Validation *validation;
    const Node *step; /* the one with the id `a`, as a server reads it from the translation */
    const char *report;
} Imported;

static Imported import_example(const char *example) {
    ValidationOptions options = {.profile = PROFILE_IMPORT, .is_for_publishing = true};
    Source source = source_of(example_to_xml(example));
    const Validation *validation = validator_check(arena, source, options);
    const char *report = text_of(check_source(source, PROFILE_IMPORT), LANGUAGE_ENGLISH);
    cr_assert(validation->is_valid, "%s", report);
    Error error = {.arena = arena};
    const Model *model =
        model_read(arena, validation->translated.bytes, validation->translated.length, &error);
    cr_assert(model, "%s", error.message.english);
    return (Imported){validation, process_find_node(list_first(model->processes), "a"), report};
}

static Imported import_step(const char *element, const char *attributes, const char *content) {
    return import_example(TEXT("<%s id=\"a\" %s>%s</%s>\nstart → first → a → end", element,
                               attributes, content, element));
}

static const char *extensions(const char *content) {
    return TEXT("<extensionElements>%s</extensionElements>", content);
}

static void expect_rule(const Node *task, ApproverRule rule, const char *value) {
    const Expression *actual = task->assignment.rule_value;
    cr_expect_eq(task->assignment.rule, rule, "for %s", value);
    expect_text(actual ? expression_source(actual) : "", value);
}

static const char RUOYI_SIGNERS[] =
    "<multiInstanceLoopCharacteristics flowable:elementVariable='assignee' "
    "flowable:collection='${multiInstanceHandler.getUserIds(execution)}'/>";

Test(import, ruoyi_signers_need_no_java) {
    const struct {
        const char *attributes;
        ApproverRule rule;
        const char *value;
    } rows[] = {
        {"flowable:dataType='USERS' flowable:candidateUsers='1,3'", APPROVERS_PEOPLE, "1,3"},
        {"flowable:dataType='ROLES' flowable:candidateGroups='ROLE2'", APPROVERS_GROUP, "ROLE2"},
        {"flowable:dataType='DEPTS' flowable:candidateGroups='DEPT103,DEPT105'",
         APPROVERS_DEPARTMENT_MEMBERS, "103,105"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *attributes = TEXT("flowable:assignee='${assignee}' %s", rows[i].attributes);
        expect_rule(import_step("userTask", attributes, RUOYI_SIGNERS).step, rows[i].rule,
                    rows[i].value);
    }
}

Test(import, the_initiator_is_known_by_each_convention) {
    const char *const conventions[] = {
        "flowable:assignee='${INITIATOR}'", "flowable:assignee='${initiator}'",
        "flowable:dataType='INITIATOR'", "flowable:candidateStrategy='36'",
        "flowable:assignee='常用语:流程发起人'"};
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++) {
        cr_expect(import_step("userTask", conventions[i], "").step->assignment.is_initiator, "%s",
                  conventions[i]);
    }
    cr_expect(
        import_example("<userTask id=\"a\"/>\nstart → a → end").step->assignment.is_initiator);
    Imported later = import_step("userTask", "", "");
    cr_expect_not(later.step->assignment.is_initiator);
    cr_expect_eq(finding_of(later.validation, "approver-missing")->import_outcome,
                 IMPORT_NEEDS_PERSON);
}

Test(import, ruoyi_buttons) {
    const Node *task =
        import_step("userTask", "flowable:assignee='1' flowable:buttonList='return,cc,refuse'", "")
            .step;
    cr_expect_eq(task->reject.kinds, REJECT_PREVIOUS | REJECT_ANY);
    cr_expect_eq(task->disabled_actions, ACTION_TRANSFER | ACTION_DELEGATE | ACTION_ADD_SIGNER);
}

Test(import, yudao_strategies) {
    const struct {
        const char *code;
        const char *parameter;
        ApproverRule rule;
        const char *value;
        int level;
    } rows[] = {
        {"10", "1,2", APPROVERS_GROUP, "ROLE1,ROLE2", 1},
        {"20", "103", APPROVERS_DEPARTMENT_MEMBERS, "103", 1},
        {"22", "4", APPROVERS_GROUP, "POST4", 1},
        {"23", "100,101|2", APPROVERS_DEPARTMENT_HEAD_CHAIN, "100,101", 2},
        {"30", "1,3", APPROVERS_PEOPLE, "1,3", 1},
        {"35", "", APPROVERS_INITIATOR_CHOICE, "", 1},
        {"37", "2", APPROVERS_DEPARTMENT_HEAD, "", 2},
        {"38", "3", APPROVERS_DEPARTMENT_HEAD_CHAIN, "", 3},
        {"50", "buyer", APPROVERS_FIELD, "buyer", 1},
        {"60", "${owner}", APPROVERS_PEOPLE, "${owner}", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *settings =
            TEXT("<flowable:candidateStrategy>%s</flowable:candidateStrategy>"
                 "<flowable:candidateParam><![CDATA[%s]]></flowable:candidateParam>",
                 rows[i].code, rows[i].parameter);
        const Node *task = import_step("userTask", "", extensions(settings)).step;
        expect_rule(task, rows[i].rule, rows[i].value);
        cr_expect_eq(task->assignment.rule_level, rows[i].level);
    }
    expect_contains(import_step("userTask", "flowable:candidateStrategy='99'", "").report,
                    "strategy 99, which is not one of yudao's own");
}

Test(import, yudao_policies) {
    const char *settings =
        extensions("<flowable:rejectHandlerType>2</flowable:rejectHandlerType>"
                   "<flowable:rejectReturnTaskId>first</flowable:rejectReturnTaskId>"
                   "<flowable:returnApproveMode>2</flowable:returnApproveMode>"
                   "<flowable:assignEmptyHandlerType>3</flowable:assignEmptyHandlerType>"
                   "<flowable:assignEmptyUserIds>7</flowable:assignEmptyUserIds>"
                   "<flowable:assignStartUserHandlerType>2</flowable:assignStartUserHandlerType>"
                   "<flowable:fieldsPermission field='days' permission='2'/>"
                   "<flowable:fieldsPermission field='pay' permission='3'/>");
    const char *dummy_signers = "<multiInstanceLoopCharacteristics flowable:collection="
                                "'${coll_userList}'><loopCardinality>1</loopCardinality>"
                                "</multiInstanceLoopCharacteristics>";
    const Node *task =
        import_step("userTask", "flowable:candidateStrategy='30' flowable:candidateParam='1,3'",
                    TEXT("%s%s", settings, dummy_signers))
            .step;
    cr_expect(!task->multi_instance->collection && !task->multi_instance->cardinality);
    expect_text(strings_join(arena, task->reject.targets, " "), "first");
    cr_expect_eq(task->reject.resume, RESUME_REPLAY);
    cr_expect_eq(task->assignment.on_self, ON_SELF_PASS);
    cr_expect_eq(task->assignment.on_nobody, ON_NOBODY_PEOPLE);
    expect_text(list_first(task->assignment.fallback), "7");
    cr_expect(step_may_write(task, "days") && !step_may_write(task, "reason"));
    cr_expect_not(step_may_see(task, "pay"));
}

Test(import, a_yudao_timeout_becomes_a_time_limit) {
    const char *timer = extensions("<flowable:boundaryEventType>1</flowable:boundaryEventType>"
                                   "<flowable:timeoutHandlerType>2</flowable:timeoutHandlerType>");
    const Node *task =
        import_example(
            TEXT("<boundaryEvent id=\"late\" attachedToRef=\"a\">%s<timerEventDefinition>"
                 "<timeDuration>PT1H</timeDuration></timerEventDefinition>"
                 "</boundaryEvent>\nstart → a → end",
                 timer))
            .step;
    cr_expect_eq(task->boundary_events.count, 0);
    expect_text(expression_source(task->time_limit), "PT1H");
    cr_expect_eq(task->on_time_limit, TIME_LIMIT_APPROVE);
}

Test(import, code_becomes_a_job_named_after_it) {
    const char *const rows[][4] = {
        {"serviceTask", "flowable:class='com.example.Archive'", "", "Archive"},
        {"serviceTask", "flowable:delegateExpression='${archiver}'", "", "archiver"},
        {"serviceTask", "flowable:expression='${mail.send(to)}'", "", "mail.send"},
        {"serviceTask", "flowable:type='mail'", "", "mail"},
        {"scriptTask", "scriptFormat='groovy'", "<script>total = 1</script>", "a"},
        {"businessRuleTask", "flowable:decisionRef='risk'", "", "risk"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Imported imported = import_step(rows[i][0], rows[i][1], rows[i][2]);
        expect_text(expression_source(imported.step->service.topic), rows[i][3]);
        const Finding *finding = finding_of(imported.validation, "import-worker-job");
        cr_expect_eq(finding->severity, SEVERITY_WARNING);
        expect_contains(finding->message.english, TEXT("the topic “%s”", rows[i][3]));
    }
}

Test(import, a_listener_becomes_an_outbox_event) {
    Imported imported =
        import_step("userTask", "flowable:assignee='li'",
                    extensions("<flowable:taskListener event='complete' class='a.b.Notify'/>"));
    const Listener *listener = list_first(imported.step->listeners);
    expect_text(listener->event, "complete");
    expect_text(listener->topic, "Notify");
    expect_contains(imported.report, "can no longer change variables");
}

Test(import, form_properties_become_a_form) {
    const Node *task =
        import_step("userTask", "flowable:assignee='li'",
                    extensions("<flowable:formProperty id='days' type='long' writable='false'/>"
                               "<flowable:formProperty id='ok' name='意见' type='enum' "
                               "required='true'><flowable:value id='true' name='同意'/>"
                               "</flowable:formProperty>"))
            .step;
    cr_assert_eq(task->fields.form->fields.count, 2);
    cr_expect(step_may_write(task, "ok") && !step_may_write(task, "days"));
    expect_text(
        json_print(arena, ((const FormField *)list_last(task->fields.form->fields))->component),
        "{\"type\":\"select\",\"key\":\"ok\",\"label\":\"意见\",\"values\":[{\"label\":"
        "\"同意\",\"value\":\"true\"}],\"validate\":{\"required\":true},\"readonly\":false}");
}

Test(import, nothing_is_dropped_in_silence) {
    const char *const rows[][4] = {
        {"userTask", "flowable:assignee='li' flowable:owner='wang'", "", "flowable:owner"},
        {"userTask", "flowable:assignee='li'", "<flowable:signEnable>true</flowable:signEnable>",
         "signEnable"},
        {"userTask", "flowable:assignee='li'", "<flowable:formProperty id='who' type='users'/>",
         "the type “users”"},
        {"userTask", "flowable:candidateStrategy='37' flowable:approveType='9'", "",
         "approveType 9"},
        {"userTask", "flowable:candidateStrategy='34'", "", "previous approver chooses"},
        {"userTask", "flowable:candidateStrategy='23' flowable:candidateParam='100'", "",
         "does not fit"},
        {"userTask",
         "flowable:candidateStrategy='30' flowable:candidateParam='1' flowable:assignStartUserHandlerType='3'",
         "", "no exact match"},
        {"serviceTask", "flowable:type='mail'", "<flowable:field name='subject'/>", "subject"},
        {"userTask", "flowable:assignee='li'",
         "<flowable:formData><flowable:formField id='iban' type='string'><flowable:validation>"
         "<flowable:constraint name='validator' config='a.IbanCheck'/>"
         "</flowable:validation></flowable:formField></flowable:formData>",
         "a.IbanCheck"},
        {"serviceTask", "flowable:class='a.B' flowable:triggerable='true'", "", "triggerable"},
        {"serviceTask", "flowable:class='a.B'",
         "<flowable:failedJobRetryTimeCycle>R5/PT7M</flowable:failedJobRetryTimeCycle>", "PT7M"},
        {"serviceTask", "flowable:expression='${a.b()}' flowable:resultVariable='sum'", "",
         "“sum”"},
        {"serviceTask", "flowable:delegateExpression='${bpmCopyTaskDelegate}'", "",
         "without sending copies"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_contains(import_step(rows[i][0], rows[i][1], extensions(rows[i][2])).report,
                        rows[i][3]);
    }
}

Test(import, what_the_file_sets_itself_is_kept) {
    const Node *task =
        import_step("userTask",
                    "flowable:candidateStrategy='37' bf:rejectTo='initiator' bf:onNobody='pass'",
                    "")
            .step;
    cr_expect_eq(task->reject.kinds, REJECT_INITIATOR);
    cr_expect_eq(task->assignment.on_nobody, ON_NOBODY_PASS);
}
