/* camunda:inputOutput becomes bf:input and bf:output. */
#include "validator/import/parameters.h"

#include <string.h>

static const FindingType TRANSLATED = {
    "import-mappings",
    GRAVITY_TRANSLATED,
    {"The mappings of “{element}” became its inputs and outputs.",
     "“{element}”的映射已转换为它的输入和输出。"},
    NOTHING_TO_DO};

static const FindingType NAME_IS_PATH = {
    "import-mappings",
    GRAVITY_ASSUMED,
    {"The parameter “{name}” of “{element}” was one variable with a dot in its name. Here it is a member of the variable before the dot.",
     "“{element}”的参数“{name}”原是一个名称中带点的变量；在这里，它是点号之前那个变量的成员。"},
    {"Have whatever reads it look there, or give it a name with no dot.",
     "请让读取它的一方改从该处读取，或改用不带点的名称。"}};

static const FindingType SCRIPT = {
    "unsupported",
    GRAVITY_FATAL,
    {"The parameter “{name}” of “{element}” is a script, and Backflow runs no scripts.",
     "“{element}”的参数“{name}”是脚本，而 Backflow 不运行脚本。"},
    {"Write it as ${…} or in FEEL, or have a worker send the value.",
     "请改写为 ${…} 或 FEEL，或由工作者提交该值。"}};

static const FindingType NESTED = {
    "unsupported",
    GRAVITY_FATAL,
    {"The parameter “{name}” of “{element}” is a list or map with {expression} in it, which the import cannot translate.",
     "“{element}”的参数“{name}”是列表或映射，其中的 {expression} 无法由导入转换。"},
    {"Work that out in a parameter before it, and write only that parameter's name here, as ${name}.",
     "请在它之前的参数中算出该值，这里只写 ${参数名}。"}};

void report_parameters(Translation *translation, const xmlNode *step) {
    translation_report(translation, &TRANSLATED, step, NULL);
}

void put_gathering(xmlNode *loop, const char *target, const char *value) {
    xmlNode *aggregation = put_vendor_extension(loop, "variableAggregation", NULL);
    put_plain(aggregation, "target", target);
    put_setting(aggregation, "value", value);
}

typedef struct Parameter {
    Translation *translation;
    const xmlNode *step;
    const char *name;
} Parameter;

static const char *quoted(Arena *arena, const char *text) {
    return json_print(arena, json_new_string(arena, text));
}

static const char *text_as_feel(const Parameter *parameter, const char *text) {
    Arena *arena = parameter->translation->arena;
    if (!text || (!strstr(text, "${") && !strstr(text, "#{"))) {
        return quoted(arena, text);
    }
    if (g_regex_match_simple("^[$#]\\{\\s*([\\pL_]\\w*(\\.[\\pL_]\\w*)*|-?\\d+(\\.\\d+)?)\\s*\\}$",
                             text, 0, 0)) {
        return arena_copy_bytes(arena, text + 2, strlen(text) - 3);
    }
    translation_report(parameter->translation, &NESTED, parameter->step,
                       PARAMS("name", parameter->name, "expression", text));
    return "null";
}

static const char *content_as_feel(const Parameter *parameter, const xmlNode *holder);

static const char *part_as_feel(const Parameter *parameter, const xmlNode *part) {
    Translation *translation = parameter->translation;
    Arena *arena = translation->arena;
    bool is_map = xml_is(part, VOCABULARY_VENDOR, "map");
    if (is_map || xml_is(part, VOCABULARY_VENDOR, "list")) {
        List items = {0};
        XML_EACH (item, part) {
            const char *key = get_plain(translation, item, "key");
            list_append(arena, &items,
                        is_map ? arena_printf(arena, "%s: %s", quoted(arena, key ? key : ""),
                                              content_as_feel(parameter, item))
                               : part_as_feel(parameter, item));
        }
        return arena_printf(arena, is_map ? "{%s}" : "[%s]", strings_join(arena, items, ", "));
    }
    if (!xml_is(part, VOCABULARY_VENDOR, "script")) {
        return content_as_feel(parameter, part);
    }
    const char *format = get_plain(translation, part, "scriptFormat");
    const char *script = xml_text(arena, part);
    if (script && format && g_ascii_strcasecmp(format, "feel") == 0) {
        return script;
    }
    translation_report(translation, &SCRIPT, parameter->step, PARAMS("name", parameter->name));
    return "null";
}

static const char *content_as_feel(const Parameter *parameter, const xmlNode *holder) {
    const xmlNode *part = xmlFirstElementChild((xmlNode *)holder);
    return part ? part_as_feel(parameter, part)
                : text_as_feel(parameter, xml_text(parameter->translation->arena, holder));
}

static const char *value_of(const Parameter *parameter, const xmlNode *element) {
    Arena *arena = parameter->translation->arena;
    if (xmlFirstElementChild((xmlNode *)element)) {
        return arena_printf(arena, "= %s", content_as_feel(parameter, element));
    }
    const char *text = xml_text(arena, element);
    /* Here that would begin FEEL. */
    return text && *text == '=' ? arena_printf(arena, "${'='}%s", text + 1) : text;
}

void translate_parameters(Translation *translation, xmlNode *step) {
    LIST_EACH (const xmlNode, all, take_extensions(translation, step, "inputOutput")) {
        XML_EACH (element, all) {
            Parameter parameter = {translation, step, get_plain(translation, element, "name")};
            put_parameter(step,
                          xml_is(element, VOCABULARY_VENDOR, "inputParameter") ? "input" : "output",
                          parameter.name, value_of(&parameter, element));
            if (parameter.name && strchr(parameter.name, '.')) {
                translation_report(translation, &NAME_IS_PATH, step,
                                   PARAMS("name", parameter.name));
            }
        }
        report_parameters(translation, step);
    }
}
