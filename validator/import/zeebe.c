/* Camunda 8 keeps its settings in extension elements, as text or as FEEL. */
#include <string.h>

#include "engine/definition/form/form.h"
#include "validator/import/parameters.h"

static const FindingType PEOPLE = {
    "import-approvers",
    GRAVITY_TRANSLATED,
    {"Camunda 8's assignment of “{element}” became its assignee and candidates.",
     "“{element}”的 Camunda 8 分配设置已转换为办理人和候选人。"},
    NOTHING_TO_DO};

static const FindingType SHARED_DATA = {
    "import-mappings",
    GRAVITY_ASSUMED,
    {"The outputs of “{element}” are set as before. What its person or message sends is now also kept in the request, where Camunda 8 dropped it.",
     "“{element}”的输出仍按原样设置。办理人或消息提交的其他值现在也会保存在申请中，而 Camunda 8 会丢弃它们。"},
    {"Check that none of those values has the name of a variable that must stay as it is.",
     "请确认这些值不会与需要保持不变的变量同名。"}};

static const FindingType KEY_IS_FORMULA = {
    "unsupported",
    GRAVITY_FATAL,
    {"The message of “{element}” is matched by {expression}, and Backflow matches by one variable.",
     "“{element}”的消息按 {expression} 匹配，而 Backflow 只能按单个变量匹配。"},
    {"Put that value in a variable with an output of an earlier step, and name the variable.",
     "请用前面节点的输出把该值存入变量，再填写该变量名。"}};

static const FindingType FORM_UNUSABLE = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"The form “{form}” of “{element}” was left out: {reason}",
     "“{element}”的表单“{form}”未被导入：{reason}"},
    {"Draw it in the designer. Until then its steps show plain fields.",
     "请在设计器中重新绘制。在此之前，相应节点显示普通字段。"}};

static const FindingType FORM = {"import-form",
                                 GRAVITY_TRANSLATED,
                                 {"“{element}” shows the form that the file has for it.",
                                  "“{element}”使用文件中为它准备的表单。"},
                                 NOTHING_TO_DO};

static const FindingType LEFT_OUT = {
    "unsupported",
    GRAVITY_SUSPECT,
    {"“{element}” has Camunda 8's {name}=\"{value}\", which has no effect in Backflow.",
     "“{element}”带有 Camunda 8 的 {name}=\"{value}\"，它在 Backflow 中不起作用。"},
    {"A call starts the latest version, and a job has a fixed number of attempts. Check that this will do.",
     "调用总是启动最新版本，作业的尝试次数是固定的。请确认这是否可行。"}};

static const FindingType TWO_VALUES = {
    "unsupported",
    GRAVITY_FATAL,
    {"“{element}” has the {name} “{value}”, but Camunda 8's settings give it “{other}”.",
     "“{element}”的 {name} 是“{value}”，但 Camunda 8 的设置给出的是“{other}”。"},
    {"Keep the right one: set it in the designer, or remove the other from the file.",
     "请保留正确的那一个：在设计器中设置，或从文件中删除另一个。"}};

static const char *feel_body(const char *text) {
    return text && *text == '=' ? text + 1 + strspn(text + 1, " \t\n") : NULL;
}

/* ="text" and =variable are given in the form that the designer's controls show. */
static const char *from_feel(Translation *translation, const char *text) {
    const char *feel = feel_body(text);
    if (feel && g_regex_match_simple("^\"[^\"\\\\{=][^\"\\\\{]*\"$", feel, 0, 0)) {
        return arena_copy_bytes(translation->arena, feel + 1, strlen(feel) - 2);
    }
    if (feel && g_regex_match_simple("^[\\pL_]\\w*(\\.[\\pL_]\\w*)*$", feel, 0, 0)) {
        return arena_printf(translation->arena, "${%s}", feel);
    }
    return text;
}

