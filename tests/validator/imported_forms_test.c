/* Other tools' JSON: yudao's step lists and forms, and Flowable's forms. */
#include "engine/api/sandbox.h"
#include "engine/definition/form/form.h"
#include "tests/validator/checking.h"
#include "validator/import/join.h"

TestSuite(imported_forms, .init = begin, .fini = end);

static Sandbox *sandbox;
static const Process *process;
static const char *report;

static const char *quoted(const char *text) {
    return g_strdelimit(TEXT("%s", text), "'", '"');
}

static List files_of(const char *const *texts) {
    List files = {0};
    for (; *texts; texts++) {
        NamedSource *file = ARENA_NEW(arena, NamedSource);
        *file = (NamedSource){TEXT("file%zu", files.count + 1),
                              source_of(**texts == '<' ? *texts : quoted(*texts))};
        list_append(arena, &files, file);
    }
    return files;
}

static const char *refusal_of(const char *const *texts) {
    Error error = {.arena = arena};
    Source model;
    cr_assert(!import_join(arena, files_of(texts), &model, &error));
    return TEXT("%s %s", error.type->code, error.message.english);
}

static const Validation *check(const char *const *texts) {
    Error error = {.arena = arena};
    Source model;
    cr_assert(import_join(arena, files_of(texts), &model, &error), "%s", error.message.english);
    const Validation *validation = check_source(model, PROFILE_IMPORT);
    report = text_of(validation, LANGUAGE_ENGLISH);
    return validation;
}

static void publish(const char *const *texts) {
    const Validation *validation = check(texts);
    cr_assert(validation->is_valid, "%s", report);
    process = list_first(validation->model->processes);
    sandbox = sandbox_new(arena, 1798761600000);
    for (const char *const *id = PARAMS("1", "2", "3", "4", "7"); *id; id++) {
        Person *person = ARENA_NEW(arena, Person);
        *person = (Person){.id = *id, .name = *id};
        list_append(arena, &sandbox->people, person);
    }
    sandbox_publish(sandbox, process, true);
}

/* The open tasks, as step:person; "ended"; or the error's code. */
static const char *give(Command command, const char *variables) {
    command.variables = json_parse_stored(arena, quoted(variables));
    Error error = {.arena = arena};
    if (!sandbox_run(sandbox, &command, &error)) {
        return error.type->code;
    }
    List tasks = {0};
    LIST_EACH (const Task, task, sandbox_open_tasks(sandbox)) {
        list_append(arena, &tasks, TEXT("%s:%s", task->activity_id, task->assignee));
    }
    return tasks.count ? strings_join(arena, tasks, " ") : "ended";
}

static const char *start(const char *variables) {
    return give((Command){.kind = COMMAND_START,
                          .actor = sandbox_actor(sandbox, "7"),
                          .start.definition = list_first(sandbox->definitions)},
                variables);
}

static const char *approve(const char *variables) {
    const Task *task = list_first(sandbox_open_tasks(sandbox));
    return give((Command){.kind = COMMAND_APPROVE,
                          .actor = sandbox_actor(sandbox, task->assignee),
                          .task = task->number},
                variables);
}

static const char *components_of(const char *step) {
    const Json *schema = process_find_node(process, step)->fields.form->schema;
    return g_strdelimit(json_print(arena, json_get(schema, "components")), "\"", '\'');
}

#define END "{'id': 'EndEvent', 'type': 1}"
#define LIST(steps) "{'id': 'StartUserNode', 'type': 10, 'name': 'Ask', 'childNode': " steps "}"
#define APPROVAL(id, people, more, next)                                                           \
    "{'id': '" id "', 'type': 11, 'approveType': 1, 'candidateStrategy': 30,"                      \
    " 'candidateParam': '" people "', " more ", 'childNode': " next "}"
#define BY(id, person, next) APPROVAL(id, person, "'approveMethod': 1", next)
#define BRANCH(id, setting, steps)                                                                 \
    "{'id': '" id "', 'type': 50, 'conditionSetting': " setting ", 'childNode': " steps "}"
#define FORK(type, branches, next)                                                                 \
    "{'id': 'fork', 'type': " type ", 'conditionNodes': [" branches "], 'childNode': " next "}"
#define RULE(left, relation, right)                                                                \
    "{'leftSide': '" left "', 'opCode': '" relation "', 'rightSide': '" right "'}"
