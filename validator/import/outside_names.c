/* A file names people, groups and forms that lived in its old system, and does not bring them. */
#include <string.h>

#include "validator/import/translation.h"

static const FindingType USERS = {
    "import-people",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” names these users: {names}.", "“{element}”用到了这些用户：{names}。"},
    {"Create them under the same ids, or choose others in the designer.",
     "请用相同的 id 创建这些用户，或在设计器中改选其他人。"}};

static const FindingType GROUPS = {
    "import-people",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” names these groups or departments: {names}.",
     "“{element}”用到了这些用户组或部门：{names}。"},
    {"Create them under the same ids, or choose others in the designer.",
     "请用相同的 id 创建它们，或在设计器中另行选择。"}};

static const FindingType FORMS = {
    "import-form-key",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” uses forms that are not in the file: {names}. Its steps show plain fields instead.",
     "“{element}”用到的这些表单不在文件中：{names}。相应节点会改为显示普通字段。"},
    {"Draw them in the designer. Your own pages can go on using the form keys.",
     "请在设计器中重新绘制。你自己的页面仍可继续使用这些表单键。"}};

static void add_names(Translation *translation, List *names, const char *text) {
    if (text && !strchr(text, '{')) {
        list_append_all(translation->arena, names, strings_split(translation->arena, text, ","));
    }
}

static void report_names(Translation *translation, const FindingType *type, List names) {
    if (names.count > 0) {
        List once = strings_without(translation->arena, names, (List){0});
        translation_report(translation, type, translation->process,
                           PARAMS("names", strings_join(translation->arena, once, ", ")));
    }
}

void report_outside_names(Translation *translation) {
    List users = {0};
    List groups = {0};
    List forms = {0};
    LIST_EACH (const xmlNode, element, translation->elements) {
        const char *rule = get_setting(translation, element, "approvers");
        if (rule && !string_equals(rule, "field")) {
            add_names(translation, string_equals(rule, "people") ? &users : &groups,
                      get_setting(translation, element, "approverValue"));
        }
        add_names(translation, &users, get_vendor(translation, element, "assignee"));
        add_names(translation, &users, get_vendor(translation, element, "candidateUsers"));
        add_names(translation, &users, get_setting(translation, element, "fallback"));
        add_names(translation, &groups, get_vendor(translation, element, "candidateGroups"));
        if (!get_setting(translation, element, "form")) {
            add_names(translation, &forms, get_vendor(translation, element, "formKey"));
        }
    }
    report_names(translation, &USERS, users);
    report_names(translation, &GROUPS, groups);
    report_names(translation, &FORMS, forms);
}