/* In FEEL `people.id` is the id of each of them, which `${people.id}` is not. */
static const char *list_from_feel(Translation *translation, const char *text) {
    const char *feel = feel_body(text);
    return feel && *feel != '"' && strchr(feel, '.') ? text : from_feel(translation, text);
}

static const char *value_of(Translation *translation, const xmlNode *element, const char *name) {
    return from_feel(translation, get_plain(translation, element, name));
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
        const char *value = string_equals(*name, "assignee") ? from_feel(translation, text)
                                                             : list_from_feel(translation, text);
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
    xmlNode *definition = extension_of(element, "taskDefinition");
    const char *type = value_of(translation, definition, "type");
    const char *topic = get_vendor(translation, element, "topic");
    const char *retries = get_plain(translation, definition, "retries");
    guint64 attempts = 0;
    if (retries && !g_ascii_string_to_unsigned(retries + strspn(retries, "= "), 10, 1, G_MAXUINT64,
                                               &attempts, NULL)) {
        translation_report(translation, &LEFT_OUT, element,
                           PARAMS("name", "retries", "value", retries));
    }
    put_attempts(translation, element, attempts);
    if (type && topic) {
        agrees(translation, element, "topic", topic, type);
        take_element(translation, definition);
    } else if (type) {
        put_plain(definition, "type", type);
    }
}

static void put_vendor_if_given(xmlNode *element, const char *name, const char *value) {
    if (value) {
        put_vendor(element, name, value);
    }
}

/* A form in a file of its own is left for the files that come along. */
static void translate_form(Translation *translation, xmlNode *step) {
    static const char IN_FILE[] = "camunda-forms:bpmn:";
    const xmlNode *link = extension_of(step, "formDefinition");
    const char *key = get_plain(translation, link, "formKey");
    key = key ? key : get_plain(translation, link, "externalReference");
    if (!key) {
        return;
    }
    take_element(translation, link);
    const char *id = g_str_has_prefix(key, IN_FILE) ? key + strlen(IN_FILE) : NULL;
    XML_EACH (form, extensions_of(translation->process)) {
        if (id && xml_is(form, VOCABULARY_BACKFLOW, "form") &&
            string_equals(get_plain(translation, form, "id"), id)) {
            put_setting(step, "form", id);
            list_append(translation->arena, &translation->steps_with_forms, step);
            translation_report(translation, &FORM, step, NULL);
            return;
        }
    }
    put_vendor(step, "formKey", key);
}

static void translate_user_task(Translation *translation, xmlNode *task) {
    LIST_EACH (const xmlNode, definition,
               take_extensions(translation, task, "assignmentDefinition")) {
        translate_people(translation, task, definition);
    }
    const xmlNode *schedule = extension_of(task, "taskSchedule");
    put_vendor_if_given(task, "dueDate", value_of(translation, schedule, "dueDate"));
    if (!get_plain(translation, schedule, "followUpDate")) {
        take_element(translation, schedule);
    }
    put_vendor_if_given(
        task, "priority",
        value_of(translation, take_extension(translation, task, "priorityDefinition"), "priority"));
}

static void translate_call(Translation *translation, xmlNode *call, bool has_outputs) {
    const xmlNode *called = take_extension(translation, call, "calledElement");
    if (!called) {
        return;
    }
    put_plain(call, "calledElement", value_of(translation, called, "processId"));
    const char *binding = get_plain(translation, called, "bindingType");
    if (binding && !string_equals(binding, "latest")) {
        translation_report(translation, &LEFT_OUT, call,
                           PARAMS("name", "bindingType", "value", binding));
    }
    if (!string_equals(get_plain(translation, called, "propagateAllParentVariables"), "false")) {
        put_vendor(call, "inheritVariables", "true");
    } else {
        XML_EACH (input, extension_of(call, "ioMapping")) {
            const char *target = get_plain(translation, input, "target");
            if (target && xml_is(input, VOCABULARY_VENDOR, "input")) {
                const char *name =
                    arena_copy_bytes(translation->arena, target, strcspn(target, "."));
                xmlNode *passed = put_vendor_extension(call, "in", NULL);
                put_plain(passed, "source", name);
                put_plain(passed, "target", name);
            }
        }
    }
    if (has_outputs ||
        !string_equals(get_plain(translation, called, "propagateAllChildVariables"), "false")) {
        xmlNode *returned = put_vendor_extension(call, "out", NULL);
        put_plain(returned, "variables", "all");
    }
}

