#include "validator/import/foreign_form.h"

#include <string.h>

#include "engine/definition/form/form.h"
#include "engine/expression/pattern.h"

static const FindingType LEFT_OUT = {"import-form",
                                     GRAVITY_NEEDS_PERSON,
                                     {"“{field}” ({type}) of the form “{form}” is left out.",
                                      "表单“{form}”中的“{field}”（{type}）未能导入。"},
                                     {"If it is needed, add a field for it in the form editor.",
                                      "如果需要，请在表单编辑器中为它添加字段。"}};

static const FindingType NEAREST = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"No field here matches “{field}” ({type}) of the form “{form}”. It became a simpler one, whose value may be written differently.",
     "表单“{form}”中的“{field}”（{type}）没有完全对应的字段，已换成较简单的字段，取值的写法可能不同。"},
    {"Look at it in the form editor, and at each condition that reads it.",
     "请在表单编辑器中检查该字段，并检查用到它的条件。"}};

static const FindingType LOST = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"“{field}” of the form “{form}” came without its setting “{setting}”.",
     "表单“{form}”中“{field}”的设置“{setting}”未能导入。"},
    {"If it is needed, give the field a rule or a formula in the form editor.",
     "如果需要，请在表单编辑器中为该字段设置规则或公式。"}};

static const FindingType TOO_MANY_PARTS = {
    "import-form",
    GRAVITY_FATAL,
    {"The form “{form}” has more than the limit of 5,000 fields, boxes and rules.",
     "表单“{form}”的字段、容器和规则超过了 5,000 个的上限。"},
    {"Split it into several forms.", "请把它拆分为多个表单。"}};

enum {
    PARTS_MAX = 5 * FORM_FIELDS_MAX,
    DEFAULT_CHOICES_MAX = 100, /* each is looked for among all the options */
};

static void report(const ForeignForm *form, const FindingType *type, const char *field,
                   const char *name, const char *value) {
    Arena *arena = form->arena;
    translation_report(form->translation, type, form->translation->process,
                       PARAMS("form", form->name, "field", text_in_brief(arena, field ? field : ""),
                              name, text_in_brief(arena, value ? value : "?")));
}

void form_report_left_out(const ForeignForm *form, const char *field, const char *type) {
    report(form, &LEFT_OUT, string_is_empty(field) ? type : field, "type", type);
}

void form_report_nearest(const ForeignForm *form, const Json *component, const char *type) {
    report(form, &NEAREST, form_label_of(component), "type", type);
}

void form_report_lost(const ForeignForm *form, const Json *component, const char *setting) {
    report(form, &LOST, form_label_of(component), "setting", setting);
}

bool form_has_room(ForeignForm *form) {
    if (form->part_count++ == PARTS_MAX) {
        translation_report(form->translation, &TOO_MANY_PARTS, form->translation->process,
                           PARAMS("form", form->name));
    }
    return form->part_count <= PARTS_MAX;
}

static const char *escaped(const ForeignForm *form, const char *text, const char *marks) {
    GString *plain = arena_string_buffer(form->arena);
    for (const char *at = text; *at; at++) {
        if (strchr(marks, *at)) {
            g_string_append_c(plain, '\\');
        } else if (at == text ? *at == '=' : *at == '{' && at[-1] == '{') {
            g_string_append_c(plain, ' ');
        }
        g_string_append_c(plain, *at);
    }
    return plain->str;
}

const char *form_plain_text(const ForeignForm *form, const char *text) {
    return text ? escaped(form, text, "") : NULL;
}

const char *form_markdown_text(const ForeignForm *form, const char *text) {
    return escaped(form, text, "\\`*_[]<>#");
}

const char *form_label_of(const Json *component) {
    return json_get_string(component, "label");
}

void form_set(const ForeignForm *form, Json *component, const char *member, const char *text) {
    if (!string_is_empty(text)) {
        json_set(form->arena, component, member, json_new_string(form->arena, text));
    }
}

Json *form_add(const ForeignForm *form, Json *components, const char *type, const char *key,
               const char *label) {
    Json *component = json_append(form->arena, components, json_new_object(form->arena));
    bool holds_others = string_equals(type, "group") || string_equals(type, "dynamiclist");
    form_set(form, component, "type", type);
    form_set(form, component, holds_others ? "path" : "key", key);
    form_set(form, component, "label", form_plain_text(form, string_is_empty(label) ? key : label));
    if (holds_others) {
        json_put(form->arena, component, "components", json_new_array(form->arena));
    }
    return component;
}

