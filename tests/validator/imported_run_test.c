/* Imported models, run: they ask the people whom their old engine asked. */
#include "engine/api/sandbox.h"
#include "engine/definition/form/form.h"
#include "engine/definition/model/reader.h"
#include "tests/validator/checking.h"
#include "validator/import/stored.h"
#include "validator/import/unresolved.h"

TestSuite(imported_run, .init = begin, .fini = end);

static Sandbox *sandbox;
static const char *report;

static void add_department(const char *id, const char *parent, const char *head) {
    Department *department = ARENA_NEW(arena, Department);
    *department = (Department){.id = id, .parent = parent, .head = head};
    list_append(arena, &sandbox->departments, department);
}

static void add_person(const char *id, const char *department, const char *groups) {
    Person *person = ARENA_NEW(arena, Person);
    *person = (Person){.id = id,
                       .name = id,
                       .department = department,
                       .groups = strings_split(arena, groups, " ")};
    list_append(arena, &sandbox->people, person);
}

/* As in yudao, nobody has a manager. 7 works in team, under 8; then come 9 and, at the top, 1. The
 * department `headless` has no head. */
static void load(Source file) {
    sandbox = sandbox_new(arena, 1798761600000);
    add_department("top", NULL, "1");
    add_department("sales", "top", "9");
    add_department("team", "sales", "8");
    add_department("headless", "sales", NULL);
    add_person("7", "team", "ROLE5");
    add_person("8", "team", "ROLE5");
    add_person("9", "sales", "");
    add_person("1", "top", "");
    add_person("guest", NULL, "");
    const Model *model = model_read(arena, file.bytes, file.length, &(Error){.arena = arena});
    sandbox_publish(sandbox, list_first(model->processes), true);
}

static const Validation *import_file(Source source) {
    report = text_of(check_source(source, PROFILE_IMPORT), LANGUAGE_ENGLISH);
    const Validation *validation = validator_check(
        arena, source, (ValidationOptions){.profile = PROFILE_IMPORT, .is_for_publishing = true});
    load(validation->translated);
    return validation;
}

static const Validation *import(const char *example) {
    return import_file(source_of(example_to_xml(example)));
}

static void publish(const char *example) {
    cr_assert(import(example)->is_valid, "%s", report);
}

/* The open tasks, as step:people; "ended"; or the error's code. */
static const char *give(Command command, const char *variables) {
    command.variables = json_parse_stored(arena, g_strdelimit(TEXT("%s", variables), "'", '"'));
    Error error = {.arena = arena};
    if (!sandbox_run(sandbox, &command, &error)) {
        return error.type->code;
    }
    List tasks = {0};
    LIST_EACH (const Task, task, sandbox_open_tasks(sandbox)) {
        list_append(arena, &tasks,
                    TEXT("%s:%s", task->activity_id,
                         task->assignee ? task->assignee
                                        : strings_join(arena, task->candidate_users, ",")));
    }
    return tasks.count ? strings_join(arena, tasks, " ") : "ended";
}

static const char *start(const char *user, const char *variables) {
    return give((Command){.kind = COMMAND_START,
                          .actor = sandbox_actor(sandbox, user),
                          .start.definition = list_first(sandbox->definitions)},
                variables);
}

static const char *approve(const char *user, const char *variables) {
    const Task *task = list_first(sandbox_open_tasks(sandbox));
    return give((Command){.kind = COMMAND_APPROVE,
                          .actor = sandbox_actor(sandbox, user),
                          .task = task->number},
                variables);
}

#define PASS_IF_NOBODY "flowable:approveType='1' flowable:assignEmptyHandlerType='1'"
#define ON_SELF(code) "flowable:assignStartUserHandlerType='" code "'"
#define ALL "<multiInstanceLoopCharacteristics flowable:collection='${coll_userList}'/>"
#define ANY_ONE                                                                                      \
    "<multiInstanceLoopCharacteristics flowable:collection='${coll_userList}'><completionCondition>" \
    "${ nrOfCompletedInstances > 0 }</completionCondition></multiInstanceLoopCharacteristics>"

typedef struct YudaoRow {
    const char *strategy;
    const char *parameter;
    const char *settings;
    const char *content;
    const char *initiator;
    const char *variables;
    const char *tasks;
} YudaoRow;

static const char *yudao_task(const char *strategy, const char *parameter, const char *settings,
                              const char *content) {
    return TEXT(
        "<userTask id=\"a\" flowable:candidateStrategy='%s' flowable:candidateParam='%s' %s>"
        "%s</userTask>\n",
        strategy, parameter, settings, content);
}

static void expect_rows(const YudaoRow *rows, size_t count) {
    for (const YudaoRow *row = rows; row < rows + count; row++) {
        publish(TEXT("%sstart → a → end",
                     yudao_task(row->strategy, row->parameter, row->settings, row->content)));
        const char *tasks = start(row->initiator, row->variables);
        cr_expect_str_eq(tasks, row->tasks, "%s %s %s, by %s: %s", row->strategy, row->parameter,
                         row->settings, row->initiator, tasks);
    }
}