/* With outputs, its result is the step's own. */
static void translate_script(Translation *translation, xmlNode *task, bool has_outputs) {
    const xmlNode *script = take_extension(translation, task, "script");
    put_parameter(task, has_outputs ? "input" : "output",
                  get_plain(translation, script, "resultVariable"),
                  get_plain(translation, script, "expression"));
    xmlNodeSetName(task, BAD_CAST "task");
}

static void put_mappings(Translation *translation, xmlNode *step, const xmlNode *mappings,
                         const char *direction) {
    XML_EACH (mapping, mappings) {
        if (xml_is(mapping, VOCABULARY_VENDOR, direction)) {
            put_parameter(step, direction, get_plain(translation, mapping, "target"),
                          get_plain(translation, mapping, "source"));
        }
    }
}

static void translate_mappings(Translation *translation, xmlNode *step, bool has_outputs) {
    const xmlNode *mappings = take_extension(translation, step, "ioMapping");
    put_mappings(translation, step, mappings, "input");
    if (element_is(step, "scriptTask") &&
        get_plain(translation, extension_of(step, "script"), "expression")) {
        translate_script(translation, step, has_outputs);
    }
    put_mappings(translation, step, mappings, "output");
    bool is_answered = g_strv_contains(
        PARAMS("serviceTask", "sendTask", "scriptTask", "businessRuleTask", "callActivity"),
        (const char *)step->name);
    if (has_outputs && is_answered) {
        put_setting(step, "keepsAnswer", "true");
    }
    if (has_outputs && (element_is(step, "userTask") || element_is(step, "receiveTask") ||
                        xml_child(step, VOCABULARY_BPMN, "messageEventDefinition"))) {
        translation_report(translation, &SHARED_DATA, step, NULL);
    } else if (mappings) {
        report_parameters(translation, step);
    }
}

static void translate_instances(Translation *translation, xmlNode *step) {
    xmlNode *loop = multi_instance_of(step);
    const xmlNode *settings =
        loop ? take_extension(translation, loop, "loopCharacteristics") : NULL;
    if (!settings) {
        return;
    }
    put_vendor_if_given(
        loop, "collection",
        list_from_feel(translation, get_plain(translation, settings, "inputCollection")));
    put_vendor_if_given(loop, "elementVariable", get_plain(translation, settings, "inputElement"));
    /* Camunda 8 counts from 1. */
    put_vendor(loop, "elementIndexVariable", "loopIndex");
    put_parameter(step, "input", "loopCounter", "= loopIndex + 1");
    const char *list = get_plain(translation, settings, "outputCollection");
    if (list) {
        put_gathering(loop, list, get_plain(translation, settings, "outputElement"));
    }
    xmlNode *condition = (xmlNode *)xml_child(loop, VOCABULARY_BPMN, "completionCondition");
    const char *text = xml_text(translation->arena, condition);
    if (text) {
        g_autoptr(GRegex) counter =
            g_regex_new("\\bnumberOf((?:Active|Completed)?Instances)\\b", 0, 0, NULL);
        g_autofree char *renamed = g_regex_replace(counter, text, -1, 0, "nrOf\\1", 0, NULL);
        put_content(condition, renamed);
    }
}