#define ALL_OF(rules)                                                                              \
    "{'conditionType': 2, 'conditionGroups': {'and': false, 'conditions': [{'and': true,"          \
    " 'rules': [" rules "]}]}}"
#define OTHERWISE "{'defaultFlow': true}"

Test(imported_forms, a_step_list_branches_by_its_rules) {
    const char *const rows[][2] = {{"{'days': 4, 'kind': 'sick'}", "long:1"},
                                   {"{'days': 3, 'kind': 'sick'}", "last:2"},
                                   {"{'days': 4, 'kind': 'trip'}", "last:2"},
                                   {"{}", "last:2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        publish(PARAMS(
            LIST(FORK("51",
                      BRANCH("many", ALL_OF(RULE("days", ">", "3") "," RULE("kind", "==", "sick")),
                             BY("long", "1", "{}")) "," BRANCH("few", OTHERWISE, "null"),
                      BY("last", "2", END)))));
        expect_text(start(rows[i][0]), rows[i][1]);
    }
    expect_text(approve("{}"), "ended");
}

Test(imported_forms, parallel_and_inclusive_branches_meet_again) {
    publish(PARAMS(LIST(FORK(
        "52",
        BRANCH("x", "null", BY("a", "1", "null")) "," BRANCH("y", "null", BY("b", "2", "null")),
        BY("c", "3", "null")))));
    expect_text(start("{}"), "a:1 b:2");
    expect_text(approve("{}"), "b:2");
    expect_text(approve("{}"), "c:3");
    expect_text(approve("{}"), "ended");
    publish(PARAMS(LIST(
        FORK("53",
             BRANCH("x", ALL_OF(RULE("tags", "contain", "it")), BY("a", "1", "null")) "," BRANCH(
                 "y", "{'conditionType': 1, 'conditionExpression': '${sum > 5}'}",
                 BY("b", "2", "null")) "," BRANCH("z", OTHERWISE, BY("c", "3", "null")),
             END))));
    expect_text(start("{'tags': ['it'], 'sum': 6}"), "a:1 b:2");
}

