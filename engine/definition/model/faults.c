#include <string.h>

#include "engine/definition/model/advice.h"
#include "engine/definition/model/reader.h"
#include "engine/definition/model/reading.h"

enum {
    FAULTS_MAX = 2 * MODEL_ELEMENTS_MAX,
    QUOTED_BYTES_MAX = 400,
};

static const FaultType UNSUPPORTED = {"unsupported",
                                      true,
                                      {"“{subject}” uses {feature}, which Backflow cannot run.",
                                       "“{subject}”使用了 Backflow 无法运行的 {feature}。"},
                                      {"{advice}", "{advice}"}};
static const FaultType IGNORED = {
    "unsupported",
    false,
    {"“{subject}” has {feature}, which has no effect in Backflow.",
     "“{subject}”带有 {feature}，它在 Backflow 中不起作用。"},
    {"Check that the process does not depend on it.", "请确认流程不依赖于它。"}};
static const FaultType MISSING = {"attribute-invalid",
                                  true,
                                  {"“{subject}” lacks its {part}.", "“{subject}”缺少 {part}。"},
                                  {"Fill it in, or remove the element.", "请补全，或删除该元素。"}};
static const FaultType INVALID = {"attribute-invalid",
                                  true,
                                  {"“{subject}” has {attribute}=\"{value}\", which is not allowed.",
                                   "“{subject}”的 {attribute}=\"{value}\" 不是允许的值。"},
                                  {"Allowed: {allowed}.", "允许的值：{allowed}。"}};
static const FaultType UNKNOWN_SETTING = {
    "attribute-invalid",
    true,
    {"“{subject}” has {feature}, which is not one of Backflow's settings.",
     "“{subject}”带有 {feature}，但它不是 Backflow 的设置项。"},
    {"Check its spelling and letter case.", "请检查拼写和大小写。"}};
static const FaultType MISPLACED_SETTING = {
    "attribute-invalid",
    false,
    {"“{subject}” has {feature}, which has no effect on this kind of element.",
     "“{subject}”带有 {feature}，但它对此类元素不起作用。"},
    {"Remove it, or move it to the element that it is meant for.",
     "请删除它，或将其移到适用的元素上。"}};
static const FaultType UNRESOLVED = {
    "import-unresolved",
    true,
    {"The import left an error: {error}", "导入时留下了一个错误：{error}"},
    {"When that is done, mark it as resolved, which removes this note from the file.",
     "处理完毕后，请标记为已解决，这条记录随即从文件中删除。"}};

/* clang-format off */
static const char *const BACKFLOW_SETTINGS[] = {
    "rejectTo", "rejectTargets", "rejectable", "participants", "resume", "recheck", "onReject",
    "passCondition", "onFail", "rejectScope", "barrier", "writes", "readonly", "hidden", "form", "outcome",
    "approvers", "approverValue", "approverLevel", "onNobody", "fallback", "onSelf", "onRepeat",
    "timeLimit", "onTimeLimit", "disable", "copyTo", "passFirstTime", "topic", "endpoint",
    "decisions", "decision", "decisionOutput", "result", "resultAs", "onNoRule", "body", "success",
    "attempts", "correlateBy", "timeZone", "listener", "onDuplicate", "number", "title",
    "starterDepartments", "feel", "input", "output", "keepsAnswer", "value",
    "draw", "afterApproval", "workingTime", "control", "hiddenFromReaders", "category", "icon", NULL};

/* Other engines' settings without which the process would take another course. */
static const char *const ESSENTIAL_TO_VENDORS[] = {
    "class", "delegateExpression", "expression", "type", "decisionRef", "rules", "connector",
    "executionListener", "taskListener", "eventListener", "script", "inputOutput", "mapException",
    "variableAggregation", "eventType", "signalExpression", "messageExpression", "caseRef",
    "terminateMultiInstance", "variableMappingClass", "variableMappingDelegateExpression",
    "variableListenerEventDefinition", "candidateStrategy", "collection", NULL};

/* Those that only tune that engine's transactions and history, or serve its editor. */
static const char *const HARMLESS_IN_VENDORS[] = {
    "async", "asyncBefore", "asyncAfter", "asyncLeave", "asyncLeaveExclusive", "exclusive",
    "jobPriority", "historyTimeToLive", "historyLevel", "versionTag", "formFieldValidation",
    "autoStoreVariables", "fallbackToDefaultTenant", "isStartableInTasklist", "modelerTemplate",
    "modelerTemplateVersion", "diagramRelationId", "processCategory", "text", "properties",
    "localization", "modelerTemplateIcon", "userTask", NULL};
/* clang-format on */

static const char *shortened(Arena *arena, const char *text) {
    if (!text || strnlen(text, QUOTED_BYTES_MAX + 1) <= QUOTED_BYTES_MAX) {
        return text;
    }
    const char *end = g_utf8_prev_char(text + QUOTED_BYTES_MAX);
    return arena_printf(arena, "%s…", arena_copy_bytes(arena, text, end - text));
}

/* An element that an import has added has no line of its own. */
static int nearest_line(const xmlNode *element) {
    while (model_xml_line(element) == 0 && element->parent->type == XML_ELEMENT_NODE) {
        element = element->parent;
    }
    return model_xml_line(element);
}

/* The import writes it in both languages. Anything else is quoted as it stands. */
static Text unresolved_error(Arena *arena, const xmlNode *element) {
    const char *note = xml_value(arena, xml_attribute(element, VOCABULARY_BACKFLOW, "unresolved"));
    const Json *texts = json_parse(arena, note, strlen(note), &(Error){.arena = arena});
    Text error = {json_get_string(texts, "en"), json_get_string(texts, "zh")};
    return error.english && error.chinese ? error : (Text){note, note};
}