/* One that listens beside another step, or for a gateway, has no variables of its own. */
static bool waits_by_itself(Translation *translation, const xmlNode *element) {
    const char *id = get_plain(translation, element, "id");
    XML_EACH (flow, element->parent) {
        const char *source = string_equals(get_plain(translation, flow, "targetRef"), id)
                                 ? get_plain(translation, flow, "sourceRef")
                                 : NULL;
        if (source && element_is(g_hash_table_lookup(translation->elements_by_id, source),
                                 "eventBasedGateway")) {
            return false;
        }
    }
    return element_is(element, "receiveTask") || element_is(element, "intermediateCatchEvent");
}

static void translate_subscription(Translation *translation, xmlNode *element) {
    const xmlNode *definition = xml_child(element, VOCABULARY_BPMN, "messageEventDefinition");
    const char *id = get_plain(translation, definition ? definition : element, "messageRef");
    bool receives = element_is(element, "receiveTask") || element_is(element, "boundaryEvent") ||
                    element_is(element, "intermediateCatchEvent") ||
                    (element_is(element, "startEvent") && element->parent != translation->process);
    XML_EACH (message, id && receives ? translation->process->parent : NULL) {
        const char *key =
            get_plain(translation, extension_of(message, "subscription"), "correlationKey");
        if (!key || !string_equals(get_plain(translation, message, "id"), id)) {
            continue;
        }
        if (feel_body(key) && g_regex_match_simple("^[\\pL_]\\w*$", feel_body(key), 0, 0)) {
            put_setting(element, "correlateBy", feel_body(key));
        } else if (waits_by_itself(translation, element)) {
            put_parameter(element, "input", "correlationKey", key);
            put_setting(element, "correlateBy", "correlationKey");
        } else {
            translation_report(translation, &KEY_IS_FORMULA, element, PARAMS("expression", key));
        }
    }
}

void translate_zeebe(Translation *translation, xmlNode *element) {
    if (!get_setting(translation, translation->process, "feel")) {
        return;
    }
    bool has_outputs = xml_child(extension_of(element, "ioMapping"), VOCABULARY_VENDOR, "output");
    translate_job_type(translation, element);
    translate_instances(translation, element);
    if (element_is(element, "callActivity")) {
        translate_call(translation, element, has_outputs);
    }
    translate_mappings(translation, element, has_outputs);
    translate_subscription(translation, element);
    translate_form(translation, element);
    if (element_is(element, "userTask")) {
        translate_user_task(translation, element);
    }
}

static bool has_zeebe_element(const xmlNode *element) {
    XML_EACH (child, element) {
        if (has_zeebe_element(child)) {
            return true;
        }
    }
    return element->ns && strstr((const char *)element->ns->href, "/schema/zeebe/");
}

static void keep_form(Translation *translation, const xmlNode *source) {
    Arena *scratch = translation->document_arena;
    const char *id = get_plain(translation, source, "id");
    const char *text = xml_text(scratch, source);
    Error error = {.arena = translation->arena};
    const Json *schema = id && text ? json_parse(scratch, text, strlen(text), &error) : NULL;
    if (schema && form_from_schema(scratch, id, schema, &error)) {
        put_plain(put_extension(translation->process, "form", text), "id", id);
    } else if (error.type) {
        Json *params = params_to_json(translation->arena, PARAMS("form", id));
        json_put_text(translation->arena, params, "reason", error.message);
        Place place = {get_plain(translation, translation->process, "id"),
                       get_plain(translation, translation->process, "name"),
                       model_xml_line(source)};
        findings_add(&translation->findings, &FORM_UNUSABLE, place, params);
    }
}

void translate_zeebe_process(Translation *translation) {
    const xmlNode *root = translation->process->parent;
    const char *platform =
        xml_value(translation->arena, xml_attribute(root, VOCABULARY_OTHER, "executionPlatform"));
    if (string_equals(platform, "Camunda Cloud") || has_zeebe_element(translation->process)) {
        put_setting(translation->process, "feel", "true");
    }
    LIST_EACH (const xmlNode, form,
               take_extensions(translation, translation->process, "userTaskForm")) {
        keep_form(translation, form);
    }
}
