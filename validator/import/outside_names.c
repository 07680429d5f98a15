/* A file names people, groups and forms that lived in its old system, and does not bring them. */
#include <string.h>

#include "validator/import/translation.h"

static const FindingType USERS = {
    "import-people",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” names these users: {names}.", "“{element}”用到了这些用户：{names}。"},
    {"Create any that are missing under the same ids, or choose others in the designer.",
     "如尚不存在，请用相同的 id 创建，或在设计器中改选其他人。"}};

static const FindingType GROUPS = {
    "import-people",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” names these groups or departments: {names}.",
     "“{element}”用到了这些用户组或部门：{names}。"},
    {"Create any that are missing under the same ids, or choose others in the designer.",
     "如尚不存在，请用相同的 id 创建，或在设计器中另行选择。"}};

static const FindingType FORMS = {
    "import-form-key",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” uses forms that are not in the file: {names}. Its steps show plain fields instead.",
     "“{element}”用到的这些表单不在文件中：{names}。相应节点会改为显示普通字段。"},
    {"Draw them in the designer. Your own pages can go on using the form keys.",
     "请在设计器中重新绘制。您自己的页面仍可继续使用这些表单键。"}};

/* Those that are written out, also beside an expression. */
static void add_names(Translation *translation, List *names, const Expression *expression) {
    if (!expression || expression_is_feel(expression)) {
        return;
    }
    char *text = arena_copy_string(translation->arena, expression_source(expression));
    int depth = 0;
    for (char *at = text; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (depth > 0) {
            *at = '{';
        }
    }
    LIST_EACH (const char, name, strings_split(translation->arena, text, ",")) {
        if (!strchr(name, '{')) {
            list_append(translation->arena, names, name);
        }
    }
}

static void report_names(Translation *translation, const FindingType *type, List names) {
    if (names.count > 0) {
        List once = strings_without(translation->arena, names, (List){0});
        translation_report(translation, type, translation->process,
                           PARAMS("names", strings_join(translation->arena, once, ", ")));
    }
}

void report_outside_names(Translation *translation, const Process *process) {
    List users = {0};
    List groups = {0};
    List forms = {0};
    LIST_EACH (const Node, node, process->all_nodes) {
        const Assignment *assignment = &node->assignment;
        if (assignment->rule != APPROVERS_FIELD) {
            add_names(translation, assignment->rule == APPROVERS_PEOPLE ? &users : &groups,
                      assignment->rule_value);
        }
        add_names(translation, &users, assignment->assignee);
        add_names(translation, &users, assignment->candidate_users);
        list_append_all(translation->arena, &users, assignment->fallback);
        add_names(translation, &groups, assignment->candidate_groups);
        if (node->fields.form_key && !node->fields.form) {
            list_append(translation->arena, &forms, node->fields.form_key);
        }
    }
    report_names(translation, &USERS, users);
    report_names(translation, &GROUPS, groups);
    report_names(translation, &FORMS, forms);
}