Test(imported_forms, several_approvers_decide_by_the_steps_method) {
    const char *const rows[][4] = {
        {"'approveMethod': 2, 'approveRatio': 60", "a:1 a:2 a:3", "a:2 a:3", "ended"},
        {"'approveMethod': 2, 'approveRatio': 100", "a:1 a:2 a:3", "a:2 a:3", "a:3"},
        {"'approveMethod': 4", "a:1", "a:2", "a:3"},
        {"'approveMethod': 3", "a:1 a:2 a:3", "ended", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        publish(PARAMS(TEXT(LIST(APPROVAL("a", "1,2,3", "%s", END)), rows[i][0])));
        expect_text(start("{}"), rows[i][1]);
        expect_text(approve("{}"), rows[i][2]);
        expect_text(rows[i][3] ? approve("{}") : NULL, rows[i][3]);
    }
}

Test(imported_forms, a_router_goes_back_to_the_step_that_it_names) {
    publish(PARAMS(
        LIST(BY("a", "1",
                "{'id': 'r', 'type': 54, 'routerGroups': [{'nodeId': 'a', 'conditionType': 1,"
                " 'conditionExpression': '${again}'}], 'childNode': " END "}"))));
    expect_text(start("{}"), "a:1");
    expect_text(approve("{'again': true}"), "a:1");
    expect_text(approve("{'again': false}"), "ended");
}

Test(imported_forms, the_other_kinds_of_step_are_translated_or_reported) {
    publish(PARAMS(LIST(APPROVAL(
        "a", "1",
        "'approveMethod': 1, 'signEnable': true, 'taskCreateListener': {'enable': true},"
        " 'timeoutHandler': {'enable': true, 'type': 2, 'timeDuration': 'PT6H'}",
        "{'id': 'cc', 'type': 12, 'candidateStrategy': 30, 'candidateParam': '4', 'childNode':"
        "{'id': 'shy', 'type': 12, 'candidateStrategy': 30, 'candidateParam': '3',"
        " 'fieldsPermission': [{'field': 'pay', 'permission': '3'}], 'childNode':"
        "{'id': 'wait', 'type': 14, 'delaySetting': {'delayType': 1, 'delayTime': 'P1D'}, 'childNode':"
        "{'id': 'hook', 'type': 15, 'triggerSetting': {'type': 2}, 'childNode':"
        "{'id': 'call', 'type': 20, 'childProcessSetting': {'calledProcessDefinitionKey': 'pay',"
        " 'skipStartUserNode': true, 'inVariables': [{'source': 'x', 'target': 'y'}],"
        " 'multiInstanceSetting': {'enable': true, 'sourceType': 1, 'source': '2'}}}}}}}"))));
    expect_contains(report, "a time limit of PT6H, with the action “approve”");
    expect_contains(report, "signEnable");
    expect_contains(report, "bpmUserTaskListener");
    expect_contains(report, "strategy 30 of “cc” became");
    cr_expect_eq(process_find_node(process, "cc")->assignment.rule, APPROVERS_PEOPLE);
    cr_expect(!process_find_node(process, "shy")->assignment.rule);
    expect_contains(report, "copy step “shy”");
    expect_contains(report, "bpmTriggerTaskDelegate");
    cr_expect_eq(process_find_node(process, "wait")->trigger.kind, TRIGGER_TIMER);
    cr_expect(process_find_node(process, "hook_callback"));
    cr_expect(process_find_node(process, "call")->multi_instance);
}

Test(imported_forms, a_whole_model_brings_its_key_settings_and_form) {
    publish(PARAMS(
        "{'code': 0, 'data': {'key': 'leave', 'name': 'Leave', 'autoApprovalType': 1,"
        " 'startUserIds': [7], 'allowWithdrawTask': false, 'processIdRule': {'enable': true},"
        " 'titleSetting': {'enable': true, 'title': '{PROCESS_START_USER_ID}: {days}{PROCESS_START_TIME}'},"
        " 'formFields': ['{\\'type\\': \\'inputNumber\\', \\'field\\': \\'days\\', \\'$required\\': true}'],"
        " 'simpleModel': " LIST(BY("a", "1", BY("b", "1", END))) "}}"));
    expect_text(process->key, "leave");
    expect_contains(report, "only these users may start “Leave”: 7");
    expect_contains(report, "bf:disable=\"takeBack\"");
    expect_contains(report, "titleSetting of “Leave” became bf:title");
    expect_contains(report, "had the time of submitting");
    expect_contains(report, "processIdRule");
    expect_text(start("{}"), "field_invalid");
    expect_text(start("{'days': 2}"), "a:1");
    expect_text(approve("{}"), "ended");
}

#define LEAVE_FORM                                                                                 \
    "[{'type': 'fcRow', 'children': [{'type': 'col', 'children': ["                                \
    "  {'type': 'inputNumber', 'field': 'days', 'title': 'Days', 'props': {'max': 9}},"            \
    "  {'type': 'radio', 'field': 'kind', 'options': [{'label': 'Sick', 'value': 1},"              \
    "   {'label': 'Trip', 'value': 2}], 'control': [{'value': 2, 'rule': ['city']}]}]}]},"         \
    " {'type': 'input', 'field': 'city', '$required': 'Where to?'},"                               \
    " {'type': 'tableForm', 'field': 'lines', 'props': {'columns': [{'label': 'Price', 'rule':"    \
    "  [{'type': 'inputNumber', 'field': 'price', 'validate': [{'min': 1, 'adapter': true}]}]}]}}]"

Test(imported_forms, yudaos_form_is_checked_and_each_step_changes_only_what_it_may) {
    publish(PARAMS(LEAVE_FORM,
                   LIST(BY("a", "1",
                           APPROVAL("b", "2",
                                    "'approveMethod': 1, 'fieldsPermission': [{'field': 'days',"
                                    " 'permission': '2'}, {'field': 'city', 'permission': '3'}]",
                                    END)))));
    expect_text(start("{'days': 10}"), "field_invalid");
    expect_text(start("{'kind': 3}"), "field_invalid");
    expect_text(start("{'kind': 2}"), "field_invalid");
    expect_text(start("{'lines': [{'price': 0}]}"), "field_invalid");
    expect_text(start("{'kind': 1, 'days': 2, 'lines': [{'price': 5}]}"), "a:1");
    expect_text(approve("{'days': 1}"), "variable_not_writable");
    expect_text(approve("{}"), "b:2");
    expect_text(approve("{'kind': 2}"), "variable_not_writable");
    expect_text(approve("{'days': 1}"), "ended");
    cr_expect(!step_may_see(process_find_node(process, "b"), "city"));
    expect_contains(components_of("a"), "'label':'Price'");
}

Test(imported_forms, a_condition_names_a_field_plainly_and_still_allows_it_to_be_empty) {
    publish(PARAMS(LEAVE_FORM,
                   LIST(FORK("51",
                             BRANCH("many", ALL_OF(RULE("days", ">", "3") "," RULE("x", "!=", "1")),
                                    BY("long", "1", "null")) "," BRANCH("few", OTHERWISE, "null"),
                             BY("last", "2", END)))));
    const Flow *flow = list_first(process_find_node(process, "fork")->outgoing);
    expect_text(expression_source(flow->condition),
                "${days > 3 && var:getOrDefault(x, null) != 1}");
    expect_text(start("{}"), "last:2");
}

Test(imported_forms, each_rule_of_form_create_has_its_field_or_is_reported) {
    const char *const rows[][3] = {
        {"'input', 'props': {'type': 'textarea', 'maxlength': '20'}", "'textarea'", NULL},
        {"'input', 'title': '=1+{{x}}'", "'label':' =1+{ {x}}'", NULL},
        {"'input', 'validate': [{'type': 'string', 'min': 2}]", "'minLength':2", NULL},
        {"'input', 'validate': [{'pattern': '^a'}, {'email': true}]",
         "'^a','validationType':'email'", NULL},
        {"'input', 'validate': [{'pattern': '('}]", "'textfield'", "setting “(”"},
        {"'input', 'validate': [{'validator': 'f'}]", "'textfield'", "setting “validator”"},
        {"'input', 'value': '=1'", "'textfield'", "setting “value”"},
        {"'input', 'on': {'change': 'f'}", "'textfield'", "setting “on”"},
        {"'input', 'control': [{'value': 1, 'method': 'disabled'}]", "'textfield'",
         "setting “control”"},
        {"'input', 'hidden': true", "[]", "is left out"},
        {"'rate', 'value': 3", "'max':5},'type':'number','defaultValue':3", NULL},
        {"'switch', '$required': true", "'label':'f','type':'checkbox'}", NULL},
        {"'switch', 'props': {'activeValue': 1, 'inactiveValue': 0}", "'radio'", NULL},
        {"'select', 'props': {'multiple': true}, 'options': [{'value': 'a'}]", "'taglist'", NULL},
        {"'select', 'effect': {'fetch': {'action': '/x'}}, 'options': [{'value': 1}]",
         "'textfield'", "simpler"},
        {"'datePicker', 'props': {'type': 'datetime'}", "'subtype':'datetime'", NULL},
        {"'datePicker', 'props': {'type': 'datetimerange'}", "'daterange'", "simpler"},
        {"'timePicker'", "'subtype':'time'", NULL},
        {"'UploadFile', 'props': {'fileType': ['doc', 'pdf']}", "'.doc,.docx,.pdf'", NULL},
        {"'UserSelect', 'props': {'defaultCurrentUser': true}", "'=applicant().id'", NULL},
        {"'DictSelect', 'props': {'dictType': 'kinds'}", "'list':'kinds'", "dictionary “kinds”"},
        {"'subForm', 'props': {'rule': [{'type': 'input', 'field': 'g'}]}", "'group','path':'f'",
         NULL},
        {"'signaturePad'", "[]", "is left out"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        publish(PARAMS(LIST(BY("a", "1", END)), TEXT("[{'field': 'f', 'type': %s}]", rows[i][0])));
        expect_contains(components_of("a"), rows[i][1]);
        if (rows[i][2]) {
            expect_contains(report, rows[i][2]);
        } else {
            cr_expect(!strstr(report, "of the form “"), "%s", report);
        }
    }
}

static const char *keyed_model(void) {
    return sketch_to_xml(arena, "process claim\n"
                                "start(formKey=ask) > check(assignee=1 formKey=check)"
                                " > exclusive:verdict\n"
                                "verdict -[${form_check_outcome == 'Pay'}]> pay(assignee=2) > end\n"
                                "verdict -[default]> end");
}

#define ASK                                                                                        \
    "{'key': 'ask', 'editorJson': {'fields': [{'type': 'container', 'fields': [["                  \
    " {'id': 'sum', 'name': 'Sum', 'type': 'integer', 'required': true}], ["                       \
    " {'id': 'code', 'type': 'text', 'params': {'regexPattern': 'a|b'}}]]},"                       \
    " {'id': 'kind', 'type': 'dropdown', 'hasEmptyValue': true, 'value': 'Choose',"                \
    "  'options': [{'name': 'Choose'}, {'id': 't', 'name': 'Trip'}, {'name': 'Meal'}]}]}}"
#define CHECK(outcomes)                                                                            \
    "{'key': 'check', 'outcomes': [" outcomes "], 'fields': ["                                     \
    " {'id': 'sum', 'name': 'Sum', 'type': 'integer', 'readOnly': true},"                          \
    " {'type': 'expression', 'expression': 'For ${kind}'},"                                        \
    " {'name': 'Total', 'type': 'expression', 'expression': '${sum * 2}'}]}"

Test(imported_forms, flowables_forms_go_to_the_steps_that_name_them) {
    publish(PARAMS(keyed_model(), ASK, CHECK("{'name': 'Pay'}, {'name': 'Deny'}")));
    cr_expect(!strstr(report, "not in the file"), "%s", report);
    expect_contains(report, "“Total” (expression) of the form “check” is left out");
    expect_contains(components_of("check"), "'For {{kind}}'");
    expect_text(start("{}"), "field_invalid");
    expect_text(start("{'sum': 1.5}"), "field_invalid");
    expect_text(start("{'sum': 1, 'code': 'ab'}"), "field_invalid");
    expect_text(start("{'sum': 1, 'kind': 'Choose'}"), "field_invalid");
    expect_text(start("{'sum': 1, 'kind': 't', 'code': 'b'}"), "check:1");
    expect_text(approve("{'sum': 2, 'form_check_outcome': 'Pay'}"), "variable_not_writable");
    expect_text(approve("{}"), "field_invalid");
    expect_text(approve("{'form_check_outcome': 'Pay'}"), "pay:2");
}

Test(imported_forms, outcomes_are_buttons_where_each_has_a_flow_of_its_own) {
    publish(PARAMS(keyed_model(), CHECK("{'name': 'Pay'}, {'name': 'Deny'}")));
    const DrawnDecision *buttons = step_drawn_decision(arena, process_find_node(process, "check"));
    expect_text(json_string(((const DecisionOption *)list_last(buttons->options))->value), "Deny");
    publish(PARAMS(keyed_model(), CHECK("{'name': 'Pay'}, {'name': 'Deny'}, {'name': 'Later'}")));
    cr_expect(!step_drawn_decision(arena, process_find_node(process, "check")));
}

Test(imported_forms, camundas_form_is_taken_as_it_is) {
    publish(PARAMS(sketch_to_xml(arena, "process p\nstart > a(assignee=1 camunda:formRef=f"
                                        " camunda:formRefBinding=latest) > end"),
                   "{'id': 'f', 'components': [{'type': 'number', 'key': 'n'}]}"));
    expect_text(components_of("a"), "[{'type':'number','key':'n'}]");
    cr_expect(!strstr(report, "formRef"), "%s", report);
}

Test(imported_forms, files_that_do_not_go_together_are_named) {
    expect_contains(refusal_of(PARAMS(ASK, LEAVE_FORM)),
                    "files_mismatched These files are all forms");
    expect_contains(refusal_of(PARAMS(LIST(END), keyed_model())), "file2: It is a second model");
    expect_contains(refusal_of(PARAMS(LIST(END), LEAVE_FORM, LEAVE_FORM)),
                    "file3: A model of yudao has one");
    expect_contains(refusal_of(PARAMS(LIST(END), ASK)), "No step of the model names");
    expect_contains(refusal_of(PARAMS(LIST(END), "{'childShapes': []}")),
                    "file2: The file is a drawing");
    expect_contains(refusal_of(PARAMS(LIST("{'id': 'x', 'name': 'Odd', 'type': 99}"))),
                    "step_list_invalid The “type” of yudao's step “Odd”");
    expect_contains(refusal_of(PARAMS(LIST("{'type': 11}"))), "The “id”");
    expect_contains(
        refusal_of(PARAMS(LIST(FORK("51", BRANCH("x", ALL_OF(RULE("a", "~", "1")), "null"), END)))),
        "The “opCode”");
    expect_contains(refusal_of(PARAMS("{'simpleModel': 1}")), "has no steps");
}

Test(imported_forms, a_form_of_too_many_parts_is_an_error_and_is_not_cut_short) {
    GString *form = g_string_append(arena_string_buffer(arena), "[");
    for (int i = 0; i < 5000; i++) {
        g_string_append(form, "{'type': 'col', 'children': []},");
    }
    g_string_append(form, "{'type': 'input', 'field': 'last'}]");
    cr_expect(!check(PARAMS(LIST(BY("a", "1", END)), form->str))->is_valid);
    expect_contains(report, "limit of 5,000");
}