void form_add_text(const ForeignForm *form, Json *components, const char *prefix,
                   const char *text) {
    if (!string_is_empty(text)) {
        form_set(form, form_add(form, components, "text", NULL, NULL), "text",
                 arena_printf(form->arena, "%s%s", prefix, form_markdown_text(form, text)));
    }
}

void form_set_rule(const ForeignForm *form, Json *component, const char *rule, Json *value) {
    Json *rules = json_get(component, "validate");
    if (!rules) {
        rules = json_put(form->arena, component, "validate", json_new_object(form->arena));
    }
    json_set(form->arena, rules, rule, value);
}

void form_set_bound(const ForeignForm *form, Json *component, const char *rule, const Json *bound) {
    const char *text = json_string(bound);
    if (text) {
        bound = json_parse(form->arena, text, strlen(text), &(Error){.arena = form->arena});
    }
    if (json_is_number(bound)) {
        form_set_rule(form, component, rule, json_copy(form->arena, bound));
    }
}

void form_set_pattern(const ForeignForm *form, Json *component, const char *pattern) {
    bool is_free = !json_get(json_get(component, "validate"), "pattern");
    if (is_free && pattern[0] != '=' && pattern_compile(form->arena, pattern)) {
        form_set_rule(form, component, "pattern", json_new_string(form->arena, pattern));
    } else {
        form_report_lost(form, component, pattern);
    }
}

void form_set_picker(const ForeignForm *form, Json *component, const char *picker) {
    json_put(form->arena, component, "properties",
             params_to_json(form->arena, PARAMS("picker", picker)));
}

void form_set_moment(const ForeignForm *form, Json *component, const char *subtype) {
    form_set(form, component, "subtype", subtype);
    form_set(form, component, string_equals(subtype, "time") ? "timeLabel" : "dateLabel",
             form_label_of(component));
    if (!string_equals(subtype, "date")) {
        form_set(form, component, "timeSerializingFormat", "no_timezone");
        json_put_bool(form->arena, component, "use24h", true);
    }
}

void form_add_option(const ForeignForm *form, Json *component, const char *label,
                     const Json *value) {
    Arena *arena = form->arena;
    if (json_is_null(value)) {
        return;
    }
    Json *options = json_get(component, "values");
    options = options ? options : json_put(arena, component, "values", json_new_array(arena));
    Json *option = json_append(arena, options, json_new_object(arena));
    const char *written = json_string(value) ? json_string(value) : json_print(arena, value);
    json_put_string(arena, option, "label", string_is_empty(label) ? written : label);
    json_put_copy(arena, option, "value", value);
}

static bool is_option(const Json *component, const Json *value) {
    JSON_EACH (option, json_get(component, "values")) {
        if (json_equals(json_get(option, "value"), value)) {
            return true;
        }
    }
    return false;
}

static bool fits(const Json *component, const Json *value) {
    const char *type = json_get_string(component, "type");
    if (g_strv_contains(PARAMS("checklist", "taglist"), type)) {
        bool are_options = cJSON_IsArray(value) && json_count(value) <= DEFAULT_CHOICES_MAX;
        JSON_EACH (item, are_options ? value : NULL) {
            are_options = are_options && is_option(component, item);
        }
        return are_options;
    }
    const char *text = json_string(value);
    return string_equals(type, "number")     ? json_is_number(value)
           : string_equals(type, "checkbox") ? cJSON_IsBool(value)
           : text && text[0] == '='          ? false
           : g_str_has_prefix(type, "text")  ? text && !json_get(component, "properties")
                                             : is_option(component, value);
}

void form_set_default(const ForeignForm *form, Json *component, const Json *value) {
    if (json_is_null(value) || string_equals(json_string(value), "") ||
        (cJSON_IsArray(value) && !json_first(value))) {
        return;
    }
    if (fits(component, value)) {
        json_put_copy(form->arena, component, "defaultValue", value);
    } else {
        form_report_lost(form, component, "value");
    }
}
