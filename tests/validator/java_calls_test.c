/* Calls to Java: how they are marked, and how a model runs once they are replaced. */
#include "engine/api/sandbox.h"
#include "engine/definition/model/reader.h"
#include "tests/validator/checking.h"
#include "validator/analysis/java_calls.h"
#include "validator/import/call_replacements.h"

TestSuite(java_calls, .init = begin, .fini = end);

#define MANAGER "{`call`: `staff.boss(execution)`, `rule`: {`approvers`: `manager`}}"
#define WORKER(call) "{`call`: `" call "`, `worker`: {`topic`: `ask`, `variable`: `answer`}}"
#define FORMULA(call, formula) "{`call`: `" call "`, `formula`: `" formula "`}"
#define CHOICE(condition)                                                                          \
    "start > exclusive:size; size -[" condition "]> boss > end; size -[default]> clerk > end"
#define SIGNERS(list, more) "start > sign(each=" list " onReject=group " more ") > end"

static Sandbox *sandbox;

static Json *json_of(const char *text) {
    Json *json = json_parse_stored(arena, g_strdelimit(TEXT("%s", text), "`", '"'));
    cr_assert(json, "%s", text);
    return json;
}

static const Validation *import(const char *xml, const char *replacements) {
    return validator_check(
        arena, source_of(xml),
        (ValidationOptions){.profile = PROFILE_IMPORT,
                            .is_for_publishing = true,
                            .call_replacements = json_of(TEXT("[%s]", replacements))});
}

/* As call:ways. */
static const char *marks_of(const Validation *validation) {
    List marks = {0};
    LIST_EACH (const Finding, finding, validation->findings) {
        if (json_get(finding->params, "ways")) {
            list_append(arena, &marks,
                        TEXT("%s:%s", json_get_string(finding->params, "call"),
                             json_get_string(finding->params, "ways")));
        }
    }
    return strings_join(arena, marks, "; ");
}

static void publish(const char *sketch, const char *replacements) {
    const Validation *validation = import(sketch_to_xml(arena, sketch), replacements);
    cr_assert(validation->is_valid, "%s", text_of(validation, LANGUAGE_ENGLISH));
    sandbox = sandbox_new(arena, 1798761600000);
    for (const char *const *id = PARAMS("li", "wang", "boss", "clerk"); *id; id++) {
        Person *person = ARENA_NEW(arena, Person);
        *person = (Person){.id = *id, .name = *id, .manager = **id == 'l' ? "wang" : NULL};
        list_append(arena, &sandbox->people, person);
    }
    const Model *model = model_read(arena, validation->translated.bytes,
                                    validation->translated.length, &(Error){.arena = arena});
    sandbox_publish(sandbox, list_first(model->processes), true);
}

/* The assignees of the open tasks, or the error's code. */
static const char *give(Command command, const char *variables) {
    command.variables = json_of(variables);
    Error error = {.arena = arena};
    if (!sandbox_run(sandbox, &command, &error)) {
        return error.type->code;
    }
    List people = {0};
    LIST_EACH (const Task, task, sandbox_open_tasks(sandbox)) {
        list_append(arena, &people, task->assignee ? task->assignee : "nobody");
    }
    return strings_join(arena, people, " ");
}

static const char *start(const char *variables) {
    return give((Command){.kind = COMMAND_START,
                          .actor = sandbox_actor(sandbox, "li"),
                          .start.definition = list_first(sandbox->definitions)},
                variables);
}

static const char *decide(CommandKind kind) {
    const Task *task = list_first(sandbox_open_tasks(sandbox));
    return give((Command){.kind = kind,
                          .actor = sandbox_actor(sandbox, task->assignee),
                          .comment = "Seen",
                          .task = task->number},
                "{}");
}

static const char *answer(const char *variables) {
    const Wait *job = list_first(sandbox_waits(sandbox));
    cr_assert(job && job->kind == WAIT_WORKER && string_equals(job->name, "ask"));
    return give((Command){.kind = COMMAND_FIRE, .wait = job->number}, variables);
}

