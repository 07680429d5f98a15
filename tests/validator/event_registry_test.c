/* What the import makes of Flowable's event registry, and what it says of what it cannot run. */
#include "tests/validator/checking.h"

TestSuite(event_registry, .init = begin, .fini = end);

#define EVENT "<flowable:eventType>paid</flowable:eventType>"
#define KEY(value) "<flowable:eventCorrelationParameter name='k' value='" value "'/>"
#define WITH(element, attributes, extensions)                                                      \
    "<" element " id=\"x\" " attributes "><extensionElements>" extensions                          \
    "</extensionElements></" element ">\n"
#define CATCH(extensions) WITH("intermediateCatchEvent", "", extensions) "start → a → x → end"

static const Validation *import(const char *example) {
    return check_source(source_of(example_to_xml(example)), PROFILE_IMPORT);
}

static const Node *imported_node(const char *example) {
    const Validation *validation = import(example);
    cr_assert(validation->is_valid, "%s", text_of(validation, LANGUAGE_ENGLISH));
    cr_assert_eq(finding_of(validation, "import-event")->import_outcome, IMPORT_NEEDS_PERSON);
    return process_find_node(list_first(validation->model->processes), "x");
}

Test(event_registry, an_awaited_event_becomes_a_signal_or_a_message_by_its_correlation) {
    static const struct {
        const char *example;
        TriggerKind kind;
        const char *variable;
    } ROWS[] = {
        {CATCH(EVENT), TRIGGER_SIGNAL, NULL},
        {CATCH(EVENT KEY("${order}")), TRIGGER_MESSAGE, "order"},
        {WITH("startEvent", "", EVENT) "x → a → end", TRIGGER_SIGNAL, NULL},
        {WITH("receiveTask", "", EVENT) "start → x → end", TRIGGER_MESSAGE, NULL},
        {WITH("boundaryEvent", "attachedToRef='a'",
              EVENT KEY("${order}")) "start → a → end\nx → end",
         TRIGGER_MESSAGE, "order"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const Trigger *trigger = &imported_node(ROWS[i].example)->trigger;
        cr_expect_eq(trigger->kind, ROWS[i].kind, "%s", ROWS[i].example);
        expect_text(trigger->name, "paid");
        cr_expect(string_equals(trigger->correlation_variable, ROWS[i].variable));
    }
    expect_contains(
        text_of(import(CATCH(EVENT "<flowable:eventOutParameter source='sum' target='amount'/>")),
                LANGUAGE_ENGLISH),
        "send these variables: amount");
}

Test(event_registry, a_sent_event_becomes_a_job_with_its_fields) {
    const Node *task = imported_node(
        WITH("serviceTask", "flowable:type='send-event' flowable:triggerable='true'",
             EVENT "<flowable:channelKey>out</flowable:channelKey>"
                   "<flowable:eventInParameter source='fixed' target='kind'/>"
                   "<flowable:eventOutParameter source='sum' target='amount'/>") "start → x → end");
    const Mapping *input = list_first(task->inputs);
    const Mapping *output = list_first(task->outputs);
    expect_text(expression_source(task->service.topic), "paid");
    expect_text(TEXT("%s>%s %s>%s", expression_source(input->source_expression), input->target,
                     output->source, output->target),
                "fixed>kind sum>amount");
}

Test(event_registry, what_would_take_other_events_than_before_is_refused_with_advice) {
    static const char *const EXAMPLES[] = {
        CATCH(EVENT KEY("${order}") KEY("${line}")),
        CATCH(EVENT KEY("fixed")),
        WITH("startEvent", "", EVENT KEY("${order}")) "x → a → end",
        WITH("startEvent", "",
             EVENT "<flowable:startEventCorrelationConfiguration>manualSubscription"
                   "</flowable:startEventCorrelationConfiguration>") "x → a → end",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLES); i++) {
        const Validation *validation = import(EXAMPLES[i]);
        cr_expect_not(validation->is_valid);
        expect_contains(text_of(validation, LANGUAGE_ENGLISH), "Wait for a message or a signal");
    }
}

Test(event_registry, other_refusals_have_advice_of_their_own_too) {
    static const char *const ROWS[][2] = {
        {"<adHocSubProcess id=\"x\"/>", "an ordinary sub-process"},
        {"<complexGateway id=\"x\"/>", "an inclusive gateway"},
        {WITH("intermediateCatchEvent", "", "<flowable:variableListenerEventDefinition/>"),
         "a conditional event"},
        {"<intermediateThrowEvent id=\"x\"><timerEventDefinition/></intermediateThrowEvent>",
         "cannot have that trigger"},
        {"<userTask id=\"x\" flowable:class='a.B'/>", "Remove or replace it"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        expect_contains(text_of(import(TEXT("%s\nstart → x → end", ROWS[i][0])), LANGUAGE_ENGLISH),
                        ROWS[i][1]);
    }
}