Test(imported_run, yudao_finds_department_heads) {
    const YudaoRow rows[] = {
        {"37", "2", PASS_IF_NOBODY, "", "7", "{}", "a:9"},
        {"37", "5", PASS_IF_NOBODY, "", "7", "{}", "a:1"},
        {"37", "1", PASS_IF_NOBODY, "", "guest", "{}", "ended"},
        {"38", "2", PASS_IF_NOBODY, ALL, "7", "{}", "a:8 a:9"},
        {"38", "9", PASS_IF_NOBODY, ALL, "7", "{}", "a:8 a:9 a:1"},
        {"21", "sales,top", "", ALL, "7", "{}", "a:9 a:1"},
        {"23", "headless,team|2", PASS_IF_NOBODY, ALL, "7", "{}", "a:9 a:8"},
        {"51", "unit|2", PASS_IF_NOBODY, ALL, "7", "{'unit': 'sales'}", "a:9 a:1"},
        {"51", "unit|1", "", ALL, "7", "{'unit': ['top', 'team']}", "a:1 a:8"},
        {"51", "unit|1", "", ALL, "7", "{}", "a:"},
        {"60", "${bpmTaskAssignLeaderExpression.calculateUsers(execution, 2)}", "", "", "7", "{}",
         "a:9"},
        {"60", "${bpmTaskAssignStartUserExpression.calculateUsers(execution)}", "", "", "7", "{}",
         "a:7"},
    };
    expect_rows(rows, G_N_ELEMENTS(rows));
}

Test(imported_run, yudao_treats_the_initiator_as_its_setting_says) {
    const YudaoRow rows[] = {
        {"30", "7,8,9", ON_SELF("2"), ANY_ONE, "7", "{}", "a:8 a:9"},
        {"10", "5", ON_SELF("2"), "", "7", "{}", "a:8"},
        {"30", "7", ON_SELF("2"), "", "7", "{}", "ended"},
        {"30", "7", ON_SELF("1"), "", "7", "{}", "a:7"},
        {"30", "7", "", "", "7", "{}", "a:7"},
        {"30", "7,1", ON_SELF("3"), ALL, "7", "{}", "a:8 a:1"},
        {"30", "8", ON_SELF("3"), "", "8", "{}", "a:9"},
        {"30", "1", ON_SELF("3") " " PASS_IF_NOBODY, "", "1", "{}", "a:"},
        {"36", "", ON_SELF("1"), "", "7", "{}", "a:7"},
        {"36", "", ON_SELF("2"), "", "7", "{}", "ended"},
        {"36", "", ON_SELF("3"), "", "7", "{}", "a:8"},
    };
    expect_rows(rows, G_N_ELEMENTS(rows));
}

Test(imported_run, the_report_says_what_yudao_does_with_the_initiator) {
    publish(TEXT("%sstart → a → end", yudao_task("30", "7", "", "")));
    expect_contains(report, "may approve their own request");
    publish(TEXT("%sstart → a → end", yudao_task("30", "7", ON_SELF("2"), "")));
    expect_contains(report, "passes with nobody asked");
    publish("<userTask id=\"a\" flowable:approveType='2'/>\nstart → a → end");
    cr_expect_null(strstr(report, "may approve their own request"), "%s", report);
    expect_text(start("7", "{}"), "ended");
}

Test(imported_run, yudao_finds_named_people) {
    const YudaoRow rows[] = {
        {"50", "buyers", "", ALL, "7", "{'buyers': [9, 1]}", "a:9 a:1"},
        {"50", "buyers", PASS_IF_NOBODY, ALL, "7", "{}", "ended"},
        {"50", "buyers",
         "flowable:assignEmptyHandlerType='3' flowable:assignEmptyUserIds='7,9' " ON_SELF("2"), ALL,
         "7", "{}", "a:9"},
        {"60", "${owner}", "", "", "7", "{'owner': 9}", "a:9"},
        {"30", "8", "",
         "<extensionElements><flowable:candidateParam>9</flowable:candidateParam></extensionElements>",
         "7", "{}", "a:8"},
    };
    expect_rows(rows, G_N_ELEMENTS(rows));
}

static const char TIMEOUT_APPROVES[] =
    "<boundaryEvent id=\"late\" attachedToRef=\"a\"><extensionElements>"
    "<flowable:boundaryEventType>1</flowable:boundaryEventType>"
    "<flowable:timeoutHandlerType>2</flowable:timeoutHandlerType></extensionElements>"
    "<timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>"
    "</boundaryEvent>\n";
#define IN_TURN "<multiInstanceLoopCharacteristics isSequential='true'/>"

static const char *let_time_pass(void) {
    const Wait *wait = list_first(sandbox_waits(sandbox));
    cr_assert(wait);
    sandbox->world.now_ms = wait->due_at_ms;
    return give((Command){.kind = COMMAND_FIRE, .wait = wait->number}, "{}");
}

Test(imported_run, a_timeout_approves_only_for_those_whom_yudao_approved_for) {
    publish(TEXT("%s%sstart → a → end", TIMEOUT_APPROVES, yudao_task("30", "8,9", "", ALL)));
    start("7", "{}");
    expect_text(let_time_pass(), "ended");

    publish(TEXT("%s%sstart → a → end", TIMEOUT_APPROVES, yudao_task("30", "8,9", "", IN_TURN)));
    expect_contains(report, "would pass every signer in turn");
    start("7", "{}");
    expect_text(let_time_pass(), "a:8");
}

Test(imported_run, a_yudao_delay_goes_on_when_its_time_has_passed) {
    publish("<receiveTask id=\"pause\"/>\n"
            "<boundaryEvent id=\"late\" attachedToRef=\"pause\"><extensionElements>"
            "<flowable:boundaryEventType>2</flowable:boundaryEventType></extensionElements>"
            "<timerEventDefinition><timeDuration>PT1H</timeDuration></timerEventDefinition>"
            "</boundaryEvent>\nstart → pause → end");
    start("7", "{}");
    const Wait *wait = list_first(sandbox_waits(sandbox));
    cr_expect_eq(wait->due_at_ms - sandbox->world.now_ms, 3600000);
    expect_text(let_time_pass(), "ended");
}

