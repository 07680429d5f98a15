/* Inline form properties, and Camunda's form fields, become a form-js form. */
#include <string.h>

#include "validator/import/translation.h"

static const FindingType FORM = {
    "import-form",
    GRAVITY_TRANSLATED,
    {"The form properties of “{element}” became the form “{form}”.",
     "“{element}”的表单属性已转换为表单“{form}”。"},
    {"Its dates are ISO dates, such as 2026-01-31.", "其中的日期使用 ISO 格式，例如 2026-01-31。"}};

static const FindingType TYPE_UNKNOWN = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"The field “{field}” of “{element}” has the type “{type}”, which its old system defined. It is left out of the form.",
     "“{element}”的字段“{field}”使用了原系统自定义的类型“{type}”，未放入表单。"},
    {"If it is needed, add a field for it in the form editor.",
     "如果需要，请在表单编辑器中为它添加字段。"}};

static const FindingType DEFAULT_LOST = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"The field “{field}” of “{element}” took its value from {expression}. It now shows only its own variable.",
     "“{element}”的字段“{field}”原先取值于 {expression}，现在只显示它自己的变量。"},
    {"If that value is needed, show it with a field of its own.",
     "如果需要该值，请为它单独添加字段。"}};

static const FindingType RULE_LOST = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"The field “{field}” of “{element}” was checked by “{check}”, which is left out of the form.",
     "“{element}”的字段“{field}”原先由“{check}”校验，该校验未放入表单。"},
    {"Give the field a pattern or bounds in the form editor.",
     "请在表单编辑器中为该字段设置格式或取值范围。"}};

static const struct {
    const char *property;
    const char *component;
} TYPES[] = {
    {"string", "textfield"}, {"bigtext", "textarea"}, {"textarea", "textarea"}, {"long", "number"},
    {"double", "number"},    {"boolean", "checkbox"}, {"date", "datetime"},     {"enum", "select"},
};

static const char *component_type(const char *type) {
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (g_ascii_strcasecmp(TYPES[i].property, type) == 0) {
            return TYPES[i].component;
        }
    }
    return NULL;
}

static const char *first_of(Translation *translation, const xmlNode *element, const char *name,
                            const char *other_name) {
    const char *value = get_plain(translation, element, name);
    return value ? value : get_plain(translation, element, other_name);
}

static Json *options_of(Translation *translation, const xmlNode *property) {
    Json *options = json_new_array(translation->arena);
    XML_EACH (child, property) {
        if (xml_is(child, VOCABULARY_VENDOR, "value") && get_plain(translation, child, "id")) {
            Json *option =
                json_append(translation->arena, options, json_new_object(translation->arena));
            json_put_string(translation->arena, option, "label",
                            first_of(translation, child, "name", "id"));
            json_put_string(translation->arena, option, "value",
                            get_plain(translation, child, "id"));
        }
    }
    return options;
}

static void put_date_settings(Arena *arena, Json *component, const char *pattern) {
    bool has_time = pattern && strpbrk(pattern, "hH");
    json_put_string(arena, component, "subtype", has_time ? "datetime" : "date");
    json_put_string(arena, component, "dateLabel", json_get_string(component, "label"));
    if (has_time) {
        json_put_string(arena, component, "timeSerializingFormat", "no_timezone");
        json_put_integer(arena, component, "timeInterval", 15);
        json_put_bool(arena, component, "use24h", true);
    }
}

static void put_rules(Translation *translation, Json *component, const xmlNode *step,
                      const xmlNode *property) {
    Arena *arena = translation->arena;
    bool is_required = string_equals(get_plain(translation, property, "required"), "true");
    bool is_locked = string_equals(get_plain(translation, property, "writable"), "false");
    Json *rules = json_put(arena, component, "validate", json_new_object(arena));
    XML_EACH (constraint, xml_child(property, VOCABULARY_VENDOR, "validation")) {
        const char *name = get_plain(translation, constraint, "name");
        const char *bound = get_plain(translation, constraint, "config");
        const char *rule = string_equals(name, "minlength")   ? "minLength"
                           : string_equals(name, "maxlength") ? "maxLength"
                                                              : name;
        gint64 number = 0;
        if (string_equals(name, "required")) {
            is_required = true;
        } else if (string_equals(name, "readonly")) {
            is_locked = true;
        } else if (rule && bound &&
                   g_ascii_string_to_signed(bound, 10, G_MININT64, G_MAXINT64, &number, NULL)) {
            json_set(arena, rules, rule, json_new_integer(arena, number));
        } else {
            translation_report(
                translation, &RULE_LOST, step,
                PARAMS("field", json_get_string(component, "key"), "check", bound ? bound : name));
        }
    }
    /* In form-js a required checkbox must be ticked, but there "no" was an answer too. */
    json_put_bool(arena, rules, "required",
                  is_required && !string_equals(json_get_string(component, "type"), "checkbox"));
    json_put_bool(arena, component, "readonly", is_locked);
}

