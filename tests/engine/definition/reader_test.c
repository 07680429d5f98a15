#include "tests/engine/definition/reading.h"

TestSuite(reader, .init = begin, .fini = end);

Test(reader, flows_tie_nodes_together_in_the_order_of_the_file) {
    const Node *size = sketched_node("start > exclusive:size(name=Size)\n"
                                     "size -[${amount > 1} name=big]> boss > end\n"
                                     "size -[default]> end",
                                     "size");
    const Flow *big = list_first(size->outgoing);
    cr_expect_eq(size->kind, NODE_EXCLUSIVE_GATEWAY);
    cr_expect_str_eq(node_label(size), "Size");
    cr_expect_str_eq(big->name, "big");
    cr_expect_str_eq(big->target->id, "boss");
    expect_source(big->condition, "${amount > 1}");
    cr_expect_eq(size->default_flow, list_last(size->outgoing));
    cr_expect_eq(size->scope->flows.items[big->index], big);
    cr_expect_str_eq(size->scope->start->id, "start");
    cr_expect_not(node_can_fork(size));
}

Test(reader, attributes_are_found_by_namespace_and_flowable_comes_first) {
    const Model *model = read_xml(
        "<b:definitions xmlns:b='" BPMN_NAMESPACE "' xmlns:flowable='urn:something-else'"
        " xmlns:c='http://camunda.org/schema/1.0/bpmn'><b:process id='p'>"
        "<b:userTask id='a' c:assignee='li' flowable:assignee='nobody'/>"
        "<b:userTask id='b' c:assignee='li' xmlns:f='http://flowable.org/bpmn' f:assignee='wang'/>"
        "<b:sequenceFlow sourceRef='a' targetRef='b'/></b:process></b:definitions>");
    expect_source(node_in(model, "a")->assignment.assignee, "li");
    expect_source(node_in(model, "b")->assignment.assignee, "wang");
    cr_expect_eq(node_in(model, "b")->incoming.count, 1);
    cr_expect_eq(model->faults.count, 0);
    cr_expect(model_find_process(model, "p")->is_executable);
}

Test(reader, standard_roles_become_assignee_and_candidates) {
    const Model *model = read_xml(definitions(
        "<process id='p'><userTask id='a' flowable:candidateUsers='zhao'>"
        "<humanPerformer><resourceAssignmentExpression><formalExpression>li</formalExpression>"
        "</resourceAssignmentExpression></humanPerformer>"
        "<potentialOwner><resourceAssignmentExpression><formalExpression>"
        "user(wang), group(sales), ${vars:getOrDefault(team, 'hr')}"
        "</formalExpression></resourceAssignmentExpression></potentialOwner></userTask></process>"));
    const Assignment *assignment = &node_in(model, "a")->assignment;
    expect_source(assignment->assignee, "li");
    expect_source(assignment->candidate_users, "wang,zhao");
    expect_source(assignment->candidate_groups, "sales,${vars:getOrDefault(team, 'hr')}");
}

Test(reader, reject_settings_take_the_defaults_of_their_process) {
    const char *sketch = "process p(rejectTo='any, initiator' resume=carry)\n"
                         "apply > a > b(rejectTo=none rejectTargets='apply，a' resume=Replay)\n"
                         "start > apply";
    cr_expect_eq(sketched_node(sketch, "apply")->reject.kinds, 0);
    cr_expect(sketched_node(sketch, "apply")->assignment.is_initiator);
    cr_expect_eq(sketched_node(sketch, "a")->reject.kinds, REJECT_ANY | REJECT_INITIATOR);
    cr_expect_eq(sketched_node(sketch, "a")->reject.resume, RESUME_CARRY);
    const Node *last = sketched_node(sketch, "b");
    cr_expect_eq(last->reject.kinds, REJECT_LISTED);
    cr_expect_eq(last->reject.resume, RESUME_REPLAY);
    expect_names(last->reject.targets, "apply a");
    cr_expect(last->scope->process->can_carry);
    cr_expect_eq(sketched_node("a", "a")->reject.kinds, REJECT_PREVIOUS);
}

