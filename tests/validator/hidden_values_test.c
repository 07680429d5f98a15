/* hidden-value-shown */
#include "tests/validator/checking.h"

TestSuite(hidden_values, .init = begin, .fini = end);

/* The elements that have the finding, with ! after an error. */
static const char *shown_at(const Validation *validation) {
    List ids = {0};
    LIST_EACH (const Finding, finding, validation->findings) {
        if (string_equals(finding->code, "hidden-value-shown")) {
            list_append(
                arena, &ids,
                TEXT("%s%s", finding->element_id, finding->severity == SEVERITY_ERROR ? "!" : ""));
        }
    }
    return strings_join(arena, ids, " ");
}

Test(hidden_values, in_settings_and_through_calls) {
    static const char *const ROWS[][2] = {
        {"a(hidden=salary name=`Check ${salary}`) > end", "a"},
        {"a(hidden=salary) > b(name=`Check ${vars:get(salary)}`) > end", "b"},
        {"a(hidden=salary name=`Check ${grade}`) > end", ""},
        {"a(hidden=salary category=${salary}) > end", "a"},
        {"a(hidden=salary) > call:c(calls=q businessKey=${salary}) > end", "c"},
        {"service:s(topic=t in=salary:x out=x:tax) > a(hidden=salary name=${tax}) > end", "a"},
        {"service:s(topic=t in=salary:x out=x:tax) > a(hidden=salary writes=tax) > end", "a!"},
        {"service:s(topic=t in=salary:x out=x:tax) > a(hidden=salary) > end", ""},
        {"li(hidden=salary) > call:c(calls=q in=salary:amount) > end\nprocess q\nstart > li > end",
         "c!"},
        {"li(hidden=salary) > call:c(calls=q in=all) > end\nprocess q\nstart > li > end", "c!"},
        {"li(hidden=salary) > call:c(calls=q in=grade:amount) > end\nprocess q\nstart > li > end",
         ""},
        {"li(hidden=salary) > call:c(calls=q in=salary:amount) > end\nprocess q\nstart > hr > end",
         ""},
        {"li(hidden=salary) > call:c(calls=q in=salary:amount) > end\n"
         "process q\nstart > li(hidden=amount) > end",
         ""},
        {"call:c(calls=q out=score:result) > a(approvers=manager) > end\n"
         "process q\nstart > b(approvers=managerChain approverLevel=2 hidden=score) > end",
         "c!"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const char *found = shown_at(check_sketch(TEXT("start > %s", ROWS[i][0]), PROFILE_STRICT));
        cr_expect_str_eq(found, ROWS[i][1], "%s gave “%s”", ROWS[i][0], found);
    }
}

Test(hidden_values, in_a_form) {
    static const char *const ROWS[][2] = {
        {"'type': 'text', 'text': 'Pay: {{ salary * 12 }}'", "review"},
        {"'type': 'textfield', 'key': 'note', 'label': '=string(salary)'", "review"},
        {"'type': 'textfield', 'key': 'note', 'conditional': {'hide': '=salary > 9'}", "review"},
        {"'type': 'group', 'components': [{'type': 'html', 'content': '{{salary}}'}]", "review"},
        {"'type': 'expression', 'key': 'yearly', 'expression': '=salary * 12'", "review"},
        {"'type': 'text', 'text': 'The salary of {{name}}, or {{old.salary}}'", ""},
        {"'type': 'text', 'text': '=\\'a salary\\' + name'", ""},
        {"'type': 'number', 'key': 'salary', 'description': 'Was {{salary}}'", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const char *component = g_strdelimit(arena_copy_string(arena, ROWS[i][0]), "'", '"');
        const char *xml = example_to_xml(TEXT(
            "<extensionElements><bf:form id=\"f\">{\"components\": [{%s}]}</bf:form>"
            "</extensionElements><userTask id=\"review\" flowable:assignee=\"li\" bf:form=\"f\""
            " bf:hidden=\"salary\" bf:writes=\"none\"/>\nstart → review → end",
            component));
        const char *found = shown_at(check_source(source_of(xml), PROFILE_STRICT));
        cr_expect_str_eq(found, ROWS[i][1], "%s gave “%s”", ROWS[i][0], found);
    }
}

Test(hidden_values, through_a_hidden_column_or_a_check) {
    static const char *const ROWS[][3] = {
        {"'type': 'textfield', 'key': 'a', 'conditional': {'hide': '=sum(lines.cost) > 9'}", "",
         "review"},
        {"'type': 'text', 'text': '=string(lines)'", "", "review"},
        {"'type': 'text', 'text': '=string(sum(lines.price) / count(lines))'", "", ""},
        {"'type': 'number', 'key': 'a'", "{'require': '=a != salary', 'message': 'No.'}", "review"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        const char *schema =
            TEXT("{'components': [{'type': 'dynamiclist', 'path': 'lines', 'components': ["
                 "{'type': 'number', 'key': 'price'}, {'type': 'number', 'key': 'cost'}]},"
                 " {%s}], 'checks': [%s]}",
                 ROWS[i][0], ROWS[i][1]);
        const char *xml = example_to_xml(TEXT(
            "<extensionElements><bf:form id=\"f\">%s</bf:form>"
            "</extensionElements><userTask id=\"review\" flowable:assignee=\"li\" bf:form=\"f\""
            " bf:hidden=\"salary lines.cost\" bf:writes=\"none\"/>\nstart → review → end",
            g_strdelimit(arena_copy_string(arena, schema), "'", '"')));
        const char *found = shown_at(check_source(source_of(xml), PROFILE_STRICT));
        cr_expect_str_eq(found, ROWS[i][2], "%s gave “%s”", ROWS[i][0], found);
    }
}
