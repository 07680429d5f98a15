#include "tests/validator/checking.h"

TestSuite(events, .init = begin, .fini = end);

Test(events, a_sub_process_needs_no_id_and_an_import_gives_it_one) {
    const char *xml =
        "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'><process id='p'>"
        "<startEvent id='s'/><sequenceFlow sourceRef='s' targetRef='e'/><endEvent id='e'/>"
        "<subProcess triggeredByEvent='true'><startEvent id='t'><signalEventDefinition signalRef='x'/></startEvent>"
        "<sequenceFlow sourceRef='t' targetRef='u'/><endEvent id='u'/></subProcess></process></definitions>";
    cr_expect(check_source(source_of(xml), PROFILE_STRICT)->is_valid);
    const Process *imported =
        list_first(check_source(source_of(xml), PROFILE_IMPORT)->model->processes);
    const Node *handler = list_first(imported->scope.event_sub_processes);
    cr_expect(g_str_has_prefix(handler->id, "p_subProcess"), "%s", handler->id);
}

Test(events, each_slip_has_its_finding) {
    const char *const rows[][2] = {
        {"start(message=${kind}) > end", "start-invalid:start"},
        {"start(condition=${paid}) > end", "start-invalid:start"},
        {"start > catch:wait(condition=paid) > end", "expression-invalid:wait"},
        {"start(writes=none) > catch:wait(condition=${paid}) > end", ""},
        {"start(writes=paid) > catch:wait(condition=${piad}) > end", "variable-unknown:wait"},
        {"start > service:pay(topic=t extension=`<flowable:mapException errorCode='E'/>`) > end",
         "error-uncaught:pay"},
        {"start > service:pay(topic=t extension=`<flowable:mapException/>`) > end",
         "attribute-invalid:pay"},
        {"start > sub:each(times=2) { start:in > catch:wait(message='bid${loopCounter}') > end:out } > end",
         ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_text(faults_of(check_sketch(rows[i][0], PROFILE_STRICT)), rows[i][1]);
    }
}