Test(reader, a_countersign_has_its_loop_rule_and_policies) {
    const Node *sign = sketched_node(
        "sign(sequential until=${nrOfApproved > 1} onReject=vote passCondition=${nrOfRejected == 0}"
        " onFail=refuse approvers=managerChain approverLevel=3 onNobody=people fallback=li,wang"
        " onSelf=manager onRepeat=pass timeLimit=P1D onTimeLimit=escalate disable=takeBack,batch"
        " participants=choose recheck=none barrier)",
        "sign");
    cr_expect(node_is_countersign(sign) && sign->multi_instance->is_sequential && sign->is_barrier);
    cr_expect_str_eq(sign->multi_instance->index_variable, "loopCounter");
    expect_source(sign->multi_instance->completion_condition, "${nrOfApproved > 1}");
    expect_source(sign->reject.pass_condition, "${nrOfRejected == 0}");
    cr_expect_eq(sign->reject.on_reject, ON_REJECT_VOTE);
    cr_expect_eq(sign->reject.on_fail, ON_FAIL_REFUSE);
    cr_expect_eq(sign->reject.participants, PARTICIPANTS_CHOOSE);
    cr_expect(sign->reject.recheck.is_set && sign->reject.recheck.names.count == 0);
    cr_expect_eq(sign->assignment.rule, APPROVERS_MANAGER_CHAIN);
    cr_expect_eq(sign->assignment.rule_level, 3);
    cr_expect_eq(sign->assignment.on_nobody, ON_NOBODY_PEOPLE);
    expect_names(sign->assignment.fallback, "li wang");
    cr_expect_eq(sign->assignment.on_self, ON_SELF_MANAGER);
    cr_expect_eq(sign->assignment.on_repeat, ON_REPEAT_PASS);
    cr_expect_eq(sign->on_time_limit, TIME_LIMIT_ESCALATE);
    cr_expect_eq(sign->disabled_actions, ACTION_TAKE_BACK | ACTION_BATCH);
    cr_expect_str_eq(step_action_name(ACTION_TAKE_BACK), "takeBack");
}

Test(reader, events_have_their_triggers_hosts_and_barriers) {
    const char *sketch = "boundary:late(on=pay cycle=R2/PT1H interrupting=false) > end(error=E1)\n"
                         "receive:pay(message=paid correlateBy=order) > throw:tell(signal=done)\n"
                         "catch:wait(signal=go barrier=false) > end:no(terminate outcome=refused)";
    const Node *late = sketched_node(sketch, "late");
    cr_expect(node_starts_side_path(late) && late->trigger.timer_kind == TIMER_CYCLE);
    cr_expect_eq(list_first(late->host->boundary_events), late);
    cr_expect_str_eq(late->host->trigger.name, "paid");
    cr_expect_str_eq(late->host->trigger.correlation_variable, "order");
    cr_expect(late->host->is_barrier);
    cr_expect_not(sketched_node(sketch, "tell")->is_barrier);
    cr_expect_not(sketched_node(sketch, "wait")->is_barrier);
    cr_expect_str_eq(sketched_node(sketch, "end")->trigger.name, "E1");
    cr_expect(sketched_node(sketch, "no")->refuses);
    cr_expect_eq(sketched_node(sketch, "no")->trigger.kind, TRIGGER_TERMINATE);
}

Test(reader, scopes_nest) {
    const Node *inner =
        sketched_node("start > sub:outer(rejectScope=open) {\n"
                      "  start:first > a, b > inclusive:join\n"
                      "  eventSub:side { start:alarm(timer=PT1H interrupting=false) > inner }\n"
                      "} > end",
                      "inner");
    const Node *side = inner->scope->owner;
    const Node *outer = side->scope->owner;
    cr_expect(side->kind == NODE_EVENT_SUB_PROCESS && node_starts_side_path(side));
    cr_expect_eq(list_first(outer->body->event_sub_processes), side);
    cr_expect_eq(outer->body->inclusive_joins.count, 1);
    cr_expect_eq(outer->reject_scope, REJECT_SCOPE_OPEN);
    cr_expect(scope_contains(outer->body, inner) && !scope_contains(outer->body, outer));
    cr_expect_eq(inner->scope->process->all_nodes.count, 10);
}

Test(reader, calls_and_services_have_their_mappings) {
    const char *sketch = "call:c(calls=child in=a:b in=${a + 1}:c out=all) >"
                         " service:s(flowable:type=external-worker flowable:topic=pay)";
    const Node *call = sketched_node(sketch, "c");
    expect_source(call->call.process_key, "child");
    cr_expect_str_eq(((Mapping *)list_first(call->inputs))->source, "a");
    expect_source(((Mapping *)list_last(call->inputs))->source_expression, "${a + 1}");
    cr_expect(call->call.returns_variables && !call->call.inherits_variables);
    expect_source(sketched_node(sketch, "s")->service.topic, "pay");
    cr_expect_eq(sketched_node(sketch, "s")->service.attempts, 3);
}