Test(java_calls, each_call_is_found_whole_and_spelt_one_way) {
    static const char *const ROWS[][2] = {
        {"${ a . b( x , 'p  q' ) }", "a.b(x,'p  q')"},
        {"${a.b(x) && !c.d().e[0].size() > 1}", "a.b(x)|c.d().e[0].size()"},
        {"${a.b(c.d(')'))}", "a.b(c.d(')'))"},
        {"${list.contains(a.b())}", "a.b()"},
        {"${not(a.b()) and (c.d())}", "a.b()|c.d()"},
        {"${execution.getVariable('order').isBig()}", "execution.getVariable('order').isBig()"},
        {"R3/${date:format(from)}/PT2S, #{a.b(x  or  y)}", "date:format(from)|a.b(x or y)"},
        {"${x ? y : a.b()}", "a.b()"},
        {"${'a.b()' == x.trim()} c.d() \\${e.f()}", ""},
        {"${execution.getProcessInstanceId()} ${vars:get(x)}", ""},
        {"${a.b('}", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        List texts = {0};
        LIST_EACH (const CallSpan, span, java_call_spans(arena, ROWS[i][0])) {
            list_append(arena, &texts, span->text);
        }
        expect_text(strings_join(arena, texts, "|"), ROWS[i][1]);
    }
}

Test(java_calls, a_mark_says_what_fits_where_the_call_stands) {
    static const char *const ROWS[][2] = {
        {"start > a(assignee=${b.c()}) > end", "b.c():formula rule worker"},
        {"start > a(candidateUsers=${b.c()} candidateGroups=g) > end", "b.c():formula worker"},
        {"start > a(assignee=${b.c()} dueDate=${b.c()}) > end",
         "b.c():formula worker; b.c():formula worker"},
        {CHOICE("${!b.c()}"), "b.c():formula feel worker"},
        {CHOICE("${b.c() || d.e()}"), "b.c():formula worker; d.e():formula worker"},
        {SIGNERS("${b.c()}", ""), "b.c():formula rule worker"},
        {SIGNERS("list", "assignee=${b.c(signer)}"), "b.c(signer):formula"},
        {SIGNERS("list", "until=${b.c()}"), "b.c():formula feel"},
        {"start > a(assignee=${b.c(unit)} extension=`<bf:input name='unit' value='x'/>`) > end",
         "b.c(unit):formula rule"},
        {"start > a(extension=`<camunda:inputOutput><camunda:outputParameter name='x'>${b.c()}"
         "</camunda:outputParameter></camunda:inputOutput>`) > end",
         "b.c():formula"},
        {"start(timer=${b.c()}) > a > end", "b.c():formula"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const Validation *validation = check_sketch(ROWS[i][0], PROFILE_IMPORT);
        cr_expect_not(validation->is_valid);
        expect_text(marks_of(validation), ROWS[i][1]);
    }
}

Test(java_calls, a_replacement_that_does_not_fit_leaves_the_mark) {
    const char *xml = sketch_to_xml(arena, CHOICE("${staff.boss(execution) == 'li' && b.c()}"));
    expect_text(marks_of(import(xml, MANAGER "," FORMULA("b.c()", "=true"))),
                "staff.boss(execution):formula worker; b.c():formula worker");
    cr_expect_eq(call_replacements_apply(arena, source_of(xml), json_of("[" MANAGER "]")).bytes,
                 xml);
}

Test(java_calls, a_rule_names_the_approvers) {
    publish("start > a(assignee=`${ staff.boss( execution ) }` candidateUsers=clerk) > end",
            MANAGER);
    expect_text(start("{}"), "wang");
    publish(SIGNERS("${staff.all()}", ""),
            "{`call`: `staff.all()`, `rule`: {`approvers`: `people`, `value`: `boss,clerk`}}");
    expect_text(start("{}"), "boss clerk");
}

Test(java_calls, a_rule_that_finds_nobody_does_not_pass_like_an_empty_list) {
    publish(SIGNERS("${staff.all()}", ""),
            "{`call`: `staff.all()`, `rule`: {`approvers`: `manager`, `level`: 2}}");
    expect_text(start("{}"), "nobody");
}

Test(java_calls, a_formula_keeps_its_meaning_inside_another) {
    static const char *const ROWS[][4] = {
        {CHOICE("${b.c()}"), FORMULA("b.c()", "=n > 5"), "clerk", "boss"},
        {CHOICE("${not b.c()}"), FORMULA("b.c()", "=n > 5 or n < 0"), "boss", "clerk"},
        {CHOICE("${b.c() * 2 > 9}"), FORMULA("b.c()", "${n - 1}"), "clerk", "boss"},
        {CHOICE("${b.c() && !b.c()}"), FORMULA("b.c()", "${n < 6 || n > 5}"), "clerk", "clerk"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        publish(ROWS[i][0], ROWS[i][1]);
        expect_text(start("{`n`: 5}"), ROWS[i][2]);
        publish(ROWS[i][0], ROWS[i][1]);
        expect_text(start("{`n`: 6}"), ROWS[i][3]);
    }
}

Test(java_calls, a_formula_ends_a_countersign) {
    publish(SIGNERS("list", "until=${votes.enough(execution)}"),
            FORMULA("votes.enough(execution)", "${nrOfApproved * 2 > nrOfInstances}"));
    expect_text(start("{`list`: [`wang`, `boss`, `clerk`]}"), "wang boss clerk");
    expect_text(decide(COMMAND_APPROVE), "boss clerk");
    expect_text(decide(COMMAND_APPROVE), "");
}

Test(java_calls, a_worker_is_asked_before_a_gateway_and_again_after_a_reject) {
    publish("start > apply > exclusive:size; size -[${b.c(n)}]> boss > end;"
            "size -[${!b.c(n)}]> clerk > end",
            WORKER("b.c(n)"));
    expect_text(start("{}"), "li");
    expect_text(decide(COMMAND_APPROVE), "");
    expect_text(answer("{}"), "expression_failed");
    expect_text(answer("{`answer`: true}"), "boss");
    expect_text(decide(COMMAND_REJECT), "li");
    expect_text(decide(COMMAND_APPROVE), "");
    expect_text(answer("{`answer`: false}"), "clerk");
}

Test(java_calls, a_worker_is_asked_after_a_step_that_chooses_its_way) {
    publish("start > wang; wang -[${b.c()}]> boss > end; wang -[default]> clerk > end",
            WORKER("b.c()"));
    expect_text(start("{}"), "wang");
    expect_text(decide(COMMAND_APPROVE), "");
    expect_text(answer("{`answer`: false}"), "clerk");
}

Test(java_calls, a_worker_names_people_inside_a_sub_process) {
    publish("start > sub:inner > end; inner { start:enter > sign(each=${b.c()} onReject=group) >"
            " end:leave }",
            WORKER("b.c()"));
    expect_text(start("{}"), "");
    expect_text(answer("{`answer`: [`boss`, `clerk`]}"), "boss clerk");
}

Test(java_calls, the_diagram_makes_room_for_the_workers_step) {
    GString *xml = arena_string_buffer(arena);
    g_string_append(xml, sketch_to_xml(arena, "start, b > a(assignee=${b.c()}) > end"));
    g_string_replace(
        xml, "</definitions>",
        "<BPMNDiagram xmlns='http://www.omg.org/spec/BPMN/20100524/DI'"
        " xmlns:dc='http://www.omg.org/spec/DD/20100524/DC'"
        " xmlns:di='http://www.omg.org/spec/DD/20100524/DI'><BPMNPlane>"
        "<BPMNShape bpmnElement='start'><dc:Bounds x='0' y='22' width='36' height='36'/></BPMNShape>"
        "<BPMNShape bpmnElement='a'><dc:Bounds x='90' y='0' width='100' height='80'/></BPMNShape>"
        "<BPMNEdge bpmnElement='start_a'><di:waypoint x='36' y='40'/><di:waypoint x='90' y='40'/>"
        "</BPMNEdge><BPMNEdge bpmnElement='b_a'><di:waypoint x='140' y='200'/>"
        "<di:waypoint x='140' y='80'/></BPMNEdge></BPMNPlane></BPMNDiagram></definitions>",
        1);
    const char *drawn =
        call_replacements_apply(arena, source_of(xml->str), json_of("[" WORKER("b.c()") "]")).bytes;
    expect_contains(drawn, "\"start\"><dc:Bounds x=\"0\"");
    expect_contains(drawn, "\"a_ask\"><dc:Bounds x=\"90\" y=\"0\"");
    expect_contains(drawn, "\"a\"><dc:Bounds x=\"240\"");
    expect_contains(drawn, "<di:waypoint x=\"36\" y=\"40\"/><di:waypoint x=\"90\" y=\"40\"/>");
    expect_contains(drawn, "<di:waypoint x=\"290\" y=\"200\"/><di:waypoint x=\"140\" y=\"80\"/>");
    expect_contains(drawn, "<di:waypoint x=\"190\" y=\"40\"/><di:waypoint x=\"240\" y=\"40\"/>");
}

Test(java_calls, a_replacement_that_cannot_work_is_refused_with_its_cause) {
    static const char *const ROWS[][2] = {
        {FORMULA("amount", "${1}"), "one call to Java"},
        {FORMULA("a.b() + c.d()", "${1}"), "one call to Java"},
        {"{`call`: `a.b()`}", "exactly one"},
        {FORMULA("a.b()", "amount > 1"), "one ${…}"},
        {FORMULA("a.b()", "${a}${b}"), "one ${…}"},
        {FORMULA("a.b()", "${c.d()}"), "needs Java"},
        {FORMULA("a.b()", "=1 +"), "not valid"},
        {"{`call`: `a.b()`, `rule`: {`approvers`: `group`}}", "whom it asks"},
        {"{`call`: `a.b()`, `worker`: {`topic`: `t`, `variable`: `a b`}}", "of its own"},
        {"{`call`: `a.b()`, `worker`: {`topic`: `t`, `variable`: `nrOfApproved`}}", "of its own"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        Error error = {.arena = arena};
        cr_assert_not(
            call_replacement_check(arena, json_of(ROWS[i][0]), &(const char *){NULL}, &error));
        cr_expect(error_is(&error, "replacement_invalid"));
        expect_contains(error.message.english, ROWS[i][1]);
    }
}

Test(java_calls, each_run_of_a_repeated_part_keeps_its_own_answers) {
    publish(
        "start > sub:part(each=list) > end; part { start:s > a(assignee=${b.c(signer)} dueDate=${d.e()}) > end:e }",
        WORKER("b.c(signer)") ", {`call`: `d.e()`, `worker`: {`topic`: `ask`, `variable`: `due`}}");
    start("{`list`: [1, 2]}");
    const char *const ANSWERS[] = {"{`answer`: `boss`}", "{`answer`: `clerk`}", "{`due`: `P1D`}",
                                   "{`due`: `P1D`}"};
    const char *people = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ANSWERS); i++) {
        const Wait *oldest = NULL;
        LIST_EACH (const Wait, job, sandbox_waits(sandbox)) {
            oldest = oldest && oldest->number < job->number ? oldest : job;
        }
        cr_assert(oldest);
        people = give((Command){.kind = COMMAND_FIRE, .wait = oldest->number}, ANSWERS[i]);
    }
    expect_text(people, "boss clerk");
}
