/* yudao's settings of a call to another process. */
#include "validator/import/yudao.h"

static const FindingType OTHER_INITIATOR = {
    "import-policies",
    GRAVITY_FATAL,
    {"yudao starts the process that “{element}” calls in the name of somebody from the form. Here it would find its approvers through the request's initiator.",
     "芋道以表单中指定人员的名义发起“{element}”调用的流程；这里则会按申请的发起人确定其审批人。"},
    {"Pass that person in as a variable, name the called process's approvers from it, and remove the call's listener.",
     "请把该人员作为变量传入，在被调用流程中据此指定审批人，并删除调用节点的监听器。"}};

static const FindingType START_STEP_PASSES = {
    "import-policies",
    GRAVITY_ASSUMED,
    {"In yudao, the process that “{element}” calls waits at its initiator's step. Here that step passes by itself.",
     "在芋道中，“{element}”调用的流程会停在发起人节点；这里该节点会自动通过。"},
    {"To have it wait, switch off bf:passFirstTime in the called process.",
     "如需等待，请在被调用的流程中关闭 bf:passFirstTime。"}};

static void report_differences(Translation *translation, const xmlNode *call) {
    XML_EACH (extension, extensions_of(call)) {
        const char *code = get_plain(translation, extension, "delegateExpression");
        const xmlNode *field = xml_child(extension, VOCABULARY_VENDOR, "field");
        const char *config = get_plain(translation, field, "stringValue");
        config = config ? config : xml_text(translation->arena, field);
        if (string_equals(code, "${bpmCallActivityListener}") && config &&
            g_regex_match_simple("\"type\"\\s*:\\s*2\\b", config, 0, 0)) {
            translation_report(translation, &OTHER_INITIATOR, call, NULL);
        }
        if (string_equals(get_plain(translation, extension, "target"),
                          "PROCESS_SKIP_START_USER_NODE") &&
            string_equals(get_plain(translation, extension, "sourceExpression"), "false")) {
            translation_report(translation, &START_STEP_PASSES, call, NULL);
        }
    }
}

void yudao_translate_call(Translation *translation, xmlNode *call) {
    report_differences(translation, call);
    /* Source type 2 names a number field where the collection belongs. */
    xmlNode *loop = multi_instance_of(call);
    const char *source = yudao_take(translation, call, "childProcessMultiInstanceSourceType");
    const char *field =
        string_equals(source, "2") ? take_vendor(translation, loop, "collection") : NULL;
    if (field) {
        xmlNode *count = xmlNewTextChild(loop, loop->ns, BAD_CAST "loopCardinality",
                                         BAD_CAST arena_printf(translation->arena, "${%s}", field));
        xmlNode *condition = (xmlNode *)xml_child(loop, VOCABULARY_BPMN, "completionCondition");
        if (condition) {
            xmlAddPrevSibling(condition, count);
        }
    }
}