void reader_fault(Reader *reader, const xmlNode *where, const FaultType *type,
                  const char *const *params) {
    bool decides_the_verdict = type->is_fatal && !reader->has_fatal_fault;
    if (reader->model->faults.count >= FAULTS_MAX && !decides_the_verdict) {
        return;
    }
    reader->has_fatal_fault |= type->is_fatal;

    Arena *scratch = reader->scratch;
    Json *values = json_new_object(reader->arena);
    char *subject = arena_copy_string(scratch, shortened(scratch, reader->subject_label));
    json_put_string(reader->arena, values, "subject",
                    subject ? g_strdelimit(subject, "\r\n", ' ') : NULL);
    for (const char *const *pair = params; pair && pair[0]; pair += 2) {
        json_put_string(reader->arena, values, pair[0], shortened(scratch, pair[1]));
    }
    if (type == &UNSUPPORTED) {
        json_put_text(reader->arena, values, "advice",
                      advice_for_unsupported(json_get_string(values, "feature")));
    } else if (type == &UNRESOLVED) {
        json_put_text(reader->arena, values, "error", unresolved_error(reader->arena, where));
    }
    ModelFault *fault = ARENA_NEW(reader->arena, ModelFault);
    *fault = (ModelFault){
        .code = type->code,
        .is_fatal = type->is_fatal,
        .process = reader->process,
        .element_id = shortened(reader->arena, reader->subject_id),
        .line = nearest_line(where),
        .message = text_fill(reader->arena, type->message, values),
        .hint = text_fill(reader->arena, type->hint, values),
        .params = values,
    };
    list_append(reader->arena, &reader->model->faults, fault);
}

static const char *written_name(Reader *reader, const xmlNs *space, const xmlChar *name) {
    if (!space || !space->prefix) {
        return (const char *)name;
    }
    const char *prefix = shortened(reader->scratch, (const char *)space->prefix);
    return arena_printf(reader->scratch, "%s:%s", prefix, (const char *)name);
}

void reader_unsupported(Reader *reader, const xmlNode *where, const char *feature) {
    reader_fault(reader, where, &UNSUPPORTED, PARAMS("feature", feature));
}

void reader_ignored(Reader *reader, const xmlNode *where, const char *feature) {
    reader_fault(reader, where, &IGNORED, PARAMS("feature", feature));
}

void reader_missing(Reader *reader, const xmlNode *where, const char *part) {
    reader_fault(reader, where, &MISSING, PARAMS("part", part));
}

void reader_invalid(Reader *reader, const xmlAttr *attribute, const char *allowed) {
    reader_fault(reader, attribute->parent, &INVALID,
                 PARAMS("attribute", written_name(reader, attribute->ns, attribute->name), "value",
                        xml_value(reader->scratch, attribute), "allowed", allowed));
}

/* NULL where leaving it out changes nothing. */
static const FaultType *fault_for_unread(Vocabulary vocabulary, const char *name) {
    if (vocabulary == VOCABULARY_BACKFLOW) {
        return g_strv_contains(BACKFLOW_SETTINGS, name) ? &MISPLACED_SETTING : &UNKNOWN_SETTING;
    }
    if (vocabulary != VOCABULARY_VENDOR || g_strv_contains(HARMLESS_IN_VENDORS, name)) {
        return NULL;
    }
    return g_strv_contains(ESSENTIAL_TO_VENDORS, name) ? &UNSUPPORTED : &IGNORED;
}

static void report_unread_attribute(Reader *reader, const xmlAttr *attribute) {
    const char *name = (const char *)attribute->name;
    Vocabulary vocabulary = xml_vocabulary(attribute->ns);
    bool is_unresolved = vocabulary == VOCABULARY_BACKFLOW && string_equals(name, "unresolved");
    const FaultType *type = is_unresolved ? &UNRESOLVED : fault_for_unread(vocabulary, name);
    const xmlAttr *preferred = type ? xml_attribute(attribute->parent, vocabulary, name) : NULL;
    if (!type || g_hash_table_contains(reader->read_items, preferred)) {
        return;
    }
    const char *value = xml_value(reader->scratch, attribute);
    if (value && is_unresolved && attribute == preferred) {
        reader_fault(reader, attribute->parent, type, NULL);
    } else if (value && !is_unresolved) {
        const char *feature =
            arena_printf(reader->scratch, "%s=\"%s\"",
                         written_name(reader, attribute->ns, attribute->name), value);
        reader_fault(reader, attribute->parent, type, PARAMS("feature", feature));
    }
}

static void report_unread_extension(Reader *reader, const xmlNode *extension) {
    const FaultType *type =
        fault_for_unread(xml_vocabulary(extension->ns), (const char *)extension->name);
    if (type && !g_hash_table_contains(reader->read_items, extension)) {
        const char *feature = arena_printf(reader->scratch, "<%s>",
                                           written_name(reader, extension->ns, extension->name));
        reader_fault(reader, extension, type, PARAMS("feature", feature));
    }
}

void reader_report_unread(Reader *reader, const xmlNode *element) {
    for (const xmlAttr *each = element ? element->properties : NULL; each; each = each->next) {
        report_unread_attribute(reader, each);
    }
    XML_EACH (child, element) {
        if (xml_is(child, VOCABULARY_BPMN, "extensionElements")) {
            XML_EACH (extension, child) {
                report_unread_extension(reader, extension);
            }
        } else {
            report_unread_extension(reader, child);
        }
    }
}