Test(imported_run, what_cannot_be_matched_waits_for_an_admin) {
    const YudaoRow rows[] = {
        {"34", "", PASS_IF_NOBODY, "", "7", "{}", "a:"},
        {"35", "", PASS_IF_NOBODY, "", "7", "{}", "a:"},
        {"36", "", PASS_IF_NOBODY " " ON_SELF("3"), "", "guest", "{}", "a:"},
        {"99", "", PASS_IF_NOBODY, ALL, "7", "{}", "a:"},
        {"21", "", PASS_IF_NOBODY, "", "7", "{}", "a:"},
        {"38", "0", PASS_IF_NOBODY, ALL, "7", "{}", "a:"},
        {"37", "1", "flowable:assignEmptyHandlerType='1'", "", "guest", "{}", "a:"},
    };
    expect_rows(rows, G_N_ELEMENTS(rows));
    publish(TEXT("%s%sstart → a → end", TIMEOUT_APPROVES, yudao_task("34", "", "", "")));
    start("7", "{}");
    expect_text(let_time_pass(), "a:");
    expect_contains(report, "so it only reminds");
}

Test(imported_run, yudao_always_honours_a_skip_expression) {
    const YudaoRow rows[] = {
        {"30", "8", "flowable:skipExpression='${days == 1}'", "", "7", "{'days': 1}", "ended"},
        {"30", "8", "flowable:skipExpression='${days == 1}'", "", "7", "{'days': 2}", "a:8"},
    };
    expect_rows(rows, G_N_ELEMENTS(rows));
}

static const char *branch_on(const char *task, const char *condition) {
    return TEXT("%s<exclusiveGateway id=\"g\" default=\"g_no\"/>\n"
                "start → g → no → end\ng → a if ${%s}\na → end",
                task, condition);
}

