/* Camunda 8 keeps a task's people and its job type in extension elements, as text or as FEEL. */
#include <string.h>

#include "validator/import/translation.h"

static const FindingType PEOPLE = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"Camunda 8's assignment of “{element}” became its assignee and candidates.",
     "“{element}”的 Camunda 8 分配设置已转换为办理人和候选人。"},
    {"Nothing needs to be done.", "无需处理。"}};

static const FindingType FEEL = {
    "unsupported",
    GRAVITY_FATAL,
    {"“{element}” uses the FEEL expression {expression}, which the import cannot translate.",
     "“{element}”使用了 FEEL 表达式 {expression}，导入无法转换它。"},
    {"Write a plain value, or the name of one variable.", "请改为固定值，或单个变量的名称。"}};

static const FindingType TWO_VALUES = {
    "unsupported",
    GRAVITY_FATAL,
    {"“{element}” has the {name} “{value}”, but Camunda 8's settings give it “{other}”.",
     "“{element}”的 {name} 是“{value}”，但 Camunda 8 的设置给出的是“{other}”。"},
    {"Remove the one that is out of date.", "请删除已过时的那一个。"}};

/* Text, ="text" or =variable. NULL, with an error, for any other FEEL. */
static const char *from_feel(Translation *translation, const xmlNode *element, const char *text) {
    if (!text || *text != '=') {
        return text;
    }
    const char *feel = text + 1 + strspn(text + 1, " ");
    if (g_regex_match_simple("^\"[^\"\\\\{]+\"$", feel, 0, 0)) {
        return arena_copy_bytes(translation->arena, feel + 1, strlen(feel) - 2);
    }
    if (g_regex_match_simple("^[\\pL_]\\w*(\\.[\\pL_]\\w*)*$", feel, 0, 0)) {
        return arena_printf(translation->arena, "${%s}", feel);
    }
    translation_report(translation, &FEEL, element, PARAMS("expression", text));
    return NULL;
}

/* A file that was half moved from Camunda 7 says it twice, and either may be meant. */
static bool agrees(Translation *translation, const xmlNode *element, const char *name,
                   const char *value, const char *other) {
    if (value && !string_equals(value, other)) {
        translation_report(translation, &TWO_VALUES, element,
                           PARAMS("name", name, "value", value, "other", other));
        return false;
    }
    return true;
}

static void translate_people(Translation *translation, xmlNode *task, const xmlNode *definition) {
    static const char *const NAMES[] = {"assignee", "candidateUsers", "candidateGroups", NULL};
    bool is_clear = true;
    for (const char *const *name = NAMES; *name; name++) {
        const char *text = get_plain(translation, definition, *name);
        const char *value = from_feel(translation, task, text);
        if (value &&
            agrees(translation, task, *name, take_vendor(translation, task, *name), value)) {
            put_vendor(task, *name, value);
        } else if (text) {
            is_clear = false;
        }
    }
    if (is_clear) {
        translation_report(translation, &PEOPLE, task, NULL);
    } else {
        leave_to_admins(translation, task);
    }
}

static void translate_job_type(Translation *translation, xmlNode *element) {
    const xmlNode *extensions = xml_child(element, VOCABULARY_BPMN, "extensionElements");
    xmlNode *definition = (xmlNode *)xml_child(extensions, VOCABULARY_VENDOR, "taskDefinition");
    const char *type = from_feel(translation, element, get_plain(translation, definition, "type"));
    const char *topic = get_vendor(translation, element, "topic");
    if (type && topic) {
        agrees(translation, element, "topic", topic, type);
        take_element(translation, definition);
    } else if (type) {
        put_plain(definition, "type", type);
    }
}

void translate_zeebe(Translation *translation, xmlNode *element) {
    translate_job_type(translation, element);
    if (element_is(element, "userTask")) {
        LIST_EACH (const xmlNode, definition,
                   take_extensions(translation, element, "assignmentDefinition")) {
            translate_people(translation, element, definition);
        }
    }
}