Test(reader, link_events_are_a_flow_and_data_objects_are_variables) {
    const Model *model = read_xml(definitions(
        "<process id='p'><dataObject id='d' name='limit' itemSubjectRef='xsd:double'>"
        "<extensionElements><flowable:value>1.50</flowable:value></extensionElements></dataObject>"
        "<intermediateThrowEvent id='a'><linkEventDefinition name='L'/></intermediateThrowEvent>"
        "<intermediateCatchEvent id='b'><linkEventDefinition name='L'/></intermediateCatchEvent>"
        "</process>"));
    const Flow *link = list_first(node_in(model, "a")->outgoing);
    cr_expect(link->target == node_in(model, "b") && link->target->kind == NODE_THROW_EVENT);
    const InitialVariable *limit = list_first(link->target->scope->initial_variables);
    cr_expect_str_eq(json_print(arena, limit->value), "1.50");
    cr_expect_eq(model->faults.count, 0);
}

Test(reader, nothing_that_matters_is_ignored_in_silence) {
    static const struct {
        const char *sketch;
        const char *code;
        bool is_fatal;
        const char *words;
    } ROWS[] = {
        {"service:a(class=com.Pay)", "unsupported", true, "flowable:class=\"com.Pay\""},
        {"service:a(activiti:type=mail)", "unsupported", true, "activiti:type=\"mail\""},
        {"script:a", "unsupported", true, "<scriptTask>"},
        {"complexGateway:a", "unsupported", true, "<complexGateway>"},
        {"adHocSubProcess:a", "unsupported", true, "<adHocSubProcess>"},
        {"userTusk:a", "unsupported", true, "<userTusk>"},
        {"end:a(timer=PT1H)", "unsupported", true, "timerEventDefinition"},
        {"catch:a(timer=PT1H signal=go)", "unsupported", true, "signalEventDefinition"},
        {"a(extension=`<flowable:taskListener/>`)", "unsupported", true, "taskListener"},
        {"a(flowable:owner=li)", "unsupported", false, "flowable:owner"},
        {"a(rejectto=any)", "attribute-invalid", true, "bf:rejectto"},
        {"a(rejectTo=any,first)", "attribute-invalid", true, "any,first"},
        {"a(barrier=yes)", "attribute-invalid", true, "bf:barrier=\"yes\""},
        {"a(approverLevel=0)", "attribute-invalid", true, "approverLevel"},
        {"a(onReject=group)", "attribute-invalid", false, "no effect"},
        {"parallel:a(rejectScope=open)", "attribute-invalid", true, "open"},
        {"catch:a", "attribute-invalid", true, "eventDefinition"},
        {"catch:a(timer='')", "attribute-invalid", true, "timeDuration"},
        {"call:a", "attribute-invalid", true, "calledElement"},
        {"a(form=missing)", "form-unknown", true, "missing"},
        {"a(default=elsewhere)", "flow-dangling", true, "elsewhere"},
        {"boundary:a(on=start timer=PT1H); start", "flow-dangling", true, "start"},
        {"sub:s { b }; c -[id=a]> b", "flow-dangling", true, "“b”"},
        {"a -[id=a]> b", "id-duplicate", true, "another element"},
        {"process a; process a", "id-duplicate", true, "two processes"},
        {"process a(timeZone=Mars/Base)", "attribute-invalid", true, "Mars/Base"},
        {"process a(extension=`<bf:form id='f'>{}</bf:form>`)", "form-invalid", true, "components"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(ROWS); row++) {
        const Model *model = sketch_to_model(arena, ROWS[row].sketch);
        cr_assert_eq(model->faults.count, 1, "%s", ROWS[row].sketch);
        const ModelFault *fault = list_first(model->faults);
        cr_expect_str_eq(fault->code, ROWS[row].code, "%s", ROWS[row].sketch);
        cr_expect_eq(fault->is_fatal, ROWS[row].is_fatal, "%s", ROWS[row].sketch);
        cr_expect_str_eq(fault->element_id, "a");
        cr_expect_gt(fault->line, 1);
        expect_contains(fault->message.english, ROWS[row].words);
    }
}