Test(imported_run, yudao_conditions) {
    const char *const rows[][4] = {
        {"var:getOrDefault(PROCESS_START_USER_ID, null) == 7", "7", "{}", "a:8"},
        {"var:getOrDefault(PROCESS_START_USER_ID, null) == 7", "guest", "{}", "no:no"},
        {"var:equals(PROCESS_START_USER_ID, 7)", "7", "{}", "a:8"},
        {"!var:contains(PROCESS_START_USER_ID, 7)", "7", "{}", "a:8"},
        {"var:getOrDefault(days, null) < 3", "7", "{}", "no:no"},
        {"var:getOrDefault(days, null) != 3", "7", "{}", "a:8"},
        {"PROCESS_START_USER_ID != 7", "9", "{}", "a:8"},
        {"PROCESS_START_USER_ID == 7", "9", "{'PROCESS_START_USER_ID': 7}",
         "variable_not_writable"},
        {"(PROCESS_STATUS == 1) && var:getOrDefault(PROCESS_STATUS, null) < 2", "7",
         "{'PROCESS_STATUS': 3}", "a:8"},
        {"( days > var:convertByType(days,3))", "7", "{'days': 5}", "a:8"},
        {"( days > var:convertByType(days,3))", "7", "{'days': 3}", "no:no"},
        {"( days > var:convertByType(days,3))", "7", "{'days': '10'}", "a:8"},
        {"kind == var:convertByType(kind,2)", "7", "{'kind': 2}", "a:8"},
        {"kind == var:convertByType(kind,2)", "7", "{'kind': '2'}", "a:8"},
        {"kind == var:convertByType(kind,2)", "7", "{'kind': 'sick'}", "no:no"},
        {"kind == var:convertByType(kind,2.5)", "7", "{'kind': 2}", "no:no"},
        {"kind == var:convertByType(kind,2)", "7", "{'kind': 2.0}", "a:8"},
        {"kind == var:convertByType(kind,\"a&b\")", "7", "{'kind': 'a&b'}", "a:8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        publish(branch_on(yudao_task("30", "8", "", ""), rows[i][0]));
        const char *tasks = start(rows[i][1], rows[i][2]);
        cr_expect_str_eq(tasks, rows[i][3], "%s with %s: %s", rows[i][0], rows[i][2], tasks);
    }
    cr_expect_not(
        import(branch_on(yudao_task("30", "8", "", ""), "var:get(TASK_STATUS) == 2"))->is_valid);
    expect_contains(report, "reads “TASK_STATUS”");
}

Test(imported_run, yudao_calls) {
    publish(
        "<process id=\"p\"><callActivity id=\"a\" calledElement=\"q\"><extensionElements>"
        "<flowable:childProcessMultiInstanceSourceType>2</flowable:childProcessMultiInstanceSourceType>"
        "</extensionElements><multiInstanceLoopCharacteristics flowable:collection='copies'/>"
        "</callActivity>\nstart → a → end\n</process>");
    sandbox_publish(sandbox, sketch_to_process(arena, "process q; start > b > end"), true);
    expect_text(start("7", "{'copies': 2}"), "b:b b:b");

    cr_expect_not(
        import(
            "<callActivity id=\"a\" calledElement=\"q\"><extensionElements>"
            "<flowable:executionListener event='start' delegateExpression='${bpmCallActivityListener}'>"
            "<flowable:field name='listenerConfig'><flowable:string>{\"type\":2}</flowable:string>"
            "</flowable:field></flowable:executionListener></extensionElements></callActivity>\n"
            "start → a → end")
            ->is_valid);
    expect_contains(report, "in the name of somebody from the form");
}

Test(imported_run, ruoyi) {
    publish("<userTask id=\"a\" flowable:dataType='INITIATOR' flowable:assignee='${initiator}'/>\n"
            "start → a → b → end");
    expect_text(start("7", "{}"), "b:b");

    publish("<userTask id=\"a\" flowable:userType='assignee' flowable:assignee='${INITIATOR}'/>\n"
            "start → a → b → end");
    expect_text(start("7", "{}"), "b:b");
    publish(
        "<userTask id=\"a\" flowable:userType='assignee' flowable:assignee='8'/>\nstart → a → end");
    expect_contains(report, "whoever it names. Here its people are asked.");
    expect_text(start("7", "{}"), "a:8");

    const char *task = "<userTask id=\"a\" flowable:dataType='USERS' flowable:assignee='8'/>";
    publish(branch_on(task, "initiator == '7' && processStatus == 'running'"));
    expect_text(start("9", "{'initiator': '7'}"), "variable_not_writable");
    expect_text(start("7", "{}"), "a:8");

    publish("<userTask id=\"a\" flowable:dataType='ROLES' flowable:candidateGroups='ROLE404'>"
            "<multiInstanceLoopCharacteristics flowable:collection="
            "'${multiInstanceHandler.getUserIds(execution)}'/></userTask>\nstart → a → end");
    expect_text(start("7", "{}"), "a:");
}

Test(imported_run, flowable_lets_the_initiator_approve_unless_the_file_is_backflows) {
    publish("<userTask id=\"a\" flowable:candidateUsers='7,8'/>\nstart → a → end");
    expect_contains(report, "may approve their own request");
    expect_text(start("7", "{}"), "a:7,8");
    expect_text(approve("7", "{}"), "ended");

    publish(
        "<userTask id=\"a\" flowable:candidateUsers='7,8,9' bf:rejectTo='any'/>\nstart → a → end");
    expect_text(start("7", "{}"), "a:8,9");
}

Test(imported_run, only_an_empty_list_skips_a_countersign) {
    publish(
        "<userTask id=\"a\"><multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality>"
        "</multiInstanceLoopCharacteristics></userTask>\nstart → a → end");
    expect_text(start("7", "{}"), "a: a: a:");

    const char *const rows[][2] = {{"{'signers': []}", "ended"},
                                   {"{'signers': ['']}", "a:"},
                                   {"{'signers': ['8', '8']}", "a:8 a:8"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        publish(
            "<userTask id=\"a\"><multiInstanceLoopCharacteristics flowable:collection='signers'/>"
            "</userTask>\nstart → a → end");
        expect_text(start("7", rows[i][0]), rows[i][1]);
    }
}

Test(imported_run, a_skip_expression_that_reads_the_element_skips_that_signer) {
    publish(
        "<userTask id=\"a\" flowable:assignee='${signer}' flowable:skipExpression='${signer == excused}'>"
        "<multiInstanceLoopCharacteristics flowable:collection='signers' flowable:elementVariable='signer'/></userTask>\nstart → a → end");
    Command by_program = {.kind = COMMAND_START,
                          .actor.powers = POWERS_OF_PROGRAM,
                          .start.definition = list_first(sandbox->definitions)};
    expect_text(
        give(by_program,
             "{'signers': ['8', '9'], 'excused': '8', '_FLOWABLE_SKIP_EXPRESSION_ENABLED': true}"),
        "a:9");
    const Round *round = list_last(sandbox_rounds(sandbox));
    const Task *skipped = list_first(sandbox_round_tasks(sandbox, round->number));
    expect_text(skipped->assignee, "8");
    expect_text(skipped->end_reason, "skipExpression");
}

Test(imported_run, timers_take_ordinal_dates_and_named_zones) {
    const int64_t february_2030_ms = 1896134400000;
    for (const char *const *date = PARAMS("2030-032", "2030-02-01T01:00:00+01:00[Europe/Berlin]");
         *date; date++) {
        publish(
            TEXT("<intermediateCatchEvent id=\"wait\"><timerEventDefinition><timeDate>%s</timeDate>"
                 "</timerEventDefinition></intermediateCatchEvent>\nstart → wait → b → end",
                 *date));
        start("7", "{}");
        expect_text(let_time_pass(), "b:b");
        cr_expect_eq(sandbox->world.now_ms, february_2030_ms, "%s", *date);
    }
}

#define ZEEBE "xmlns:z='http://camunda.org/schema/zeebe/1.0'"

Test(imported_run, a_first_task_is_the_initiators_only_where_it_can_be_nobody_elses) {
    const struct {
        const char *attributes;
        const char *extension;
        bool is_valid;
        const char *tasks; /* also of a stored model that the import would now refuse */
    } rows[] = {
        {"name='提交审批'", "", true, "a:7"},
        {"flowable:assignee='$INITIATOR'", "", true, "a:7"},
        {"name='部门审批'", "", true, "a:"},
        {"", "<flowable:assigneeRule>3</flowable:assigneeRule>", true, "a:"},
        {"", "<flowable:taskListener event='assignment' class='a.Pick'/>", false, "a:"},
        {"", "<z:assignmentDefinition " ZEEBE " assignee='9'/>", true, "a:9"},
        {"", "<z:assignmentDefinition " ZEEBE " assignee='= order.owner'/>", true, "a:8"},
        {"", "<z:assignmentDefinition " ZEEBE " candidateUsers='=\"8,9\"'/>", true, "a:8,9"},
        {"", "<z:assignmentDefinition " ZEEBE " assignee='=[order.owner][1]'/>", true, "a:8"},
        {"flowable:assignee='8'", "<z:assignmentDefinition " ZEEBE " assignee='9'/>", false, "a:"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Validation *validation = import(
            TEXT("<userTask id=\"a\" %s><extensionElements>%s</extensionElements></userTask>\n"
                 "start → a → end",
                 rows[i].attributes, rows[i].extension));
        cr_expect_eq(validation->is_valid, rows[i].is_valid, "%s", report);
        const char *tasks = start("7", "{'order': {'owner': '8'}}");
        cr_expect_str_eq(tasks, rows[i].tasks, "row %zu: %s", i, tasks);
    }
}

#define CAMUNDA "xmlns:c='http://camunda.org/schema/1.0/bpmn'"
#define WITH(parts) "<extensionElements " ZEEBE " " CAMUNDA ">" parts "</extensionElements>"

static const char *value_of(const char *name) {
    LIST_EACH (const Variable, variable, sandbox->instance->root->variables) {
        if (string_equals(variable->name, name)) {
            return g_strdelimit(json_print(arena, variable->value), "\"", '\'');
        }
    }
    return "none";
}

static const char *answer(size_t job, const char *variables) {
    const Wait *wait = instance_waits(arena, sandbox->instance).items[job];
    return give((Command){.kind = COMMAND_FIRE, .wait = wait->number}, variables);
}

Test(imported_run, camunda_7s_parameters_are_texts_expressions_lists_and_maps) {
    publish("<userTask id=\"a\" flowable:assignee='${who}'>" WITH(
        "<c:inputOutput><c:inputParameter name='who'>${order.owner}</c:inputParameter>"
        "<c:outputParameter name='stage'>=checked by ${who}</c:outputParameter>"
        "<c:outputParameter name='nothing'/>"
        "<c:outputParameter name='all'><c:list><c:value>x</c:value><c:map>"
        "<c:entry key='by whom'>${who}</c:entry></c:map></c:list></c:outputParameter>"
        "</c:inputOutput>") "</userTask>\nstart → a → b → end");
    expect_text(start("7", "{'order': {'owner': '8'}}"), "a:8");
    approve("8", "{}");
    expect_text(value_of("stage"), "'=checked by 8'");
    expect_text(value_of("nothing"), "null");
    expect_text(value_of("all"), "['x',{'by whom':'8'}]");
    expect_text(value_of("who"), "none");
}

Test(imported_run, a_parameter_that_is_a_script_is_named) {
    cr_expect_not(
        import(
            "<manualTask id=\"a\">" WITH(
                "<c:inputOutput><c:outputParameter name='sum'><c:script scriptFormat='groovy'>1 + 1"
                "</c:script></c:outputParameter></c:inputOutput>") "</manualTask>\nstart → a → end")
            ->is_valid);
    expect_contains(report, "The parameter “sum” of “a” is a script");
}

Test(imported_run, camunda_8s_job_keeps_only_its_outputs_and_a_missing_variable_is_null) {
    publish("<serviceTask id=\"a\">" WITH(
        "<z:taskDefinition type='=\"pay-\" + kind' retries='5'/><z:ioMapping>"
        "<z:input source='= kind' target='to.kind'/>"
        "<z:output source='= status + to.kind' target='order.paid'/>"
        "<z:output source='= if extra = null then 0 else extra' target='fee'/></z:ioMapping>") "</serviceTask><scriptTask id=\"s\">" WITH("<z:script expression='=fee + 1' resultVariable='due'/>") "</scriptTask>\nstart → a → s → b → end");
    start("7", "{'kind': 'card', 'status': 'new', 'order': {'id': 1}}");
    const Wait *job = list_first(instance_waits(arena, sandbox->instance));
    expect_text(job->name, "pay-card");
    cr_expect_eq(job->attempts, 5);
    expect_text(answer(0, "{'status': 'ok-'}"), "b:b");
    expect_text(value_of("order"), "{'id':1,'paid':'ok-card'}");
    expect_text(value_of("status"), "'new'");
    expect_text(value_of("due"), "1");
}

Test(imported_run, camunda_8s_instances_count_from_one_and_are_collected) {
    publish("<serviceTask id=\"a\">" WITH("<z:taskDefinition type='t'/>") "<multiInstanceLoopCharacteristics>" WITH(
        "<z:loopCharacteristics inputCollection='=lines[item > 1]' inputElement='line'"
        " outputCollection='all' outputElement='=[loopCounter, line, price]'/>") "<completionCondition>= numberOfCompletedInstances = 2</completionCondition>"
                                                                                 "</multiInstanceLoopCharacteristics></serviceTask>\nstart → a → b → end");
    start("7", "{'lines': [1, 2, 3, 4]}");
    answer(1, "{'price': 30}");
    expect_text(answer(0, "{'price': 20}"), "b:b");
    expect_text(value_of("all"), "[[1,2,20],[2,3,30]]");
}

Test(imported_run, camunda_8s_call_passes_its_inputs_and_takes_its_outputs) {
    const Validation *validation = import("<process id=\"p\"><callActivity id=\"a\">" WITH(
        "<z:calledElement processId='q' propagateAllParentVariables='false'"
        " propagateAllChildVariables='false'/><z:ioMapping><z:input source='=boss' target='who'/>"
        "<z:output source='=verdict' target='outcome'/></z:ioMapping>") "</callActivity>\nstart → a → b → end\n</process><process id=\"q\">"
                                                                        "<userTask id=\"c\" flowable:assignee='${who}'/>\nstart2 → c → end2\n</process>");
    cr_assert(validation->is_valid, "%s", report);
    const Model *model = model_read(arena, validation->translated.bytes,
                                    validation->translated.length, &(Error){.arena = arena});
    sandbox_publish(sandbox, list_last(model->processes), true);
    expect_text(start("7", "{'boss': '9'}"), "c:9");
    expect_text(approve("9", "{'verdict': 'yes'}"), "b:b");
    expect_text(value_of("outcome"), "'yes'");
    expect_text(value_of("verdict"), "none");
}

Test(imported_run, camunda_8s_form_timer_and_message_key) {
    publish("<message id=\"m\" name='paid'>" WITH("<z:subscription correlationKey='= \"o-\" + orderId'/>") "</message><process id=\"p\">" WITH(
        "<z:userTaskForm id='f'>{\"type\": \"default\", \"components\": [{\"type\": \"textfield\","
        " \"key\": \"orderId\", \"validate\": {\"required\": true}}]}</z:userTaskForm>") "<userTask id=\"a\">" WITH("<z:formDefinition formKey='camunda-forms:bpmn:f'/>"
                                                                                                                    "<z:assignmentDefinition assignee='8'/>") "</userTask><receiveTask id=\"r\" messageRef='m'/><boundaryEvent id=\"late\" attachedToRef='r'>"
                                                                                                                                                              "<timerEventDefinition><timeDuration>=duration(\"PT1H\") * 2</timeDuration></timerEventDefinition>"
                                                                                                                                                              "</boundaryEvent>\nstart → a → r → end\nlate → end\n</process>");
    start("7", "{}");
    expect_text(approve("8", "{}"), "field_invalid");
    approve("8", "{'orderId': 'A1'}");
    List waits = instance_waits(arena, sandbox->instance);
    expect_text(((const Wait *)list_first(waits))->correlation_key, "o-A1");
    cr_expect_eq(((const Wait *)list_last(waits))->due_at_ms, 1798761600000 + 7200000);
}

#define CAMUNDA_8_STEP                                                                             \
    "<userTask id=\"b\">" WITH("<z:assignmentDefinition assignee='8'/>") "</userTask>\n"

Test(imported_run, camunda_8s_message_and_signal_names_may_be_feel) {
    for (const char *const *kind = PARAMS("message", "signal"); *kind; kind++) {
        publish(TEXT("<%s id=\"m\" name='=\"paid-\" + kind'/><process id=\"p\">"
                     "<intermediateCatchEvent id=\"a\"><%sEventDefinition %sRef='m'/>"
                     "</intermediateCatchEvent>%sstart → a → b → end\n</process>",
                     *kind, *kind, *kind, CAMUNDA_8_STEP));
        start("7", "{'kind': 'card'}");
        expect_text(((const Wait *)list_first(sandbox_waits(sandbox)))->name, "paid-card");
    }
}

Test(imported_run, camunda_8s_code_that_is_a_formula_is_refused) {
    for (const char *const *kind = PARAMS("error", "escalation"); *kind; kind++) {
        cr_expect_not(import(TEXT("<%s id=\"e\" %sCode='=reason'/><process id=\"p\">"
                                  "<endEvent id=\"a\"><%sEventDefinition %sRef='e'/></endEvent>"
                                  "%sstart → b → a\n</process>",
                                  *kind, *kind, *kind, *kind, CAMUNDA_8_STEP))
                          ->is_valid);
        expect_contains(report, "Use a fixed code");
    }
}

Test(imported_run, camunda_8s_path_takes_a_member_from_each_item_of_a_list) {
    const char *people = WITH("<z:assignmentDefinition candidateUsers='=reviewers.id'/>");
    const char *each =
        WITH("<z:loopCharacteristics inputCollection='=reviewers.id' inputElement='id'/>");
    publish(TEXT("<userTask id=\"a\">%s</userTask><userTask id=\"b\" flowable:assignee='${id}'>"
                 "<multiInstanceLoopCharacteristics>%s</multiInstanceLoopCharacteristics>"
                 "</userTask>\nstart → a → b → end",
                 people, each));
    expect_text(start("7", "{'reviewers': [{'id': '8'}, {'id': '9'}]}"), "a:8,9");
    expect_text(approve("8", "{}"), "b:8 b:9");
}

Test(imported_run, camundas_work_at_a_message_event_is_a_job) {
    static const char *const CONTENTS[] = {
        WITH(
            "<z:taskDefinition type='notify'/><z:ioMapping><z:input source='=1' target='n'/></z:ioMapping>") "<messageEventDefinition/>",
        "<messageEventDefinition " CAMUNDA " c:delegateExpression='${notify}'/>",
        "<messageEventDefinition " CAMUNDA " c:type='external' c:topic='notify' messageRef='m'/>",
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(CONTENTS); i++) {
        const char *kind = i % 2 ? "endEvent" : "intermediateThrowEvent";
        const char *model = TEXT("<%s id=\"a\">%s</%s>\nstart → a%s", kind, CONTENTS[i / 2], kind,
                                 i % 2 ? "" : " → b → end");
        publish(model);
        start("7", "{}");
        const Wait *job = list_first(sandbox_waits(sandbox));
        cr_assert(job && job->kind == WAIT_WORKER, "row %zu", i);
        expect_text(job->name, "notify");
        const Definition *definition = list_first(sandbox->definitions);
        cr_expect_eq(process_find_node(definition->process, job->activity_id)->locals.count, i < 2);
        expect_text(answer(0, "{}"), i % 2 ? "ended" : "b:b");
        cr_expect_null(
            strstr(import_again(arena, source_of(example_to_xml(model))).bytes, "serviceTask"));
    }
}

Test(imported_run, the_report_names_what_runs_otherwise_than_in_camunda) {
    static const char *const ROWS[][3] = {
        {"callActivity", WITH("<z:calledElement processId='q' bindingType='deployment'/>"),
         "bindingType=\"deployment\""},
        {"serviceTask", WITH("<z:taskDefinition type='t' retries='=2 * tries'/>"),
         "retries=\"=2 * tries\""},
        {"manualTask",
         WITH(
             "<c:inputOutput><c:outputParameter name='mail.to'>x</c:outputParameter></c:inputOutput>"),
         "“mail.to” of “a” was one variable"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        import(TEXT("<%s id=\"a\">%s</%s>\nstart → a → end", ROWS[i][0], ROWS[i][1], ROWS[i][0]));
        expect_contains(report, ROWS[i][2]);
    }
}

Test(imported_run, a_condition_may_say_that_it_is_feel) {
    publish(
        "<exclusiveGateway id=\"x\" default='x_c'/><sequenceFlow id='f' sourceRef='x' targetRef='b'>"
        "<conditionExpression language='https://www.omg.org/spec/DMN/20191111/FEEL/'>"
        "Leave Kind = \"sick\"</conditionExpression></sequenceFlow>\nstart → x → c → end\nb → end");
    expect_text(start("7", "{'Leave Kind': 'sick'}"), "b:b");
}

Test(imported_run, bpmns_own_output_list_and_flowables_signer) {
    publish(
        "<userTask id=\"a\" flowable:assignee='${p}' flowable:taskIdVariableName='id'>"
        "<multiInstanceLoopCharacteristics flowable:collection='people' flowable:elementVariable='p'>"
        "<extensionElements><flowable:variableAggregation target='reviews'>"
        "<variable sourceExpression='${task:get(id).assignee}' target='by'/>"
        "</flowable:variableAggregation></extensionElements><loopDataOutputRef>scores</loopDataOutputRef>"
        "<outputDataItem name='score'/></multiInstanceLoopCharacteristics></userTask>\nstart → a → b → end");
    start("7", "{'people': ['8', '9']}");
    approve("8", "{'score': 4}");
    approve("9", "{}");
    expect_text(value_of("reviews"), "[{'by':'8'},{'by':'9'}]");
    expect_text(value_of("scores"), "[4,null]");
}

Test(imported_run, two_topics_are_an_error) {
    cr_expect_not(
        import("<sendTask id=\"a\" flowable:topic='old'><extensionElements><z:taskDefinition " ZEEBE
               " type='new'/></extensionElements></sendTask>\nstart → a → end")
            ->is_valid);
    expect_contains(report, "has the topic “old”, but Camunda 8's settings give it “new”");
}

static const char *errors_of_draft(const char *example) {
    const Validation *draft =
        check_source(import_keep_errors(arena, import(example)), PROFILE_STRICT);
    List errors = {0};
    LIST_EACH (const Finding, finding, draft->findings) {
        if (finding->severity == SEVERITY_ERROR) {
            list_append(arena, &errors, TEXT("%s:%s", finding->code, finding->element_id));
        }
    }
    report = text_of(draft, LANGUAGE_CHINESE);
    return strings_join(arena, errors, " ");
}

Test(imported_run, draft_keeps_the_errors_whose_cause_the_translation_loses) {
    expect_text(errors_of_draft("<sendTask id=\"a\" flowable:topic='old'><extensionElements>"
                                "<z:taskDefinition " ZEEBE
                                " type='new'/></extensionElements></sendTask>\nstart → a → end"),
                "import-unresolved:a");
    expect_contains(report, "Camunda 8 的设置给出的是“new”");
    expect_text(
        errors_of_draft("<task id=\"a\"><extensionElements><flowable:inputOutput>"
                        "<flowable:inputParameter name='x'><flowable:script scriptFormat='groovy'>1"
                        "</flowable:script></flowable:inputParameter></flowable:inputOutput>"
                        "</extensionElements></task>\nstart → a → end"),
        "import-unresolved:a");
    expect_text(
        errors_of_draft(
            "<startEvent id=\"apply\" bf:writes='days'><extensionElements>"
            "<flowable:executionListener event='end' expression='${execution.setVariable(\"long\", true)}'/>"
            "</extensionElements></startEvent>\n<exclusiveGateway id=\"length\" default='length_end'/>\n"
            "length → boss if ${long}\napply → length → end\nboss → end"),
        "import-unresolved:length_boss");
    expect_text(errors_of_draft(
                    "<userTask id=\"a\" flowable:assignee='${staff.boss(x)}'/>\nstart → a → end"),
                "unsupported:a");
}

static const char *waiting(void) {
    List waits = {0};
    LIST_EACH (const Wait, wait, sandbox_waits(sandbox)) {
        list_append(arena, &waits, wait->name ? wait->name : "-");
    }
    return strings_join(arena, waits, " ");
}

Test(imported_run, constant_needs_no_worker_and_names_no_topic) {
    const char *model =
        "<serviceTask id=\"a\" flowable:expression='${true}' flowable:resultVariable='done'/>\n"
        "<serviceTask id=\"b\" flowable:expression='${true}' flowable:triggerable='true'/>\n"
        "start → a → b → end";
    publish(model);
    start("7", "{}");
    expect_text(value_of("done"), "true");
    expect_text(waiting(), "b");

    load(import_again(arena, source_of(example_to_xml(model))));
    start("7", "{}");
    expect_text(waiting(), "true");
}

Test(imported_run, the_report_names_potential_owners) {
    publish(
        "<userTask id=\"a\"><potentialOwner><resourceAssignmentExpression><formalExpression>"
        "ROLE5, user(9), user(${vars:get(extra)})</formalExpression></resourceAssignmentExpression>"
        "</potentialOwner></userTask>\nstart → a → end");
    expect_contains(report, "groups or departments: ROLE5.");
    expect_contains(report, "these users: 9.");
    start("7", "{}");
    expect_text(approve("8", "{}"), "ended");
}

/* As the report advises, each step with a formKey is given a form. */
static void load_with_forms(Source file) {
    GString *drawn = g_string_append(arena_string_buffer(arena), file.bytes);
    g_string_replace(drawn,
                     "flowable:formKey=", "bf:form='f' bf:writes='none' flowable:formKey=", 0);
    g_string_replace(
        drawn, "<startEvent",
        "<extensionElements><bf:form id='f'>{\"type\": \"default\", \"components\": []}"
        "</bf:form></extensionElements><startEvent",
        1);
    load(source_of(drawn->str));
}

static Source corpus_approval(const char *name) {
    LIST_EACH (const char, path, corpus_files("approvals")) {
        if (strstr(path, name)) {
            return read_source(path);
        }
    }
    cr_skip_test("the corpus has no %s", name);
    return (Source){0};
}

Test(imported_run, corpus_models_run_after_doing_what_the_report_says) {
    cr_assert(import_file(corpus_approval("engine-vacation-request"))->is_valid, "%s", report);
    expect_contains(report, "groups or departments: management.");
    add_person("boss", NULL, "management");
    expect_text(start("7", "{'numberOfDays': 2, 'startDate': '2027-02-01T09:00:00Z'}"),
                "handleRequest:");
    expect_text(approve("boss", "{'vacationApproved': 'true'}"), "ended");

    load_with_forms(import_file(corpus_approval("GoldSubmarine"))->translated);
    add_person("lisi", NULL, "");
    start("7", "{'approverId': '8'}");
    expect_contains(approve("8", "{'status': 'approve'}"), ":zhangsan,lisi");
    expect_text(approve("lisi", "{'status': 'approve'}"), "ended");
}

Test(imported_run, buttons_outlast_a_form) {
    load_with_forms(
        import("<userTask id=\"a\" flowable:assignee='8' flowable:formKey='check'/>"
               "<exclusiveGateway id=\"g\"/>\nstart → a → g\n"
               "g → yes if ${status == 'approve'}\ng → no if ${status == 'reject'}\nyes, no → end")
            ->translated);
    const Definition *definition = list_first(sandbox->definitions);
    cr_assert(step_drawn_decision(arena, process_find_node(definition->process, "a")));
    start("7", "{}");
    expect_text(approve("8", "{'days': 1}"), "variable_not_writable");
    expect_text(approve("8", "{'status': 'reject'}"), "no:no");
}

Test(imported_run, what_the_designer_imported_earlier_is_corrected) {
    const char *const model =
        "<userTask id=\"a\" bf:approvers='managerChain' bf:approverLevel='2' bf:onNobody='pass' "
        "bf:rejectTo='previous any' bf:onReject='group'>%s<multiInstanceLoopCharacteristics/></userTask>\n"
        "start → a → end";
    Source drawn_here = source_of(example_to_xml(TEXT(model, "")));
    cr_expect_eq(import_correct(arena, drawn_here).bytes, drawn_here.bytes);

    Source corrected = import_correct(
        arena,
        source_of(example_to_xml(TEXT(model, "<extensionElements><flowable:signEnable>false"
                                             "</flowable:signEnable></extensionElements>"))));
    load(corrected);
    expect_text(start("7", "{}"), "a:8 a:9");

    /* What is chosen after that is meant. */
    GString *edited = g_string_append(arena_string_buffer(arena), corrected.bytes);
    g_string_replace(edited, "departmentHeadChain", "managerChain", 1);
    expect_contains(import_correct(arena, source_of(edited->str)).bytes, "managerChain");

    load(import_correct(
        arena, source_of(example_to_xml(
                   "<userTask id=\"a\" flowable:assignee='$INITIATOR'/>\nstart → a → end"))));
    expect_text(start("7", "{}"), "a:7");
}

static void load_earlier(const char *example) {
    load(import_correct(arena, source_of(example_to_xml(example))));
}

static const char *earlier_yudao_task(const char *settings, const char *content) {
    return TEXT(
        "<userTask id=\"a\" bf:onNobody='pass' bf:rejectTo='none' %s><extensionElements>"
        "<flowable:signEnable>false</flowable:signEnable></extensionElements>%s</userTask>\n",
        settings, content);
}

Test(imported_run, what_the_designer_imported_earlier_passes_no_more_than_it_should) {
    const char *const rows[][3] = {
        {"bf:approvers='initiator' bf:onSelf='manager'", "7", "a:8"},
        {"bf:approvers='initiator' bf:onSelf='manager'", "guest", "a:"},
        {"bf:approvers='initiator' bf:onSelf='pass'", "7", "ended"},
        {"bf:approvers='initiatorChoice'", "7", "a:"},
        {"bf:approvers='people' bf:approverValue='7,8' bf:onSelf='pass'", "7", "a:8"},
        {"bf:approvers='departmentHead' bf:approverLevel='5'", "7", "a:1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        load_earlier(TEXT("%sstart → a → end", earlier_yudao_task(rows[i][0], "")));
        const char *tasks = start(rows[i][1], "{}");
        cr_expect_str_eq(tasks, rows[i][2], "row %zu: %s", i, tasks);
    }

    const char *task = earlier_yudao_task(
        "bf:approvers='people' bf:approverValue='8,9' bf:onReject='group' bf:resume='carry' "
        "bf:timeLimit='PT1H' bf:onTimeLimit='approve'",
        IN_TURN);
    load_earlier(branch_on(task, "PROCESS_START_USER_ID == 7 && PROCESS_STATUS == 1"));
    expect_text(start("7", "{}"), "a:8");
    expect_text(let_time_pass(), "a:8");
    const Definition *definition = list_first(sandbox->definitions);
    cr_expect_eq(process_find_node(definition->process, "a")->reject.resume, RESUME_REPLAY);

    load_earlier(
        "<userTask id=\"a\" bf:onNobody=\"pass\"><multiInstanceLoopCharacteristics><loopCardinality>3</loopCardinality>"
        "</multiInstanceLoopCharacteristics></userTask>\nstart → a → end");
    expect_text(start("7", "{}"), "a: a: a:");
}

Test(imported_run, a_translation_past_the_size_limit_is_not_published) {
    /* Each > is written back as four bytes. */
    char *text = arena_own(arena, g_strnfill(MODEL_BYTES_MAX / 4, '>'), g_free);
    GString *file = g_string_append(arena_string_buffer(arena), example_to_xml("start → a → end"));
    g_string_replace(file, "<startEvent",
                     TEXT("<documentation>%s</documentation><startEvent", text), 1);
    ValidationOptions options = {.profile = PROFILE_STRICT, .is_for_publishing = true};
    cr_expect_null(
        finding_of(validator_check(arena, source_of(file->str), options), "model-too-large"));
    options.profile = PROFILE_IMPORT;
    const Validation *validation = validator_check(arena, source_of(file->str), options);
    cr_expect(!validation->is_valid && finding_of(validation, "model-too-large"));
}