static void put_default(Translation *translation, Json *component, const xmlNode *step,
                        const xmlNode *property) {
    Arena *arena = translation->arena;
    const char *key = json_get_string(component, "key");
    const char *type = json_get_string(component, "type");
    const char *text = first_of(translation, property, "default", "defaultValue");
    text = text ? text : first_of(translation, property, "expression", "value");
    const Expression *expression = text ? expression_parse(arena, text) : NULL;
    if (!expression || string_equals(expression_lone_variable(expression), key)) {
        return;
    }
    Error ignored = {.arena = arena};
    bool is_text = !string_equals(type, "number") && !string_equals(type, "checkbox");
    Json *value =
        is_text ? json_new_string(arena, text) : json_parse(arena, text, strlen(text), &ignored);
    if (value && expression_is_plain_text(expression)) {
        json_put(arena, component, "defaultValue", value);
    } else {
        translation_report(translation, &DEFAULT_LOST, step,
                           PARAMS("field", key, "expression", text));
    }
}

static Json *component_for(Translation *translation, const xmlNode *step, const xmlNode *property) {
    Arena *arena = translation->arena;
    const char *key = first_of(translation, property, "variable", "id");
    const char *label = first_of(translation, property, "name", "label");
    const char *declared = get_plain(translation, property, "type");
    const char *type = component_type(declared ? declared : "string");
    if (!type || !key) {
        translation_report(translation, &TYPE_UNKNOWN, step,
                           PARAMS("field", key, "type", declared));
        return NULL;
    }
    Json *component = json_new_object(arena);
    json_put_string(arena, component, "type", type);
    json_put_string(arena, component, "key", key);
    json_put_string(arena, component, "label", label ? label : key);
    if (string_equals(type, "select")) {
        json_put(arena, component, "values", options_of(translation, property));
    } else if (string_equals(type, "datetime")) {
        put_date_settings(arena, component, get_plain(translation, property, "datePattern"));
    } else if (string_equals(declared, "long")) {
        json_put_integer(arena, component, "decimalDigits", 0);
    }
    put_rules(translation, component, step, property);
    put_default(translation, component, step, property);
    return component;
}

static List take_properties(Translation *translation, xmlNode *step) {
    List properties = take_extensions(translation, step, "formProperty");
    LIST_EACH (const xmlNode, data, take_extensions(translation, step, "formData")) {
        XML_EACH (field, data) {
            list_append(translation->arena, &properties, field);
        }
    }
    return properties;
}

void translate_form_properties(Translation *translation, xmlNode *step) {
    Arena *arena = translation->arena;
    const char *step_id = get_plain(translation, step, "id");
    List properties = step_id && !get_setting(translation, step, "form")
                          ? take_properties(translation, step)
                          : (List){0};
    if (properties.count == 0) {
        return;
    }
    Json *schema = json_new_object(arena);
    json_put_string(arena, schema, "type", "default");
    Json *components = json_put(arena, schema, "components", json_new_array(arena));
    LIST_EACH (const xmlNode, property, properties) {
        bool is_unseen = string_equals(get_plain(translation, property, "readable"), "false") &&
                         string_equals(get_plain(translation, property, "writable"), "false");
        Json *component = is_unseen ? NULL : component_for(translation, step, property);
        if (component) {
            json_append(arena, components, component);
        }
    }
    const char *form_id = arena_printf(arena, "%s_form", step_id);
    put_plain(put_extension(translation->process, "form", json_print(arena, schema)), "id",
              form_id);
    put_setting(step, "form", form_id);
    list_append(arena, &translation->steps_with_forms, step);
    translation_report(translation, &FORM, step, PARAMS("form", form_id));
}
